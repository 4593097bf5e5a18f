"""A message in the strip above the plots, where it neither covers nor moves them."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout

from gauss_desktop.scenes.controls import Button, Buttons, Notice
from gauss_desktop.ui.canvas.view import Canvas
from gauss_desktop.ui.fields import Label, tool_button
from gauss_desktop.ui.inspector.rows import ButtonsRow
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import font
from gauss_desktop.words import without_flags


class StripFrame(QFrame):
    """A tinted box over the canvas, which keeps its mouse events from the plots."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.setObjectName("banner")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)


class Banner(StripFrame):
    """A text too long for the strip shows its start, and unfolds when the user asks."""

    def __init__(self, session: Session, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.label = Label(wrap=True)
        self.label.setFont(font(12))
        self.label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.label.setMinimumWidth(1)
        self.buttons = ButtonsRow(session)
        close = tool_button("✕", "quiet")
        close.setAccessibleName("Dismiss")
        close.clicked.connect(self.dismiss)
        self.more = tool_button("More", "link")
        self.more.setCheckable(True)
        self.more.clicked.connect(self._place)
        line = QHBoxLayout(self)
        line.setContentsMargins(10, 0, 2, 0)
        line.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        line.addWidget(self.label, 1)
        for control in (self.more, self.buttons, close):
            line.addWidget(control)
        self._line = line
        self.session = session
        self._told: tuple[Notice, object] | None = None
        self._dismissed = ""
        self._shown: object = None
        self.hide()

    def tell(self, text: str, buttons: Sequence[Button] = ()) -> None:
        """Show a message of the moment, which lasts until the next change or change of tab."""
        if buttons and self._told and self._told[1] == self._moment():
            text = f"{self._told[0].text}\n{text}"  # An offer does not displace a report.
        self._told = Notice(without_flags(text), buttons), self._moment()
        self.session.touch()

    def present(self, notice: Notice | None) -> None:
        if self._told and self._told[1] != self._moment():
            self._told = None
        if self._told:
            told = self._told[0]
            notice = (
                Notice(f"{told.text}\n{notice.text}", [*told.buttons, *notice.buttons])
                if notice
                else told
            )
        elif notice is None or notice.text != self._dismissed:
            self._dismissed = ""
        else:
            notice = None
        if notice:
            self.buttons.present(Buttons(notice.buttons))
        self._canvas.hint.give_way(notice is not None)
        labels = notice and [button.label for button in notice.buttons]
        look = notice and (notice.text, labels, self._canvas.strip)
        if look != self._shown:
            self._shown = look
            self.setVisible(notice is not None)
            if notice:
                self.label.setText(notice.text)
                self.more.setChecked(False)
                self._place()

    def _place(self) -> None:
        strip = self._canvas.strip
        self.buttons.setVisible(bool(self.buttons.widgets))
        for widget in self.buttons.widgets:
            widget.show()
        self.setGeometry(strip)
        self.more.hide()
        room = strip.height() - 2 * self.frameWidth()
        if self._text_height() > room:
            self.more.show()
        self.more.setText("Less" if self.more.isChecked() else "More")
        needed = self._text_height()
        if self.more.isChecked():
            self.resize(strip.width(), needed + 12)
            self.label.setFixedHeight(needed)
        else:
            spacing = self.label.fontMetrics().lineSpacing()
            self.label.setFixedHeight(needed if needed <= room else room // spacing * spacing)

    def _text_height(self) -> int:
        """The text's height at the width that the controls leave it."""
        self._line.invalidate()
        self._line.activate()
        box = QRect(0, 0, self.label.width(), 0)
        metrics = self.label.fontMetrics()
        return metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, self.label.text()).height()

    def _moment(self) -> object:
        return self.session.study, self.session.tab

    def dismiss(self) -> None:
        if not self._told:
            self._dismissed = self.label.text()
        self._told = None
        self.session.touch()
