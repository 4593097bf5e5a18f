"""A project's types are checked as it is read. Here its parts are checked against each other.

A fault in the data or the settings is a ValueError. A fault in a view only resets that view.
"""

from dataclasses import replace

import numpy as np

from gauss_desktop.data.columns import CategoryColumn, Column, NumberColumn, TextColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.terms import Dummies, Numeric, Words
from gauss_desktop.document.classes import cost_fault, is_reject_cost
from gauss_desktop.document.lesson import Project, Range, Scene, question_fault
from gauss_desktop.document.schema import Schema
from gauss_desktop.document.study import Study
from gauss_desktop.document.tabs import TAB_STUDIES
from gauss_desktop.document.view import MAX_REPEAT_SIZE, MAX_REPEATS, TEST_FILE, PinnedBoundary
from gauss_desktop.limits import MAX_CLASSES, MAX_FEATURES, MAX_MAGNITUDE
from gauss_desktop.models.categories import CountTable
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.registry import all_options, families_for
from gauss_desktop.numerics.factor import squares_noise, variances

_LIMIT = 100 * MAX_MAGNITUDE  # A drag or a sample can go somewhat beyond what can be typed.
_COLUMN_OF = {Numeric: NumberColumn, Dummies: CategoryColumn, Words: TextColumn}


def require(condition: object, part: str) -> None:
    if not condition:
        raise ValueError(f"its {part} does not fit the rest")


def checked(project: Project) -> Project:
    """Check all but the data, and return the project with its faulty views reset."""
    require(project.tab in TAB_STUDIES, "tab")
    require(project.studies or project.lesson.steps, "list of studies")
    for scene in project.scenes:
        require(TAB_STUDIES.get(scene.tab) == scene.study.kind, "lesson")
    for step in project.lesson.steps:
        require(not question_fault(step.question), "question")

    def checked_scene(scene: Scene) -> Scene:
        return replace(scene, ranges=_sound_ranges(scene.ranges))

    project = project.with_studies(_checked_study).with_scenes(checked_scene)
    return replace(project, ranges=_sound_ranges(project.ranges))


def check_data(schema: Schema, dataset: Dataset, test: Dataset | None) -> None:
    """Check that points can be made of the rows, in the roles that the schema gives them."""
    terms = schema.recipe.terms
    if selection := schema.selection:
        candidates = selection.candidates
        require(set(terms) <= set(candidates.terms) and len(terms) <= selection.keep, "selection")
        require(candidates.text_column is None, "selection")
        check_data(replace(schema, recipe=candidates, selection=None), dataset, None)
    classes = schema.class_names
    require(0 < len(schema.features) <= MAX_FEATURES, "list of features")
    roles = [*schema.recipe.columns, schema.target, schema.groups]
    require(len(set(terms)) == len(terms), "list of features")
    require(schema.regression or schema.target_transform is None, "target")
    require(len(set(roles)) == len(roles), "list of features")
    require(all(schema.recipe.coding.values()), "list of levels")
    require(schema.recipe.text_column is None or (len(terms) == 1 and not schema.groups), "corpus")
    require(0 < len(classes) == len(set(classes)) <= MAX_CLASSES, "list of classes")
    require(all(0 <= each.style < 1000 for each in schema.classes), "list of classes")
    require(all(name in dataset.columns for name in schema.used_columns), "list of names")
    for rows in (dataset,) if test is None else (dataset, test):
        _check_rows(schema, rows)
    if dataset.originals:
        _check_rows(schema, dataset.as_measured())


def _check_rows(schema: Schema, dataset: Dataset) -> None:
    ids = dataset.ids
    rising = ids.dtype.kind == "i" and ids.ndim == 1 and (np.diff(ids, prepend=-1) > 0).all()
    require(rising and ids.max(initial=0) < 2**30, "list of rows")
    for column in dataset.columns.values():
        require(column.values.shape == ids.shape and _sound_values(column), "table")
    needed = {term.column: _COLUMN_OF[type(term)] for term in schema.recipe.needed_terms}
    needed |= {name: CategoryColumn for name in schema.recipe.coding if name in dataset.columns}
    needed[schema.target] = NumberColumn
    needed[schema.class_column] = CategoryColumn
    named = schema.recipe.coding | {schema.class_column: tuple(schema.class_names)}
    for name, kind in needed.items():
        found = dataset.columns.get(name)
        require(isinstance(found, kind), "list of names")
        if isinstance(found, CategoryColumn):
            levels = named[name]
            require(len(set(levels) & set(found.levels)) == len(levels), "list of levels")
        elif isinstance(found, TextColumn):  # Word counts are kept by the text's position.
            require(np.bincount(found.values + 1)[1:].max(initial=0) <= 1, "corpus")
    require(dataset.column(schema.class_column, CategoryColumn).blends is None, "list of classes")


def _sound_values(column: Column) -> bool:
    values = column.values
    if isinstance(column, NumberColumn):
        return values.dtype.kind == "f" and not (np.abs(values) >= _LIMIT).any()
    if isinstance(column, TextColumn):
        size = len(column.store.texts)
    else:
        size = len(column.levels)
        if len(set(column.levels)) < size:
            return False
        if column.blends is not None:
            if not _numbers(column.blends, *column.blends.shape[:1], size):
                return False
            size += len(column.blends)
    return values.dtype.kind == "i" and bool(((values >= -1) & (values < size)).all())


