"""Edits to the classes, their priors and their costs. Bad values are refused here."""

import itertools
import math
import string
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gauss_desktop.data.columns import MISSING, CategoryColumn, Column
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.schema import Class, free_style
from gauss_desktop.document.study import Settings, Study
from gauss_desktop.limits import MAX_CLASSES, MAX_MAGNITUDE
from gauss_desktop.models.decisions import costs_among, costs_for, equal_costs
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import listed, quoted, tidy


def arrange(study: Study, classes: Sequence[Class]) -> Edit:
    """Make `classes` the study's classes. Rows, priors and costs go with their class.

    The measured rows of a class that goes are excluded, and keep their label.
    """
    old = study.schema.classes
    source = np.array([old.index(c) if c in old else -1 for c in classes])
    names = [c.name for c in classes]
    gone = [name for name in study.schema.class_names if name not in names]
    target = study.schema.class_column

    def with_levels(column: Column) -> Column:
        assert isinstance(column, CategoryColumn)
        unused = set(gone) - set(column.levels_in())
        levels = tuple(dict.fromkeys(n for n in (*column.levels, *names) if n not in unused))
        numbers = [levels.index(name) if name in levels else MISSING for name in column.levels]
        if numbers == list(range(len(numbers))):
            return replace(column, levels=levels)
        values = np.array([*numbers, MISSING], np.int16)[column.values]
        return replace(column, values=values, levels=levels)

    def rearranged(dataset: Dataset) -> Dataset:
        return _without_classes(dataset, target, gone).recoded(target, with_levels)

    schema = replace(study.schema, classes=tuple(classes), notes=_notes_for(study, classes))
    test = None if study.test_dataset is None else rearranged(study.test_dataset)
    return edits.chain(
        edits.set_data(schema, rearranged(study.dataset), test),
        edits.assign(settings=carried_settings(study.settings, source, len(old))),
    )


def _without_classes(dataset: Dataset, target: str, gone: Sequence[str]) -> Dataset:
    """Exclude the rows that were measured as of these classes, and drop those added to them.

    A row that a what-if took into or out of one of them first gets its measured label back.
    """
    if not gone:
        return dataset
    column = dataset.column(target, CategoryColumn)
    numbers = [j for j, level in enumerate(column.levels) if level in gone]
    labels = column.values.copy()
    if (measured := dataset.originals.get(target)) is not None:
        now = labels[: dataset.measured]
        np.copyto(now, measured, where=np.isin(now, numbers) | np.isin(measured, numbers))
    leaving = np.isin(labels, numbers)
    rows = dataset.only([target]).take(slice(None)).with_columns(replace(column, values=labels))
    dataset = dataset.updated(replace(rows, excluded=dataset.excluded | leaving))
    added = dataset.measured + np.flatnonzero(leaving[dataset.measured :])
    return dataset.without(added) if len(added) else dataset


def carried_settings(settings: Settings, source: Ints, before: int) -> Settings:
    """Settings for classes that had the numbers `source` among `before`, or −1 if they are new."""
    kept = source >= 0
    if settings.priors is not None:
        priors = np.where(kept, np.array(settings.priors)[source], np.mean(settings.priors))
        settings = replace(settings, priors=tuple(priors.tolist()))
    if settings.costs is not None:
        carried = costs_among(settings.costs, source)
        costs = np.where(np.outer(kept, kept), carried, equal_costs(len(source)))
        settings = replace(settings, costs=None if cost_fault(costs) else _rows(costs))
    truth = settings.truth if kept.all() and len(source) == before else None
    return replace(
        settings, manual=_carried(settings.manual, source), truth=_carried(truth, source)
    )


def _notes_for(study: Study, classes: Sequence[Class]) -> tuple[str, ...]:
    """The study's notes, without those that would give away the name of a class that has gone."""
    gone = set(study.schema.class_names) - {c.name for c in classes}
    return tuple(note for note in study.schema.notes if not any(quoted(n) in note for n in gone))


def _carried(mixture: Mixture | None, source: Ints) -> Mixture | None:
    """A new class starts as a copy of the last, a little way off."""
    if mixture is None:
        return None
    chosen = mixture.select(source)
    aside = 2 * np.sqrt(chosen.variances) * (source < 0)[:, None]
    return replace(chosen, means=chosen.means - aside)


def add(study: Study) -> Edit:
    """Add an empty class, with the first free style and letter."""
    classes = study.schema.classes
    if len(classes) >= MAX_CLASSES:
        raise Refusal(f"There can be at most {MAX_CLASSES} classes.")
    style = free_style(classes)
    taken = study.dataset.column(study.schema.class_column, CategoryColumn).levels
    names = itertools.chain(string.ascii_uppercase[style:], map(str, itertools.count(style + 1)))
    name = next(name for name in names if name not in taken)
    return arrange(study, [*classes, Class(name, style)])


