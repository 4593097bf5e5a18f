"""What every family of models provides: a frozen dataclass whose fields are its options."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, Self, TypeAlias

import numpy as np

from gauss_desktop.data.points import Points
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.models.categories import Category
from gauss_desktop.models.formulas import Formula, LinearScores
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.records import Record, line_record, numbers
from gauss_desktop.models.solving import SharedFactor
from gauss_desktop.numerics.arrays import Floats, Ints, Mask
from gauss_desktop.numerics.column_moments import ColumnMoments
from gauss_desktop.numerics.moments import Moments, Structure
from gauss_desktop.refusal import Refusal

Task: TypeAlias = Literal["classes", "regression", "text"]
OptionValue: TypeAlias = bool | int | float | str
AUTOMATIC = "auto"


@dataclass(frozen=True, slots=True)
class Option:
    """A choice that the user makes. The command and the inspector both offer it from this.

    Families that have an option of one name share its value. A `regulariser` that is not zero
    takes the fit away from maximum likelihood.
    """

    default: OptionValue
    label: str
    help: str
    metavar: str = ""
    least: float = 0
    most: float = math.inf
    automatic: str = ""  # The method that chooses the value, if the user leaves it to one.
    regulariser: bool = False
    is_variance: bool = False  # It is in the squared unit of the features.
    choices: tuple[str, str] = ("No", "Yes")  # For an option that is off or on.
    own_control: bool = False  # The inspector offers it beside what it acts on, not with the rest.

    def field(self) -> Any:
        """This option as a field of a spec."""
        return field(default=self.default, metadata={"option": self})

    def checked(self, value: object) -> OptionValue:
        """The value in this option's type. Raises ValueError, which says what is needed."""
        if isinstance(self.default, bool):
            if isinstance(value, bool):
                return value
            raise ValueError("needs true or false")
        if isinstance(self.default, str):
            if isinstance(value, str):
                return value
            raise ValueError("needs text")
        if self.automatic and value == AUTOMATIC:
            return AUTOMATIC
        whole = isinstance(self.default, int)
        if isinstance(value, int | float) and self.least <= value <= min(self.most, 1e280):
            if not whole:
                return float(value)
            if value == int(value):
                return int(value)
        noun = "a whole number" if whole else "a number"
        if self.most == math.inf:
            raise ValueError(f"needs {noun}, {self.least:g} or more")
        raise ValueError(f"needs {noun} from {self.least:g} to {self.most:g}")


class Parameters(Protocol):
    """What a family estimates. A classifier's has `scores`, and a regression's `predict`."""

    @property
    def used(self) -> Mask:
        """Which features add something, and so are in the model."""

    @property
    def parameter_count(self) -> int: ...

    def formula(self) -> Formula | None:
        """The arithmetic for exported scorers, or None if it has no such form."""


class Remedy(NamedTuple):
    """A value of an option that is known to give a fit, as a button and as words in a sentence."""

    option: str
    value: float
    button: str
    words: str


@dataclass(frozen=True, slots=True, eq=False)
class NoFit:
    """Why there is no fit. The `mixture` is whatever can be drawn all the same."""

    reason: str
    remedies: tuple[Remedy, ...] = ()
    needs_class: bool = False
    mixture: Mixture | None = None
    too_wide: bool = False

    def refusal(self) -> Refusal:
        """The reason, with the command's options that would remedy it."""
        if not self.remedies:
            return Refusal(self.reason)
        options = (f"{r.words} (--{r.option} {r.value:g})" for r in self.remedies)
        return Refusal(f"{self.reason} Try {' or '.join(options)}.")


@dataclass(frozen=True, slots=True, eq=False)
class Estimate:
    """A family's answer. With `no_maximum`, it is only a penalised stand-in, to be labelled so."""

    parameters: Parameters
    notes: tuple[str, ...] = ()
    no_maximum: NoFit | None = None


