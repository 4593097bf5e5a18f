"""The derivation of naive Bayes for text."""

from functools import partial

from gauss_desktop.scenes.formula import Stage, Word, array, formula, signed
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.text.message import scored_message, text_spec
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.teaching.stages import class_words, decision_stages, stop_stage
from gauss_desktop.teaching.word_vectors import product_stage, vector_stage

_MAX_WORDS = 4


def text_stages(frame: Frame) -> list[Stage]:
    found = scored_message(frame)
    if found is None:
        return []
    decimals = frame.state.view.decimals
    model = found.classifier
    counted = model.counts
    assert counted is not None
    show = partial(array, decimals=decimals)
    listed = sorted(found.pair)
    size = model.probabilities.shape[1]
    names = class_words(frame)
    alpha = show(text_spec(frame).alpha)
    evidence = found.evidence
    counts = counted.presences if model.bernoulli else counted.occurrences
    totals = counted.sizes if model.bernoulli else counts.sum(1)

    priors = [
        formula(
            "N_{#} = #,   π_{#} = #",
            names[i],
            str(counted.sizes[i]),
            names[i],
            show(model.priors[i]),
        )
        for i in listed
    ]
    chances = [
        formula(
            r"P(w | k) = \frac{n_{kw} + α}{#},   V = #",
            formula("N_{k} + 2α" if model.bernoulli else "n_{k} + αV"),
            str(size),
        )
    ]
    chances += [
        formula(
            r"P(# | #) = \frac{# + #}{# + #·#} = #",
            Word(clipped(word, 12)),
            names[i],
            str(counts[i, place]),
            alpha,
            str(totals[i]),
            str(2 if model.bernoulli else size),
            alpha,
            show(model.probabilities[i, place]),
        )
        for word, place in zip(found.words[:_MAX_WORDS], found.places, strict=False)
        for i in listed
    ]
    unit = (
        "messages of the class that have the word"
        if model.bernoulli
        else "uses of the word in the class"
    )
    scores = evidence.scores
    sums = [formula('g_{k} = "log " π_{k} + ∑_{w∈x} "log " P(w | k)')]
    if model.bernoulli:
        sums.append(formula('+ ∑_{w∉x} "log"(1 − P(w | k))'))
    for i in listed:
        absent = signed(evidence.absent[i], decimals) if model.bernoulli else ""
        sums.append(
            formula(
                "g_{#} = ### = #",
                names[i],
                show(evidence.prior[i]),
                signed(evidence.words[i].sum(), decimals),
                absent,
                show(scores[i]),
            )
        )
    stages = [
        Stage("Counts", priors, "Each class needs a message.", "prior"),
        Stage(
            "Word probabilities",
            chances,
            f"n counts {unit}. With α = 0, a count of zero rules the class out.",
            "words",
        ),
        vector_stage(found),
        product_stage(frame, found),
        Stage(
            "Log scores",
            sums,
            "Given the class, words are taken to be independent. Unknown words are ignored.",
            "evidence",
        ),
    ]
    if found.posteriors is None:
        return [*stages, stop_stage("The message is impossible under every class.")]
    costs = frame.results.costs
    return [*stages, *decision_stages(frame, names, listed, scores, found.posteriors, costs)]
