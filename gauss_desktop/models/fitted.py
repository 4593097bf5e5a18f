"""The one fitted model that the window, the command, folds, exports and Python all use."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gauss_desktop.data.columns import CategoryColumn, Conventions, TextColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.domains import DomainFault
from gauss_desktop.data.gaps import with_gaps
from gauss_desktop.data.points import Points
from gauss_desktop.data.recipe import Inputs, Recipe
from gauss_desktop.data.terms import Dummies, Product
from gauss_desktop.models.categories import categories_of
from gauss_desktop.models.decisions import (
    Costs,
    costs_among,
    decide,
    equal_costs,
    rejected,
    softmax,
)
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.partial import marginal_scores
from gauss_desktop.models.selection import Selection
from gauss_desktop.models.solving import SharedFactor
from gauss_desktop.models.spec import ModelSpec, NoFit, TrainingData
from gauss_desktop.models.wide import too_wide, with_few_rows_explained
from gauss_desktop.numerics.arrays import Floats, Ints, Mask, blocks
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import listed, quoted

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
    conventions: Conventions = field(default_factory=Conventions)
    fault: DomainFault | None = None  # Rows outside a term's domain, which stop every fit.


@dataclass(frozen=True, slots=True, eq=False)
class FittedModel:
    """A recipe, a family's parameters, and for a classifier its classes and decision rule.

    `class_numbers` are the places of `classes` among all of the setup's, some of which may have
    had no rows. `costs` are [true, predicted]. A regression has no classes. `unmet` are the
    levels of the recipe, by column, that no fitted row had. A row with one is never scored.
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
    unmet: dict[str, tuple[str, ...]] = field(default_factory=dict)
    selected_from: int = 0  # The number of candidate terms, if the data chose the recipe's.
    conventions: Conventions = field(default_factory=Conventions)
    reject: float | None = None  # The cost of giving no answer, if that is allowed.

    @property
    def selected(self) -> bool:
        """Whether the terms were chosen on the rows that were fitted, which invalidates tests."""
        return self.selected_from > 0

    def with_costs(self, costs: Costs, reject: float | None = None) -> FittedModel:
        """The same posteriors under another rule. `costs` are among all the setup's classes."""
        if (costs is None and reject is None) or not self.classes:
            return self
        return replace(self, costs=costs_among(costs, self.class_numbers), reject=reject)

    def scoring_partial(self, on: bool) -> FittedModel:
        """The same model, which does or does not score the rows that lack some features."""
        if on == self.spec.scores_partial:
            return self
        if "partial" not in self.spec.options():
            raise Refusal(f"{self.spec.long_title} cannot score partly measured rows (--partial).")
        return replace(self, spec=self.spec.from_options(asdict(self.spec) | {"partial": on}))

    def met_levels(self, column: str) -> tuple[str, ...]:
        """The levels of a category that can be scored."""
        unmet = self.unmet.get(column, ())
        return tuple(level for level in self.recipe.coding[column] if level not in unmet)

    def has_unmet_level(self, x: Inputs) -> Mask:
        """Which rows of features have a level that no fitted row had."""
        if isinstance(x, TextColumn):
            return np.zeros(len(x.values), bool)
        found = np.zeros(len(x), bool)
        for category in categories_of(self.recipe):
            if unmet := self.unmet.get(category.column):
                found |= np.isin(category.levels_of(x), [*map(category.levels.index, unmet)])
        return found

    def scores(self, x: Inputs) -> Floats:
        """Log posteriors (N, K) of rows of features, each up to a constant of its own."""
        if self.spec.scores_partial and isinstance(x, np.ndarray) and np.isnan(x).any():
            return marginal_scores(self.parameters, x)
        return np.asarray(self.parameters.scores(x))

    @property
    def needed_recipe(self) -> Recipe:
        """The recipe without the features that the fit left out."""
        return self.recipe.select(self.parameters.used)

    def posteriors(self, x: Inputs) -> Floats:
        """Posteriors (N, K) of rows of features, with NaN in a row that cannot be scored."""
        found = self._posteriors(x)
        if self.unmet:
            found[self.has_unmet_level(x)] = np.nan
        return found

    def _posteriors(self, x: Inputs) -> Floats:
        if isinstance(x, TextColumn):
            return softmax(self.scores(x))
        result = np.empty((len(x), len(self.classes)), order="F")
        for rows in steps(list(blocks(len(x), x.shape[1] + len(self.classes)))):
            result[rows] = softmax(self.scores(x[rows]))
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
        """Fitted values or class names from raw columns: NaN or "" if a row has no answer."""
        found = self._evaluated(dataset)
        if not self.classes:
            return found[:, 0]
        return np.array([*self.classes, ""])[self.decide_scored(found)]

    def decide_scored(self, posteriors: Floats) -> Ints:
        """As `decide`, with UNSCORED where the posteriors are NaN or the row is rejected."""
        unanswered = np.isnan(posteriors[:, 0]) | rejected(posteriors, self.costs, self.reject)
        return np.where(unanswered, UNSCORED, self.decide(posteriors))

    def _evaluated(self, dataset: Dataset) -> Floats:
        return self.evaluate(*self.features_of(dataset))

    @np.errstate(over="ignore", invalid="ignore")
    def features_of(self, dataset: Dataset) -> tuple[Inputs, Mask]:
        """What the parameters read, from raw columns, and the rows that cannot be scored."""
        recipe = self.needed_recipe
        x = recipe.transform(dataset)
        unscored = recipe.incomplete(dataset)
        if self.spec.scores_partial and unscored.any():
            rows = np.flatnonzero(unscored)
            x = np.asarray(x)
            x[rows], usable = with_gaps(recipe, dataset.take(rows))
            unscored[rows[usable]] = False
        for name in self.unmet.keys() & {term.column for term in recipe.needed_terms}:
            column = dataset.column(name, CategoryColumn)
            unscored |= column.outside(self.met_levels(name)) & ~column.missing()
        used = self.parameters.used
        if not used.all():
            whole = np.zeros((len(dataset), len(used)), order="F")
            whole[:, used] = np.asarray(x)
            x = whole
        return x, unscored

    @np.errstate(over="ignore", invalid="ignore")
    def evaluate(self, x: Inputs, unscored: Mask) -> Floats:
        """Posteriors (N, K) or fitted values (N, 1), with NaN in a row that has none."""
        found = self._posteriors(x) if self.classes else self.parameters.predict(x)[:, None]
        # An overflow and an impossible message both end as a number that is not finite.
        found[unscored | ~np.isfinite(found).all(1)] = np.nan
        return np.asarray(found)


