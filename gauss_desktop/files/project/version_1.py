"""Format 1, as release 0.1.0 wrote it, and its migration to format 2.

It held only the fitted rows, as a matrix in which categories were already dummy-coded.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import asdict

from gauss_desktop.files.project import structs
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.words import unique_name


class Schema(msgspec.Struct):
    title: str
    features: tuple[str, ...]
    target: str
    classes: list[structs.Class]
    regression: bool = False
    coding: dict[str, tuple[str, ...]] = {}
    notes: tuple[str, ...] = ()
    row_title: str = ""
    row_names: list[str] = []
    identity: str = ""


class Points(msgspec.Struct):
    """`origins` are places among the row names or in the library, or −1."""

    values: np.ndarray
    labels: np.ndarray
    origins: np.ndarray
    class_count: int


class Estimator(msgspec.Struct):
    unbiased: bool = False
    pooling: float = 0.0
    shrinkage: float = 0.0
    ledoit_wolf: bool = False
    ridge: float = 0.0


class Settings(msgspec.Struct):
    estimator: Estimator = msgspec.field(default_factory=Estimator)
    priors: tuple[float, ...] | None = None
    costs: tuple[tuple[float, ...], ...] | None = None
    cost_model: str = "lda"
    hand: structs.Mixture | None = None
    truth: structs.Mixture | None = None
    text_model: str = "bernoulli-nb"
    alpha: float = 1.0
    most_words: int = 0
    least_count: int = 1


class View(structs.View):
    """Format 2 only added fields to it, and renamed this one."""

    ghost: structs.PinnedBoundary | None = None


class Study(msgspec.Struct):
    schema: Schema
    points: Points
    settings: Settings = msgspec.field(default_factory=Settings)
    view: View = msgspec.field(default_factory=View)
    test: Points | None = None
    library: list[str] | None = None


class Scene(msgspec.Struct):
    tab: str
    study: Study
    sections: tuple[str, ...] = ()
    ranges: dict[str, structs.Range] = {}


class LessonStep(msgspec.Struct):
    note: str
    scene: Scene
    answer: str = ""
    result: Scene | None = None


class Lesson(msgspec.Struct):
    title: str = ""
    steps: list[LessonStep] = []


class Project(msgspec.Struct):
    studies: dict[str, Study] = {}
    tab: str = "lda"
    sections: tuple[str, ...] = ()
    ranges: dict[str, structs.Range] = {}
    snap: bool = False
    square: bool = False
    lesson: Lesson = msgspec.field(default_factory=Lesson)


def migrate(old: Project) -> structs.Project:
    steps = [
        structs.LessonStep(
            _text(s.note), _scene(s.scene), _text(s.answer), _scene(s.result) if s.result else None
        )
        for s in old.lesson.steps
    ]
    return structs.Project(
        studies=[_study(study, kind) for kind, study in old.studies.items()],
        tab=old.tab,
        sections=_section_ids(old.sections, old.tab),
        ranges=_ranges(old.ranges),
        snap=old.snap,
        square=old.square,
        lesson=structs.Lesson(old.lesson.title, steps),
    )


def _text(old: str) -> str:
    """A dollar sign did not start mathematics."""
    return old.replace("$", r"\$")


def _is_from_table(old: Study) -> bool:
    """Format 1 did not say where data came from, but drawn data had only these column names."""
    drawn_names = {"x", "x₁", "x₂", "y", "text", "class"}
    named = not drawn_names.issuperset([*old.schema.features, old.schema.target])
    return named and old.settings.truth is None


def _scene(old: Scene) -> structs.Scene:
    study = _study(old.study, "scene")
    return structs.Scene(
        old.tab, study, "", _section_ids(old.sections, old.tab), _ranges(old.ranges)
    )


def _section_ids(titles: tuple[str, ...], tab: str) -> tuple[str, ...]:
    ids = tuple(re.sub(r"\W+", "-", title.lower()) for title in titles)
    if tab == "costs" and "parameters" in ids:
        return (*ids, "costs-parameters")
    return ids


def _ranges(old: dict[str, structs.Range]) -> dict[str, structs.Range]:
    """The keys held the titles of the axes.

    The canonical plot's is not carried over, since its axes may now point the other way.
    """

    def key(titled: str) -> str:
        if " / whitened / " in titled:
            return re.sub(r", whitened( / |$)", r"\1", titled)
        return titled.replace("fisher / Discriminant direction", "fisher / 1")

    return {key(titled): limits for titled, limits in old.items()}


def _study(old: Study, fallback_id: str) -> structs.Study:
    schema = old.schema
    terms = list(_terms(old))
    taken = {schema.target, *(term.column for term in terms)}
    groups = unique_name("group", taken) if schema.regression else ""
    dataset = _dataset(old, old.points, terms, groups)
    if _is_from_table(old):
        dataset.measured = old.points.labels.size
    row_names = ""
    if schema.row_names:
        row_names = unique_name(schema.row_title or "name", {*taken, groups})
        names = structs.TextColumn(row_names, old.points.origins, schema.row_names)
        dataset.columns.insert(0, names)
    view = asdict(old.view)
    view["pinned_boundary"] = view.pop("ghost")
    return structs.Study(
        id=schema.identity or fallback_id,
        title=schema.title,
        dataset=dataset,
        terms=terms,
        target=schema.target,
        classes=schema.classes,
        groups=groups,
        row_names=row_names,
        notes=schema.notes,
        settings=_settings(old.settings),
        view=structs.View(**view),
        test=_dataset(old, old.test, terms, groups) if old.test else None,
    )


def _terms(old: Study) -> Iterator[structs.Term]:
    """A category's dummies stood side by side, and were known by their names."""
    features = old.schema.features
    if old.library is not None:
        yield structs.Term("words", features[0])
        return
    coding = dict(old.schema.coding)
    dummies = {c: tuple(f"{c}={level}" for level in levels[1:]) for c, levels in coding.items()}
    j = 0
    while j < len(features):
        starting = (c for c in coding if dummies[c] == features[j : j + max(len(dummies[c]), 1)])
        if (column := next(starting, None)) is None:
            yield structs.Term("numeric", features[j])
            j += 1
        else:
            yield structs.Term("dummies", column, coding.pop(column))
            j += len(dummies[column])
    yield from (
        structs.Term("dummies", c, levels) for c, levels in coding.items() if not dummies[c]
    )


