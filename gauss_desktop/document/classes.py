"""Edits to the classes, their priors and their costs. Bad values are refused here."""

import itertools
import math
import string
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.points import LARGEST, Points
from gauss_desktop.document.study import MAX_CLASSES, Class, Study
from gauss_desktop.models.decisions import costs_for, equal_costs
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.numerics.factor import variances
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted, tidy


def arrange(study: Study, classes: Sequence[Class]) -> Edit:
    """Make `classes` the study's classes. Points, priors and costs go with their class."""
    old = study.schema.classes
    settings = study.settings
    source = np.array([old.index(c) if c in old else -1 for c in classes])
    kept = source >= 0
    numbers = np.full(len(old), -1, np.int16)
    numbers[source[kept]] = np.flatnonzero(kept)

    def renumbered(points: Points) -> Points:
        points = replace(points, labels=numbers[points.labels], class_count=len(classes))
        return points.without(np.flatnonzero(points.labels < 0))

    if settings.priors is not None:
        priors = np.where(kept, np.array(settings.priors)[source], np.mean(settings.priors))
        settings = replace(settings, priors=tuple(priors.tolist()))
    if settings.costs is not None:
        carried = settings.cost_matrix(len(old))[np.ix_(source, source)]
        costs = np.where(np.outer(kept, kept), carried, equal_costs(len(classes)))
        settings = replace(settings, costs=None if cost_fault(costs) else _rows(costs))
    truth = settings.truth if kept.all() and len(classes) == len(old) else None
    settings = replace(
        settings, hand=_carried(settings.hand, source), truth=_carried(truth, source)
    )
    schema = replace(study.schema, classes=tuple(classes), notes=_notes_for(study, classes))
    return edits.chain(
        edits.assign(schema=schema, points=renumbered(study.points), settings=settings),
        edits.set_test((study.test and renumbered(study.test)) or None),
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
    aside = 2 * np.sqrt(variances(chosen.covariances)) * (source < 0)[:, None]
    return replace(chosen, means=chosen.means - aside)


def add(study: Study) -> Edit:
    classes = study.schema.classes
    if len(classes) >= MAX_CLASSES:
        raise Refusal(f"There can be at most {MAX_CLASSES} classes.")
    style = min(set(range(len(classes) + 1)) - {c.style for c in classes})
    names = itertools.chain(string.ascii_uppercase[style:], map(str, itertools.count(style + 1)))
    name = next(name for name in names if name not in study.schema.class_names)
    return arrange(study, [*classes, Class(name, style)])


def remove(study: Study, k: int) -> Edit:
    classes = study.schema.classes
    if len(classes) == 1:
        raise Refusal("The last class cannot be removed.")
    return arrange(study, classes[:k] + classes[k + 1 :])


def rename(study: Study, k: int, name: str) -> Edit:
    classes = list(study.schema.classes)
    name = tidy(name)
    if not name:
        raise Refusal("A class needs a name.")
    if name != classes[k].name and name in study.schema.class_names:
        raise Refusal(f"There is already a class called {quoted(name)}.")
    classes[k] = replace(classes[k], name=name)
    return edits.set_schema(classes=tuple(classes), notes=_notes_for(study, classes))


def set_priors(weights: Sequence[float]) -> Edit:
    if not all(0 < weight < math.inf for weight in weights):
        raise Refusal("Every prior must be greater than zero.")
    return edits.set_settings(priors=tuple(map(float, weights)))


def set_costs(costs: Floats) -> Edit:
    if fault := cost_fault(costs):
        raise Refusal(fault)
    return edits.set_settings(costs=_rows(costs))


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
    if not (np.isfinite(costs) & (costs >= 0)).all():
        return "A cost must be zero or more."
    if costs.max() >= LARGEST:
        return f"A cost must be less than {LARGEST:g}."
    if len(costs) == 2 and not has_threshold(costs):
        return "With two classes, each mistake must cost more than being right."
    return ""


def _rows(costs: Floats) -> tuple[tuple[float, ...], ...]:
    return tuple(map(tuple, costs.tolist()))
