"""The Data page's account of where the rows came from, and of what has become of that file."""

from collections.abc import Iterator

from gauss_desktop.document.source import Source
from gauss_desktop.scenes.controls import Button, Buttons, Control, Note, Section
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.words import without_flags


def _controls(frame: Frame) -> Iterator[Control]:
    study = frame.state.study
    if study.source:
        yield from _file(frame, study.source, "locate")
    else:
        yield Note(study.schema.title, size=13)
    if study.test and study.test_source:
        yield from _file(frame, study.test_source, "locate-test", "Test file: ")
    if "changed" in _states(frame) or "unchecked" in _states(frame):
        tip = "Read the rows again, and keep the settings, terms, exclusions and what-if changes."
        yield Buttons([Button("Reload", "reload", tip=tip)])
    if study.schema.notes:
        yield Note(without_flags(" ".join(study.schema.notes)))


def _file(frame: Frame, source: Source, locate: str, prefix: str = "") -> Iterator[Control]:
    status = frame.state.source_statuses.get(source)
    yield Note(prefix + (status.text if status else source.name), size=13)
    if status and status.state in ("absent", "unchecked"):
        yield Buttons([Button("Locate…", locate, tip=f"It was at {source.path}")])


def _states(frame: Frame) -> list[str]:
    known = frame.state.source_statuses
    return [known[source].state for source in frame.state.study.sources if source in known]


def _summary(frame: Frame) -> str:
    if "absent" in _states(frame):
        return "not found"
    return "changed" if "changed" in _states(frame) else ""


def _has_source(frame: Frame) -> bool:
    study = frame.state.study
    return bool(study.measured or study.sources or study.schema.notes)


SOURCE = Section("data", "Source", "data", _controls, when=_has_source, summary=_summary)
