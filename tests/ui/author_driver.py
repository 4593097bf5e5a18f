"""Make a lesson as an author would, by mouse and keys."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from gauss_desktop.ui.teaching.editor.dialog import LessonEditor
from gauss_desktop.ui.teaching.editor.pages import KINDS
from tests.ui.canvas_driver import LEFT


class Author:
    def __init__(self, user):
        self.user = user

    @property
    def editor(self):
        return self.user.window.findChild(LessonEditor)

    @property
    def steps(self):
        return self.user.session.lesson.steps

    @property
    def warnings(self):
        self.wait()
        return self.editor.warnings.text()

    def wait(self):
        self.user.settle()
        self.user.qtbot.waitUntil(lambda: not self.editor.reviews.busy, timeout=60_000)

    def part(self, name):
        """The widget with this accessible name, or the button with this text."""

        def named(widget):
            text = widget.text() if isinstance(widget, QAbstractButton) else ""
            return widget.window() is window and name in (widget.accessibleName(), text)

        window = self.editor if self.editor.isVisible() else self.user.window
        return self.user.find(QWidget, named)

    def click(self, *names):
        for name in names:
            button = self.part(name)
            QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
            self.user.settle()

    def type(self, name, text):
        field = self.part(name)
        field.setFocus()
        QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, text)
        self.user.settle()

    def fill(self, texts):
        for name, text in texts.items():
            self.type(name, text)

    def choose(self, name, text):
        combo = self.part(name)
        combo.showPopup()
        view = combo.view()
        view.setCurrentIndex(view.model().index(combo.findText(text), 0))
        QTest.keyClick(view, Qt.Key.Key_Return)
        self.user.settle()

    def ask(self, kind):
        self.choose("Kind of answer", KINDS[kind])

    def page(self, index):
        tabs = self.editor.tabs
        QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(index).center())
        self.user.settle()

    def at(self, row):
        steps = self.editor.list
        return steps.visualItemRect(steps.item(row)).center()

    def select(self, row):
        QTest.mouseClick(self.editor.list.viewport(), LEFT, pos=self.at(row))
        self.user.settle()

    def pick(self, button, *path):
        """Open a button's menu, and follow `path` through it."""
        menu = self.part(button).menu()

        def follow():
            shown = menu
            try:
                for text in path:
                    action = next(a for a in shown.actions() if a.text().split("\t")[0] == text)
                    shown.setActiveAction(action)
                    QTest.keyClick(shown, Qt.Key.Key_Return)
                    shown = action.menu()
            finally:
                while popup := QApplication.activePopupWidget():
                    popup.close()

        def when_shown():
            QTimer.singleShot(0, follow if menu.isVisible() else when_shown)

        when_shown()
        self.click(button)
        self.user.settle()

    def add_step(self, text, kind="none"):
        if self.editor and self.editor.isVisible():
            self.click("+ Step")
        else:
            self.user.menu("add-step")
        self.type("Text", text)
        if kind != "none":
            self.ask(kind)
