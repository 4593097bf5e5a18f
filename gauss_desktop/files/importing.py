"""From a table and a choice of columns to a study."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import combinations

import numpy as np

from gauss_desktop.data.columns import CategoryColumn, Column, Conventions
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.recipe import Recipe, feature_count
from gauss_desktop.data.terms import Numeric, Term, is_derived, renamed, same_term
from gauss_desktop.data.transforms import Transform
from gauss_desktop.document.drawn import with_notes
from gauss_desktop.document.notes import NOT_FITTED, NOT_USED, SKIPPED
from gauss_desktop.document.schema import Schema, named, one_group
from gauss_desktop.document.study import Study
from gauss_desktop.files import columns, remarks
from gauss_desktop.files.guesses import default_features
from gauss_desktop.files.table import Table
from gauss_desktop.limits import MAX_FEATURES
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.parallel import in_parallel
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, listed, quoted, unique_name


def make_study(
    table: Table,
    target: int,
    features: Sequence[int | Term] | None,
    regression: bool,
    identifier: int | None = None,
    keep_unused: bool = True,
    target_transform: Transform | None = None,
) -> Study:
    """Text features are dummy-coded. Rows with a gap in a chosen column are kept, but not fitted.

    A feature is a column's place, or a term of columns that are found by name.
    Without `keep_unused` the other columns are not read, which suits a fit that is made once.
    """
    notes = list(table.notes)
    why = ""
    if features is None:
        features = default_features(table, target)
        why = ", as text, a date, empty, an ID or a row index"
        notes += filter(None, map(table.unit_note, set(range(len(table.names))) - {target}))
    terms = [_term_in(table, feature) for feature in features]
    _check_distinct(terms)
    places = {name: j for j, name in enumerate(table.names)}
    chosen = list(dict.fromkeys(places[name] for term in terms for name in term.columns))
    used = {target, identifier, *chosen}
    if unused := [name for j, name in enumerate(table.names) if j not in used]:
        notes.append(f"{NOT_USED}{why}: {listed(unused)}.")
    _check_choice(table, target, chosen)

    read = _read_chosen(table, target, chosen, regression)
    rows = complete_rows(table, read.values(), notes)
    if len(rows) < len(table) and not any(read[j].missing().any() for j in chosen):
        first = table.lines[read[target].missing().argmax()]
        notes[-1] = (
            f"{NOT_FITTED}: {count(len(table) - len(rows), 'row')} of {len(table):,} without "
            f"{quoted(table.names[target])}, the first on line {first:,}. "
            "The model predicts such rows."
        )
    for j, column in read.items():
        if j != target or not regression:
            notes += remarks.on_column(table, j, column)
    if isinstance(labels := read[target], CategoryColumn):
        notes += remarks.on_classes(table, labels, rows)
    if identifier is not None and identifier not in read:
        read[identifier] = columns.text_column(table, identifier)
    dataset = dataset_of(table, read, keep_unused)
    recipe = Recipe.fit(dataset, terms, rows)
    notes += _check_recipe(recipe)

    name = table.names[target]
    groups = unique_name("group", table.names) if regression else ""
    if groups:
        dataset = dataset.with_columns(one_group(groups, table))
    classes = dataset.column(groups or name, CategoryColumn).levels_in(rows)
    row_names = "" if identifier is None else table.names[identifier]
    schema = Schema(
        table.title,
        recipe,
        name,
        named(classes),
        groups,
        tuple(notes),
        row_names,
        target_transform=target_transform,
        conventions=Conventions.of(dataset.columns.values(), table.missing),
    )
    if fault := schema.domain_fault(dataset):
        raise Refusal(fault.reason(f"on line {table.lines[fault.ids[0]]:,}"))
    study = Study.of(schema, dataset, "full" if keep_unused else "diagonal")
    if regression and _ends_in_totals(study.points.values):
        totals = f"Line {table.lines[rows[-1]]:,} is read as data, but looks like a row of totals."
        return with_notes(study, *notes, totals)
    return study


def dataset_of(table: Table, read: dict[int, Column], keep_unused: bool) -> Dataset:
    """The columns that have been `read`, by their place, and the others unless not wanted."""
    places = range(len(table.names)) if keep_unused else sorted(read)
    found = [read.get(j) or columns.unused_column(table, j) for j in steps(places)]
    return Dataset.of(found, len(table), measured=True)


def complete_rows(table: Table, needed: Iterable[Column], notes: list[str]) -> Ints:
    """The rows that have a value in each needed column. A note reports the others."""
    gaps = {column.name: gap for column in needed if (gap := column.missing()).any()}
    skipped = np.zeros(len(table), bool)
    for gap in gaps.values():
        skipped |= gap
    if skipped.all():
        blank = [name for name, gap in gaps.items() if gap.all()] or list(gaps)
        raise Refusal(f"No row is complete: see the gaps in {listed(blank)}.")
    if gaps:
        notes.append(
            f"{SKIPPED} {count(int(skipped.sum()), 'row')} of {len(table):,} with a gap in "
            f"{listed(list(gaps))}, the first on line {table.lines[skipped.argmax()]:,}."
        )
    return np.flatnonzero(~skipped)


def _read_chosen(
    table: Table, target: int, features: Sequence[int], regression: bool
) -> dict[int, Column]:
    """The features and the target by their place, in the table's order."""
    categorical = [j for j in features if table.kinds[j] == "text"]
    for j in set(categorical) - table.categorical:
        # A few doses that recur make a fair category. Measurements, a level for each, do not.
        if (note := table.unit_note(j)) and 2 * table.text(j).n_unique() > len(table):
            raise Refusal(f"{note} To use them as levels, say so (--categorical).")
    if not regression:
        categorical.append(target)
    categories = in_parallel(partial(columns.category_column, table), categorical)
    read: dict[int, Column] = dict(zip(categorical, categories, strict=True))
    numeric = [j for j in (*features, target) if j not in read]
    read.update(zip(numeric, columns.number_columns(table, numeric), strict=True))
    return dict(sorted(read.items()))