@dataclass(frozen=True, slots=True, eq=False)
class TrainingData:
    """What a family is given. All but `points` is of just the `classes` that take part.

    The points are there only if the spec needs rows, and `manual` only if it accepts a mixture.
    The `partial` rows lack some features, and are there only if the spec learns from such rows.
    """

    features: tuple[str, ...]
    classes: Ints
    class_names: tuple[str, ...]
    moments: Moments
    priors: Floats | None  # The user's, summing to one.
    points: Points | None
    manual: Mixture | None
    categories: tuple[Category, ...] = ()
    partial: Points | None = None
    factor: SharedFactor | None = None  # From a like fit, to spare most of the factorisation.

    @property
    def counts(self) -> Ints:
        """The rows of each class, the partial ones too."""
        if self.partial is None:
            return self.moments.counts
        return self.moments.counts + self.partial.counts[self.classes]

    @property
    def columns(self) -> ColumnMoments:
        """Each feature's moments, over all the rows that have it."""
        complete = ColumnMoments.of_complete(self.moments)
        if self.partial is None:
            return complete
        return complete.merge(self.partial.column_moments.select(self.classes))

    @property
    def rows(self) -> Points:
        assert self.points is not None
        return self.points

    @property
    def labels(self) -> Ints:
        """Each row's place among the classes that take part."""
        return np.searchsorted(self.classes, self.rows.labels)


@dataclass(frozen=True)
class ModelSpec(ABC):
    """A family of models, with a value for each of its options."""

    name: ClassVar[str]  # In the command and in files.
    title: ClassVar[str]
    long_title: ClassVar[str]
    task: ClassVar[Task] = "classes"
    accepts_mixture: ClassVar[bool] = False  # One that is set by hand, in place of a fit.
    full_covariance: ClassVar[bool] = True  # It needs a d×d matrix, which limits d.
    structure: ClassVar[Structure] = "full"  # Of the covariances that it asks of the moments.
    counts_levels: ClassVar[bool] = False  # It gives a category a table, and no Gaussians.

    @classmethod
    def options(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls)}

    @classmethod
    def from_options(cls, values: Mapping[str, OptionValue]) -> Self:
        """The spec with those of the values that apply to this family."""
        return cls(**{name: values[name] for name in cls.options() if name in values})

    @property
    def regularisers(self) -> dict[str, OptionValue]:
        """The regularisers that are on."""
        named = (name for name, option in self.options().items() if option.regulariser)
        return {name: getattr(self, name) for name in named if getattr(self, name)}

    @property
    def needs_rows(self) -> bool:
        """False if the moments are enough, so that a drag costs the same at any N."""
        return True

    @property
    def smoothing(self) -> float:
        """What is added to the count of each level, if the family counts them."""
        return 0.0

    @property
    def scores_partial(self) -> bool:
        """Whether a row that lacks some features is scored on those that it has."""
        return False

    @property
    def fits_partial(self) -> bool:
        """Whether such rows take part in the fit too."""
        return False

    def tuned(self, points: Points) -> Self:
        """This spec, with a value chosen from the rows for each option that is automatic."""
        return self

    @abstractmethod
    def estimate(self, data: TrainingData) -> Estimate | NoFit:
        """Estimate the parameters. A classifier is given two classes or more."""

    def mixture(self, data: TrainingData) -> Mixture | None:
        """A Gaussian for each class, if the family has them. It exists even without a fit."""
        return None

    def leave_one_out(self, data: TrainingData, parameters: Any) -> tuple[Floats, Mask] | None:
        """Each row's scores from a fit without it, if a closed form exists, and rows to refit.

        The rows are the points, and then any partial rows.
        """
        return None

    def to_record(self, parameters: Any) -> Record:
        """The family's own keys in a parameter file. By default, those of `LinearScores`."""
        record = {name: getattr(self, name) for name in self.options()}
        record["intercepts"] = parameters.scores(np.zeros((1, len(parameters.used))))[0].tolist()
        record["weights"] = parameters.weights[:, parameters.used].tolist()
        return record | line_record(parameters)

    @classmethod
    def from_record(cls, record: Record, classes: int, d: int) -> Parameters:
        """The inverse of `to_record`. Raises ValueError or KeyError if the record is damaged."""
        weights = numbers(record, "weights", classes, d)
        intercepts = numbers(record, "intercepts", classes)
        return LinearScores(np.zeros(d), weights, intercepts, np.ones(d, bool))

    def write(self, parameters: Any, recipe: Recipe) -> Record:
        """As `to_record`, for a family that needs to know what its features are."""
        return self.to_record(parameters)

    @classmethod
    def read(cls, record: Record, classes: int, recipe: Recipe) -> Parameters:
        """The inverse of `write`."""
        return cls.from_record(record, classes, len(recipe.names))