def training_data(
    spec: ModelSpec, setup: Setup, rows: Points | Moments, partial: Points | None = None
) -> TrainingData:
    """Number out the classes without rows, unless a mixture set by hand speaks for them all."""
    points = rows if isinstance(rows, Points) else None
    moments = rows.moments_for(spec.structure) if isinstance(rows, Points) else rows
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
    if partial is None and points is not None:
        partial = points.partial
    if manual or not spec.fits_partial:
        partial = None
    categories = categories_of(setup.recipe)
    return TrainingData(
        setup.recipe.names, classes, names, moments, priors, points, manual, categories, partial
    )


def fit(
    spec: ModelSpec,
    setup: Setup,
    rows: Points | Moments,
    partial: Points | None = None,
    factor: SharedFactor | None = None,
) -> FittedModel | NoFit:
    """Fit with equal costs. Moments are enough unless the spec needs rows.

    `partial` rows lack some features. They are by default those that the points bring. A `factor`
    must be of the same estimator, on rows that differ only in its free columns.
    """
    if setup.fault:
        return NoFit(setup.fault.reason())
    data = training_data(spec, setup, rows, partial)
    if factor:
        data = replace(data, factor=factor)
    if not len(data.classes):
        return NoFit(f"There are no {_noun(spec)} yet.")
    if missing := too_wide(spec, data):
        return missing
    if data.manual:
        # Nothing is estimated, so no other option applies.
        spec = spec.from_options({"partial": spec.scores_partial})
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
    counts = data.counts
    return FittedModel(
        spec=spec,
        recipe=setup.recipe,
        target=setup.target,
        parameters=estimate.parameters,
        n=int(counts.sum()),
        classes=() if regression else data.class_names,
        class_numbers=data.classes,
        counts=counts,
        priors=counts / counts.sum() if data.priors is None else data.priors,
        costs=equal_costs(len(data.classes)),
        own_priors=data.priors is not None,
        manual=data.manual is not None,
        notes=(*estimate.notes, *setup.recipe.notes, *_product_notes(spec, setup.recipe)),
        no_maximum=estimate.no_maximum,
        unmet=_unmet_levels(data),
        selected_from=len(setup.selection.candidates.terms) if setup.selection else 0,
        conventions=setup.conventions,
    )


def fit_or_refuse(spec: ModelSpec, setup: Setup, rows: Points | Moments) -> FittedModel:
    """As `fit`, but a missing fit is raised as a refusal that names its remedies."""
    model = fit(spec, setup, rows)
    if isinstance(model, NoFit):
        raise model.refusal()
    return model


def _product_notes(spec: ModelSpec, recipe: Recipe) -> list[str]:
    if not (spec.counts_levels and recipe.derived):
        return []
    products = (term for term in recipe.terms if isinstance(term, Product))
    names = [p.name for p in products if any(isinstance(f, Dummies) for f in p.factors)]
    if not names:
        return []
    return [f"Only plain categories are counted: {listed(names)} has Gaussians over dummies."]


def _unmet_levels(data: TrainingData) -> dict[str, tuple[str, ...]]:
    if data.manual or not data.categories:
        return {}
    columns = data.columns
    unmet = {}
    for category in data.categories:
        met = category.counts(columns.sizes, columns.means).any(0)
        if not met.all():
            unmet[category.column] = tuple(category.levels[j] for j in np.flatnonzero(~met))
    return unmet


def _noun(spec: ModelSpec) -> str:
    return "messages" if spec.task == "text" else "points"
