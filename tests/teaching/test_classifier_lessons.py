"""The numbers of the lessons on boundaries, ROC, categories and words, worked out again."""

import csv
from fractions import Fraction
from functools import partial
from itertools import product
from math import prod

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.spatial.distance import mahalanobis
from scipy.special import expit
from scipy.stats import multivariate_normal, norm
from sklearn.datasets import load_iris, load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import BernoulliNB, GaussianNB, MultinomialNB

from gauss_desktop.locations import RESOURCES
from gauss_desktop.teaching.live_numbers import LiveNumbers
from gauss_desktop.teaching.marking import mark, scene_frame
from tests.ui.lesson_driver import listed


def check(lesson, number, live=None, *, truth=None, says=(), within=1e-6):
    """A step's live numbers at its end, its right answer, and what is typed in its prose."""
    step = listed(lesson).lesson.steps[number - 1]
    numbers = LiveNumbers(scene_frame(step.scenes[-1]))
    for name, value in (live or {}).items():
        assert numbers.evaluate(f"{{{name}}}") == pytest.approx(value, abs=within), name
    if truth is not None:
        assert mark(step.question, None, numbers).truth == pytest.approx(truth)
    prose = " ".join(f"{step.note} {step.answer} {step.question}".split())
    for words in says:
        assert words in prose


def rows_of(file, *complete):
    with (RESOURCES / "samples" / file).open(encoding="utf-8") as text:
        rows = list(csv.DictReader(text, delimiter="\t" if file.endswith("tsv") else ","))
    return [row for row in rows if all(row[name] not in ("", "NA") for name in complete)]


def pear_log_odds(fruit, correlation):
    density = partial(multivariate_normal.logpdf, fruit, cov=[[1, correlation], [correlation, 1]])
    return density([7, 9]) - density([7, 7])


def test_why_the_boundary_is_straight():
    step = partial(check, "boundary-is-straight")
    step(1, {"cut": 8, "w": 2, "b": -16}, truth=[norm.logpdf(9.5, 9) - norm.logpdf(9.5, 7)])
    inverse = np.linalg.inv([[1, 0.8], [0.8, 1]])
    step(2, dict(zip(["w[1]", "w[2]"], inverse @ [0, 2], strict=True)))
    ring = [9, 8.5]
    distances = {
        "distance of Apple": mahalanobis(ring, [7, 7], inverse),
        "distance of Pear": mahalanobis(ring, [7, 9], inverse),
        "posterior of Apple": expit(-pear_log_odds(ring, 0.8)),
    }
    step(3, distances, says=[f"{np.hypot(2, 1.5):.1f} from", f"{np.hypot(2, 0.5):.2f} from"])
    step(4, distances)
    step(5, truth=[7, 8])
    assert [pear_log_odds([7, 8], r) for r in (0.8, -0.5)] == pytest.approx([0, 0])
    step(6, {"correlation": brentq(partial(pear_log_odds, ring), 0, 0.8), "log-odds": 0})
    b = pear_log_odds([0, 0], 0.25)
    step(7, {"b": b + np.log(4), "w[2]": pear_log_odds([0, 1], 0.25) - b})
    near, far = (np.exp(-pear_log_odds([7, height], 0.25)) for height in (7.5, 7))
    step(8, truth=[far], says=[f"{near:.1f} to 1"])


