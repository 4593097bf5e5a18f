"""Format 2 of the project file.

These structs are the format: renaming a field here, or changing its meaning or its default, needs
a new version and a migration. The document's own classes can change freely. Every id is a fixed
name, never a title that the window shows.
"""

from __future__ import annotations

from typing import Any, Literal

import msgspec
import numpy as np

Range = tuple[float, float, float, float]
_LAYERS = (
    "band", "boundary", "ellipses", "equal-cost", "errors", "groups", "line", "means", "points",
    "probe", "residuals", "shading", "truth", "verdict",
)  # fmt: skip


class _Struct(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A missing field takes its default, and an unknown one is an error."""


class NumberColumn(_Struct, tag="number"):
    name: str
    values: np.ndarray
    is_date: bool = False
    spellings: tuple[tuple[str, float], ...] = ()


class CategoryColumn(_Struct, tag="category"):
    name: str
    values: np.ndarray
    levels: tuple[str, ...]
    blends: np.ndarray | None = None
    spellings: tuple[tuple[str, float], ...] = ()


class TextColumn(_Struct, tag="text"):
    name: str
    values: np.ndarray
    texts: list[str]


Column = NumberColumn | CategoryColumn | TextColumn


class Dataset(_Struct):
    """Without `ids`, the rows are numbered from 0. The first `measured` are measurements.

    `excluded` and `changed` hold places of rows. A column that is named in `changed` has, after
    its value for each row, the measured value of each of those rows.
    """

    columns: list[Column]
    ids: np.ndarray | None = None
    measured: int = 0
    excluded: np.ndarray | None = None
    changed: dict[str, np.ndarray] = {}


class Transform(_Struct):
    function: Literal["log", "sqrt", "power"]
    power: float = 1.0


class Term(_Struct):
    """A product has `factors` in place of a column."""

    kind: Literal["numeric", "dummies", "words", "transformed", "product"]
    column: str = ""
    levels: tuple[str, ...] = ()
    transform: Transform | None = None
    factors: tuple[Term, ...] = ()


class Selection(_Struct):
    """The study's terms were the best `keep` of the `candidates`."""

    candidates: list[Term]
    keep: int


class Class(_Struct):
    name: str
    style: int


class CountTable(_Struct):
    start: int
    probabilities: np.ndarray


class Mixture(_Struct):
    priors: np.ndarray
    means: np.ndarray
    covariances: np.ndarray
    tables: list[CountTable] = []


class Settings(_Struct):
    options: dict[str, bool | int | float | str] = {}
    priors: tuple[float, ...] | None = None
    costs: tuple[tuple[float, ...], ...] | None = None
    cost_model: str = "lda"
    text_model: str = "bernoulli-nb"
    manual: Mixture | None = None
    truth: Mixture | None = None
    reject: float | None = None


class PinnedBoundary(_Struct):
    mixture: Mixture
    costs: np.ndarray


class View(_Struct):
    axes: tuple[int, int] = (0, 1)
    probe: tuple[float, ...] = ()
    layers: tuple[str, ...] = _LAYERS
    mode: Literal["plane", "line", "surface", "both", "pairs"] = "plane"
    coordinates: Literal["columns", "whitened", "fisher"] = "columns"
    functions: tuple[int, int] = (0, 1)
    coverage: float = 95.0
    sliced: bool = False
    surface: Literal["posterior", "posteriors", "densities", "mixture"] = "posterior"
    turn: tuple[float, float] = (325.0, 30.0)
    pinned_boundary: PinnedBoundary | None = None
    own_line: tuple[float, ...] = ()
    own_cut: float | None = None
    sample_size: int = 200
    seed: int = 1
    repeats: int = 200
    repeat_size: int = 5
    sampling_step: Literal["none", "label", "point"] = "none"
    likelihood_of: Literal["mean", "variance", "prior"] = "variance"
    message: str = ""
    decimals: int = 4
    question: str = ""
    answer: str = ""
    readouts: tuple[str, ...] = ()
    folds: int = 10
    held_out: bool | None = None
    equal_aspect: bool | None = None
    pins: tuple[str, ...] = ()


class Source(_Struct):
    """`reading` has the table reader's options by name, so a new option needs nothing here."""

    path: str
    size: int
    modified_ns: int
    sha256: str
    reading: dict[str, Any] = {}
    relative: str = ""


class Study(_Struct):
    id: str
    title: str
    dataset: Dataset
    terms: list[Term]
    target: str
    classes: list[Class]
    groups: str = ""
    row_names: str = ""
    subjects: str = ""
    missing: tuple[str, ...] | None = None
    target_transform: Transform | None = None
    selection: Selection | None = None
    notes: tuple[str, ...] = ()
    settings: Settings = msgspec.field(default_factory=Settings)
    view: View = msgspec.field(default_factory=View)
    test: Dataset | None = None
    source: Source | None = None
    test_source: Source | None = None


class Scene(_Struct):
    tab: str
    study: Study
    page: str = ""
    sections: tuple[str, ...] = ()
    ranges: dict[str, Range] = {}


class Option(_Struct):
    text: str
    right: bool = False
    feedback: str = ""


class ChoiceQuestion(_Struct, tag="choice"):
    options: tuple[Option, ...]


class Mistake(_Struct):
    value: str
    feedback: str


class NumberQuestion(_Struct, tag="number"):
    value: str
    tolerance: float | None = None
    mistakes: tuple[Mistake, ...] = ()


class GuessQuestion(_Struct, tag="guess"):
    x: str
    y: str = ""
    tolerance: float = 0.05


class GoalQuestion(_Struct, tag="goal"):
    value: str
    label: str
    meter: tuple[float, float]
    least: float | None = None
    most: float | None = None


class NamedControl(_Struct):
    name: str
    label: str = ""


class Tools(_Struct):
    controls: tuple[NamedControl, ...] = ()
    drag: tuple[str, ...] = ()
    heading: str = ""


class LessonStep(_Struct):
    note: str
    scene: Scene
    answer: str = ""
    result: Scene | None = None
    question: ChoiceQuestion | NumberQuestion | GuessQuestion | GoalQuestion | None = None
    tools: Tools | None = None
    result_tools: Tools | None = None
    solution: Scene | None = None


class Lesson(_Struct):
    title: str = ""
    steps: list[LessonStep] = []


class Project(_Struct):
    studies: list[Study] = []
    tab: str = "lda"
    page: str = ""
    sections: tuple[str, ...] = ()
    ranges: dict[str, Range] = {}
    snap: bool = False
    square: bool = False
    lesson: Lesson = msgspec.field(default_factory=Lesson)
