"""Tests and intervals, on the Evaluate page. Each section is folded until it is wanted."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

import numpy as np

from gauss_desktop.analysis.discriminants import Discriminants, box_m, discriminants
from gauss_desktop.analysis.regression_tests import RegressionTests, regression_tests
from gauss_desktop.analysis.result_table import Finding, PValue, ResultTable
from gauss_desktop.data.points import NO_ID, Points
from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.study import Study
from gauss_desktop.models.typicality import ATYPICAL, typicality
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.scenes.cache import Effort
from gauss_desktop.scenes.controls import Button, Buttons, Choice, Control, Note, Section, Slider
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.influence import ShownInfluence, shown_influence
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.plots.canonical import atypical
from gauss_desktop.scenes.plots.canonical_chart import chart_plane
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.result_sheets import result_controls

T = TypeVar("T")

_NO_FIT = Note("There is no fit yet.")
_PENDING = Note("Pending…")
_LISTED = 5
_LIVE_COLUMNS = 100  # With more, the factorisations are left to a worker.
_COVERAGES = (*range(5, 100, 5), 99.0, 99.9)
_CANONICAL_LAYERS = frozenset({"rays", "coverage"})
_FEATURE_LAYERS = frozenset({"ellipses", "verdict"})  # They would crowd the canonical plot.


def _request(frame: Frame, function: Callable[..., T], *arguments: object) -> T | None:
    """A result that reads no rows, or None while it is pending."""
    wide = len(frame.state.schema.features) > _LIVE_COLUMNS
    found = frame.results.cache.request(Effort.SLOW if wide else Effort.CHEAP, function, *arguments)
    assert not isinstance(found, Exception)
    return found


def _regression(
    choose: Callable[[RegressionTests], list[ResultTable]], frame: Frame
) -> Iterator[Control]:
    if frame.results.model is None:
        yield _NO_FIT
    elif found := _request(frame, regression_tests, frame.results.model):
        yield from result_controls(choose(found))
    else:
        yield _PENDING


def _row_names(frame: Frame, points: Points, places: Ints) -> list[str]:
    """The names of some points, or else their row numbers."""
    dataset = frame.state.study.dataset
    column = dataset.columns.get(frame.state.schema.row_names)

    def name(point_id: int) -> str:
        if point_id == NO_ID:
            return "New point"
        row = dataset.rows_of(np.array([point_id]))
        return (column and column.texts(row)[0]) or f"Row {point_id + 1:,}"

    return [name(point_id) for point_id in points.ids[places].tolist()]


def _influence(frame: Frame) -> Iterator[Control]:
    yield cells.switches(
        frame, {"residual-plot": "Residual plot", "observed": "Observed against fitted"}
    )
    yield cells.switches(frame, {"normal-quantiles": "Normal Q–Q", "leverage": "Leverage"})
    shown = shown_influence(frame)
    if not isinstance(shown, ShownInfluence):
        yield Note(shown) if shown else _PENDING
        return
    places = np.argsort(-shown.influence.cook, kind="stable")[:_LISTED]
    figures = np.array(shown.influence)[:, places].tolist()
    rows = list(zip(_row_names(frame, shown.points, places), *figures, strict=True))
    headings = "", "leverage", "std. residual", "Cook’s D"
    note = "Click or box points in a chart to select their rows."
    yield from result_controls([ResultTable.of("Most influential rows", headings, rows, note)])


def _of_moments(frame: Frame, function: Callable[..., Finding]) -> Finding | Note:
    model = frame.results.model
    if model is None:
        return _NO_FIT
    return _request(frame, function, model, frame.results.moments) or _PENDING


def _functions(frame: Frame) -> Iterator[Control]:
    found = _of_moments(frame, discriminants)
    if isinstance(found, Note):
        yield found
    elif isinstance(found, Discriminants):
        buttons = [Button("Export scores…", "export-scores")]
        if len(frame.state.schema.features) > 1:
            shown = _canonical_plane(frame) is not None
            flip = edits.derive(_hide_canonical_plot if shown else _show_canonical_plot)
            buttons.insert(0, Button("Canonical plot", flip, checked=shown))
        yield Buttons(buttons)
        yield from canonical_controls(frame)
        yield from result_controls(found.function_tables())
    else:
        yield from result_controls(found.tables())


def _show_canonical_plot(study: Study) -> Edit:
    if study.schema.recipe.derived:
        return edits.set_view(layers=study.view.layers | {"canonical"} | _CANONICAL_LAYERS)
    layers = study.view.layers - _FEATURE_LAYERS | _CANONICAL_LAYERS
    return edits.set_view(coordinates="fisher", mode="plane", layers=layers)


def _hide_canonical_plot(study: Study) -> Edit:
    layers = study.view.layers - {"canonical"} - _CANONICAL_LAYERS
    if study.schema.recipe.derived:
        return edits.set_view(layers=layers)
    return edits.set_view(coordinates="columns", layers=layers | _FEATURE_LAYERS)


def _canonical_plane(frame: Frame) -> Plane | None:
    """The coordinates of the canonical plot, if that is on show."""
    if frame.results.plane.correlations is not None:
        return frame.results.plane
    return chart_plane(frame) if frame.state.shows("canonical") else None


def canonical_controls(frame: Frame) -> Iterator[Control]:
    """The canonical plot's functions and layers, and the coverage of any plane's ellipses."""
    plane = _canonical_plane(frame)
    if plane and len(plane.shares) > 2:
        options = {j: f"Discriminant {j + 1} ({share:.1%})" for j, share in enumerate(plane.shares)}
        for axis, title in enumerate(("Across", "Up")):
            change = partial(_set_function, plane.functions, axis)
            yield Choice(title, options, plane.functions[axis], change)
    if plane:
        yield cells.switches(frame, {"rays": "Rays for features", "coverage": "Coverage ellipses"})
    flat = frame.state.mode in ("plane", "both") and not frame.results.plane.curved
    if frame.state.shows("coverage") and (plane or flat):
        yield Slider("Coverage, %", frame.state.view.coverage, _COVERAGES, _set_coverage, 1, 99.99)


def _set_coverage(percentage: float) -> Edit:
    return edits.set_view(coverage=float(percentage))


def _set_function(shown: tuple[int, ...], axis: int, function: int) -> Edit:
    """Choosing the other axis's function swaps the two."""
    functions = [shown[axis] if each == function else each for each in shown]
    functions[axis] = function
    return edits.set_view(functions=tuple(functions))


