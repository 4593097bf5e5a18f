"""The inspector of the Regression tab."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.analysis.coefficients import AFTER_RIDGE
from gauss_desktop.models.regression import PLUG_IN_Z
from gauss_desktop.scenes.controls import (
    BLANK,
    Block,
    Cell,
    Control,
    Note,
    Section,
    Sheet,
    facts,
    heading,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.probe import probe_controls
from gauss_desktop.scenes.typeset import clipped, number, short

_NO_POINTS = Note("This appears with the first point.")
_NO_NOISE = "The fit passes through every point."
_NO_FREEDOM = "There are no more points than coefficients."


def _line(frame: Frame) -> Iterator[Control]:
    if (line := frame.results.line) is None:
        yield _NO_POINTS
        return
    names = frame.state.schema.features
    sd = frame.results.spreads
    if len(names) == 1:
        slope = float(line.coefficients[0])
        text = f"ŷ = {number(line.intercept, sd[1])} {'−' if slope < 0 else '+'} "
        symbol = clipped(names[0], 18) if frame.state.schema.recipe.derived else "x"
        text += f"{number(abs(slope), sd[1] / sd[0])} {symbol}"
        yield Sheet("Equation", [[Cell(text, align="left", style="bold")]], [1])
    errors = line.standard_errors
    places = np.cumsum(line.used)

    def row(name: str, value: float, place: int, scale: float) -> list[Cell]:
        error = None if errors is None else float(errors[place])
        scale = max(scale, abs(value))
        return [label(name), cells.figure(value, scale), cells.figure(error, scale, _NO_FREEDOM)]

    rows: list[list[Cell]] = [[BLANK, heading("estimate"), heading("std. error")]]
    rows.append(row("Intercept", line.intercept, 0, sd[-1]))
    for j, name in enumerate(names[:100]):
        left_out = [label(name), Cell("left out", style="muted")]
        rows.append(
            row(name, line.coefficients[j], places[j], sd[-1] / sd[j]) if line.used[j] else left_out
        )
    if line.ridge:
        yield Sheet("Coefficients", [row[:2] for row in rows], (0.73, 0.27))
        yield Note(f"With ridge λ = {short(line.ridge)}: this is no longer the least-squares fit.")
    else:
        yield Sheet("Coefficients", rows, (0.46, 0.27, 0.27))
    if len(names) > 100:
        yield Note("These are the first 100 features. An export has them all.")


def _joint(frame: Frame) -> Iterator[Control]:
    if (line := frame.results.line) is None:
        yield _NO_POINTS
        return
    columns = cells.featured(frame)
    scales = frame.results.spreads[columns]
    names = [frame.state.schema.columns[j] for j in columns]
    covariance = cells.covariance_cells(frame, line.covariance[columns][:, columns], scales, names)
    rows = [[heading("Mean μ", "left")]]
    for name, j in zip(names, columns, strict=True):
        rows.append([label(name), cells.figure(line.mean[j], frame.results.spreads[j])])
    matrix = cells.matrix_sheet("Joint covariance", names, [(heading("Σ", "left"), covariance)])
    widths = matrix.widths[0], max(matrix.widths[1], cells.NUMBER_WIDTH)
    yield Sheet("Joint mean", rows, widths, [Block(1, 1, len(names), 1)], 20)
    yield matrix
    yield from cells.tile_key(len(names))


def _probe(frame: Frame) -> Iterator[Control]:
    yield from probe_controls(frame)
    if (line := frame.results.line) is None:
        return
    sd = frame.results.spreads[-1]
    predicted = float(line.predict(frame.state.probe))
    tau = line.variance**0.5

    yield facts(
        "Prediction",
        [
            ("Prediction ŷ", cells.figure(predicted, sd)),
            ("Standard deviation τ", cells.figure(tau or None, sd, _NO_NOISE)),
            ("Plug-in band, 1.96 τ", plus_or_minus(frame, PLUG_IN_Z * tau)),
        ],
    )


def _fit(frame: Frame) -> Iterator[Control]:
    if (line := frame.results.line) is None:
        yield _NO_POINTS
        return
    scale = frame.results.spreads[-1] ** 2 / 10
    lost = line.n - line.df_resid
    scale = min(scale, line.variance * 10) or scale
    likelihood = line.conditional_log_likelihood
    no_estimate = AFTER_RIDGE if line.ridge else _NO_FREEDOM
    yield facts(
        "Fit",
        [
            ("R²", cells.figure(line.r_squared, 0.05, "The response never varies.")),
            ("SSE", cells.figure(line.sse, max(line.sse, scale))),
            ("Variance, SSE / N", cells.figure(line.variance, max(line.variance, scale))),
            (
                f"Unbiased, SSE / (N − {lost})",
                cells.figure(line.unbiased_variance, max(line.variance, scale), no_estimate),
            ),
            ("Log-likelihood of y given x", likelihood_cell(likelihood)),
        ],
    )


def likelihood_cell(value: float | None) -> Cell:
    return (
        cells.figure(None, missing=_NO_NOISE) if value is None else Cell(number(value, 0.01), value)
    )


def plus_or_minus(frame: Frame, reach: float | None) -> Cell:
    if not reach:
        return cells.figure(None, missing=_NO_NOISE)
    return Cell(f"± {number(reach, frame.results.spreads[-1] / 20)}", reach)


def _r_squared(frame: Frame) -> str:
    line = frame.results.line
    if line is None or line.r_squared is None:
        return ""
    return f"R² {number(line.r_squared, 0.05)}"


LINE = Section("line", "Line", "model", _line)
JOINT = Section("joint-gaussian", "Joint Gaussian", "model", _joint)
PROBE = Section("probe", "Probe", "model", _probe)
FIT = Section("fit", "Training rows", "evaluate", _fit, open=False, summary=_r_squared)
