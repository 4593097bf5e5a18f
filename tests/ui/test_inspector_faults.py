"""The inspector destroys nothing by accident, and says what its figures are."""

import re

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from pytest import approx

from gauss_desktop.document import drawn, edits, examples
from gauss_desktop.document.view import TEST_FILE
from gauss_desktop.ui.inspector.rows import NoteRow
from tests.support import clouds, study_of
from tests.ui.canvas_driver import LEFT


def texts(user, name):
    return [placed.cell.text for placed in user.sheet(name).cells]


@pytest.mark.parametrize("key", ["Backspace", "Del"])
@pytest.mark.parametrize("place", ["Parameters", "Probe", "Cost matrix", "Threshold", "Words"])
def test_deleting_keys_away_from_the_points_leave_them_alone(user, key, place):
    user.open(examples.six_points(), "costs")
    if place == "Words":
        user.tab("text")
        names = user.window.drawer.names
        QTest.mouseClick(names, LEFT, pos=names.tabRect(1).center())
        widget = user.window.drawer.table
    else:
        widget = user.slider(place).track if place == "Threshold" else user.sheet(place)
    count = len(user.study.points)
    user.menu("select-all")
    widget.setFocus(Qt.FocusReason.TabFocusReason)
    user.keys(key)
    assert len(user.study.points) == count


def test_rates_say_which_rows_they_are_from(user):
    user.open(study_of(*clouds(1, 40, 12, 2, apart=0.2)), "costs")
    user.menu("tab:costs")
    found = []
    for choice, title, name in (
        ("Training", "training", "Confusion matrix"),
        ("Held-out", "held-out", "Held-out confusion matrix"),
    ):
        user.choose("Judged on", choice)
        user.wait()
        assert title in texts(user, "Rates")
        found.append([user.reading("Rates", rate) for rate in ("Sens", "Spec", "PPV")])
        rejections, alarms, misses, hits = user.numbers(name)
        expected = (
            hits / (hits + misses),
            rejections / (rejections + alarms),
            hits / (hits + alarms),
        )
        assert found[-1] == approx(expected)
    assert found[0] != approx(found[1])


def test_evaluation_owns_up_to_a_model_set_by_hand(user):
    user.open(examples.six_points(), "lda")
    user.choose("Source", "Set by hand")
    user.window.inspector.reveal("evaluation")
    user.wait()
    notes = [note.text() for note in user.window.findChildren(NoteRow) if note.isVisible()]
    assert any("set by hand" in note and "not" in note for note in notes)


def test_a_test_file_judges_the_model_set_by_hand(user):
    user.open(examples.six_points(), "lda")
    user.choose("Source", "Set by hand")
    user.enter("Parameters", 0, "0.9999999999")
    user.session.do("Test", edits.set_test(user.study.dataset))
    user.session.do("Test", edits.set_view(folds=TEST_FILE))
    user.window.inspector.reveal("evaluation")
    user.wait()
    assert user.reading("Held-out comparison", "LDA") == 0
    assert user.numbers("Held-out confusion matrix") == [3, 0, 3, 0]
    assert user.reading("Held-out comparison", "Set by hand") == 0.5


@pytest.mark.parametrize("typed", ["1", "0", "100%"])
def test_a_prior_of_one_or_zero_is_refused(user, typed):
    user.open(examples.six_points(), "lda")
    user.choose("Priors", "Equal")
    user.type_into(user.slider("π of 1").field, typed)
    assert user.slider("π of 1").field.text() == "0.5" and "between 0 and 1" in user.notice


def test_a_typed_prior_is_the_prior_among_three_classes(user):
    user.choose("Priors", "Equal")
    user.enter("Priors", 0, "0.5")
    assert user.frame.results.mixture.priors == approx([0.5, 0.25, 0.25])


def test_small_coefficients_keep_three_digits(user):
    x, y = np.random.default_rng(0).normal(size=(2, 20_000))
    user.open(drawn.regression("Noise", ["x"], np.column_stack([x, y])))
    user.wait()
    shown = [p.cell.text for p in user.sheet("Coefficients").cells if p.cell.value is not None]
    assert [len(re.sub(r"\D", "", text).lstrip("0")) for text in shown] == [3] * 4


def test_the_boundary_lists_no_zero_terms(user):
    user.open(examples.six_points(), "qda")
    assert user.numbers("Boundary") == approx([4.5, 6, -2.25])


def test_the_calibration_plot_is_not_passed_off_as_that_of_a_model_set_by_hand(user):
    user.choose("Source", "Set by hand")
    user.layer("calibration")
    user.wait()
    marks = [mark for panel in user.canvas.panels for mark in panel.marks]
    assert "set by hand" in " ".join(getattr(mark, "text", "") for mark in marks)
