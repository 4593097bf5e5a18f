"""Changing a study's terms, target, column types and reference levels.

Each function takes a study and returns the next, or refuses. They read every row, so a worker can
run them, and `adopt` turns the result into an edit. What was set for a feature or a class stays
with its name, and what no longer applies is dropped.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, TypeAlias
from uuid import uuid4

import numpy as np

from gauss_desktop.data.columns import CategoryColumn, Column, NumberColumn, TextColumn
from gauss_desktop.data.conversion import as_category, as_number, merged, with_levels
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.recipe import Recipe, feature_count
from gauss_desktop.data.targets import looks_measured
from gauss_desktop.data.terms import Dummies, Numeric, Product, Term, Transformed, same_term
from gauss_desktop.data.transforms import Transform
from gauss_desktop.document.carrying import carried_over
from gauss_desktop.document.edits import Edit, return_to
from gauss_desktop.document.notes import ON_FIRST_COLUMNS, SKIPPED
from gauss_desktop.document.schema import Class, Schema, free_style, named, one_group
from gauss_desktop.document.study import Study
from gauss_desktop.limits import MAX_FEATURES
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import listed, natural_order, quoted, unique_name

ColumnType: TypeAlias = Literal["number", "category"]

_CONVERSIONS: dict[ColumnType, Callable[[Column], Column]] = {
    "number": as_number,
    "category": as_category,
}


def adopt(new: Study) -> Edit:
    """Go to a study that these functions made. What has been typed meanwhile stays."""

    def edit(study: Study) -> tuple[Study, Edit]:
        typed = replace(new.view, message=study.view.message, answer=study.view.answer)
        return replace(new, view=typed), return_to(study, new, adopt)

    return edit


# Terms


def plain_term(column: Column) -> Numeric | Dummies:
    """The term of a column as it is. A category's levels are found when it joins a recipe."""
    return Numeric(column.name) if isinstance(column, NumberColumn) else Dummies(column.name)


def without_levels(term: Term) -> Term:
    """What a term is known by, whichever levels its categories have just now."""
    if isinstance(term, Product):
        factors = (Dummies(f.column) if isinstance(f, Dummies) else f for f in term.factors)
        return Product(tuple(factors))
    return Dummies(term.column) if isinstance(term, Dummies) else term


def with_terms(study: Study, terms: Iterable[Term]) -> Study:
    """The study with just these terms. Categories take the levels of the rows that are fitted."""
    return _with_roles(study, study, tuple(terms))


def with_added(study: Study, terms: Iterable[Term]) -> Study:
    """The study with these terms after its own, unless it has them. Text becomes a category."""
    changed = study
    kept = dict.fromkeys(map(without_levels, study.schema.recipe.terms))
    for term in map(without_levels, terms):
        for name in term.columns:
            if isinstance(changed.dataset.columns[name], TextColumn):
                changed = _converted(changed, name, as_category)
        if not isinstance(term, Product) or not any(same_term(term, other) for other in kept):
            kept[term] = None
    return _with_roles(study, changed, tuple(kept))


def with_function(study: Study, term: Transformed) -> Study:
    """As `with_added`, with the term's column on an axis, so that its curve can be seen."""
    changed = with_added(study, [term])
    columns = changed.schema.raw_columns
    axes = changed.view.axes
    if term.column in (columns[j] for j in axes):
        return changed
    view = replace(changed.view, axes=(columns.index(term.column), axes[1]), own_line=())
    return replace(changed, view=view)


def with_columns(study: Study, names: Iterable[str]) -> Study:
    """The study with these columns, as they are, added to its terms."""
    return with_added(study, [plain_term(study.dataset.columns[name]) for name in names])


def without_terms(study: Study, terms: Iterable[Term]) -> Study:
    gone = set(map(without_levels, terms))
    own = study.schema.recipe.terms
    return with_terms(study, (term for term in own if without_levels(term) not in gone))


# Columns


def with_type(study: Study, name: str, kind: ColumnType) -> Study:
    """The study with a column read as numbers or as a category. Terms derived from it go."""
    changed = _converted(study, name, _CONVERSIONS[kind])
    plain = plain_term(changed.dataset.columns[name])
    terms = tuple(plain if name in term.columns else term for term in study.schema.recipe.terms)
    return _with_roles(study, changed, terms)


def with_reference(study: Study, name: str, level: str) -> Study:
    """The study in which the other levels of a category are compared with this one."""

    def reordered(column: Column) -> Column:
        category = as_category(column)
        return with_levels(category, [level, *natural_order(category.levels)])

    changed = _converted(study, name, reordered)
    recipe = study.schema.recipe.with_levels(name, (level,))
    changed = replace(changed, schema=replace(study.schema, recipe=recipe))
    return _with_roles(study, changed, recipe.terms)


