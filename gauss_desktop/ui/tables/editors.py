"""The editors of the table's cells."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QComboBox,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from gauss_desktop.ui.style import colour
from gauss_desktop.ui.tables.table_model import Index, ListingModel

_Hint = QAbstractItemDelegate.EndEditHint


class Editors(QStyledItemDelegate):
    """Edits a level in a combo box that takes new ones too, and anything else in a line."""

    pasting = Signal()  # Several cells were pasted into an editor, which has closed.

    def __init__(self, model: ListingModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model
        self._one_text = False  # Whether the open editor takes line breaks as part of its text.

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if option.icon.isNull() and self._model.column(index).textual:
            option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration  # An indent.
            option.decorationSize = QSize(1, 1)
        # The model tints the selected rows, and Qt's highlight would hide their changed cells.
        if self._model.listing.dataset is not None:
            option.state &= ~QStyle.StateFlag.State_Selected

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if option.state & QStyle.StateFlag.State_HasFocus:  # It shows where typing will go.
            painter.setPen(colour(self._model.session.theme.accent))
            painter.drawRect(option.rect.adjusted(0, 0, -1, -1))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._model.column(index)
        self._one_text = not column.width
        if not column.options:
            line = QLineEdit(parent)
            line.setMaxLength(2**31 - 1)
            return line
        box = QComboBox(parent)
        box.setEditable(True)
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        box.setCompleter(None)  # type: ignore[arg-type]  # It would turn a typed 1 into 10.
        box.addItems(list(column.options))
        box.view().pressed.connect(lambda chosen: self._choose(box, chosen.row()))
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        text = index.data(Qt.ItemDataRole.EditRole)
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(editor.findText(text))
        line = editor.lineEdit() if isinstance(editor, QComboBox) else editor
        assert isinstance(line, QLineEdit)
        line.setText(text)
        line.selectAll()

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            assert isinstance(editor, QWidget)
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                # At once, where Qt would wait a turn and so lose the next keys of a quick typist.
                self.commitData.emit(editor)
                self.closeEditor.emit(editor, _Hint.SubmitModelCache)
                return True
            if event.matches(QKeySequence.StandardKey.Paste) and self._holds_cells():
                self.closeEditor.emit(editor, _Hint.NoHint)
                self.pasting.emit()
                return True
        return super().eventFilter(editor, event)

    def _holds_cells(self) -> bool:
        text = QGuiApplication.clipboard().text().rstrip("\r\n")
        return not self._one_text and ("\t" in text or "\n" in text)

    def _choose(self, box: QComboBox, place: int) -> None:
        box.setCurrentIndex(place)
        box.hidePopup()
        self.commitData.emit(box)
        self.closeEditor.emit(box, _Hint.NoHint)
