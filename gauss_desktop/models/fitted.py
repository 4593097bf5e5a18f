"""The one fitted model that the window, the command, folds, exports and Python all use."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gauss_desktop.data.columns import TextColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.points import Points
from gauss_desktop.data.recipe import Inputs, Recipe
from gauss_desktop.models.decisions import Costs, costs_among, decide, equal_costs, softmax
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.selection import Selection
from gauss_desktop.models.spec import ModelSpec, NoFit, TrainingData
from gauss_desktop.models.wide import too_wide, with_few_rows_explained
from gauss_desktop.numerics.arrays import Floats, Ints, blocks
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.progress import steps
from gauss_desktop.words import quoted

UNSCORED = -1  # In place of a class's number.


@dataclass(frozen=True, slots=True)
class Setup:
    """All that a fit depends on besides its spec and its rows.

    `priors` are weights for all the classes, or None for the counts. A `manual` mixture stands in
    for the estimate in the families that accept one. If the recipe came of a `selection`, each
    fold repeats that on its own rows of the `dataset`.
    """

    recipe: Recipe
    target: str
    class_names: tuple[str, ...]
    priors: tuple[float, ...] | None = None
    manual: Mixture | None = None
    selection: Selection | None = None
    dataset: Dataset | None = None


@dataclass(frozen=True, slots=True, eq=False)
class FittedModel:
    """A recipe, a family's parameters, and for a classifier its classes and decision rule.

    `class_numbers` are the places of `classes` among all of the setup's, some of which may have
    had no rows. `costs` are [true, predicted]. A regression has no classes.
    """

    spec: ModelSpec
    recipe: Recipe
    target: str
    parameters: Any
    n: int
    classes: tuple[str, ...]
    class_numbers: Ints
    counts: Ints
    priors: Floats
    costs: Floats
    own_priors: bool = False  # They are the user's, not the sample's.
    manual: bool = False
    notes: tuple[str, ...] = ()
    no_maximum: NoFit | None = None  # Why this is only a penalised stand-in, if it is.
    selected_from: int = 0  # The number of candidate terms, if the data chose the recipe's.

    @property
    def selected(self) -> bool:
        """Whether the terms were chosen on the rows that were fitted, which invalidates tests."""
        return self.selected_from > 0

    def with_costs(self, costs: Costs) -> FittedModel:
        """The same posteriors under another rule. `costs` are among all the setup's classes."""
        if costs is None or not self.classes:
            return self
        return replace(self, costs=costs_among(costs, self.class_numbers))

    @property
    def needed_recipe(self) -> Recipe:
        """The recipe without the features that the fit left out."""
        return self.recipe.select(self.parameters.used)

    def posteriors(self, x: Inputs) -> Floats:
        """Posteriors (N, K) of rows of features."""
        if isinstance(x, TextColumn):
            return softmax(self.parameters.scores(x))
        result = np.empty((len(x), len(self.classes)), order="F")
        for rows in steps(list(blocks(len(x), x.shape[1] + len(self.classes)))):
            result[rows] = softmax(self.parameters.scores(x[rows]))
        return result

    def decide(self, posteriors: Floats) -> Ints:
        """For each row, the place among `classes` of the one with the least expected cost."""
        return decide(posteriors, self.costs)

    def classify(self, x: Inputs) -> Ints:
        """The decisions for rows of features, as numbers of the setup's classes."""
        return self.class_numbers[self.decide(self.posteriors(x))]

    def predict_proba(self, dataset: Dataset) -> Floats:
        """Posteriors (N, K) from raw columns, with NaN in a row that cannot be scored."""
        return self._evaluated(dataset)

    def predict(self, dataset: Dataset) -> NDArray[Any]:
        """Fitted values or class names from raw columns: NaN or "" if a row cannot be scored."""
        found = self._evaluated(dataset)
        if not self.classes:
            return found[:, 0]
        return np.array([*self.classes, ""])[self.decide_scored(found)]

    def decide_scored(self, posteriors: Floats) -> Ints:
        """As `decide`, with UNSCORED where the posteriors are NaN."""
        return np.where(np.isnan(posteriors[:, 0]), UNSCORED, self.decide(posteriors))

    @np.errstate(over="ignore", invalid="ignore")
    def _evaluated(self, dataset: Dataset) -> Floats:
        recipe = self.needed_recipe
        x = recipe.transform(dataset)
        used = self.parameters.used
        if not used.all():
            whole = np.zeros((len(dataset), len(used)), order="F")
            whole[:, used] = np.asarray(x)
            x = whole
        found = self.posteriors(x) if self.classes else self.parameters.predict(x)[:, None]
        # An overflow and an impossible message both end as a number that is not finite.
        found[recipe.incomplete(dataset) | ~np.isfinite(found).all(1)] = np.nan
        return np.asarray(found)


def training_data(spec: ModelSpec, setup: Setup, rows: Points | Moments) -> TrainingData:
    """Number out the classes without rows, unless a mixture set by hand speaks for them all."""
    points = rows if isinstance(rows, Points) else None
    moments = rows.moments if isinstance(rows, Points) else rows
    manual = setup.manual if spec.accepts_mixture else None
    classes = np.arange(len(setup.class_names)) if manual else np.flatnonzero(moments.counts)
    if len(classes) < len(moments.counts):
        moments = moments.select(classes)
    priors = None
    if manual:
        priors = manual.priors
    elif setup.priors is not None:
        weights = np.array(setup.priors)[classes]
        priors = weights / weights.sum()
    names = tuple(setup.class_names[k] for k in classes)
    return TrainingData(setup.recipe.names, classes, names, moments, priors, points, manual)


def fit(spec: ModelSpec, setup: Setup, rows: Points | Moments) -> FittedModel | NoFit:
    """Fit with equal costs. Moments are enough unless the spec needs rows."""
    data = training_data(spec, setup, rows)
    if not len(data.classes):
        return NoFit(f"There are no {_noun(spec)} yet.")
    if missing := too_wide(spec, data):
        return missing
    if data.manual:
        spec = type(spec)()  # Nothing is estimated, so no option applies.
    elif data.points is not None:
        spec = spec.tuned(data.points)
    regression = spec.task == "regression"
    if len(data.classes) == 1 and not regression:
        only = quoted(data.class_names[0])
        reason = f"Only class {only} has {_noun(spec)}. A classifier needs a second class."
        return NoFit(reason, needs_class=True, mixture=spec.mixture(data))
    estimate = with_few_rows_explained(spec, data, spec.estimate(data))
    if isinstance(estimate, NoFit):
        return estimate
    counts = data.moments.counts
    return FittedModel(
        spec=spec,
        recipe=setup.recipe,
        target=setup.target,
        parameters=estimate.parameters,
        n=data.moments.n,
        classes=() if regression else data.class_names,
        class_numbers=data.classes,
        counts=counts,
        priors=counts / counts.sum() if data.priors is None else data.priors,
        costs=equal_costs(len(data.classes)),
        own_priors=data.priors is not None,
        manual=data.manual is not None,
        notes=estimate.notes,
        no_maximum=estimate.no_maximum,
        selected_from=len(setup.selection.candidates.terms) if setup.selection else 0,
    )


def fit_or_refuse(spec: ModelSpec, setup: Setup, rows: Points | Moments) -> FittedModel:
    """As `fit`, but a missing fit is raised as a refusal that names its remedies."""
    model = fit(spec, setup, rows)
    if isinstance(model, NoFit):
        raise model.refusal()
    return model


def _noun(spec: ModelSpec) -> str:
    return "messages" if spec.task == "text" else "points"
