"""A study: one set of points, with its names, model settings and view."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal
from uuid import uuid4

import numpy as np

from gauss_desktop.document.library import Library
from gauss_desktop.document.points import Points
from gauss_desktop.models.decisions import equal_costs
from gauss_desktop.models.mixture import Estimator, Mixture, Structure
from gauss_desktop.numerics.arrays import Floats, Ints

MAX_CELLS = 100_000_000
MAX_CLASSES = 100
MAX_FEATURES = 1000
TEST_FILE = -1  # In place of a number of folds.
# The kind of study that each tab shows. Tabs of one kind share it.
TAB_STUDIES = {
    "regression": "regression",
    **dict.fromkeys(("lda", "qda", "costs", "naive-bayes"), "classes"),
    "text": "text",
}
MODELS: dict[str, Structure] = {"lda": "pooled", "qda": "full", "gaussian-nb": "diagonal"}
MODEL_TITLES = {"lda": "LDA", "qda": "QDA", "gaussian-nb": "Naive Bayes", "logistic": "Logistic"}


@dataclass(frozen=True, slots=True)
class Class:
    """`style` picks the colour and marker, and stays with the class when others come and go."""

    name: str
    style: int


def named(names: Iterable[str]) -> tuple[Class, ...]:
    return tuple(Class(name, style) for style, name in enumerate(names))


@dataclass(frozen=True, eq=False)
class Schema:
    """What the columns and class numbers mean.

    In a regression the target is the points' last column, and the classes are only groups.
    `coding` gives the levels of each text column; all but the first have a feature "name=level".
    """

    title: str
    features: tuple[str, ...]
    target: str
    classes: tuple[Class, ...]
    regression: bool = False
    coding: dict[str, tuple[str, ...]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    row_title: str = ""
    row_names: tuple[str, ...] = ()  # By a point's origin.
    # Lets the window keep one view range for each set of data, through undo and redo.
    identity: str = field(default_factory=lambda: uuid4().hex)

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.features, self.target) if self.regression else self.features

    @property
    def class_names(self) -> list[str]:
        return [c.name for c in self.classes]


@dataclass(frozen=True, slots=True)
class Settings:
    """Priors are weights, None meaning the counts. Costs are [true][predicted], None equal.

    A model set by `hand` stands in for the fit. The `truth` is what the points were drawn from.
    """

    estimator: Estimator = field(default_factory=Estimator)
    priors: tuple[float, ...] | None = None
    costs: tuple[tuple[float, ...], ...] | None = None
    cost_model: str = "lda"
    hand: Mixture | None = None
    truth: Mixture | None = None
    text_model: str = "bernoulli-nb"
    alpha: float = 1.0
    most_words: int = 0  # Zero for no limit.
    least_count: int = 1

    def prior_weights(self, classes: Ints) -> Floats | None:
        return None if self.priors is None else np.array(self.priors)[classes]

    def costs_among(self, classes: Ints) -> Floats:
        if self.costs is None:
            return equal_costs(len(classes))
        return np.array(self.costs, float)[classes][:, classes]

    def cost_matrix(self, classes: int) -> Floats:
        return equal_costs(classes) if self.costs is None else np.array(self.costs, float)


DEFAULT_LAYERS = frozenset(
    {"points", "shading", "boundary", "equal-cost", "ellipses", "means", "errors", "probe"}
    | {"line", "residuals", "band", "truth", "groups", "verdict"}
)


@dataclass(frozen=True, slots=True, eq=False)
class PinnedBoundary:
    """A boundary pinned for comparison."""

    mixture: Mixture
    costs: Floats


@dataclass(frozen=True, slots=True)
class View:
    """`axes` are the columns on x and y. The probe has a value for every feature."""

    axes: tuple[int, int] = (0, 1)
    probe: tuple[float, ...] = ()
    layers: frozenset[str] = DEFAULT_LAYERS
    mode: Literal["plane", "line", "surface", "both"] = "plane"
    coordinates: Literal["columns", "whitened", "fisher"] = "columns"
    sliced: bool = False  # Hidden features are held at the probe, not integrated out.
    surface: Literal["posterior", "posteriors", "densities", "mixture"] = "posterior"
    turn: tuple[float, float] = (325.0, 30.0)  # Azimuth and elevation of the surface, in degrees.
    ghost: PinnedBoundary | None = None
    own_line: tuple[float, ...] = ()  # x and y of two points on the user's own line.
    sample_size: int = 200
    seed: int = 1
    message: str = ""  # What the text model is asked about.
    decimals: int = 4  # In the working and in readouts.
    question: str = ""
    answer: str = ""
    readouts: tuple[str, ...] = ()
    folds: int = 10  # Or zero for leave-one-out, or TEST_FILE.
    equal_aspect: bool | None = None  # None leaves it to the project's `square`.
    pins: frozenset[str] = frozenset()  # Controls kept while presenting, as "section id/name".


@dataclass(frozen=True, slots=True, eq=False)
class Study:
    schema: Schema
    points: Points
    settings: Settings = field(default_factory=Settings)
    view: View = field(default_factory=View)
    test: Points | None = None  # From a separate file, for evaluation alone.
    library: Library | None = None  # The texts, if the points are messages.

    @property
    def kind(self) -> str:
        return "text" if self.library else "regression" if self.schema.regression else "classes"

    def drawn(self) -> Study:
        """As a study whose columns share one unit, so that a round Gaussian looks round."""
        return replace(self, view=replace(self.view, equal_aspect=True))

    @staticmethod
    def of(schema: Schema, points: Points) -> Study:
        """A study with default settings and the probe at the centre of the data."""
        d = len(schema.features)
        centre = points.moments.total().means[0, :d]
        axes = (0, d if schema.regression else min(1, d - 1))
        layers = DEFAULT_LAYERS | {"observed"} if schema.regression and d > 1 else DEFAULT_LAYERS
        return Study(schema, points, view=View(axes, tuple(centre.tolist()), layers))
