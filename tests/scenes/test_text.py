from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.pipeline import make_pipeline

from gauss_desktop.analysis.metrics import stratified_folds
from gauss_desktop.analysis.validation import Plan, evaluate_classifier
from gauss_desktop.data.columns import TextColumn
from gauss_desktop.data.texts import TextStore
from gauss_desktop.data.tokens import count_words, pieces
from gauss_desktop.document import corpus, drawn, edits, entering
from gauss_desktop.models.decisions import softmax
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.text.message import scored_message
from gauss_desktop.scenes.text.plots import bars
from tests.support import edited

ORACLES = {"bernoulli-nb": BernoulliNB, "multinomial-nb": MultinomialNB}
each_model = pytest.mark.parametrize("name", ORACLES)


def babble(seed, n=120, classes=3):
    rng, labels = np.random.default_rng(seed), np.arange(n) % classes
    texts = [
        " ".join(f"w{w + 3 * k}" for w in rng.zipf(1.4, rng.integers(0, 12)) % 200) for k in labels
    ]
    return drawn.messages("Babble", texts, labels, [str(k) for k in range(classes)]), texts, labels


@pytest.mark.parametrize("name, chance", [("multinomial-nb", 0.68976), ("bernoulli-nb", 0.19107)])
def test_the_tea_example(name, chance):
    assert scored_message(Frame.at_rest(corpus.tea(), name)).posteriors[1] == approx(
        chance, abs=1e-5
    )


@each_model
@pytest.mark.parametrize("alpha", [1, 0.01])
def test_posteriors_match_scikit_learn(name, alpha):
    study, texts, labels = babble(1)
    fit = Frame.at_rest(edited(study, edits.set_options(alpha=alpha)), name).results.text_classifier
    counts = CountVectorizer().fit_transform(texts)
    expected = ORACLES[name](alpha=alpha).fit(counts, labels).predict_proba(counts)
    assert softmax(fit.scores(study.points.messages)) == approx(expected, abs=1e-10)


@each_model
def test_the_vocabulary_is_built_inside_the_folds(name):
    study, texts, labels = babble(2)
    pipeline, split = (
        make_pipeline(CountVectorizer(), ORACLES[name]()),
        PredefinedSplit(stratified_folds(labels, 5, 1)),
    )
    expected = cross_val_predict(pipeline, texts, labels, cv=split, method="predict_proba")
    found = evaluate_classifier(study.settings.spec(name), study.setup, None, study.points, Plan(5))
    assert np.exp(found.evaluation.log_posteriors) == approx(expected, abs=1e-10)


@pytest.mark.parametrize(
    "text, words",
    [
        ("Don't STOP, a_b 42!", ["don", "t", "stop", "a_b", "42"]),
        ("Straße STRASSE", ["strasse", "strasse"]),
        ("cafe\u0301 Café", ["café", "café"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("ΟΔΟΣ οδος 🙂", ["οδοσ", "οδοσ"]),
        ("", []),
    ],
)
def test_words_are_case_folded_runs_with_their_marks(text, words):
    numbers = {}
    assert count_words([text], numbers).sum() == len(words) and set(numbers) == set(words)
    assert [word for _, word in pieces(text) if word] == words
    assert "".join(run for run, _ in pieces(text)) == text


@given(st.integers(0, 10**6), st.sampled_from(list(ORACLES)), st.integers(0, 40))
def test_the_waterfall_adds_up_to_the_log_odds(seed, name, length):
    study = babble(seed, 30)[0]
    message = " ".join(f"w{w}" for w in np.random.default_rng(seed).integers(0, 30, length))
    frame = Frame.at_rest(edited(study, edits.set_view(message=message)), name)
    found = scored_message(frame)
    scores = frame.results.text_classifier.scores(TextColumn.of("text", [message]))[0]
    assert sum(value for _, value in bars(frame, found)) == approx(
        scores[found.pair[1]] - scores[found.pair[0]]
    )


def test_a_very_long_message_keeps_a_proper_posterior():
    study = edited(corpus.tea(), edits.set_view(message="tea " * 100_000))
    assert scored_message(Frame.at_rest(study, "multinomial-nb")).posteriors.tolist() == [0, 1]


def test_edits_count_only_what_changed_and_agree_with_a_fresh_count(monkeypatch):
    study = babble(3)[0]
    study.points.word_counts()
    read = []
    monkeypatch.setattr(
        "gauss_desktop.data.texts.count_words",
        lambda t, n: read.extend(t) or count_words(t, n),
    )

    def rewrite(study):
        cells = {study.schema.recipe.text_column: ["other"]}
        return entering.enter(study, np.array([4]), cells, float)(study)

    for edit in (
        corpus.write_message("new w1", 1),
        rewrite,
        edits.relabel(np.arange(9), 2),
        edits.delete(np.arange(20, 50)),
    ):
        study = edited(study, edit)
        tally = study.points.word_counts()
    assert read == ["new w1", "other"]
    messages = study.points.messages
    uncounted = replace(messages, store=TextStore(messages.store.texts))
    fresh = replace(study.points, messages=uncounted).word_counts()
    assert all(np.array_equal(a, b) for a, b in zip(tally, fresh, strict=True))


@pytest.mark.parametrize(
    "settings, words",
    [
        ({"max_words": 3}, {"tea", "jade", "rice"}),
        ({"min_count": 2}, {"tea"}),
        ({"min_count": 9}, set()),
    ],
)
def test_the_vocabulary_can_be_limited(settings, words):
    study = edited(corpus.tea(), edits.set_options(**settings))
    frame = Frame.at_rest(study, "multinomial-nb")
    assert set(frame.results.text_classifier.vocabulary.words()) == words
    assert len(words) > 1 or scored_message(frame).posteriors == approx([0.25, 0.75])
