"""The derivation of naive Bayes with categories, as a product of fractions."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from gauss_desktop.models.categories import CountTable
from gauss_desktop.models.evidence import Evidence
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.cases import name_and_value, probe_evidence, unscored_reason
from gauss_desktop.scenes.formula import Frac, Node, Stage, Word, array, formula
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections.bayes_rule import LARGEST_LOG
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.teaching.stages import (
    MAX_LISTED_CLASSES,
    class_words,
    decision_stage,
    decision_stages,
    exponential,
    product_lines,
    stop_stage,
)

MAX_FACTORS = 8  # Any further ones are written as one.
_PER_LINE = 5


def has_tables(frame: Frame) -> bool:
    classifier = frame.results.classifier
    return classifier is not None and bool(classifier.mixture.tables)


class _Derivation:
    def __init__(self, frame: Frame, mixture: Mixture, evidence: Evidence) -> None:
        self.frame = frame
        self.mixture = mixture
        self.evidence = evidence
        self.show = partial(array, decimals=frame.state.view.decimals)
        self.exp = partial(exponential, decimals=frame.state.view.decimals)
        self.names = class_words(frame)
        many = len(self.names) > MAX_LISTED_CLASSES
        self.listed = sorted(evidence.pair) if many else list(range(len(self.names)))
        self.tables = {table.start: table for table in mixture.tables}
        self.written = evidence.places[:MAX_FACTORS].tolist()

    def priors(self) -> Stage:
        each = [formula("π_{#} = #     ", self.names[i], self._prior(i)) for i in self.listed]
        lines: list[list[Node]] = [[*each[start : start + 2]] for start in range(0, len(each), 2)]
        model = self.frame.results.model
        counted = model is not None and not model.own_priors
        condition = "Each class’s share of the rows." if counted else "The priors that you set."
        return Stage("Priors", lines, condition, "prior")

    def levels(self) -> Stage:
        places = [place for place in self.written if place in self.tables]
        by_hand = self.frame.state.settings.manual is not None
        alpha = self.frame.results.spec.smoothing
        lines = []
        if not by_hand:
            general = r"P(v | k) = \frac{n_{kv} + α}{N_{k} + αL},   α = #"
            lines.append(formula(general, self.show(alpha)))
        for place in places:
            table = self.tables[place]
            j = self.evidence.level(place)
            lines.append([Word(clipped(self.evidence.categories[place].column, 28))])
            for i in self.listed:
                level = Word(clipped(self.evidence.categories[place].levels[j], 12))
                line = formula("   P(# | #) = ", level, self.names[i])
                if table.counts is not None and alpha and table.possible[j]:
                    line += [self._smoothing(table, i, j), " = "]
                lines.append([*line, self._factor(i, place)])
        condition = "n counts the class’s rows at the level, and L the column’s levels."
        if by_hand:
            condition = "Set by hand, not estimated."
        return Stage("The probe’s levels", lines, condition, "evidence")

    def densities(self) -> Iterator[Stage]:
        if not (places := [place for place in self.written if place not in self.tables]):
            return
        lines = [formula(r"f(x | k) = \frac{1}{σ_{k}(2π)^{1/2}} e^{−(x − μ_{k})^{2}/2σ_{k}^{2}}")]
        for place in places:
            name, value = name_and_value(self.frame, self.evidence, place)
            lines.append([Word(clipped(name, 28))])
            for i in self.listed:
                mean = self.show(self.mixture.means[i, place])
                sd = self.show(self.mixture.variances[i, place] ** 0.5)
                lines.append(formula("   μ_{#} = #,  σ = #", self.names[i], mean, sd))
                density = self._factor(i, place)
                lines.append(formula("   f(# | #) = #", value, self.names[i], density))
        condition = "A number has a Gaussian in each class, and its density is its factor."
        yield Stage("The probe’s numbers", lines, condition, "ellipses")

    def products(self) -> Stage:
        lines = [formula("s_{k} = π_{k} ∏_{j} P(x_{j} | k)")]
        for i in self.listed:
            factors = [self._prior(i), *(self._factor(i, place) for place in self.written)]
            if len(self.written) < len(self.evidence.places):
                factors.append(self.exp(self.evidence.logs[i, len(self.written) :].sum()))
            product = self.exp(self.evidence.scores[i])
            lines += product_lines(self.names[i], factors, product, _PER_LINE)
        condition = "Given the class, the features are taken to be independent."
        if len(self.written) < len(self.evidence.places):
            condition += " The last factor is the product of all the other features’."
        return Stage("Products", lines, condition, "evidence")

    def posterior(self, posteriors: Floats) -> Iterator[Stage]:
        scores = self.evidence.scores
        costs = self.frame.results.costs
        if abs(scores.max()) > LARGEST_LOG:
            yield Stage("Log scores", [formula('g_{k} = "log " s_{k}')], "", "evidence")
            yield from decision_stages(
                self.frame, self.names, self.listed, scores, posteriors, costs
            )
            return
        total = self.exp(np.logaddexp.reduce(scores))
        lines = [formula(r"P(k | x) = \frac{s_{k}}{∑_{j} s_{j}}")]
        for i in self.listed:
            share = Frac(self.exp(scores[i]), total)
            lines.append(
                formula("P(# | x) = # = #", self.names[i], share, self.show(posteriors[i]))
            )
        yield Stage("Posterior", lines, "Each product’s share of their sum.", "probe")
        yield decision_stage(self.frame, self.names, self.listed, posteriors, costs)

    def _prior(self, i: int) -> Node:
        model = self.frame.results.model
        if model is None or model.own_priors:
            return self.show(self.mixture.priors[i])
        return Frac(str(model.counts[i]), str(model.n))

    def _smoothing(self, table: CountTable, i: int, j: int) -> Node:
        assert table.counts is not None
        alpha = self.show(self.frame.results.spec.smoothing)
        rows = self.show(table.counts[i].sum())
        levels = str(table.possible.sum())
        return Frac(
            [self.show(table.counts[i, j]), " + ", alpha], [rows, " + ", alpha, "·", levels]
        )

    def _factor(self, i: int, place: int) -> Node:
        """A level's is a fraction that is not reduced, so that its counts can be seen."""
        table = self.tables.get(place)
        if table is None or table.counts is None:
            return self.exp(self.evidence.logs[i, self.written.index(place)])
        padded = table.counts[i] + self.frame.results.spec.smoothing * table.possible
        return Frac(self.show(padded[self.evidence.level(place)]), self.show(padded.sum()))


def naive_bayes_stages(frame: Frame) -> list[Stage]:
    mixture = frame.results.mixture
    assert mixture is not None
    if (evidence := probe_evidence(frame)) is None:
        return [stop_stage("A term cannot be computed at the probe.")]
    working = _Derivation(frame, mixture, evidence)
    stages = [working.priors(), working.levels(), *working.densities(), working.products()]
    if evidence.posteriors is None:
        return [*stages, stop_stage(unscored_reason(frame))]
    return [*stages, *working.posterior(evidence.posteriors)]
