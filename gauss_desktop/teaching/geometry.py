"""Bayes' rule as odds, and the steps behind each picture of the geometry that is on show."""

from collections.abc import Iterator
from functools import partial

from gauss_desktop.models.geometry import log_odds_polynomial
from gauss_desktop.scenes.formula import Node, Stage, array, formula, signed
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plots import pooling, vectors
from gauss_desktop.scenes.plots.marginal import along
from gauss_desktop.scenes.sections.bayes_rule import probe_odds
from gauss_desktop.teaching.stages import MAX_LISTED_CLASSES, class_word, exponential


def geometry_stages(frame: Frame) -> list[Stage]:
    parts = _eigenvectors, _direction, _log_odds, _pooling
    return [stage for part in parts for stage in part(frame)]


def with_odds(frame: Frame, stages: list[Stage]) -> list[Stage]:
    """A classifier's stages, with Bayes' rule as odds before the last, which is the decision."""
    return [*stages[:-1], *_bayes_rule(frame), *stages[-1:]]


def _on_axes(frame: Frame) -> str:
    plane = frame.results.plane
    return "" if plane.complete and plane.columns else " In the plot’s own coordinates."


def _bayes_rule(frame: Frame) -> Iterator[Stage]:
    if (odds := probe_odds(frame)) is None:
        return
    decimals = frame.state.view.decimals
    exp = partial(exponential, decimals=decimals)
    first, second = (class_word(frame, i) for i in odds.pair)
    lines = [
        formula("f_{#}(x) = #", name, exp(log))
        for name, log in zip((first, second), odds.log_densities.tolist(), strict=True)
    ]
    posterior = exp(odds.log_posterior)
    lines += [
        formula(r'"odds" = \frac{f_{#}(x)}{f_{#}(x)} × \frac{π_{#}}{π_{#}}', *[second, first] * 2),
        formula('"odds" = # × # = #', exp(odds.log_ratio), exp(odds.log_prior), posterior),
    ]
    condition = "Likelihood ratio × prior odds = posterior odds."
    share = formula(r'\frac{"odds"}{1 + "odds"} = #', array(odds.share, decimals))
    if len(frame.results.classes) == 2:
        share = [*formula("P(# | x) = ", second), *share]
    else:
        condition += " This is between the two likeliest classes alone."
    yield Stage("Bayes’ rule as odds", [*lines, share], condition, "probe")


def _eigenvectors(frame: Frame) -> Iterator[Stage]:
    if not (axes := vectors.shown_axes(frame)):
        return
    show = partial(array, decimals=frame.state.view.decimals)
    shared = frame.results.structure == "pooled"
    lines = [formula('Σv = λv,   λ^{2} − λ "tr " Σ + |Σ| = 0')]
    for i in list(axes)[:1] if shared else axes:
        values, directions = axes[i]
        sigma: Node = "Σ" if shared else formula("Σ_{#}", class_word(frame, i))
        trace = show(values.sum())
        lines.append(formula('"tr " # = #,   |#| = #', sigma, trace, sigma, show(values.prod())))
        for j, place in enumerate("12"):
            vector = show(directions[j])
            lines.append(formula("λ_{#} = #,   v_{#} = #", place, show(values[j]), place, vector))
    condition = "λ is the variance along v, so the ellipse at distance 1 reaches √λ that way."
    yield Stage("Eigenvectors", lines, condition + _on_axes(frame), "eigenvectors")


def _direction(frame: Frame) -> Iterator[Stage]:
    if (found := vectors.shown_direction(frame)) is None:
        return
    show = partial(array, decimals=frame.state.view.decimals)
    first, second = (class_word(frame, i) for i in found.pair)
    lines = [
        formula("μ_{#} − μ_{#} = #", second, first, show(found.gap)),
        formula("w = # # = #", show(found.precision), show(found.gap), show(found.w)),
    ]
    condition = (
        "The inverse of Σ turns w away from the direction in which the classes spread most. "
        "The boundary between the two is at right angles to w."
    )
    yield Stage("w and the means", lines, condition + _on_axes(frame), "direction")


def _log_odds(frame: Frame) -> Iterator[Stage]:
    shown = frame.state.shows("log-odds") and frame.state.mode == "line"
    if not shown or (found := along(frame)) is None:
        return
    decimals = frame.state.view.decimals
    count = len(frame.results.classes)
    lines = []
    for i in range(1, count) if count <= MAX_LISTED_CLASSES else [max(frame.results.picked, 1)]:
        a, b, c = log_odds_polynomial(found.model, 0, i).tolist()
        terms = formula("# x", array(b, decimals))
        if a:
            terms = formula("# x^{2}# x", array(a, decimals), signed(b, decimals))
        names = class_word(frame, i), class_word(frame, 0)
        template = r'"log" \frac{P(# | x)}{P(# | x)} = ##'
        lines.append(formula(template, *names, terms, signed(c, decimals)))
    condition = "A line if the classes share a variance, and a parabola if they do not."
    if not frame.results.spec.accepts_mixture:
        condition = "This model takes the log-odds to be a line."
    yield Stage("Log-odds", lines, condition + _on_axes(frame), "log-odds")


def _pooling(frame: Frame) -> Iterator[Stage]:
    if not frame.state.shows("pooling") or pooling.why_not_pooled(frame):
        return
    show = partial(array, decimals=frame.state.view.decimals)
    lost = len(frame.results.classes) if pooling.is_unbiased(frame) else 0
    divisor = max(frame.results.moments.n - lost, 1)
    pooled = pooling.plain_estimate(frame, "pooled").covariances[0]
    lines = [
        formula('r_{i} = x_{i} − μ_{k},   S = ∑_{i} r_{i} r_{i}^{"T"}'),
        formula(r"Σ = \frac{1}{#} # = #", str(divisor), show(divisor * pooled), show(pooled)),
    ]
    condition = "Each row less its own class’s mean, before any regularisation."
    yield Stage("Pooled residuals", lines, condition + _on_axes(frame), "pooling")
