"""The driver's actions on the canvas."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gauss_desktop.scenes.marks import Lines, Text

LEFT = Qt.MouseButton.LeftButton
RIGHT = Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier


class CanvasDriver:
    @property
    def notice(self):
        label = self.window.banner.label
        if not label.isVisible():
            return ""
        more = self.window.banner.more
        folded = more.isVisible() and not more.isChecked()
        if folded:
            QTest.mouseClick(more, LEFT)
            self.settle()
        box = QRect(0, 0, label.width(), 0)
        needed = label.fontMetrics().boundingRect(box, Qt.TextFlag.TextWordWrap, label.text())
        assert label.visibleRegion().boundingRect().height() >= needed.height()
        if folded:
            QTest.mouseClick(more, LEFT)
            self.settle()
        return label.text()

    def point(self, xy, panel=None):
        panel = panel or self.canvas.main
        return self.pixel(panel.port.to_pixels(xy), panel)

    def pixel(self, at, panel=None):
        x, y = (at + (panel or self.canvas.main).corner) * self.canvas.magnification
        return QPoint(round(x), round(y))

    def handle(self, name, index=0):
        found = [(h, p) for p in self.canvas.panels for h in p.handles if h.name == name]
        return self.pixel(found[index][0].at, found[index][1])

    def _mouse(self, send, where, *arguments):
        where = where if isinstance(where, QPoint) else self.point(where)
        send(
            self.window.windowHandle(), *arguments, self.canvas.viewport().mapTo(self.window, where)
        )
        self.settle()

    def press(self, where, button=LEFT, keys=PLAIN):
        self._mouse(QTest.mousePress, where, button, keys)

    def move(self, where):
        self._mouse(QTest.mouseMove, where)

    def release(self, where, button=LEFT, keys=PLAIN):
        self._mouse(QTest.mouseRelease, where, button, keys)

    def click(self, where, button=LEFT, keys=PLAIN):
        self.press(where, button, keys)
        self.release(where, button, keys)

    def drag(self, start, *way, keys=PLAIN):
        self.press(start, keys=keys)
        for where in way:
            self.move(where)
        self.release(way[-1], keys=keys)

    def wheel(self, xy, notches):
        at = QPointF(self.point(xy))
        event = QWheelEvent(
            at, at, QPoint(), QPoint(0, 120 * notches),
            Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False,
        )  # fmt: skip
        QApplication.sendEvent(self.canvas.viewport(), event)
        self.settle()

    def marks(self, kind):
        return [m for panel in self.canvas.panels for m in panel.marks if isinstance(m, kind)]

    def texts(self):
        legends = [panel.legend for panel in self.canvas.panels if panel.legend.isVisible()]
        keys = [label.item.toPlainText() for legend in legends for _, label in legend.items]
        return [mark.text for mark in self.marks(Text)] + keys

    def boundary(self):
        ink = self.session.theme.ink
        lines = [m.path for m in self.marks(Lines) if m.colour == ink and m.width == 2]
        path = np.concatenate([np.zeros((0, 2)), *lines])
        return self.canvas.main.port.to_data(path[np.isfinite(path[:, 0])])

    def picture(self):
        image = self.canvas.viewport().grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
        return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()
