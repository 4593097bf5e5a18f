"""Categories and partly measured rows in the window."""

import numpy as np
import pytest
from pytest import approx

from gauss_desktop.document import edits
from gauss_desktop.files.project import load, save
from gauss_desktop.files.samples import load_sample
from gauss_desktop.scenes.formula import document
from gauss_desktop.scenes.marks import Lines, Target
from gauss_desktop.teaching.checker import check
from gauss_desktop.teaching.sections import stages
from tests.models.test_categories import mixed_table, study_with
from tests.models.test_partial import with_holes
from tests.support import imported

TENNIS = "Tennis: play by the weather"


@pytest.fixture
def tennis(user):
    user.menu(f"sample:{TENNIS}")
    user.wait()
    return user


def click_level(user, level):
    left, top, width, height = next(t for t in user.marks(Target) if t.tip.startswith(level)).box
    user.click(user.pixel(np.array([left + width / 2, top + height / 2])))


def posteriors(user):
    return user.numbers("Posteriors at the probe")[:2]


def has_ellipses(user):
    return any(mark.tip.startswith("Mahalanobis") for mark in user.marks(Lines))


def test_the_tennis_example_is_worked_as_a_product_of_fractions(tennis):
    assert tennis.session.tab == "naive-bayes"
    assert posteriors(tennis)[0] == approx(0.720067, abs=1e-6)
    tennis.type_into(tennis.slider("Smoothing α").field, "0")
    assert posteriors(tennis)[0] == approx(0.795417, abs=1e-6)
    assert tennis.numbers("Count tables")[:4] == approx([0, 0, 4, 4 / 9])
    working = document(stages(tennis.frame))
    fractions = (r"\frac{5}{14}", r"\frac{3}{5}", r"\frac{1}{5}", r"\frac{4}{5}", r"\frac{3}{5}")
    assert r" \cdot  ".join(fractions) in working
    assert "= 0.795417" in working
    assert check(tennis.frame, "posterior of no", "0.7954").startswith("Right")
    assert "adds 1 to each count" in check(tennis.frame, "posterior of no", "0.7201")


def test_a_click_on_a_level_sets_the_probe_and_can_be_undone(tennis):
    click_level(tennis, "outlook = overcast")
    assert "outlook = overcast" in tennis.texts()
    no = 5 * 1 / 8 * 2 / 8 * 5 / 7 * 4 / 7
    yes = 9 * 5 / 12 * 4 / 12 * 4 / 11 * 4 / 11
    assert posteriors(tennis)[0] == approx(no / (no + yes))
    assert not tennis.study.dataset.has_changes
    tennis.keys("Ctrl+Z")
    assert "outlook = sunny" in tennis.texts()


@pytest.mark.parametrize("tab", ["lda", "qda", "costs", "naive-bayes"])
def test_categories_alone_show_their_levels_on_every_tab(user, tab):
    user.open(load_sample(TENNIS), tab)
    assert len(user.marks(Target)) == 3 + 3 + 2 + 2
    assert not has_ellipses(user)


@pytest.mark.parametrize("tab", ["lda", "naive-bayes"])
def test_a_dummy_is_never_an_axis(user, tab):
    table = mixed_table()
    user.open(study_with(table), tab)
    assert user.frame.results.plane.labels == ("x",)
    user.open(study_with(table | {"z": table["x"][::-1]}, ["colour", "x", "size", "z"]), tab)
    assert user.frame.results.plane.labels == ("x", "z")
    assert has_ellipses(user)


def test_a_regression_draws_no_ellipses_over_a_dummy(user):
    text = "u,x,y\na,1,1\na,2,3\nb,3,2\nb,4,7\nb,6,9\n"
    user.open(imported(text, "y", ["u"], regression=True))
    assert not has_ellipses(user)
    user.open(imported(text, "y", ["u", "x"], regression=True))
    assert user.frame.results.plane.labels == ("x", "y")
    assert has_ellipses(user)


