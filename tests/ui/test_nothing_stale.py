"""Change one thing at a time with everything on show: what is cached must follow each change."""

from contextlib import suppress
from functools import partial

import numpy as np
import pytest

from gauss_desktop.document import classes, edits
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.controls import Button, Cell, Choice, Sheet, Slider
from gauss_desktop.teaching.sections import with_teaching
from tests.support import clouds, study_of
from tests.ui.scene_checks import show_everything


def changes(control):
    """Functions that each make an edit which this control, or one inside it, can make."""
    match control:
        case Choice():
            others = [option for option in control.options if option != control.value]
            yield from (partial(control.change, option) for option in others[:3])
        case Slider():
            yield partial(control.change, control.stops[2 * len(control.stops) // 3])
        case Button() if callable(control.action) and not control.disabled:
            yield lambda: control.action
        case Cell() if control.change:
            yield partial(control.change, (control.value or 0) + 3)
        case Sheet():
            cells = list(changes(control.cells))
            yield from cells[:2] + cells[2:][-1:]
        case tuple() | list():
            for part in control:
                yield from changes(part)


def changes_of_data(study):
    rows = np.array([0, 1])
    moved = study.points.take(rows)
    moved.values[:] += 1
    yield partial(edits.put, rows, moved)
    yield partial(edits.delete, rows)
    yield partial(edits.relabel, rows, len(study.schema.classes) - 1)
    yield partial(classes.rename, study, 0, "Renamed")
    yield partial(classes.arrange, study, study.schema.classes[::-1])
    if not study.schema.regression:
        yield partial(classes.set_priors, range(1, 9 * len(study.schema.classes), 9))
    if study.kind == "text":
        yield partial(edits.set_view, message="free tea for lunch")
    else:
        yield partial(edits.show_column, 0, 2)


@pytest.mark.parametrize("tab, count", [("regression", 0), ("qda", 3), ("costs", 2), ("text", 0)])
def test_everything_follows_each_single_change(user, scenes, tab, count):
    x, y = clouds(1, 36, 4, count or 2, apart=0.4)
    if tab == "text":
        user.tab(tab)
    else:
        user.open(study_of(x, y if count else None), tab)
    show_everything(user)
    user.wait()
    frame = user.frame
    sections = [s for s in with_teaching(user.window.tab.sections) if s.when(frame)]
    controls = [control for section in sections for control in section.controls(frame)]
    made = 0
    for make in [*changes_of_data(user.study), *changes(controls)]:
        with suppress(Refusal):
            user.session.do("Change", make())
            made += 1
            user.wait()
            scenes.check()
            user.session.undo()
            user.wait()
            scenes.check()
    for k in range(count):
        user.session.pick(k)
        user.wait()
        scenes.check()
    assert made > 12
