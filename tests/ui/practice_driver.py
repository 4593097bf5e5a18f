"""Use the Practice window by mouse and keys."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from gauss_desktop.ui.teaching.practice import Practice
from tests.ui.canvas_driver import LEFT


class Student:
    def __init__(self, user):
        self.user = user
        user.menu("practice")
        self.window = user.find(Practice)
        self.panel = self.window.panel
        user.qtbot.waitUntil(self.window.isActiveWindow)

    @property
    def attempt(self):
        return self.window.attempt

    @property
    def card(self):
        return self.panel.cards[self.attempt.place]

    def open(self, number):
        self.user.type_into(self.window.number, number)

    def click(self, text):
        buttons = (b for b in self.window.findChildren(QAbstractButton) if b.isVisible())
        button = next(b for b in buttons if b.text().replace("&", "").strip() == text)
        QTest.mouseClick(button, LEFT)
        self.user.settle()

    def key(self, key):
        QTest.keyClick(self.window.focusWidget(), key)
        self.user.settle()

    def fill(self, *texts):
        """Type into the step's fields, which Tab goes through, and press Enter."""
        QTest.mouseClick(self.card.inputs[0], LEFT)
        for i, text in enumerate(texts):
            if i:
                self.key(Qt.Key.Key_Tab)
            field = self.window.focusWidget()
            QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
            QTest.keyClicks(field, text)
        self.key(Qt.Key.Key_Return)

    def answer(self, right=True):
        problem = self.attempt.problem
        answers = [problem.answer(name) for name in self.attempt.step.asked]
        if isinstance(answers[0], str):
            self.click(next(name for name in problem.classes if (name == answers[0]) == right))
        else:
            numbers = np.concatenate(list(map(np.ravel, answers))).round(9)
            self.fill(*(f"{n:.4g}" for n in (numbers if right else 3 * numbers + 77)))
