"""Edits to a model that is set by hand, and drawing points from a model."""

from dataclasses import replace

import numpy as np

from gauss_desktop.data.points import Points
from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.notes import DRAWN_FROM
from gauss_desktop.document.study import Study
from gauss_desktop.limits import MAX_CELLS, MAX_COVARIANCE_FEATURES
from gauss_desktop.models.categories import CountTable
from gauss_desktop.models.mixture import Mixture, Structure
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.numerics.factor import collapsed, variances
from gauss_desktop.refusal import Refusal


def start(study: Study, fitted: Mixture | None) -> Edit:
    """Begin from the classes' fitted Gaussians, with a round one for any that is absent or flat."""
    count = len(study.schema.classes)
    d = len(study.schema.features)
    moments = study.points.moments
    spread = moments.total_variances() / 4
    sd = np.sqrt(np.where(spread > 0, spread, 1))
    angles = np.pi - 2 * np.pi * np.arange(count) / count
    ring = np.zeros((count, max(d, 2)))
    ring[:, :2] = np.column_stack([np.cos(angles), np.sin(angles)]).round(1)
    priors = np.full(count, 1 / count)
    means = moments.total().means[0] + 2 * sd * ring[:, :d]
    covariances = np.tile(np.diag(sd**2), (count, 1, 1))
    if fitted:
        full = fitted.constrained("full").covariances
        full = full + np.diag(fitted.counted * sd**2 / 100)  # A table may leave a dummy no spread.
        classes = np.arange(count) if study.settings.manual else np.flatnonzero(moments.counts)
        sound = ~collapsed(full, fitted.means)[0].any(1)
        priors[classes] = fitted.priors * len(classes) / count
        means[classes] = fitted.means
        covariances[classes[sound]] = full[sound]
    return edits.set_settings(manual=Mixture(priors, means, covariances))


def set_prior(mixture: Mixture, k: int, prior: float) -> Edit:
    """The other classes share the rest as they did before."""
    if not 0 < prior < 1 or len(mixture.priors) < 2:
        raise Refusal("A prior must lie between 0 and 1.")
    priors = mixture.priors * (1 - prior) / np.delete(mixture.priors, k).sum()
    priors[k] = prior
    return edits.set_settings(manual=replace(mixture, priors=priors))


def set_mean(mixture: Mixture, k: int, mean: Floats) -> Edit:
    means = mixture.means.copy()
    means[k] = mean
    return edits.set_settings(manual=replace(mixture, means=means))


def set_level_probability(
    mixture: Mixture, table: CountTable, k: int, level: int, probability: float
) -> Edit:
    """The column's other levels share the rest as they did before, or else equally."""
    if not 0 <= probability <= 1:
        raise Refusal("A probability must lie between 0 and 1.")
    others = np.delete(table.probabilities[k], level)
    shares = others / others.sum() if others.any() else np.full(len(others), 1 / len(others))
    mean = mixture.means[k].copy()
    mean[table.dummies] = np.insert(shares * (1 - probability), level, probability)[1:]
    return set_mean(mixture, k, mean)


def set_covariance(mixture: Mixture, structure: Structure, k: int, covariance: Floats) -> Edit:
    """Under LDA every class takes it."""
    if fault := _fault(covariance, structure):
        raise Refusal(f"{fault} Σ is unchanged.")
    covariances = mixture.constrained("full").covariances.copy()
    covariances[slice(None) if structure == "pooled" else k] = covariance
    return edits.set_settings(manual=replace(mixture, covariances=covariances))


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
    if study.schema.recipe.derived:
        raise Refusal("A sample cannot be drawn from a model with derived terms.")
    if len(study.schema.features) > MAX_COVARIANCE_FEATURES:
        raise Refusal(f"A sample is limited to {MAX_COVARIANCE_FEATURES:,} features.")
    if size * len(study.schema.features) > MAX_CELLS:
        raise Refusal(f"A sample is limited to {MAX_CELLS // 10**6} million cells.")
    if len(mixture.priors) < count:
        raise Refusal("A class has no points, so no model. Remove it, or set the model by hand.")
    values, labels = mixture.sample(size, seed)
    return edits.chain(
        edits.replace_points(Points.of(values, labels, count)),
        edits.set_settings(manual=None, priors=None, truth=mixture.without_counts()),
        edits.set_view(seed=seed),
        edits.set_schema(notes=(f"{DRAWN_FROM}a known model with seed {seed}.",)),
    )
