"""Fit a study, and say in the user's own names what was left out or why there is no fit."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from gauss_desktop.document.points import Points
from gauss_desktop.document.study import MODEL_TITLES, MODELS, Schema, Settings
from gauss_desktop.models.classifier import Classifier, Singular, solve
from gauss_desktop.models.logistic import MAX_WEIGHTS, Logistic, fit_logistic
from gauss_desktop.models.mixture import Mixture, estimate
from gauss_desktop.models.regression import Regression
from gauss_desktop.models.shrinkage import ledoit_wolf
from gauss_desktop.numerics.arrays import Floats, Ints, Mask
from gauss_desktop.numerics.factor import collapsed, variances
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, listed, quoted

SEPARABLE = (
    "The classes are separable, at least in part, so logistic regression has no finite maximum."
)


@dataclass(frozen=True, slots=True)
class Problem:
    """Why there is no fit, and the remedies that are known to give one."""

    text: str
    ridge: float | None = None
    pooling: bool = False
    needs_class: bool = False

    def refusal(self) -> Refusal:
        remedies = [f"a ridge (--ridge {self.ridge:g})"] if self.ridge else []
        remedies += ["pooling with LDA (--pooling 0.5)"] * self.pooling
        return Refusal(self.text + f" Try {' or '.join(remedies)}." * bool(remedies))


@dataclass(frozen=True, slots=True, eq=False)
class Fit:
    """A classifier for the classes that have points; `classes` are their numbers in the schema.

    The mixture exists whenever there are points, and the model unless there is a problem.
    """

    name: str
    classes: Ints
    moments: Moments
    costs: Floats
    mixture: Mixture | None = None
    model: Classifier | None = None
    problem: Problem | None = None
    notes: tuple[str, ...] = ()


def fit_classifier(schema: Schema, settings: Settings, moments: Moments, name: str) -> Fit:
    """Fit one of MODELS. Ledoit–Wolf needs the rows, so see `with_shrinkage` first."""
    classes = (
        np.flatnonzero(moments.counts) if settings.hand is None else np.arange(len(schema.classes))
    )
    costs = settings.costs_among(classes)
    fit = Fit(name, classes, moments.select(classes), costs)
    if not len(classes):
        return replace(fit, problem=Problem("There are no points yet. A fit needs two classes."))
    if settings.hand:
        mixture = settings.hand.constrained(MODELS[name])
    else:
        priors = settings.prior_weights(classes)
        mixture = estimate(fit.moments, MODELS[name], settings.estimator, priors)
    fit = replace(fit, mixture=mixture)
    if len(classes) == 1:
        only = quoted(schema.classes[classes[0]].name)
        text = f"Only class {only} has points. A boundary needs a second class."
        return replace(fit, problem=Problem(text, needs_class=True))
    model = solve(mixture)
    if isinstance(model, Singular) and settings.hand:
        return replace(fit, problem=Problem("A covariance is too narrow to have a density."))
    if isinstance(model, Singular):
        return replace(fit, problem=_explain(schema, settings, fit, model))
    notes = () if settings.hand else left_out(schema, model.used, moments)
    if name == "lda" and _same_means(mixture):
        outcome = "all is tied" if np.ptp(mixture.priors) == 0 else "the priors decide everywhere"
        notes += (f"The class means are equal, so w = 0 and there is no boundary: {outcome}.",)
    return replace(fit, model=model, notes=notes)


def with_shrinkage(settings: Settings, points: Points, name: str) -> Settings:
    """The settings with Ledoit and Wolf's amount filled in, if the user asked for it."""
    if not settings.estimator.ledoit_wolf or not len(points):
        return settings
    amount = ledoit_wolf(points.values, points.labels, points.moments, pooled=name == "lda")
    return replace(settings, estimator=replace(settings.estimator, shrinkage=amount))


