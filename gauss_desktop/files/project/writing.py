"""From the document to the file's structs. Nothing that the user removed goes with it."""

from dataclasses import fields, replace
from typing import Any

import msgspec
import numpy as np

from gauss_desktop.data.columns import MISSING, CategoryColumn, Column, NumberColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.document.lesson import LessonStep, Project, Scene
from gauss_desktop.document.schema import RowState
from gauss_desktop.document.source import Source
from gauss_desktop.document.study import Study
from gauss_desktop.document.view import View
from gauss_desktop.files.parameters import term_record
from gauss_desktop.files.project import structs
from gauss_desktop.files.project.questions import converted
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.selection import Selection
from gauss_desktop.numerics.arrays import Ints


def to_structs(project: Project) -> structs.Project:
    steps = [_step(step) for step in project.lesson.steps]
    return structs.Project(
        studies=[_study(study) for study in project.studies.values()],
        tab=project.tab,
        page=project.page,
        sections=project.sections,
        ranges=project.ranges,
        snap=project.snap,
        square=project.square,
        lesson=structs.Lesson(project.lesson.title, steps),
    )


def shown_only(scene: Scene) -> Scene:
    """A lesson is for handing on, so holds no path, and only the cells that it shows."""
    study = scene.study
    shown = study.dataset.only(study.schema.used_columns)
    shown = shown.without(_hidden_rows(study))
    test = study.test_dataset and study.test_dataset.only(study.schema.used_columns)
    study = replace(study, test_dataset=test, dataset=shown, source=None, test_source=None)
    return replace(scene, study=study)


def _step(step: LessonStep) -> structs.LessonStep:
    return structs.LessonStep(
        step.note,
        _scene(step.scene),
        step.answer,
        _scene(step.result) if step.result else None,
        converted(step.question),
        converted(step.tools),
        converted(step.result_tools),
        _scene(step.solution) if step.solution else None,
    )


def _scene(scene: Scene) -> structs.Scene:
    return structs.Scene(scene.tab, _study(scene.study), scene.page, scene.sections, scene.ranges)


def _hidden_rows(study: Study) -> Ints:
    """The excluded rows, and the incomplete ones that no fit uses.

    A changed row counts as shown, since it may be reverted.
    """
    dataset = study.dataset
    hidden = study.schema.row_states(dataset) >= RowState.MISSING.value
    if study.points.partial and study.settings.options.get("partial"):
        hidden[dataset.rows_of(study.points.partial.ids)] = False
    return np.flatnonzero(hidden & ~dataset.changed)


def _study(study: Study) -> structs.Study:
    schema = study.schema
    settings = study.settings
    named = schema.candidates.coding | {schema.class_column: tuple(schema.class_names)}
    return structs.Study(
        id=schema.identity,
        title=schema.title,
        dataset=_dataset(study.dataset, named),
        terms=_terms(schema.recipe),
        selection=_selection(schema.selection),
        target=schema.target,
        classes=[structs.Class(each.name, each.style) for each in schema.classes],
        groups=schema.groups,
        row_names=schema.row_names,
        subjects=schema.subjects,
        missing=schema.conventions.missing,
        target_transform=msgspec.convert(
            schema.target_transform, structs.Transform | None, from_attributes=True
        ),
        notes=schema.notes,
        settings=structs.Settings(
            options=dict(settings.options),
            priors=settings.priors,
            costs=settings.costs,
            reject=settings.reject,
            cost_model=settings.cost_model,
            text_model=settings.text_model,
            manual=_mixture(settings.manual) if settings.manual else None,
            truth=_mixture(settings.truth) if settings.truth else None,
        ),
        view=_view(study.view),
        test=None if study.test_dataset is None else _dataset(study.test_dataset, named),
        source=_source(study.source),
        test_source=_source(study.test_source) if study.test else None,
    )


