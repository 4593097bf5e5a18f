"""The canonical plot as a chart, for a model with derived terms.

A place on it has no raw values to go back to, so its points can be selected but not dragged.
"""

from collections.abc import Iterator
from dataclasses import asdict, replace

from gauss_desktop.models.gaussian import LDA
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Key, Legend, Mark, Plot
from gauss_desktop.scenes.plane import Plane, canonical_plane
from gauss_desktop.scenes.plots import canonical
from gauss_desktop.scenes.plots.charts import waiting
from gauss_desktop.scenes.plots.diagnostics import linked_scatter, sample_rows
from gauss_desktop.scenes.viewport import Viewport


def chart_plane(frame: Frame) -> Plane | None:
    """The chart's coordinates, or None without an LDA fit on two features or more."""
    results = frame.results
    spec = LDA.from_options(asdict(results.tuned(LDA.name)[0]) | {"unbiased": True})
    pooled = results.variant(spec, replace(results.fitted_setup, priors=None))
    if pooled is None or pooled.used.sum() < 2:
        return None
    return results.cache.get(canonical_plane, pooled, frame.state.view.functions)


def canonical_chart(frame: Frame) -> Plot:
    plane = chart_plane(frame)
    mixture = frame.results.mixture
    if plane is None or mixture is None:
        return waiting(frame, "Discriminant 1", "Discriminant 2", "Needs an LDA fit.")
    rows, some = sample_rows(frame)
    x, y = plane.show(some.values).T
    plot = linked_scatter(
        frame, (x, y), rows, some.labels, None, (plane.labels[0], plane.labels[1])
    )

    def draw(view: Viewport) -> Iterator[Mark]:
        keys: list[Key] = []
        yield from plot.draw(view)
        yield from canonical.coverage(frame, plane.marginal(mixture), view, keys)
        yield from canonical.rays(frame, plane, view)
        yield Legend(keys)

    return replace(plot, draw=draw)
