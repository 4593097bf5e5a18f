"""Everything that one redraw needs, worked out at most once."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol, TypeVar

import numpy as np

from gauss_desktop.document.fitting import Fit, fit_classifier
from gauss_desktop.document.points import Points
from gauss_desktop.document.study import Schema, Settings, Study
from gauss_desktop.models import regression
from gauss_desktop.models.arrays import Floats, Ints, blocks
from gauss_desktop.models.decisions import confusion, decide, softmax
from gauss_desktop.models.moments import Moments
from gauss_desktop.scenes.marks import Marker
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.theme import LIGHT, Theme, shape

T = TypeVar("T")

# The most rows × columns × classes that one frame of a drag goes through: about a millisecond.
LIVE_WORK = 40_000
NO_ROWS: Ints = np.zeros(0, np.intp)


class Jobs(Protocol):
    def result(self, name: str, key: Hashable, work: Callable[[], T], cheap: bool) -> T | None:
        """What `work` gives for `key`, or None while that is pending."""


class Immediately:
    def result(self, name: str, key: Hashable, work: Callable[[], T], cheap: bool) -> T:
        return work()


@dataclass(frozen=True, slots=True, eq=False)
class Held:
    """The points during a gesture: those at rest, and those in hand, moved by `shift` (d,)."""

    rest: Points
    points: Points
    shift: Floats


@dataclass(frozen=True, slots=True, eq=False)
class Audit:
    """How a classifier does on its own points. Counts are [true, predicted] over its classes."""

    wrong: Points
    counts: Ints


@dataclass(frozen=True, eq=False)
class Frame:
    study: Study
    model: str
    with_costs: bool = False
    theme: Theme = LIGHT
    held: Held | None = None
    selection: Ints = field(default_factory=lambda: NO_ROWS)
    active: int = 0
    jobs: Jobs = field(default_factory=Immediately)

    @property
    def schema(self) -> Schema:
        return self.study.schema

    @cached_property
    def settings(self) -> Settings:
        """Costs count on the Costs tab alone."""
        return self.study.settings if self.with_costs else replace(self.study.settings, costs=None)

    def shows(self, layer: str) -> bool:
        return layer in self.study.view.layers

    def colour(self, k: int) -> str:
        return self.theme.colour(self.schema.classes[k].style)

    def marker(self, k: int, size: float = 9.5) -> Marker:
        return Marker(shape(self.schema.classes[k].style), size, self.colour(k), self.theme.paper)

    @cached_property
    def probe(self) -> Floats:
        return np.array(self.study.view.probe)

    @cached_property
    def moments(self) -> Moments:
        if self.held is None:
            return self.study.points.moments
        return self.held.rest.moments.merge(self.held.points.moments.shifted(self.held.shift))

    @cached_property
    def points(self) -> Points:
        """All the points as they are now. During a gesture this costs O(N): see `slow`."""
        if (held := self.held) is None:
            return self.study.points
        return held.rest.joined(replace(held.points, values=held.points.values + held.shift))

    @cached_property
    def plane(self) -> Plane:
        axes = self.study.view.axes
        return Plane.of_columns(self.schema.columns, axes)

    def slow(self, name: str, work: Callable[[], T], *key: Hashable, passes: float = 1) -> T | None:
        """Work that reads every point `passes` times: done now if that is cheap, else pending."""
        cheap = self.moments.n * self.moments.means.size * passes <= LIVE_WORK
        state = (self.held or self.study.points, self.model, self.settings, key)
        return self.jobs.result(name, state, work, cheap)

    @cached_property
    def fit(self) -> Fit:
        return fit_classifier(self.schema, self.settings, self.moments, self.model)

    @cached_property
    def audit(self) -> Audit | None:
        fit = self.fit
        if (model := fit.model) is None:
            return None

        def work() -> Audit:
            points = self.points
            predicted = np.empty(len(points), np.int16)
            for rows in blocks(len(points), len(fit.classes)):
                posteriors = softmax(model.scores(points.values[rows]))
                predicted[rows] = fit.classes[decide(posteriors, fit.costs)]
            counts = confusion(points.labels, predicted, points.class_count)
            wrong = points.take(np.flatnonzero(predicted != points.labels))
            return Audit(wrong, counts[fit.classes][:, fit.classes])

        return self.slow("audit", work)

    @cached_property
    def line(self) -> regression.Regression | None:
        """From the moments at once, and at full accuracy as soon as that can be had."""
        if not self.moments.n:
            return None
        exact = self.slow(
            "line", lambda: regression.from_rows(self.points.values, self.moments), passes=4
        )
        return exact or regression.from_moments(self.moments)
