"""Small builders that the tests share."""

import numpy as np

from gauss_desktop.document import drawn, edits
from gauss_desktop.document.configuring import fit_study
from gauss_desktop.files.importing import make_study
from gauss_desktop.files.parameters import to_record
from gauss_desktop.files.reading import parse_table
from gauss_desktop.models.decisions import softmax
from gauss_desktop.models.mixture import estimate
from gauss_desktop.models.registry import FAMILIES
from gauss_desktop.models.solving import solve
from gauss_desktop.numerics.moments import Moments

GAUSSIAN = ("lda", "qda", "gaussian-nb")


def clouds(seed, n=90, d=2, classes=3, apart=1.5):
    rng = np.random.default_rng(seed)
    y = np.arange(n) % classes
    shapes = np.eye(d) + rng.uniform(-0.4, 0.4, (classes, d, d))
    x = np.einsum("nij,nj->ni", shapes[y], rng.normal(size=(n, d)))
    return x + apart * rng.normal(size=(classes, d))[y], y


def fitted(x, y, name, priors=None, **how):
    moments = Moments.of(np.asarray(x, float), np.asarray(y), max(y) + 1)
    weights = None if priors is None else np.array(priors, float)
    return solve(estimate(moments, FAMILIES[name].structure, weights, **how))


def posterior(model, x):
    return softmax(model.scores(np.atleast_2d(np.asarray(x, float))))


def study_of(x, y=None):
    """A classification study or, without `y`, a regression on the last column."""
    names = [f"f{j}" for j in range(np.shape(x)[1])]
    if y is None:
        return drawn.regression("Test", names[:-1], x, 0, ["c0"])
    return drawn.classification("Test", names, x, y, [f"c{k}" for k in range(max(y) + 1)])


def imported(text, target, features, regression=False, identifier=None):
    """The study of a table, given as CSV, with its columns chosen by name."""
    table = parse_table(text, "t")
    names = identifier and table.find(identifier)
    return make_study(table, table.find(target), [*map(table.find, features)], regression, names)


def edited(study, *changes):
    return edits.chain(*changes)(study)[0]


def model_of(study, name):
    return fit_study(study, study.settings.spec(name))


def record_of(study, name):
    return to_record(model_of(study, name), study)
