"""Choices and readouts that belong to the current view."""

from collections.abc import Iterator

from gauss_desktop.document import edits
from gauss_desktop.scenes.controls import (
    Cell,
    Choice,
    Control,
    Note,
    Section,
    Sheet,
    heading,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plots.marginal import along
from gauss_desktop.scenes.plots.surface import heights, shown_height
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.inference import canonical_controls
from gauss_desktop.scenes.typeset import number


def _wanted(frame: Frame) -> bool:
    if frame.state.mode == "pairs":
        return False
    if frame.state.mode == "levels":
        return False
    if frame.state.schema.regression:
        return not frame.results.plane.complete and frame.state.mode != "surface"
    plane = frame.results.plane
    if plane.terms:
        return not plane.curved if frame.state.mode == "line" else not plane.complete
    return (
        frame.state.mode != "plane"
        or not frame.results.plane.complete
        or frame.state.view.coordinates != "columns"
        or frame.state.shows("coverage")
    )


def _controls(frame: Frame) -> Iterator[Control]:
    view = frame.state.view
    flat = frame.state.mode == "line" and not frame.state.schema.regression
    plane = frame.results.plane
    if len(frame.state.schema.features) > 1 and not (frame.state.schema.regression or plane.terms):
        options = {
            "columns": "Two features",
            "whitened": "Two features, whitened",
            "fisher": "Fisher’s coordinates",
        }
        if flat:
            options = {"columns": "A feature", "fisher": "Discriminant direction"}
        chosen = view.coordinates if view.coordinates in options else "columns"
        yield Choice(
            "Axis" if flat else "Axes", options, chosen, lambda c: edits.set_view(coordinates=c)
        )
    yield from canonical_controls(frame)
    if not plane.has_marginal:
        yield Note("The others are held at the probe, since a product ties an axis to them.")
    elif not plane.complete and not flat:
        hidden = {False: "Integrated out (marginal)", True: "Held at the probe (slice)"}
        if not (frame.state.schema.regression or frame.results.spec.accepts_mixture):
            hidden[False] = "Left out (refitted)"
        yield Choice(
            "The others", hidden, view.sliced, lambda sliced: edits.set_view(sliced=sliced)
        )
    if frame.state.mode in ("surface", "both") and not frame.state.schema.regression:
        yield Choice(
            "Height", heights(frame), shown_height(frame), lambda kind: edits.set_view(surface=kind)
        )
    if flat:
        yield from _cuts(frame)


def _cuts(frame: Frame) -> Iterator[Control]:
    if (found := along(frame)) is None:
        yield Note("Cuts need a fit with some spread along this axis.")
        return
    classes = frame.results.classes
    rows = []
    for i, cut in enumerate(found.regions.cuts[:12].tolist()):
        left, right = (
            cells.class_label(frame, classes[c]) for c in found.regions.choices[i : i + 2]
        )
        rows.append([label("Cut"), left, right, Cell(number(cut, found.scale / 20), cut)])
    yield Sheet("Cuts", rows or [[label("No cut")]], (0.16, 0.28, 0.28, 0.28))
    if found.errors is None:
        return
    errors = found.errors.tolist()
    total = float(found.errors.sum())
    rows = [
        [cells.class_label(frame, k), cells.figure(e, 0.001)]
        for k, e in zip(classes[:12], errors, strict=False)
    ]
    rows = [[heading("misclassified, under the model", "left"), heading("probability")], *rows]
    rows.append([label("Error along this axis"), Cell(number(total, 0.001), total, style="bold")])
    yield Sheet("Error regions", rows, (0.72, 0.28))


VIEW = Section("view", "View", "model", _controls, when=_wanted)
