"""What can be done to the table's rows and columns, and the menus that offer it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from gauss_desktop.document import edits, headings, what_if
from gauss_desktop.document.edits import Edit
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.ui.fields import ask_name, attempt
from gauss_desktop.ui.session import Session


def exclude_or_include(session: Session, rows: Ints) -> None:
    """What Delete does: it includes rows that are all excluded, and removes or excludes others."""
    dataset = session.study.dataset
    if not len(rows):
        return
    if dataset.excluded[rows].all():
        attempt(session, "Include", partial(what_if.include, dataset.ids[rows]))
    else:
        name = "Exclude" if rows[0] < dataset.measured else "Delete"
        session.do(name, edits.remove_rows(dataset.ids[rows]))


def row_menu(parent: QWidget, session: Session, rows: Ints, copy: Callable[[], None]) -> QMenu:
    """The menu of these rising rows of the study's dataset."""
    dataset = session.study.dataset
    ids = dataset.ids[rows]
    excluded = dataset.excluded[rows]
    menu = QMenu(parent)

    def add(name: str, edit: Edit, deletes: bool = False) -> None:
        action = menu.addAction(name, lambda: attempt(session, name, lambda: edit))
        if deletes:  # Only shown: the table takes the key itself.
            action.setShortcut(QKeySequence.StandardKey.Delete)

    measured = rows < dataset.measured
    if not excluded.all():
        add("Exclude", edits.set_excluded(ids, True), deletes=bool(measured.all()))
    if excluded.any():
        add("Include", what_if.include(ids), deletes=bool(excluded.all()))
    if dataset.changed[rows[measured]].any():
        add("Revert to measured", what_if.revert(ids[measured]))
    if not measured.any():
        add("Delete", edits.remove_rows(ids), deletes=not excluded.all())
    menu.addSeparator()
    menu.addAction("Copy", copy)
    return menu


def takes_columns(session: Session) -> bool:
    """Whether the study's columns are the user's own to add, rename and remove."""
    return not session.study.measured and session.key != "text" and session.draggable is None


def column_menu(parent: QWidget, session: Session, name: str) -> QMenu:
    def remove() -> None:
        attempt(session, "Remove column", lambda: headings.remove_column(session.study, name))

    menu = QMenu(parent)
    menu.addAction("Add a column…", partial(add_column, parent, session))
    if name:
        menu.addAction("Rename…", partial(rename_column, parent, session, name))
        menu.addAction("Remove", remove)
    return menu


def pop_up(menu: QMenu, at: QPoint) -> None:
    menu.aboutToHide.connect(menu.deleteLater)
    menu.popup(at)


def add_column(parent: QWidget, session: Session) -> None:
    ask_name(parent, session, "Add column", "", lambda n: headings.add_column(session.study, n))


def rename_column(parent: QWidget, session: Session, old: str) -> None:
    def rename(name: str) -> Edit:
        return headings.rename_column(session.study, old, name)

    ask_name(parent, session, "Rename column", old, rename)
