"""Every answer is worked out again from the words, table and formulas that a problem states."""

import csv
import hashlib
import io
import math
import re
from fractions import Fraction

import numpy as np
import pytest
from scipy import integrate, optimize, stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.formula import latex
from gauss_desktop.teaching.checker import is_right
from gauss_desktop.teaching.practice import homework
from gauss_desktop.teaching.practice.attempt import Attempt
from gauss_desktop.teaching.practice.draws import Draws
from gauss_desktop.teaching.practice.homework import Homework, new_seed
from gauss_desktop.teaching.practice.kinds import KINDS, Number

SEED = "bbbbb-ccccc-ddddd-fffff"


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+\.?\d*", text.replace("−", "-"))]


def stated(problem):
    """The numbers on each line of given parameters, and those of the new case."""
    lines = [numbers(latex(line).replace("^{2}", "")) for line in problem.statement.given]
    return lines, np.array(numbers(problem.statement.text.partition("A new case")[2]))


def each(step, names, values):
    return {f"{step} of {name}": value for name, value in zip(names, values, strict=True)}


def decided(names, weights):
    posteriors = np.array(weights, float) / float(sum(weights))
    return each("posterior", names, posteriors) | {"decision": names[posteriors.argmax()]}


def regression(problem):
    given, (new,) = stated(problem)
    if given:
        mx, my, xx, xy, _, yy = given[0]
        found = {"slope": xy / xx, "intercept": my - xy / xx * mx}
        found["variance"] = 1 / np.linalg.inv([[xx, xy], [xy, yy]])[1, 1]
    else:
        x, y = (np.array(row[1:], float) for row in problem.statement.table)
        line = stats.linregress(x, y)
        found = {"mean": [x.mean(), y.mean()], "covariance": np.cov(x, y, bias=True)}
        found |= {"slope": line.slope, "intercept": line.intercept}
        found["variance"] = np.mean((y - line.intercept - line.slope * x) ** 2)
    assert found["variance"] > 0.01
    return found | {"prediction": found["intercept"] + found["slope"] * new}


def gaussians(problem):
    names = problem.classes
    given, new = stated(problem)
    if given:
        priors = [line[0] for line in given[:2]]
        means = [line[1:3] for line in given[:2]]
        covariances = [np.reshape(line[3:] or given[2], (2, 2)) for line in given[:2]]
    else:
        groups = [[numbers(cell) for cell in row[1:]] for row in problem.statement.table]
        shared = "LDA" in problem.statement.text
        family = LinearDiscriminantAnalysis if shared else QuadraticDiscriminantAnalysis
        labels = np.repeat([0, 1], list(map(len, groups)))
        model = family(store_covariance=True).fit(np.vstack(groups), labels)
        priors, means = model.priors_, model.means_
        covariances = [model.covariance_] * 2 if shared else model.covariance_
    classes = list(zip(priors, map(stats.multivariate_normal, means, covariances), strict=True))

    def scores(x):
        return np.array([np.log(prior * 2 * np.pi) + bell.logpdf(x) for prior, bell in classes])

    b, *ends = (np.diff(scores(x))[0] for x in ([0, 0], [1, 0], [0, 1]))
    found = {"w": np.array(ends) - b, "b": b} | decided(names, np.exp(scores(new)))
    found |= each("prior", names, priors) | each("mean", names, means)
    matrices = {"covariance": np.array, "determinant": np.linalg.det, "inverse": np.linalg.inv}
    for step, function in matrices.items():
        found |= each(step, names, map(function, covariances)) | {step: function(covariances[0])}
    return found | each("log score", names, scores(new))


def one_axis(problem):
    names = problem.classes
    (*classes, (variance,)), new = stated(problem)
    alarm, miss = numbers(" ".join(re.findall(r"costs \d", problem.statement.text))) or (1, 1)

    def joint(x):
        bells = (p * math.exp(-((x - mean) ** 2) / 2 / variance) for p, mean in classes)
        return np.array(list(bells)) / math.sqrt(2 * math.pi * variance)

    def odds(x):
        return np.diff(np.log(joint(x)))[0]

    middle = (classes[0][1] + classes[1][1]) / 2
    ends = (middle - 12 * variance**0.5, middle + 12 * variance**0.5)
    cut = optimize.brentq(lambda x: odds(x) - math.log(alarm / miss), *ends)
    found = {"w": odds(1) - odds(0), "b": odds(0), "cut": cut}
    if not new.size:
        return found | {
            "Bayes error": integrate.quad(lambda x: joint(x).min(), *ends, points=[cut])[0]
        }
    p = joint(new[0]) / joint(new[0]).sum()
    risks = [miss * p[1], alarm * p[0]]
    found |= {f"risk of deciding {name}": risk for name, risk in zip(names, risks, strict=True)}
    found["threshold"] = joint(cut)[1] / joint(cut).sum()
    return found | each("posterior", names, p) | {"decision": names[np.argmin(risks)]}