def _terms(recipe: Recipe) -> list[structs.Term]:
    return [msgspec.convert(term_record(term), structs.Term) for term in recipe.terms]


def _selection(selection: Selection | None) -> structs.Selection | None:
    if selection is None:
        return None
    return structs.Selection(_terms(selection.candidates), selection.keep)


def _source(source: Source | None) -> structs.Source | None:
    if source is None:
        return None
    return structs.Source(
        source.path,
        source.size,
        source.modified_ns,
        source.sha256,
        dict(source.reading),
        source.relative,
    )


def _dataset(dataset: Dataset, named: dict[str, tuple[str, ...]]) -> structs.Dataset:
    """`named` are the levels that the model itself names, by column."""
    changed = {name: np.flatnonzero(dataset.changed_in([name])) for name in dataset.originals}
    columns = []
    for name, column in dataset.columns.items():
        whole = column
        if name in changed:
            values: Any = np.append(column.values, dataset.originals[name][changed[name]])
            whole = replace(column, values=values)
        columns.append(_column(whole, named.get(name, ())))
    numbered = not len(dataset) or dataset.ids[-1] == len(dataset) - 1
    return structs.Dataset(
        columns,
        ids=None if numbered else dataset.ids,
        measured=dataset.measured,
        excluded=np.flatnonzero(dataset.excluded) if dataset.excluded.any() else None,
        changed=changed,
    )


def _column(column: Column, named: tuple[str, ...]) -> structs.Column:
    """Undo needs the levels and texts of removed rows, but a file must not give them away."""
    if isinstance(column, NumberColumn):
        occurring = set(np.unique(column.values).tolist()) if column.spellings else set()
        spellings = tuple(pair for pair in column.spellings if pair[1] in occurring)
        return structs.NumberColumn(column.name, column.values, column.is_date, spellings)
    if not isinstance(column, CategoryColumn):
        texts = column.store.texts
        values, kept = _compacted(column.values, len(texts), [])
        return structs.TextColumn(column.name, values, [texts[i] for i in kept.tolist()])
    count = len(column.levels)
    if column.blends is None:
        needed = [j for j, level in enumerate(column.levels) if level in named]
        values, kept = _compacted(column.values, count, needed)
        levels = tuple(column.levels[j] for j in kept)
        spellings = tuple(pair for pair in column.spellings if pair[0] in levels)
        return structs.CategoryColumn(column.name, values, levels, spellings=spellings)
    values, kept = _compacted(column.values, count + len(column.blends), list(range(count)))
    blends = column.blends[kept[count:] - count]
    return structs.CategoryColumn(column.name, values, column.levels, blends)


def _compacted(values: Ints, size: int, needed: list[int]) -> tuple[Ints, Ints]:
    """Renumber values below `size` to skip those that neither occur nor are needed.

    Returns the new values, and the old number of each that is kept.
    """
    keep = np.bincount(values + 1, minlength=size + 1)[1:] > 0
    keep[needed] = True
    if not keep.all():
        values = np.append(np.cumsum(keep) - 1, MISSING)[values]
    return values, np.flatnonzero(keep)


def _mixture(mixture: Mixture) -> structs.Mixture:
    tables = [structs.CountTable(table.start, table.probabilities) for table in mixture.tables]
    return structs.Mixture(mixture.priors, mixture.means, mixture.covariances, tables)


def _view(view: View) -> structs.View:
    """A field that the format lacks is an error here, so none is dropped unnoticed."""
    values: dict[str, Any] = {field.name: getattr(view, field.name) for field in fields(view)}
    values["layers"] = tuple(sorted(view.layers))
    values["pins"] = tuple(sorted(view.pins))
    if pinned := view.pinned_boundary:
        values["pinned_boundary"] = structs.PinnedBoundary(_mixture(pinned.mixture), pinned.costs)
    usual = structs.View()
    return structs.View(**{k: v for k, v in values.items() if v != getattr(usual, k)})
