"""A sheet of numbers as a table view: quick to repaint, yet selectable and editable."""

from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import (
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QHeaderView, QLineEdit, QScrollArea, QSizePolicy, QTableView

from gauss_desktop.scenes.controls import Block, Cell, Placed, Sheet
from gauss_desktop.ui.clipboard import copy_table, table_lines
from gauss_desktop.ui.inspector.sheet_model import Index, NumberEditors, SheetModel, copied_text
from gauss_desktop.ui.inspector.sheet_painter import SMALL_STYLES, paint_brackets, paint_cell
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import colour, font

_SMALL_ROW_HEIGHT = 17
_HEADING_ROW_HEIGHT = 22
_NUMBER_ROOM = 68
_MAX_TAB_STOPS = 40  # In a larger sheet that is only read, the arrows move and Tab leaves.
_NUMBER_STARTS = frozenset("0123456789.,-+−")
_OPENING_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space
_CLEARING_KEYS = Qt.Key.Key_Backspace, Qt.Key.Key_Delete


def _look(cell: Cell) -> tuple[object, ...]:
    return cell.text, cell.align, cell.style, cell.fill, cell.bar, cell.marker, cell.change is None


def _row_height(row: Sequence[Cell], usual: int) -> int:
    if any(cell.style == "heading" for cell in row):
        return _HEADING_ROW_HEIGHT
    if all(cell.style in SMALL_STYLES for cell in row if cell.text or cell.value is not None):
        return _SMALL_ROW_HEIGHT
    return usual


def _with_names(chosen: list[Placed], every: list[Placed]) -> list[Placed]:
    """Add the nearest heading above each chosen cell, and the nearest label to its left."""
    headings = [each for each in reversed(every) if each.cell.style == "heading"]
    labels = [e for e in reversed(every) if e.cell.value is None and e.cell.align == "left"]
    names = []
    for row, column, cell in chosen:
        if cell.style != "heading":
            names += [h for h in headings if h.row < row and h.column == column][:1]
            names += [e for e in labels if e.row == row and e.column < column][:1]
    return chosen + names


class SheetView(QTableView):
    """Qt does the selecting, editing and accessibility, and this paints only what has changed.

    Painting through the model would cost a drag about ten Python calls for every cell.
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.source = SheetModel(session, self)
        self.boxes: list[QRectF] = []  # One for each of `cells`.
        self._brackets: list[QRectF] = []
        self._heights: list[int] = []
        self._layout: object = None
        self._scale = 1.0
        self.setObjectName("sheet")
        self.setModel(self.source)
        self.setItemDelegate(NumberEditors(session, self))
        self.setFont(font(12))
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setShowGrid(False)
        self.setAutoScroll(False)
        self.setMouseTracking(True)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setEditTriggers(
            QTableView.EditTrigger.EditKeyPressed | QTableView.EditTrigger.AnyKeyPressed
        )
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    @property
    def cells(self) -> list[Placed]:
        return self.source.cells

    def magnify(self, scale: float) -> None:
        self._scale = scale
        self.setFont(font(12 * scale))

    def present(self, sheet: Sheet) -> None:
        old = self.cells
        self.source.present(sheet)
        places = [(row, column, cell.span) for row, column, cell in self.cells]
        layout = places, len(sheet.rows), sheet.widths, sheet.matrices, self.session.theme
        if layout != self._layout:
            self._layout = layout
            self._heights = [
                round(self._scale * _row_height(row, sheet.row_height)) for row in sheet.rows
            ]
            self.setAccessibleName(sheet.name)
            self.setFixedHeight(sum(self._heights))
            self._measure()
            return
        dirty = QRectF()
        for before, now, box in zip(old, self.cells, self.boxes, strict=True):
            if _look(before.cell) != _look(now.cell):
                dirty |= box
        self.viewport().update(dirty.toAlignedRect())

    def lines(self) -> list[list[str]]:
        """Return the selection, or else everything, with numbers in full.

        Several cells come with the headings of their columns and the labels of their rows.
        """
        filled = [each for each in self.cells if each.cell.text or each.cell.value is not None]
        selected = self._selected()
        chosen = [each for each in filled if each[:2] in selected] if selected else filled
        if (whole := self.source.sheet.source) and len(chosen) == len(filled):
            return table_lines(whole)
        if len(chosen) > 1:
            chosen = _with_names(chosen, filled)
        texts = {(row, column): copied_text(cell) for row, column, cell in chosen}
        rows = sorted({row for row, _ in texts})
        columns = sorted({column for _, column in texts})
        return [[texts.get((i, j), "") for j in columns] for i in rows]

    def copy(self) -> None:
        copy_table(self.lines())

    def _selected(self) -> set[tuple[int, int]]:
        return {(index.row(), index.column()) for index in self.selectedIndexes()}

    def _measure(self) -> None:
        sheet = self.source.sheet
        lefts = [round(share * self.width()) for share in accumulate(sheet.widths, initial=0)]
        tops = list(accumulate(self._heights, initial=0))
        for j in range(len(sheet.widths)):
            self.setColumnWidth(j, lefts[j + 1] - lefts[j])
        for i, height in enumerate(self._heights):
            self.setRowHeight(i, height)

        def box(block: Block) -> QRectF:
            left = lefts[block.column]
            top = tops[block.row]
            right = lefts[block.column + block.columns]
            return QRectF(left, top, right - left, tops[block.row + block.rows] - top)

        self.boxes = [box(Block(row, column, 1, cell.span)) for row, column, cell in self.cells]
        self._brackets = []
        for block in sheet.matrices:
            # Numbers are aligned right, so spare room on the left keeps neighbours apart.
            spare = self.columnWidth(block.column) - _NUMBER_ROOM * self._scale
            self._brackets.append(box(block).adjusted(round(min(max(spare, 0), 14)), 0, 0, 0))
        self.viewport().update()

    def _tab_stops(self) -> list[tuple[int, int]]:
        """Return the places of the numbers that can be typed over, or else of all numbers."""
        editable = [(row, column) for row, column, cell in self.cells if cell.change]
        numbers = [(row, column) for row, column, cell in self.cells if cell.value is not None]
        return editable or (numbers if len(numbers) <= _MAX_TAB_STOPS else numbers[:1])

    def _can_edit(self) -> bool:
        editing = self.state() == QTableView.State.EditingState
        return not editing and self.source.cell(self.currentIndex()).change is not None

    def sizeHint(self) -> QSize:
        return QSize(100, sum(self._heights))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def moveCursor(
        self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Tab goes from number to number, and leaves the sheet after the last."""
        forwards = action == QTableView.CursorAction.MoveNext
        if not forwards and action != QTableView.CursorAction.MovePrevious:
            return super().moveCursor(action, modifiers)
        here = self.currentIndex().row(), self.currentIndex().column()
        if forwards:
            ahead = [stop for stop in self._tab_stops() if stop > here]
        else:
            ahead = [stop for stop in reversed(self._tab_stops()) if stop < here]
        return self.source.index(*ahead[0]) if ahead else QModelIndex()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.session.theme
        dirty = QRectF(event.rect())
        selected = self._selected()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(dirty, colour(theme.paper))
            for (row, column, cell), box in zip(self.cells, self.boxes, strict=True):
                if box.intersects(dirty):
                    paint_cell(painter, cell, box, theme, (row, column) in selected, self._scale)
            for box in self._brackets:
                paint_brackets(painter, box, theme)
            if self.hasFocus() and len(selected) == 1:
                painter.setPen(colour(theme.accent))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(1, 1, -2, -2))

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self.viewport().update()  # A cell may span more than its own column.

    def currentChanged(self, current: Index, previous: Index) -> None:
        """Scroll the inspector to a cell that the keys have gone to."""
        super().currentChanged(current, previous)
        area = self.parentWidget()
        while area is not None and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        by_mouse = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        if area and current.isValid() and not by_mouse and (body := area.widget()):
            centre = self.mapTo(body, self.visualRect(current).center())
            area.ensureVisible(centre.x(), centre.y(), 0, _HEADING_ROW_HEIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()
        super().resizeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The inspector scrolls instead.

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        editable = self.source.cell(self.indexAt(event.position().toPoint())).change
        self.setCursor(Qt.CursorShape.IBeamCursor if editable else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        clicked = event.button() == Qt.MouseButton.LeftButton and len(self.selectedIndexes()) == 1
        if clicked and self._can_edit():
            self.edit(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*_OPENING_KEYS, *_CLEARING_KEYS) and self._can_edit():
            self.edit(self.currentIndex())
            editor = self.indexWidget(self.currentIndex())
            if event.key() in _CLEARING_KEYS and isinstance(editor, QLineEdit):
                editor.clear()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        stops = self._tab_stops() or [(0, 0)]
        if event.reason() == Qt.FocusReason.TabFocusReason:
            self.setCurrentIndex(self.source.index(*stops[0]))
        elif event.reason() == Qt.FocusReason.BacktabFocusReason:
            self.setCurrentIndex(self.source.index(*stops[-1]))

    def setCurrentIndex(self, index: Index) -> None:
        """Select the cell alone, even if Shift is down for a backwards Tab."""
        self.selectionModel().setCurrentIndex(
            index, QItemSelectionModel.SelectionFlag.ClearAndSelect
        )

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        editing = self.indexWidget(self.currentIndex()) is not None
        if event.reason() != Qt.FocusReason.PopupFocusReason and not editing:
            self.clearSelection()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # Otherwise a digit would pick a class, and Select All would select the points.
            plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            typing = plain and event.text() in _NUMBER_STARTS and self._can_edit()
            if typing or event.matches(QKeySequence.StandardKey.SelectAll):
                event.accept()
                return True
        return super().event(event)
