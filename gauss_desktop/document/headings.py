"""Adding, renaming and removing the columns of a table that is keyed in."""

from dataclasses import replace

import numpy as np

from gauss_desktop.data.columns import NumberColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.terms import Numeric, renamed
from gauss_desktop.document import variables
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.entering import with_recipe
from gauss_desktop.document.study import Study
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted, tidy


def add_column(study: Study, name: str) -> Edit:
    """Add an empty column before the target, whose first value will settle its type.

    In a table without rows it joins the model at once, and otherwise once it is filled.
    """
    name = _free_name(study, name)
    columns = list(study.dataset.columns.items())
    place = list(study.dataset.columns).index(study.schema.target)
    columns.insert(place, (name, NumberColumn(name, np.full(len(study.dataset), np.nan))))
    changed = replace(study, dataset=replace(study.dataset, columns=dict(columns)))
    if len(study.dataset) or study.test:
        return variables.adopt(changed)
    recipe = Recipe((*study.schema.recipe.terms, Numeric(name)))
    return variables.adopt(with_recipe(study, changed, recipe))


def rename_column(study: Study, old: str, name: str) -> Edit:
    new = old if tidy(name) == old else _free_name(study, name)

    def named(column: str) -> str:
        return new if column == old else column

    def with_name(dataset: Dataset) -> Dataset:
        columns = {named(n): replace(c, name=named(n)) for n, c in dataset.columns.items()}
        return replace(dataset, columns=columns)

    def recipe_of(recipe: Recipe) -> Recipe:
        return Recipe(tuple(renamed(term, named) for term in recipe.terms))

    schema = study.schema
    selection = schema.selection
    schema = replace(
        schema,
        recipe=recipe_of(schema.recipe),
        selection=selection and replace(selection, candidates=recipe_of(selection.candidates)),
        target=named(schema.target),
        groups=named(schema.groups),
        row_names=named(schema.row_names),
        subjects=named(schema.subjects),
    )
    test = study.test_dataset and with_name(study.test_dataset)
    changed = replace(study, test_dataset=test or None)
    return variables.adopt(changed.with_data(schema, with_name(study.dataset)))


def remove_column(study: Study, name: str) -> Edit:
    """Remove a column, and the terms that read it."""
    schema = study.schema
    if name in (schema.target, schema.groups):
        raise Refusal(f"{quoted(name)} is the target, so cannot be removed.")
    terms = tuple(term for term in schema.recipe.terms if name not in term.columns)
    if not terms:
        raise Refusal("A model needs at least one feature. Add another column first.")
    schema = replace(
        schema,
        selection=None,
        row_names="" if schema.row_names == name else schema.row_names,
        subjects="" if schema.subjects == name else schema.subjects,
    )
    dataset = study.dataset.only(study.dataset.columns.keys() - {name})
    changed = replace(study, schema=schema, dataset=dataset)
    return variables.adopt(with_recipe(study, changed, Recipe(terms)))


def _free_name(study: Study, name: str) -> str:
    name = tidy(name)
    if not name:
        raise Refusal("A column needs a name.")
    if name in study.dataset.columns or name in study.schema.columns:
        raise Refusal(f"There is already a column called {quoted(name)}.")
    return name
