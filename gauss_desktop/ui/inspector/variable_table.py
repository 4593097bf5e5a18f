"""The item view of the Variables list: its looks, and its mouse and keys."""

from collections.abc import Container

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from gauss_desktop.scenes.controls import Variable
from gauss_desktop.scenes.theme import LIGHT
from gauss_desktop.ui.inspector.variable_model import (
    IMPORTANCE,
    LOST,
    MENU,
    MISSING,
    NAME,
    TICK,
    TYPE,
    Index,
    VariableModel,
)
from gauss_desktop.ui.style import colour, font, icon

ROW_HEIGHT = 27
_HEADER_HEIGHT = 20
_MAX_ROWS = 12
_WIDTHS = {TICK: 20, TYPE: 24, MISSING: 43, LOST: 36, IMPORTANCE: 78, MENU: 20}
_INDENT = 12  # Of a derived term, and of a bar.
_Key = Qt.Key
_Align = Qt.AlignmentFlag


class _Painter(QStyledItemDelegate):
    def __init__(self, table: "VariableTable") -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table = self._table
        theme = table.theme
        model = table.variables
        variable = model.rows[index.row()]
        ticked = model.is_ticked(variable)
        box = table.visualRect(index)
        column = index.column()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if table.by_keys and table.hasFocus() and index.row() == table.currentIndex().row():
            painter.fillRect(box, colour(theme.tint(theme.accent, 0.12)))
        elif index.row() == table.pointed:
            painter.fillRect(box, colour(theme.wash))
        if column in (NAME, MISSING):
            painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
            self._name(painter, index.row(), variable, ticked)
        if column == TICK:
            self._tick(painter, box, ticked)
        elif column == IMPORTANCE:
            if variable.kind != "text":
                self._bar(painter, box, model.bar(variable), ticked)
        elif column != NAME:
            self._text(painter, box, index)
        painter.restore()

    def _tick(self, painter: QPainter, box: QRect, ticked: bool) -> None:
        theme = self._table.theme
        square = QRect(box.left() + 1, box.center().y() - 7, 16, 16)
        painter.setPen(colour(theme.accent if ticked else theme.tint(theme.muted, 0.55)))
        painter.setBrush(colour(theme.accent if ticked else theme.paper))
        painter.drawRoundedRect(QRectF(square).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
        if ticked:
            mark = icon("tick-dark" if theme.dark else "tick-light", theme.paper)
            mark.paint(painter, square.adjusted(2, 2, -2, -2))

    def _bar(self, painter: QPainter, box: QRect, share: float, ticked: bool) -> None:
        theme = self._table.theme
        track = QRectF(box.left() + _INDENT, box.center().y() - 3, box.width() - _INDENT, 8)
        painter.fillRect(track, colour(theme.tint(theme.muted, 0.1)))
        track.setWidth(track.width() * share)
        painter.fillRect(track, colour(theme.accent if ticked else theme.tint(theme.muted, 0.5)))

    def _name(self, painter: QPainter, row: int, variable: Variable, ticked: bool) -> None:
        """A long name runs on into the room that the count of gaps leaves."""
        table = self._table
        box = table.visualRect(table.variables.index(row, NAME))
        box.adjust(2 + (_INDENT if variable.kind == "derived" else 0), 0, 0, 0)
        painter.setFont(font(13))
        painter.setPen(colour(table.theme.ink if ticked else table.theme.muted))
        metrics = painter.fontMetrics()
        taken = metrics.horizontalAdvance(f" {table.variables.index(row, MISSING).data()} ")
        box.setWidth(box.width() + max(table.columnWidth(MISSING) - taken, 0))
        name = " ".join(variable.name.split())
        # Names that share a start often differ at the end.
        text = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, box.width())
        painter.drawText(box, _Align.AlignVCenter, text)

    def _text(self, painter: QPainter, box: QRect, index: Index) -> None:
        side = _Align.AlignRight if index.column() in (MISSING, LOST) else _Align.AlignHCenter
        painter.setFont(font(13 if index.column() == MENU else 12))
        painter.setPen(colour(self._table.theme.muted))
        painter.drawText(box, side | _Align.AlignVCenter, index.data())


