"""The Bayes error and risk of the tab's model."""

from collections.abc import Iterator

from gauss_desktop.analysis.bayes import BayesFigures, bayes_figures, on_one_axis
from gauss_desktop.analysis.risk import POINTS
from gauss_desktop.scenes.controls import Cell, Control, Note, Section, facts
from gauss_desktop.scenes.deciding import integration_work, own_distribution
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plots.own_cut import has_own_cut
from gauss_desktop.scenes.results import effort_for
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.typeset import fixed

_TIPS = {
    "Bayes error": "The least error rate of any rule that answers every case",
    "Bayes risk": "The least expected cost of any rule, at your costs",
}


def _controls(frame: Frame) -> Iterator[Control]:
    state, results = frame
    model = own_distribution(frame)
    assert model is not None
    work = 0 if on_one_axis(model) else integration_work(model, POINTS)
    arguments = model, state.costs, state.reject, tuple(results.classes.tolist())
    found = results.cache.request(effort_for(work), bayes_figures, *arguments)
    rows = []
    for i, (name, tip) in enumerate(_TIPS.items()):
        cell = cells.PENDING
        if isinstance(found, BayesFigures):
            cell = Cell(fixed(found[i], 4 if found.exact else 3), found[i], tip=tip)
        rows.append((name, cell))
    yield facts("Bayes error and risk", rows if state.with_costs else rows[:1])
    how = "By numerical integration" if work else "Exact"
    yield Note(f"{how}, if the classes truly have these Gaussians and priors.")
    if has_own_cut(frame):
        yield cells.switches(frame, {"own-cut": "Your own cut", "threshold": "Threshold"})


BAYES = Section(
    "bayes-error",
    "Bayes error and risk",
    "working",
    _controls,
    open=False,
    when=lambda frame: own_distribution(frame) is not None,
)
