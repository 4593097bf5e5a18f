import pytest

from gauss_desktop.document import edits
from gauss_desktop.models import fitted
from tests.support import edited, study_of

SQUARE = [(0, 0), (2, 0), (0, 2), (2, 2)]


def fit(study, name):
    return fitted.fit(study.settings.spec(name), study.setup, study.points.moments)


def two(first, second):
    return study_of(first + second, [0] * len(first) + [1] * len(second))


@pytest.mark.parametrize(
    "study, name, words, pooling",
    [
        (two([(0, 0)], [(1, 1)]), "lda", "“f0” is constant within each class (2 points", False),
        (two([(0, 0), (1, 0)], [(0, 1), (2, 1)]), "qda", "“f1” is constant within each", False),
        (
            two(SQUARE, [(5, 1), (6, 2)]),
            "qda",
            "class “c1” lie in a line (2 points, where QDA needs 3)",
            True,
        ),
        (two(SQUARE, [(5, 1), (5, 2)]), "gaussian-nb", "“f0” is constant within class “c1”", True),
    ],
)
def test_a_problem_is_named_and_its_remedies_work(study, name, words, pooling):
    def fits(**options):
        return isinstance(
            fit(edited(study, edits.set_options(**options)), name), fitted.FittedModel
        )

    problem = fit(study, name)
    remedies = {remedy.option: remedy.value for remedy in problem.remedies}
    assert words in problem.reason and ("pooling" in remedies) == pooling
    assert fits(ridge=remedies["ridge"])
    assert fits(pooling=0.5) == pooling


def test_an_empty_class_is_left_out():
    study = study_of(SQUARE + [(x + 3, y) for x, y in SQUARE], [0] * 4 + [2] * 4)
    assert fit(study, "qda").class_numbers.tolist() == [0, 2]


def test_equal_means_are_explained():
    study = two(SQUARE, [(2 * x - 1, 2 * y - 1) for x, y in SQUARE])
    assert "all is tied" in fit(study, "lda").notes[0]
    weighted = edited(study, edits.set_settings(priors=(1, 2)))
    assert "priors decide" in fit(weighted, "lda").notes[0]


@pytest.mark.parametrize("ridge", [0, 0.5])
def test_a_constant_column_is_left_out_by_name(ridge):
    study = edited(two([(0, 7), (1, 7)], [(2, 7), (4, 7)]), edits.set_options(ridge=ridge))
    assert fit(study, "qda").notes == ("“f1” is left out: it is the same in every row.",)