def _term_in(table: Table, feature: int | Term) -> Term:
    """A feature as a term, with its columns named as the table names them."""
    if isinstance(feature, int):
        return Numeric(table.names[feature])
    return renamed(feature, lambda name: table.names[table.find(name, by_position=False)])


def _check_distinct(terms: Sequence[Term]) -> None:
    plain = [term for term in terms if not is_derived(term)]
    if len(set(plain)) < len(plain):
        raise Refusal("A column is named twice among the features.")
    for term, other in combinations(filter(is_derived, terms), 2):
        if same_term(term, other):
            raise Refusal(f"The term {quoted(other.name)} is named twice among the features.")


def _check_choice(table: Table, target: int, features: Sequence[int]) -> None:
    if not features:
        reason = f"There is no feature: no numeric column besides {quoted(table.names[target])}."
        units = filter(None, map(table.unit_note, range(len(table.names))))
        raise Refusal(f"{reason} {next(units, 'Name the columns to use (--features).')}")
    if target in features:
        raise Refusal(f"{quoted(table.names[target])} cannot be both the target and a feature.")
    _check_count(len(features))


def _check_count(features: int) -> None:
    if features > MAX_FEATURES:
        limit = f"There are {features:,} features; the limit is {MAX_FEATURES:,}."
        raise Refusal(f"{limit} Choose fewer columns (--features).")


def _check_recipe(recipe: Recipe) -> list[str]:
    """Refuses too few or too many features. Returns a note for each category that gives none."""
    _check_count(sum(map(feature_count, recipe.terms)))
    if not recipe.names:
        raise Refusal(f"There is no feature: {listed(list(recipe.coding))} never varies.")
    return [
        f"{quoted(column)} is left out: it is the same in every row."
        for column, levels in recipe.coding.items()
        if len(levels) == 1
    ]


def _ends_in_totals(values: Floats) -> bool:
    sums = (np.isclose(column[:-1].sum(), column[-1], rtol=1e-6, atol=0) for column in values.T)
    return len(values) > 4 and all(sums)  # In fewer rows, small numbers add up by chance.
