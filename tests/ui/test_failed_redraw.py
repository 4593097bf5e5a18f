"""A fault in the middle of a redraw leaves no old number on show."""

import numpy as np
import pytest
from PySide6.QtGui import QImage

from gauss_desktop.models import regression
from tests.support import clouds, study_of


def picture(user):
    image = user.window.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


def fail(*_):
    raise np.linalg.LinAlgError


def test_what_shows_after_a_failure_does_not_depend_on_the_last_table(user, monkeypatch):
    broken = study_of(clouds(0)[0])
    pictures = []
    for seed in (1, 2):
        user.open(study_of(clouds(seed, 50 * seed)[0]))
        summary = user.window.summary.text()
        with monkeypatch.context() as patch, user.qtbot.captureExceptions() as errors:
            patch.setattr(regression, "from_rows", fail)
            user.open(broken)
            user.qtbot.wait(100)
            pictures.append(picture(user))
        assert errors[0][0] is np.linalg.LinAlgError
        user.keys("Ctrl+Z")
        assert user.window.summary.text() == summary
        assert not np.array_equal(picture(user), pictures[-1])
    assert np.array_equal(*pictures)


def test_work_that_fails_in_the_background_is_not_tried_for_ever(user):
    calls = []
    with pytest.MonkeyPatch.context() as patch, user.qtbot.captureExceptions() as errors:
        patch.setattr(regression, "from_rows", lambda *_: fail(calls.append(1)))
        user.open(study_of(clouds(0, 30_000)[0]))
        for _ in range(3):
            user.wait()
            user.session.touch()
        user.menu("blank")
    assert errors
    assert len(calls) == 1
