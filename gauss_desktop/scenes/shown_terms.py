"""How the features of a recipe with derived terms depend on the raw columns of a plot."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.transforms import LOG, SQRT, Transform
from gauss_desktop.numerics.arrays import Floats


@dataclass(frozen=True, slots=True, eq=False)
class ShownTerms:
    """`axes` are places among the raw features, and the other tuples among the model's.

    The `varying` features read an axis, and the `own` ones read nothing else. Where each axis has
    a feature that is the axis itself, or else its log or square root, those are the `scales`, and
    come first among the own ones.
    """

    recipe: Recipe
    axes: tuple[int, ...]
    varying: tuple[int, ...]
    own: tuple[int, ...]
    scales: tuple[int, ...]
    has_marginal: bool  # Whether the own features read every axis.

    @staticmethod
    def of(recipe: Recipe, axes: tuple[int, ...]) -> ShownTerms:
        reads = [set(map(recipe.place_of, feature.parts)) for feature in recipe.features]
        varying = tuple(j for j, places in enumerate(reads) if not places.isdisjoint(axes))
        own = [j for j in varying if reads[j].issubset(axes)]
        parts = {recipe.features[j].parts: j for j in own}
        scales = []
        for axis in axes:
            [raw] = recipe.raw.features[axis].parts
            wanted = ((raw._replace(transform=transform),) for transform in (None, LOG, SQRT))
            scales += [parts[each] for each in wanted if each in parts][:1]
        if len(scales) < len(axes):
            scales = []
        ordered = tuple(dict.fromkeys([*scales, *own]))
        has_marginal = all(any(axis in reads[j] for j in own) for axis in axes)
        return ShownTerms(recipe, axes, varying, ordered, tuple(scales), has_marginal)

    @property
    def transforms(self) -> list[Transform | None]:
        """What makes each of the `scales` of its axis."""
        return [self.recipe.features[j].parts[0].transform for j in self.scales]

    @property
    def straight(self) -> bool:
        """Whether the own features are just the axes, as they are without derived terms."""
        return len(self.own) == len(self.scales) > 0 and not any(self.transforms)

    def values(self, features: tuple[int, ...], at: list[Floats], like: Floats) -> Floats:
        """Some features (m, ...) where the axes are `at`, and the other raw features are `like`.

        The arrays of `at` are broadcast together. A value outside its domain is NaN.
        """
        recipe = self.recipe
        given = dict(zip(self.axes, at, strict=False))

        def read(place: int) -> Floats:
            return given.get(place, like[place : place + 1])

        found = np.empty((len(features), *np.broadcast_shapes(*(each.shape for each in at))))
        for i, j in enumerate(features):
            found[i] = recipe.features[j].evaluate(lambda part: read(recipe.place_of(part)))
        return found
