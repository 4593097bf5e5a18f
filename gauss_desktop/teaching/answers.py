"""The value of each step, and what it would be after each of the usual mistakes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from gauss_desktop.analysis.live import fit_moments
from gauss_desktop.limits import MAX_MAGNITUDE
from gauss_desktop.models.decisions import equal_costs, softmax, two_class_line
from gauss_desktop.models.evidence import Evidence, evidence_of
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.mixture import Mixture, estimate
from gauss_desktop.models.solving import solve
from gauss_desktop.models.text import (
    BernoulliNaiveBayes,
    MultinomialNaiveBayes,
    TextClassifier,
    TextSpec,
)
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.cases import name_and_value, probe_evidence
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.text.message import scored_message, text_spec
from gauss_desktop.teaching.decision_steps import Values, cost_steps, cut_steps
from gauss_desktop.teaching.gaussian import (
    MAX_CLASSES,
    MAX_FEATURES,
    gaussian_spec,
    log_determinant,
)
from gauss_desktop.teaching.naive_bayes import MAX_FACTORS, has_tables

Mistakes = Iterator[tuple[str, Values]]

SEE_DIVISOR = " See Model ▸ Divide by."
SWAPPED = "The classes are swapped."
NO_COSTS = "The costs are left out."
SWAPPED_COSTS = "The costs are swapped: a row is the true class, and a column the decision."
NO_PRIOR = "The prior is left out."
UNNORMALISED = "That is not normalised: divide by the sum over the classes."
SQUARED = "That is the square: a variance where a standard deviation is wanted."
ROOTED = "That is a standard deviation, where the variance is wanted."


def values(frame: Frame) -> Values:
    """By the name of the step."""
    found = _model_values(frame)
    if not found or frame.state.schema.regression:
        return found
    return found | cost_steps(frame, found, frame.results.costs)


def only(found: Values, *steps: str) -> Values:
    """These steps, each for every class that has it."""
    return {name: v for name, v in found.items() if name.partition(" of ")[0] in steps}


def _model_values(frame: Frame) -> Values:
    if frame.state.study.kind == "text":
        classifier = frame.results.text_classifier
        return _text(frame, classifier) if classifier else {}
    if frame.state.schema.regression:
        return _regression(frame)
    if has_tables(frame):
        return _counted(frame, probe_evidence(frame))
    return gaussian_values(frame, frame.results.classifier) if frame.results.classifier else {}


def mistakes(frame: Frame) -> Mistakes:
    """Each is carried through every later step, as it would be on paper."""
    right = values(frame)
    if not right or frame.state.schema.regression:
        yield from _model_mistakes(frame, right)
        return
    yield from _cost_mistakes(frame, right)
    for text, found in _model_mistakes(frame, right):
        yield text, found | cost_steps(frame, found, frame.results.costs)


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


def _names(frame: Frame) -> dict[int, str]:
    present = frame.results.classes.tolist()
    listed = range(len(present)) if len(present) <= MAX_CLASSES else [frame.results.picked]
    return {i: frame.state.schema.classes[present[i]].name for i in listed}


def gaussian_values(
    frame: Frame, model: GaussianClassifier, normalise: Callable[[Floats], Floats] = softmax
) -> Values:
    mixture = model.mixture
    used = model.used
    x = frame.state.probe[None]
    distances = model.distances(x)[0]
    scores = model.constants - distances**2 / 2
    posteriors = softmax(model.scores(x))[0] if normalise is softmax else normalise(scores)
    found: Values = {}

    def each(step: str, value: Callable[[int], Floats | float], shared: bool = False) -> None:
        for i, name in _names(frame).items():
            found[step if shared else f"{step} of {name}"] = value(i)

    each("prior", lambda i: mixture.priors[i])
    if 0 < used.sum() <= MAX_FEATURES and not frame.results.moments.diagonal:
        shared = frame.results.structure == "pooled"
        covariances = mixture.marginal(used).constrained("full").covariances
        each("mean", lambda i: mixture.means[i, used])
        each("scatter", lambda i: frame.results.class_moments.scatters[i][used][:, used])
        each("covariance", lambda i: covariances[i], shared)
        each("standard deviations", lambda i: np.sqrt(covariances[i].diagonal()), shared)
        each("inverse", model.precision, shared)
        each("determinant", lambda i: np.exp(min(log_determinant(model, i), 700)), shared)
        if shared and len(mixture.priors) == 2:
            w, b = two_class_line(model, len(used))
            # b is in log-odds, where less than this is only the rounding of floats.
            found |= {"w": w[used], "b": b if abs(b) > 1e-12 else 0.0}
    each("distance", lambda i: distances[i])
    each("log score", lambda i: scores[i])
    each("posterior", lambda i: posteriors[i])
    return found | cut_steps(frame, model, frame.results.costs)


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
        yield text, {name: v for name, v in scored.items() if not name.startswith("determinant")}
    for constant in (model.log_peak_densities - model.constants, 0):
        yield UNNORMALISED, gaussian_values(frame, model, partial(_raw, constant))


def _undivided_inverse(frame: Frame, model: GaussianClassifier) -> Mistakes:
    """The adjugate taken for the inverse, which is the inverse of Σ / det Σ."""
    covariances = model.mixture.covariances
    if covariances.ndim < 3 or not 1 < len(model.used) <= MAX_FEATURES:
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


def _counted(frame: Frame, evidence: Evidence | None, normalised: bool = True) -> Values:
    if evidence is None:
        return {}
    names = _names(frame)
    found: Values = {f"prior of {name}": np.exp(evidence.prior[i]) for i, name in names.items()}
    for place, logs in zip(evidence.places[:MAX_FACTORS], evidence.logs.T, strict=False):
        case = " = ".join(name_and_value(frame, evidence, int(place)))
        symbol = "P" if place in evidence.categories else "f"
        found |= {f"{symbol}({case} | {name})": np.exp(logs[i]) for i, name in names.items()}
    products = _raw(0, evidence.scores)
    found |= {f"product of {name}": products[i] for i, name in names.items()}
    if evidence.posteriors is not None:
        posteriors = softmax(evidence.scores[None])[0] if normalised else products
        found |= {f"posterior of {name}": posteriors[i] for i, name in names.items()}
    return found


def _counted_mistakes(frame: Frame) -> Mistakes:
    results = frame.results
    evidence = probe_evidence(frame)
    assert evidence is not None
    if results.spec.smoothing:
        text = "Smoothing is left out: add α to each count."
    else:
        text = "That adds 1 to each count. This fit has α = 0."
    spec = results.spec.from_options(
        {**frame.state.settings.options, "alpha": float(not results.spec.smoothing)}
    )
    other = results.cache.get(fit_moments, spec, results.setup, results.points)
    if isinstance(other, FittedModel):
        yield text, _counted(frame, evidence_of(other, evidence.x))
    scored = _counted(frame, replace(evidence, prior=np.zeros_like(evidence.prior)))
    yield NO_PRIOR, {name: value for name, value in scored.items() if not name.startswith("prior")}
    yield UNNORMALISED, _counted(frame, evidence, normalised=False)


def _raw(constant: Floats | float, scores: Floats) -> Floats:
    return np.exp(np.minimum(scores + constant, 700))


def _regression(frame: Frame, divisor: float | None = None, reverse: bool = False) -> Values:
    if (line := frame.results.line) is None:
        return {}
    stretch = line.n / (divisor or line.n)
    slopes = line.coefficients
    if reverse:
        slopes = line.covariance[0, 1:] / line.covariance[1, 1]
    intercept = line.mean[-1] - line.mean[:-1] @ slopes if reverse else line.intercept
    found: Values = {}
    if len(slopes) < MAX_FEATURES:
        found = {
            "mean": line.mean,
            "scatter": line.n * line.covariance,
            "covariance": stretch * line.covariance,
            "slope": slopes,
        }
    found |= {
        "intercept": intercept,
        "prediction": intercept + frame.state.probe @ slopes,
        "SSE": line.sse,
        "variance": stretch * line.variance,
        "standard deviation": (stretch * line.variance) ** 0.5,
    }
    if line.unbiased_variance is not None:
        found["unbiased variance"] = (
            line.unbiased_variance if divisor is None else stretch * line.variance
        )
    return found


def _regression_mistakes(frame: Frame) -> Mistakes:
    line = frame.results.line
    assert line is not None
    yield "That divides by N, which is not unbiased.", _regression(frame, line.n)
    for lost in {1, line.n - line.df_resid}:
        if lost < line.n:
            yield (
                f"That divides by N − {lost}, which is not the divisor of this step.",
                _regression(frame, line.n - lost),
            )
    if len(line.used) == 1 and line.covariance[1, 1]:
        yield (
            "That regresses x on y: it divides by the variance of y.",
            _regression(frame, reverse=True),
        )


def _text(
    frame: Frame, model: TextClassifier, normalised: bool = True, absent: bool = True
) -> Values:
    found = scored_message(frame)
    names = _names(frame)
    assert found is not None
    evidence = model.evidence(found.places, found.times)
    scores = evidence.prior + evidence.words.sum(1)
    if absent:
        scores = scores + evidence.absent
    result: Values = {f"prior of {name}": model.priors[i] for i, name in names.items()}
    for word, place in zip(found.words[:6], found.places, strict=False):
        result |= {
            f"P({word} | {name})": model.probabilities[i, place] for i, name in names.items()
        }
    result |= {f"log score of {name}": scores[i] for i, name in names.items()}
    if np.isfinite(scores).any():
        posteriors = softmax(scores[None])[0] if normalised else np.exp(scores)
        result |= {f"posterior of {name}": posteriors[i] for i, name in names.items()}
    return result


def _text_mistakes(frame: Frame) -> Mistakes:
    model = frame.results.text_classifier
    assert model is not None
    alpha = text_spec(frame).alpha

    def refitted(spec: TextSpec) -> Values:
        assert model.counts is not None
        return _text(frame, spec.from_counts(model.counts, model.vocabulary, model.priors))

    yield (
        "Smoothing is left out: add α to each count.",
        refitted(replace(text_spec(frame), alpha=0)),
    )
    if model.bernoulli:
        yield (
            "The absent words are left out: each gives a factor 1 − P(word | class).",
            _text(frame, model, absent=False),
        )
        yield "That is the multinomial model’s value.", refitted(MultinomialNaiveBayes(alpha))
    else:
        yield "That is the Bernoulli model’s value.", refitted(BernoulliNaiveBayes(alpha))
    if len(model.priors) == 2:
        swapped = replace(model, priors=model.priors[::-1], probabilities=model.probabilities[::-1])
        yield SWAPPED, _text(frame, swapped)
    scored = _text(frame, replace(model, priors=np.ones(len(model.priors))))
    yield NO_PRIOR, {name: value for name, value in scored.items() if not name.startswith("prior")}
    yield UNNORMALISED, _text(frame, model, normalised=False)
