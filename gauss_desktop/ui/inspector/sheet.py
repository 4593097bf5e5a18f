"""A sheet of numbers: cheap enough to repaint on every frame, yet selectable and editable."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QMenu, QToolTip, QWidget

from gauss_desktop.scenes.controls import Cell, Placed, Sheet
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.ui.canvas.painter import draw_marker, metrics
from gauss_desktop.ui.fields import NumberField, attempt
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import colour, font
from gauss_desktop.ui.text import spreadsheet_text, tip

LINE = 18
_SIZES = {"small": 11}
_ALIGN = {"left": 0.0, "centre": 0.5, "right": 1.0}
_STEPS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def _look(cell: Cell) -> tuple[object, ...]:
    return cell.text, cell[2:7], cell.change is None


class SheetView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.session = session
        self.cells: Sequence[Placed] = ()
        self.boxes: list[QRectF] = []
        self._theme: Theme | None = None
        self._selected: list[int] = []
        self._pressed = QPointF()
        self._editor: NumberField | None = None

    def present(self, sheet: Sheet) -> None:
        old = self.cells
        self.cells = sheet.cells
        if self._theme is not self.session.theme or [c[:4] for c in old] != [
            c[:4] for c in self.cells
        ]:
            self._theme = self.session.theme
            self._selected = []
            self._close_editor()
            self.setAccessibleName(sheet.name)
            self.setFixedHeight(
                round(LINE * max((c.y + c.height for c in self.cells), default=0)) + 1
            )
            self._measure()
            return
        dirty = QRectF()
        for before, now, box in zip(old, self.cells, self.boxes, strict=True):
            if _look(before.cell) != _look(now.cell):
                dirty |= box
        self.update(dirty.toAlignedRect())

    def text(self) -> str:
        """The selection, or else everything, as lines of cells with numbers in full."""
        chosen = [self.cells[i] for i in self._selected] or self.cells
        filled = (c for c in chosen if c.cell.value is not None or c.cell.text)
        rows = groupby(sorted(filled, key=lambda c: (c.y, c.x)), key=lambda c: c.y)
        return "\n".join("\t".join(_copied(placed.cell) for placed in row) for _, row in rows)

    def copy(self) -> None:
        QGuiApplication.clipboard().setText(self.text())

    def _measure(self) -> None:
        width = self.width() - 1
        self.boxes = [
            QRectF(
                round(c.x * width),
                round(c.y * LINE),
                round(c.width * width),
                round(c.height * LINE),
            )
            for c in self.cells
        ]
        self.update()

    def _content(self) -> list[int]:
        return [i for i, c in enumerate(self.cells) if c.cell.text or c.cell.value is not None]

    def _at(self, position: QPointF) -> int | None:
        found = [i for i, box in enumerate(self.boxes) if box.contains(position)]
        return found[-1] if found else None

    def _select(self, cells: list[int]) -> None:
        self._selected = cells
        self.setAccessibleDescription(self.text())
        self.update()

    def edit(self, i: int) -> None:
        cell = self.cells[i].cell
        if cell.change is None:
            return
        self._close_editor()
        self._editor = editor = NumberField(self.session, self)
        editor.show_value(f"{cell.value:.12g}")
        editor.setGeometry(self.boxes[i].toRect())

        def apply(value: float) -> None:
            if change := self.cells[i].cell.change:
                attempt(self.session, self.accessibleName(), lambda: change(value))

        editor.entered.connect(apply)
        editor.editingFinished.connect(self._close_editor)
        editor.abandoned.connect(self._close_editor)
        editor.show()
        editor.setFocus()
        editor.selectAll()

    def _close_editor(self) -> None:
        editor = self._editor
        self._editor = None
        if editor:
            if editor.hasFocus():
                self.setFocus()
            editor.hide()
            editor.deleteLater()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.session.theme
        dirty = QRectF(event.rect())
        with QPainter(self) as painter:
            painter.fillRect(dirty, colour(theme.paper))
            for i, (placed, box) in enumerate(zip(self.cells, self.boxes, strict=True)):
                if box.intersects(dirty):
                    _paint_cell(painter, placed.cell, box, theme, i in self._selected)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = event.position()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            swept = QRectF(self._pressed, event.position()).normalized().adjusted(0, 0, 0.1, 0.1)
            self._select([i for i in self._content() if self.boxes[i].intersects(swept)])
        i = self._at(event.position())
        editable = i is not None and self.cells[i].cell.change is not None
        self.setCursor(Qt.CursorShape.IBeamCursor if editable else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and len(self._selected) == 1:
            self.edit(self._selected[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if not self._selected:
            event.ignore()
        elif key in _STEPS:
            dx, dy = _STEPS[key]
            here = self.boxes[self._selected[0]].center()
            gaps = {i: self.boxes[i].center() - here for i in self._content()}
            ahead = [i for i, gap in gaps.items() if gap.x() * dx + gap.y() * dy > 4]
            if ahead:
                self._select([min(ahead, key=lambda i: abs(gaps[i].x()) + 8 * abs(gaps[i].y()))])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2, Qt.Key.Key_Space):
            self.edit(self._selected[0])
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            editable = [i for i in self._content() if self.cells[i].cell.change]
            self._select((editable or self._content())[:1])

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason and not self._editor:
            self._select([])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Copy" if self._selected else "Copy all", self.copy)
        menu.popup(event.globalPos())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (i := self._at(QPointF(event.pos()))) is not None:
            cell = self.cells[i].cell
            QToolTip.showText(event.globalPos(), tip(cell.tip or _copied(cell)), self)
            return True
        return super().event(event)


def _copied(cell: Cell) -> str:
    if cell.value is not None:
        return f"{cell.value:.15g}"
    return spreadsheet_text(cell.text)


def _paint_cell(painter: QPainter, cell: Cell, box: QRectF, theme: Theme, selected: bool) -> None:
    left = box.left()
    top = box.top()
    width = box.width()
    height = box.height()
    if cell.style == "brackets":
        painter.setPen(colour(theme.muted))
        for x, serif in ((left, 4), (left + width - 1, -4)):
            ends = (top + 1, top + height - 2)
            painter.drawLines(
                [QLineF(x, ends[0], x, ends[1]), *(QLineF(x, y, x + serif, y) for y in ends)]
            )
        return
    if cell.bar is not None:
        painter.fillRect(QRectF(left, top + height / 2 - 5, width - 4, 11), colour(theme.wash))
        painter.fillRect(
            QRectF(left, top + height / 2 - 5, (width - 4) * cell.bar, 11), colour(cell.fill)
        )
    elif fill := (
        theme.tint(theme.accent, 0.28) if selected else cell.fill or (cell.change and theme.wash)
    ):
        painter.fillRect(box.adjusted(1, 1, -1, -1), colour(fill))
    size = _SIZES.get(cell.style, 12)
    bold = cell.style == "bold"
    indent = 16 * bool(cell.marker)
    pad = 0 if cell.align == "left" else min(4, width / 12)
    text = cell.text.replace("\n", " ")
    room = width - indent - 2 * pad
    length = metrics(size, bold).horizontalAdvance(text)
    if length > room:
        # A number shrinks to fit, since cutting it would change it; a name is cut short.
        if cell.value is not None or cell.style == "small":
            size = max(int(size * (room + pad) / length), 7)
        if cell.value is None:
            text = metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideRight, room)
        length = metrics(size, bold).horizontalAdvance(text)
    x = left + pad + (room - length) * _ALIGN[cell.align]
    if cell.marker:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_marker(painter, cell.marker, x + (6 if text else 8), top + height / 2)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    if text:
        painter.setFont(font(size, bold))
        painter.setPen(colour(theme.muted if cell.style in ("muted", "small") else theme.ink))
        painter.drawText(QPointF(x + indent, top + (height + metrics(size).capHeight()) / 2), text)
