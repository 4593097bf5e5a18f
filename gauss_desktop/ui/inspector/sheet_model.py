"""A sheet as a Qt table model, which is what editors and screen readers see."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gauss_desktop.data.columns import typed_date
from gauss_desktop.document.edits import Edit
from gauss_desktop.scenes.controls import BLANK, Cell, Placed, Sheet
from gauss_desktop.scenes.typed import parse
from gauss_desktop.scenes.typeset import number
from gauss_desktop.ui.clipboard import copied
from gauss_desktop.ui.fields import attempt
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.text import tip

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


def copied_text(cell: Cell) -> str:
    """Return a cell as it goes to the clipboard, with its number in full."""
    return copied(cell.text if cell.value is None else cell.value)


def _shown_text(cell: Cell) -> str:
    """Return a cell's text, or the number that a coloured tile stands for."""
    return cell.text or ("" if cell.value is None else number(cell.value))


class SheetModel(QAbstractTableModel):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.sheet = Sheet("", (), ())
        self.cells: list[Placed] = []
        self._places: dict[tuple[int, int], Cell] = {}
        self._announced = True

    def present(self, sheet: Sheet) -> None:
        """Take new content. Editors and the selection last for as long as its size does."""
        size = len(sheet.rows), len(sheet.widths)
        resized = size != (len(self.sheet.rows), len(self.sheet.widths))
        if resized:
            self.beginResetModel()
        old = self._places
        self.sheet = sheet
        self.cells = sheet.cells
        self._places = {(row, column): cell for row, column, cell in self.cells}
        if resized:
            self.endResetModel()
        elif self.session.live:  # A screen reader hears of a drag's result, not of each frame.
            self._announced = False
        elif not self._announced or _texts(old) != _texts(self._places):
            self._announced = True
            self.dataChanged.emit(self.index(0, 0), self.index(size[0] - 1, size[1] - 1))

    def cell(self, index: Index) -> Cell:
        return self._places.get((index.row(), index.column()), BLANK)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.widths)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _READ_ONLY | Qt.ItemFlag.ItemIsEditable if self.cell(index).change else _READ_ONLY

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return self._row_label(section, len(self.sheet.widths))
        return self._column_heading(len(self.sheet.rows), section)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        cell = self.cell(index)
        if role == _Role.DisplayRole:
            return _shown_text(cell)
        if role == _Role.EditRole:
            return cell.text if cell.value is None else f"{cell.value:.12g}"
        if role == _Role.ToolTipRole:
            return tip(cell.tip or copied_text(cell))
        if role == _Role.AccessibleTextRole:
            return self._spoken(index.row(), index.column(), cell)
        if role == _Role.AccessibleDescriptionRole:
            return cell.tip
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        change = self.cell(index).change
        read = typed_date if self.cell(index).is_date else parse
        if change is None:
            return False

        def make() -> Edit:
            return change(read(value))

        attempt(self.session, self.sheet.name, make)
        return True

    def _spoken(self, row: int, column: int, cell: Cell) -> str:
        """Return a number with the names of its row and column."""
        if cell.value is None:
            return cell.text
        names = filter(None, (self._row_label(row, column), self._column_heading(row, column)))
        return f"{', '.join(names) or self.sheet.name}: {_shown_text(cell)}"

    def _row_label(self, row: int, column: int) -> str:
        """Return the nearest label to the left of a place."""
        before = (self._places.get((row, j), BLANK) for j in reversed(range(column)))
        labels = (c.text for c in before if c.value is None and c.align == "left" and c.text)
        return next(labels, "")

    def _column_heading(self, row: int, column: int) -> str:
        """Return the nearest heading above a place."""
        for i, j, cell in reversed(self.cells):
            if i < row and j <= column < j + cell.span and cell.style == "heading":
                return cell.text
        return ""


def _texts(places: dict[tuple[int, int], Cell]) -> list[tuple[str, float | None]]:
    return [(cell.text, cell.value) for cell in places.values()]


class NumberEditors(QStyledItemDelegate):
    """Edits a number as a line of text, and changes nothing unless something was typed."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._identity = ""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        self._identity = self._session.study.schema.identity
        editor = QLineEdit(parent)
        editor.setObjectName("figure")
        editor.setAlignment(Qt.AlignmentFlag.AlignRight)
        editor.setAccessibleName(index.data(_Role.AccessibleTextRole))
        return editor

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(option.rect)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        if not editor.isModified():
            editor.setText(index.data(_Role.EditRole))
            editor.selectAll()

    def setModelData(self, editor: QWidget, model: Any, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        # A shortcut may have changed the tab, and so the data, while the editor was open.
        if editor.isModified() and self._identity == self._session.study.schema.identity:
            editor.setModified(False)
            model.setData(index, editor.text())
