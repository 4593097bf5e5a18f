"""What can be laid over a classifier's plane for comparison."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.data.dragging import LivePoints
from gauss_desktop.data.points import Points
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.terms import Numeric
from gauss_desktop.models.decisions import Scorer, costs_among, equal_costs
from gauss_desktop.models.fitted import FittedModel, Setup, fit
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.registry import FAMILIES, families_for
from gauss_desktop.models.solving import solve
from gauss_desktop.models.spec import ModelSpec, NoFit
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry.conics import ellipse, pixel_axes
from gauss_desktop.scenes.geometry.score_field import ScoreField
from gauss_desktop.scenes.marks import Key, Lines, Mark
from gauss_desktop.scenes.measured import compared_frame
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.plots import curved
from gauss_desktop.scenes.plots.curved import is_marginal
from gauss_desktop.scenes.results import mixture_of
from gauss_desktop.scenes.theme import faded, mix
from gauss_desktop.scenes.viewport import Viewport

_RIVAL_COLOURS = ("#7b45c9", "#c7362f", "#0e8a96", "#d1308f", "#7a6a00")
_DENSITY_LEVELS = (0.7, 0.4, 0.2, 0.05, 0.01)


def model_colour(frame: Frame, name: str) -> str:
    if name == frame.state.model:
        return frame.state.theme.ink
    names = [family.name for family in families_for("classes")]
    return _accent(frame, names.index(name))


def _accent(frame: Frame, number: int) -> str:
    colour = _RIVAL_COLOURS[number % len(_RIVAL_COLOURS)]
    return mix(colour, "#ffffff", 0.3 if frame.state.theme.dark else 0)


def measured_key(frame: Frame) -> Key:
    """The look of the measured fit's boundary or line, beside the what-if's."""
    return Key("Measured data", mix(frame.state.theme.muted, "#b8860b", 0.8), 2, 5)


def rivals(frame: Frame) -> list[str]:
    """The names of the other families that are being compared with the tab's."""
    names = (family.name for family in families_for("classes"))
    return [name for name in names if name != frame.state.model and frame.state.shows(f"vs {name}")]


def _on_plot(frame: Frame, view: Viewport) -> tuple[Floats, Floats]:
    """The origin and basis that take pixels from the plot's centre to the shown model's x."""
    centre = view.to_data(view.size / 2)
    if is_marginal(frame):
        return centre, np.diag(view.unit)
    plane = frame.results.plane
    return plane.place(centre, frame.state.probe), plane.lift * view.unit


def shown_model(frame: Frame, mixture: Mixture | None) -> GaussianClassifier | None:
    if mixture is None or len(mixture.priors) < 2:
        return None
    if mixture is frame.results.mixture and not is_marginal(frame):
        return frame.results.classifier
    model = solve(frame.results.plane.marginal(mixture) if is_marginal(frame) else mixture)
    return model if isinstance(model, GaussianClassifier) else None


def score_field(frame: Frame, model: Scorer | None, view: Viewport) -> ScoreField | None:
    plane = frame.results.plane
    if model is None:
        return None
    if plane.terms and (plane.curved or not is_marginal(frame)):
        return curved.field(frame, plane.terms, model, view)
    return ScoreField(model.quadrics(*_on_plot(frame, view)), view)


def boundary(frame: Frame, field: ScoreField, costs: Floats | None = None) -> Floats:
    """The field's boundary under these costs, or else the tab's. The path must not be changed."""
    matrix = frame.results.costs if costs is None else costs
    return frame.results.cache.get(_boundary, field, matrix.astype(float).tobytes())


def _boundary(field: ScoreField, costs: bytes) -> Floats:
    return field.boundary(np.frombuffer(costs).reshape(len(field.quadrics), -1))


def shading(frame: Frame, field: ScoreField) -> Mark:
    """A faint tint of each class's colour, where that class is likely."""
    theme = frame.state.theme
    tints = tuple(theme.tint(frame.state.colour(k), 0.22) for k in frame.results.classes.tolist())
    return frame.results.cache.get(ScoreField.shading, field, theme.paper, tints)


def density_field(frame: Frame, model: GaussianClassifier, view: Viewport) -> ScoreField:
    return ScoreField(model.density_quadrics(*_on_plot(frame, view)), view)


def shown_fit(frame: Frame, name: str) -> FittedModel | None:
    """The fit of a family that has no marginal. With features hidden, it is of those shown.

    While the tab's own is pending, the last one stands in.
    """
    results = frame.results
    own = name == frame.state.model
    if not is_marginal(frame):
        found = results.model if own else results.fit_of(name)
    else:
        leading = results.tuned(name)[0], results.plane
        found = results.over_rows(4, _fit_in_plane, *leading, results.fitted_setup, results.points)
        if found is None and own:
            found = results.last_known(_fit_in_plane, *leading)
    return found if isinstance(found, FittedModel) else None


