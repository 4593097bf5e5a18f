"""Named numbers, for the notes of lessons and for the presenter's screen."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.document.fitting import fit_classifier
from gauss_desktop.models.conditional import Conditional
from gauss_desktop.models.decisions import Scorer, decide, softmax, two_class_line
from gauss_desktop.scenes.formula import exact
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Text
from gauss_desktop.scenes.plots.bells import mixture_at_probe
from gauss_desktop.scenes.plots.line import along
from gauss_desktop.scenes.plots.regression import own_line, simple_line
from gauss_desktop.scenes.sections.results import count_parameters
from gauss_desktop.scenes.text.reading import reading
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.typeset import percent
from gauss_desktop.teaching.answers import values

# Each gives a number, an array, a text, or None if it is pending or does not exist.
Readouts = dict[str, Callable[[], object]]


def readouts(frame: Frame) -> Readouts:
    def work() -> Readouts:
        found: Readouts = {
            "points": lambda: frame.moments.n,
            "parameters": lambda: count_parameters(frame),
        }
        found |= {name: _constant(value) for name, value in values(frame).items()}
        if frame.study.library:
            read = reading(frame)
            return found | {
                "decision": lambda: (
                    (read and read.decision >= 0 and _name(frame, read.decision)) or None
                )
            }
        return found | (_regression(frame) if frame.schema.regression else _classifier(frame))

    return frame.once("readouts", work)


def _constant(value: object) -> Callable[[], object]:
    return lambda: value


def _name(frame: Frame, i: int) -> str:
    return frame.schema.classes[int(frame.present[i])].name


def _classifier(frame: Frame) -> Readouts:
    fit = frame.fit
    d = len(frame.schema.features)
    if (model := fit.model) is None:
        return {}

    def best() -> float | None:
        settings = replace(
            frame.settings, hand=None, priors=None, estimator=type(frame.settings.estimator)()
        )
        fitted = fit_classifier(frame.schema, settings, frame.moments, frame.model)
        return fitted.model.log_likelihood(fitted.moments) if fitted.model else None

    def error(name: str) -> str | None:
        judged = frame.training(name)
        return percent(1 - judged.counts.trace() / judged.counts.sum()) if judged else None

    def weights(scorer: Scorer | None) -> object:
        return two_class_line(scorer, d)[0] if scorer and len(fit.classes) == 2 else None

    found: Readouts = {
        "decision": lambda: _name(
            frame, int(decide(softmax(model.scores(frame.probe[None])), fit.costs)[0])
        ),
        "training error": lambda: error(frame.model),
        "log-likelihood": lambda: model.log_likelihood(fit.moments),
        "best log-likelihood": best,
        "within": lambda: model.mixture.within,
        "between": lambda: model.mixture.between,
        "total": lambda: model.mixture.within + model.mixture.between,
        "logistic training error": lambda: error("logistic"),
        "logistic w": lambda: weights(frame.scorer("logistic")[0]),
    }
    if frame.mode == "line" and (axis := along(frame)):
        found |= {
            "cuts": lambda: (
                " and ".join(spoken(cut, frame.study.view.decimals) for cut in axis.regions.cuts)
                or "none"
            ),
            "error on this axis": axis.errors.sum,
        }
    return found


def _regression(frame: Frame) -> Readouts:
    if (line := frame.line) is None:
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
    table = np.asarray(value, float)
    if table.size == 1:
        return exact(table.item(), decimals)
    size = float(np.abs(table).max())
    rows = [
        ", ".join(exact(v, decimals, size) for v in row) for row in np.atleast_2d(table).tolist()
    ]
    return f"({rows[0]})" if table.ndim == 1 else f"[{'; '.join(rows)}]"


def fill(text: str, frame: Frame) -> str:
    """Put the current value in place of each {name}, or … while there is none."""
    known = readouts(frame)
    decimals = frame.study.view.decimals
    return re.sub(
        r"\{([^{}]+)\}", lambda m: spoken(known[m[1]]() if m[1] in known else None, decimals), text
    )


def chosen_marks(frame: Frame) -> Iterator[Text]:
    theme = frame.theme
    for i, name in enumerate(n for n in frame.study.view.readouts if n in readouts(frame)):
        text = f"{name}  {spoken(readouts(frame)[name](), frame.study.view.decimals)}"
        yield Text(
            (8, 30 + 27 * i), text, theme.ink, (0, 0), 14, faded(theme.paper, 0.92), theme.rule
        )
