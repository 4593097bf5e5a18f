"""What a model makes of any rows of a table, fitted or not, for the rows that are asked for."""

import numpy as np

from gauss_desktop.analysis.unusual_rows import has_influence, influence, typicality_of
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.dragging import LivePoints
from gauss_desktop.data.points import Points
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.document.schema import Schema
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.typicality import typicality
from gauss_desktop.numerics.arrays import Floats, Ints, complement
from gauss_desktop.scenes.row_filters import point_places


class RowResults:
    """Each method takes rows of the dataset, and gives NaN or −1 for one that has no result."""

    def __init__(
        self, schema: Schema, dataset: Dataset, live: LivePoints, model: FittedModel | None
    ) -> None:
        self.schema = schema
        self.dataset = dataset
        self._live = live
        self._model = model
        # Each column asks for the same rows in turn.
        self._last_points: tuple[Ints, Ints, Points] | None = None
        self._last_outputs: tuple[Ints, Floats] | None = None

    def dragged(self, rows: Ints, resting: Floats, place: int, raw: bool) -> Floats:
        """The `resting` values of a column of the points, with any that are held where they are."""
        if self._live.drag is None:
            return resting
        fitted, points = self._points(rows)
        resting[fitted] = (points.raw if raw else points).values[:, place]
        return resting

    def predicted(self, rows: Ints) -> Ints:
        if self._model is None:
            return np.full(len(rows), -1)
        places = self._model.decide_scored(self._outputs(rows))
        return np.where(places >= 0, self._model.class_numbers[places.clip(0)], -1)

    def predicted_posteriors(self, rows: Ints) -> Floats:
        return self._posteriors_of(rows, self.predicted(rows))

    def own_posteriors(self, rows: Ints) -> Floats:
        labels = self.schema.labels_of(self.dataset.only([self.schema.target]).take(rows))
        return self._posteriors_of(rows, labels)

    def responses(self, rows: Ints, live: bool = True) -> Floats:
        taken = self.dataset.only([self.schema.target]).take(rows)
        resting = next(Recipe((self.schema.response,)).values(taken))
        return self.dragged(rows, resting, -1, False) if live else resting

    def fitted(self, rows: Ints) -> Floats:
        return self._outputs(rows)[:, 0]

    def residuals(self, rows: Ints) -> Floats:
        return self.responses(rows) - self.fitted(rows)

    def distances(self, rows: Ints) -> Floats:
        """The distance from a fitted row to its class's mean, or to a regression's centre."""
        found = np.full(len(rows), np.nan)
        fitted, points = self._points(rows)
        if self._model is None or not len(points):
            return found
        parameters = self._model.parameters
        if self.schema.regression:
            leverages = parameters.leverage(points.values[:, :-1])
            found[fitted] = np.sqrt(np.maximum(parameters.n * leverages - 1, 0))
        elif distances := getattr(parameters, "distances", None):
            places = np.searchsorted(self._model.class_numbers, points.labels)
            found[fitted] = distances(points.values)[np.arange(len(points)), places]
        return found

    def typicalities(self, rows: Ints) -> Floats:
        model = self._model
        if model is None or not isinstance(model.parameters, GaussianClassifier):
            return np.full(len(rows), np.nan)
        found = np.empty(len(rows))
        fitted, points = self._points(rows)
        found[fitted] = typicality(model.parameters, points.values)
        if len(others := np.flatnonzero(complement(len(rows), fitted))):
            taken = self.dataset.only(self.schema.recipe.columns).take(rows[others])
            found[others] = typicality_of(model, taken)
        return found

    def cooks_distances(self, rows: Ints) -> Floats:
        found = np.full(len(rows), np.nan)
        fitted, points = self._points(rows)
        if self._model and has_influence(self._model.parameters):
            found[fitted] = influence(self._model.parameters, points.values).cook
        return found

    def _posteriors_of(self, rows: Ints, classes: Ints) -> Floats:
        if self._model is None:
            return np.full(len(rows), np.nan)
        numbers = self._model.class_numbers
        places = np.searchsorted(numbers, classes).clip(0, len(numbers) - 1)
        found = self._outputs(rows)[np.arange(len(rows)), places]
        return np.where(numbers[places] == classes, found, np.nan)

    def _points(self, rows: Ints) -> tuple[Ints, Points]:
        """Which of these rows are fitted, and their points."""
        last = self._last_points
        if last is None or last[0] is not rows:
            places = point_places(self.dataset, self._live.resting, rows)
            fitted = np.flatnonzero(places >= 0)
            last = self._last_points = rows, fitted, self._live.take(places[fitted])
        return last[1], last[2]

    def _outputs(self, rows: Ints) -> Floats:
        """Posteriors (N, K), or fitted values (N, 1)."""
        last = self._last_outputs
        if last is None or last[0] is not rows:
            last = self._last_outputs = rows, self._evaluated(rows)
        return last[1]

    def _evaluated(self, rows: Ints) -> Floats:
        model = self._model
        found = np.full((len(rows), max(len(model.classes), 1) if model else 1), np.nan)
        if model is None:
            return found
        fitted, points = self._points(rows)
        if len(points) and model.classes:
            found[fitted] = model.posteriors(points.inputs)
        elif len(points):
            found[fitted, 0] = model.parameters.predict(points.values[:, :-1])
        if len(points) < len(rows):
            others = np.flatnonzero(complement(len(rows), fitted))
            taken = self.dataset.only(self.schema.recipe.columns).take(rows[others])
            found[others] = model.predict_proba(taken)
        return found
