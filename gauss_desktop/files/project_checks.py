"""A project's types are checked as it is read. Here its parts are checked against each other."""

from dataclasses import replace

import numpy as np

from gauss_desktop.document.classes import cost_fault
from gauss_desktop.document.lesson import Project, Range, Scene
from gauss_desktop.document.points import LARGEST, Points
from gauss_desktop.document.study import (
    MAX_CLASSES,
    MAX_FEATURES,
    MODELS,
    TAB_STUDIES,
    PinnedBoundary,
    Study,
    View,
)
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.text import TEXT_MODELS
from gauss_desktop.numerics.factor import squares_noise, variances

_LIMIT = 100 * LARGEST  # A drag or a sample can go somewhat beyond what can be typed.


def checked(project: Project) -> Project:
    """Raises ValueError, naming the part that is wrong."""
    _need(
        project.tab in TAB_STUDIES and all(key == s.kind for key, s in project.studies.items()),
        "tab",
    )
    _need(bool(project.studies or project.lesson.steps), "list of studies")
    _ranges(project.ranges)
    for scene in project.scenes:
        _need(TAB_STUDIES.get(scene.tab) == scene.study.kind, "lesson")
        _ranges(scene.ranges)
    return project.with_studies(_study)


def _need(condition: object, part: str) -> None:
    if not condition:
        raise ValueError(f"its {part} does not fit the rest")


def _numbers(values: object, *shape: int, limit: float = _LIMIT) -> bool:
    # Python's own whole numbers are read back as floats, but an array keeps its type.
    array = np.asarray(values, None if isinstance(values, np.ndarray) else float)
    sound = (
        array.dtype.kind == "f" and -limit < array.min(initial=0) <= array.max(initial=0) < limit
    )
    return array.shape == shape and bool(sound)


def with_sound_views(project: Project) -> Project:
    """Drop the ranges and reset the view settings that `checked` would refuse."""

    def sound(ranges: dict[str, Range]) -> dict[str, Range]:
        return {key: limits for key, limits in ranges.items() if _sound_range(limits)}

    def reset(study: Study) -> Study:
        if not (faults := _view_faults(study)):
            return study
        usual = View() if study.library else Study.of(study.schema, study.points).view
        values = {name: getattr(usual, name) for name in faults}
        return replace(study, view=replace(study.view, **values))

    def scene(old: Scene) -> Scene:
        return replace(old, study=reset(old.study), ranges=sound(old.ranges))

    studies = {kind: reset(study) for kind, study in project.studies.items()}
    return replace(project.with_scenes(scene), studies=studies, ranges=sound(project.ranges))


def _sound_range(limits: Range) -> bool:
    x0, x1, y0, y1 = limits
    wide = all(b - a > max(abs(a) * 1e-14, 1e-150) for a, b in ((x0, x1), (y0, y1)))
    return wide and _numbers(limits, 4)


def _ranges(ranges: dict[str, Range]) -> None:
    _need(all(map(_sound_range, ranges.values())), "view range")


def _view_faults(study: Study) -> list[str]:
    """The names of the view's fields that do not fit the study."""
    schema = study.schema
    view = study.view
    d = len(schema.features)
    x, y = view.axes
    own = view.own_line
    sound = {
        "ghost": view.ghost is None or _sound_ghost(view.ghost, d),
        "own_line": not own or (_numbers(own, 4) and own[0] != own[2]),
        "seed": view.seed >= 0,
        "sample_size": view.sample_size > 0,
        "decimals": 0 <= view.decimals <= 12,
        "turn": _numbers(view.turn, 2) and 0 < view.turn[1] < 90,
        "folds": view.folds in (0, -1 if study.test else 0) or 2 <= view.folds <= 1000,
    }
    if not study.library:
        distinct = y == d > x if schema.regression else d == 1 or x != y
        sound["axes"] = distinct and all(0 <= j < len(schema.columns) for j in view.axes)
        sound["probe"] = _numbers(view.probe, d)
    return [name for name, fits in sound.items() if not fits]


def _sound_ghost(ghost: PinnedBoundary, d: int) -> bool:
    try:
        _mixture(ghost.mixture, d)
    except ValueError:
        return False
    return _numbers(ghost.costs, *ghost.mixture.priors.shape * 2)


def _points(points: Points, columns: int, classes: int) -> Points:
    labels = points.labels
    origins = points.origins
    _need(
        labels.ndim == 1 and origins.shape == labels.shape and points.class_count == classes,
        "list of classes",
    )
    _need(
        labels.dtype.kind == origins.dtype.kind == "i"
        and ((labels >= 0) & (labels < classes)).all(),
        "list of classes",
    )
    _need(
        _numbers(points.values, len(labels), columns) and (origins >= -1).all(), "table of points"
    )
    return Points.of(points.values, labels, classes, origins)


def _mixture(mixture: Mixture | None, d: int, classes: int | None = None) -> None:
    if mixture is None:
        return
    k = classes or mixture.priors.size
    covariances = mixture.covariances
    _need(
        _numbers(mixture.priors, k)
        and _numbers(mixture.means, k, d)
        and k
        and (mixture.priors > 0).all(),
        "model",
    )
    _need(
        _numbers(covariances, k, d, d, limit=_LIMIT**2) and (variances(covariances) >= 0).all(),
        "model",
    )
    sd = np.sqrt(variances(covariances)) + 1e-150
    correlations = covariances / sd[..., None] / sd[:, None]
    _need(
        np.allclose(correlations, correlations.mT)
        and np.linalg.eigvalsh(correlations).min() > -squares_noise(d) / 2,
        "model",
    )


def _study(study: Study) -> Study:
    schema = study.schema
    settings = study.settings
    k = len(schema.classes)
    d = len(schema.features)
    how = settings.estimator
    columns = 0 if study.library else len(schema.columns)
    _need(0 < k <= MAX_CLASSES and 0 < d <= MAX_FEATURES, "list of names")
    _need(
        len(set(schema.class_names)) == k and all(0 <= c.style < 1000 for c in schema.classes),
        "list of classes",
    )
    points = _points(study.points, columns, k)
    if study.library:
        sources = np.bincount(
            points.origins.clip(-1, len(study.library.texts)) + 1,
            minlength=len(study.library.texts) + 2,
        )
        _need(
            sources[0] == sources[-1] == 0
            and sources.max() <= 1
            and not (settings.hand or schema.regression),
            "corpus",
        )
    else:
        _need(
            not schema.row_names or points.origins.max(initial=0) < len(schema.row_names),
            "list of names",
        )
    _need(
        settings.priors is None or (_numbers(settings.priors, k) and min(settings.priors) > 0),
        "list of priors",
    )
    _need(
        settings.costs is None
        or (_numbers(settings.costs, k, k) and not cost_fault(settings.cost_matrix(k))),
        "cost matrix",
    )
    _need(
        0 <= how.pooling <= 1 and 0 <= how.shrinkage <= 1 and 0 <= how.ridge < LARGEST**2,
        "regularisation",
    )
    _need(
        settings.cost_model in MODELS
        and settings.text_model in TEXT_MODELS
        and 0 <= settings.alpha < LARGEST,
        "model",
    )
    _need(not (schema.regression and settings.hand), "model")
    _mixture(settings.hand, d, k)
    _mixture(settings.truth, d, k)
    _need(not _view_faults(study), "view")
    return replace(
        study, points=points, test=None if study.test is None else _points(study.test, columns, k)
    )
