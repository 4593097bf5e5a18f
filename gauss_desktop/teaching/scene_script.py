"""A scene as a lesson's TOML file describes it. docs/writing-lessons.md lists the keys."""

from dataclasses import replace
from functools import cache
from typing import Any

import msgspec
import numpy as np

from gauss_desktop.data.spelling import parse_term
from gauss_desktop.document import corpus, drawn, variables
from gauss_desktop.document.lesson import Project, Range, Scene
from gauss_desktop.document.notes import CREDIT
from gauss_desktop.document.study import Settings, Study
from gauss_desktop.document.tabs import TAB_STUDIES
from gauss_desktop.document.view import TEST_FILE, PinnedBoundary
from gauss_desktop.files.importing import make_study
from gauss_desktop.files.project import structs
from gauss_desktop.files.project.checks import checked
from gauss_desktop.files.reading import read_table
from gauss_desktop.files.samples import SAMPLES
from gauss_desktop.locations import RESOURCES
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.scenes.plots.common import range_key
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.teaching.marking import scene_frame

Keys = dict[str, Any]
_SOURCES = ("points", "sample", "table", "messages")
_MERGED = ("model", "view", "options")


class _Struct(msgspec.Struct, forbid_unknown_fields=True):
    pass


class _Model(_Struct):
    means: list[float | list[float]] = []
    sds: list[float | list[float]] = []
    correlations: list[float] = []
    priors: list[float] = []


class _Sample(_Struct):
    size: int
    seed: int = 1
    by_hand: bool = False


class _Script(_Struct):
    tab: str
    classes: list[str] = []
    columns: list[str] = []
    model: _Model = msgspec.field(default_factory=_Model)
    points: dict[str, list[float | list[float]]] = {}
    sample: _Sample | None = None
    test: _Sample | None = None
    table: str = ""
    target: str = ""
    terms: list[str] = []
    messages: dict[str, list[str]] = {}
    priors: tuple[float, ...] = ()
    costs: tuple[tuple[float, ...], ...] = ()
    reject: float = 0
    family: str = ""
    options: Keys = {}
    probe: list[float] | dict[str, float | str] = []
    layers: list[str] | None = None
    show: list[str] = []
    hide: list[str] = []
    view: Keys = {}
    range: list[float] = []
    pin: bool = False


class SceneBuilder:
    """Builds scenes in order, each from the keys of the last and its own changes to them."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._keys: Keys = {}
        self._last: Scene | None = None

    def build(self, changes: Keys) -> Scene:
        """Raises ValueError, msgspec's errors or a Refusal."""
        if self._last and not changes:
            return self._last
        self._keys = _inherited(self._keys, changes)
        script = msgspec.convert(self._keys, _Script)
        if script.tab not in TAB_STUDIES:
            raise ValueError(f"`tab` must be one of {', '.join(TAB_STUDIES)}")
        study = _data(script, self._title)
        if study.kind != TAB_STUDIES[script.tab]:
            raise ValueError(f"these data do not suit the tab {script.tab}")
        study = replace(study, settings=_settings(script, study.settings))
        study = _with_view(study, script)
        if script.pin and self._last:
            results = scene_frame(self._last).results
            pinned = PinnedBoundary(results.mixture, results.costs) if results.mixture else None
            study = replace(study, view=replace(study.view, pinned_boundary=pinned))
        sound = checked(Project({study.kind: study})).studies[study.kind]
        for name in ("probe", *script.view):
            if getattr(sound.view, name) != getattr(study.view, name):
                raise ValueError(f"`{name}` does not fit the data")
        scene = Scene(script.tab, sound)
        self._last = replace(scene, ranges=_ranges(scene, script.range))
        return self._last


def _inherited(before: Keys, changes: Keys) -> Keys:
    changes = dict(changes)
    keys = {} if changes.pop("fresh", False) else dict(before)
    keys.pop("pin", None)
    if any(source in changes for source in _SOURCES):
        keys = {name: value for name, value in keys.items() if name not in _SOURCES}
    for name in _MERGED:
        if changes.get(name):
            changes[name] = keys.get(name, {}) | changes[name]
    for name, other in (("show", "hide"), ("hide", "show")):
        earlier = [] if "layers" in changes else keys.get(name, [])
        keys[name] = [layer for layer in earlier if layer not in changes.get(other, [])]
    for name in ("show", "hide"):
        keys[name] += changes.pop(name, [])
    return keys | changes


def _data(script: _Script, title: str) -> Study:
    if script.messages:
        texts = [text for group in script.messages.values() for text in group]
        return drawn.messages(title, texts, _labels(script.messages), [*script.messages])
    if script.table:
        return _table(script.table, script.target, tuple(script.terms), script.tab == "regression")
    if not script.columns:
        raise ValueError("a scene needs `columns`, a `table` or `messages`")
    if script.sample:
        study = _drawn(script, title, *_sample(script, script.sample))
    else:
        groups = {name: script.points.get(name, []) for name in _class_names(script)}
        values = [row for group in groups.values() for row in group]
        study = _drawn(script, title, values, _labels(groups))
    if script.terms:
        study = variables.with_terms(study, [_term(t, script.columns) for t in script.terms])
    if script.test:
        study = study.with_test(_drawn(script, title, *_sample(script, script.test)).dataset)
        study = replace(study, view=replace(study.view, folds=TEST_FILE))
    return study


