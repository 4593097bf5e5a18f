"""From a table and a choice of columns to a study."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import polars as pl

from gauss_desktop.document.points import Points
from gauss_desktop.document.study import MAX_CLASSES, MAX_FEATURES, Schema, Study, named
from gauss_desktop.files.table import Table
from gauss_desktop.numerics.arrays import Floats, Ints, Mask
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, listed, quoted


def default_features(table: Table, target: int) -> list[int]:
    return [j for j, kind in enumerate(table.kinds) if kind == "number" and j != target]


def looks_continuous(table: Table, j: int) -> bool:
    """Whether a column is more likely a response than a class."""
    cells = table.cells.to_series(j).head(5000).drop_nulls()
    return table.kinds[j] == "number" and cells.n_unique() > min(20, len(cells) // 2)


def looks_like_id(table: Table, j: int) -> bool:
    named_so = re.search(r"(?i)(^|[\W_])(id|index|no|nr)\.?$|(?-i:[a-z]I[dD]$)", table.names[j])
    cells = table.cells.to_series(j).head(5000)
    return table.kinds[j] == "index" or bool(named_so and cells.n_unique() == len(cells))


def likely_target(table: Table, regression: bool) -> int:
    """A column with a telling name, or else the last or first if that suits, or else any."""
    last = len(table.names) - 1
    telling = ("class", "label", "target", "y", "outcome", "species", "response")
    if found := [j for j, name in enumerate(table.names) if name.casefold() in telling]:
        last = found[-1]

    def suits(j: int) -> bool:
        if regression:
            return table.kinds[j] == "number"
        return 2 <= table.cells.to_series(j).head(5000).n_unique() <= min(20, len(table) / 2)

    return next((j for j in (*found[::-1], last, *range(last)) if suits(j)), last)


def dummy_names(column: str, levels: Sequence[str]) -> list[str]:
    return [f"{column}={level}" for level in levels[1:]]


def sources(
    features: Sequence[str], coding: Mapping[str, Sequence[str]]
) -> list[tuple[str, str | None]]:
    """Each feature's column, and the level that it marks if it is a dummy."""
    dummies = {
        name: (column, level)
        for column, levels in coding.items()
        for name, level in zip(dummy_names(column, levels), levels[1:], strict=True)
    }
    return [dummies.get(name, (name.strip(), None)) for name in features]


def make_study(
    table: Table,
    target: int,
    features: Sequence[int] | None,
    regression: bool,
    identifier: int | None = None,
) -> Study:
    """Text features are dummy-coded. Rows with a gap in a chosen column are skipped."""
    notes = list(table.notes)
    why = ""
    if features is None:
        features = default_features(table, target)
        why = ", as text, empty or a row index"
    used = {target, identifier, *features}
    if unused := [name for j, name in enumerate(table.names) if j not in used]:
        notes.append(f"Not used{why}: {listed(unused)}.")
    _check_choice(table, target, features)

    texts = {j: table.labels(j, MAX_CLASSES) for j in features if not _is_numeric(table, j)}
    if not regression:
        texts[target] = table.labels(target, MAX_CLASSES)
    numeric = [j for j in (*features, target) if j not in texts]
    block = _numbers(table, numeric)
    gaps = {j: codes < 0 for j, (_, codes) in texts.items()}
    gaps |= {j: np.isnan(column) for j, column in zip(numeric, block.T, strict=True)}
    rows = complete_rows(table, gaps, notes)
    texts = {j: _occurring(levels, codes[rows]) for j, (levels, codes) in texts.items()}
    for j, (levels, _) in texts.items():
        notes += lookalikes(table.names[j], levels)

    coding = {table.names[j]: tuple(texts[j][0]) for j in features if j in texts}
    names = _feature_names([table.names[j] for j in features], coding, notes)
    values = _keeping(block, rows)
    if coding:
        columns: list[Floats | Mask] = []
        for j in (*features, target) if regression else features:
            if j in texts:
                columns += [texts[j][1] == level for level in range(1, len(texts[j][0]))]
            else:
                columns.append(values[:, numeric.index(j)])
        values = np.array(columns, float).T
    if regression and _ends_in_totals(values):
        notes.append(
            f"Line {table.lines[rows[-1]]:,} is read as data, but looks like a row of totals."
        )
    classes, labels = (["A"], np.zeros(1, int)) if regression else texts[target]
    schema = Schema(
        table.title, tuple(names), table.names[target], named(classes),
        regression, coding, tuple(notes),
    )  # fmt: skip
    if identifier is not None:
        row_names = tuple(table.text(identifier).fill_null("").to_list())
        schema = replace(schema, row_title=table.names[identifier], row_names=row_names)
    return Study.of(schema, Points.of(values, labels, len(classes), rows))


