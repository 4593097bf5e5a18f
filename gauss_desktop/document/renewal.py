"""A study on a later version of its table, with all that can be kept and a note of what cannot."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gauss_desktop.data.columns import CategoryColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.matching import GONE, Matching, match_rows
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.transfer import transfer
from gauss_desktop.document.carrying import carried_over
from gauss_desktop.document.classes import carried_settings
from gauss_desktop.document.levels import with_named_levels
from gauss_desktop.document.schema import Class, Schema
from gauss_desktop.document.study import Settings, Study
from gauss_desktop.limits import MAX_CLASSES, MAX_FEATURES
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, listed, natural_order, quoted

_MAX_NAMED_ROWS = 5


class Renewal(NamedTuple):
    """`differences` are such as "60 new rows", and `losses` are sentences."""

    study: Study
    differences: list[str]
    losses: list[str]


def differences(study: Study, dataset: Dataset) -> list[str]:
    """How a table differs from the study's measured rows."""
    return _differences(study, dataset, _matching(study, dataset))


def renewed(study: Study, dataset: Dataset) -> Renewal:
    """`dataset` has the study's target, and the study's types in the columns that it uses."""
    matching = _matching(study, dataset)
    found = _differences(study, dataset, matching)
    losses: list[str] = []
    dataset = _with_groups(study, dataset, matching.places)
    recipe = _surviving_terms(study.schema.candidates, dataset, losses)
    dataset, exclusions, changes = transfer(study.dataset, dataset, matching.places)
    if len(exclusions):
        losses.append(f"Excluded, and no longer in the table: {_rows(study, exclusions)}.")
    if len(changes):
        losses.append(f"A what-if change could not be kept in {_rows(study, changes)}.")
    dataset = _without_removed_classes(study, dataset, matching.places, losses)
    rows = _complete_rows(study.schema, recipe, dataset)
    recipe = _with_present_levels(recipe, dataset, rows, losses)
    classes = _classes(study, dataset, rows, losses)
    schema = _with_surviving_roles(study.schema, dataset, losses)
    schema = _with_candidates(replace(schema, classes=classes), recipe)
    dataset = with_named_levels(schema, dataset)
    test = study.test_dataset and with_named_levels(schema, study.test_dataset)
    after = replace(study, test_dataset=test or None).with_data(schema, dataset)
    if not len(after.points):
        raise Refusal("No row of the table could be fitted.")
    same = (schema.features, schema.classes) == (study.schema.features, study.schema.classes)
    if study.kind == "text":
        after = replace(after, settings=_text_settings(study, schema))
    elif not same:
        after = carried_over(study, after)
    losses += _lost_settings(study, after)
    return Renewal(after, found, losses)


def _matching(study: Study, dataset: Dataset) -> Matching:
    schema = study.schema
    return match_rows(study.dataset.as_measured(), dataset, schema.row_names, schema.used_columns)


def _differences(study: Study, dataset: Dataset, matching: Matching) -> list[str]:
    old = study.dataset.columns.keys() - {study.schema.groups}
    new = dataset.columns.keys()
    # Without names for the rows, one that was corrected looks like one gone and another come.
    doubtful = min(matching.added, matching.removed)
    counts = (
        (matching.added - doubtful, "new row", ""),
        (matching.altered + doubtful, "different row", ""),
        (matching.removed - doubtful, "row fewer", "rows fewer"),
        (len(new - old), "new column", ""),
        (len(old - new), "column fewer", "columns fewer"),
    )
    return [count(n, one, many) for n, one, many in counts if n]


def _rows(study: Study, rows: Ints) -> str:
    """Some of the study's rows, by name or else by the number that they had."""
    if names := study.schema.row_names:
        return listed(study.dataset.columns[names].texts(rows), _MAX_NAMED_ROWS)
    numbers = ", ".join(f"{row + 1}" for row in rows[:_MAX_NAMED_ROWS].tolist())
    if len(rows) > _MAX_NAMED_ROWS:
        numbers += f" and {len(rows) - _MAX_NAMED_ROWS:,} more"
    return f"the former {'row' if len(rows) == 1 else 'rows'} {numbers}"


def _with_groups(study: Study, dataset: Dataset, places: Ints) -> Dataset:
    """A regression's groups are not in the table. New rows join the first."""
    if not study.schema.regression:
        return dataset
    old = study.dataset.as_measured().column(study.schema.groups, CategoryColumn)
    values = np.full(len(dataset), old.levels.index(study.schema.classes[0].name), np.int16)
    values[places[places != GONE]] = old.values[places != GONE]
    return dataset.with_columns(replace(old, values=values))


def _with_surviving_roles(schema: Schema, dataset: Dataset, losses: list[str]) -> Schema:
    if schema.row_names and schema.row_names not in dataset.columns:
        losses.append(f"The rows have lost their names, as {quoted(schema.row_names)} has gone.")
        schema = replace(schema, row_names="")
    if schema.subjects and schema.subjects not in dataset.columns:
        losses.append(f"The folds are no longer grouped, as {quoted(schema.subjects)} has gone.")
        schema = replace(schema, subjects="")
    return schema


def _with_candidates(schema: Schema, candidates: Recipe) -> Schema:
    """A selection keeps the terms that it chose, as far as they are still among the candidates."""
    if schema.selection is None:
        return replace(schema, recipe=candidates)
    by_name = {term.name: term for term in candidates.terms}
    chosen = Recipe(tuple(by_name[t.name] for t in schema.recipe.terms if t.name in by_name))
    if not chosen.names:
        raise Refusal("The table has none of the variables that were selected.")
    selection = replace(schema.selection, candidates=candidates, keep=len(chosen.terms))
    return replace(schema, recipe=chosen, selection=selection)