class VariableTable(QTableView):
    """Space ticks the current row, and Enter opens its menu."""

    menu_wanted = Signal(object, QPoint, bool)  # A variable, where, and if just for its type.

    def __init__(self) -> None:
        super().__init__()
        self.theme = LIGHT
        self.pointed = -1  # The row under the pointer.
        self.by_keys = False  # The current row is marked only for one who uses the keyboard.
        self.variables = VariableModel(self)
        self.setModel(self.variables)
        self.setItemDelegate(_Painter(self))
        self.setObjectName("variables")
        self.setAccessibleName("Variables")
        self.setAccessibleDescription("Space ticks a variable, and Enter opens its menu.")
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setFixedHeight(_HEADER_HEIGHT)
        header.setMinimumSectionSize(1)
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        for column, width in _WIDTHS.items():
            header.resizeSection(column, width)
        header.sectionClicked.connect(self._sort)
        self.show_gaps(False)

    def make_room(self, rows: int) -> None:
        """Be as tall as this many rows, or else scroll."""
        self.setFixedHeight(_HEADER_HEIGHT + ROW_HEIGHT * min(rows, _MAX_ROWS))

    def reveal_other_than(self, known: Container[str]) -> None:
        """Scroll to a term that has just been added."""
        for i, variable in enumerate(self.variables.rows):
            if variable.kind == "derived" and variable.name not in known:
                self.scrollTo(self.variables.index(i, TICK))

    def show_gaps(self, shown: bool) -> None:
        self.setColumnHidden(MISSING, not shown)
        self.setColumnHidden(LOST, not shown)

    def _sort(self, column: int) -> None:
        if column in (IMPORTANCE, NAME):
            self.variables.rank(column == IMPORTANCE and not self.variables.ranked)
            self.scrollToTop()

    def _flip(self, row: int) -> None:
        model = self.variables
        state = (
            Qt.CheckState.Unchecked if model.is_ticked(model.rows[row]) else Qt.CheckState.Checked
        )
        model.setData(model.index(row, TICK), state, Qt.ItemDataRole.CheckStateRole)

    def _ask_for_menu(self, row: int, column: int) -> None:
        corner = self.visualRect(self.variables.index(row, column)).bottomLeft()
        at = self.viewport().mapToGlobal(corner)
        self.menu_wanted.emit(self.variables.rows[row], at, column == TYPE)

    def _point_at(self, row: int) -> None:
        if row != self.pointed:
            self.pointed = row
            self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self.rowAt(event.position().toPoint().y()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(-1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        self.by_keys = False
        if not index.isValid() or event.button() != Qt.MouseButton.LeftButton:
            return
        self.setCurrentIndex(index.siblingAtColumn(TICK))
        self.viewport().update()
        if index.column() in (TICK, NAME):
            self._flip(index.row())
        elif index.column() in (TYPE, MENU):
            self._ask_for_menu(index.row(), index.column())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The press has acted, and Qt would tick the row again."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() != QContextMenuEvent.Reason.Mouse:
            if self.currentIndex().isValid():
                self._ask_for_menu(self.currentIndex().row(), NAME)
        elif (row := self.rowAt(event.pos().y())) >= 0:
            self.menu_wanted.emit(self.variables.rows[row], event.globalPos(), False)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.by_keys = True
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.by_keys = True
        row = self.currentIndex().row()
        key = event.key()
        if row < 0:
            super().keyPressEvent(event)
        elif key == _Key.Key_Space:
            self._flip(row)
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self._ask_for_menu(row, NAME)
        elif key in (_Key.Key_Delete, _Key.Key_Backspace):
            if self.variables.is_ticked(self.variables.rows[row]):
                self._flip(row)
        elif key in (_Key.Key_Home, _Key.Key_End):
            last = len(self.variables.rows) - 1
            self.setCurrentIndex(self.variables.index(0 if key == _Key.Key_Home else last, TICK))
        elif key in (_Key.Key_Up, _Key.Key_Down, _Key.Key_PageUp, _Key.Key_PageDown):
            super().keyPressEvent(event)
        else:
            event.ignore()
        self.viewport().update()
