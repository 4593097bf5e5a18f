"""π, μ and Σ of each class, and the equations of the boundaries."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

import numpy as np

from gauss_desktop.document import handmade
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.study import MODELS
from gauss_desktop.models.decisions import pair_handicap
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.controls import (
    Cell,
    Control,
    Note,
    Placed,
    Section,
    Sheet,
    bracketed,
    grid,
    heading,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.typeset import clipped, fixed, subscript

_MAX_CLASSES = 4  # Beyond this, only the picked class is shown in full.


def _parameters(frame: Frame) -> Iterator[Control]:
    fit = frame.fit
    if (mixture := fit.mixture) is None:
        yield Note("Parameters appear with the first point.")
        return
    columns = cells.featured(frame)
    d = len(frame.schema.features)
    scales = frame.spreads[columns]
    names = [frame.schema.features[j] for j in columns]
    shared = frame.model == "lda"
    size = len(columns)
    picked = frame.picked
    everyone = d <= 2 and len(fit.classes) <= _MAX_CLASSES
    placed: list[Placed] = []
    y = 0.0
    for i in range(len(fit.classes)) if everyone else [picked]:
        k = int(fit.classes[i])
        prior = float(mixture.priors[i])
        set_prior, set_mean, set_covariance = _setters(frame, k, columns)
        mean = cells.column_cells(mixture.means[i, columns], scales, set_mean)
        matrix = mixture.covariances[i][columns][:, columns]
        covariance = cells.covariance_cells(frame, matrix, scales, names, set_covariance)
        name = frame.schema.classes[k].name
        share = Cell(
            f"π {fixed(prior, 3)}",
            prior,
            "left",
            marker=frame.marker(k, 11),
            tip=name,
            change=set_prior,
        )
        if d <= 2:
            placed += [
                Placed(0, y + d / 2 - 0.6, 0.22, 1.2, share),
                Placed(0.22, y, 0.055, d, _symbol("μ")),
            ]
            placed += bracketed(mean, 0.28, y, 0.215)
            if i == 0 or not shared or not everyone:
                middle = y + (d + 0.45) * (len(fit.classes) - 1) / 2 * (shared and everyone)
                placed.append(Placed(0.51, middle, 0.06, d, _symbol("Σ")))
                placed += bracketed(covariance, 0.575, middle, 0.425 if d == 2 else 0.215)
            y += d + 0.45
            continue
        placed += grid(
            [[cells.class_label(frame, k), share._replace(marker=None, align="right")]], (0.7, 0.3)
        )
        placed += grid(([label(n)] for n in names), [0.6], y=1.4, height=1)
        placed += [Placed(0.62, 1.4, 0.07, size, _symbol("μ")), *bracketed(mean, 0.7, 1.4, 0.3)]
        placed.append(Placed(0, size + 1.9, 0.06, size, _symbol("Σ")))
        placed += bracketed(covariance, 0.07, size + 1.9, 0.93)
    yield Sheet("Parameters", placed)
    if not everyone and len(fit.classes) > 1:
        yield Note("Pick another class above the plot to see its parameters.")
    if size < d:
        yield Note(f"These are {size} of the {d} features. An export has them all.")


def _setters(frame: Frame, k: int, columns: list[int]) -> tuple[Callable[..., Edit] | None, ...]:
    """For typing over π, μ and Σ, if the model is set by hand."""
    hand = frame.settings.hand
    mixture = frame.fit.mixture
    if hand is None or mixture is None:
        return None, None, None

    def set_mean(j: int, value: float) -> Edit:
        mean = hand.means[k].copy()
        mean[columns[j]] = value
        return handmade.set_mean(hand, k, mean)

    def set_covariance(i: int, j: int, value: float) -> Edit:
        matrix = mixture.covariances[k].copy()
        matrix[columns[i], columns[j]] = matrix[columns[j], columns[i]] = value
        return handmade.set_covariance(hand, MODELS[frame.model], k, matrix)

    return partial(handmade.set_prior, hand, k), set_mean, set_covariance


def _symbol(text: str) -> Cell:
    return Cell(text, align="centre")


def _boundary(frame: Frame) -> Iterator[Control]:
    fit = frame.fit
    d = len(frame.schema.features)
    if fit.model is None:
        yield Note("There is no boundary without a fit.")
        return
    quadrics = fit.model.quadrics(np.zeros(d), np.eye(d))
    pairs = list(combinations(range(len(fit.classes)), 2))
    if len(pairs) > 3:
        picked = frame.picked
        pairs = [pair for pair in pairs if picked in pair][:10]
    names = [clipped(frame.schema.classes[k].name, 14) for k in fit.classes]
    scales = np.append(1 / frame.spreads, 1)
    placed: list[Placed] = []
    y = 0.0
    for i, j in pairs:
        if (handicap := pair_handicap(fit.costs, i, j)) is not None:
            odds = quadrics[j] - quadrics[i]
            odds[-1, -1] += handicap
            terms = _terms(frame, odds, scales)
        else:
            saving = fit.costs[:, i] - fit.costs[:, j]  # By choosing j, for each true class.
            terms = [
                (float(s), 1.0, f"p{subscript(k + 1)}")
                for k, s in zip(fit.classes, saving, strict=True)
            ]
        rows = cells.polynomial(terms, "> 0")
        placed.append(
            Placed(0, y, 1, 1, heading(f"{names[j]} rather than {names[i]} where", "left"))
        )
        placed += grid(rows, cells.TERM_WIDTHS, y=y + 1, height=1)
        y += len(rows) + 1.35
    yield Sheet("Boundary", placed)
    symbols = cells.symbols(frame)
    features = frame.schema.features
    legend = [
        f"{symbols[j]} is {features[j]}" for j in cells.featured(frame) if symbols[j] != features[j]
    ]
    text = "The boundary is where this is 0." + f" {'; '.join(legend)}." * bool(legend)
    if any(pair_handicap(fit.costs, i, j) is None for i, j in pairs):
        text += " pₖ is the posterior of the kth class."
    if frame.model != "lda" and d > 3:
        text += (
            " xᵀAx is the quadratic part, with A half the difference of the inverse covariances."
        )
    yield Note(text)


def _terms(frame: Frame, odds: Floats, scales: Floats) -> list[tuple[float, float, str]]:
    symbols = cells.symbols(frame)
    columns = cells.featured(frame)
    d = len(symbols)
    curved = frame.model != "lda"
    q = odds.tolist()
    terms = []
    if curved and d <= 3:
        for i in range(d):
            terms.append((q[i][i], scales[i] ** 2, f"{symbols[i]}²"))
            if frame.model == "qda":
                terms += [
                    (2 * q[i][j], scales[i] * scales[j], symbols[i] + symbols[j])
                    for j in range(i + 1, d)
                ]
    elif curved:
        terms.append((1.0, 1.0, "xᵀAx"))
    terms += [(2 * q[j][d], scales[j], symbols[j]) for j in columns]
    if len(columns) < d:
        terms[-1] = (*terms[-1][:2], terms[-1][2] + "…")
    return [*terms, (q[d][d], 1.0, "")]


PARAMETERS = Section("Parameters", _parameters)
BOUNDARY = Section("Boundary equation", _boundary)
