"""What a classifier says at the probe, and how it does on its own points."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.models.decisions import decide, mean_cost
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.scenes.cases import unscored_reason
from gauss_desktop.scenes.controls import (
    BLANK,
    Cell,
    Control,
    Note,
    Section,
    Sheet,
    facts,
    heading,
    label,
)
from gauss_desktop.scenes.deciding import NO_ANSWER, is_rejected
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.probe import probe_controls
from gauss_desktop.scenes.typeset import number, percent


def _probe(frame: Frame) -> Iterator[Control]:
    many = len(frame.state.schema.recipe.raw_spans) > cells.MAX_WRITTEN
    if not many:
        yield from probe_controls(frame)
    yield from _posteriors(frame)
    if many:  # Behind many fields, the posteriors would be out of sight.
        yield from probe_controls(frame)


def _posteriors(frame: Frame) -> Iterator[Control]:
    results = frame.results
    x = frame.state.probe[None]
    if results.scorer is None:
        return
    posteriors = results.probe_posteriors
    if reason := unscored_reason(frame):
        yield Note(reason, warning=True)
        return
    gaussians = results.classifier
    distances = gaussians.distances(x)[0].tolist() if gaussians and gaussians.gaussian.any() else []
    chosen = int(decide(posteriors, results.costs)[0])
    answered = not is_rejected(frame, posteriors[0])
    risks = (posteriors @ results.costs)[0].tolist()
    titles = ["distance", "exp. cost"] if frame.state.with_costs else ["Mahalanobis"]
    if not distances:
        titles[0] = ""
    rows = [[BLANK, BLANK, heading("posterior"), *map(heading, titles)]]
    for i in cells.likeliest(posteriors[0]):
        row = cells.posterior_row(
            frame, int(results.classes[i]), float(posteriors[0, i]), answered and i == chosen
        )
        row.append(cells.figure(distances[i], max(distances[i], 10)) if distances else BLANK)
        if frame.state.with_costs:
            row.append(cells.figure(risks[i], max(risks[i], 1)))
        rows.append(row)
    widths = (0.27, 0.12, 0.22, 0.18, 0.21) if frame.state.with_costs else (0.3, 0.22, 0.23, 0.25)
    decision = cells.class_label(frame, int(results.classes[chosen]))
    if not answered:
        decision = label(NO_ANSWER)
    rows.append([label("Decision"), decision._replace(align="right", span=len(widths) - 1)])
    yield Sheet("Posteriors at the probe", rows, widths)


def confusion_sheet(
    frame: Frame, name: str, title: str, classes: Ints, counts: Ints | None
) -> Control:
    """Tabulate `counts`, which is [true, predicted], or None while pending."""
    theme = frame.state.theme
    size = len(classes)
    if size > cells.MAX_TILED:
        return Note(f"The confusion matrix is shown for up to {cells.MAX_TILED} classes.")
    right = theme.tint(theme.accent, 0.13)
    wrong = theme.tint(theme.alarm, 0.13)

    def tile(i: int, j: int) -> Cell:
        if counts is None:
            return cells.PENDING._replace(align="centre", fill=theme.wash)
        n = int(counts[i, j])
        fill = theme.wash if not n else right if i == j else wrong
        return Cell(f"{n:,}", n, "centre", "plain" if n else "muted", fill)

    return cells.class_matrix(frame, name, title, classes.tolist(), tile)


def count_parameters(frame: Frame) -> int | None:
    """Count the free parameters of the tab's model, if there is a fit."""
    model = frame.results.model
    return model.parameters.parameter_count if model else None


def _fit(frame: Frame) -> Iterator[Control]:
    results = frame.results
    errors = frame.results.training_errors
    if results.scorer is None or not frame.results.moments.n:
        yield Note(
            "There is no fit yet."
            if frame.results.moments.n
            else "There are no points to judge by."
        )
        return
    yield confusion_sheet(
        frame, "Confusion matrix", "Training", results.classes, errors.counts if errors else None
    )

    def average(costs: np.ndarray, priors: np.ndarray | None, as_share: bool) -> Cell:
        if errors is None:
            return cells.PENDING
        value = mean_cost(errors.counts, costs, priors)
        return Cell(percent(value) if as_share else number(value, max(value, 1)), value)

    mistakes = 1 - np.eye(len(results.classes))
    priors = frame.results.deployment_priors
    rows = [("Training error", average(mistakes, None, True))]
    if priors is not None:
        rows.append(("Training error at these priors", average(mistakes, priors, True)))
    if frame.state.with_costs:
        text = "Training cost per case" if priors is None else "Training cost at these priors"
        rows.append((text, average(results.costs, priors, False)))
    if (likelihood := results.log_likelihood) is not None:
        cell = Cell(number(likelihood, 0.1), likelihood, tip="Σ log p(x, y)")
        rows.append(("Training log-likelihood", cell))
    count = count_parameters(frame)
    rows.append(("Free parameters", cells.tally(count or 0)))
    yield facts("Fit", rows)


def _training_error(frame: Frame) -> str:
    errors = frame.results.training_errors
    if errors is None or not errors.counts.any():
        return ""
    return f"error {percent(mean_cost(errors.counts, 1 - np.eye(len(errors.counts)), None))}"


PROBE = Section("probe", "Probe", "model", _probe)
FIT = Section("fit", "Training rows", "evaluate", _fit, open=False, summary=_training_error)
