"""Autosave, and recovery after a crash."""

import os
import time

import numpy as np
import pytest

from gauss_desktop.files.project import load
from gauss_desktop.ui import jobs
from gauss_desktop.ui.filing import recovery


@pytest.fixture(autouse=True)
def quick_autosave(monkeypatch):
    monkeypatch.setattr(recovery, "DELAY_MS", 10)


def autosaved(user):
    """How many points the window's recovery file has."""
    path = user.window.recovery.path
    return len(load(path).studies["classes"].points) if path.exists() else 0


def crash(user):
    """Leave a recovery file that no window holds."""
    user.click((4, -3))
    user.qtbot.waitUntil(lambda: autosaved(user) == 101)
    user.window.recovery._lock.unlock()  # As when its process dies.
    return user.window.recovery.path


def test_work_is_recovered_after_a_crash_but_not_from_a_living_window(user, another):
    user.click((4, -3))
    autosave = user.window.recovery
    user.qtbot.waitUntil(autosave.path.exists)
    assert another().window.recovery.orphans == []
    autosave._lock.unlock()  # As when its process dies.
    after = another()
    after.window.recovery.offer()
    after.settle()
    after.button("Recover")
    after.wait()
    assert np.array_equal(after.values, user.values) and after.window.isWindowModified()
    after.window.leave()
    assert not autosave.path.exists()


def test_autosave_goes_on_after_a_write_that_ends_at_once(user, monkeypatch):
    submit = jobs._AWAITED.submit

    def submit_and_wait(*work):
        future = submit(*work)
        future.result()
        return future

    monkeypatch.setattr(jobs._AWAITED, "submit", submit_and_wait)
    for points in (101, 102):
        user.menu("add")
        user.qtbot.waitUntil(lambda points=points: autosaved(user) == points)


@pytest.mark.parametrize("command", ["discard-recovery", "recover"])
def test_recovered_work_belongs_to_the_window_that_took_it(user, another, command):
    path = crash(user)
    first = another()
    second = another()
    first.menu("recover")
    first.wait()
    first.qtbot.wait(100)
    second.menu(command)
    second.wait()
    second.window.leave()
    assert path.exists()
    assert len(second.values) == 100


def test_drafts_that_a_crash_left_in_the_recovery_folder_are_removed(user, another):
    draft = crash(user).with_name(".other.gauss.0123abcd.part")
    draft.touch()
    os.utime(draft, (time.time() - 3600,) * 2)
    another()
    assert not draft.exists()


def test_work_is_offered_though_its_process_number_is_in_use_again(user, another):
    lock = user.window.recovery.path.with_suffix(".lock")
    user.click((4, -3))
    user.qtbot.waitUntil(user.window.recovery.path.exists)
    left_behind = lock.read_bytes()
    user.window.recovery._lock.unlock()
    lock.write_bytes(left_behind)  # It names this very process, as it may after a restart.
    after = another()
    assert after.window.recovery.orphans == [user.window.recovery.path]
    after.menu("recover")
    after.wait()
    assert len(after.values) == 101
