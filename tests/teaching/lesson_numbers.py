"""A step of a shipped lesson, for comparing its numbers with independent ones."""

import numpy as np
import pytest

from gauss_desktop.teaching.live_numbers import LiveNumbers
from gauss_desktop.teaching.marking import mark, scene_frame
from tests.ui.lesson_driver import listed


class Step:
    """Steps are counted from 1."""

    def __init__(self, lesson, number, answered=True):
        step = listed(lesson).lesson.steps[number - 1]
        self.question = step.question
        self.frame = scene_frame(step.scenes[-1] if answered else step.scene)
        self.numbers = LiveNumbers(self.frame)
        self.rows = self.frame.state.study.points.raw.values
        self.labels = self.frame.state.study.points.labels

    @property
    def truth(self):
        return np.squeeze(mark(self.question, None, self.numbers).truth)

    def accepts(self, number):
        return mark(self.question, float(number), self.numbers).right

    def number(self, name):
        return self.numbers.readouts[name]()

    def has(self, expected, rel=1e-6):
        for name, value in expected.items():
            assert np.ravel(self.number(name)) == pytest.approx(np.ravel(value), rel, 1e-9), name
