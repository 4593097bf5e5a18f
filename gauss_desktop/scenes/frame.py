"""Everything that one redraw needs, worked out at most once."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol, TypeVar, cast

import numpy as np

from gauss_desktop.document.fitting import Fit, fit_classifier, fit_discriminative, with_shrinkage
from gauss_desktop.document.points import Points
from gauss_desktop.document.study import MODELS, Schema, Settings, Study
from gauss_desktop.models import regression
from gauss_desktop.models.decisions import Scorer, confusion, decide, softmax
from gauss_desktop.models.evaluation import Evaluation, judge
from gauss_desktop.models.logistic import Logistic
from gauss_desktop.numerics.arrays import Floats, Ints, blocks
from gauss_desktop.numerics.factor import variances
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.marks import Marker
from gauss_desktop.scenes.plane import Plane, plane_for
from gauss_desktop.scenes.theme import LIGHT, Theme, shape

T = TypeVar("T")

# The most rows × columns × classes that one frame of a drag goes through: about a millisecond.
LIVE_WORK = 40_000
NO_ROWS: Ints = np.zeros(0, np.intp)


class Jobs(Protocol):
    def result(
        self, name: str, key: Hashable, work: Callable[[], T], cheap: bool, long: bool = False
    ) -> T | None:
        """What `work` gives for `key`, or None while that is pending."""


class Immediately:
    def result(
        self, name: str, key: Hashable, work: Callable[[], T], cheap: bool, long: bool = False
    ) -> T:
        return work()


@dataclass(frozen=True, slots=True, eq=False)
class DraggedPoints:
    """The points in hand during a gesture, moved by `shift` (d,).

    `rows` is where they stand in the study, and is empty if they are new.
    """

    rows: Ints
    rest: Moments  # Of all the other rows.
    points: Points
    shift: Floats

    @property
    def moved(self) -> Points:
        return replace(self.points, values=self.points.values + self.shift)


@dataclass(frozen=True, slots=True, eq=False)
class TrainingErrors:
    """How a classifier does on its own points. Counts are [true, predicted] over its classes."""

    predicted: Ints
    wrong: Points
    counts: Ints


@dataclass(frozen=True, eq=False)
class Frame:
    """`study` may be a preview. What must hold still under the hand comes from `committed`."""

    study: Study
    model: str
    with_costs: bool = False
    theme: Theme = LIGHT
    held: DraggedPoints | None = None
    selection: Ints = field(default_factory=lambda: NO_ROWS)
    active: int = 0
    jobs: Jobs = field(default_factory=Immediately)
    committed: Study | None = None
    spotlight: str = ""
    _memory: dict[Hashable, Any] = field(default_factory=dict)

    @property
    def schema(self) -> Schema:
        return self.study.schema

    @property
    def base(self) -> Study:
        return self.committed or self.study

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

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """For what a plot and a section both need."""
        if key not in self._memory:
            self._memory[key] = work()
        return cast(T, self._memory[key])

    def kept(self, name: str, key: Hashable, work: Callable[[], T]) -> T:
        """Quick work that later frames reuse for as long as `key` stays the same."""
        return cast(T, self.jobs.result(name, key, work, cheap=True))

    def slow(self, name: str, work: Callable[[], T], *key: Hashable, passes: float = 1) -> T | None:
        """Work that reads every point `passes` times: done now if that is cheap, else pending.

        `key` is all that the result depends on, besides the points.
        """
        cheap = self.moments.n * max(self.moments.means.size, 1) * passes <= LIVE_WORK
        return self.jobs.result(
            name, (self.held or self.study.points, key), work, cheap, passes == math.inf
        )

    def slow_or_refused(
        self, name: str, work: Callable[[], T], *key: Hashable, passes: float = 1
    ) -> T | Refusal | None:
        def guarded() -> T | Refusal:
            try:
                return work()
            except Refusal as refusal:
                return refusal

        return self.slow(name, guarded, *key, passes=passes)

    @cached_property
    def probe(self) -> Floats:
        return np.array(self.study.view.probe)

    @cached_property
    def spreads(self) -> Floats:
        """Each column's standard deviation before the gesture, which sets the decimals shown."""
        if hand := self.base.settings.hand:
            return np.sqrt(variances(hand.within + hand.between))
        total = self.base.points.moments.total()
        sd = np.sqrt(variances(total.scatters[0]) / max(total.n, 1))
        return np.where(sd > 0, sd, np.where(total.means[0], np.abs(total.means[0]), 1))

    @cached_property
    def moments(self) -> Moments:
        if self.held is None:
            return self.study.points.moments
        return self.held.rest.merge(self.held.points.moments.shifted(self.held.shift))

    @cached_property
    def points(self) -> Points:
        """All the points as they are now. During a gesture this costs O(N): see `slow`."""
        if (held := self.held) is None:
            return self.study.points
        points = self.study.points
        return (
            points.replacing(held.rows, held.moved) if len(held.rows) else points.joined(held.moved)
        )

    @cached_property
    def plane(self) -> Plane:
        base = self.base
        view = self.study.view
        if base.settings.estimator.ledoit_wolf and self.study.view.coordinates != "columns":
            self.shrunk("lda")
            base = replace(
                base, settings=_shrinking(base.settings, self._last_shrinkage.get("lda", 0.0))
            )
        return self.kept(
            "plane",
            (self.base.points, base.settings, self.schema, view.axes, view.mode, view.coordinates),
            lambda: plane_for(base, self.study.view),
        )

    @property
    def mode(self) -> str:
        return (
            "line"
            if len(self.schema.columns) == 1 and not self.study.library
            else self.study.view.mode
        )

    def shrunk(self, name: str) -> tuple[Settings, bool]:
        """The settings for one model, and whether Ledoit–Wolf's amount in them is up to date."""
        if not self.settings.estimator.ledoit_wolf or name == "gaussian-nb":
            return self.settings, True

        def amount() -> float:
            return with_shrinkage(self.settings, self.points, name).estimator.shrinkage

        def work() -> tuple[Settings, bool]:
            now = self.slow(f"shrinkage {name}", amount)
            last = self._last_shrinkage
            if now is not None and not self.held and self.study.points is self.base.points:
                last[name] = now
            return _shrinking(
                self.settings, last.get(name, 0.0) if now is None else now
            ), now is not None

        # Asked once, since a job that ended mid-frame would otherwise split the frame in two.
        return self.once(("shrunk", name), work)

    @cached_property
    def _last_shrinkage(self) -> dict[str, float]:
        """For each model, the latest amount for committed points."""
        return self.kept("last shrinkage", self.schema.identity, dict[str, float])

    @property
    def fit(self) -> Fit:
        return self.fit_of(self.model)

    def fit_of(self, name: str) -> Fit:
        """Other models than the tab's are always fitted to the points."""

        def work() -> Fit:
            settings = self.shrunk(name)[0]
            settings = settings if name == self.model else replace(settings, hand=None)
            key = self.held or self.study.points, settings, self.schema
            return self.kept(
                f"fit {name}",
                key,
                lambda: fit_classifier(self.schema, settings, self.moments, name),
            )

        return self.once(("fit", name), work)

    @cached_property
    def logistic(self) -> Logistic | Refusal | None:
        return self.slow_or_refused(
            "logistic",
            lambda: fit_discriminative(self.settings, self.points),
            self.settings.priors,
            passes=5,
        )

    def scorer(self, name: str) -> tuple[Scorer | None, Ints]:
        """A model if there is one yet, and the classes that it tells apart."""
        if name != "logistic":
            return self.fit_of(name).model, self.fit_of(name).classes
        model = self.logistic if isinstance(self.logistic, Logistic) else None
        return model, np.flatnonzero(self.moments.counts)

    @cached_property
    def present(self) -> Ints:
        """The classes of the fit: those with points, or all if the model is set by hand."""
        return np.flatnonzero(self.moments.counts + bool(self.settings.hand))

    @property
    def picked(self) -> int:
        """The picked class's place among those present, or else the first."""
        return int((self.present == self.active).argmax()) if len(self.present) else 0

    def training(self, name: str) -> Evaluation | None:
        """How any model does on the points themselves, at any deployment priors."""
        model, classes = self.scorer(name)
        if model is None or not self.moments.n:
            return None

        priors = self.deployment
        if priors is not None:
            priors = priors[np.searchsorted(self.fit.classes, classes)]

        def work() -> Evaluation:
            points = self.points
            labels = np.searchsorted(classes, points.labels)
            return judge(model.scores(points.values), labels, self.costs_among(classes), priors)

        key = self.shrunk(name)[0] if name in MODELS else self.settings
        return self.slow(f"training {name}", work, key, self.model, passes=3)

    def rows(self, rows: Ints) -> Points:
        """Some of the study's rows, as they are now."""
        points = self.study.points.take(rows)
        if self.held and len(self.held.rows):
            places = np.searchsorted(self.held.rows, rows).clip(0, len(self.held.rows) - 1)
            points.values[self.held.rows[places] == rows] += self.held.shift
        return points

    def costs_among(self, classes: Ints) -> Floats:
        return self.settings.costs_among(classes)

    @cached_property
    def deployment(self) -> Floats | None:
        """The priors of the fit's classes, unless they are the sample's own."""
        own = self.settings.priors is None and not self.settings.hand
        return None if own or not self.fit.mixture else self.fit.mixture.priors

    @property
    def recipe(self) -> Hashable:
        """What the tab's posteriors depend on, besides the points."""
        settings = self.shrunk(self.model)[0]
        return self.model, settings.estimator, settings.priors, settings.hand

    @cached_property
    def training_errors(self) -> TrainingErrors | None:
        fit = self.fit
        if (model := fit.model) is None or not self.moments.n:
            return None

        def work() -> TrainingErrors:
            points = self.points
            predicted = np.empty(len(points), np.int16)
            for rows in steps(list(blocks(len(points), len(fit.classes)))):
                posteriors = softmax(model.scores(points.values[rows]))
                predicted[rows] = fit.classes[decide(posteriors, fit.costs)]
            counts = confusion(points.labels, predicted, points.class_count)
            wrong = points.take(np.flatnonzero(predicted != points.labels))
            return TrainingErrors(predicted, wrong, counts[fit.classes][:, fit.classes])

        return self.slow("audit", work, self.recipe, self.settings.costs)

    @cached_property
    def line(self) -> regression.Regression | None:
        """From the moments at once, and at full accuracy as soon as that can be had."""
        if not self.moments.n:
            return None
        exact = self.slow(
            "line", lambda: regression.from_rows(self.points.values, self.moments), passes=4
        )
        return exact or regression.from_moments(self.moments)

    def some_points(self, most: int) -> Points:
        """At most about `most` of the points, the same ones throughout a gesture."""
        if self.moments.n <= most:
            return self.points
        count = len(self.study.points)
        return self.rows(np.arange(0, count, -(-count // most))) if count else self.points


def _shrinking(settings: Settings, amount: float) -> Settings:
    return replace(settings, estimator=replace(settings.estimator, shrinkage=amount))
