"""A widget for each kind of control. Each is told the control afresh on every frame."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QMouseEvent, QPalette, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QSlider,
    QStyle,
    QStyleOptionSlider,
    QWidget,
)

from gauss_desktop.scenes.controls import Button, Buttons, Choice, Entry, Note, Slider, Tally
from gauss_desktop.scenes.typeset import short
from gauss_desktop.ui.fields import Chooser, Label, NumberField, attempt, tool_button
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import font
from gauss_desktop.ui.text import literal, tip

_LABEL_WIDTH = 104
_FIELD_WIDTH = 62


class _Row(QWidget):
    """A label, followed by the widgets of one control."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.label = Label(muted=True)
        self.label.setFixedWidth(_LABEL_WIDTH)
        self.line = QHBoxLayout(self)
        self.line.setContentsMargins(0, 0, 0, 0)
        self.line.setSpacing(6)
        self.line.addWidget(self.label)
        self._heading: str | None = None

    def magnify(self, scale: float) -> None:
        for widget in self.findChildren(QWidget):
            widget.setFont(font(13 * scale))
        self.label.setFixedWidth(round(_LABEL_WIDTH * scale))

    def set_label(self, text: str, *parts: QWidget) -> None:
        """Show `text`, and make it the accessible name of `parts`."""
        if self._heading != text:
            self._heading = text
            measure = self.label.fontMetrics()
            room = self.label.maximumWidth()
            self.label.setText(measure.elidedText(text, Qt.TextElideMode.ElideRight, room))
            self.label.setVisible(bool(text))
            for part in parts:
                part.setAccessibleName(text)


class ChoiceRow(_Row):
    control: Choice

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chooser = Chooser()
        self.chooser.chosen.connect(self._choose)
        self.line.addWidget(self.chooser)
        self.line.addStretch()

    def present(self, control: Choice) -> None:
        self.control = control
        self.set_label(control.label, self.chooser)
        self.chooser.present(control.options, control.value)

    def _choose(self, value: object) -> None:
        attempt(self.session, self.control.label, lambda: self.control.change(value))