def test_two_cuts_and_far_from_the_data():
    step = partial(check, "qda-two-cuts")

    def cut(mean, low, high):
        return brentq(lambda x: norm.logpdf(x, mean, 2) - norm.logpdf(x), low, high)

    step(1, {"cut[1]": cut(0, -5, 0), "cut[2]": cut(0, 0, 5)})
    step(2, truth=[norm.pdf(0, 0, 3) / (norm.pdf(0, 0, 3) + norm.pdf(0))])
    short = expit(norm.logpdf(-4, 3, 2) - norm.logpdf(-4))
    step(3, {"posterior of Old": short}, truth=[cut(3, -9, 0)])
    assert short > 0.5
    meeting = Fraction(norm.pdf(0) / (norm.pdf(0) + norm.pdf(0, 0, 2))).limit_denominator(99)
    step(4, {"posterior of Old": 0.35 / 0.65}, says=[f"share of {meeting}"])
    density = partial(multivariate_normal.logpdf, [-8, 0])
    leaked = expit(density([3, 0], 4) - density([0, 0]))
    step(6, {"distance of New": 8, "distance of Old": 11 / 2, "posterior of Old": leaked})
    assert leaked > 0.9999
    wines, cultivars = load_wine(return_X_y=True)
    entries = len(np.triu_indices(wines.shape[1])[0])
    counts = [f"{len(wines)} Italian", f"only {np.bincount(cultivars).min()}", f"its {entries}"]
    step(7, truth=[3 * entries], says=[*counts, f"{entries - 13} covariances"])


def rates(cut, mean, prevalence=0.5):
    caught, alarms = norm.sf(cut, mean), norm.sf(cut)
    right = prevalence * caught
    return {
        "cut": cut,
        "sensitivity": caught,
        "specificity": 1 - alarms,
        "PPV": right / (right + (1 - prevalence) * alarms),
    }


def test_roc_and_prevalence():
    step = partial(check, "roc-and-prevalence")
    step(1, rates(1 - np.log(4) / 2, 2), says=[f"from {100 * norm.cdf(1):.1f}"])
    step(2, rates(1 + np.log(4) / 2, 2))
    step(3, {"AUC": norm.cdf(2 / 2**0.5)}, says=[f"is {100 * norm.cdf(1):.0f}"], within=1e-4)
    step(4, rates(1.5, 3) | {"AUC": norm.cdf(3 / 2**0.5)}, within=1e-4)
    assert round(norm.ppf(0.98) * 2**0.5) == 3
    rare = rates(1.5, 3, 0.01)
    step(5, rare | {"AUC": norm.cdf(3 / 2**0.5)}, within=1e-4)
    blocked = f"{100 * norm.sf(1.5, 3):.0f} + {9900 * norm.sf(1.5):.0f}"
    step(6, truth=[rare["PPV"]], says=[blocked, f"was {100 * rates(1.5, 3)['PPV']:.0f}"])
    step(7, rates(1.5 + np.log(99 / 5) / 3, 3, 0.01))


def test_the_sex_of_penguins():
    birds = rows_of("penguins.csv", "sex", "body_mass_g")
    male = [bird["sex"] == "male" for bird in birds]

    def area(*columns):
        values = [[float(bird[name]) for name in columns] for bird in birds]
        folds = StratifiedKFold(10, shuffle=True, random_state=0)
        model = LinearDiscriminantAnalysis()
        scores = cross_val_predict(model, values, male, cv=folds, method="decision_function")
        return roc_auc_score(male, scores)

    before = LiveNumbers(scene_frame(listed("roc-and-prevalence").lesson.steps[7].scene))
    assert before.evaluate("{AUC}") == pytest.approx(area("body_mass_g"), abs=0.01)
    assert 0 < area("body_mass_g") - area("bill_depth_mm") < 0.05
    check("roc-and-prevalence", 8, {"AUC": area("body_mass_g", "bill_depth_mm")}, within=0.01)


