"""Cells that are typed or pasted into the table, and the rows, levels and classes that they add."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from gauss_desktop.data.columns import MISSING, CategoryColumn, NumberColumn, TextColumn, typed_date
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.terms import Dummies, is_derived
from gauss_desktop.document import classes, edits, variables
from gauss_desktop.document.carrying import carried_over
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.levels import with_more_levels, with_named_levels
from gauss_desktop.document.schema import Class, Schema
from gauss_desktop.document.study import Study
from gauss_desktop.limits import MAX_CLASSES, MAX_FEATURES
from gauss_desktop.models.selection import Selection
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import matches, quoted, tidy, unique_name

Parse: TypeAlias = Callable[[str], float]

# A model needs a feature, which a category has only from its second level. This stands in for it.
OTHER_LEVEL = "(other)"


def enter(study: Study, rows: Ints, cells: Mapping[str, Sequence[str]], parse: Parse) -> Edit:
    """Put texts in these rows, column by column. Texts beyond the last of them make new rows.

    An empty text is a gap. A category or the class takes any text as a new level, and on drawn
    data so does a column of numbers that has none yet.
    """
    prepared = study
    for name, texts in cells.items():
        prepared = _ready_for(prepared, name, texts, parse)
    dataset = prepared.dataset
    values = {}
    for name, texts in cells.items():
        dataset, values[name] = _values(dataset, name, texts, parse)
    size = len(next(iter(cells.values())))
    old = _filled(dataset.take(rows), values, slice(len(rows)))
    new = _filled(_new_rows(prepared, dataset, size - len(rows)), values, slice(len(rows), None))
    if prepared is study and not _may_change_terms(study, cells):
        change = edits.chain(
            *([edits.update_rows(old)] if len(old) else []),
            *([edits.insert_rows(new)] if len(new) else []),
        )
        return lambda _: change(replace(study, dataset=dataset))  # Its stores have only grown.
    after = dataset.updated(old).merged(new)
    return variables.adopt(_with_rows(study, prepared, after, cells))


def _ready_for(study: Study, name: str, texts: Sequence[str], parse: Parse) -> Study:
    """The study with the type, levels and classes that these texts need. Its points are stale."""
    column = study.dataset.columns[name]
    schema = study.schema
    if isinstance(column, NumberColumn) and _becomes_category(study, column, texts, parse):
        column = CategoryColumn(name, np.full(len(study.dataset), MISSING, np.int16), ())
        terms = [t for t in schema.recipe.terms if not (is_derived(t) and name in t.columns)]
        terms = [Dummies(name) if term.columns == (name,) else term for term in terms]
        schema = replace(schema, recipe=Recipe(tuple(terms)))
        study = replace(study, schema=schema, dataset=study.dataset.with_columns(column))
    if not isinstance(column, CategoryColumn):
        return study
    named = [level for text in dict.fromkeys(texts) if (level := _level(text, column.levels))]
    if len({*column.levels, *named}) > MAX_CLASSES:
        raise Refusal(f"{quoted(name)} can have at most {MAX_CLASSES} different values.")
    if name == schema.class_column:
        for level in named:
            if level not in study.schema.class_names:
                study = _with_class(study, level, named)
    dataset = with_more_levels(study.dataset, name, named)
    return study if dataset is study.dataset else replace(study, dataset=dataset)


def _becomes_category(
    study: Study, column: NumberColumn, texts: Sequence[str], parse: Parse
) -> bool:
    if study.measured or study.test or column.name == study.schema.target:
        return False
    try:
        for text in filter(str.strip, texts):
            parse(text)
    except Refusal:
        words = any(letter.isalpha() for text in texts for letter in text)
        return words and bool(column.missing().all())
    return False


def _level(text: str, levels: Sequence[str]) -> str:
    """The level that a text names, in any letter case, or else the text as a new level."""
    found = matches(text, levels)
    return levels[found[0]] if len(found) == 1 else tidy(text)


def _with_class(study: Study, name: str, named: Sequence[str]) -> Study:
    """A typed class takes the place of an empty one that still has a blank canvas's letter."""
    schema = study.schema
    column = study.dataset.column(schema.class_column, CategoryColumn)
    taken = {*column.levels_in(), *named}
    spare = [
        k
        for k, each in enumerate(schema.classes)
        if each.name not in taken and each.name == chr(ord("A") + each.style)
    ]
    if spare and not study.measured and name not in column.levels:
        return classes.rename(study, spare[0], name)(study)[0]
    styles = set(range(len(schema.classes) + 1)) - {each.style for each in schema.classes}
    schema = replace(schema, classes=(*schema.classes, Class(name, min(styles))))
    source = np.append(np.arange(len(schema.classes) - 1), -1)
    settings = classes.carried_settings(study.settings, source, len(source) - 1)
    return replace(study, schema=schema, settings=settings)