class _Track(QSlider):
    """A press beside the handle brings it there and starts a drag, where Qt would turn a page."""

    _grip = 0  # How far the pointer is from the handle's left edge.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
            return
        handle = self._handle()
        self.setSliderDown(True)
        self._grip = round(event.position().x()) - handle.x()
        if not 0 <= self._grip < handle.width():
            self._grip = handle.width() // 2
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            left = round(event.position().x()) - self._grip
            span = self.width() - self._handle().width()
            self.setSliderPosition(QStyle.sliderValueFromPosition(0, self.maximum(), left, span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(False)

    def _handle(self) -> QRect:
        option = QStyleOptionSlider()
        self.initStyleOption(option)
        return self.style().subControlRect(
            QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle, self
        )

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling the inspector must not change the model.


class SliderRow(_Row):
    control: Slider

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.track = _Track(Qt.Orientation.Horizontal)
        self.field = NumberField(session)
        self.field.setFixedWidth(_FIELD_WIDTH)
        self.line.addWidget(self.track, 1)
        self.line.addWidget(self.field)
        self.track.valueChanged.connect(self._slide)
        self.track.sliderReleased.connect(self._release)
        self.field.entered.connect(self._enter)
        self._shown: tuple[float, Sequence[float]] | None = None

    def magnify(self, scale: float) -> None:
        super().magnify(scale)
        self.field.setFixedWidth(round(_FIELD_WIDTH * scale))

    def present(self, control: Slider) -> None:
        self.control = control
        self.set_label(control.label, self.track, self.field)
        self.field.show_value(short(control.value))
        if not self.track.isSliderDown() and self._shown != (control.value, control.stops):
            self._shown = control.value, control.stops
            gaps = [abs(stop - control.value) for stop in control.stops]
            self.track.blockSignals(True)
            self.track.setMaximum(len(gaps) - 1)
            self.track.setValue(gaps.index(min(gaps)))
            self.track.blockSignals(False)

    def _slide(self, stop: int) -> None:
        self._shown = None
        if self.track.isSliderDown():
            self.session.preview(self.control.change(self.control.stops[stop]))
        else:
            self._enter(self.control.stops[stop])

    def _release(self) -> None:
        if self.session.live:
            self._enter(self.control.stops[self.track.value()])

    def _enter(self, value: float) -> None:
        control = self.control
        if control.least <= value <= control.most:
            attempt(self.session, control.label, lambda: control.change(value))
            return
        bound = (
            f"at least {short(control.least)}"
            if value < control.least
            else f"at most {short(control.most)}"
        )
        self.session.refused.emit(f"{control.label} must be {bound}.")


class ButtonsRow(_Row):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.label.hide()
        self.line.addStretch()
        self.widgets: list[QAbstractButton] = []
        self._buttons: Sequence[Button] = ()

    def present(self, control: Buttons) -> None:
        old = self._buttons
        self._buttons = control.buttons
        if [b.checked is None for b in old] != [b.checked is None for b in control.buttons]:
            self._rebuild()
        for button, widget in zip(control.buttons, self.widgets, strict=True):
            widget.setText(literal(button.label))
            widget.setChecked(bool(button.checked))
            if widget.toolTip() != (hint := tip(button.disabled or button.tip)):
                widget.setToolTip(hint)
                widget.setEnabled(not button.disabled)

    def _rebuild(self) -> None:
        while self.widgets:
            old = self.widgets.pop()
            old.hide()
            old.deleteLater()
        for i, button in enumerate(self._buttons):
            widget = QPushButton() if button.checked is None else QCheckBox()
            widget.clicked.connect(lambda _=False, i=i: self._press(self._buttons[i]))
            self.line.insertWidget(i + 1, widget)
            self.widgets.append(widget)

    def _press(self, button: Button) -> None:
        if isinstance(action := button.action, str):
            self.session.commanded.emit(action)
        else:
            attempt(self.session, button.label, lambda: action)


class TallyRow(_Row):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.label.setFixedWidth(2 * _LABEL_WIDTH)
        self.count = Label()
        self.link = tool_button("Show", "link")
        self.link.setFixedHeight(20)
        self.link.clicked.connect(lambda: session.commanded.emit(self.control.command))
        policy = self.link.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.link.setSizePolicy(policy)
        self.line.addStretch()
        self.line.addWidget(self.count)
        self.line.addWidget(self.link)

    def present(self, control: Tally) -> None:
        self.control = control
        self.set_label(control.label)
        self.count.setText(f"{control.size:,}")
        self.link.setAccessibleName(f"{control.label}: show {control.size:,}")
        self.link.setVisible(control.size > 0)


class NoteRow(Label):
    def __init__(self, session: Session) -> None:
        super().__init__(wrap=True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._note: Note | None = None

    def present(self, control: Note) -> None:
        if control != self._note:
            self._note = control
            role = QPalette.ColorRole
            self.setFont(font(control.size))
            self.setText(control.text)
            self.setForegroundRole(role.BrightText if control.warning else role.PlaceholderText)


class EntryRow(_Row):
    control: Entry

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.field = QLineEdit()
        self.field.setObjectName("text")
        self.line.addWidget(self.field)
        self.field.editingFinished.connect(self._enter)

    def present(self, control: Entry) -> None:
        self.control = control
        self.set_label(control.label, self.field)
        if not self.field.isModified() and self.field.text() != control.text:
            self.field.setText(control.text)

    def _enter(self) -> None:
        if self.field.isModified():
            self.field.setModified(False)
            edit = self.control.change(self.field.text())
            if self.control.undoable:
                self.session.do(self.control.label, edit)
            else:
                self.session.type_text(edit)