def test_counting_the_tennis_table():
    step = partial(check, "categories")
    days = rows_of("tennis.csv")
    levels = {name: {day[name] for day in days} for name in days[0] if name != "play"}

    def share(play, name, level, alpha=0):
        seen = [day[name] for day in days if day["play"] == play]
        return (seen.count(level) + alpha) / (len(seen) + alpha * len(levels[name]))

    def joint(play, weather, alpha=0):
        shares = (share(play, *pair, alpha) for pair in zip(levels, weather, strict=True))
        return prod(shares) * np.mean([day["play"] == play for day in days])

    def no_tennis(*weather, alpha=0):
        no = joint("no", weather, alpha)
        return no / (no + joint("yes", weather, alpha))

    step(1, truth=[share("no", "humidity", "high")])
    ratio = share("no", "wind", "strong") / share("yes", "wind", "strong")
    step(2, truth=[ratio], says=[f"= {ratio:.1f}", f"{np.log(ratio):.2f} towards"])
    saturday = ("sunny", "cool", "high", "strong")
    assert saturday not in {tuple(day.values())[:4] for day in days}
    no, yes = joint("no", saturday), joint("yes", saturday)
    without_priors = f"{no / 5 / (no / 5 + yes / 9):.3f}"
    products = {"product of no": no, "product of yes": yes}
    step(3, products, truth=[no_tennis(*saturday)], says=[without_priors])
    chances = sorted(no_tennis(*weather) for weather in product(*levels.values()))
    step(4, {"posterior of no": chances[-1]}, says=[f"{len(chances)} kinds"])
    assert chances[-2] < 0.9 < chances[-1]
    overcast = ("overcast", "hot", "high", "strong")
    step(5, {"posterior of no": no_tennis(*overcast)})
    smoothed = share("no", "outlook", "overcast", 1)
    step(6, {"posterior of no": no_tennis(*overcast, alpha=1)}, truth=[smoothed])


def test_dummies_for_the_species():
    birds = rows_of("penguins.csv", "bill_length_mm")
    depths = [float(bird["bill_depth_mm"]) for bird in birds]
    values = np.array(
        [
            [
                float(bird["bill_length_mm"]),
                *(bird["species"] == s for s in ("Chinstrap", "Gentoo")),
            ]
            for bird in birds
        ]
    )
    fit = LinearRegression().fit(values, depths)
    assert LinearRegression().fit(values[:, :1], depths).coef_[0] < 0 < fit.coef_[0]
    check("categories", 7, {"prediction": fit.predict([[45, 0, 0]])[0]})
    gentoo = fit.predict([[55, 0, 1]])[0]
    check("categories", 8, truth=[55, gentoo], says=[f"by {-fit.coef_[2]:.1f} mm"])


def chance_of_spam(model, texts, spam, message):
    words = CountVectorizer(token_pattern=r"\w+").fit(texts)
    return model.fit(words.transform(texts), spam).predict_proba(words.transform([message]))[0, 1]


def test_words_and_smoothing():
    step = partial(check, "words-and-smoothing")
    flowers, species = load_iris(return_X_y=True)
    lengths = flowers[:, [0, 2]]
    models = {"qda training error": QuadraticDiscriminantAnalysis(), "training error": GaussianNB()}
    step(1, {n: 1 - m.fit(lengths, species).score(lengths, species) for n, m in models.items()})

    genuine = ["lunch today", "cash for lunch", "big win today"]
    spam = ["win cash", "win win prize", "win cash prize"]
    inbox = partial(chance_of_spam, texts=genuine + spam, spam=[0, 0, 0, 1, 1, 1])
    bag = " ".join(spam).split()
    vocabulary = {*bag, *" ".join(genuine).split()}
    step(2, {"P(win | Genuine)": 1 / 8}, truth=[bag.count("win") / len(bag)])
    chance = inbox(MultinomialNB(alpha=1e-10), message="win cash win")
    step(3, {"posterior of Spam": chance}, truth=[chance / (1 - chance)])
    step(4, {"posterior of Spam": 0})
    smoothed = {
        "posterior of Spam": inbox(MultinomialNB(), message="win cash win lunch"),
        "P(lunch | Genuine)": 3 / 15,
    }
    step(5, smoothed, truth=[1 / (len(bag) + len(vocabulary))])
    counted, present = (
        inbox(model, message="win win win lunch today")
        for model in (MultinomialNB(), BernoulliNB())
    )
    step(6, {"posterior of Spam": present}, says=[f"a {100 * counted:.0f}"])

    messages = rows_of("spam.tsv")
    texts, labels = ([row[name] for row in messages] for name in ("text", "class"))
    message = "see you at lunch, click now to claim a free prize"
    chance = chance_of_spam(MultinomialNB(), texts, labels, message)
    step(7, {"posterior of spam": chance}, says=[f"{len(texts)} made-up"], within=1e-4)