def _surviving_terms(recipe: Recipe, dataset: Dataset, losses: list[str]) -> Recipe:
    gone = [name for name in recipe.columns if name not in dataset.columns]
    if not gone:
        return recipe
    kept = tuple(term for term in recipe.terms if set(term.columns).isdisjoint(gone))
    if not kept:
        raise Refusal(f"The table has none of the model’s features: it lacks {listed(gone)}.")
    dropped = [term.name for term in recipe.terms if term not in kept]
    losses.append(f"The table lacks {listed(gone)}, so the model has lost {listed(dropped)}.")
    return replace(recipe, terms=kept)


def _without_removed_classes(
    study: Study, dataset: Dataset, places: Ints, losses: list[str]
) -> Dataset:
    """Exclude the new rows of a class that the user has removed, as its old ones are."""
    name = study.schema.class_column
    old = study.dataset.column(name, CategoryColumn)
    excluded = set(old.levels_in(np.flatnonzero(study.dataset.excluded)))
    removed = natural_order(excluded - set(study.schema.class_names))
    column = dataset.column(name, CategoryColumn)
    leaving = ~column.outside(removed) & ~dataset.excluded
    leaving[places[places != GONE]] = False
    if not leaving.any():
        return dataset
    rows = count(int(leaving.sum()), "new row")
    losses.append(f"Excluded {rows} of {listed(removed)}, which you removed.")
    return replace(dataset, excluded=dataset.excluded | leaving)


def _complete_rows(schema: Schema, recipe: Recipe, dataset: Dataset) -> Ints:
    gaps = {name: dataset.columns[name].missing() for name in (*recipe.columns, schema.target)}
    rows = np.flatnonzero(~np.logical_or.reduce(list(gaps.values())))
    if not len(rows):
        worst = max(gaps, key=lambda name: gaps[name].sum())
        raise Refusal(f"No row is complete: see the gaps in {quoted(worst)}.")
    return rows


def _with_present_levels(recipe: Recipe, dataset: Dataset, rows: Ints, losses: list[str]) -> Recipe:
    """Each category's levels keep their order, and new ones follow them."""
    for name, old in recipe.coding.items():
        present = dataset.column(name, CategoryColumn).levels_in(rows)
        if set(present) == set(old):
            continue
        levels = tuple(dict.fromkeys([*(level for level in old if level in present), *present]))
        recipe = recipe.with_levels(name, levels)
        if gone := [level for level in old if level not in present]:
            losses.append(f"{quoted(name)} no longer has {listed(gone)}.")
        if added := [level for level in levels if level not in old]:
            losses.append(f"{quoted(name)} now also has {listed(added)}.")
        if levels[0] != old[0]:
            losses.append(f"Its reference level is now {quoted(levels[0])}.")
    if not recipe.names:
        raise Refusal(f"There is no feature: {listed(list(recipe.coding))} never varies.")
    if len(recipe.names) > MAX_FEATURES:
        raise Refusal(f"There are {len(recipe.names):,} features; the limit is {MAX_FEATURES:,}.")
    return recipe


def _classes(study: Study, dataset: Dataset, rows: Ints, losses: list[str]) -> tuple[Class, ...]:
    """The classes keep their order and colours. One that was empty before stays."""
    schema = study.schema
    column = dataset.column(schema.class_column, CategoryColumn)
    had = study.dataset.column(schema.class_column, CategoryColumn).levels_in()
    present = column.levels_in(rows)
    gone = [name for name in schema.class_names if name in had and name not in present]
    classes = [each for each in schema.classes if each.name not in gone]
    if gone:
        losses.append(f"No complete row has the class {listed(gone)} now, so it has gone.")
    for name in column.levels_in(rows[~dataset.excluded[rows]]):
        if name not in schema.class_names:
            taken = {each.style for each in (*schema.classes, *classes)}
            classes.append(Class(name, min(set(range(len(taken) + 1)) - taken)))
    if not 0 < len(classes) <= MAX_CLASSES:
        raise Refusal(f"There must be from 1 to {MAX_CLASSES} classes.")
    return tuple(classes)


def _text_settings(study: Study, schema: Schema) -> Settings:
    old = study.schema.class_names
    source = np.array([old.index(name) if name in old else -1 for name in schema.class_names])
    return carried_settings(study.settings, source, len(old))


def _lost_settings(before: Study, after: Study) -> list[str]:
    losses = []
    added = [name for name in after.schema.class_names if name not in before.schema.class_names]
    if added and not (before.settings.priors or after.settings.costs):
        losses.append(f"The class {listed(added)} is new.")
    if added and before.settings.priors:
        losses.append(f"The new class {listed(added)} has no prior, so takes the others’ mean.")
    if added and after.settings.costs:
        losses.append(f"The new class {listed(added)} has no costs, so each mistake costs 1.")
    if added and before.settings.manual and after.settings.manual:
        losses.append(f"The model that is set by hand has a guess for {listed(added)}.")
    parts = {
        "the costs": (before.settings.costs, after.settings.costs),
        "the model that was set by hand": (before.settings.manual, after.settings.manual),
        "the pinned boundary": (before.view.pinned_boundary, after.view.pinned_boundary),
        "your own line": (before.view.own_line, after.view.own_line),
        "the test rows": (before.test, after.test),
    }
    if lost := [name for name, (old, new) in parts.items() if old and not new]:
        losses.append(f"Not kept: {', '.join(lost)}.")
    return losses
