import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import precision_score, recall_score, roc_auc_score

from gauss_desktop import reduced_motion
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.formula import latex
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.teaching import course, lesson_script
from gauss_desktop.teaching.lesson_controls import control_names
from gauss_desktop.teaching.lesson_script import read_lesson
from gauss_desktop.teaching.live_numbers import LiveNumbers
from gauss_desktop.teaching.marking import scene_frame, unknown_names
from gauss_desktop.teaching.prose import paragraphs, plain_paragraphs

PLANE = """tab = "qda", columns = ["a", "b"], classes = ["A", "B"], probe = [1, 0], model = {
means = [[0, 0], [2, 1]], sds = [[1, 2], [1, 2]], correlations = [0.5, 0.5], priors = [3, 1] }"""
SCENES = {
    "plane": PLANE,
    "sample": PLANE.replace("qda", "lda") + ", sample.size = 80, test = { size = 50, seed = 2 }",
    "surface": PLANE + ', view = { mode = "surface", surface = "densities" }',
    "roc": PLANE.replace("qda", "costs") + ', sample.size = 30, show = ["roc", "fan"]',
    "curve": """tab = "regression", columns = ["dose", "effect"], terms = ["dose", "dose^2"],
        points.A = [[0, 0], [1, 1], [2, 4], [3, 9], [4, 17]], view.folds = 0""",
    "joint": """tab = "regression", columns = ["x", "z"], sample.size = 30,
        model = { means = [[1, 2]], correlations = [0.7] }""",
    "penguins": """tab = "regression", table = "penguins.csv", target = "body_mass_g",
        terms = ["log(flipper_length_mm)", "species"], probe = { species = "Gentoo" }""",
    "tennis": """tab = "naive-bayes", table = "tennis.csv", target = "play", options.alpha = 0,
        terms = ["outlook", "wind"], probe = { outlook = "sunny", wind = "strong" }""",
    "text": """tab = "text", family = "multinomial-nb", view.message = "tea",
        messages = { N = ["sumo tea"], Y = ["tea tea", "jade"] }""",
    "spam": 'tab = "text", table = "spam.tsv"',
}


def lesson(scene, more=""):
    line = " ".join(scene.split())
    return read_lesson(f'title = "T"\n[[step]]\ntext = "x"\nscene = {{ {line} }}\n{more}', "t.toml")


def numbers_of(name):
    return LiveNumbers(scene_frame(lesson(SCENES[name]).steps[0].scene))


@pytest.mark.parametrize("name", SCENES)
def test_every_live_number_and_control_of_a_scene_can_be_worked_out(name):
    scene = lesson(SCENES[name]).steps[0].scene
    frame = scene_frame(scene)
    numbers = LiveNumbers(frame)
    assert all(numbers.text(each) and numbers.node(each) for each in numbers.readouts)
    assert TABS[scene.tab].plots(frame) and control_names(TABS[scene.tab], frame)


def test_the_numbers_of_a_model_set_by_hand():
    covariance = [[1, 1], [1, 4]]
    a, b = (multivariate_normal(mean, covariance).pdf([1, 0]) for mean in ([0, 0], [2, 1]))
    distance = np.sqrt([2, 1] @ np.linalg.solve(covariance, [2, 1]))
    value = numbers_of("plane").evaluate
    assert value("{density of B}") == pytest.approx(b)
    assert value("{odds}") == pytest.approx(b / a / 3) == value("{likelihood ratio}*{prior odds}")
    assert value("{correlation of A}") == 0.5 and value("{covariance of B[2,2]}") == 4
    assert value("{eigenvalues of A[1]}") == pytest.approx((5 + 13**0.5) / 2)
    assert value("{AUC}") == pytest.approx(norm.cdf(distance / 2**0.5), abs=2e-3)


def test_the_rates_of_a_sample():
    study = lesson(SCENES["sample"]).steps[0].scene.study
    x, y = study.points.values, study.points.labels
    fit = LinearDiscriminantAnalysis(solver="lsqr").fit(x, y)
    expected = {
        "{sensitivity}": recall_score(y, fit.predict(x)),
        "{specificity}": recall_score(y, fit.predict(x), pos_label=0),
        "{PPV}": precision_score(y, fit.predict(x)),
        "{AUC}": roc_auc_score(y, fit.decision_function(x)),
        "{training error}": 1 - fit.score(x, y),
        "{held-out error}": 1 - fit.score(study.test.values, study.test.labels),
    }
    value = numbers_of("sample").evaluate
    assert {name: value(name) for name in expected} == pytest.approx(expected)