def categories(problem):
    table = {row[0]: row[1:] for row in problem.statement.table}
    labels = table.pop("class")
    case = re.findall(r"(\w+) = ([a-z]+)", problem.statement.text)
    found = {}
    for name in problem.classes:
        product = found[f"prior of {name}"] = Fraction(labels.count(name), len(labels))
        for column, level in case:
            own = [v for v, label in zip(table[column], labels, strict=True) if label == name]
            chance = Fraction(own.count(level) + 1, len(own) + len(set(table[column])))
            found[f"P({column} = {level} | {name})"] = chance
            product *= chance
        found[f"product of {name}"] = product
    return found | decided(problem.classes, [found[name] for name in problem.each("product")])


def text(problem):
    names = problem.classes
    messages = [(cell, k) for k, row in enumerate(problem.statement.table) for cell in row[1:]]
    texts, labels = zip(*messages, strict=True)
    counter = CountVectorizer().fit(texts)
    assert f"has {len(counter.vocabulary_)} words" in problem.statement.text
    family = BernoulliNB if "Bernoulli" in problem.statement.text else MultinomialNB
    model = family().fit(counter.transform(texts), labels)
    new = counter.transform(re.findall("“(.*)”", problem.statement.text))
    found = each("prior", names, np.exp(model.class_log_prior_))
    for word, j in counter.vocabulary_.items():
        for k, name in enumerate(names):
            found[f"P({word} | {name})"] = np.exp(model.feature_log_prob_[k, j])
    found |= each("log score", names, model.predict_joint_log_proba(new)[0])
    return found | decided(names, model.predict_proba(new)[0])


ORACLES = dict(
    enumerate([*[regression] * 2, *[gaussians] * 4, *[one_axis] * 2, categories, text, text], 1)
)


def typed(value):
    """As a student would round it."""
    if isinstance(value, str):
        return value
    return " ".join(f"{round(n, 8):.4g}" for n in np.ravel(value).astype(float))


@pytest.mark.parametrize("kind", KINDS)
def test_every_answer_follows_from_the_statement(kind):
    for serial in range(30):
        problem = Number(kind, serial).problem()
        expected = ORACLES[kind](problem)
        for name in (name for step in problem.steps for name in step.asked):
            if name == "decision":
                assert problem.answer(name) == expected[name]
            else:
                wanted = np.array(expected[name], float)
                np.testing.assert_allclose(problem.answer(name), wanted, 1e-6, 1e-8, err_msg=name)
            if serial < 3:
                assert is_right(problem.verdict(name, typed(expected[name]))), name
        assert all(step.working and step.hint for step in problem.steps)
        posterior = expected.get(f"posterior of {problem.classes[-1]}", 0.9)
        assert 0.0499 < posterior < 0.9501
        assert abs(posterior - expected.get("threshold", 0.5)) > 0.0399


def fingerprint(problem):
    """Its data, whatever the wording."""
    statement = problem.statement
    case = re.findall(r"costs \d|= [a-z]{2,}|“.*”", statement.text)
    given, new = stated(problem)
    return repr((statement.table, given, new.tolist(), case)).encode()


def test_a_number_gives_the_same_problem_for_ever():
    assert Draws("a").integer(0, 999) == int(hashlib.sha256(b"a/0").hexdigest(), 16) % 1000
    assert Number.parse("1-0417").problem().statement.table == [
        ["x", "2", "5", "6", "8", "9"],
        ["y", "5", "4", "8", "9", "9"],
    ]
    problems = [Number(kind, serial).problem() for kind in range(1, 12) for serial in range(5)]
    problems += [
        p for s in Homework("", range(1, 12), ["", ""], SEED).sheets() for _, p in s.problems
    ]
    assert (
        hashlib.sha256(b"".join(map(fingerprint, problems))).hexdigest()[:16] == "97a1d2a9aed42731"
    )


