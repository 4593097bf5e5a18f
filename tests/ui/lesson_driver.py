"""Play any lesson as a student would, by mouse or by keys."""

import tomllib

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gauss_desktop.document.lesson import (
    DRAGS,
    ChoiceQuestion,
    GoalQuestion,
    GuessQuestion,
    NumberQuestion,
)
from gauss_desktop.teaching.course import shipped
from gauss_desktop.teaching.live_numbers import LiveNumbers
from gauss_desktop.teaching.marking import mark, scene_frame
from gauss_desktop.ui.inspector.rows import ChoiceRow, SliderRow
from tests.ui.canvas_driver import LEFT


def listed(name):
    """The shipped lesson whose file's name holds `name`."""
    return next(each for each in shipped() if name in each.path.name)


class Student:
    def __init__(self, user, name):
        self.user = user
        self.listed = listed(name)
        self.player = user.window.player
        self.page = self.player.page
        number = shipped().index(self.listed) + 1
        user.pick_from(user.window.menus.menus["Start a lesson"], f"{number}. ")
        user.activate()
        user.wait()

    @property
    def place(self):
        return self.player.place

    @property
    def said(self):
        """All the prose on the page."""
        self.user.wait()
        page = self.page
        parts = (page.note, *page.options, page.verdict, page.feedback, page.answer)
        return "\n".join(part.text() for part in parts if part.isVisible())

    def click(self, button):
        assert button.isVisible() and button.isEnabled()
        QTest.mouseClick(button, LEFT)
        self.user.wait()

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(self.user.window.windowHandle(), key, modifier)
        self.user.settle()

    def go_on(self, keys=False):
        if keys:
            self.user.keys("PgDown")
            self.user.wait()
        else:
            self.click(self.player.next_button)

    def answer(self, right=True, keys=False):
        """Answer the step's question, or show its result if it has none. A goal is always met."""
        step = self.place.step
        question = step.question
        truth = mark(question, None, LiveNumbers(scene_frame(step.result or step.scene))).truth
        if isinstance(question, ChoiceQuestion):
            index = [option.right for option in question.options].index(right)
            if keys:
                self.press(Qt.Key(Qt.Key.Key_1 + index))
            else:
                self.click(self.page.options[index])
        elif isinstance(question, NumberQuestion):
            slip = 0 if right else 1 + abs(truth[0]) + 2 * (question.tolerance or 0)
            assert self.page.field.hasFocus()
            QTest.keyClicks(self.page.field, f"{truth[0] + slip:.7e}")
            self._commit(keys)
        elif isinstance(question, GuessQuestion):
            self._guess(truth, right, keys)
            self._commit(keys)
        elif isinstance(question, GoalQuestion):
            assert not question.is_met(self.page.meter.value), "The goal is met from the start."
            script = tomllib.loads(self.listed.path.read_text("utf-8"))
            for move in script["step"][self.place.index]["moves"]:
                self.make(move)
        elif self.place.has_more:
            self.go_on(keys)
        self.user.wait()

    def make(self, move):
        """One of a goal's `moves`."""
        user = self.user
        if "control" in move:
            row = user.find(SliderRow, lambda row: row.control.label == move["control"])
            user.type_into(row.field, str(move["value"]))
        elif "choose" in move:
            row = user.find(ChoiceRow, lambda row: row.control.label == move["choose"])
            row.chooser.activated.emit([*row.control.options.values()].index(move["value"]))
        elif "button" in move:
            user.button(move["button"])
        elif "message" in move:
            user.window.composer.box.selectAll()
            QTest.keyClicks(user.window.composer.box, move["message"])
        elif "click" in move:
            user.click(move["click"])
        elif "from" in move:
            user.drag(move["from"], move["to"])
        else:
            names = DRAGS[move["drag"]]
            grips = [(h, p) for p in user.canvas.panels for h in p.handles if h.name in names]
            handle, panel = grips[move.get("index", 0)]
            to = [*move["to"], panel.port.to_data(handle.at)[1]][:2]
            user.drag(user.pixel(handle.at, panel), user.point(to, panel))
        user.wait()

    def _commit(self, keys):
        self.user.settle()
        if keys:
            self.press(Qt.Key.Key_Return)
        else:
            self.click(self.player.next_button)

    def _guess(self, truth, right, keys):
        port = self.user.canvas.main.port
        pixel = port.to_pixels([*truth, np.mean(port.limits[2:])][:2])
        assert port.holds(pixel, 0), "The answer is off the plot."
        if not right:
            pixel[0] = 12 if pixel[0] > port.width / 2 else port.width - 12
        if not keys:
            self.user.click(self.user.pixel(pixel))
            return
        self.press(Qt.Key.Key_Right)  # The first key puts the guess in the middle.
        arrows = (Qt.Key.Key_Left, Qt.Key.Key_Right), (Qt.Key.Key_Up, Qt.Key.Key_Down)
        for gap, pair in zip((pixel - port.size / 2).tolist(), arrows, strict=True):
            strides, steps = divmod(round(abs(gap) / 4), 10)
            for _ in range(strides):
                self.press(pair[gap > 0], Qt.KeyboardModifier.ShiftModifier)
            for _ in range(steps):
                self.press(pair[gap > 0])
