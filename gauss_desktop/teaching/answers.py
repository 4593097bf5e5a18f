"""The right value of each step of the working."""

from collections.abc import Callable

import numpy as np

from gauss_desktop.models.decisions import softmax, two_class_line
from gauss_desktop.models.evidence import Evidence
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.text import (
    TextClassifier,
)
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.cases import name_and_value, probe_evidence
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.text.message import scored_message
from gauss_desktop.teaching.decision_steps import Values, cost_steps, cut_steps
from gauss_desktop.teaching.gaussian import log_determinant
from gauss_desktop.teaching.naive_bayes import MAX_FACTORS, has_tables
from gauss_desktop.teaching.stages import MAX_LISTED_CLASSES, MAX_WRITTEN_FEATURES


def values(frame: Frame) -> Values:
    """The value of each step, by its name."""
    found = _model_values(frame)
    if not found or frame.state.schema.regression:
        return found
    return found | cost_steps(frame, found, frame.results.costs)


def only(found: Values, *steps: str) -> Values:
    """The values of just these steps, for every class that has them."""
    return {name: v for name, v in found.items() if name.partition(" of ")[0] in steps}


def _model_values(frame: Frame) -> Values:
    if frame.state.study.kind == "text":
        classifier = frame.results.text_classifier
        return text_values(frame, classifier) if classifier else {}
    if frame.state.schema.regression:
        return regression_values(frame)
    if has_tables(frame):
        return counted_values(frame, probe_evidence(frame))
    return gaussian_values(frame, frame.results.classifier) if frame.results.classifier else {}


def _names(frame: Frame) -> dict[int, str]:
    present = frame.results.classes.tolist()
    listed = range(len(present)) if len(present) <= MAX_LISTED_CLASSES else [frame.results.picked]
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
    if 0 < used.sum() <= MAX_WRITTEN_FEATURES and not frame.results.moments.diagonal:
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


def counted_values(frame: Frame, evidence: Evidence | None, normalised: bool = True) -> Values:
    if evidence is None:
        return {}
    names = _names(frame)
    found: Values = {f"prior of {name}": np.exp(evidence.prior[i]) for i, name in names.items()}
    for place, logs in zip(evidence.places[:MAX_FACTORS], evidence.logs.T, strict=False):
        case = " = ".join(name_and_value(frame, evidence, int(place)))
        symbol = "P" if place in evidence.categories else "f"
        found |= {f"{symbol}({case} | {name})": np.exp(logs[i]) for i, name in names.items()}
    products = unnormalised(0, evidence.scores)
    found |= {f"product of {name}": products[i] for i, name in names.items()}
    if evidence.posteriors is not None:
        posteriors = softmax(evidence.scores[None])[0] if normalised else products
        found |= {f"posterior of {name}": posteriors[i] for i, name in names.items()}
    return found


def unnormalised(constant: Floats | float, scores: Floats) -> Floats:
    return np.exp(np.minimum(scores + constant, 700))


def regression_values(frame: Frame, divisor: float | None = None, reverse: bool = False) -> Values:
    if (line := frame.results.line) is None:
        return {}
    stretch = line.n / (divisor or line.n)
    slopes = line.coefficients
    if reverse:
        slopes = line.covariance[0, 1:] / line.covariance[1, 1]
    intercept = line.mean[-1] - line.mean[:-1] @ slopes if reverse else line.intercept
    found: Values = {}
    if len(slopes) < MAX_WRITTEN_FEATURES:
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


def text_values(
    frame: Frame, model: TextClassifier, normalised: bool = True, absent: bool = True
) -> Values:
    found = scored_message(frame)
    names = _names(frame)
    assert found is not None
    evidence = model.evidence(found.places, found.times)
    scores = evidence.scores if absent else evidence.prior + evidence.words.sum(1)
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
