import math

import numpy as np
import pytest
from pytest import approx

import gauss_desktop as gauss
from gauss_desktop.analysis.optimality import ascent_at_fit, ascent_at_zero, normal_equations
from gauss_desktop.document import corpus, edits, examples, generators
from gauss_desktop.document.lesson import Project
from gauss_desktop.files.project import decode, encode
from gauss_desktop.models.decisions import two_class_line
from gauss_desktop.models.geometry import principal_axes
from gauss_desktop.scenes.formula import latex
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.layers import CLASSIFIER, offered
from gauss_desktop.scenes.text.message import scored_message
from gauss_desktop.teaching.sections import stages
from tests.support import clouds, edited, study_of

LAYERS = {"eigenvectors", "direction", "log-odds", "pooling"}
# One in four is of class 1 at x = 0, and three in four at x = 1.
QUARTERS = study_of([[0]] * 4 + [[1]] * 4, [0, 0, 0, 1, 0, 1, 1, 1])
TEA = edited(corpus.tea(), edits.set_options(fixed_words="Tea, sumo, rice, milk, tea"))


def step(study, model, title):
    frame = Frame.at_rest(edited(study, *map(edits.toggle_layer, LAYERS)), model)
    (stage,) = (stage for stage in stages(frame) if stage.title == title)
    return " ".join(" ".join(map(latex, stage.lines)).split())


@pytest.mark.parametrize(
    "study, model, title, pieces",
    [
        (examples.rare_class(), "lda", "Bayes’ rule as odds",
         ["= 0.0540", "= 0.3989", r"7.3891 \times 0.25 = 1.8473", "= 0.6488"]),
        (examples.six_points(), "lda", "Eigenvectors",
         [r"{1} = \frac{2}{3}", r"{2} = \frac{2}{9}"]),
        (examples.six_points(), "lda", "w and the means", [r"3 \\ \frac{4}{3}", r"4.5 \\ 6"]),
        (examples.six_points(), "qda", "Pooled residuals", [r"4 & 0 \\ 0 & \frac{4}{3}"]),
        (examples.six_points(), "lda", "Log scores at the probe",
         [r"2 \\ \frac{2}{3}", "{2} = 8"]),
        (examples.rare_class(), "lda", "Log-odds", ["= 2 x - 3.3863"]),
        (examples.unequal_spreads(), "qda", "Log-odds", ["= 0.375 x^{2} + 0 x - 0.6931"]),
        (examples.four_points(), "regression", "Normal equations",
         [r"4 & 6 \\ 6 & 14", r"10 \\ 21", r"0.7 \\ 1.2"]),
        (QUARTERS, "logistic", "With every coefficient zero", ["-5.5452", r"0 \\ 1"]),
        (QUARTERS, "logistic", "At the fit", ["-4.4987", r"0 \\ 0"]),
        (QUARTERS, "logistic", "Coefficients", ["-1.0986", "2.1972"]),
        (TEA, "bernoulli-nb", "The message as a vector", [r"1 \\ 1 \\ 0 \\ 0", "milk"]),
        (TEA, "multinomial-nb", "The message as a vector", [r"3 \\ 1 \\ 0 \\ 0"]),
        (TEA, "bernoulli-nb", "Products", [r"0.75 \cdot 0.8 \cdot 0.2 \cdot 0.6", "0.8 = 0.0576"]),
        (TEA, "multinomial-nb", "Products", [r"0.75 \cdot (0.6)^{3} \cdot 0.1 = 0.0162"]),
    ],
)  # fmt: skip
def test_a_step_has_the_hand_worked_numbers(study, model, title, pieces):
    written = step(study, model, title)
    assert [piece for piece in pieces if piece not in written] == []


def test_principal_axes_of_a_leaning_ellipse_and_of_far_apart_units():
    values, vectors = principal_axes(np.array([[2.0, 1], [1, 2]]))
    assert values == approx([3, 1])
    assert vectors * 2**0.5 == approx(np.array([[1, 1], [-1, 1]]))
    assert principal_axes(np.array([[1e20, 5e9], [5e9, 1]])).values == approx([1e20, 0.75])


def test_the_normal_equations_give_a_ridge_fit():
    study = edited(study_of(clouds(1, 40, 3, 2)[0], None), edits.set_options(ridge=0.5))
    line = Frame.at_rest(study, "regression").results.line
    assert line.ridge
    assert np.linalg.solve(*normal_equations(line)) == approx([line.intercept, *line.coefficients])


def test_the_gradient_balances_a_ridge_whatever_the_priors():
    study = edited(QUARTERS, edits.set_options(ridge=2.0), edits.set_settings(priors=(0.9, 0.1)))
    results = Frame.at_rest(study, "logistic").results
    reached = ascent_at_fit(results.model, results.points)
    assert reached.gradient[1] == approx([0, 2 * results.scorer.weights[1, 0]])
    assert reached.log_likelihood > ascent_at_zero(results.class_moments).log_likelihood


def test_a_fixed_vocabulary_is_the_model_s():
    found = scored_message(Frame.at_rest(TEA, "bernoulli-nb"))
    assert found.unknown == ["sushi"]
    chance = 0.0576 / (0.0576 + 0.25 * (2 / 3) ** 4)
    assert found.posteriors[1] == approx(chance)
    texts = ["tea rice tea", "tea tea silk", "tea jade", "sumo sushi tea"]
    table = {"text": texts, "class": list("YYYN")}
    with pytest.warns(UserWarning, match="just one row"):
        model = gauss.fit(
            table, model="bernoulli-nb", target="class", fixed_words="tea sumo rice milk"
        )
    assert model.predict_proba({"text": ["tea sumo"]})[0, 1] == approx(chance)


def test_poisson_classes_have_the_logistic_posterior_that_their_note_gives(monkeypatch):
    monkeypatch.setattr(generators, "SIZE", 40_000)
    scorer = Frame.at_rest(generators.generate("Poisson counts"), "logistic").results.scorer
    w, b = two_class_line(scorer, 2)
    assert [*w, b] == approx([math.log(3), math.log(2), -7], rel=0.04)


@pytest.mark.parametrize(
    "model, view, expected",
    [
        ("lda", {}, {"eigenvectors", "direction", "pooling"}),
        ("qda", {}, {"eigenvectors", "pooling"}),
        ("logistic", {}, set()),
        ("lda", {"sliced": True}, {"eigenvectors", "pooling"}),
        ("lda", {"mode": "line"}, {"log-odds"}),
        ("logistic", {"mode": "line"}, {"log-odds"}),
        ("lda", {"mode": "pairs"}, {"pooling"}),
        ("lda", {"mode": "surface"}, {"pooling"}),
    ],
)
def test_each_picture_is_offered_only_where_it_is_right(model, view, expected):
    study = edited(study_of(*clouds(1, 60, 3)), edits.set_view(**view))
    assert LAYERS & set(offered(CLASSIFIER, Frame.at_rest(study, model))) == expected
    assert not LAYERS & study.view.layers


def test_a_fixed_vocabulary_is_saved():
    study = decode(b"".join(encode(Project({"text": TEA}))), "p").studies["text"]
    classifier = Frame.at_rest(study, "bernoulli-nb").results.text_classifier
    assert classifier.vocabulary.words() == ["tea", "sumo", "rice", "milk"]
