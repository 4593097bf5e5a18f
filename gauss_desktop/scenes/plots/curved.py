"""What the plots of a model with derived terms share. Their axes are the raw columns."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.data.recipe import nearest_level
from gauss_desktop.data.terms import Dummies
from gauss_desktop.models.decisions import Scorer
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.geometry.curved_field import CurvedField
from gauss_desktop.scenes.marks import Area, Key, Mark
from gauss_desktop.scenes.shown_terms import ShownTerms
from gauss_desktop.scenes.typeset import clipped, number
from gauss_desktop.scenes.viewport import Viewport
from gauss_desktop.words import count

_MAX_NAMED = 3


def is_marginal(frame: Frame) -> bool:
    """Whether the plot integrates the hidden features out, or else holds them at the probe."""
    plane = frame.results.plane
    sliced = frame.state.view.sliced and (
        frame.state.mode != "line" or frame.state.schema.regression
    )
    return not plane.complete and not sliced and plane.has_marginal


def marginal_words(frame: Frame) -> str:
    """How a caption starts that names the features which are kept."""
    return "Marginal on" if frame.results.spec.accepts_mixture else "Refitted to"


def shown_features(frame: Frame, terms: ShownTerms) -> tuple[int, ...]:
    """The features that change over the plot, of the model that it shows."""
    return terms.own if is_marginal(frame) else terms.varying


def field(frame: Frame, terms: ShownTerms, model: Scorer, view: Viewport) -> CurvedField:
    """The scores of a model of the own features if the plot is a marginal, or else of them all."""
    shown = shown_features(frame, terms)
    probe = frame.state.probe
    like = frame.state.raw_probe
    centre = probe[list(shown)]
    if is_marginal(frame):
        quadrics = model.quadrics(centre, np.eye(len(shown)))
    else:
        quadrics = model.quadrics(probe, np.equal.outer(np.arange(len(probe)), shown).astype(float))

    def features(x: Floats, y: Floats) -> Floats:
        values = terms.values(shown, [x, y], like)
        values -= centre.reshape(-1, *[1] * x.ndim)
        return values

    return CurvedField(quadrics, view, features)


def caption(frame: Frame, terms: ShownTerms) -> str:
    """What the plot leaves out, or what it holds fixed."""
    names = frame.state.schema.features
    if frame.results.plane.complete:
        return ""
    if is_marginal(frame):
        own = _some([clipped(names[j], 24) for j in terms.own])
        d = len(names)
        title = f"{marginal_words(frame)} {len(terms.own)} of {d} features."
        return f"{title} It keeps {own}. The full model uses all {d}."
    probe = frame.state.raw_probe
    held = []
    for term, places in terms.recipe.raw_spans:
        if set(terms.axes).issuperset(range(places.start, places.stop)):
            continue
        if isinstance(term, Dummies):
            value = clipped(term.levels[int(nearest_level(probe[places]))], 16)
        else:
            value = number(probe[places.start], frame.results.raw_spreads[places.start])
        held.append(f"{clipped(term.name, 24)} = {value}")
    return f"Slice at {_some(held)}. The probe sets what is held."


def _some(texts: list[str]) -> str:
    if len(texts) > _MAX_NAMED + 1:
        texts = [*texts[:_MAX_NAMED], f"and {count(len(texts) - _MAX_NAMED, 'other')}"]
    return ", ".join(texts)


def outside_domain(frame: Frame, view: Viewport, keys: list[Key]) -> Iterator[Mark]:
    """A veil over the negative part of an axis, if a term such as log(x) has no value there."""
    terms = frame.results.plane.terms
    if terms is None:
        return
    boxes = []
    for i, axis in enumerate(terms.axes):
        parts = (part for j in terms.varying for part in terms.recipe.features[j].parts)
        transforms = {p.transform for p in parts if terms.recipe.place_of(p) == axis}
        # Each function is defined either for every negative number or for none.
        if any(t and np.isnan(t.apply(-np.ones(1)))[0] for t in transforms):
            zero = float(np.clip(view.to_pixels((0, 0))[i], 0, view.size[i]))
            if i == 0 and zero > 0:
                boxes.append(paths.rectangle(0, 0, zero, view.height))
            elif i == 1 and zero < view.height:
                boxes.append(paths.rectangle(0, zero, view.width, view.height))
    if boxes:
        theme = frame.state.theme
        keys.append(key := Key("Outside a term’s domain", theme.tint(theme.muted, 0.16), 9))
        yield from (Area(box, key.colour, sharp=True) for box in boxes)


def has_ellipses(frame: Frame) -> bool:
    """Whether the classes' Gaussians, or a regression's, have contours over the plot's axes."""
    if frame.state.study.has_dummy_axis:
        return False
    plane = frame.results.plane
    if not (frame.state.schema.regression or frame.results.spec.accepts_mixture):
        return False
    if plane.terms is None:
        return True
    return plane.terms.straight if frame.state.schema.regression else bool(plane.terms.scales)


def bent_ellipse(
    terms: ShownTerms, shown: Mixture, i: int, distance: float, view: Viewport
) -> Floats:
    """A Mahalanobis contour of class i, which is an ellipse in the scales, over the raw axes."""
    variances, directions = np.linalg.eigh(shown.covariances[i, :2, :2])
    angles = np.linspace(0, 2 * np.pi, 181)
    circle = np.array([np.cos(angles), np.sin(angles)])
    axes = directions * np.sqrt(np.maximum(variances, 0))
    ring = shown.means[i, :2, None] + distance * axes @ circle
    raw = [
        values if transform is None else transform.invert(values, np.ones(1))
        for values, transform in zip(ring, terms.transforms, strict=True)
    ]
    path = view.to_pixels(np.column_stack(raw))
    path[np.isnan(path).any(1)] = np.nan
    return paths.cropped(path, view.size)
