"""The probe's own values: a field for each number, and a menu for each category."""

from collections.abc import Iterator
from functools import partial

from gauss_desktop.data.columns import printed_date
from gauss_desktop.data.recipe import level_dummies, nearest_level
from gauss_desktop.data.terms import Dummies
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.probe import move_probe
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.controls import Cell, Choice, Control, Sheet, label
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.typeset import number

_BETWEEN = -1  # In place of a level, for a probe that an earlier release left between levels.


def probe_controls(frame: Frame) -> Iterator[Control]:
    """The raw columns that there is room for: the first few, and those on the axes."""
    spans = frame.state.schema.recipe.raw_spans
    if len(spans) > cells.MAX_TILED:
        x, y = frame.state.view.axes
        spans = tuple(
            (term, places)
            for i, (term, places) in enumerate(spans)
            if i < cells.MAX_TILED - 2
            or places.start <= x < places.stop
            or places.start <= y < places.stop
        )
    probe = frame.state.raw_probe
    fields = {
        term.name: _field(frame, probe, places)
        for term, places in spans
        if not isinstance(term, Dummies)
    }
    if len(fields) == 2 and max(map(len, fields)) < 8 and not frame.state.schema.conventions.dates:
        yield cells.field_pair("Probe", fields)
    elif fields:
        rows = [[label(name), field] for name, field in fields.items()]
        share = 0.36 if any(field.is_date for field in fields.values()) else 0.28
        yield Sheet("Probe", rows, (1 - share, share), row_height=cells.FIELD_HEIGHT)
    for term, places in spans:
        if isinstance(term, Dummies):
            yield _menu(frame, probe, term, places)


def _set(frame: Frame, places: slice, values: Floats | float) -> Edit:
    probe = frame.state.raw_probe.copy()
    probe[places] = values
    return move_probe(frame.state.schema, probe)


def _field(frame: Frame, probe: Floats, places: slice) -> Cell:
    value = float(probe[places.start])
    schema = frame.state.schema
    if schema.raw_columns[places.start] in schema.conventions.dates:
        return Cell(printed_date(round(value)), change=partial(_set, frame, places), is_date=True)
    text = number(value, frame.results.raw_spreads[places.start])
    return Cell(text, value, change=partial(_set, frame, places))


def _menu(frame: Frame, probe: Floats, term: Dummies, places: slice) -> Choice:
    options = dict(enumerate(term.levels))
    dummies = partial(level_dummies, len(term.levels))
    chosen = int(nearest_level(probe[places]))
    if (probe[places] != dummies(chosen)).any():
        options[_BETWEEN] = "(between levels)"
        chosen = _BETWEEN

    def choose(place: int) -> Edit:
        return _set(frame, places, probe[places] if place == _BETWEEN else dummies(place))

    return Choice(term.column, options, chosen, choose)