@pytest.mark.parametrize("text", ["3-0417", " 3 – 0417 ", "30417", "03-0417"])
def test_a_number_may_be_typed_loosely(text):
    assert str(Number.parse(text)) == "3-0417"


@pytest.mark.parametrize("text", ["", "17", "1000", "Sheet 17", "12-0001", "0-0001", SEED])
def test_neither_a_sheet_nor_a_seed_is_a_number(text):
    with pytest.raises(Refusal, match="looks like"):
        Number.parse(text)


def test_a_tick_needs_every_value_and_a_solution_follows_a_hint():
    attempt = Attempt(Number(3, 417))
    attempt.answer({"prior of Healthy": "5/8", "prior of Sick": ""})
    assert attempt.place == 0
    attempt.answer({"prior of Healthy": "5/8", "prior of Sick": "37.5%"})
    attempt.help()
    assert attempt.place == 1
    attempt.help()
    assert (attempt.place, attempt.ticks) == (2, 1)
    attempt.answer({"covariance": "8/6 0 0 4/6"})
    assert attempt.outcomes[2].verdicts["covariance"].endswith("This fit divides by N.")


def test_the_bayes_error_may_be_typed_with_phi():
    problem = Number(8, 417).problem()
    (p, low), (q, high), (variance,) = stated(problem)[0]
    error = f"{p}Φ(({low}-18.696)/√{variance}) + {q}*phi((18.696-{high})/√{variance})"
    assert is_right(problem.verdict("Bayes error", error))


def statements(work):
    return [fingerprint(problem) for sheet in work.sheets() for _, problem in sheet.problems]


def test_sheets_follow_from_the_seed_and_not_from_the_names():
    first = statements(Homework("A", [3, 9], ["Ann", "Bo"], SEED))
    assert statements(Homework("B", [3, 9], ["x", "y", "z"], SEED))[:4] == first
    assert not set(statements(Homework("A", [3, 9], ["Ann", "Bo"], new_seed()))) & set(first)


def test_hundreds_of_sheets_differ_in_the_kind_with_fewest_numbers():
    rows = [list(homework.key_rows(s)) for s in Homework("", [8], [""] * 300, SEED).sheets()]
    assert len({tuple(row[-1] for row in sheet) for sheet in rows}) == 300


def test_the_key_is_right_and_safe_in_a_spreadsheet():
    names = ["=1+1", "李 明", 'O"Neil, Jo', ""]
    sheets = list(Homework("", list(KINDS), names, SEED).sheets())
    content = homework.key_table([row for s in sheets for row in homework.key_rows(s)], SEED)
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert {row["name"] for row in rows} == {"'=1+1", *names[1:]}
    assert {row["seed"] for row in rows} == {SEED}
    for row in rows:
        kind = int(row["problem"])
        expected = ORACLES[kind](sheets[int(row["sheet"]) - 1].problems[kind - 1][1])[row["asked"]]
        if row["asked"] == "decision":
            assert row["answer"] == expected
        else:
            given = np.array(row["answer"].strip("[]").replace(";", "").split(), float)
            np.testing.assert_allclose(given, np.ravel(expected).astype(float), 1e-5, 1e-8)


@pytest.mark.parametrize(
    "kinds, names, seed, words",
    [
        ([], ["a"], SEED, "at least one"),
        ([1], [""] * 1001, SEED, "limited"),
        ([1], ["a" * 101], SEED, "one name"),
        ([1], ["a"], "1", "not a seed"),
    ],
)
def test_homework_that_cannot_be_made_is_refused(kinds, names, seed, words):
    with pytest.raises(Refusal, match=words):
        Homework("", kinds, names, seed)


def test_an_earlier_folder_is_never_replaced(tmp_path):
    folders = [
        homework.write_folder(tmp_path, t, {"key.csv": t.encode()}) for t in ("../A", "a", "")
    ]
    assert [folder.name for folder in folders] == ["A", "a (2)", "Homework"]
    assert (tmp_path / "A" / "key.csv").read_bytes() == b"../A"
