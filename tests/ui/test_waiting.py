"""While the window waits for an edit or a frame, it keeps painting and can be told to stop."""

import threading
import time

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gauss_desktop import progress
from gauss_desktop.document import classes, drawn, edits
from gauss_desktop.scenes.tabs import Tab
from gauss_desktop.ui import session, waiting
from gauss_desktop.ui.jobs import Task
from gauss_desktop.ui.progress_panel import ProgressPanel
from tests.ui.canvas_driver import LEFT


@pytest.fixture
def large(user, monkeypatch):
    monkeypatch.setattr(waiting, "_PANEL_AFTER", 0)
    values = np.random.default_rng(0).normal(size=(40_000, 2))
    user.open(drawn.classification("Made up", ["x", "y"], values, np.arange(40_000) % 2, "AB"))
    user.wait()
    assert user.study.large
    return user


def meanwhile(user, act):
    """Work that lasts until `act` has run on the UI thread, with the progress panel on show."""
    done = threading.Event()
    started = threading.Event()
    clock = QTimer(user.window)

    def look():
        panels = [p for p in user.window.findChildren(ProgressPanel) if p.isVisible()]
        if panels and started.is_set():
            clock.stop()
            act(panels[0])
            done.set()

    def work():
        started.set()
        assert done.wait(20)
        time.sleep(0.05)
        progress.check()

    clock.timeout.connect(look)
    clock.start(1)
    return work


def after(work, edit):
    return edits.derive(lambda _: work() or edit)


def escape(panel):
    QTest.keyClick(panel.window().windowHandle(), Qt.Key.Key_Escape)


def click_cancel(panel):
    assert panel.width() >= panel.sizeHint().width()
    at = panel.button.mapTo(panel.window(), panel.button.rect().center())
    QTest.mouseClick(panel.window().windowHandle(), LEFT, pos=at)


@pytest.mark.parametrize("cancel", [escape, click_cancel])
def test_a_cancelled_edit_changes_nothing(large, cancel):
    study = large.study
    steps = large.session.undoable
    large.session.do("Add class", after(meanwhile(large, cancel), classes.add(study)))
    assert large.study is study
    assert large.session.undoable == steps
    assert QApplication.overrideCursor() is None
    large.keys("Ctrl+K")
    assert len(large.study.schema.classes) == 3


def test_a_key_behind_the_panel_acts_afterwards(large):
    def undo(panel):
        QTest.keyClick(panel.window().windowHandle(), "z", Qt.KeyboardModifier.ControlModifier)

    large.session.do("Add class", after(meanwhile(large, undo), classes.add(large.study)))
    assert large.session.undoable == ("Open Made up", "Add class")
    large.qtbot.waitUntil(lambda: large.session.redoable == ("Add class",))
    large.wait()
    assert large.session.undoable == ("Open Made up",)


def test_a_task_that_ends_during_a_wait_sees_the_finished_edit(large):
    seen = []

    def start(_):
        Task(large.window, "", list, lambda _: seen.append(len(large.study.schema.classes)))

    large.session.do("Add class", after(meanwhile(large, start), classes.add(large.study)))
    large.wait()
    assert seen == [3]


def test_a_cancelled_frame_is_covered_until_it_is_drawn_again(large, monkeypatch):
    plots = Tab.plots
    work = meanwhile(large, escape)
    with monkeypatch.context() as patch:
        patch.setattr(Tab, "plots", lambda *arguments: work() or plots(*arguments))
        large.session.set_tab("qda")
        large.session.flush()
    assert not large.canvas.isEnabled()
    assert not large.window.inspector.isEnabled()
    large.button("Draw again")
    assert large.canvas.isEnabled()
    assert large.window.inspector.isEnabled()


def test_a_gesture_that_loses_the_focus_while_it_waits_is_abandoned(large):
    session = large.session
    lost = threading.Event()

    def gesture():
        QTimer.singleShot(0, lambda: (session.drive(None), lost.set()))
        assert waiting.wait_for(lambda: lost.wait(20))
        session.preview(classes.add(session.study))
        yield

    session.begin(gesture())
    assert not session.live
    assert len(session.frame().state.schema.classes) == 2


def test_the_first_frame_of_a_drag_is_drawn_on_a_worker_however_quick_the_press(large, monkeypatch):
    monkeypatch.setattr(session, "_QUICK_FRAME", np.inf)
    on_ui_thread = []

    def look():
        if large.session.held:
            on_ui_thread.append(
                waiting.wait_for(threading.current_thread) is threading.main_thread()
            )

    large.session.changed.connect(look)
    large.drag(tuple(large.values[0]), (1, 1), (2, 1))
    assert on_ui_thread[:2] == [False, True]