def _class_names(script: _Script) -> list[str]:
    names = script.classes or [*script.points] or ["A"]
    if strays := [name for name in script.points if name not in names]:
        raise ValueError(f"`points` names {strays[0]}, which is not among `classes`")
    return names


def _labels(groups: dict[str, list[Any]]) -> Any:
    return np.repeat(np.arange(len(groups)), [len(group) for group in groups.values()])


def _drawn(script: _Script, title: str, values: Any, labels: Any) -> Study:
    names = _class_names(script)
    columns = script.columns
    if np.size(values) != len(labels) * len(columns):
        raise ValueError(f"each point needs {len(columns)} values, one for each of `columns`")
    if script.tab == "regression":
        study = drawn.regression(title, columns[:-1], values, labels, names, columns[-1])
    else:
        study = drawn.classification(title, columns, values, labels, names)
    return study


def _sample(script: _Script, sample: _Sample) -> tuple[Any, Any]:
    if (mixture := _mixture(script)) is None:
        raise ValueError("a sample needs a `model`")
    return mixture.sample(sample.size, sample.seed)


def _term(text: str, columns: list[str]) -> Any:
    if (term := parse_term(text, lambda name: name if name in columns else None)) is None:
        raise ValueError(f"{text} is no term of the columns")
    return term


@cache
def _table(file: str, target: str, terms: tuple[str, ...], regression: bool) -> Study:
    if file == "spam.tsv":
        return corpus.spam()
    table = read_table(RESOURCES / "samples" / file)
    names = list(table.names)
    features = [table.find(term) if term in names else _term(term, names) for term in terms]
    study = make_study(table, table.find(target), features or None, regression)
    credits = {f"{CREDIT}{sample.credit}." for sample in SAMPLES.values() if sample.file == file}
    return replace(drawn.with_notes(study, *credits), source=None)


def _mixture(script: _Script) -> Mixture | None:
    model = script.model
    if not model.means:
        return None
    count = len(_class_names(script))
    d = len(script.columns)
    try:
        means = np.reshape(model.means, (count, d)).astype(float)
        sds = np.broadcast_to(np.reshape(model.sds or [1.0] * d, (-1, d)), (count, d))
        correlations = np.broadcast_to(model.correlations or [0.0], count)[:, None, None]
        priors = np.reshape(model.priors or [1.0] * count, count)
    except ValueError:
        raise ValueError(f"`model` must be of {count} classes and {d} columns") from None
    if (sds <= 0).any() or (np.abs(correlations) >= 1).any() or (priors <= 0).any():
        raise ValueError("`model` needs positive sds and priors, and correlations within ±1")
    shape = np.where(np.eye(d, dtype=bool), 1, correlations)
    return Mixture(priors / priors.sum(), means, shape * sds[:, None] * sds[:, :, None])


def _settings(script: _Script, usual: Settings) -> Settings:
    settings = replace(
        usual,
        options=script.options,
        priors=script.priors or None,
        costs=script.costs or None,
        reject=script.reject or None,
    )
    if script.family and script.tab == "text":
        settings = replace(settings, text_model=script.family)
    elif script.family:
        settings = replace(settings, cost_model=script.family)
    if TAB_STUDIES[script.tab] != "classes" or script.table or script.terms:
        return settings
    if script.sample and not script.sample.by_hand:
        return replace(settings, truth=_mixture(script))
    return replace(settings, manual=_mixture(script))


def _with_view(study: Study, script: _Script) -> Study:
    stated = msgspec.convert(script.view, structs.View)
    view = replace(study.view, **{name: getattr(stated, name) for name in script.view})
    known = {"table"}.union(*(tab.layers for tab in TABS.values()))
    if strays := sorted({*(script.layers or ()), *script.show, *script.hide} - known):
        raise ValueError(f"there is no layer {strays[0]}")
    layers = view.layers if script.layers is None else frozenset(script.layers)
    view = replace(view, layers=layers.union(script.show).difference(script.hide))
    if study.kind != "text" and script.probe:
        view = replace(view, probe=_probe(study, script.probe))
    return replace(study, view=view)


def _probe(study: Study, stated: list[float] | dict[str, float | str]) -> tuple[float, ...]:
    if isinstance(stated, list):
        return tuple(stated)
    recipe = study.schema.recipe.raw
    probe = dict(zip(recipe.names, study.view.probe, strict=True))
    for column, value in stated.items():
        levels = recipe.coding.get(column, ())
        if value in levels:
            probe |= {f"{column}={level}": float(level == value) for level in levels[1:]}
        elif column in probe and not isinstance(value, str):
            probe[column] = value
        else:
            raise ValueError(f"`probe` cannot have {column} = {value}")
    return tuple(probe.values())


def _ranges(scene: Scene, limits: list[float]) -> dict[str, Range]:
    if not limits or scene.tab == "text":
        return {}
    frame = scene_frame(scene)
    if len(limits) != 4 and (len(limits) != 2 or frame.state.mode != "line"):
        raise ValueError("`range` needs four numbers, or two in the 1-D view")
    x0, x1, y0, y1 = [*limits, 0, 1][:4]
    if x0 >= x1 or y0 >= y1:
        raise ValueError("`range` must run from low to high")
    return {range_key(frame): (x0, x1, y0, y1)}
