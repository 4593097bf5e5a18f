"""The ideas behind a regression line: other lines, intervals, likelihoods and mixtures."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.analysis.coefficients import AFTER_RIDGE
from gauss_desktop.document import edits
from gauss_desktop.models.conditional import Conditional
from gauss_desktop.models.regression import noise_log_likelihood
from gauss_desktop.scenes.controls import (
    Control,
    Note,
    Section,
    Sheet,
    facts,
    heading,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plots.bells import mixture_at_probe
from gauss_desktop.scenes.plots.regression import own_line, simple_line
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.regression import likelihood_cell, plus_or_minus


def _set_own(frame: Frame, intercept: float, slope: float) -> edits.Edit:
    x0, x1 = own_line(frame)[0][:, 0].tolist()
    return edits.set_view(own_line=(x0, intercept + slope * x0, x1, intercept + slope * x1))


def _lines(frame: Frame) -> Iterator[Control]:
    yield cells.switches(frame, {"own": "Your line", "reverse": "x on y", "squares": "Squares"})
    if frame.results.line is None:
        return
    best = simple_line(frame)
    x, y = frame.results.plane.show(frame.results.raw_spreads).tolist()
    lines = {
        "ridge" if best.ridge else "best": (best.intercept, float(best.coefficients[0]), best.sse)
    }
    if frame.state.shows("own"):
        _, intercept, slope = own_line(frame)
        lines["yours"] = intercept, slope, best.sse_of(intercept, np.array([slope]))
    rows = [[heading("training rows", "left"), *map(heading, lines)]]
    rows.append([label("Intercept"), *(cells.figure(a, y) for a, _, _ in lines.values())])
    rows.append([label("Slope"), *(cells.figure(b, y / x) for _, b, _ in lines.values())])
    if frame.state.shows("own"):
        rows[1][2] = rows[1][2]._replace(change=lambda a: _set_own(frame, a, slope))
        rows[2][2] = rows[2][2]._replace(change=lambda b: _set_own(frame, intercept, b))
    rows.append([label("SSE"), *(cells.figure(sse) for _, _, sse in lines.values())])
    rows.append(
        [
            label("Log-likelihood"),
            *(likelihood_cell(noise_log_likelihood(best.n, sse)) for _, _, sse in lines.values()),
        ]
    )
    yield Sheet("Lines", rows, [1 - 0.28 * len(lines), *[0.28] * len(lines)])
    if frame.state.shows("reverse"):
        reverse = simple_line(frame, reverse=True)
        yield facts(
            "Reverse line",
            [
                ("x on y: intercept", cells.figure(reverse.intercept, x)),
                ("x on y: slope", cells.figure(reverse.coefficients[0], x / y)),
            ],
        )
    if frame.results.plane.curved:
        yield Note("These lines are straight, and use the plotted column alone.")
    elif not frame.results.plane.complete:
        yield Note("These lines use the plotted feature alone.")


def _intervals(frame: Frame) -> Iterator[Control]:
    yield cells.switches(
        frame, {"prediction": "Prediction", "confidence": "For the mean", "bell": "Bell"}
    )
    if frame.results.line is None:
        return
    if frame.results.line.ridge:
        yield Note(AFTER_RIDGE)
        return
    reaches = frame.results.line.t_intervals(frame.state.probe[None])
    yield facts(
        "Intervals",
        [
            (title, plus_or_minus(frame, float(reaches[i][0]) if reaches else None))
            for i, title in enumerate(("95% prediction interval", "95% interval for the mean"))
        ],
    )
    yield Note(
        "At the probe. Unlike the plug-in band, these allow for error in the fit, by Student’s t."
    )


def _likelihood(frame: Frame) -> Iterator[Control]:
    if (line := frame.results.line) is None:
        return
    if line.ridge:
        yield Note("These identities are of the fit without the ridge.")
        line = line.with_ridge(0)
    given = line.conditional_log_likelihood
    features = line.feature_log_likelihood
    yield facts(
        "Likelihood",
        [
            ("Log-likelihood of y given x", likelihood_cell(given)),
            ("+ log-likelihood of x", likelihood_cell(features)),
            (
                "= joint log-likelihood",
                likelihood_cell(None if given is None else given + features),
            ),
        ],
        "training rows",
    )
    total = float(line.covariance[-1, -1])
    explained = float(line.covariance[-1, :-1] @ line.coefficients)
    scale = frame.results.spreads[-1] ** 2 / 10
    yield facts(
        "Schur complement",
        [
            ("Σyy", cells.figure(total, scale)),
            ("− Σyx Σxx⁻¹ Σxy", cells.figure(explained, scale)),
            ("= Schur complement τ²", cells.figure(total - explained, scale)),
            ("SSE / N", cells.figure(line.variance, scale)),
        ],
    )
    if len(frame.state.schema.features) == 1:
        yield Note(
            "The joint and conditional fits agree because the two parts share no parameter. "
            "If x and y were both N(θ, 1), they would not:"
        )
        yield facts(
            "Shared mean",
            [
                ("θ from y given x", cells.figure(line.mean[1], frame.results.spreads[1])),
                (
                    "θ from the joint likelihood",
                    cells.figure(line.mean.mean(), frame.results.spreads[1]),
                ),
            ],
        )


def _mixture(frame: Frame) -> Iterator[Control]:
    if not isinstance(shape := mixture_at_probe(frame), Conditional):
        yield Note(shape)
        return
    values = {
        "Mean, for squared loss": shape.mean,
        "Median, for absolute loss": shape.median,
        "Mode, the peak": shape.mode,
    }
    yield facts(
        "Mixture at the probe",
        [(text, cells.figure(v, frame.results.spreads[-1])) for text, v in values.items()],
    )


LINES = Section("other-lines", "Other lines", "evaluate", _lines, open=False)
INTERVALS = Section("intervals", "Intervals", "model", _intervals, open=False)
LIKELIHOOD = Section("likelihood", "Likelihood", "working", _likelihood, open=False)
MIXTURE = Section(
    "mixture-at-the-probe",
    "Mixture at the probe",
    "model",
    _mixture,
    when=lambda frame: (
        len(frame.state.schema.classes) > 1
        and frame.state.shows("groups")
        and not frame.results.plane.curved
    ),
)