def with_merged(study: Study, name: str, levels: Sequence[str]) -> Study:
    """The study in which these levels of a category are all the first of them. A note says so."""
    into = dict.fromkeys(levels, levels[0])
    changed = _converted(study, name, lambda column: merged(as_category(column), into))
    schema = study.schema
    classes = schema.classes
    if name == schema.class_column:
        classes = tuple(each for each in classes if each.name not in levels[1:])
    notes = (*schema.notes, f"In {quoted(name)}, {listed(levels)} are read as one label.")
    apart = f"In {quoted(name)}, {listed(levels)} are spelled differently"
    notes = tuple(note for note in notes if not note.startswith(apart))
    changed = replace(changed, schema=replace(schema, classes=classes, notes=notes))
    return _with_roles(study, changed, schema.recipe.terms)


def with_partial_rows(study: Study, on: bool) -> Study:
    """The study that uses the rows which lack some features, with their levels too, or does not."""
    options = {**study.settings.options, "partial": on}
    changed = replace(study, settings=replace(study.settings, options=options))
    schema = study.schema
    if on:
        notes = tuple(note for note in schema.notes if not note.startswith(SKIPPED))
        changed = replace(changed, schema=replace(schema, notes=notes))
    if schema.selection or not schema.recipe.coding or not len(study.points):
        return changed
    terms = schema.recipe.terms
    dataset = study.dataset
    rows = _labelled_rows(schema, dataset) if on else _complete_rows(schema, dataset, terms)
    found = Recipe.fit(dataset, terms, rows).coding
    if all(set(found[name]) == set(levels) for name, levels in schema.recipe.coding.items()):
        return changed
    return _with_roles(changed, changed, terms)


def with_row_names(study: Study, name: str) -> Study:
    """The study whose rows are named by this column or, for "", by none."""
    return replace(study, schema=replace(study.schema, row_names=name))


def candidates(schema: Schema, dataset: Dataset) -> list[Column]:
    """The columns that could be features: all but the target and a regression's groups."""
    taken = (schema.target, schema.groups)
    return [column for name, column in dataset.columns.items() if name not in taken]


# The target


def suggests_regression(study: Study, name: str) -> bool:
    """Whether a column would be a response. Among classifiers, a few numbers are classes."""
    column = study.dataset.columns[name]
    if not isinstance(column, NumberColumn):
        return False
    values = column.values[~column.missing()][:5000]
    return study.schema.regression or looks_measured(np.unique(values, return_counts=True)[1])


def with_target(study: Study, name: str, regression: bool) -> Study:
    """The study of another target, which may be of the other kind. The old one stays a column."""
    old = study.schema
    changed = _converted(study, name, as_number if regression else as_category)
    subjects = "" if name == old.subjects else old.subjects
    schema = replace(old, target=name, target_transform=None, subjects=subjects)
    if not regression:
        schema = replace(schema, groups="", classes=())
        if old.regression and len(old.classes) == 1:
            kept = [other for other in changed.dataset.columns if other != old.groups]
            changed = replace(changed, dataset=changed.dataset.only(kept))
    elif not old.regression:
        groups = unique_name("group", changed.dataset.columns)
        schema = replace(schema, groups=groups, classes=named("A"))
        changed = _each_dataset(changed, lambda rows: rows.with_columns(one_group(groups, rows)))
    if regression != old.regression:
        schema = replace(schema, identity=uuid4().hex)
    changed = replace(changed, schema=schema)
    terms = tuple(term for term in old.recipe.terms if name not in term.columns)
    return _with_roles(study, changed, terms or _first_term(changed, old.target))


def with_response(study: Study, transform: Transform | None) -> Study:
    """The regression of this function of its target or, for None, of the target itself."""
    changed = replace(study, schema=replace(study.schema, target_transform=transform))
    return _with_roles(study, changed, study.schema.recipe.terms)


def _first_term(study: Study, preferred: str) -> tuple[Term, ...]:
    """A term for a study that has lost its last, if any column can give one."""
    found = [c for c in candidates(study.schema, study.dataset) if not isinstance(c, TextColumn)]
    found.sort(key=lambda column: column.name != preferred)
    return tuple(map(plain_term, found[:1]))


# What all of them share


def _each_dataset(study: Study, change: Callable[[Dataset], Dataset]) -> Study:
    """The study with its rows and its test rows changed alike. Its points are out of date."""
    test = None
    if study.test_dataset is not None:
        with suppress(Refusal):  # Test rows that cannot follow are dropped.
            test = change(study.test_dataset)
    return replace(study, dataset=change(study.dataset), test_dataset=test)


def _converted(study: Study, name: str, convert: Callable[[Column], Column]) -> Study:
    own = study.dataset.columns[name]

    def spelled_alike(column: Column) -> Column:
        if isinstance(column, NumberColumn) and isinstance(own, NumberColumn):
            return convert(replace(own, values=column.values))
        return convert(column)

    def change(rows: Dataset) -> Dataset:
        return rows.recoded(name, spelled_alike) if name in rows.columns else rows

    return _each_dataset(study, change)


