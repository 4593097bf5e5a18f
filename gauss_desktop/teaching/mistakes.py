"""What each step of the working would come to after each of the usual mistakes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from gauss_desktop.analysis.live import fit_moments
from gauss_desktop.limits import MAX_MAGNITUDE
from gauss_desktop.models.decisions import equal_costs
from gauss_desktop.models.evidence import evidence_of
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.mixture import Mixture, estimate
from gauss_desktop.models.solving import solve
from gauss_desktop.models.text import (
    BernoulliNaiveBayes,
    MultinomialNaiveBayes,
    TextSpec,
)
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.cases import probe_evidence
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.text.message import text_spec
from gauss_desktop.teaching.answers import (
    counted_values,
    gaussian_values,
    only,
    regression_values,
    text_values,
    unnormalised,
    values,
)
from gauss_desktop.teaching.decision_steps import Values, cost_steps, cut_steps
from gauss_desktop.teaching.gaussian import gaussian_spec
from gauss_desktop.teaching.naive_bayes import has_tables
from gauss_desktop.teaching.stages import MAX_WRITTEN_FEATURES

Mistakes = Iterator[tuple[str, Values]]
SEE_DIVISOR = " See Model ▸ Divide by."
SWAPPED = "The classes are swapped."
NO_COSTS = "The costs are left out."
SWAPPED_COSTS = "The costs are swapped: a row is the true class, and a column the decision."
NO_PRIOR = "The prior is left out."
NO_SMOOTHING = "Smoothing is left out: add α to each count."
UNNORMALISED = "That is not normalised: divide by the sum over the classes."
SQUARED = "That is the square: a variance where a standard deviation is wanted."
ROOTED = "That is a standard deviation, where the variance is wanted."


def mistakes(frame: Frame) -> Mistakes:
    """Each mistake's wording and values. It is carried through later steps, as on paper."""
    right = values(frame)
    if not right or frame.state.schema.regression:
        yield from _model_mistakes(frame, right)
        return
    yield from _cost_mistakes(frame, right)
    for text, found in _model_mistakes(frame, right):
        yield text, found | cost_steps(frame, found, frame.results.costs)


def _without(found: Values, step: str) -> Values:
    return {name: value for name, value in found.items() if not name.startswith(step)}


def _cost_mistakes(frame: Frame, right: Values) -> Mistakes:
    costs = frame.results.costs
    wrong = {NO_COSTS: equal_costs(len(costs))}
    if not costs.diagonal().any():
        wrong[SWAPPED_COSTS] = costs.T
    for text, matrix in wrong.items():
        found = cost_steps(frame, right, matrix)
        if "Bayes error" in right and (model := frame.results.classifier):
            found |= cut_steps(frame, model, matrix)
        yield text, found


def _model_mistakes(frame: Frame, right: Values) -> Mistakes:
    if right and frame.state.study.kind == "text":
        yield from _text_mistakes(frame)
    elif right and frame.state.schema.regression:
        yield from _regression_mistakes(frame)
    elif right and has_tables(frame):
        yield from _counted_mistakes(frame)
    elif right:
        yield from _gaussian_mistakes(frame)
    yield (
        SQUARED,
        {name: np.square(v) for name, v in right.items() if name.startswith("standard deviation")},
    )
    yield ROOTED, {name: np.sqrt(np.abs(v)) for name, v in right.items() if "variance" in name}


def _gaussian_mistakes(frame: Frame) -> Mistakes:
    results = frame.results
    model = frame.results.classifier
    pooled = frame.results.structure == "pooled"
    assert model is not None
    mixture = model.mixture
    moments = results.class_moments
    how = gaussian_spec(frame)
    count = len(mixture.priors)
    wrong: dict[str, Mixture] = {}

    def sharing(covariance: Floats) -> Mixture:
        return replace(mixture, covariances=covariance[None])

    if not frame.state.settings.manual:
        options = how.estimator | {"unbiased": not how.unbiased}
        other = estimate(moments, how.structure, mixture.priors, **options)
        plain, less = ("N", "N − K") if pooled else ("Nₖ", "Nₖ − 1")
        wanted, used = (less, plain) if how.unbiased else (plain, less)
        who = "scikit-learn" if how.unbiased else "R’s MASS"
        text = f"That divides by {used}, as {who} does. This fit divides by {wanted}.{SEE_DIVISOR}"
        wrong[text] = other
        if pooled:
            total = moments.total().scatters[0]
            sizes = moments.counts[:, None, None]
            wrong[f"That divides by N − 1, where this fit divides by {wanted}."] = sharing(
                moments.scatters.sum(0) / (moments.n - 1)
            )
            for less_one in (0, 1):
                suffix = ", and divides by one less" if less_one else ""
                wrong[
                    "That uses the total covariance, about the overall mean, "
                    f"for the pooled one{suffix}."
                ] = sharing(total / (moments.n - less_one))
                average = (moments.scatters / np.maximum(sizes - less_one, 1)).mean(0)
                wrong[
                    f"That averages the class covariances without weighting them by size{suffix}."
                ] = sharing(average)
    if count == 2:
        wrong[SWAPPED] = mixture.select(np.array([1, 0]))
    for text, alternative in wrong.items():
        if isinstance(solved := solve(alternative), GaussianClassifier):
            yield text, gaussian_values(frame, solved)
    yield from _undivided_inverse(frame, model)
    log_priors = np.log(mixture.priors)
    for text, constants in (
        (NO_PRIOR, model.constants - log_priors),
        ("The log-determinant is left out.", log_priors),
    ):
        scored = gaussian_values(frame, replace(model, constants=constants))
        yield text, _without(scored, "determinant")
    for constant in (model.log_peak_densities - model.constants, 0):
        yield UNNORMALISED, gaussian_values(frame, model, partial(unnormalised, constant))


