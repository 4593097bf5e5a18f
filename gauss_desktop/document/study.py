"""A study: one dataset, with the roles of its columns, the models' settings and a view."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from gauss_desktop.analysis.subjects import Subjects
from gauss_desktop.analysis.validation import Plan
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.points import Points
from gauss_desktop.document.axes import number_places, without_dummies
from gauss_desktop.document.schema import RowCounts, Schema
from gauss_desktop.document.source import Source
from gauss_desktop.document.view import DEFAULT_LAYERS, TEST_FILE, View
from gauss_desktop.models.decisions import Costs, costs_among
from gauss_desktop.models.fitted import Setup
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.registry import FAMILIES
from gauss_desktop.models.spec import ModelSpec, OptionValue, Task
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.numerics.moments import Structure

_QUICK_CELLS = 300_000
_ROWS_PER_CLASS = 1000  # What fitting and drawing a class costs, in rows.
_LEAST_WIDTH = 10  # Drawing a row costs as much as reading this many of its cells.


@dataclass(frozen=True, slots=True)
class Settings:
    """`options` are the families' own, by name. Priors are weights, None meaning the counts.

    A `manual` mixture stands in for the fit. The `truth` is what the points were drawn from.
    """

    options: Mapping[str, OptionValue] = field(default_factory=dict)
    priors: tuple[float, ...] | None = None
    costs: Costs = None
    cost_model: str = "lda"
    text_model: str = "bernoulli-nb"
    manual: Mixture | None = None
    truth: Mixture | None = None
    reject: float | None = None  # The cost of giving no answer, if that is allowed.

    def spec(self, model: str) -> ModelSpec:
        """The family of this name, with these options."""
        return FAMILIES[model].from_options(self.options)

    def without_costs(self) -> Settings:
        return replace(self, costs=None, reject=None)

    def cost_matrix(self, classes: int) -> Floats:
        return costs_among(self.costs, np.arange(classes))


@dataclass(frozen=True, slots=True, eq=False)
class Study:
    """`points` follow from the schema and `dataset`, and `test` from `test_dataset`: see `of`.

    The test rows come from a separate file, and are for evaluation alone.
    """

    schema: Schema
    dataset: Dataset
    points: Points
    settings: Settings = field(default_factory=Settings)
    view: View = field(default_factory=View)
    test_dataset: Dataset | None = None
    test: Points | None = None
    source: Source | None = None
    test_source: Source | None = None  # It counts only while there are test rows.

    @staticmethod
    def of(schema: Schema, dataset: Dataset, structure: Structure = "full") -> Study:
        """A study with default settings, and the probe at the centre of the data.

        Its points have their moments ready for covariances of this `structure`.
        """
        points = schema.points_of(dataset)
        if points.messages:
            return Study(schema, dataset, points, view=View(layers=frozenset({"table"})))
        d = len(schema.recipe.raw.features)
        mean = points.raw.moments_for(structure).total().means[0, :d]
        centre = schema.recipe.at_levels(np.nan_to_num(mean))
        axes = (0, d if schema.regression else min(1, d - 1))
        layers = DEFAULT_LAYERS | {"observed"} if schema.regression and d > 1 else DEFAULT_LAYERS
        return Study(schema, dataset, points, view=View(axes, tuple(centre.tolist()), layers))

    def with_data(self, schema: Schema, dataset: Dataset, known: Points | None = None) -> Study:
        """This study on other rows or with other roles, and its points worked out again."""
        points = schema.points_of(dataset, known)
        study = replace(self, schema=schema, dataset=dataset, points=points)
        return study if schema is self.schema else study.with_test(self.test_dataset)

    def edited(self, schema: Schema, dataset: Dataset) -> Study:
        """As `with_data`, with no copy of the features if only classes and labels have changed."""
        old = self.schema
        read = {*old.recipe.columns, old.target} if old.regression else set(old.recipe.columns)
        alike = schema.recipe is old.recipe and schema.response == old.response
        untouched = read.isdisjoint(self.dataset.unshared(dataset))
        same = alike and untouched and schema.regression == old.regression
        return self.with_data(schema, dataset, self.points if same else None)

    def with_test(self, dataset: Dataset | None) -> Study:
        """This study with these test rows, or with none if no row of them can be used."""
        chosen = replace(self.schema, selection=None)  # Test rows need only the chosen columns.
        test = None if dataset is None else chosen.points_of(dataset)
        if not test:
            return replace(self, test_dataset=None, test=None)
        return replace(self, test_dataset=dataset, test=test)

    @property
    def sources(self) -> list[Source]:
        """The files that the rows and any test rows were read from."""
        return [*filter(None, [self.source, self.test_source if self.test else None])]

    @property
    def kind(self) -> Task:
        if self.points.messages:
            return "text"
        return "regression" if self.schema.regression else "classes"

    @property
    def axes(self) -> tuple[int, int]:
        """The view's axes, with numbers in place of dummies as far as there are any."""
        return without_dummies(self.schema.recipe, self.view.axes, self.schema.regression)

    @property
    def has_dummy_axis(self) -> bool:
        """Whether this is a regression on categories alone, which is drawn over a dummy."""
        return self.schema.regression and not number_places(self.schema.recipe)

    @property
    def setup(self) -> Setup:
        schema = self.schema
        names = tuple(schema.class_names)
        settings = self.settings
        setup = Setup(
            schema.recipe,
            schema.response.name,
            names,
            settings.priors,
            settings.manual,
            fault=self.points.fault,
            conventions=schema.conventions,
        )
        if schema.selection is None:
            return setup
        return replace(setup, selection=schema.selection, dataset=self.dataset)

    @property
    def plan(self) -> Plan:
        """How rows are held out."""
        view = self.view
        if view.folds == TEST_FILE:
            return Plan(view.folds, view.seed, self.test)
        return Plan(view.folds, view.seed, subjects=self.subjects)

    @property
    def subjects(self) -> Subjects | None:
        column = self.schema.subjects
        return Subjects(self.dataset, column) if column else None

    @property
    def row_counts(self) -> RowCounts:
        return self.schema.row_counts(self.dataset)

    @property
    def measured(self) -> bool:
        """Whether the data come from a table, so that a change to them is a what-if."""
        return self.dataset.measured > 0

    @property
    def large(self) -> bool:
        """Whether an edit or a frame could take a noticeable time."""
        width = max(len(self.dataset.columns), self.points.values.shape[1], _LEAST_WIDTH)
        return (
            len(self.dataset) + _ROWS_PER_CLASS * self.points.class_count
        ) * width > _QUICK_CELLS

    @property
    def origin(self) -> str:
        """Which data these are, as an export records it: "measured", "what-if" or "drawn"."""
        if self.dataset.has_changes:
            return "what-if"
        return "measured" if self.measured else "drawn"

    def as_measured(self) -> Study:
        """This study without its what-if changes. Exclusions stay."""
        if not self.dataset.has_changes:
            return self
        return self.with_data(self.schema, self.dataset.as_measured())
