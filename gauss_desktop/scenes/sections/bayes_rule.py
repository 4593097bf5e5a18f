"""Bayes' rule at the probe: likelihood ratio × prior odds = posterior odds."""

import math
from collections.abc import Iterator

from gauss_desktop.models.evidence import compared_pair
from gauss_desktop.models.geometry import Odds, odds_at
from gauss_desktop.scenes.cases import unscored_reason
from gauss_desktop.scenes.controls import BLANK, Cell, Control, Note, Section, Sheet, heading, label
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plots.vectors import class_name
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.typeset import fixed, short

LARGEST_LOG = 600  # Of a number that can be written out.


def probe_odds(frame: Frame) -> Odds | None:
    """The odds of the second class against the first or, with more, of the two likeliest."""
    model = frame.results.classifier
    if model is None or unscored_reason(frame):
        return None
    x = frame.state.probe
    return odds_at(model, x, compared_pair(model.scores(x[None])[0]))


def _exp(log: float) -> Cell:
    if log == math.inf:
        return Cell("∞")
    if math.isfinite(log) and abs(log) > LARGEST_LOG:
        return Cell(f"exp({short(log)})")
    return Cell(short(math.exp(log)), math.exp(log))


def _controls(frame: Frame) -> Iterator[Control]:
    model = frame.results.classifier
    if model is None or (odds := probe_odds(frame)) is None:
        yield Note(unscored_reason(frame) or "There is no fit yet.")
        return
    likelihood = "likelihood" if model.mixture.tables else "density"
    rows = [[BLANK, heading(likelihood), heading("× prior"), heading("= joint")]]
    for place in (1, 0):
        i = odds.pair[place]
        density = float(odds.log_densities[place])
        prior = math.log(model.mixture.priors[i])
        name = cells.class_label(frame, int(frame.results.classes[i]))
        rows.append([name, *map(_exp, (density, prior, density + prior))])
    ratio, prior_odds, posterior = map(_exp, (odds.log_ratio, odds.log_prior, odds.log_posterior))
    rows.append([label("Ratio"), ratio, prior_odds, posterior])
    yield Sheet("Bayes’ rule", rows, (0.22, 0.28, 0.22, 0.28))
    yield Note("Likelihood ratio × prior odds = posterior odds:")
    product = f"{ratio.text} × {prior_odds.text} = {posterior.text}"
    yield Note(f"{product}, so {fixed(odds.share, 3)}", size=13)
    among = ", between the two likeliest classes" if len(frame.results.classes) > 2 else ""
    second = class_name(frame, odds.pair[1], 18)
    yield Note(f"P({second} | x) is odds / (1 + odds){among}.")


def _has_densities(frame: Frame) -> bool:
    return frame.results.spec.accepts_mixture


BAYES_RULE = Section(
    "bayes-rule", "Bayes’ rule at the probe", "working", _controls, open=False, when=_has_densities
)
