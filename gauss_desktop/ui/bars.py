"""The bars around the canvas: tools at the side, and classes, axes and layers above."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QHBoxLayout,
    QMenu,
    QSizePolicy,
    QToolBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.document import edits
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.ui.fields import Chooser, tool_button
from gauss_desktop.ui.painter import marker_icon
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import literal, tip


def tool_rail(actions: Iterable[QAction]) -> QVBoxLayout:
    rail = QVBoxLayout()
    rail.setContentsMargins(6, 6, 0, 0)
    rail.setSpacing(4)
    for action in actions:
        button = QToolButton()
        button.setObjectName("tool")
        button.setDefaultAction(action)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setIconSize(QSize(20, 20))
        button.setFixedSize(48, 48)
        rail.addWidget(button)
    rail.addStretch()
    return rail


class Segments(QWidget):
    """Actions side by side, of which one is on."""

    def __init__(self, actions: Iterable[QAction]) -> None:
        super().__init__()
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 0, 0)
        line.setSpacing(3)
        for action in actions:
            button = tool_button("", "segment")
            button.setDefaultAction(action)
            button.setMinimumWidth(62)
            line.addWidget(button)


class PlotBar(QWidget):
    def __init__(
        self, session: Session, add_class: QAction, class_menu: QMenu, layers: QMenu
    ) -> None:
        super().__init__()
        self.session, self._class_menu = session, class_menu
        # A tool bar, because it folds the chips that do not fit into a menu.
        self.classes = QToolBar(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.classes.setIconSize(QSize(16, 16))
        self.classes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._plus = self.classes.addAction("+ Class", add_class.trigger)
        self.classes.widgetForAction(self._plus).setObjectName("link")
        self.chips: list[QAction] = []
        self.axes = Chooser("quiet"), Chooser("quiet")
        menu = tool_button("Layers ▾", "quiet")
        menu.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu.setMenu(layers)
        line = QHBoxLayout(self)
        line.setContentsMargins(57, 6, 10, 2)
        line.addWidget(self.classes, 1)
        for axis, chooser in enumerate(self.axes):
            chooser.setAccessibleName(f"Column on the {'xy'[axis]} axis")
            chooser.chosen.connect(partial(self._choose_axis, axis))
            line.addWidget(chooser)
        line.addWidget(menu)
        self.setFixedHeight(38)
        self._shown: object = None

    def present(self, frame: Frame) -> None:
        schema, counts, axes = frame.schema, frame.moments.counts.tolist(), frame.study.view.axes
        if self._shown == (
            state := (schema, counts, frame.active, frame.theme, axes, frame.plane.labels)
        ):
            return
        self._shown = state
        while len(self.chips) > len(counts):
            self.classes.removeAction(self.chips[-1])
            self.chips.pop().deleteLater()
        while len(self.chips) < len(counts):
            self._add_chip()
        room = 14 if len(counts) <= 3 else 6
        for k, (chip, name) in enumerate(zip(self.chips, schema.class_names, strict=True)):
            brief = len(counts) > 6 and k != frame.active
            chip.setText(
                literal(clipped(name, 4) if brief else f"{clipped(name, room)} ({counts[k]:,})")
            )
            chip.setToolTip(tip(f"{name}: {counts[k]:,} points" + f" (key {k + 1})" * (k < 9)))
            chip.setIcon(marker_icon(frame.marker(k, 11)))
            chip.setChecked(k == frame.active)
        self._plus.setText("+ Group" if schema.regression else "+ Class")
        for axis, chooser in enumerate(self.axes):
            one = schema.regression or len(frame.plane.labels) == 1
            chooser.setVisible(
                len(schema.features) > 1 and frame.plane.kind != "fisher" and not (axis and one)
            )
            chooser.present(
                dict(enumerate(schema.columns if axis else schema.features)),
                axes[axis],
                f"{'xy'[axis]}: ",
                13,
            )

    def _add_chip(self) -> None:
        k, chip = len(self.chips), QAction(self, checkable=True)
        chip.triggered.connect(lambda: self._pick(k))
        self.classes.insertAction(self._plus, chip)
        self.chips.append(chip)
        button = self.classes.widgetForAction(chip)
        button.setObjectName("chip")
        button.style().polish(button)
        button.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        button.customContextMenuRequested.connect(partial(self._offer, k, button))

    def _pick(self, k: int) -> None:
        self._shown = None
        self.session.pick(k)

    def _offer(self, k: int, button: QWidget, at: QPoint) -> None:
        self._pick(k)
        self._class_menu.popup(button.mapToGlobal(at))

    def _choose_axis(self, axis: int, column: int) -> None:
        self.session.do("Change axis", edits.show_column(axis, column))
