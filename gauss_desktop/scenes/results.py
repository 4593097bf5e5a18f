"""What has been computed for a view state: fits, errors and held-out results.

Whatever reads every row is done at once while that is cheap, and is otherwise None until a
worker has done it.
"""

from collections.abc import Callable, Hashable
from dataclasses import asdict, replace
from typing import TypeVar, TypeVarTuple

import numpy as np

from gauss_desktop.analysis import live
from gauss_desktop.analysis.metrics import Evaluation
from gauss_desktop.analysis.validation import HeldOut, Plan
from gauss_desktop.data.dragging import LivePoints
from gauss_desktop.lazy import lazy
from gauss_desktop.limits import MAX_COVARIANCE_FEATURES
from gauss_desktop.models.decisions import Scorer, costs_among, softmax
from gauss_desktop.models.fitted import FittedModel, Setup
from gauss_desktop.models.formulas import LinearScores
from gauss_desktop.models.gaussian import LDA, GaussianSpec
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.mixture import Mixture, Structure
from gauss_desktop.models.regression import Regression
from gauss_desktop.models.solving import SharedFactor
from gauss_desktop.models.spec import AUTOMATIC, ModelSpec, NoFit
from gauss_desktop.models.text import TextClassifier
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.cache import Cache, Effort
from gauss_desktop.scenes.plane import Plane, plane_for
from gauss_desktop.scenes.state import ViewState

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# The most rows × columns × classes that one frame of a drag goes through: about a millisecond.
LIVE_WORK = 40_000
_LIVE_FOLDS = 10  # The most refits from moments in one frame of a drag.
_MIN_UPDATED = 40  # With fewer features, a fresh factorisation is as quick.
_PENDING = NoFit("Fitting…")