def _loadings(frame: Frame) -> Iterator[Control]:
    found = _of_moments(frame, discriminants)
    if isinstance(found, Note):
        yield found
    elif isinstance(found, Discriminants):
        yield from result_controls(found.coefficient_tables())
    else:
        yield from result_controls(found.tables())


def _box(frame: Frame) -> Iterator[Control]:
    found = _of_moments(frame, box_m)
    yield from [found] if isinstance(found, Note) else result_controls(found.tables())


def _typicality(frame: Frame) -> Iterator[Control]:
    classifier = frame.results.classifier
    if classifier is None or not frame.results.moments.n:
        yield cells.without_fit(frame, "There are no points.")
        return
    if not classifier.gaussian.any():
        yield Note("Typicality needs a numeric feature.")
        return
    yield cells.switches(frame, {"atypical": "Flag rows that are like no class"})
    found = atypical(frame)
    at_probe = PValue(typicality(classifier, frame.state.probe[None])[0])
    summary = [
        (f"Rows below {ATYPICAL:g}", len(found.rows) if found else "…"),
        ("Expected by chance", ATYPICAL * frame.results.moments.n),
        ("Typicality at the probe", at_probe),
    ]
    note = "Typicality is the share of the likeliest class that lies further from its mean."
    tables = [ResultTable.of("Rows like no class", ("", "training rows"), summary, note)]
    if found and len(found.rows):
        places = np.arange(min(len(found.rows), _LISTED))
        names = _row_names(frame, found.points, places)
        rows = list(zip(names, found.typicality[places].tolist(), strict=True))
        tables.append(ResultTable.of("Least typical rows", ("", "typicality"), rows))
    yield from result_controls(tables)


def _folded(
    section_id: str,
    title: str,
    controls: Callable[[Frame], Iterator[Control]],
    when: Callable[[Frame], bool] = lambda _: True,
) -> Section:
    return Section(section_id, title, "evaluate", controls, open=False, when=when)


def _is_pooled(frame: Frame) -> bool:
    return frame.results.structure == "pooled"


REGRESSION = (
    _folded(
        "coefficient-tests",
        "Tests of coefficients",
        partial(_regression, lambda found: [found.coefficient_table()]),
    ),
    _folded(
        "f-tests",
        "F tests, AIC and VIF",
        partial(_regression, lambda found: [found.overall_table(), found.term_table()]),
    ),
    _folded("influence", "Residuals and influence", _influence),
)
CLASSIFIER = (
    _folded("discriminants", "Canonical discriminants", _functions, _is_pooled),
    _folded("loadings", "Coefficients and centroids", _loadings, _is_pooled),
    _folded(
        "box-m",
        "Equal covariances",
        _box,
        lambda frame: frame.results.structure in ("pooled", "full"),
    ),
    _folded("typicality", "Typicality", _typicality, lambda f: f.results.structure is not None),
)
