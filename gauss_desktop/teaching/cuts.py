"""The working for one feature and two classes: the cuts, and the Bayes error and risk with Φ."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from gauss_desktop.models.cuts import Regions, regions
from gauss_desktop.models.decisions import equal_costs, threshold, with_reject
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.geometry import log_odds_polynomial
from gauss_desktop.scenes.deciding import NO_ANSWER, own_distribution
from gauss_desktop.scenes.formula import Node, Stage, Word, figure, formula, signed
from gauss_desktop.scenes.frame import Frame


def cut_stages(frame: Frame, names: list[Node]) -> Iterator[Stage]:
    model = own_distribution(frame)
    if model is None or model.mixture.means.shape != (2, 1) or not model.used.all():
        return
    working = _Working(frame, model, names)
    yield working.cuts()
    yield working.error()
    if frame.state.has_own_costs:
        yield working.risk()


class _Working:
    def __init__(self, frame: Frame, model: GaussianClassifier, names: list[Node]) -> None:
        self.frame = frame
        self.model = model
        self.mixture = model.mixture
        self.names = names
        self.decimals = frame.state.view.decimals

    def show(self, value: float, scale: float = 0.0) -> Node:
        return figure(float(value), self.decimals, scale)

    def cuts(self) -> Stage:
        costs = self.frame.results.costs
        a, b, c = log_odds_polynomial(self.model, 0, 1).tolist()
        linear = np.ptp(self.mixture.variances) <= 1e-12 * self.mixture.variances.max()
        odds = [self.show(b), "x"]
        if not linear:
            odds = [*formula("#x^{2}", self.show(a)), signed(b, self.decimals), "x"]
        if abs(c) > 1e-12:
            odds.append(signed(c, self.decimals))
        t = threshold(costs)
        lines = [
            formula("g_{#} − g_{#} = #", self.names[1], self.names[0], odds),
            formula(r'# = "log"\frac{t}{1 − t} = #', odds, self.show(np.log(t / (1 - t)), 1)),
        ]
        sd = float(self.mixture.within[0, 0] ** 0.5)
        found = regions(self.model, costs, self.mixture).cuts
        lines += [formula("⇒ x = #", self.show(cut, sd)) for cut in found]
        condition = f"A cut is where the log-odds reach those of the threshold, t = {t:.4g}."
        if not len(found):
            condition += " They never cross it here, so one class is chosen everywhere."
        return Stage("The cuts", lines, condition, "boundary")

    def error(self) -> Stage:
        found = regions(self.model, equal_costs(2), self.mixture)
        errors = found.errors(self.mixture)
        lines = [formula(r"z = \frac{x − μ_{k}}{σ_{k}}")]
        for k, name in enumerate(self.names):
            prior = self.show(self.mixture.priors[k])
            mass = [part for area in self._areas(found, k, 1 - k) for part in (" + ", area)][1:]
            lines.append(
                formula("e_{#} = #·[#] = #", name, prior, mass or "0", self.show(errors[k]))
            )
        lines.append(formula('"Bayes error" = # + # = #', *map(self.show, [*errors, errors.sum()])))
        condition = (
            "Φ(z) is the standard normal’s area below z. Each e is a prior times the area on the "
            "wrong side of the cuts, when all mistakes cost the same."
        )
        return Stage("Bayes error", lines, condition, "boundary")

    def risk(self) -> Stage:
        costs = with_reject(self.frame.results.costs, self.frame.state.reject)
        found = regions(self.model, costs, self.mixture)
        joint = found.joint(self.mixture, costs.shape[1])
        actions = [*self.names, Word(NO_ANSWER)]
        lines = [formula("R = ∑_{k,j} C_{kj} P(k → j)")]
        for k, j in np.argwhere(costs * joint > 0).tolist():
            factors = self.show(costs[k, j]), self.show(self.mixture.priors[k])
            area = self.show(joint[k, j] / self.mixture.priors[k])
            paid = self.show(costs[k, j] * joint[k, j])
            lines.append(formula("# → #:  #·#·# = #", actions[k], actions[j], *factors, area, paid))
            first, *others = self._areas(found, k, j)
            lines.append(formula('    "area" = #', first))
            lines += [formula("        + #", other) for other in others]
        lines.append(formula('"Bayes risk" = #', self.show(found.cost(self.mixture, costs))))
        condition = "Each term is a cost, a prior, and that class’s area where the action is taken."
        return Stage("Bayes risk", lines, condition, "boundary")

    def _areas(self, found: Regions, k: int, action: int) -> Iterator[Node]:
        """Class k's area in each region where an action is taken, in terms of Φ."""
        z = found.standard_edges(self.mixture)[k]
        for (low, high), choice in zip(pairwise(z), found.choices, strict=True):
            if choice == action:
                upper: Node = "1" if high == np.inf else formula("Φ(#)", self.show(high, 1))
                yield upper if low == -np.inf else formula("# − Φ(#)", upper, self.show(low, 1))