def _dataset(old: Study, points: Points, terms: list[structs.Term], groups: str) -> structs.Dataset:
    schema = old.schema
    width = 0 if old.library is not None else len(schema.features) + schema.regression
    if points.values.shape[1:] != (width,) or points.class_count != len(schema.classes):
        raise ValueError("its table of points does not fit the rest")
    columns: list[structs.Column] = []
    j = 0
    for term in terms:
        if term.kind == "words":
            columns.append(structs.TextColumn(term.column, points.origins, old.library or []))
        elif term.kind == "numeric":
            columns.append(structs.NumberColumn(term.column, points.values[:, j]))
            j += 1
        else:
            columns.append(_category(term, points.values[:, j : j + len(term.levels) - 1]))
            j += len(term.levels) - 1
    if groups:
        columns.append(structs.NumberColumn(schema.target, points.values[:, -1]))
    names = tuple(each.name for each in schema.classes)
    columns.append(structs.CategoryColumn(groups or schema.target, points.labels, names))
    return structs.Dataset(columns)


def _category(term: structs.Term, dummies: Floats) -> structs.CategoryColumn:
    """A drag could leave a dummy at neither 0 nor 1. Such rows stay as they are, as blends."""
    shares = np.column_stack([1 - dummies.sum(1), dummies])
    values = shares.argmax(1).astype(np.int32)
    blended = np.flatnonzero(((shares != 0) & (shares != 1)).any(1))
    values[blended] = len(term.levels) + np.arange(len(blended))
    blends = shares[blended] if len(blended) else None
    return structs.CategoryColumn(term.column, values, term.levels, blends)


def _settings(old: Settings) -> structs.Settings:
    how = old.estimator
    options: dict[str, Any] = {
        "unbiased": how.unbiased,
        "pooling": how.pooling,
        "shrinkage": "auto" if how.ledoit_wolf else how.shrinkage,
        "ridge": how.ridge,
        "max_words": old.most_words,
    }
    options = {name: value for name, value in options.items() if value}
    for name, value in (("alpha", old.alpha), ("min_count", old.least_count)):
        if value != 1:
            options[name] = value
    return structs.Settings(
        options, old.priors, old.costs, old.cost_model, old.text_model, old.hand, old.truth
    )
