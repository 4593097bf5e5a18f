"""The measured data behind a what-if, and the counts of a study's rows."""

from dataclasses import replace

from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.points import Points
from gauss_desktop.document import what_if
from gauss_desktop.document.schema import RowCounts, Schema
from gauss_desktop.numerics.arrays import NO_ROWS
from gauss_desktop.scenes.frame import Frame

COMPARE = "measured"  # The layer that sets the measured fit beside the what-if.


def row_counts(frame: Frame) -> RowCounts:
    """Partly measured rows count as fitted if the tab's model uses them."""
    state, results = frame
    counts = results.cache.get(Schema.row_counts, state.schema, state.study.dataset)
    if not results.spec.fits_partial or state.settings.manual:
        return counts
    return counts.with_fitted(counts.fitted + len(state.study.points.partial or ()))


def change_summary(frame: Frame) -> str:
    """Such as "1 row moved", or "" without what-if changes."""
    return frame.results.cache.get(what_if.summary, frame.state.schema, frame.state.study.dataset)


def is_comparing(frame: Frame) -> bool:
    return frame.state.shows(COMPARE) and frame.state.study.dataset.has_changes


def measured_frame(frame: Frame) -> Frame | None:
    """The same view of the data as they were measured. None while that is pending."""
    state, results = frame
    arguments = state.schema, state.study.dataset
    # One what-if after another leaves the measured data alone, so the last result may stand in.
    found = results.over_rows(1, _measured, *arguments) or results.cache.latest(
        _measured, state.schema
    )
    if found is None:
        return None
    study = replace(state.study, dataset=found[0], points=found[1])
    # With the same committed study, the axes and decimals are those of `frame`.
    still = replace(state, study=study, drag=None, selection=NO_ROWS)
    return Frame.of(still, results.cache)


def compared_frame(frame: Frame) -> Frame | None:
    """As `measured_frame`, but None unless the user is comparing."""
    return measured_frame(frame) if is_comparing(frame) else None


def _measured(schema: Schema, dataset: Dataset) -> tuple[Dataset, Points]:
    measured = dataset.as_measured()
    points = schema.points_of(measured)
    _ = points.moments  # Here, and not later on the UI thread.
    return measured, points
