"""What is being looked at: a plain value, with nothing computed in it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from gauss_desktop.data.dragging import Drag
from gauss_desktop.document.axes import number_places
from gauss_desktop.document.schema import Schema
from gauss_desktop.document.source import Source, SourceStatus
from gauss_desktop.document.study import Settings, Study
from gauss_desktop.document.view import View
from gauss_desktop.lazy import lazy
from gauss_desktop.models.decisions import Costs
from gauss_desktop.numerics.arrays import NO_ROWS, Floats, Ints
from gauss_desktop.scenes.marks import Marker
from gauss_desktop.scenes.theme import LIGHT, Theme, shape


@dataclass(frozen=True, eq=False)
class ViewState:
    """One study as one tab shows it.

    During a gesture `study` may be a preview, or have a `drag` in progress. What must hold still
    meanwhile, such as axes and decimals, comes from the `committed` study.
    """

    study: Study
    committed: Study
    model: str
    with_costs: bool = False
    drag: Drag | None = None
    selection: Ints = field(default_factory=lambda: NO_ROWS)
    other_row: int | None = None  # The id of a lone selected row that is not a point.
    active: int = 0  # The picked class.
    spotlight: str = ""  # The object that a step of the working is about.
    theme: Theme = LIGHT
    source_statuses: Mapping[Source, SourceStatus] = field(default_factory=dict)

    @property
    def schema(self) -> Schema:
        return self.study.schema

    @property
    def settings(self) -> Settings:
        return self.study.settings

    @lazy
    def view(self) -> View:
        view = self.study.view
        axes = self.study.axes
        return view if axes == view.axes else replace(view, axes=axes)

    @property
    def costs(self) -> Costs:
        """The user's costs, on a tab where they count."""
        return self.settings.costs if self.with_costs else None

    @property
    def reject(self) -> float | None:
        """The cost of giving no answer, if that is allowed on this tab."""
        return self.settings.reject if self.with_costs else None

    @property
    def has_own_costs(self) -> bool:
        """Whether decisions follow costs or a reject option, and not just the largest posterior."""
        return self.costs is not None or self.reject is not None

    @property
    def probe(self) -> Floats:
        """The probe's features, as a model reads them."""
        return self.schema.recipe.expand(self.raw_probe)

    @property
    def raw_probe(self) -> Floats:
        """The probe's raw features. Outside a term's domain, it gives way to a row that is not."""
        probe = np.array(self.view.probe)
        recipe = self.schema.recipe
        if recipe.derived and np.isnan(recipe.expand(probe)).any():
            points = self.committed.points
            return points.raw.values[0, : len(probe)] if len(points) else np.ones(len(probe))
        return probe

    @lazy
    def mode(self) -> str:
        """The view's mode, or "line" for a lone number, and "levels" for categories alone.

        Derived terms have no surface, and nor has a dummy.
        """
        recipe = self.schema.recipe
        if self.study.kind == "classes" and len(numbers := number_places(recipe)) < 2:
            return "line" if numbers else "levels"
        if self.view.mode in ("surface", "both") and (recipe.derived or self.study.has_dummy_axis):
            return "plane"
        if self.view.mode == "pairs" and not has_pairs(self.schema):
            return "plane"
        return self.view.mode

    def shows(self, layer: str) -> bool:
        return layer in self.view.layers

    def colour(self, k: int) -> str:
        return self.theme.colour(self.schema.classes[k].style)

    def marker(self, k: int, size: float = 9.5) -> Marker:
        return class_marker(self.schema, self.theme, k, size)


def has_pairs(schema: Schema) -> bool:
    """Whether there are enough numeric features for the Pairs view to show more than a plane."""
    return len(number_places(schema.recipe)) >= 3


def class_marker(schema: Schema, theme: Theme, k: int, size: float) -> Marker:
    style = schema.classes[k].style
    return Marker(shape(style), size, theme.colour(style), theme.paper)
