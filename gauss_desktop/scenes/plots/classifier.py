"""The plane of a classifier tab."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.models.decisions import decide
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.scenes.cases import unscored_reason
from gauss_desktop.scenes.deciding import decision_name, is_rejected
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Key, Legend, Lines, Mark, Plot, Text
from gauss_desktop.scenes.plots import canonical, common, curved, fan, handles, overlays, sampling
from gauss_desktop.scenes.plots.reject_band import plane_band
from gauss_desktop.scenes.plots.vectors import vector_marks
from gauss_desktop.scenes.theme import faded, mix
from gauss_desktop.scenes.typeset import clipped, fixed
from gauss_desktop.scenes.viewport import Viewport

CONTOUR_LEVELS = (0.7, 0.9, 0.99)
BOUNDARY_TIP = "The decision boundary: on either side of it, the model chooses another class."


def plane_plot(frame: Frame) -> Plot:
    plane = frame.results.plane
    return Plot(
        lambda view: _draw(frame, view),
        lambda: common.home(frame, plane),
        (plane.labels[0], plane.labels[1]),
        common.range_key(frame),
        plane,
        footnote=common.contour_note(frame),
        caption=caption(frame),
        square=not plane.columns,
    )


def caption(frame: Frame) -> str:
    """Which view this is, wherever it is not simply the model."""
    plane = frame.results.plane
    if plane.terms:
        return curved.caption(frame, plane.terms)
    view = frame.state.view
    d = len(frame.state.schema.features)
    if frame.results.moments.diagonal and frame.results.mixture is None:
        return f"The points on {len(plane.matrix)} of {d:,} features."
    parts = []
    if plane.kind == "whitened":
        parts.append("Whitened. Pooled Mahalanobis distance is ordinary distance.")
    elif plane.kind == "fisher":
        parts.append("Fisher’s discriminant coordinates.")
    elif view.coordinates != "columns" and d > 1:
        parts.append("Plain features. The chosen coordinates need an LDA fit.")
    if plane.complete:
        return " ".join(parts)
    exact = (
        plane.kind == "fisher"
        and frame.results.structure == "pooled"
        and len(frame.results.classes) <= len(plane.matrix) + 1
    )
    if view.sliced and frame.state.mode != "line":
        parts.append(f"Slice through the probe. The model uses all {d:,} features.")
    elif exact:
        parts.append(f"Exactly the model on all {d:,} features.")
    else:
        noun = "dimensions" if plane.kind == "fisher" else "features"
        parts.append(
            f"{curved.marginal_words(frame)} {len(plane.matrix)} of {d:,} {noun}. "
            f"Errors and posteriors use all {d:,}."
        )
    return " ".join(parts)


def verdict(frame: Frame, about: int | None = None) -> str:
    """The decision at the probe, with that class's posterior or else that of the class `about`."""
    results = frame.results
    if results.scorer is None:
        return ""
    if unscored_reason(frame):
        return "not scored"
    posteriors = results.probe_posteriors
    chosen = decide(posteriors, results.costs)[0]
    k = chosen if about is None else about
    name = clipped(frame.state.schema.classes[results.classes[k]].name, 18)
    text = f"P({name} | x) = {fixed(posteriors[0, k], 3)}"
    if k == chosen and not is_rejected(frame, posteriors[0]):
        return text
    return f"{text} → {clipped(decision_name(frame, posteriors[0]), 18)}"


def _draw(frame: Frame, view: Viewport) -> Iterator[Mark]:
    results = frame.results
    plane = frame.results.plane
    theme = frame.state.theme
    model = overlays.own_scorer(frame)
    field = overlays.score_field(frame, model, view)
    colours = [frame.state.colour(k) for k in results.classes]
    shown = plane.marginal(results.mixture) if results.mixture else None
    keys: list[Key] = []
    if field and frame.state.shows("shading"):
        yield overlays.shading(frame, field)
    domain_keys: list[Key] = []
    yield from plane_band(frame, field, domain_keys)
    yield from curved.outside_domain(frame, view, domain_keys)
    dots = [*common.point_marks(frame, plane, view), *common.error_marks(frame, plane, view)]
    if common.buried(frame):
        yield from dots
    if field and frame.state.shows("contours"):
        for i, colour in enumerate(colours):
            path = np.concatenate([field.contour(i, level) for level in CONTOUR_LEVELS])
            yield Lines(path, faded(mix(colour, theme.ink, 0.3), 0.8), 1, 3)
    if (
        isinstance(model, GaussianClassifier)
        and frame.state.shows("mixture")
        and plane.terms is None
    ):
        yield overlays.mixture_contours(frame, model, view, keys)
    if shown and frame.state.shows("ellipses") and curved.has_ellipses(frame):
        yield from _ellipses(frame, shown, view)
    if shown and frame.state.shows("decomposition") and not plane.curved:
        yield from overlays.decomposition(frame, shown, view, keys)
    if shown:
        yield from canonical.canonical_marks(frame, shown, view, keys)
    yield from fan.boundaries(frame, view, keys)
    yield from overlays.boundaries(frame, field, view, keys)
    if field and frame.state.shows("boundary"):
        path = overlays.boundary(frame, field)
        yield Lines(path, theme.ink, 2, role="boundary", tip=BOUNDARY_TIP)
        if keys:
            keys.insert(0, Key(frame.results.spec.title, theme.ink, 2))
    if not common.buried(frame):
        yield from dots
    yield from vector_marks(frame, view, keys)
    if shown:
        means = shown.means
        if plane.terms:
            means = plane.show(results.points.raw.moments.means[results.classes])
        for i, k in enumerate(results.classes.tolist()):
            yield from common.mean_marks(frame, k, view.to_pixels(means[i]), view)
            if frame.state.settings.manual and (k == frame.state.active or len(colours) <= 4):
                yield from handles.ellipse_handles(
                    frame, k, shown.means[i], shown.covariances[i], view
                )
    yield from sampling.step_marks(frame, view, keys)
    if shown or results.scorer:
        probe = frame.state.raw_probe
        at = view.to_pixels(plane.show(probe))
        yield from common.probe_marks(
            frame, at, verdict(frame), view, lambda to: plane.place(to, probe)
        )
    yield Legend([*keys, *domain_keys])


def _ellipses(frame: Frame, shown: Mixture, view: Viewport) -> Iterator[Mark]:
    """Contours of each class's Gaussian. That of a log or a square root bends over a raw axis."""
    classes = frame.results.classes
    terms = frame.results.plane.terms
    for i, k in enumerate(classes):
        colour = frame.state.colour(k)
        picked = k == frame.state.active
        rings = 3 if picked or len(classes) <= 4 else 1  # More would be a tangle.
        if terms is None or not any(terms.transforms):
            mean = shown.means[i, :2]
            covariance = shown.covariances[i, :2, :2]
            yield from common.ellipse_marks(frame, colour, mean, covariance, view, picked, rings)
            continue
        for distance, width, opacity in common.RINGS[:rings]:
            path = curved.bent_ellipse(terms, shown, i, distance, view)
            yield Lines(path, faded(colour, opacity), width, tip=common.ellipse_tip(distance))
            seen = path[view.holds(path)]
            if picked and len(seen) and np.ptp(seen[:, 1]) > 28 * distance:
                ink = mix(colour, frame.state.theme.ink, 0.35)
                yield Text(seen[seen[:, 1].argmin()], str(distance), ink, (0.5, 1), 10)