def feature_values(
    table: Table, features: Sequence[str], coding: Mapping[str, Sequence[str]]
) -> Floats:
    """The features (N, d) of a fitted model, with NaN for gaps and for levels it never met."""
    origins = sources(features, coding)
    places = {column: table.find(column, by_position=False) for column, _ in origins}
    codes = {c: table.codes(j, coding[c]) for c, j in places.items() if c in coding}
    values = np.empty((len(table), len(features)), order="F")
    for (column, level), target in zip(origins, values.T, strict=True):
        if level is None:
            target[:] = table.numbers(places[column])
        else:
            marked = codes[column] == coding[column].index(level)
            target[:] = np.where(codes[column] < 0, np.nan, marked)
    return values


def _numbers(table: Table, columns: Sequence[int]) -> Floats:
    block = np.empty((len(table), len(columns)), order="F")

    def fill(place: int) -> None:
        block[:, place] = table.numbers(columns[place])

    with ThreadPoolExecutor(min(pl.thread_pool_size(), 4)) as pool:  # A column takes one core.
        done = pool.map(fill, range(len(columns)))
        for _ in steps(columns):
            next(done)
    return block


def _keeping(block: Floats, rows: Ints) -> Floats:
    """Those rows of the block, moved up within its own memory, which a copy would double."""
    if len(rows) == len(block):
        return block
    kept = block.T.reshape(-1)[: len(rows) * block.shape[1]].reshape(-1, len(rows))
    for target, column in zip(kept, block.T, strict=True):
        target[:] = column[rows]
    return kept.T


def _is_numeric(table: Table, j: int) -> bool:
    return table.kinds[j] != "text"


def _check_choice(table: Table, target: int, features: Sequence[int]) -> None:
    if not features:
        raise Refusal(
            f"There is no feature: no numeric column besides {quoted(table.names[target])}."
        )
    if target in features:
        raise Refusal(f"{quoted(table.names[target])} cannot be both the target and a feature.")
    if len(set(features)) < len(features):
        raise Refusal("A column is named twice among the features.")
    _check_count(len(features))


def _check_count(features: int) -> None:
    if features > MAX_FEATURES:
        raise Refusal(f"There are {features:,} features; the limit is {MAX_FEATURES:,}.")


def complete_rows(table: Table, gaps: dict[int, Mask], notes: list[str]) -> Ints:
    gaps = {j: gap for j, gap in sorted(gaps.items()) if gap.any()}
    skipped = np.zeros(len(table), bool)
    for gap in gaps.values():
        skipped |= gap
    if skipped.all():
        blank = [j for j, gap in gaps.items() if gap.all()] or list(gaps)
        raise Refusal(
            f"No row is complete: see the gaps in {listed([table.names[j] for j in blank])}."
        )
    if gaps:
        notes.append(
            f"Skipped {count(int(skipped.sum()), 'row')} of {len(table):,} with a gap in "
            f"{listed([table.names[j] for j in gaps])}, "
            f"the first on line {table.lines[skipped.argmax()]:,}."
        )
    return np.flatnonzero(~skipped)


def _ends_in_totals(values: Floats) -> bool:
    sums = (np.isclose(column[:-1].sum(), column[-1], rtol=1e-6, atol=0) for column in values.T)
    return len(values) > 3 and all(sums)


def _occurring(levels: list[str], codes: Ints) -> tuple[list[str], Ints]:
    """Drop the levels that only skipped rows had."""
    occurs = np.bincount(codes, minlength=len(levels)) > 0
    return [levels[k] for k in np.flatnonzero(occurs)], (np.cumsum(occurs) - 1)[codes]


def lookalikes(column: str, levels: list[str]) -> list[str]:
    """Labels stay as typed, since AA and Aa can be two genotypes; but they may be a slip."""
    groups: dict[str, list[str]] = {}
    for level in levels:
        plain = unicodedata.normalize("NFKC", level).casefold()
        groups.setdefault(plain.removesuffix(".0").rstrip("."), []).append(level)
    return [
        f"In {quoted(column)}, {listed(group)} are spelled differently and so are kept apart."
        for group in groups.values()
        if len(group) > 1
    ]


def _feature_names(
    columns: list[str], coding: Mapping[str, Sequence[str]], notes: list[str]
) -> list[str]:
    names = []
    for column in columns:
        names += dummy_names(column, coding[column]) if column in coding else [column]
        if len(coding.get(column, ())) == 1:
            notes.append(f"{quoted(column)} is left out: it is the same in every row.")
    if not names:
        raise Refusal(f"There is no feature: {listed(columns)} never varies.")
    _check_count(len(names))
    return names
