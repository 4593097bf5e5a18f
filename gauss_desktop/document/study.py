"""A study: one set of points, with its names, model settings and view."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from uuid import uuid4

import numpy as np

from gauss_desktop.document.points import Points
from gauss_desktop.models.arrays import Floats
from gauss_desktop.models.decisions import equal_costs
from gauss_desktop.models.mixture import Estimator, Structure

MOST_CLASSES = 100
MOST_FEATURES = 1000
MODELS: dict[str, Structure] = {"lda": "pooled", "qda": "full", "gaussian-nb": "diagonal"}
MODEL_TITLES = {"lda": "LDA", "qda": "QDA", "gaussian-nb": "Naive Bayes"}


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
    coding: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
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
    """Priors are weights, None meaning the counts. Costs are [true][predicted], None equal."""

    estimator: Estimator = field(default_factory=Estimator)
    priors: tuple[float, ...] | None = None
    costs: tuple[tuple[float, ...], ...] | None = None
    cost_model: str = "lda"

    def cost_matrix(self, classes: int) -> Floats:
        return equal_costs(classes) if self.costs is None else np.array(self.costs, float)


DEFAULT_LAYERS = frozenset(
    {"points", "shading", "boundary", "equal-cost", "ellipses", "means", "errors", "probe"}
    | {"line", "residuals", "band"}
)


@dataclass(frozen=True, slots=True)
class View:
    """`axes` are the columns on x and y. The probe has a value for every feature."""

    axes: tuple[int, int] = (0, 1)
    probe: tuple[float, ...] = ()
    layers: frozenset[str] = DEFAULT_LAYERS


@dataclass(frozen=True, slots=True, eq=False)
class Study:
    schema: Schema
    points: Points
    settings: Settings = field(default_factory=Settings)
    view: View = field(default_factory=View)

    @staticmethod
    def of(schema: Schema, points: Points) -> Study:
        """A study with default settings and the probe at the centre of the data."""
        d = len(schema.features)
        centre = points.moments.total().means[0, :d]
        axes = (0, d if schema.regression else min(1, d - 1))
        return Study(schema, points, view=View(axes, tuple(centre.tolist())))