class Results:
    def __init__(self, state: ViewState, cache: Cache) -> None:
        self.cache = cache
        self.points = LivePoints(state.study.points, state.drag)
        self.spec = state.settings.spec(state.model)
        self.setup = state.study.setup
        self._state = state
        # Asked once each, since a job that ended mid-frame would otherwise split the frame in two.
        self._specs: dict[tuple[ModelSpec, LivePoints], tuple[ModelSpec, bool]] = {}
        self._fits: dict[str, FittedModel | NoFit | None] = {}

    def over_rows(
        self, passes: float, function: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T | None:
        """A call that reads every point `passes` times and never refuses. None while pending."""
        work = self.moments.n * max(self.moments.means.size, 1) * passes
        found = self.cache.request(effort_for(work), function, *arguments)
        assert not isinstance(found, Refusal)
        return found

    # The points

    @property
    def moments(self) -> Moments:
        return self.points.moments

    @lazy
    def classes(self) -> Ints:
        """The classes of the fit: those with points, or all if the model is set by hand."""
        if self.setup.manual:
            return np.arange(len(self.setup.class_names))
        return np.flatnonzero(self.moments.counts)

    @property
    def picked(self) -> int:
        """The picked class's place among `classes`, or else the first."""
        return int((self.classes == self._state.active).argmax()) if len(self.classes) else 0

    @lazy
    def spreads(self) -> Floats:
        """Each column's standard deviation before the gesture, which sets the decimals shown."""
        committed = self._state.committed
        return self.cache.get(_spreads, committed.points.moments, committed.settings.manual)

    @lazy
    def raw_spreads(self) -> Floats:
        """Likewise for the raw columns."""
        committed = self._state.committed
        return self.cache.get(_spreads, committed.points.raw.moments, committed.settings.manual)

    @lazy
    def plane(self) -> Plane:
        """The plot's coordinates. Those that come from LDA hold still during a gesture."""
        committed = self._state.committed
        view = self._state.view
        pooled = None
        if view.coordinates != "columns" and committed.kind == "classes":
            points = LivePoints(committed.points)
            spec = self._tuned(committed.settings.spec(LDA.name), points)[0]
            setup = committed.setup
            if view.coordinates == "fisher" and view.mode != "line":  # As the discriminant tables.
                spec = LDA.from_options(asdict(spec) | {"unbiased": True})
                setup = replace(setup, priors=None)
            fit = self.cache.get(live.fit_moments, spec, setup, points)
            pooled = fit.parameters if isinstance(fit, FittedModel) else None
        arguments = view.axes, self._state.mode, view.coordinates, view.functions
        return self.cache.get(plane_for, self._state.schema, *arguments, pooled)

    # Fits

    def tuned(self, name: str) -> tuple[ModelSpec, bool]:
        """A family's spec with automatic options chosen, and whether they are for these points."""
        return self._tuned(self._state.settings.spec(name), self.points)

    def fit_of(self, name: str) -> FittedModel | NoFit | None:
        """Any family's fit, or None while pending. Only the tab's own can be set by hand."""
        if name not in self._fits:
            found = self._fit(name)
            if isinstance(found, FittedModel):
                found = self._with_costs(found)
            self._fits[name] = found
        return self._fits[name]

    @lazy
    def fit(self) -> FittedModel | NoFit:
        """The tab's own fit. While that is pending, the last one of these classes stands in."""
        if found := self.fit_of(self._state.model):
            return found
        last = self.last_known(live.fit_rows, self.tuned(self._state.model)[0])
        if last is None or last.recipe != self.setup.recipe:
            return _PENDING
        return self._with_costs(last)

    def _with_costs(self, model: FittedModel) -> FittedModel:
        return self.cache.get(FittedModel.with_costs, model, self._state.costs, self._state.reject)

    @property
    def pending(self) -> bool:
        """Whether the tab's own fit has yet to read these rows."""
        return self.fit_of(self._state.model) is None

    def last_known(
        self, function: Callable[..., FittedModel | NoFit], *leading: Hashable
    ) -> FittedModel | None:
        """The newest fit whose arguments start with these, if it is of the present classes."""
        last = self.cache.latest(function, *leading)
        if isinstance(last, FittedModel) and np.array_equal(last.class_numbers, self.classes):
            return last
        return None

    @property
    def model(self) -> FittedModel | None:
        return self.fit if isinstance(self.fit, FittedModel) else None

    @property
    def classifier(self) -> GaussianClassifier | None:
        return self._parameters(GaussianClassifier)  # type: ignore[type-abstract]

    @property
    def scorer(self) -> Scorer | None:
        """The tab's classifier of points, whether or not it has Gaussians."""
        return self.classifier or self._parameters(LinearScores)

    @property
    def line(self) -> Regression | None:
        return self._parameters(Regression)

    @property
    def text_classifier(self) -> TextClassifier | None:
        return self._parameters(TextClassifier)

    @property
    def mixture(self) -> Mixture | None:
        """The classes' Gaussians, which can be drawn even when there is no fit."""
        return mixture_of(self.fit)

    @property
    def structure(self) -> Structure | None:
        """The structure of the tab's covariances, if its model is a Gaussian classifier."""
        return self.spec.structure if isinstance(self.spec, GaussianSpec) else None

    @property
    def class_moments(self) -> Moments:
        """The moments of just `classes`."""
        return self.moments.select(self.classes)

    @lazy
    def costs(self) -> Floats:
        """The costs among `classes`."""
        return costs_among(self._state.costs, self.classes)

    @property
    def deployment_priors(self) -> Floats | None:
        """The priors of `classes`, unless they are the sample's own."""
        return self.model.priors if self.model and self.model.own_priors else None

    @property
    def log_likelihood(self) -> float | None:
        """The log-likelihood of the points under the tab's Gaussians."""
        if (model := self.model) is None or self.classifier is None:
            return None
        return self.cache.get(live.log_likelihood, model, self.points)

    @lazy
    def probe_posteriors(self) -> Floats:
        """The posteriors (1, K) at the probe. The tab must have a `scorer`."""
        assert self.scorer is not None
        return softmax(self.scorer.scores(self._state.probe[None]))

    def fit_moments(self, spec: ModelSpec, setup: Setup) -> FittedModel | NoFit:
        """A fit that needs no rows. A drag in a few of many features factorises only those anew."""
        arguments = spec, setup, self.points
        if isinstance(spec, GaussianSpec) and (free := self._few_moved(spec, setup)):
            resting = self.points.resting
            factor = self.cache.get(live.shared_factor, spec, setup, resting, free)
            if isinstance(factor, SharedFactor):
                return self.cache.get(live.fit_updated, *arguments, factor)
            before = self.cache.get(live.fit_moments, spec, setup, LivePoints(resting))
            if isinstance(before, NoFit):
                return self.cache.get(live.still_no_fit, *arguments, before)
        return self.cache.get(live.fit_moments, *arguments)

    def _few_moved(self, spec: GaussianSpec, setup: Setup) -> tuple[int, ...]:
        """The features that a drag moves, if updating their part of a factorisation pays."""
        drag = self.points.drag
        d = len(setup.recipe.names)
        if drag is None or not len(drag.rows) or setup.manual or setup.fault:
            return ()
        if not spec.full_covariance or not _MIN_UPDATED <= d <= MAX_COVARIANCE_FEATURES:
            return ()
        moved = drag.moved_features
        return moved if len(moved) <= d / 4 else ()

    def variant(self, spec: ModelSpec, setup: Setup) -> GaussianClassifier | None:
        """The Gaussian classifier of the same points under another spec or setup."""
        found = self.fit_moments(spec, setup)
        return found.parameters if isinstance(found, FittedModel) else None

    # How good they are

    @lazy
    def training_errors(self) -> live.TrainingErrors | None:
        if self.model is None or self.pending or not self.moments.n:
            return None
        return self.over_rows(1, live.training_errors, self.model, self.points)

    def training(self, name: str) -> Evaluation | None:
        """How any family does on the points themselves."""
        model = self.fit_of(name)
        if not isinstance(model, FittedModel) or not self.moments.n:
            return None
        return self.over_rows(3, live.training_evaluation, model, self.points)

    @property
    def plan(self) -> Plan:
        return self._state.study.plan

    @property
    def fitted_setup(self) -> Setup:
        """The setup without any model that is set by hand."""
        return replace(self.setup, manual=None)

    def held_out(self, name: str | None, following: bool = False) -> HeldOut | Refusal | None:
        """As `held_out_posteriors`, with the decisions that the tab's costs give."""
        found = self.held_out_posteriors(name, following)
        if not isinstance(found, HeldOut) or self._state.costs is None:
            return found
        effort = effort_for(3 * found.evaluation.log_posteriors.size)
        classes = tuple(np.flatnonzero(self.moments.counts).tolist())
        arguments = self._state.costs, self.setup.priors, classes
        return self.cache.request(effort, live.with_costs, found, *arguments)

    def held_out_posteriors(
        self, name: str | None, following: bool = False
    ) -> HeldOut | Refusal | None:
        """How a family does on held-out rows at equal costs or, for None, the priors alone.

        With `following`, a small table is judged in every frame of a drag.
        """
        if np.count_nonzero(self.moments.counts) < 2:
            return Refusal("This needs points of two classes.")
        arguments = self.fitted_setup, self.points, self.plan
        if name is None:
            return self.cache.request(Effort.LONG, live.held_out_priors, *arguments)
        spec = self._state.settings.spec(name)
        effort = Effort.CHEAP if following and self._validates_quickly(spec) else Effort.LONG
        return self.cache.request(effort, live.held_out_classifier, spec, *arguments)

    def _validates_quickly(self, spec: ModelSpec) -> bool:
        plan = self.plan
        few = plan.test is not None or plan.single_rows or 0 < plan.folds <= _LIVE_FOLDS
        rows = self.moments.n + len(plan.test or ())
        small = 3 * rows * self.moments.means.size <= LIVE_WORK and self.moments.means.size <= 40
        return few and small and not spec.needs_rows

    def _parameters(self, kind: type[T]) -> T | None:
        parameters = self.model and self.model.parameters
        return parameters if isinstance(parameters, kind) else None

    def _fit(self, name: str) -> FittedModel | NoFit | None:
        spec = self.tuned(name)[0]
        own = name == self._state.model
        arguments = spec, self.setup if own else self.fitted_setup, self.points
        if not spec.needs_rows:
            return self.fit_moments(*arguments[:2])
        if spec.task == "text":  # Its word counts are kept up to date, so this is quick.
            return self.cache.get(live.fit_rows, *arguments)
        found = self.over_rows(4, live.fit_rows, *arguments)
        if found is None and spec.task == "regression":  # Less accurate, until the rows are read.
            return self.cache.get(live.fit_moments, *arguments)
        return found

    def _tuned(self, spec: ModelSpec, points: LivePoints) -> tuple[ModelSpec, bool]:
        automatic = [name for name, value in spec.regularisers.items() if value == AUTOMATIC]
        if not automatic:
            return spec, True
        if (spec, points) not in self._specs:
            recipe = self.setup.recipe
            current = self.over_rows(1, live.tune, spec, recipe, points)
            known = current or self.cache.latest(live.tune, spec, recipe)
            off = replace(spec, **dict.fromkeys(automatic, 0.0))
            self._specs[spec, points] = known or off, current is not None
        return self._specs[spec, points]


def effort_for(work: float) -> Effort:
    """The effort of going through this many numbers."""
    return Effort.CHEAP if work <= LIVE_WORK else Effort.SLOW


def mixture_of(fit: FittedModel | NoFit | None) -> Mixture | None:
    """The Gaussians of a fit, or what a missing fit has of them."""
    if isinstance(fit, FittedModel):
        gaussian = isinstance(fit.parameters, GaussianClassifier)
        return fit.parameters.mixture if gaussian else None
    return fit.mixture if fit else None


def _spreads(moments: Moments, manual: Mixture | None) -> Floats:
    if manual:
        return np.sqrt((manual.within + manual.between).diagonal())
    sd = np.sqrt(moments.total_variances())
    size = np.abs(moments.means).max(0)
    return np.where(sd > 0, sd, np.where(size, size, 1))
