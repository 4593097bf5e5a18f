"""The bars around the canvas: tools at the side, and tabs, classes, axes and layers above."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.data.recipe import Recipe
from gauss_desktop.document import edits
from gauss_desktop.document.axes import number_places
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.tabs import MODES, TABS
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.ui.chips import ClassChips
from gauss_desktop.ui.fields import Chooser, tool_button
from gauss_desktop.ui.inspector.view import INSPECTOR_WIDTH
from gauss_desktop.ui.menus import Menus, menu_button
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.text import literal

_TABS = [name for name in TABS if name != "text"]
_AXES = "xy"
_MAX_IN_MENU = 200  # More columns are listed in runs, each filled when it opens.


def tool_rail(actions: Iterable[QAction]) -> QWidget:
    """A tool shows only while it is enabled."""
    widget = QWidget()
    rail = QVBoxLayout(widget)
    rail.setContentsMargins(6, 6, 0, 0)
    rail.setSpacing(4)
    for action in actions:
        button = tool_button("", "tool")
        button.setDefaultAction(action)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setIconSize(QSize(20, 20))
        button.setFixedSize(48, 48)
        action.enabledChanged.connect(button.setVisible)
        rail.addWidget(button)
        button.setVisible(action.isEnabled())
    rail.addStretch()
    return widget


def _row(parent: QWidget, spacing: int = 0) -> QHBoxLayout:
    row = QHBoxLayout(parent)
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(spacing)
    return row


def _keep_room_when_hidden(widget: QWidget) -> None:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


class Segments(QWidget):
    """Actions side by side, of which one is on."""

    def __init__(self, actions: Iterable[QAction]) -> None:
        super().__init__()
        row = _row(self, 3)
        self.buttons: dict[QAction, QWidget] = {}
        for action in actions:
            button = tool_button("", "segment")
            self.buttons[action] = button
            button.setDefaultAction(action)
            row.addWidget(button)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)


class TopBar(QWidget):
    """The tabs, the views of the current one, and Export. In a narrow window the views fold."""

    def __init__(self, session: Session, menus: Menus) -> None:
        super().__init__()
        self.session = session
        self._bayes_tab = "naive-bayes"  # Or "text", if that was shown last.
        self._presenting = False
        self.tabs = QTabBar()
        self.tabs.setObjectName("tabs")
        self.tabs.setAccessibleName("Model")
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        self.tabs.setUsesScrollButtons(False)
        self.tabs.setElideMode(Qt.TextElideMode.ElideNone)
        for name in _TABS:
            self.tabs.addTab(TABS[name].title)
        self.tabs.currentChanged.connect(self._change_tab)

        self._modes = [menus.actions[f"mode:{mode}"] for mode in MODES]
        self.modes = Segments(self._modes)
        menu = QMenu(self)
        menu.addActions(self._modes)
        self.folded_modes = menu_button("", menu, "segment")
        self.folded_modes.setAccessibleName("View")

        kinds = {"Gaussian": menus.actions["tab:naive-bayes"], "Text": menus.actions["tab:text"]}
        for text, action in kinds.items():
            action.setIconText(text)
        self.kinds = Segments(kinds.values())
        self.export = QPushButton("Export ▾")
        self.export.setObjectName("primary")
        self.export.setMenu(menus.menus["Export"])
        _keep_room_when_hidden(self.kinds)  # So that a change of tab moves nothing.

        # Where there is room, the views end with the plot and the rest stands over the inspector.
        self._corner = QWidget()
        self._corner.setMaximumWidth(INSPECTOR_WIDTH + 14)
        corner = _row(self._corner, 8)
        corner.setContentsMargins(22, 0, 14, 0)
        corner.addWidget(self.kinds)
        corner.addStretch()
        corner.addWidget(self.export)
        row = _row(self)
        row.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        row.addSpacing(6)
        row.addWidget(self.tabs)
        row.addStretch()
        row.addWidget(self.modes)
        row.addWidget(self.folded_modes)
        row.addWidget(self._corner, 1)

    def present(self) -> None:
        tab = self.session.tab
        if tab in ("naive-bayes", "text"):
            self._bayes_tab = tab
            tab = "naive-bayes"
        self.tabs.blockSignals(True)
        self.tabs.setCurrentIndex(_TABS.index(tab))
        self.tabs.blockSignals(False)
        self.tabs.setEnabled(not self._guided)
        self.export.setVisible(not self._guided and not self._presenting)
        self.kinds.setVisible(tab == "naive-bayes" and not self._guided)
        self._show_modes()

    def set_presenting(self, on: bool) -> None:
        self._presenting = on

    @property
    def _guided(self) -> bool:
        """Whether a step of a lesson has chosen the tab and the view."""
        return self.session.draggable is not None

    def minimumSizeHint(self) -> QSize:
        folded = self.fontMetrics().horizontalAdvance("Surface ▾") + 24
        return QSize(self._width_without_modes() + folded, self.tabs.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_modes()

    def _width_without_modes(self) -> int:
        return 6 + self.tabs.sizeHint().width() + self._corner.minimumSizeHint().width()

    def _show_modes(self) -> None:
        offered = not self._guided and any(action.isEnabled() for action in self._modes)
        for action, button in self.modes.buttons.items():
            button.setVisible(action.isEnabled())
        fits = self._width_without_modes() + self.modes.sizeHint().width() <= self.width()
        self.modes.setVisible(offered and fits)
        self.folded_modes.setVisible(offered and not fits)
        for action in self._modes:
            if action.isChecked():
                self.folded_modes.setText(f"{action.text()} ▾")

    def _change_tab(self, index: int) -> None:
        self.session.set_tab(self._bayes_tab if _TABS[index] == "naive-bayes" else _TABS[index])


class PlotBar(QWidget):
    """The classes, the axes' columns, Layers and Table. The axes fold to make room for classes."""

    def __init__(self, session: Session, menus: Menus) -> None:
        super().__init__()
        self.session = session
        self.chips = ClassChips(session, menus)
        self.axes = [Chooser("quiet") for _ in _AXES]
        self._columns: list[dict[int, str]] = []  # For each axis that has a choice.
        self._shown: object = None
        self._mode = False, False
        self._axis_menu = QMenu(self)
        self._axis_menu.aboutToShow.connect(self._list_columns)
        self.folded_axes = menu_button("Axes ▾", self._axis_menu)
        self.layers = menu_button("Layers ▾", menus.menus["Layers"])
        self.table = tool_button("", "quiet")
        self.table.setDefaultAction(menus.actions["layer:table"])
        self._row = _row(self)
        self._row.addWidget(self.chips, 1)
        for axis, chooser in enumerate(self.axes):
            chooser.setAccessibleName(f"Column on the {_AXES[axis]} axis")
            chooser.chosen.connect(partial(self._choose_column, axis))
            self._row.addWidget(chooser)
        for button in (self.folded_axes, self.layers, self.table):
            self._row.addWidget(button)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(38)

    def present(self, frame: Frame) -> None:
        columns = _axis_choices(frame) if self.session.draggable is None else []
        axes = frame.state.view.axes
        counts = frame.results.moments.counts.tolist()
        state = (frame.state.schema, counts, frame.state.active, frame.state.theme, axes, columns)
        if state == self._shown:
            return
        self._shown = state
        self._columns = columns
        self.chips.present(frame)
        for axis, names in enumerate(columns):
            self.axes[axis].present(names, axes[axis], f"{_AXES[axis]}: ")
        self._row.setContentsMargins(8 if frame.state.study.kind == "text" else 57, 6, 10, 2)
        self._show_axes()

    def set_mode(self, presenting: bool, guided: bool) -> None:
        """In a step of a lesson, the classes are only a legend unless points can be added."""
        locked = not self.session.allows("add")
        self.chips.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, locked)
        if self._mode != (presenting, guided):
            self._mode = presenting, guided
            self.chips.set_presenting(presenting, guided)
            self.layers.setVisible(not guided)
            self.table.setVisible(not guided)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_axes()

    def _show_axes(self) -> None:
        choosers = self.axes[: len(self._columns)]
        others = sum(part.sizeHint().width() for part in (*choosers, self.layers, self.table))
        room = self.rect().marginsRemoved(self._row.contentsMargins()).width()
        fits = self.chips.wanted_width() + others <= room
        for chooser in self.axes:
            chooser.setVisible(fits and chooser in choosers)
        self.folded_axes.setVisible(bool(choosers) and not fits)

    def _list_columns(self) -> None:
        for old in self._axis_menu.findChildren(QMenu):
            old.deleteLater()
        self._axis_menu.clear()
        for axis, names in enumerate(self._columns):
            shown = self.session.study.axes[axis]
            menu = self._axis_menu.addMenu(f"&{_AXES[axis]}: {literal(clipped(names[shown], 40))}")
            menu.setObjectName("long")
            columns = list(names.items())
            if len(columns) <= _MAX_IN_MENU:
                self._fill(menu, axis, columns)
                continue
            for start in range(0, len(columns), _MAX_IN_MENU):
                run = columns[start : start + _MAX_IN_MENU]
                ends = (literal(clipped(name, 28)) for _, name in (run[0], run[-1]))
                part = menu.addMenu(" … ".join(ends))
                part.setObjectName("long")
                part.aboutToShow.connect(partial(self._fill, part, axis, run))

    def _fill(self, menu: QMenu, axis: int, columns: list[tuple[int, str]]) -> None:
        shown = self.session.study.axes[axis]
        menu.clear()
        for column, name in columns:
            action = menu.addAction(literal(clipped(name, 60)))
            action.setCheckable(True)
            action.setChecked(column == shown)
            if column != shown:
                choose = partial(self._choose_column, axis, column)
                action.triggered.connect(lambda _=False, choose=choose: choose())

    def _choose_column(self, axis: int, column: int) -> None:
        self.session.do("Change axis", edits.show_column(axis, column))


def _axis_choices(frame: Frame) -> list[dict[int, str]]:
    """The columns by place that can go on x, and then on y, as far as there is any choice."""
    if frame.state.mode == "pairs":
        return []
    if frame.state.study.kind == "text" or frame.results.plane.kind == "fisher":
        return []
    schema = frame.state.schema
    features = frame.results.cache.get(_axis_names, schema.recipe, frame.state.study.has_dummy_axis)
    axes = 1 if frame.state.schema.regression else len(frame.results.plane.labels)
    return [features] * axes if len(features) > axes else []


def _axis_names(recipe: Recipe, with_dummies: bool) -> dict[int, str]:
    names = recipe.raw.names
    return dict(enumerate(names)) if with_dummies else {j: names[j] for j in number_places(recipe)}
