"""The box in which a message is typed, with each word tinted by its evidence."""

from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import (
    QHBoxLayout,
    QPlainTextEdit,
    QPushButton,
    QTextEdit,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.document import edits
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.text.message import tints
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import colour, font
from gauss_desktop.ui.text import literal, tip

_MAX_TINTED = 1200  # Runs of text; far more than the box shows at once.


class Composer(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.box = QPlainTextEdit()
        self.box.setPlaceholderText("Type a message")
        self.box.setTabChangesFocus(True)
        self.box.setObjectName("message")
        self.box.setAccessibleName("Message")
        self.add = QPushButton()
        self.fetch = QPushButton("Read the selected")
        buttons = QVBoxLayout()
        line = QHBoxLayout(self)
        buttons.setSpacing(4)
        for button in (self.add, self.fetch):
            button.setFixedWidth(160)
            buttons.addWidget(button)
        line.setContentsMargins(8, 4, 14, 4)
        line.addWidget(self.box, 1)
        line.addLayout(buttons)
        self.box.textChanged.connect(self._type)
        self.add.clicked.connect(lambda: session.commanded.emit("add"))
        self.fetch.clicked.connect(self.read_selected)
        self._shown: object = None
        self._message = ""

    def present(self, frame: Frame, magnification: float) -> None:
        if frame.state.view.message != self._message:
            self._message = frame.state.view.message
            self.box.blockSignals(True)
            self.box.setPlainText(self._message)
            self.box.blockSignals(False)
        self.add.setText(
            literal(f"Add as {clipped(frame.state.schema.classes[frame.state.active].name, 11)}")
        )
        self.add.setVisible(self.session.allows("add"))
        self.fetch.setVisible(self.session.draggable is None)
        self.fetch.setEnabled(bool(len(frame.state.selection)))
        self.fetch.setToolTip(
            tip("" if len(frame.state.selection) else "Select a message in the table first.")
        )
        if self._shown != (look := (tints(frame)[:_MAX_TINTED], frame.state.theme, magnification)):
            self._shown = look
            self.box.setFont(font(16 * magnification))
            self.setFixedHeight(round(70 * magnification))
            self._tint(look[0])

    def _tint(self, runs: list[tuple[str, str | None]]) -> None:
        selections = []
        start = 0
        for run, shade in runs:
            end = start + len(run.encode("utf-16-le")) // 2  # Qt counts UTF-16 units.
            if shade != "":
                look = QTextCharFormat()
                cursor = QTextCursor(self.box.document())
                selection = QTextEdit.ExtraSelection()
                if shade is None:
                    look.setForeground(colour(self.session.theme.muted))
                    look.setFontStrikeOut(True)
                else:
                    look.setBackground(colour(shade))
                last = self.box.document().characterCount() - 1
                cursor.setPosition(min(start, last))
                cursor.setPosition(min(end, last), QTextCursor.MoveMode.KeepAnchor)
                selection.cursor = cursor
                selection.format = look
                selections.append(selection)
            start = end
        self.box.setExtraSelections(selections)

    def _type(self) -> None:
        self._message = self.box.toPlainText()
        self.session.type_text(edits.set_view(message=self._message))

    def read_selected(self) -> None:
        frame = self.session.frame()
        messages = frame.state.study.points.messages
        assert messages is not None
        text = messages.texts(frame.state.selection[:1])[0]
        self.session.do("Read message", edits.set_view(message=text.replace("\r\n", "\n")))
