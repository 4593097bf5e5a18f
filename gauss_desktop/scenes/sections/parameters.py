"""π, μ and Σ of each class, and the equations of the boundaries."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

import numpy as np

from gauss_desktop.document import manual
from gauss_desktop.document.edits import Edit
from gauss_desktop.models.decisions import Scorer, log_odds_offset
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.controls import (
    BLANK,
    Block,
    Cell,
    Control,
    Note,
    Section,
    Sheet,
    heading,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.odds import odds_ratios
from gauss_desktop.scenes.typeset import clipped, number, subscript

_MAX_CLASSES = 4  # Beyond this, only the picked class is shown.
_MAX_QUADRATIC = 3  # With more features, the quadratic terms are not written out.


def _curved(frame: Frame) -> bool:
    """Whether each class has a covariance of its own, which bends the boundaries."""
    return frame.results.structure not in ("pooled", None)


def _parameters(frame: Frame) -> Iterator[Control]:
    results = frame.results
    if not results.spec.accepts_mixture:
        yield from odds_ratios(frame)
        return
    if (mixture := results.mixture) is None:
        yield cells.without_fit(frame, "Parameters appear with the first point.")
        return
    counted = mixture.counted
    columns = cells.featured(frame, counted)
    d = int((~counted).sum())
    count = len(results.classes)
    listed = range(count) if count <= _MAX_CLASSES else [frame.results.picked]
    yield _priors_and_means(frame, mixture, listed, columns)
    if not columns:
        return
    if not _curved(frame):
        titles = {0: heading("Shared Σ", "left")._replace(tip="One covariance for all classes")}
    else:
        if d > 2:
            listed = [frame.results.picked]
        titles = {i: _covariance_title(frame, results.classes[i]) for i in listed}
    yield _covariances(frame, mixture, titles, columns)
    yield from cells.tile_key(len(columns))
    if len(listed) < count:
        yield Note("Pick another class above the plot to see its parameters.")
    if len(columns) < d:
        yield Note(f"These are {len(columns)} of the {d:,} features. An export has them all.")


def _priors_and_means(
    frame: Frame, mixture: Mixture, listed: Sequence[int], columns: list[int]
) -> Sheet:
    """Give each listed class a column. Those of a model set by hand can be typed over."""
    hand = frame.state.settings.manual
    classes = frame.results.classes

    def prior(i: int) -> Cell:
        value = float(mixture.priors[i])
        return Cell(
            number(value), value, change=partial(manual.set_prior, hand, i) if hand else None
        )

    def mean(i: int, j: int) -> Cell:
        value = float(mixture.means[i, j])
        text = number(value, frame.results.spreads[j])
        return Cell(text, value, change=partial(_set_mean, hand, i, j) if hand else None)

    rows = [
        [BLANK, *(cells.class_heading(frame, classes[i], "right") for i in listed)],
        [label("Prior π"), *map(prior, listed)],
    ]
    if columns:
        rows.append([heading("Mean μ", "left")])
    names = [frame.state.schema.features[j] for j in columns]
    for name, j in zip(names, columns, strict=True):
        rows.append([label(name), *(mean(i, j) for i in listed)])
    vectors = [Block(3, place + 1, len(columns), 1) for place in range(len(listed))]
    width = min(cells.NUMBER_WIDTH, 0.72 / len(listed))
    first = min(cells.label_width(names) if names else 1, 1 - width * len(listed))
    bracketed = vectors if columns and not hand else ()
    return Sheet("Parameters", rows, [first, *[width] * len(listed)], bracketed, 20)


def _covariance_title(frame: Frame, k: int) -> Cell:
    title = cells.class_heading(frame, k, "left")
    return title._replace(text=f"Σ of {title.text}")


def _covariances(
    frame: Frame, mixture: Mixture, titles: dict[int, Cell], columns: list[int]
) -> Sheet:
    hand = frame.state.settings.manual
    names = [frame.state.schema.features[j] for j in columns]

    def set_entry(hand: Mixture, k: int, i: int, j: int, value: float) -> Edit:
        matrix = mixture.covariance(k).copy()
        matrix[columns[i], columns[j]] = value
        matrix[columns[j], columns[i]] = value
        return manual.set_covariance(hand, mixture.structure, k, matrix)

    def entries(k: int) -> list[list[Cell]]:
        matrix = mixture.marginal(np.array(columns)).covariance(k)
        change = partial(set_entry, hand, k) if hand else None
        return cells.covariance_cells(frame, matrix, frame.results.spreads[columns], names, change)

    matrices = [(title, entries(k)) for k, title in titles.items()]
    return cells.matrix_sheet("Covariance", names, matrices)


def _set_mean(hand: Mixture, k: int, j: int, value: float) -> Edit:
    mean = hand.means[k].copy()
    mean[j] = value
    return manual.set_mean(hand, k, mean)


def _boundary(frame: Frame) -> Iterator[Control]:
    results = frame.results
    d = len(frame.state.schema.features)
    if results.scorer is None:
        yield Note("There is no boundary without a fit.")
        return
    columns = cells.featured(frame)
    tables = results.mixture.tables if results.mixture else ()
    if not all(table.probabilities.all() for table in tables):
        yield Note("A level with probability 0 has an infinite weight, so there is no equation.")
        return
    quadrics = results.cache.get(_quadrics, results.scorer, d, tuple(columns))
    pairs = list(combinations(range(len(results.classes)), 2))
    if len(pairs) > 3:
        picked = frame.results.picked
        pairs = [pair for pair in pairs if picked in pair][:10]
    names = [clipped(frame.state.schema.classes[k].name, 14) for k in results.classes]
    scales = 1 / frame.results.spreads[columns]
    abridged = _curved(frame) and d > _MAX_QUADRATIC
    rows: list[list[Cell]] = []
    for i, j in pairs:
        if (handicap := log_odds_offset(results.costs, i, j)) is not None:
            odds = quadrics[j] - quadrics[i]
            odds[-1, -1] += handicap
            written = cells.inequality(_terms(frame, odds, scales), "xᵀAx" if abridged else "")
        else:
            saving = (
                results.costs[:, i] - results.costs[:, j]
            )  # By choosing j, for each true class.
            terms = [
                (float(s), 1.0, f"p{subscript(k + 1)}")
                for k, s in zip(results.classes, saving, strict=True)
            ]
            written = cells.inequality(terms)
        rows.append([heading(f"{names[j]} rather than {names[i]} where", "left", 3)])
        rows += written
    yield Sheet("Boundary", rows, (0.3, 0.3, 0.4))
    symbols = cells.symbols(frame)
    features = frame.state.schema.features
    legend = [
        f"{symbols[j]} is {features[j]}" for j in cells.featured(frame) if symbols[j] != features[j]
    ]
    text = "The boundary is where this is 0."
    if legend:
        text += f" {'; '.join(legend)}."
    if any(log_odds_offset(results.costs, i, j) is None for i, j in pairs):
        text += " pₖ is the posterior of the kth class."
    if abridged:
        text += (
            " xᵀAx is the quadratic part, with A half the difference of the inverse covariances."
        )
    yield Note(text)


def _quadrics(scorer: Scorer, d: int, columns: tuple[int, ...]) -> Floats:
    """The scores over these of the `d` columns, with the others at zero."""
    return scorer.quadrics(np.zeros(d), np.equal.outer(range(d), columns) * 1.0)


def _terms(frame: Frame, odds: Floats, scales: Floats) -> list[tuple[float, float, str]]:
    """`odds` and `scales` are of the featured columns alone."""
    symbols = cells.symbols(frame)
    columns = cells.featured(frame)
    d = len(symbols)
    q = odds.tolist()
    terms = []
    if _curved(frame) and d <= _MAX_QUADRATIC:
        for i in range(d):
            terms.append((q[i][i], scales[i] ** 2, f"{symbols[i]}²"))
            if frame.results.structure == "full":
                terms += [
                    (2 * q[i][j], scales[i] * scales[j], symbols[i] + symbols[j])
                    for j in range(i + 1, d)
                ]
    terms += [(2 * q[i][-1], scales[i], symbols[j]) for i, j in enumerate(columns)]
    if len(columns) < d:
        terms[-1] = (*terms[-1][:2], terms[-1][2] + "…")
    return [*terms, (q[-1][-1], 1.0, "")]


PARAMETERS = Section("parameters", "Parameters", "model", _parameters)
# The Costs tab is about what is done with a fit, so there they start folded.
FOLDED_PARAMETERS = Section("costs-parameters", "Parameters", "model", _parameters, open=False)
BOUNDARY = Section("boundary-equation", "Boundary equation", "model", _boundary, open=False)
