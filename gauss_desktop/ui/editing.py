"""The commands of the Edit and Data menus."""

import numpy as np
from PySide6.QtWidgets import QWidget

from gauss_desktop.data.points import Points
from gauss_desktop.document import classes, corpus, drawn, edits, what_if
from gauss_desktop.document.lesson import Lesson
from gauss_desktop.numerics.arrays import NO_ROWS
from gauss_desktop.ui.fields import ask_name, attempt
from gauss_desktop.ui.session import Session


def escape(session: Session) -> None:
    if session.live:
        session.cancel()
    else:
        session.select(NO_ROWS)


def select_all(session: Session) -> None:
    session.cancel()
    session.select(np.arange(len(session.study.points)))


def delete_selection(session: Session) -> None:
    name = "Exclude" if session.study.measured else "Delete"
    session.do(name, edits.delete(session.selection))


def revert(session: Session) -> None:
    session.do("Revert", what_if.revert())


def include_all(session: Session) -> None:
    attempt(session, "Include all", what_if.include)


def relabel_selection(session: Session) -> None:
    session.do("Relabel", edits.relabel(session.selection, session.active))


def add_here(session: Session) -> None:
    """Add the typed message, or a point at the probe, so that the keyboard can add too."""
    study = session.study
    k = session.active
    if study.kind == "text":
        session.do("Add message", corpus.write_message(study.view.message, k))
        return
    state, results = session.frame()
    row = state.raw_probe.tolist()
    if study.schema.regression:
        row.append(float(results.line.predict(state.probe)) if results.line else 0.0)
    point = Points.of([row], k, study.points.class_count).expanded(study.schema.recipe)

    def add() -> edits.Edit:
        study.schema.check_defined(point)
        return edits.append(point)

    attempt(session, "Add point", add)
    if session.study is not study:
        session.select(np.array([len(study.points)]))


def take_lesson(session: Session, lesson: Lesson) -> None:
    own = session.lesson
    session.set_lesson(Lesson(own.title or lesson.title, own.steps + lesson.steps))


def next_class(session: Session) -> None:
    session.pick((session.active + 1) % len(session.study.schema.classes))


def clear(session: Session) -> None:
    """Remove the points and any test rows, and keep the names, settings and axes.

    Measured rows are only excluded, so their notes and test rows stay too.
    """
    empty = edits.remove_rows(session.study.dataset.ids)
    if session.study.measured:
        session.do("Exclude all", empty)
        return
    session.do("Clear", edits.chain(empty, edits.set_test(None), edits.set_schema(notes=())))


def blank(session: Session) -> None:
    """Start again with two plain axes."""
    if session.study.kind == "text":
        session.do("Blank corpus", edits.become(drawn.messages("Untitled", [], [], "AB")))
        return
    if session.study.schema.regression:
        study = drawn.regression("Untitled", ["x"], [])
    else:
        study = drawn.classification("Untitled", ["x₁", "x₂"], [], [], "AB")
    session.do("Blank canvas", edits.become(drawn.at_equal_aspect(study)))
    session.pick(0)


def add_class(session: Session) -> None:
    attempt(session, "Add class", lambda: classes.add(session.study))
    session.pick(len(session.study.schema.classes) - 1)


def second_class(session: Session) -> None:
    """Make the next click add a point of a class that has none."""
    empty = np.flatnonzero(session.study.points.moments.counts == 0)
    if len(empty):
        session.pick(int(empty[0]))
    else:
        add_class(session)
    session.set_tool("add")


def rename_class(session: Session, parent: QWidget) -> None:
    k = session.active
    old = session.study.schema.classes[k].name
    ask_name(parent, session, "Rename class", old, lambda n: classes.rename(session.study, k, n))


def remove_class(session: Session) -> None:
    attempt(session, "Remove class", lambda: classes.remove(session.study, session.active))


def swap_classes(session: Session) -> None:
    session.do("Swap classes", classes.arrange(session.study, session.study.schema.classes[::-1]))
