"""Every change is an edit: a function from a study to the next study and its own inverse.

An inverse holds the old values, so undo is exact, and only those, so history stays small.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from gauss_desktop.document.points import Points
from gauss_desktop.document.study import TEST_FILE, Study, View
from gauss_desktop.numerics.arrays import Ints

Edit: TypeAlias = Callable[[Study], tuple[Study, "Edit"]]


def assign(**fields: Any) -> Edit:
    """Replace whole parts of the study."""

    def edit(study: Study) -> tuple[Study, Edit]:
        return replace(study, **fields), assign(**{f: getattr(study, f) for f in fields})

    return edit


def become(new: Study) -> Edit:
    return lambda study: (new, become(study))


def derive(make: Callable[[Study], Edit]) -> Edit:
    """An edit that is worked out from the study it is applied to."""
    return lambda study: make(study)(study)


def chain(*edits: Edit) -> Edit:
    def edit(study: Study) -> tuple[Study, Edit]:
        inverses = []
        for step in edits:
            study, inverse = step(study)
            inverses.append(inverse)
        return study, chain(*reversed(inverses))

    return edit


def _set(part: str, **fields: Any) -> Edit:
    def edit(study: Study) -> tuple[Study, Edit]:
        old = getattr(study, part)
        changed: dict[str, Any] = {part: replace(old, **fields)}
        return replace(study, **changed), _set(part, **{f: getattr(old, f) for f in fields})

    return edit


set_schema = partial(_set, "schema")
set_settings = partial(_set, "settings")
set_view = partial(_set, "view")


def set_test(test: Points | None) -> Edit:
    """Replace the test rows. Without any, evaluation goes back to folds."""

    def make(study: Study) -> Edit:
        if test is None and study.view.folds == TEST_FILE:
            return chain(assign(test=None), set_view(folds=View().folds))
        return assign(test=test)

    return derive(make)


def set_estimator(**fields: Any) -> Edit:
    return derive(lambda study: set_settings(estimator=replace(study.settings.estimator, **fields)))


def toggle_layer(layer: str) -> Edit:
    return derive(lambda study: set_view(layers=study.view.layers ^ {layer}))


def put(rows: Ints, new: Points) -> Edit:
    """Give `rows` the values and classes of `new`."""

    def edit(study: Study) -> tuple[Study, Edit]:
        old = study.points
        return replace(study, points=old.replacing(rows, new)), put(rows, old.take(rows))

    return edit


def relabel(rows: Ints, label: int) -> Edit:
    labels = np.full(len(rows), label, np.int16)
    return derive(lambda study: put(rows, replace(study.points.take(rows), labels=labels)))


def insert(rows: Ints, new: Points) -> Edit:
    return lambda study: (replace(study, points=study.points.inserting(rows, new)), delete(rows))


def append(new: Points) -> Edit:
    def edit(study: Study) -> tuple[Study, Edit]:
        rows = len(study.points) + np.arange(len(new))
        return replace(study, points=study.points.joined(new)), delete(rows)

    return edit


def delete(rows: Ints) -> Edit:
    def edit(study: Study) -> tuple[Study, Edit]:
        old = study.points
        return replace(study, points=old.without(rows)), insert(rows, old.take(rows))

    return edit


def show_column(axis: int, column: int) -> Edit:
    """Put a column on an axis, swapping if it is on the other."""

    def make(study: Study) -> Edit:
        mine = study.view.axes[axis]
        other = study.view.axes[1 - axis]
        pair = column, mine if other == column else other
        axes = pair[::-1] if axis else pair
        plain = "whitened" if study.view.coordinates == "whitened" else "columns"
        return set_view(axes=axes, coordinates=plain, own_line=())

    return derive(make)
