"""Use the window as a person would: every action here is a real mouse or key event."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QMessageBox

from gauss_desktop.scenes.marks import Lines, Text
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.ui.inspector.rows import ChoiceRow, SliderRow
from gauss_desktop.ui.inspector.sheet import SheetView
from gauss_desktop.ui.jobs import Task

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


class Driver:
    def __init__(self, window, qtbot):
        self.window, self.session, self.canvas, self.qtbot = (
            window,
            window.session,
            window.canvas,
            qtbot,
        )

    @property
    def study(self):
        return self.session.study

    @property
    def values(self):
        return self.study.points.values

    @property
    def frame(self):
        return self.window.frame

    @property
    def notice(self):
        label = self.window.banner.label
        if not label.isVisible():
            return ""
        assert label.visibleRegion().boundingRect().height() >= label.heightForWidth(label.width())
        return label.text()

    def settle(self):
        for _ in range(2):
            self.session.flush()
            QApplication.processEvents()

    def wait(self, background=True):
        """Until all background work is over and shown."""

        def idle():
            self.settle()
            tasks = [task for task in self.window.findChildren(Task) if task.running]
            return not tasks and not (background and self.session.jobs.pending)

        self.qtbot.waitUntil(idle, timeout=60_000)

    def open(self, study, tab=None):
        self.window.open_study(study, tab)
        self.settle()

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

    def keys(self, *sequences):
        for sequence in sequences:
            self.window.activateWindow()
            self.qtbot.waitUntil(self.window.isActiveWindow)
            QTest.keySequence(self.window.focusWidget(), QKeySequence(sequence))
            self.settle()

    def tab(self, name):
        if name == "text":
            self.tab("naive-bayes")
            return self.button("Text")
        bar = self.window.top.tabs
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(list(TABS).index(name)).center())
        return self.settle()

    def menu(self, name):
        self.window.command(name)
        self.settle()

    def pick_from(self, menu, text):
        menu.popup(QPoint())
        action = next(a for a in menu.actions() if a.text().startswith(text))
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.settle()

    def layer(self, key):
        self.pick_from(self.window.menus.menus["Layers"], self.window.tab.layers[key])

    def find(self, kind, test=lambda _: True):
        return next(w for w in self.window.findChildren(kind) if w.isVisible() and test(w))

    def button(self, text):
        button = self.find(QAbstractButton, lambda b: b.text().startswith(text))
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        self.settle()

    def choose(self, label, text):
        self.pick_from(
            self.find(ChoiceRow, lambda r: r.control.label == label).chooser.menu(), text
        )

    def slider(self, label):
        return self.find(SliderRow, lambda row: row.control.label == label)

    def type_into(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def sheet(self, name):
        return self.find(SheetView, lambda sheet: sheet.accessibleName() == name)

    def numbers(self, name):
        return [p.cell.value for p in self.sheet(name).cells if p.cell.value is not None]

    def reading(self, name, label):
        """The first number to the right of a label."""
        cells = [p.cell for p in self.sheet(name).cells]
        start = next(i for i, cell in enumerate(cells) if cell.text.startswith(label))
        return cells[start + 1].value

    def enter(self, name, index, text):
        """Type over a sheet's editable cell."""
        sheet = self.sheet(name)
        box = [b for b, p in zip(sheet.boxes, sheet.cells, strict=True) if p.cell.change][index]
        QTest.mouseClick(sheet, LEFT, pos=box.center().toPoint())
        self.type_into(next(f for f in sheet.findChildren(QLineEdit) if f.isVisible()), text)

    def give_file(self, path):
        self.wait()
        dialog = self.find(QFileDialog)
        self.type_into(dialog.findChild(QLineEdit, "fileNameEdit"), str(path))
        self.wait()

    def message(self):
        self.wait()
        box = self.find(QMessageBox)
        text = box.text()
        box.accept()
        return text

    def marks(self, kind):
        return [m for panel in self.canvas.panels for m in panel.marks if isinstance(m, kind)]

    def texts(self):
        return [mark.text for mark in self.marks(Text)]

    def boundary(self):
        ink = self.session.theme.ink
        lines = [m.path for m in self.marks(Lines) if m.colour == ink and m.width == 2]
        lines = [path for path in lines if np.ptp(path[:, 0]) != 22]  # Not the legend's.
        path = np.concatenate([np.zeros((0, 2)), *lines])
        return self.canvas.main.port.to_data(path[np.isfinite(path[:, 0])])

    def picture(self):
        image = self.canvas.viewport().grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
        return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()

    def cell(self, row, title):
        """Where a cell of the table under the canvas is."""
        table = self.window.drawer.table
        index = table.model().index(
            row, [c.title for c in table.model().listing.columns].index(title)
        )
        table.scrollTo(index)
        return table.visualRect(index).center()

    def column(self, title):
        model = self.window.drawer.model
        j = [c.title for c in model.listing.columns].index(title)
        return [model.data(model.index(i, j)) for i in range(model.rowCount())]

    def click_cell(self, row, title, keys=PLAIN):
        QTest.mouseClick(self.window.drawer.table.viewport(), LEFT, keys, self.cell(row, title))
        self.settle()

    def edit_cell(self, row, title, text):
        self.click_cell(row, title)
        QTest.mouseDClick(self.window.drawer.table.viewport(), LEFT, pos=self.cell(row, title))
        self.type_into(self.window.focusWidget(), text)

    def sort_by(self, title):
        header = self.window.drawer.table.horizontalHeader()
        QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(self.cell(0, title).x(), 8))
        self.wait()