def own_scorer(frame: Frame) -> Scorer | None:
    """The tab's model as the plot shows it: whole, marginal, or refitted to what is shown."""
    if frame.results.spec.accepts_mixture:
        return shown_model(frame, frame.results.mixture)
    model = shown_fit(frame, frame.state.model)
    return model.parameters if model else None


def _fit_in_plane(
    spec: ModelSpec, plane: Plane, setup: Setup, live: LivePoints
) -> FittedModel | NoFit:
    points = live.all
    if plane.terms:
        values = points.values[:, plane.terms.own]
        names = tuple(setup.recipe.names[j] for j in plane.terms.own)
    else:
        values = plane.show(points.values)
        names = plane.labels
    shown = Points.of(values, points.labels, points.class_count)
    return fit(spec, replace(setup, recipe=Recipe(tuple(map(Numeric, names)))), shown)


def rival_title(name: str, model: FittedModel | None) -> str:
    title = FAMILIES[name].title
    return f"{title}, penalised" if model and model.no_maximum else title


def boundaries(
    frame: Frame, main: ScoreField | None, view: Viewport, keys: list[Key]
) -> Iterator[Mark]:
    """Other boundaries than the tab's own, each with its entry in `keys`."""
    theme = frame.state.theme
    others = []

    def line(key: Key, field: ScoreField | None, costs: Floats) -> Iterator[Mark]:
        if field:
            keys.append(key)
            yield Lines(boundary(frame, field, costs), key.colour, key.width, key.dash)

    classes = np.flatnonzero(frame.results.moments.counts)
    for name in rivals(frame):
        if FAMILIES[name].accepts_mixture:
            model = None
            scorer = shown_model(frame, mixture_of(frame.results.fit_of(name)))
        else:
            model = shown_fit(frame, name)
            scorer = model.parameters if model else None
        title = rival_title(name, model)
        field = score_field(frame, scorer, view)
        if field:
            others.append((field, classes))
        else:
            keys.append(Key(f"{title}: not available", theme.muted, 0))
        yield from line(
            Key(title, model_colour(frame, name), 1.8),
            field,
            costs_among(frame.state.costs, classes),
        )
    if main and others and frame.state.shows("disagreement"):
        yield _disagreement(frame, main, others)
    if frame.state.shows("equal-cost") and frame.state.costs is not None:
        yield from line(
            Key("Equal costs", theme.muted, 1.5, 5), main, equal_costs(len(frame.results.classes))
        )
    if frame.state.shows("truth") and (truth := frame.state.settings.truth):
        bayes = score_field(frame, shown_model(frame, truth), view)
        key = Key("Bayes boundary", theme.accent, 2, 7)
        yield from line(key, bayes, frame.state.settings.cost_matrix(len(truth.priors)))
    yield from measured_boundary(frame, view, keys)
    if pinned_boundary := frame.state.view.pinned_boundary:
        pinned = score_field(frame, shown_model(frame, pinned_boundary.mixture), view)
        yield from line(
            Key("Pinned", theme.tint(theme.ink, 0.35), 3), pinned, pinned_boundary.costs
        )


def measured_boundary(frame: Frame, view: Viewport, keys: list[Key]) -> Iterator[Mark]:
    """The boundary of the fit to the measured data, while that is being compared."""
    measured = compared_frame(frame)
    if measured and (field := score_field(frame, own_scorer(measured), view)):
        keys.append(key := measured_key(frame))
        yield Lines(boundary(measured, field), key.colour, key.width, key.dash)


def _disagreement(frame: Frame, main: ScoreField, others: list[tuple[ScoreField, Ints]]) -> Mark:
    x, y = main.grid(main.step(3))
    own = frame.results.classes[main.choices(x, y, frame.results.costs)]
    differs = np.zeros(own.shape, bool)
    for field, classes in others:
        differs |= classes[field.choices(x, y, costs_among(frame.state.costs, classes))] != own
    veil = np.uint32(0x38383838 if frame.state.theme.dark else 0x30000000)
    return main.image(differs * veil)


def mixture_contours(
    frame: Frame, model: GaussianClassifier, view: Viewport, keys: list[Key]
) -> Mark:
    field = density_field(frame, model, view)
    peak = np.logaddexp.reduce(model.log_densities(model.mixture.means), axis=1).max()
    path = np.concatenate([field.level(peak + np.log(level)) for level in _DENSITY_LEVELS])
    keys.append(key := Key("Mixture density", faded(frame.state.theme.ink, 0.6), 1))
    return Lines(path, key.colour)


def decomposition(frame: Frame, shown: Mixture, view: Viewport, keys: list[Key]) -> Iterator[Mark]:
    """One standard deviation of each part of the total covariance, about the overall mean."""
    theme = frame.state.theme
    centre = view.to_pixels(shown.mean)
    for key, covariance in (
        (Key("Within", _accent(frame, 3), 2, 2), shown.within),
        (Key("Between", theme.accent, 2, 6), shown.between),
        (Key("Total", theme.muted, 2.5), shown.within + shown.between),
    ):
        keys.append(key)
        yield Lines(
            ellipse(centre, pixel_axes(covariance, view), view), key.colour, key.width, key.dash
        )
