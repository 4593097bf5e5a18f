"""How rows of any number of columns are shown in two, and how a place there becomes a row."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gauss_desktop.data.points import Points
from gauss_desktop.document.schema import Schema
from gauss_desktop.models.directions import fisher, oriented, shares, symmetric_whitener
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.shown_terms import ShownTerms


@dataclass(frozen=True, slots=True, eq=False)
class Plane:
    """A row x appears at `matrix` @ (x − `origin`), and `lift` turns a step back into columns.

    With one row in `matrix` this is a line: each class then has a height of its own in `lanes`.
    With derived `terms` a row is one of raw columns, whereas a mixture is still one of features.
    """

    matrix: Floats  # (1 or 2, d)
    lift: Floats  # (d, 1 or 2)
    origin: Floats
    labels: tuple[str, ...]
    columns: tuple[int, ...] = ()  # Set if the axes are plain columns.
    lanes: Floats | None = None
    kind: str = "columns"
    axes: tuple[str, ...] = ()  # What the axes are known by in a saved range, if not their labels.
    terms: ShownTerms | None = None
    # In the canonical plot: the two functions, all functions' shares, and the structure (d, 2).
    functions: tuple[int, ...] = ()
    shares: tuple[float, ...] = ()
    correlations: Floats | None = None

    @staticmethod
    def of_columns(names: Sequence[str], columns: tuple[int, ...]) -> Plane:
        matrix = np.equal.outer(columns, np.arange(len(names))).astype(float)
        labels = tuple(names[j] for j in columns)
        return Plane(matrix, matrix.T, np.zeros(len(names)), labels, columns)

    @property
    def key(self) -> tuple[object, ...]:
        lanes = None if self.lanes is None else self.lanes.tobytes()
        return self.columns or (self.matrix.tobytes(), self.origin.tobytes()), lanes

    @property
    def complete(self) -> bool:
        """Whether nothing is hidden."""
        return len(self.matrix) >= len(self.lift)

    @property
    def curved(self) -> bool:
        """Whether derived terms bend the model over these axes, even with the rest left out."""
        return self.terms is not None and not self.terms.straight

    @property
    def has_marginal(self) -> bool:
        """Whether the features that need no hidden column make a model of these axes."""
        return self.terms is None or self.terms.has_marginal

    @property
    def raw(self) -> Plane:
        """The same plane, for mixtures of the raw columns."""
        return self if self.terms is None else replace(self, terms=None)

    def rows(self, points: Points) -> Floats:
        """The rows that stand for these points."""
        return points.values if self.terms is None else points.raw.values

    def show(self, values: Floats) -> Floats:
        if self.columns:
            return values[..., list(self.columns)]
        return (values - self.origin) @ self.matrix.T

    def positions(self, points: Points, rows: slice = slice(None)) -> tuple[Floats, Floats]:
        values = self.rows(points)[rows]
        shown = [values[:, j] for j in self.columns] or list(self.show(values).T)
        return shown[0], shown[1] if self.lanes is None else self.lanes[points.labels[rows]]

    def step(self, offset: Floats) -> Floats:
        """How far on the plot a row moves when `offset` is added to it."""
        return np.append(self.matrix @ offset, 0)[:2]

    def place(self, at: Floats, like: Floats) -> Floats:
        """Rows that appear at `at` (..., 2) and agree with the row `like` in what is hidden."""
        at = at[..., : len(self.matrix)]
        if not self.columns:
            return like + (at - self.show(like)) @ self.lift.T
        rows = np.tile(like, (*at.shape[:-1], 1))
        rows[..., list(self.columns)] = at
        return rows

    def marginal(self, mixture: Mixture) -> Mixture:
        """The mixture in the plot's coordinates, with a full covariance for each class.

        If the plane is curved, it is in the features that need no hidden column.
        """
        if self.terms is None:
            return mixture.projected(self.matrix, self.origin)
        places = np.arange(mixture.means.shape[1])
        matrix = np.equal.outer(self.terms.own, places).astype(float)
        return mixture.projected(matrix, np.zeros(len(places)))


def plane_for(
    schema: Schema,
    axes: tuple[int, int],
    mode: str,
    coordinates: str,
    functions: tuple[int, int],
    pooled: GaussianClassifier | None,
) -> Plane:
    """A view's coordinates. Those that come from LDA give way to plain columns without its fit."""
    names = schema.raw_columns
    count = 1 if len(names) == 1 or (mode == "line" and not schema.regression) else 2
    plain = Plane.of_columns(names, axes[:count])
    if schema.recipe.derived:
        features = tuple(j for j in plain.columns if j < len(schema.recipe.raw.features))
        return replace(plain, terms=ShownTerms.of(schema.recipe, features))
    if pooled is None or len(names) == 1:
        return plain
    within = pooled.mixture.covariance(0)
    centre = pooled.mixture.mean
    if coordinates == "fisher" and pooled.used.sum() >= count:
        if count == 2:
            return canonical_plane(pooled, functions)
        matrix = fisher(pooled)[:1]
        title = ("Discriminant direction",)
        return Plane(matrix, within @ matrix.T, centre, title, kind="fisher", axes=("1",))
    if coordinates == "whitened" and count == 2 and pooled.used[list(plain.columns)].all():
        whitening = symmetric_whitener(plain.matrix @ within @ plain.lift)
        labels = tuple(f"{label}, whitened" for label in plain.labels)
        lift = plain.lift @ np.linalg.inv(whitening)
        matrix = whitening @ plain.matrix
        return Plane(matrix, lift, centre, labels, kind="whitened", axes=plain.labels)
    return plain


def canonical_plane(pooled: GaussianClassifier, functions: tuple[int, int]) -> Plane:
    """Two discriminant functions. With two classes, the second axis separates nothing."""
    known = shares(pooled)
    if max(functions) >= max(len(known), 2):
        functions = (0, 1)
    matrix = oriented(fisher(pooled)[list(functions)], pooled)
    lift = pooled.mixture.covariance(0) @ matrix.T
    sd = np.sqrt(np.where(pooled.used, pooled.mixture.variances[0], np.inf))
    labels = tuple(
        f"Discriminant {j + 1} ({known[j]:.1%})" if j < len(known) else "Within classes (0%)"
        for j in functions
    )
    return Plane(
        matrix,
        lift,
        pooled.mixture.mean,
        labels,
        kind="fisher",
        axes=tuple(f"LD{j + 1}" for j in functions),
        functions=functions,
        shares=known,
        correlations=lift / sd[:, None],
    )
