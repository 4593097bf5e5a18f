"""Edits to a model that is set by hand, and drawing points from a model."""

from dataclasses import replace

import numpy as np

from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.fitting import Fit
from gauss_desktop.document.points import Points
from gauss_desktop.document.study import MAX_CELLS, Study
from gauss_desktop.models.mixture import Mixture, Structure
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.numerics.factor import collapsed, variances
from gauss_desktop.refusal import Refusal


def start(study: Study, fit: Fit) -> Edit:
    """Begin from the fit, with a round Gaussian for any class that it lacks or that is flat."""
    count = len(study.schema.classes)
    d = len(study.schema.features)
    total = study.points.moments.total()
    spread = variances(total.scatters[0]) / max(total.n, 1) / 4
    sd = np.sqrt(np.where(spread > 0, spread, 1))
    angles = np.pi - 2 * np.pi * np.arange(count) / count
    ring = np.zeros((count, max(d, 2)))
    ring[:, :2] = np.column_stack([np.cos(angles), np.sin(angles)]).round(1)
    priors = np.full(count, 1 / count)
    means = total.means[0] + 2 * sd * ring[:, :d]
    covariances = np.tile(np.diag(sd**2), (count, 1, 1))
    if fitted := fit.mixture:
        sound = ~collapsed(fitted.covariances, fitted.means)[0].any(1)
        priors[fit.classes] = fitted.priors * len(fit.classes) / count
        means[fit.classes] = fitted.means
        covariances[fit.classes[sound]] = fitted.covariances[sound]
    return edits.set_settings(hand=Mixture(priors, means, covariances))


def set_prior(hand: Mixture, k: int, prior: float) -> Edit:
    """The other classes share the rest as they did before."""
    if not 0 < prior < 1 or len(hand.priors) < 2:
        raise Refusal("A prior must lie between 0 and 1.")
    priors = hand.priors * (1 - prior) / np.delete(hand.priors, k).sum()
    priors[k] = prior
    return edits.set_settings(hand=replace(hand, priors=priors))


def set_mean(hand: Mixture, k: int, mean: Floats) -> Edit:
    means = hand.means.copy()
    means[k] = mean
    return edits.set_settings(hand=replace(hand, means=means))


def set_covariance(hand: Mixture, structure: Structure, k: int, covariance: Floats) -> Edit:
    """Under LDA every class takes it."""
    if fault := _fault(covariance, structure):
        raise Refusal(f"{fault} Σ is unchanged.")
    covariances = hand.covariances.copy()
    covariances[slice(None) if structure == "pooled" else k] = covariance
    return edits.set_settings(hand=replace(hand, covariances=covariances))


def _fault(covariance: Floats, structure: Structure) -> str:
    spread = variances(covariance)
    if (spread <= 0).any():
        return "That Σ is not positive definite: a variance must be greater than zero."
    if structure == "diagonal" and (covariance != np.diag(spread)).any():
        return "Naive Bayes takes the features to be independent, so its covariances are zero."
    correlations = covariance / np.sqrt(spread) / np.sqrt(spread)[:, None]
    if (worst := np.abs(correlations - np.eye(len(spread))).max()) >= 1:
        return (
            f"That Σ is not positive definite: it implies a correlation of size {worst:.3g}, "
            "not below 1."
        )
    if np.linalg.eigvalsh(correlations)[0] <= 1e-11:
        return (
            "That Σ is not positive definite: "
            "some combination of the features would have no positive variance."
        )
    return ""


def draw_sample(study: Study, mixture: Mixture, seed: int) -> Edit:
    """Replace the points by a sample from the model, which is kept as the truth, and fit them."""
    size = study.view.sample_size
    count = len(study.schema.classes)
    if size * len(study.schema.features) > MAX_CELLS:
        raise Refusal(f"A sample is limited to {MAX_CELLS // 10**6} million cells.")
    if len(mixture.priors) < count:
        raise Refusal("A class has no points, so no model. Remove it, or set the model by hand.")
    values, labels = mixture.sample(size, seed)
    return edits.chain(
        edits.assign(points=Points.of(values, labels, count)),
        edits.set_settings(hand=None, priors=None, truth=mixture),
        edits.set_view(seed=seed),
        edits.set_schema(notes=(f"Drawn from a known model with seed {seed}.",)),
    )
