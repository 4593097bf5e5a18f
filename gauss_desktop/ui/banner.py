"""A message that floats over the top of the canvas, so that the plot never changes size."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QWidget

from gauss_desktop.scenes.controls import Button, Buttons, Notice
from gauss_desktop.ui.fields import Label, tool_button
from gauss_desktop.ui.inspector.rows import ButtonsRow
from gauss_desktop.ui.session import Session
from gauss_desktop.words import without_flags


class Banner(QFrame):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("banner")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.label = Label(wrap=True)
        self.buttons = ButtonsRow(session)
        close = tool_button("✕", "quiet")
        close.setAccessibleName("Dismiss")
        close.clicked.connect(self.dismiss)
        self._body = QBoxLayout(QBoxLayout.Direction.LeftToRight)
        self._body.addWidget(self.label, 1)
        self._body.addWidget(self.buttons)
        self._line = line = QHBoxLayout(self)
        line.setContentsMargins(12, 6, 6, 6)
        line.addLayout(self._body, 1)
        line.addWidget(close)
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

    def present(self, notice: Notice | None, plot: QRect) -> None:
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
        look = notice and (notice.text, [button.label for button in notice.buttons], plot)
        if look != self._shown:
            self._shown = look
            self.setVisible(notice is not None)
            if notice:
                self._place(notice.text, plot)

    def _place(self, text: str, plot: QRect) -> None:
        self.label.setText(text)
        self.buttons.setVisible(bool(self.buttons.widgets))
        way = QBoxLayout.Direction
        self._body.setDirection(way.LeftToRight if plot.width() > 600 else way.TopToBottom)
        for widget in self.buttons.widgets:
            widget.show()
        self._body.invalidate()  # Or it would answer for the last text.
        self._line.invalidate()
        words = max(self.fontMetrics().horizontalAdvance(line) for line in text.split("\n"))
        width = min(words + self.buttons.line.sizeHint().width() + 70, plot.width() - 20)
        self.setGeometry(
            plot.center().x() - width // 2, plot.top() + 8, width, self.heightForWidth(width)
        )

    def _moment(self) -> object:
        return self.session.study, self.session.tab

    def dismiss(self) -> None:
        if not self._told:
            self._dismissed = self.label.text()
        self._told = None
        self.session.touch()
