"""What can be laid over a classifier's plane for comparison."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.document.fitting import fit_discriminative
from gauss_desktop.document.points import Points
from gauss_desktop.document.study import MODEL_TITLES
from gauss_desktop.models.classifier import Classifier, solve
from gauss_desktop.models.decisions import Scorer, equal_costs
from gauss_desktop.models.logistic import Logistic
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry.conics import ellipse, pixel_axes
from gauss_desktop.scenes.geometry.score_field import ScoreField
from gauss_desktop.scenes.marks import Key, Lines, Mark
from gauss_desktop.scenes.theme import faded, mix
from gauss_desktop.scenes.viewport import Viewport

_RIVALS = {"lda": "#7b45c9", "qda": "#c7362f", "gaussian-nb": "#0e8a96", "logistic": "#d1308f"}
_DENSITY_LEVELS = (0.7, 0.4, 0.2, 0.05, 0.01)


def model_colour(frame: Frame, name: str) -> str:
    if name == frame.model:
        return frame.theme.ink
    return mix(_RIVALS[name], "#ffffff", 0.3 if frame.theme.dark else 0)


def rivals(frame: Frame) -> list[str]:
    return [name for name in MODEL_TITLES if name != frame.model and frame.shows(f"vs {name}")]


def is_marginal(frame: Frame) -> bool:
    return not frame.plane.complete and not frame.study.view.sliced


def _on_plot(frame: Frame, view: Viewport) -> tuple[Floats, Floats]:
    """The origin and basis that take pixels from the plot's centre to the shown model's x."""
    centre = view.to_data(view.size / 2)
    if is_marginal(frame):
        return centre, np.diag(view.unit)
    return frame.plane.place(centre, frame.probe), frame.plane.lift * view.unit


def shown_model(frame: Frame, mixture: Mixture | None) -> Classifier | None:
    if mixture is None or len(mixture.priors) < 2:
        return None
    if mixture is frame.fit.mixture and not is_marginal(frame):
        return frame.fit.model
    model = solve(frame.plane.marginal(mixture) if is_marginal(frame) else mixture)
    return model if isinstance(model, Classifier) else None


def score_field(frame: Frame, model: Scorer | None, view: Viewport) -> ScoreField | None:
    return ScoreField(model.quadrics(*_on_plot(frame, view)), view) if model else None


def density_field(frame: Frame, model: Classifier, view: Viewport) -> ScoreField:
    return ScoreField(model.density_quadrics(*_on_plot(frame, view)), view)


def shown_logistic(frame: Frame) -> Logistic | None:
    """It has no marginal, so with features hidden it is fitted to the two that are shown."""
    if not is_marginal(frame) and frame.mode != "line":
        model = frame.logistic
    else:

        def work() -> Logistic:
            points = frame.points
            shown = Points.of(frame.plane.show(points.values), points.labels, points.class_count)
            return fit_discriminative(frame.settings, shown)

        model = frame.slow_or_refused(
            "shown logistic", work, frame.settings.priors, frame.plane.key, passes=5
        )
    return model if isinstance(model, Logistic) else None


def logistic_title(model: Logistic | None) -> str:
    return "Logistic, penalised" if model and model.separable else "Logistic"


def boundaries(
    frame: Frame, main: ScoreField | None, view: Viewport, keys: list[Key]
) -> Iterator[Mark]:
    """Other boundaries than the tab's own, each with its entry in `keys`."""
    theme = frame.theme
    others = []

    def line(key: Key, field: ScoreField | None, costs: Floats) -> Iterator[Mark]:
        if field:
            keys.append(key)
            yield Lines(field.boundary(costs), key.colour, key.width, key.dash)

    for name in rivals(frame):
        title = MODEL_TITLES[name]
        model = None
        if name == "logistic":
            logistic = shown_logistic(frame)
            classes = np.flatnonzero(frame.moments.counts)
            field = score_field(frame, logistic, view)
            title = logistic_title(logistic)
        else:
            model = shown_model(frame, frame.fit_of(name).mixture)
            classes = frame.fit_of(name).classes
            field = score_field(frame, model, view)
        if field:
            others.append((field, classes))
        else:
            keys.append(Key(f"{title}: not available", theme.muted, 0))
        yield from line(
            Key(title, model_colour(frame, name), 1.8), field, frame.costs_among(classes)
        )
    if main and others and frame.shows("disagreement"):
        yield _disagreement(frame, main, others)
    if frame.shows("equal-cost") and frame.settings.costs is not None:
        yield from line(
            Key("Equal costs", theme.muted, 1.5, 5), main, equal_costs(len(frame.fit.classes))
        )
    if frame.shows("truth") and (truth := frame.settings.truth):
        bayes = score_field(frame, shown_model(frame, truth), view)
        key = Key("Bayes boundary", theme.accent, 2, 7)
        yield from line(key, bayes, frame.settings.cost_matrix(len(truth.priors)))
    if ghost := frame.study.view.ghost:
        pinned = score_field(frame, shown_model(frame, ghost.mixture), view)
        yield from line(Key("Pinned", theme.tint(theme.ink, 0.35), 3), pinned, ghost.costs)


def _disagreement(frame: Frame, main: ScoreField, others: list[tuple[ScoreField, Ints]]) -> Mark:
    x, y = main.grid(main.step(3))
    own = frame.fit.classes[main.choices(x, y, frame.fit.costs)]
    differs = np.zeros(own.shape, bool)
    for field, classes in others:
        differs |= classes[field.choices(x, y, frame.costs_among(classes))] != own
    veil = np.uint32(0x38383838 if frame.theme.dark else 0x30000000)
    return main.image(differs * veil)


def mixture_contours(frame: Frame, model: Classifier, view: Viewport, keys: list[Key]) -> Mark:
    field = density_field(frame, model, view)
    peak = np.logaddexp.reduce(model.log_densities(model.mixture.means), axis=1).max()
    path = np.concatenate([field.level(peak + np.log(level)) for level in _DENSITY_LEVELS])
    keys.append(key := Key("Mixture density", faded(frame.theme.ink, 0.6), 1))
    return Lines(path, key.colour)


def decomposition(frame: Frame, shown: Mixture, view: Viewport, keys: list[Key]) -> Iterator[Mark]:
    """One standard deviation of each part of the total covariance, about the overall mean."""
    theme = frame.theme
    centre = view.to_pixels(shown.mean)
    for key, covariance in (
        (Key("Within", model_colour(frame, "logistic"), 2, 2), shown.within),
        (Key("Between", theme.accent, 2, 6), shown.between),
        (Key("Total", theme.muted, 2.5), shown.within + shown.between),
    ):
        keys.append(key)
        yield Lines(
            ellipse(centre, pixel_axes(covariance, view), view), key.colour, key.width, key.dash
        )