def test_a_curve_s_held_out_error():
    x, y = np.arange(5), np.array([0, 1, 4, 9, 17])
    misses = [y[i] - np.polyval(np.polyfit(x[x != i], y[x != i], 2), i) for i in x]
    expected = np.sqrt(np.mean(np.square(misses)))
    assert numbers_of("curve").evaluate("{held-out RMSE}") == pytest.approx(expected)


def test_categories_and_text():
    assert numbers_of("tennis").text("P(outlook = sunny | yes)") == "2/9"
    assert numbers_of("text").text("P(tea | Y)") == "0.5"


def test_a_scene_states_only_what_changes():
    more = """result = { model.priors = [1, 1], show = ["fan"], hide = ["means"], pin = true }
        [[step]]\ntext = "y"\nscene = { tab = "lda", show = ["means"] }"""
    first, second = lesson(PLANE, more).steps
    study = second.scene.study
    assert study.settings.manual.priors.tolist() == [0.5, 0.5] and study.view.probe == (1, 0)
    assert {"fan", "means"} <= study.view.layers and "means" not in first.result.study.view.layers
    assert first.result.study.view.pinned_boundary and not study.view.pinned_boundary


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("result.colour = 1", "t.toml, step 1: result: .*`colour`"),
        ('result.show = ["fans"]', "step 1: result: there is no layer fans"),
        ("result.probe = [1]", "step 1: result: `probe`"),
        ("result.model.sds = [1, 2, 3]", "step 1: result: `model` must be of 2 classes"),
        ("result.costs = [[1]]", "step 1: result: .*cost matrix"),
        ('choice = [{ text = "a" }]', "step 1: A choice needs a right option"),
        ('drag = ["dots"]', "step 1: `drag` takes"),
        ("answer = ", "t.toml: "),
    ],
)
def test_a_mistake_is_refused_with_its_place(more, message):
    with pytest.raises(Refusal, match=message):
        lesson(PLANE, more)


def test_unknown_names_are_listed():
    more = """answer = '{odds} {ods} $\\frac{a}{2}$ {mean of A[3]}'
        number.value = "{mean of A} + 1"
        controls = ["prior of A", "prior of C", "{odz}", "layer:fan"]"""
    unknown = {"ods", "mean of A[3]", "{mean of A} + 1", "prior of C", "odz"}
    assert set(unknown_names(lesson(PLANE, more).steps[0])) == unknown


def test_text_is_typeset():
    numbers = numbers_of("plane")
    assert numbers.fill("{prior of B:%} {prior of B:1} {x} {}") == "25.0 % 0.2 {x} {}"
    prose, display = paragraphs(r"So \$1 $$\frac{{prior of B}}{odds}^2$$", numbers)
    assert latex(display.words) == r"\frac{0.25}{odds}^{2}" and display.display
    assert [word[0].text for word in prose.words] == ["So ", "$1"]


def test_a_unit_stays_with_its_number():
    text = "Is 48 g, or 5 %, 3 men?"
    for (line,) in (paragraphs(text, numbers_of("plane")), plain_paragraphs(text)):
        assert [word[0].text for word in line.words] == [
            "Is ",
            "48 g, ",
            "or ",
            "5 %, ",
            "3 ",
            "men?",
        ]


def test_listing_builds_no_scene(monkeypatch):
    monkeypatch.delattr(lesson_script, "SceneBuilder")
    assert ("Costs against priors", 6) in [each[1:] for each in course.shipped.__wrapped__()]


@pytest.mark.parametrize(("factor", "reduced"), [("0", True), ("0.5", False), ("fast", False)])
def test_kde_s_setting_for_motion(monkeypatch, tmp_path, factor, reduced):
    (tmp_path / "kdeglobals").write_text(f"[KDE]\nAnimationDurationFactor={factor}\n", "utf-8")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    monkeypatch.setattr(reduced_motion.sys, "platform", "linux")
    assert reduced_motion.is_requested() == reduced
