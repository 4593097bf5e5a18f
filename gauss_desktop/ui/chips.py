"""The classes as a row of buttons, which folds those that do not fit into a menu."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Marker
from gauss_desktop.ui.canvas.painter import marker_icon
from gauss_desktop.ui.fields import tool_button
from gauss_desktop.ui.menus import Menus, menu_button
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import font
from gauss_desktop.ui.text import literal, tip
from gauss_desktop.words import count

_GAP = 4
_PADDING = 14  # A chip's margins and border.
_LONG_NAME = 150  # In pixels. A name is shortened no further to make room for other classes.
_NUMBER_KEYS = 9


@dataclass(frozen=True, slots=True)
class _Class:
    name: str
    size: int
    marker: Marker
    by_hand: bool

    def counted(self, name: str) -> str:
        """A class that is set by hand needs no points, so does not say that it has none."""
        return name if self.by_hand and not self.size else f"{name} ({self.size:,})"


def fitting(widths: Sequence[int], picked: int, room: int) -> list[int]:
    """The indices, in order, of the picked chip and of as many of the first ones as fit with it."""
    shown = {picked}
    room -= widths[picked]
    for k, width in enumerate(widths):
        if k == picked:
            continue
        if width > room:
            break
        shown.add(k)
        room -= width
    return sorted(shown)


class ClassChips(QWidget):
    """When room is short, long names are shortened, then counts go, then classes fold."""

    def __init__(self, session: Session, menus: Menus) -> None:
        super().__init__()
        self.session = session
        self.buttons: list[QToolButton] = []
        self._classes: list[_Class] = []
        self._picked = 0
        self._noun = "point"
        self._class_menu = menus.menus["Class"]
        self._folded = QMenu(self)
        self._folded.setObjectName("long")
        self._folded.aboutToShow.connect(self._list_folded)
        self.more = menu_button("", self._folded)
        self.more.setParent(self)
        self.add = tool_button("+ Class", "link")
        self.add.setParent(self)
        self.add.clicked.connect(menus.actions["add-class"].trigger)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.set_presenting(False)

    def present(self, frame: Frame) -> None:
        sizes = frame.results.moments.counts.tolist()
        by_hand = bool(frame.state.settings.manual)
        self._classes = [
            _Class(name, sizes[k], frame.state.marker(k, 11), by_hand)
            for k, name in enumerate(frame.state.schema.class_names)
        ]
        self._picked = frame.state.active
        self._noun = "message" if frame.state.study.kind == "text" else "point"
        self.add.setText("+ Group" if frame.state.schema.regression else "+ Class")
        while len(self.buttons) > len(sizes):
            button = self.buttons.pop()
            button.hide()
            button.deleteLater()
        while len(self.buttons) < len(sizes):
            self._add_button()
        self._arrange()

    def set_presenting(self, on: bool, guided: bool = False) -> None:
        """For an audience the chips are the legend, so are larger.

        No class can be added then, nor in a step of a lesson.
        """
        self._can_add = not (on or guided)
        self._marker_size = 22 if on else 16
        self.setFont(font(18 if on else 13))
        self.setFixedHeight(31 if on else 26)
        self.add.setVisible(self._can_add)
        self._arrange()

    def wanted_width(self) -> int:
        """Enough for every class with its count."""
        texts = [each.counted(self._shortened(each.name, _LONG_NAME)) for each in self._classes]
        return sum(map(self._span, texts)) + self._add_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _span(self, text: str) -> int:
        text = f" {text} "  # As QToolButton measures it.
        return self.fontMetrics().horizontalAdvance(text) + self._marker_size + _PADDING + _GAP

    def _shortened(self, name: str, width: int) -> str:
        # From the middle, since long names often differ only at one end.
        return self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, width)

    def _add_width(self) -> int:
        return self.add.sizeHint().width() if self._can_add else 0

    def _texts(self, room: int) -> dict[int, str]:
        """The text of each chip that there is room for, by class."""
        whole = [each.name for each in self._classes]
        short = [self._shortened(name, _LONG_NAME) for name in whole]
        for texts in (
            list(map(_Class.counted, self._classes, whole)),
            list(map(_Class.counted, self._classes, short)),
            whole,
            short,
        ):
            if sum(map(self._span, texts)) <= room:
                return dict(enumerate(texts))
        if len(short) > 1:
            self.more.setText(f"{len(short)} more ▾")
            room -= self.more.sizeHint().width()
        longest = min(_LONG_NAME, room - self._span(""))
        texts = [self._shortened(name, longest) for name in whole]
        return {k: texts[k] for k in fitting(list(map(self._span, texts)), self._picked, room)}

    def _arrange(self) -> None:
        if not self._classes:
            return
        texts = self._texts(self.width() - self._add_width())
        left = 0
        for k, button in enumerate(self.buttons):
            button.setVisible(k in texts)
            if k in texts:
                self._describe(k, texts[k])
                button.setGeometry(left, 0, self._span(texts[k]) - _GAP, self.height())
                left += self._span(texts[k])
        folded = len(self.buttons) - len(texts)
        self.more.setVisible(folded > 0)
        if folded:
            self.more.setText(f"{folded} more ▾")
            self.more.setGeometry(left, 0, self.more.sizeHint().width(), self.height())
            left += self.more.width()
        self.add.setGeometry(left, 0, self._add_width(), self.height())

    def _describe(self, k: int, text: str) -> None:
        each = self._classes[k]
        description = f"{each.name}: {count(each.size, self._noun)}"
        button = self.buttons[k]
        button.setText(literal(text))
        button.setIcon(marker_icon(each.marker))
        button.setFont(self.font())
        button.setIconSize(QSize(self._marker_size, self._marker_size))
        button.setChecked(k == self._picked)
        button.setAccessibleName(description)
        button.setToolTip(tip(f"{description} (key {k + 1})" if k < _NUMBER_KEYS else description))

    def _add_button(self) -> None:
        k = len(self.buttons)
        button = tool_button("", "chip")
        button.setParent(self)
        button.setCheckable(True)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        button.clicked.connect(lambda: self._pick(k))
        button.customContextMenuRequested.connect(partial(self._open_class_menu, k))
        # A new child comes last in the window's tab order, and Qt can only move it after another.
        QWidget.setTabOrder(self.more, button)
        QWidget.setTabOrder(button, self.more)
        self.buttons.append(button)

    def _pick(self, k: int) -> None:
        self._picked = k
        self._arrange()  # A click on the picked chip has unchecked it.
        self.session.pick(k)

    def _open_class_menu(self, k: int, at: QPoint) -> None:
        place = self.buttons[k].mapToGlobal(at)
        self._pick(k)
        self._class_menu.popup(place)

    def _list_folded(self) -> None:
        self._folded.clear()
        for k, each in enumerate(self._classes):
            if self.buttons[k].isHidden():
                text = each.counted(self._shortened(each.name, 3 * _LONG_NAME))
                action = self._folded.addAction(marker_icon(each.marker), literal(text))
                action.setIconVisibleInMenu(True)
                action.triggered.connect(lambda _=False, k=k: self._pick(k))
