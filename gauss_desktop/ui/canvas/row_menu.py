"""The menu of a table's row: Exclude or Include, Relabel and Revert."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from gauss_desktop.document import edits, what_if
from gauss_desktop.document.edits import Edit
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.scenes.state import class_marker
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.ui.canvas.painter import marker_icon
from gauss_desktop.ui.fields import attempt
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.text import literal


def row_menu(parent: QWidget, session: Session, ids: Ints) -> QMenu:
    """The menu for the rows with these rising ids. It deletes itself on closing."""
    schema = session.study.schema
    dataset = session.study.dataset
    rows = dataset.rows_of(ids)
    several = f" {len(ids):,} rows" if len(ids) > 1 else ""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def offer(name: str, make: Callable[[], Edit]) -> None:
        menu.addAction(f"&{name}{several}", partial(attempt, session, name, make))

    if dataset.excluded[rows].any():
        offer("Include", partial(what_if.include, ids))
    if not dataset.excluded[rows].all() and (rows < dataset.measured).any():
        offer("Exclude", partial(edits.remove_rows, ids))
    if len(schema.classes) > 1:
        classes = menu.addMenu(f"Re&label{several}")
        classes.setObjectName("long")
        labels = schema.labels_of(dataset.only([schema.class_column]).take(rows))
        for k, name in enumerate(schema.class_names):
            icon = marker_icon(class_marker(schema, session.theme, k, 11))
            relabel = partial(attempt, session, "Relabel", partial(edits.relabel_rows, ids, k))
            action = classes.addAction(icon, literal(clipped(name, 40)), relabel)
            action.setIconVisibleInMenu(True)
            action.setEnabled(bool(np.any(labels != k)))
    if dataset.changed[rows].any():
        only_added = (rows >= dataset.measured).all()
        offer("Remove" if only_added else "Revert", partial(what_if.revert, ids))
    return menu