def test_the_evidence_adds_up_for_the_probe_and_for_a_selected_row(user):
    user.open(study_with(mixed_table()), "naive-bayes")
    points = user.study.points
    row = int(points.values[:, 3].argmax())
    model = user.frame.results.model
    for x in (user.frame.state.probe, points.values[row]):
        *parts, total = user.numbers("Evidence")
        second, first = np.sort(model.posteriors(x[None])[0])[-2:]
        assert len(parts) == 4
        assert sum(parts) == approx(total) == approx(np.log(first / second))
        user.click([axis[row] for axis in user.canvas.main.plot.plane.positions(points)])
    user.layer("evidence")
    assert f"x = {points.values[row, 3]:.4g}" in user.texts()


@pytest.mark.parametrize("tab", ["naive-bayes", "costs"])
def test_a_probe_that_no_class_can_have_produced_is_said_to_be_so(user, tab):
    user.open(imported("u,v,y\na,c,p\na,c,p\nb,d,q\nb,d,q\n", "y", ["u", "v"]), tab)
    model = edits.set_settings(cost_model="gaussian-nb")
    user.session.do("α", edits.chain(edits.set_options(alpha=0.0), model))
    user.settle()
    click_level(user, "v = d")
    assert user.notice.startswith("The probe is impossible under every class.")
    assert "impossible under every class" in user.texts()
    assert stages(user.frame)[-1].title == "It stops here"
    user.button("Smooth with α = 1")
    assert posteriors(user)[0] == approx(0.5)


def test_a_table_that_is_set_by_hand_can_be_typed_over(tennis):
    tennis.choose("Source", "Set by hand")
    tennis.enter("Count tables", 0, "0.5")
    table = tennis.frame.results.mixture.tables[0]
    assert table.probabilities[0] == approx([0.5, 0.5 * 3 / 7, 0.5 * 4 / 7])


def test_a_sample_from_the_tables_keeps_them_as_the_truth(tennis, tmp_path):
    fitted = tennis.frame.results.mixture.tables[0].probabilities
    tennis.menu("draw-sample")
    tennis.wait()
    assert len(tennis.study.points) == 200
    save(tmp_path / "p.gauss", tennis.session.project())
    truth = load(tmp_path / "p.gauss").studies["classes"].settings.truth
    assert truth.tables[0].probabilities == approx(fitted)


def test_one_switch_uses_the_partly_measured_rows(user, tmp_path):
    user.open(study_with(mixed_table()), "naive-bayes")
    assert "missing-values" not in [section.id for section in user.window.inspector.sections]
    user.open(study_with(with_holes()), "naive-bayes")
    complete = user.frame.results.model.n
    user.button("Use partly measured rows")
    fitted = user.frame.results.model.n
    assert fitted == complete + len(user.study.points.partial) < 90
    assert f"{fitted} of 90 rows fitted" in user.window.summary.text()
    save(tmp_path / "p.gauss", user.session.project())
    assert load(tmp_path / "p.gauss").studies["classes"].settings.spec("qda").scores_partial
    user.keys("Ctrl+Z")
    assert user.frame.results.model.n == complete


def test_learning_curves_leave_out_the_rows_that_a_small_sample_cannot_score(tennis):
    tennis.session.do("α", edits.set_options(alpha=0.0))
    tennis.layer("learning")
    tennis.wait()
    assert any(text.startswith("Naive Bayes") for text in tennis.texts())


def test_a_row_without_a_class_or_with_a_gap_has_evidence_too(user):
    text = "u,v,y\na,c,p\na,d,p\nb,d,q\nb,d,q\nb,c,\n,c,\n"
    user.open(imported(text, "y", ["u", "v"]), "naive-bayes")
    user.menu("layer:table")
    user.wait()
    user.click_cell(4, "v")
    assert {"u = b", "v = c", "Verdict: q, with posterior 0.600"} <= set(user.texts())
    user.click_cell(5, "v")
    assert "This row has a gap or an unknown level." in user.texts()
    user.button("Use partly measured rows")
    assert "Verdict: p, with posterior 0.667" in user.texts()
    assert not any(text.startswith("u =") for text in user.texts())
    click_level(user, "v = d")
    assert {"u = a", "v = d"} <= set(user.texts())
