"""Use the window as a person would: every action here is a real mouse or key event."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QMessageBox

from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.ui.jobs import Task
from tests.ui.canvas_driver import LEFT, CanvasDriver
from tests.ui.inspector_driver import InspectorDriver


class Driver(CanvasDriver, InspectorDriver):
    def __init__(self, window, qtbot):
        self.window = window
        self.session = window.session
        self.canvas = window.canvas
        self.qtbot = qtbot

    @property
    def study(self):
        return self.session.study

    @property
    def values(self):
        return self.study.points.values

    @property
    def frame(self):
        return self.window.frame

    def settle(self):
        for _ in range(2):
            self.session.flush()
            QApplication.processEvents()

    def wait(self, background=True):
        """Until all background work is over and shown."""

        def idle():
            self.settle()
            tasks = [task for task in self.window.findChildren(Task) if task.running]
            return not tasks and not (background and self.session.cache.pending)

        self.qtbot.waitUntil(idle, timeout=60_000)

    def open(self, study, tab=None):
        self.window.open_study(study, tab)
        self.settle()

    def activate(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def keys(self, *sequences):
        for sequence in sequences:
            self.activate()
            QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(sequence))
            self.settle()

    def double_click(self, widget, at):
        """On a widget, QTest's double click has neither the first click nor the last release."""
        QTest.mouseClick(widget, LEFT, pos=at)
        QTest.mouseDClick(widget, LEFT, pos=at)
        QTest.mouseRelease(widget, LEFT, pos=at)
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
        layer = self.window.tab.layers[key]
        menus = [self.window.menus.menus["Layers"]]
        menus[0].popup(QPoint())
        if any(action.menu() and action.text() == layer.group for action in menus[0].actions()):
            menus.append(self.window.menus.menus[layer.group])
        self.pick_from(menus[-1], layer.title)
        for menu in reversed(menus):
            QTest.keyClick(menu, Qt.Key.Key_Escape)

    def find(self, kind, test=lambda _: True):
        return next(w for w in self.window.findChildren(kind) if w.isVisible() and test(w))

    def button(self, text):
        button = self.seek(QAbstractButton, lambda b: b.text().startswith(text))
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        self.settle()

    def type_into(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def name_file(self, path):
        self.wait()
        dialog = self.find(QFileDialog)
        self.type_into(dialog.findChild(QLineEdit, "fileNameEdit"), str(path))

    def give_file(self, path):
        self.name_file(path)
        self.wait()

    def message(self):
        self.wait()
        box = self.find(QMessageBox)
        text = box.text()
        box.accept()
        return text
