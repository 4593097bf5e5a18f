"""Which tests a fitted model has. That follows from the form of its parameters."""

from gauss_desktop.analysis.coefficients import logistic_tests
from gauss_desktop.analysis.discriminants import box_m, discriminants
from gauss_desktop.analysis.regression_tests import regression_tests
from gauss_desktop.analysis.result_table import Finding, ResultTable
from gauss_desktop.data.points import Points
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.formulas import LinearScores
from gauss_desktop.models.gaussian_classifier import FullClassifier, PooledClassifier
from gauss_desktop.models.regression import Regression


def findings(model: FittedModel, points: Points) -> list[Finding]:
    """Every test of a model, given the points that it was fitted to."""
    match model.parameters:
        case Regression():
            return [regression_tests(model)]
        case LinearScores():
            return [logistic_tests(model, points)]
        case PooledClassifier():
            return [discriminants(model, points.moments), box_m(model, points.moments)]
        case FullClassifier():
            return [box_m(model, points.moments)]
    return []


def result_tables(model: FittedModel, points: Points) -> list[ResultTable]:
    return [table for finding in findings(model, points) for table in finding.tables()]
