"""Problems on naive Bayes that are solved by counting: categories, and words."""

from dataclasses import replace

import numpy as np

from gauss_desktop.document import drawn
from gauss_desktop.teaching.practice import steps
from gauss_desktop.teaching.practice.draws import Draws
from gauss_desktop.teaching.practice.problem import Problem, Statement, Step
from gauss_desktop.words import joined, quoted

# The classes, what a row is, and each column's levels, from the first class's to the second's.
_TABLES = (
    (
        ("Prompt", "Late"),
        "bus journeys",
        {"sky": ("clear", "rain", "snow"), "hour": ("quiet", "rush"), "road": ("open", "works")},
    ),
    (
        ("Cold", "Flu"),
        "patients",
        {"fever": ("none", "mild", "high"), "onset": ("slow", "fast"), "aches": ("no", "yes")},
    ),
    (
        ("Stays", "Leaves"),
        "customers",
        {"visits": ("many", "some", "few"), "plan": ("year", "month"), "calls": ("no", "yes")},
    ),
)
# The classes, what a message is, and the words, from the first class's to the second's.
_CORPORA = (
    (("Ham", "Spam"), "emails", ("lunch", "notes", "today", "offer", "prize")),
    (("Dry", "Wet"), "diary entries", ("picnic", "sun", "wind", "coat", "boots")),
    (("Sport", "Politics"), "headlines", ("goal", "team", "win", "party", "vote")),
)


def categories(draws: Draws) -> Problem:
    names, cases, levels = draws.choice(_TABLES)
    labels = _labels(draws, 3, 6)
    columns = []
    for options in levels.values():
        codes: list[int] = []
        while len(set(codes)) < len(options):
            codes = [_leaning(draws, k, len(options)) for k in labels]
        columns.append(codes)
    case = [f"{column} = {draws.choice(options)}" for column, options in levels.items()]
    study = drawn.categories("", levels, np.transpose(columns), labels, names)
    probe = tuple(float(dummy.replace("=", " = ") in case) for dummy in study.schema.features)
    rows = [
        [column, *(levels[column][code] for code in codes)]
        for column, codes in zip(levels, columns, strict=True)
    ]
    statement = Statement(
        f"Fit naive Bayes to these {len(labels)} {cases}, one to a column. Smooth the counts of "
        f"levels with $α = 1$, but not the priors.\nA new case has {joined(case)}.",
        [*rows, ["class", *(names[k] for k in labels)]],
    )
    study = replace(study, view=replace(study.view, probe=probe))
    return Problem(study, "naive-bayes", statement, _category_steps)


def bernoulli_text(draws: Draws) -> Problem:
    return _text(draws, "bernoulli-nb", "Bernoulli")


def multinomial_text(draws: Draws) -> Problem:
    return _text(draws, "multinomial-nb", "multinomial")


def _labels(draws: Draws, fewest: int, most: int) -> list[int]:
    """The labels of two classes of different sizes."""
    first, second = draws.sample(range(fewest, most + 1), 2)
    return [0] * first + [1] * second


def _leaning(draws: Draws, k: int, size: int) -> int:
    """One of `size` places: more often an early one for class 0, and a late one for class 1."""
    return sorted(draws.integers(0, size - 1, 2))[k]


def _text(draws: Draws, model: str, title: str) -> Problem:
    names, cases, words = draws.choice(_CORPORA)
    labels = _labels(draws, 2, 4)
    texts: list[str] = []
    while len(set(" ".join(texts).split())) < len(words):
        texts = [
            " ".join(words[_leaning(draws, k, len(words))] for _ in range(draws.integer(2, 3)))
            for k in labels
        ]
    chosen = draws.sample(words, 2)
    message = " ".join([*chosen, draws.choice(chosen)])
    study = drawn.messages("", texts, labels, names, message)
    study = replace(study, settings=replace(study.settings, text_model=model))
    statement = Statement(
        f"Fit {title} naive Bayes to these {len(labels)} {cases}, whose vocabulary has "
        f"{len(words)} words. Smooth the counts of words with $α = 1$, but not the priors.\n"
        f"A new one reads {quoted(message)}.",
        [
            [name, *(text for text, label in zip(texts, labels, strict=True) if label == k)]
            for k, name in enumerate(names)
        ],
    )
    return Problem(study, "text", statement, _text_steps)


def _factors(problem: Problem) -> list[str]:
    return [name for name in problem.values if name.startswith("P(")]


def _category_steps(problem: Problem) -> list[Step]:
    return [
        steps.priors(problem, "Priors"),
        Step(
            "Find the probability of each of the new case’s levels, in each class.",
            _factors(problem),
            "Count the class’s cases at that level, and add 1. Divide by the class’s size plus "
            "the number of levels that the feature has.",
            problem.working["The probe’s levels"],
        ),
        Step(
            "For each class, multiply the prior by those probabilities.",
            problem.each("product"),
            "Each product has four factors: the prior, and one for each feature.",
            problem.working["Products"],
        ),
        steps.posterior(problem, "Divide the class’s product by the sum of both products."),
        steps.decision(problem),
    ]


def _text_steps(problem: Problem) -> list[Step]:
    working = problem.working
    counting = (
        "Count the word’s uses in the class, and add 1. Divide by the number of all words in the "
        "class plus the size of the vocabulary."
    )
    multiplying = "A word counts each time that it is used. Absent words do not count."
    if problem.study.settings.text_model == "bernoulli-nb":
        counting = (
            "Count the class’s messages that have the word, and add 1. "
            "Divide by the number of its messages plus 2."
        )
        multiplying = (
            "A word counts once, however often it is used. "
            "Each absent word of the vocabulary gives a factor 1 − P(word | class)."
        )
    return [
        steps.priors(problem, "Counts"),
        Step(
            "Find the probability of each of the new message’s words, in each class.",
            _factors(problem),
            counting,
            working["Word probabilities"],
        ),
        Step(
            "Find each class’s log score: the natural log of its prior times the message’s "
            "probability.",
            problem.each("log score"),
            multiplying,
            [*working["The message as a vector"], *working["Products"], *working["Log scores"]],
        ),
        steps.posterior_from_scores(problem),
        steps.decision(problem),
    ]
