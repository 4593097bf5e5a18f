"""Small builders that the tests share."""

import numpy as np

from gauss_desktop.document import edits
from gauss_desktop.document.points import Points
from gauss_desktop.document.study import MODELS, Schema, Study, named
from gauss_desktop.models.classifier import solve
from gauss_desktop.models.decisions import softmax
from gauss_desktop.models.mixture import Estimator, estimate
from gauss_desktop.numerics.moments import Moments


def clouds(seed, n=90, d=2, classes=3, apart=1.5):
    rng = np.random.default_rng(seed)
    y = np.arange(n) % classes
    shapes = np.eye(d) + rng.uniform(-0.4, 0.4, (classes, d, d))
    x = np.einsum("nij,nj->ni", shapes[y], rng.normal(size=(n, d)))
    return x + apart * rng.normal(size=(classes, d))[y], y


def fitted(x, y, name, priors=None, **how):
    moments = Moments.of(np.asarray(x, float), np.asarray(y), max(y) + 1)
    weights = None if priors is None else np.array(priors, float)
    return solve(estimate(moments, MODELS[name], Estimator(**how), weights))


def posterior(model, x):
    return softmax(model.scores(np.atleast_2d(np.asarray(x, float))))


def study_of(x, y=None):
    """A classification study or, without `y`, a regression on the last column."""
    x = np.asarray(x, float)
    classes = 1 if y is None else max(y) + 1
    features = tuple(f"f{j}" for j in range(x.shape[1] - (y is None)))
    schema = Schema("Test", features, "y", named(f"c{k}" for k in range(classes)), y is None)
    return Study.of(schema, Points.of(x, 0 if y is None else y, classes))


def edited(study, *changes):
    return edits.chain(*changes)(study)[0]
