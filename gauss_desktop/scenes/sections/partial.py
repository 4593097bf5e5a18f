"""The switch that uses the rows which lack some features."""

from collections.abc import Iterator

from gauss_desktop.document import edits
from gauss_desktop.scenes.controls import Button, Buttons, Control, Note, Section
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.words import count


def _applies(frame: Frame) -> bool:
    study = frame.state.study
    found = study.points.partial or (study.test and study.test.partial)
    return bool(found) and "partial" in frame.results.spec.options()


def _controls(frame: Frame) -> Iterator[Control]:
    spec = frame.results.spec
    on = spec.scores_partial
    flip = edits.set_options(partial=not on)
    yield Buttons([Button(spec.options()["partial"].label, flip, checked=on)])
    if partial := frame.state.study.points.partial:
        rows = count(len(partial), "row")
    else:
        rows = "Some test rows"
    if not on:
        yield Note(f"{rows} with some features but not all: left out.")
    elif spec.fits_partial and partial:
        yield Note(
            f"{rows}: fitted in the columns that were measured, and scored on those. "
            "Nothing is imputed. The plot and the training figures are of complete rows."
        )
    else:
        yield Note(
            f"{rows}: scored by the marginal on what was measured, in held-out figures and "
            f"predictions. {spec.title} is fitted to complete rows."
        )


PARTIAL = Section("missing-values", "Missing values", "data", _controls, when=_applies)
