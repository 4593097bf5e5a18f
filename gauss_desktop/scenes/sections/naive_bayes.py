"""Naive Bayes's count tables, and each feature's evidence for one case."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from gauss_desktop.document import manual
from gauss_desktop.models.categories import Category, CountTable, categories_of
from gauss_desktop.models.evidence import log_odds
from gauss_desktop.scenes.cases import case_evidence, case_title, no_evidence_reason, odds_parts
from gauss_desktop.scenes.controls import BLANK, Cell, Control, Note, Section, Sheet, heading, label
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plots.waterfall import signed
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.options import amount_controls
from gauss_desktop.scenes.typeset import abridged, clipped, number, short
from gauss_desktop.words import count

_MAX_CLASSES = 3  # Beyond this, only the picked class is shown.
_MAX_LEVELS = 20
_MAX_ROWS = 120
_MAX_PARTS = 10


def _has_tables(frame: Frame) -> bool:
    return frame.results.spec.counts_levels and bool(categories_of(frame.state.schema.recipe))


def _smoothing(frame: Frame) -> str:
    if frame.state.settings.manual:
        return ""
    return f"α = {short(frame.results.spec.smoothing)}"


def _tables(frame: Frame) -> Iterator[Control]:
    results = frame.results
    if not frame.state.settings.manual:
        yield from amount_controls(frame, "alpha")
        if results.spec.smoothing:
            yield Note("Smoothed, so not the maximum-likelihood fit.")
    if results.mixture is None:
        return
    size = len(results.classes)
    listed = range(size) if size <= _MAX_CLASSES else [results.picked]
    titles = (cells.class_heading(frame, results.classes[i], "right") for i in listed)
    rows = [[BLANK, *(title._replace(span=2) for title in titles)]]
    categories = categories_of(frame.state.schema.recipe)
    shown = 0
    while shown < len(categories) and len(rows) < _MAX_ROWS:
        rows += _table_rows(frame, categories[shown], results.mixture.tables[shown], listed)
        shown += 1
    width = min(0.32, 0.78 / len(listed))
    widths = [1 - width * len(listed), *[0.4 * width, 0.6 * width] * len(listed)]
    yield Sheet("Count tables", rows, widths, row_height=20)
    if len(listed) < size:
        yield Note("Pick another class above the plot to see its counts.")
    if shown < len(categories):
        yield Note(f"These are {shown} of the {len(categories)} tables. An export has them all.")


def _table_rows(
    frame: Frame, category: Category, table: CountTable, listed: Sequence[int]
) -> Iterator[list[Cell]]:
    hand = frame.state.settings.manual
    tally = BLANK if table.counts is None else heading("rows")
    chance = heading("P")._replace(tip=f"P({category.column} | class)")
    yield [Cell(category.column, align="left", style="bold"), *[tally, chance] * len(listed)]
    for j, level in enumerate(category.levels[:_MAX_LEVELS]):
        row = [label(level)]
        for i in listed:
            if table.counts is None:
                row.append(BLANK)
            else:
                rows = float(table.counts[i, j])
                row.append(Cell(f"{rows:,.2f}".removesuffix(".00"), rows, style="muted"))
            value = float(table.probabilities[i, j])
            change = partial(manual.set_level_probability, hand, table, i, j) if hand else None
            row.append(Cell(number(value, 0.5), value, change=change))
        yield row
    if (more := len(category.levels) - _MAX_LEVELS) > 0:
        yield [label(f"and {count(more, 'more level')}")._replace(span=3)]


def _evidence(frame: Frame) -> Iterator[Control]:
    if (found := case_evidence(frame)) is None:
        yield Note(no_evidence_reason(frame))
        return
    classes = frame.results.classes[list(found.pair)].tolist()
    against, towards = (clipped(frame.state.schema.classes[k].name, 12) for k in classes)
    parts = odds_parts(frame, found, _MAX_PARTS)
    total = float(log_odds(found.scores, found.pair))
    sizes = np.abs([total, *(value for _, value in parts)])
    largest = sizes[np.isfinite(sizes)].max(initial=1)

    def row(name: Cell, value: float) -> list[Cell]:
        k = classes[value > 0]
        bar = Cell(fill=frame.state.colour(k), bar=round(min(abs(value) / largest, 1), 3))
        tip = f"For {frame.state.schema.classes[k].name}"
        return [name, bar, Cell(signed(value, 3), value, tip=tip)]

    rows = [[heading(f"log-odds of {towards} against {against}", "left", 3)]]
    rows += [row(label(abridged(text, 27))._replace(tip=text), value) for text, value in parts]
    if found.posteriors is not None:
        rows.append(row(Cell("total", align="left", style="bold"), total))
    yield Sheet("Evidence", rows, (0.56, 0.25, 0.19))
    if found.posteriors is None:
        yield Note("This case is impossible under every class.", warning=True)


TABLES = Section(
    "count-tables", "Count tables", "model", _tables, when=_has_tables, summary=_smoothing
)
EVIDENCE = Section(
    "evidence",
    "Evidence",
    "model",
    _evidence,
    open=False,
    when=lambda frame: frame.results.structure == "diagonal" and frame.state.mode != "levels",
    summary=lambda frame: f"for {case_title(frame)}",
)
