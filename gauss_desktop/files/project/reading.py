"""From the file's structs to the document."""

from dataclasses import replace

import msgspec
import numpy as np
from msgspec.structs import asdict

from gauss_desktop.data.columns import (
    CategoryColumn,
    Column,
    Conventions,
    NumberColumn,
    Spellings,
    TextColumn,
)
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.texts import TextStore
from gauss_desktop.data.transforms import Transform
from gauss_desktop.document.lesson import Lesson, LessonStep, Project, Scene
from gauss_desktop.document.schema import Class, Schema
from gauss_desktop.document.source import Source
from gauss_desktop.document.study import Settings, Study
from gauss_desktop.document.view import PinnedBoundary, View
from gauss_desktop.files.parameters import term_of
from gauss_desktop.files.project import structs
from gauss_desktop.files.project.checks import check_data, require
from gauss_desktop.files.project.questions import converted
from gauss_desktop.limits import MAX_MAGNITUDE
from gauss_desktop.models.categories import CountTable
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.selection import Selection


def from_structs(stored: structs.Project) -> Project:
    """Raises ValueError if the rows do not fit their roles. See `checks` for the rest."""
    studies = {study.kind: study for study in map(_study, stored.studies)}
    require(len(studies) == len(stored.studies), "list of studies")
    steps = tuple(map(_step, stored.lesson.steps))
    return Project(
        studies={str(kind): study for kind, study in studies.items()},
        tab=stored.tab,
        page=stored.page,
        sections=stored.sections,
        ranges=stored.ranges,
        snap=stored.snap,
        square=stored.square,
        lesson=Lesson(stored.lesson.title, steps),
    )


def _step(stored: structs.LessonStep) -> LessonStep:
    return LessonStep(
        stored.note,
        _scene(stored.scene),
        stored.answer,
        _scene(stored.result) if stored.result else None,
        converted(stored.question),
        converted(stored.tools),
        converted(stored.result_tools),
        _scene(stored.solution) if stored.solution else None,
    )


def _scene(stored: structs.Scene) -> Scene:
    return Scene(stored.tab, _study(stored.study), stored.sections, stored.ranges, stored.page)


def _study(stored: structs.Study) -> Study:
    dataset = _dataset(stored.dataset)
    schema = Schema(
        title=stored.title,
        recipe=_recipe(stored.terms),
        selection=_selection(stored.selection),
        target=stored.target,
        classes=tuple(Class(each.name, each.style) for each in stored.classes),
        groups=stored.groups,
        notes=stored.notes,
        row_names=stored.row_names,
        subjects=stored.subjects,
        conventions=Conventions.of(dataset.columns.values(), stored.missing),
        target_transform=msgspec.convert(
            stored.target_transform, Transform | None, from_attributes=True
        ),
        identity=stored.id,
    )
    test = None if stored.test is None else _dataset(stored.test)
    check_data(schema, dataset, test)
    settings = asdict(stored.settings)
    settings["manual"] = stored.settings.manual and _mixture(stored.settings.manual)
    settings["truth"] = stored.settings.truth and _mixture(stored.settings.truth)
    points = schema.points_of(dataset)
    study = Study(schema, dataset, points, Settings(**settings), _view(stored.view)).with_test(test)
    return replace(study, source=_source(stored.source), test_source=_source(stored.test_source))


def _recipe(terms: list[structs.Term]) -> Recipe:
    return Recipe(tuple(term_of(msgspec.to_builtins(term)) for term in terms))


def _selection(stored: structs.Selection | None) -> Selection | None:
    return None if stored is None else Selection(_recipe(stored.candidates), stored.keep)


def _source(stored: structs.Source | None) -> Source | None:
    return None if stored is None else Source(**asdict(stored))


def _dataset(stored: structs.Dataset) -> Dataset:
    require(stored.columns and all(c.values.ndim == 1 for c in stored.columns), "table")
    first = stored.columns[0]
    size = len(first.values) - np.size(stored.changed.get(first.name, ()))
    require(0 <= stored.measured <= size, "number of measured rows")
    columns = []
    originals = {}
    for column in stored.columns:
        if (rows := stored.changed.get(column.name)) is None:
            columns.append(_column(column))
            continue
        require(_are_places(rows, stored.measured), "list of changes")
        require(len(column.values) == size + len(rows), "list of changes")
        originals[column.name] = column.values[: stored.measured].copy()
        originals[column.name][rows] = column.values[size:]
        columns.append(_column(msgspec.structs.replace(column, values=column.values[:size])))
    dataset = Dataset.of(columns, size)
    require(len(dataset.columns) == len(stored.columns), "list of names")
    require(len(originals) == len(stored.changed), "list of changes")
    if stored.excluded is not None:
        require(_are_places(stored.excluded, size), "list of excluded rows")
        dataset.excluded[stored.excluded] = True
    ids = dataset.ids if stored.ids is None else stored.ids
    return replace(dataset, ids=ids, measured=stored.measured, originals=originals)


def _are_places(rows: np.ndarray, size: int) -> bool:
    whole = rows.dtype.kind == "i" and rows.ndim == 1
    return whole and len(rows) > 0 and bool(((rows >= 0) & (rows < size)).all())


def _column(stored: structs.Column) -> Column:
    if isinstance(stored, structs.NumberColumn):
        values = np.ascontiguousarray(stored.values)
        return NumberColumn(stored.name, values, _spellings(stored), stored.is_date)
    if isinstance(stored, structs.CategoryColumn):
        return CategoryColumn(
            stored.name, stored.values, stored.levels, stored.blends, _spellings(stored)
        )
    return TextColumn(stored.name, stored.values, TextStore(stored.texts))


def _spellings(stored: structs.NumberColumn | structs.CategoryColumn) -> Spellings:
    require(all(abs(value) < MAX_MAGNITUDE for _, value in stored.spellings), "table")
    return stored.spellings


def _mixture(stored: structs.Mixture) -> Mixture:
    tables = tuple(CountTable(table.start, table.probabilities) for table in stored.tables)
    return Mixture(stored.priors, stored.means, stored.covariances, tables)


def _view(stored: structs.View) -> View:
    values = asdict(stored)
    values["layers"] = frozenset(stored.layers)
    values["pins"] = frozenset(stored.pins)
    if pinned := stored.pinned_boundary:
        values["pinned_boundary"] = PinnedBoundary(_mixture(pinned.mixture), pinned.costs)
    return View(**values)