def _with_roles(before: Study, changed: Study, terms: tuple[Term, ...]) -> Study:
    """`changed` with these terms, its points worked out, and all that can stay from `before`."""
    if before.schema.selection:  # The held-out figures would forget that the data chose.
        raise Refusal("These variables were selected. To change them, first use all variables.")
    if not terms:
        raise Refusal("A model needs at least one feature. Tick another first.")
    schema = changed.schema
    dataset = changed.dataset
    if any(schema.target in term.columns for term in terms):
        raise Refusal(f"{quoted(schema.target)} cannot be both the target and a feature.")
    rows = _complete_rows(schema, dataset, terms)
    partial = changed.settings.options.get("partial") and not schema.regression
    giving_levels = _labelled_rows(schema, dataset) if partial else rows
    recipe = _recipe(terms, dataset, giving_levels, schema.recipe)
    classes = _classes_in(schema, dataset, rows)
    schema = replace(schema, recipe=recipe, classes=classes, notes=_lasting(schema.notes))
    if fault := schema.domain_fault(dataset):
        raise Refusal(fault.reason())
    test = changed.test_dataset and _as_test_rows(schema, changed.test_dataset)
    return carried_over(before, _rebuilt(replace(changed, test_dataset=test or None), schema))


def _rebuilt(study: Study, schema: Schema) -> Study:
    rebuilt = replace(study, test_dataset=None).with_data(schema, study.dataset)
    return rebuilt.with_test(study.test_dataset)


def _complete_rows(schema: Schema, dataset: Dataset, terms: Sequence[Term]) -> Ints:
    """The rows with a value in every needed column. Refuses if there are rows, but no such."""
    names = [*(name for term in terms for name in term.columns), schema.target]
    gaps = np.zeros(len(dataset), bool)
    for name in dict.fromkeys(names):
        gaps |= dataset.columns[name].missing()
    if len(dataset) and gaps.all():
        worst = max(names, key=lambda name: dataset.columns[name].missing().sum())
        raise Refusal(f"No row would be complete: see the gaps in {quoted(worst)}.")
    return np.flatnonzero(~gaps)


def _labelled_rows(schema: Schema, dataset: Dataset) -> Ints:
    return np.flatnonzero(~dataset.columns[schema.target].missing())


def _recipe(terms: Sequence[Term], dataset: Dataset, rows: Ints, old: Recipe) -> Recipe:
    """The terms, with the levels that these rows have. A reference level stays if it can."""
    recipe = Recipe.fit(dataset, dict.fromkeys(map(without_levels, terms)), rows)
    before = old.coding
    measured = dataset.as_measured()
    for name, found in recipe.coding.items():
        known = dataset.column(name, CategoryColumn).levels
        had = set(found)
        if name in dataset.originals:  # The measured fit, and Revert, need their levels too.
            had.update(measured.column(name, CategoryColumn).levels_in(rows[rows < len(measured)]))
        present = tuple(level for level in known if level in had) or known
        if not present:
            raise Refusal(f"{quoted(name)} has no values.")
        kept = [level for level in before.get(name, ()) if level in present]
        levels = tuple(
            dict.fromkeys([*(kept if len(kept) == len(present) else kept[:1]), *present])
        )
        if levels != found:
            recipe = recipe.with_levels(name, levels)
    size = sum(map(feature_count, recipe.terms))
    if not size:
        raise Refusal(f"That would leave no feature: {listed(list(recipe.coding))} never varies.")
    if size > MAX_FEATURES:
        raise Refusal(f"That makes {size:,} features; the limit is {MAX_FEATURES:,}.")
    return recipe


def _classes_in(schema: Schema, dataset: Dataset, rows: Ints) -> tuple[Class, ...]:
    """The classes, and after them any others that these rows have."""
    classes = list(schema.classes)
    fitted = rows[~dataset.excluded[rows]]  # The rows of a class that was removed are excluded.
    present = dataset.column(schema.class_column, CategoryColumn).levels_in(fitted)
    for name in natural_order(set(present) - set(schema.class_names)):
        classes.append(Class(name, free_style(classes)))
    if not classes:
        raise Refusal(f"{quoted(schema.target)} has no values.")
    return tuple(classes)


def _lasting(notes: tuple[str, ...]) -> tuple[str, ...]:
    """The notes on how the table was read, without those on the columns that were first chosen."""
    return tuple(
        n for n in notes if not n.startswith(ON_FIRST_COLUMNS) and " is left out: " not in n
    )


def _as_test_rows(schema: Schema, test: Dataset) -> Dataset | None:
    """The test rows with the types and levels that the schema needs, or None if they lack any."""
    needed = [name for term in schema.recipe.needed_terms for name in term.columns]
    needed += [schema.target, schema.class_column]
    if not all(name in test.columns for name in needed):
        return None
    levels = schema.recipe.coding | {schema.class_column: tuple(schema.class_names)}
    try:
        numbers = [as_number(test.columns[name]) for name in needed if name not in levels]
        categories = [
            with_levels(as_category(test.columns[name]), levels[name])
            for name in levels
            if name in test.columns
        ]
    except Refusal:
        return None
    return test.with_columns(*numbers, *categories)