def restore(study: Study, ids: Ints) -> Edit:
    """Make a class again of each label that these rows have, and that is none now."""
    column = study.dataset.column(study.schema.class_column, CategoryColumn)
    classes = list(study.schema.classes)
    for name in column.levels_in(study.dataset.rows_of(ids)):
        if name not in study.schema.class_names:
            classes.append(Class(name, free_style(classes)))
    if len(classes) > MAX_CLASSES:
        raise Refusal(f"There can be at most {MAX_CLASSES} classes.")
    return arrange(study, classes) if len(classes) > len(study.schema.classes) else edits.chain()


def remove(study: Study, k: int) -> Edit:
    """Remove a class, and remove or exclude its rows."""
    classes = study.schema.classes
    if len(classes) == 1:
        raise Refusal("The last class cannot be removed.")
    return arrange(study, classes[:k] + classes[k + 1 :])


def rename(study: Study, k: int, name: str) -> Edit:
    classes = list(study.schema.classes)
    name = tidy(name)
    if not name:
        raise Refusal("A class needs a name.")
    old = classes[k].name
    target = study.schema.class_column
    if name != old and name in study.dataset.column(target, CategoryColumn).levels:
        raise Refusal(f"There is already a class called {quoted(name)}.")
    classes[k] = replace(classes[k], name=name)

    def renamed(dataset: Dataset) -> Dataset:
        column = dataset.column(target, CategoryColumn)
        levels = tuple(name if level == old else level for level in column.levels)
        return dataset.with_columns(replace(column, levels=levels))

    test = None if study.test_dataset is None else renamed(study.test_dataset)
    schema = replace(study.schema, classes=tuple(classes), notes=_notes_for(study, classes))
    return edits.set_data(schema, renamed(study.dataset), test)


def set_priors(weights: Sequence[float]) -> Edit:
    if not all(0 < weight < math.inf for weight in weights):
        raise Refusal("Every prior must be greater than zero.")
    return edits.set_settings(priors=tuple(map(float, weights)))


def set_costs(costs: Floats) -> Edit:
    if fault := cost_fault(costs):
        raise Refusal(fault)
    return edits.set_settings(costs=_rows(costs))


def set_reject(cost: float | None) -> Edit:
    """Allow giving no answer at this cost or, with None, always answer."""
    if cost is not None and not is_reject_cost(cost):
        raise Refusal(f"The cost of no answer must be above zero, and below {MAX_MAGNITUDE:g}.")
    return edits.set_settings(reject=cost)


def is_reject_cost(cost: float) -> bool:
    return 0 < cost < MAX_MAGNITUDE


def uncounted_costs(settings: Settings, names: Sequence[str], fitted: Ints) -> str:
    """A remark on the costs that were set for classes outside the fit, or ""."""
    changed = settings.cost_matrix(len(names)) != equal_costs(len(names))
    typed = np.flatnonzero(changed.any(0) | changed.any(1))
    if not (empty := [names[k] for k in np.setdiff1d(typed, fitted)]):
        return ""
    return (
        f"The costs for {listed(empty)} do not count: a class without rows is never predicted. "
        "To allow giving no answer, use the reject option."
    )


def set_threshold(study: Study, pair: Ints, cut: float) -> Edit:
    """Set the costs between two classes so that the second is chosen from this posterior up."""
    if not 0 < cut < 1:
        raise Refusal("A threshold must lie between 0 and 1, since both costs must be positive.")
    costs = study.settings.cost_matrix(len(study.schema.classes))
    costs[pair[:, None], pair] = [[float(f"{c:.15g}") for c in row] for row in costs_for(cut)]
    return set_costs(costs)


def has_threshold(costs: Floats) -> bool:
    return len(costs) == 2 and bool(costs[0, 1] > costs[0, 0] and costs[1, 0] > costs[1, 1])


def cost_fault(costs: Floats) -> str:
    """What is wrong with a cost matrix, or ""."""
    if not (np.isfinite(costs) & (costs >= 0)).all():
        return "A cost must be zero or more."
    if costs.max() >= MAX_MAGNITUDE:
        return f"A cost must be less than {MAX_MAGNITUDE:g}."
    if len(costs) == 2 and not has_threshold(costs):
        return "With two classes, each mistake must cost more than being right."
    return ""


def _rows(costs: Floats) -> tuple[tuple[float, ...], ...]:
    return tuple(map(tuple, costs.tolist()))
