"""Named numbers, for the notes of lessons and for the presenter's screen."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.models.conditional import Conditional
from gauss_desktop.models.decisions import two_class_line
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.logistic import LogisticRegression
from gauss_desktop.scenes.cases import unscored_reason
from gauss_desktop.scenes.deciding import decision_name
from gauss_desktop.scenes.formula import exact
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Text
from gauss_desktop.scenes.plots.bells import mixture_at_probe
from gauss_desktop.scenes.plots.marginal import along
from gauss_desktop.scenes.plots.regression import own_line, simple_line
from gauss_desktop.scenes.sections.results import count_parameters
from gauss_desktop.scenes.text.message import scored_message
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.typeset import percent
from gauss_desktop.teaching.answers import values
from gauss_desktop.teaching.statistics import (
    Readouts,
    Share,
    decision_numbers,
    gaussian_numbers,
    regression_numbers,
)


def readouts(frame: Frame) -> Readouts:
    """The numbers that this frame has, by name. Those that cost much are worked out on request."""
    found: Readouts = {
        "points": lambda: frame.results.moments.n,
        "parameters": lambda: count_parameters(frame),
    }
    found |= {name: _constant(value) for name, value in values(frame).items()}
    if frame.state.study.kind == "text":
        message = scored_message(frame)
        decision = None
        if message and message.posteriors is not None:
            decision = decision_name(frame, message.posteriors)
        return found | decision_numbers(frame) | {"decision": _constant(decision)}
    if frame.state.schema.regression:
        return found | _regression(frame) | regression_numbers(frame)
    more = decision_numbers(frame) | gaussian_numbers(frame)
    return found | _classifier(frame) | {n: v for n, v in more.items() if n not in found}


def _constant(value: object) -> Callable[[], object]:
    return lambda: value


def _classifier(frame: Frame) -> Readouts:
    results = frame.results
    d = len(frame.state.schema.features)
    if (model := results.classifier) is None:
        return {}

    def best() -> float | None:
        plain = results.variant(type(results.spec)(), replace(results.fitted_setup, priors=None))
        moments = results.moments.select(np.flatnonzero(results.moments.counts))
        return plain.log_likelihood(moments) if plain else None

    def weights(name: str) -> object:
        fit = results.fit_of(name)
        if isinstance(fit, FittedModel) and len(fit.classes) == 2:
            return two_class_line(fit.parameters, d)[0]
        return None

    found: Readouts = {
        "decision": lambda: decision_name(frame, results.probe_posteriors[0]),
        "log-likelihood": lambda: results.log_likelihood,
        "best log-likelihood": best,
        "logistic w": lambda: weights(LogisticRegression.name),
    }
    if not results.moments.diagonal:
        found |= {
            "within": lambda: model.mixture.within,
            "between": lambda: model.mixture.between,
            "total": lambda: model.mixture.within + model.mixture.between,
        }
    if unscored_reason(frame):
        found["decision"] = _constant("none")
    if frame.state.mode == "line" and (axis := along(frame)):
        found |= {
            "cuts": lambda: (
                " and ".join(spoken(cut, frame.state.view.decimals) for cut in axis.regions.cuts)
                or "none"
            ),
            "error on this axis": lambda: None if axis.errors is None else axis.errors.sum(),
        }
    return found


def _regression(frame: Frame) -> Readouts:
    if (line := frame.results.line) is None:
        return {}

    def own_sse() -> float:
        _, intercept, slope = own_line(frame)
        return simple_line(frame).sse_of(intercept, np.array([slope]))

    given = line.conditional_log_likelihood
    found: Readouts = {
        "R²": lambda: line.r_squared,
        "SSE of your line": own_sse,
        "reverse slope": lambda: simple_line(frame, reverse=True).coefficients,
        "log-likelihood of y given x": lambda: given,
        "log-likelihood of x": lambda: line.feature_log_likelihood,
        "joint log-likelihood": lambda: (
            None if given is None else given + line.feature_log_likelihood
        ),
        "shared mean from y given x": lambda: line.mean[-1],
        "shared mean from the joint": line.mean.mean,
    }
    if isinstance(shape := mixture_at_probe(frame), Conditional):
        found |= {
            "mixture mean": lambda: shape.mean,
            "mixture median": lambda: shape.median,
            "mixture mode": lambda: shape.mode,
        }
    return found


def spoken(value: object, decimals: int) -> str:
    if value is None or isinstance(value, str):
        return value or "…"
    if isinstance(value, Share):
        return percent(value)
    table = np.asarray(value, float)
    if table.size == 1:
        return exact(table.item(), decimals)
    size = float(np.abs(table).max())
    rows = [
        ", ".join(exact(v, decimals, size) for v in row) for row in np.atleast_2d(table).tolist()
    ]
    return f"({rows[0]})" if table.ndim == 1 else f"[{'; '.join(rows)}]"


def chosen_marks(frame: Frame) -> Iterator[Text]:
    theme = frame.state.theme
    chosen = frame.state.view.readouts
    known = readouts(frame) if chosen else {}
    for i, name in enumerate(n for n in chosen if n in known):
        text = f"{name}  {spoken(known[name](), frame.state.view.decimals)}"
        yield Text(
            (8, 30 + 27 * i), text, theme.ink, (0, 0), 14, faded(theme.paper, 0.92), theme.rule
        )