def _checked_study(study: Study) -> Study:
    settings = study.settings
    k = len(study.schema.classes)
    d = len(study.schema.features)
    priors = settings.priors
    require(priors is None or (_numbers(priors, k) and min(priors) > 0), "list of priors")
    if settings.costs is not None:
        require(_numbers(settings.costs, k, k), "cost matrix")
        require(not cost_fault(settings.cost_matrix(k)), "cost matrix")
    require(settings.reject is None or is_reject_cost(settings.reject), "cost of no answer")
    require(settings.cost_model in [family.name for family in families_for("classes")], "model")
    require(settings.text_model in [family.name for family in families_for("text")], "model")
    require(study.kind == "classes" or not settings.manual, "model")
    require(not (study.schema.recipe.derived and (settings.manual or settings.truth)), "model")
    for mixture in filter(None, [settings.manual, settings.truth]):
        require(_sound_mixture(mixture, k, d), "model")
    known = all_options()
    options = {}
    for name, value in settings.options.items():
        require(name in known, f"option {name!r}")
        options[name] = known[name].checked(value)
    view = study.view
    if faults := _view_faults(study):
        usual = Study.of(study.schema, study.dataset).view
        view = replace(view, **{name: getattr(usual, name) for name in faults})
    return replace(study, settings=replace(settings, options=options), view=view)


def _view_faults(study: Study) -> list[str]:
    """The names of the view's fields that do not fit the study."""
    schema = study.schema
    view = study.view
    d = len(schema.features)
    x, y = view.axes
    own = view.own_line
    methods = (0, TEST_FILE) if study.test else (0,)
    sound = {
        "pinned_boundary": view.pinned_boundary is None or _sound_boundary(view.pinned_boundary, d),
        "own_line": not own or (_numbers(own, 4) and own[0] != own[2]),
        "own_cut": view.own_cut is None or _numbers((view.own_cut,), 1),
        "functions": 0 <= min(view.functions) < max(view.functions),
        "coverage": 0 < view.coverage < 100,
        "seed": view.seed >= 0,
        "repeats": 0 <= view.repeats <= MAX_REPEATS,
        "repeat_size": 2 <= view.repeat_size <= MAX_REPEAT_SIZE,
        "sample_size": view.sample_size > 0,
        "decimals": 0 <= view.decimals <= 12,
        "turn": _numbers(view.turn, 2) and 0 < view.turn[1] < 90,
        "folds": view.folds in methods or 2 <= view.folds <= 1000,
    }
    if study.kind != "text":
        raw = len(schema.recipe.raw.features)
        distinct = y == raw > x if schema.regression else raw == 1 or x != y
        sound["axes"] = distinct and all(0 <= j < len(schema.raw_columns) for j in view.axes)
        sound["probe"] = _numbers(view.probe, raw)
    return [name for name, fits in sound.items() if not fits]


def _sound_ranges(ranges: dict[str, Range]) -> dict[str, Range]:
    def is_sound(limits: Range) -> bool:
        x0, x1, y0, y1 = limits
        wide = all(b - a > max(abs(a) * 1e-14, 1e-150) for a, b in ((x0, x1), (y0, y1)))
        return wide and _numbers(limits, 4)

    return {key: limits for key, limits in ranges.items() if is_sound(limits)}


def _sound_boundary(pinned: PinnedBoundary, d: int) -> bool:
    k = pinned.mixture.priors.size
    return k > 0 and _sound_mixture(pinned.mixture, k, d) and _numbers(pinned.costs, k, k)


def _sound_mixture(mixture: Mixture, k: int, d: int) -> bool:
    covariances = mixture.covariances
    shapes = (k, d, d), (1, d, d), (k, d)
    if not (
        _numbers(mixture.priors, k)
        and _numbers(mixture.means, k, d)
        and any(_numbers(covariances, *shape, limit=_LIMIT**2) for shape in shapes)
        and (mixture.priors > 0).all()
        and (mixture.variances >= 0).all()
    ):
        return False
    if mixture.structure == "diagonal":
        return all(_sound_table(table, k, d) for table in mixture.tables)
    if mixture.tables:
        return False
    sd = np.sqrt(variances(covariances)) + 1e-150
    correlations = covariances / sd[..., None] / sd[:, None]
    symmetric = np.allclose(correlations, correlations.mT)
    return symmetric and bool(np.linalg.eigvalsh(correlations).min() > -squares_noise(d) / 2)


def _sound_table(table: CountTable, k: int, d: int) -> bool:
    chances = table.probabilities
    if chances.ndim != 2 or not _numbers(chances, k, chances.shape[1]):
        return False
    inside = 0 <= table.start < table.dummies.stop <= d
    return inside and bool((chances >= 0).all()) and np.allclose(chances.sum(1), 1)


def _numbers(values: object, *shape: int, limit: float = _LIMIT) -> bool:
    """Whether these are floats of this shape, within the limit."""
    # Python's own whole numbers are read back as floats, but an array keeps its type.
    array = np.asarray(values, None if isinstance(values, np.ndarray) else float)
    if array.dtype.kind != "f" or array.shape != shape:
        return False
    return bool(-limit < array.min(initial=0) <= array.max(initial=0) < limit)
