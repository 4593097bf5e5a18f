"""What the tab's rule does with a case, and which of its Bayes figures can be worked out."""

import numpy as np

from gauss_desktop.models.decisions import decide, rejected
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame

NO_ANSWER = "no answer"


def is_rejected(frame: Frame, posteriors: Floats) -> bool:
    """Whether the case with these posteriors (K) gets no answer."""
    return bool(rejected(posteriors[None], frame.results.costs, frame.state.reject)[0])


def decision_name(frame: Frame, posteriors: Floats) -> str:
    if is_rejected(frame, posteriors):
        return NO_ANSWER
    chosen = decide(posteriors[None], frame.results.costs)[0]
    return str(frame.state.schema.class_names[frame.results.classes[chosen]])


def own_distribution(frame: Frame) -> GaussianClassifier | None:
    """The tab's Gaussians, if any row of features is a possible case."""
    recipe = frame.state.schema.recipe
    if recipe.derived or recipe.coding or frame.results.moments.diagonal:
        return None
    return frame.results.classifier


def integration_work(model: GaussianClassifier, points: int) -> int:
    """How many numbers are gone through to score this many points of each class."""
    return int(points * np.size(model.mixture.means))