def _undivided_inverse(frame: Frame, model: GaussianClassifier) -> Mistakes:
    """The adjugate taken for the inverse, which is the inverse of Σ / det Σ."""
    covariances = model.mixture.covariances
    if covariances.ndim < 3 or not 1 < len(model.used) <= MAX_WRITTEN_FEATURES:
        return
    with np.errstate(all="ignore"):
        scaled = covariances / np.linalg.det(covariances)[:, None, None]
    if not (np.abs(scaled) < MAX_MAGNITUDE).all():
        return
    if isinstance(solved := solve(replace(model.mixture, covariances=scaled)), GaussianClassifier):
        steps = ["inverse", "w", "b", "distance"]
        if frame.results.structure == "pooled":
            steps.append("posterior")
        yield "The inverse lacks its factor 1/det.", only(gaussian_values(frame, solved), *steps)


def _counted_mistakes(frame: Frame) -> Mistakes:
    results = frame.results
    evidence = probe_evidence(frame)
    assert evidence is not None
    if results.spec.smoothing:
        text = NO_SMOOTHING
    else:
        text = "That adds 1 to each count. This fit has α = 0."
    spec = results.spec.from_options(
        {**frame.state.settings.options, "alpha": float(not results.spec.smoothing)}
    )
    other = results.cache.get(fit_moments, spec, results.setup, results.points)
    if isinstance(other, FittedModel):
        yield text, counted_values(frame, evidence_of(other, evidence.x))
    scored = counted_values(frame, replace(evidence, prior=np.zeros_like(evidence.prior)))
    yield NO_PRIOR, _without(scored, "prior")
    yield UNNORMALISED, counted_values(frame, evidence, normalised=False)


def _regression_mistakes(frame: Frame) -> Mistakes:
    line = frame.results.line
    assert line is not None
    yield "That divides by N, which is not unbiased.", regression_values(frame, line.n)
    for lost in {1, line.n - line.df_resid}:
        if lost < line.n:
            yield (
                f"That divides by N − {lost}, which is not the divisor of this step.",
                regression_values(frame, line.n - lost),
            )
    if len(line.used) == 1 and line.covariance[1, 1]:
        yield (
            "That regresses x on y: it divides by the variance of y.",
            regression_values(frame, reverse=True),
        )


def _text_mistakes(frame: Frame) -> Mistakes:
    model = frame.results.text_classifier
    assert model is not None
    alpha = text_spec(frame).alpha

    def refitted(spec: TextSpec) -> Values:
        assert model.counts is not None
        return text_values(frame, spec.from_counts(model.counts, model.vocabulary, model.priors))

    yield NO_SMOOTHING, refitted(replace(text_spec(frame), alpha=0))
    if model.bernoulli:
        yield (
            "The absent words are left out: each gives a factor 1 − P(word | class).",
            text_values(frame, model, absent=False),
        )
        yield "That is the multinomial model’s value.", refitted(MultinomialNaiveBayes(alpha))
    else:
        yield "That is the Bernoulli model’s value.", refitted(BernoulliNaiveBayes(alpha))
    if len(model.priors) == 2:
        swapped = replace(model, priors=model.priors[::-1], probabilities=model.probabilities[::-1])
        yield SWAPPED, text_values(frame, swapped)
    scored = text_values(frame, replace(model, priors=np.ones(len(model.priors))))
    yield NO_PRIOR, _without(scored, "prior")
    yield UNNORMALISED, text_values(frame, model, normalised=False)