def fit_discriminative(settings: Settings, points: Points, strict: bool = False) -> Logistic:
    """Logistic regression on the classes that have points.

    If `strict`, as for the command, it takes the settings' ridge and refuses separable classes.
    Otherwise the ridge belongs to the covariances, and separable classes get a light penalty.
    """
    classes = np.flatnonzero(points.moments.counts)
    if len(classes) < 2:
        raise Refusal("Logistic regression needs two classes with points.")
    if (len(classes) - 1) * (points.values.shape[1] + 1) > MAX_WEIGHTS:
        raise Refusal(f"Logistic regression is limited to {MAX_WEIGHTS:,} coefficients.")
    labels = np.searchsorted(classes, points.labels)
    ridge = settings.estimator.ridge * strict
    priors = settings.prior_weights(classes)
    model = fit_logistic(points.values, labels, len(classes), ridge, priors)
    if model.separable and strict:
        raise Refusal(f"{SEPARABLE} Try a ridge (--ridge 0.01).")
    return model


def regression_notes(schema: Schema, fit: Regression, moments: Moments) -> tuple[str, ...]:
    notes = left_out(schema, fit.used, moments)
    if not fit.sse:
        notes += (
            "The fit passes through every point (SSE = 0), "
            "so there is no noise density, band or likelihood.",
        )
    return notes


def _same_means(mixture: Mixture) -> bool:
    size = np.abs(mixture.means).max(0) + np.sqrt(variances(mixture.covariances[0]))
    return bool((np.ptp(mixture.means, axis=0) <= 8 * np.finfo(float).eps * size).all())


def _flat_alone(covariance: Floats, mean: Floats) -> Mask:
    """Which columns are constant, as against a combination of others."""
    return collapsed(variances(covariance)[:, None, None], mean[:, None])[0][:, 0]


def left_out(schema: Schema, used: Mask, moments: Moments) -> tuple[str, ...]:
    if used.all():
        return ()
    total = moments.total()
    constant = _flat_alone(total.scatters[0] / total.n, total.means[0])[: len(used)]
    notes = []
    for mask, reason in (
        (~used & constant, "the same in every row"),
        (~used & ~constant, "an exact combination of earlier columns"),
    ):
        if names := [schema.features[j] for j in np.flatnonzero(mask)]:
            verb, pronoun = ("is", "it is") if len(names) == 1 else ("are", "each is")
            notes.append(f"{listed(names)} {verb} left out: {pronoun} {reason}.")
    return tuple(notes)


def _explain(schema: Schema, settings: Settings, fit: Fit, singular: Singular) -> Problem:
    assert fit.mixture is not None
    moments = fit.moments
    structure = MODELS[fit.name]
    j = singular.column
    d = len(schema.features)
    column = quoted(schema.features[j])
    title = MODEL_TITLES[fit.name]
    owners = slice(None) if singular.owner is None else slice(singular.owner, singular.owner + 1)
    spread = fit.mixture.covariances[owners].mean(0)
    constant = _flat_alone(spread, np.abs(moments.means[owners]).max(0))[j]
    fault = f"{column} is {'constant' if constant else 'an exact combination of earlier columns'}"
    if singular.owner is None:
        text = f"{fault} within each class"
        have = moments.n
        need = d + len(fit.classes) if structure == "pooled" else 0
    else:
        name = quoted(schema.classes[fit.classes[singular.owner]].name)
        text = f"{fault} within class {name}"
        have = int(moments.counts[singular.owner])
        if d == 2 and not constant:
            text = f"The points of class {name} lie in a line"
        need = d + 1 if structure == "full" else 2
    if have < need:
        text += f" ({count(have, 'point')}, where {title} needs {need})"

    def fits(**changes: float) -> bool:
        how = replace(settings.estimator, **changes)  # type: ignore[arg-type]
        return isinstance(solve(estimate(moments, structure, how)), Classifier)

    # A hundredth of the column's variance shows on screen without blurring the other columns.
    total = variances(moments.total().scatters[0]) / moments.n
    ridges = (float(f"{variance / 100:.1g}") for variance in (total[j], total.max()))
    return Problem(
        f"{text}, so the likelihood has no maximum.",
        ridge=next((ridge for ridge in ridges if fits(ridge=ridge)), None),
        pooling=structure != "pooled" and fits(pooling=0.5),
    )