def _values(dataset: Dataset, name: str, texts: Sequence[str], parse: Parse) -> tuple[Dataset, Any]:
    """The texts as a column's values, and the dataset, whose store of texts may have grown."""
    column = dataset.columns[name]
    if isinstance(column, NumberColumn):
        read = typed_date if column.is_date else parse
        return dataset, np.array([read(text) if text.strip() else np.nan for text in texts])
    if isinstance(column, TextColumn):
        places = len(column.store.texts) + np.arange(len(texts), dtype=np.int32)
        places[[not text for text in texts]] = MISSING
        return dataset.with_columns(replace(column, store=column.store.extended(texts))), places
    numbers = {level: j for j, level in enumerate(column.levels)}
    known = {text: numbers.get(_level(text, column.levels), MISSING) for text in set(texts)}
    return dataset, np.array([known[text] for text in texts], column.values.dtype)


def _new_rows(study: Study, dataset: Dataset, size: int) -> Dataset:
    """Empty rows, which in a regression are in the first group."""
    rows = dataset.blank(size)
    if not study.schema.regression:
        return rows
    groups = rows.column(study.schema.groups, CategoryColumn)
    first = groups.levels.index(study.schema.classes[0].name)
    return rows.with_columns(replace(groups, values=np.full_like(groups.values, first)))


def _filled(rows: Dataset, values: Mapping[str, Any], part: slice) -> Dataset:
    return rows.with_columns(*(replace(rows.columns[n], values=values[n][part]) for n in values))


def _may_change_terms(study: Study, cells: Mapping[str, Sequence[str]]) -> bool:
    schema = study.schema
    coding = schema.recipe.coding
    if not study.measured:
        used = {*schema.recipe.columns, schema.target, schema.groups}
        return any(name in coding or name not in used for name in cells)
    typed = ((name, text) for name in cells if name in coding for text in set(cells[name]))
    return any(text.strip() and not matches(text, coding[name]) for name, text in typed)


def _with_rows(
    before: Study, prepared: Study, dataset: Dataset, cells: Mapping[str, Sequence[str]]
) -> Study:
    """The prepared study on these rows, with the terms and levels that they call for."""
    recipe = prepared.schema.recipe
    if not before.measured and before.kind != "text":
        joining = (name for name in cells if _is_completed(before, dataset, name))
        added = (variables.plain_term(dataset.columns[name]) for name in joining)
        recipe = Recipe((*recipe.terms, *added))
    for name in recipe.coding.keys() & cells.keys():
        column = dataset.column(name, CategoryColumn)
        if before.measured:
            typed = (_level(text, column.levels) for text in cells[name] if text.strip())
            levels = [*recipe.coding[name], *typed]
        else:  # A slip that has been corrected leaves no level behind.
            present = column.levels_in()
            levels = [*(level for level in recipe.coding[name] if level in present), *present]
        recipe = recipe.with_levels(name, tuple(dict.fromkeys(levels)) or (OTHER_LEVEL,))
    return with_recipe(before, replace(prepared, dataset=dataset), recipe)


def _is_completed(before: Study, dataset: Dataset, name: str) -> bool:
    """Whether a column that was waiting for its last value has got it, and so joins the model."""
    schema = before.schema
    unused = name not in schema.used_columns and not isinstance(dataset.columns[name], TextColumn)
    waiting = before.dataset.columns[name].missing().any() and len(dataset) == len(before.dataset)
    return bool(unused and waiting and not dataset.columns[name].missing().any())


def with_recipe(before: Study, changed: Study, recipe: Recipe) -> Study:
    """`changed` with this recipe and its points, and the view that it had `before`."""
    for name, levels in recipe.coding.items():
        if len(levels) > 1 and OTHER_LEVEL in levels and not changed.measured:
            recipe = recipe.with_levels(name, tuple(x for x in levels if x != OTHER_LEVEL))
    if not recipe.names:
        name, levels = next(iter(recipe.coding.items()))
        recipe = recipe.with_levels(name, (*levels, unique_name(OTHER_LEVEL, levels)))
    if len(recipe.names) > MAX_FEATURES:
        raise Refusal(f"That makes {len(recipe.names):,} features; the limit is {MAX_FEATURES:,}.")
    schema = replace(changed.schema, recipe=recipe, selection=_selection(changed.schema, recipe))
    test = changed.test_dataset and with_named_levels(schema, changed.test_dataset)
    dataset = with_named_levels(schema, changed.dataset)
    after = replace(changed, test_dataset=test or None).with_data(schema, dataset)
    if before.kind == "text":
        return after
    # The settings already suit the classes, so only the features are left to carry over.
    return carried_over(
        replace(before, schema=replace(before.schema, classes=schema.classes)), after
    )


def _selection(schema: Schema, recipe: Recipe) -> Selection | None:
    """A selection lasts while its terms do, and its candidates take their new levels."""
    names = [term.name for term in recipe.terms]
    if schema.selection is None or names != [term.name for term in schema.recipe.terms]:
        return None
    candidates = schema.candidates
    for name, levels in recipe.coding.items():
        candidates = candidates.with_levels(name, levels)
    return replace(schema.selection, candidates=candidates)
