"""The bars around the canvas: tools at the side, and classes, axes and layers above."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QTabBar,
    QToolBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.document import edits
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.tabs import MODES, TABS
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.ui.canvas.painter import marker_icon
from gauss_desktop.ui.fields import Chooser, tool_button
from gauss_desktop.ui.inspector.view import INSPECTOR_WIDTH
from gauss_desktop.ui.menus import Menus
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import icon
from gauss_desktop.ui.text import literal, tip

_TABS = [name for name in TABS if name != "text"]


def tool_rail(actions: Iterable[QAction]) -> QWidget:
    rail = QVBoxLayout(widget := QWidget())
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
    return widget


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


class TopBar(QWidget):
    """The tabs, the views of the current one, and Export."""

    def __init__(self, session: Session, menus: Menus) -> None:
        super().__init__()
        self.session = session
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setObjectName("tabs")
        self.tabs.setAccessibleName("Model")
        for name in _TABS:
            self.tabs.addTab(TABS[name].title)
        self.tabs.currentChanged.connect(self._change_tab)
        self._bayes = "naive-bayes"  # The mode that its tab was last in.
        self.modes = Segments(menus.actions[f"mode:{mode}"] for mode in MODES)
        kinds = {"Gaussian": menus.actions["tab:naive-bayes"], "Text": menus.actions["tab:text"]}
        for text, action in kinds.items():
            action.setIconText(text)
        self.kinds = Segments(kinds.values())
        export = QPushButton("Export ▾")
        export.setObjectName("primary")
        export.setMenu(menus.menus["Export"])
        line = QHBoxLayout(self)
        right = QHBoxLayout(corner := QWidget())
        line.setContentsMargins(4, 0, 0, 0)
        line.setSpacing(0)
        line.addWidget(self.tabs)
        line.addStretch()
        line.addWidget(self.modes)
        line.addWidget(corner)
        corner.setFixedWidth(INSPECTOR_WIDTH + 14)
        right.setContentsMargins(30, 0, 14, 0)
        right.addWidget(self.kinds)
        right.addStretch()
        right.addWidget(export)

    def present(self) -> None:
        tab = "naive-bayes" if self.session.tab == "text" else self.session.tab
        self._bayes = self.session.tab if tab == "naive-bayes" else self._bayes
        self.tabs.blockSignals(True)
        self.tabs.setCurrentIndex(_TABS.index(tab))
        self.tabs.blockSignals(False)
        self.modes.setVisible(self.session.key == "classes")
        self.kinds.setVisible(tab == "naive-bayes")

    def _change_tab(self, index: int) -> None:
        self.session.set_tab(self._bayes if _TABS[index] == "naive-bayes" else _TABS[index])


class PlotBar(QWidget):
    def __init__(self, session: Session, menus: Menus) -> None:
        super().__init__()
        self.session = session
        self._class_menu = menus.menus["Class"]
        # A tool bar, because it folds the chips that do not fit into a menu.
        self.classes = QToolBar(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.classes.setIconSize(QSize(16, 16))
        self.classes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._plus = self.classes.addAction("+ Class", menus.actions["add-class"].trigger)
        self.classes.widgetForAction(self._plus).setObjectName("link")
        self.chips: list[QAction] = []
        self.axes = Chooser("quiet"), Chooser("quiet")
        menu = tool_button("Layers ▾", "quiet")
        menu.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu.setMenu(menus.menus["Layers"])
        table = tool_button("", "quiet")
        table.setDefaultAction(menus.actions["layer:table"])
        line = QHBoxLayout(self)
        line.setContentsMargins(57, 6, 10, 2)
        line.addWidget(self.classes, 1)
        for axis, chooser in enumerate(self.axes):
            chooser.setAccessibleName(f"Column on the {'xy'[axis]} axis")
            chooser.chosen.connect(partial(self._choose_axis, axis))
            line.addWidget(chooser)
        line.addWidget(menu)
        line.addWidget(table)
        line.setSpacing(0)
        self._line = line
        self.setFixedHeight(38)
        self._shown: object = None

    def present(self, frame: Frame) -> None:
        schema = frame.schema
        counts = frame.moments.counts.tolist()
        axes = frame.study.view.axes
        plane = None if frame.study.library else frame.plane
        if self._shown == (
            state := (schema, counts, frame.active, frame.theme, axes, plane and plane.labels)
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
            chip.setToolTip(
                tip(
                    f"{name}: {counts[k]:,} {'points' if plane else 'messages'}"
                    + f" (key {k + 1})" * (k < 9)
                )
            )
            chip.setIcon(marker_icon(frame.marker(k, 11)))
            chip.setChecked(k == frame.active)
        if more := self.classes.findChild(QToolButton, "qt_toolbar_ext_button"):
            more.setIcon(icon("more", frame.theme.accent))
            more.setAccessibleName("More classes")
        self._plus.setText("+ Group" if schema.regression else "+ Class")
        self._line.setContentsMargins(57 if plane else 8, 6, 10, 2)
        for axis, chooser in enumerate(self.axes):
            if plane is None:
                chooser.hide()
                continue
            one = schema.regression or len(plane.labels) == 1
            chooser.setVisible(
                len(schema.features) > 2 - one and plane.kind != "fisher" and not (axis and one)
            )
            chooser.present(
                dict(enumerate(schema.columns if axis else schema.features)),
                axes[axis],
                f"{'xy'[axis]}: ",
                13,
            )

    def _add_chip(self) -> None:
        k = len(self.chips)
        chip = QAction(self, checkable=True)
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
