"""What is said beside the plot: why there is no fit, and what a fit left out."""

import numpy as np

from gauss_desktop.data.domains import DomainFault
from gauss_desktop.document import edits, manual
from gauss_desktop.models.categories import categories_of
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.spec import NoFit
from gauss_desktop.models.wide import SELECT
from gauss_desktop.scenes.cases import IMPOSSIBLE, name_and_value, probe_evidence, unscored_reason
from gauss_desktop.scenes.controls import Button, Notice
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.measured import row_counts
from gauss_desktop.scenes.sections.selection import choose_button
from gauss_desktop.words import quoted, without_flags

_REFITTING = "This is the last fit. The next reads every row, and follows when the points rest."


def classifier_notice(frame: Frame) -> Notice | None:
    fit = frame.results.fit
    if frame.results.pending:
        return Notice(fit.reason if isinstance(fit, NoFit) else _REFITTING)
    if isinstance(fit, FittedModel) and fit.no_maximum:
        return Notice(without_flags(" ".join(fit.notes)), _remedies(frame, fit.no_maximum))
    if isinstance(fit, FittedModel):
        return _ruled_out(frame, fit) or _notes(fit)
    if fault := frame.results.setup.fault:
        return _outside_domain(fault)
    if fit.too_wide:
        naive = Button("Use naive Bayes", "tab:naive-bayes")
        return Notice(fit.reason, [*_remedies(frame, fit), naive])
    if notice := _all_excluded(frame):
        return notice
    if fit.mixture is None and not frame.results.moments.n:
        if frame.state.schema.recipe.derived:
            return _empty("Click to add some.")
        by_hand = Button("Set a model by hand", manual.start(frame.state.study, None))
        return _empty("Click to add some.", by_hand)
    if not fit.needs_class:
        return Notice(fit.reason, _remedies(frame, fit))
    if frame.state.active in frame.results.classes:
        return Notice(fit.reason, [Button("Start the second class", "second-class")])
    return Notice(f"{fit.reason} Click to add its first point.")


def regression_notice(frame: Frame) -> Notice | None:
    fit = frame.results.fit
    if isinstance(fit, FittedModel):
        notice = _notes(fit)
        if notice and fit.n < len(fit.recipe.names):
            return notice._replace(buttons=_choosing(frame))
        return notice
    if fault := frame.results.setup.fault:
        return _outside_domain(fault)
    if fit.too_wide:
        return Notice(fit.reason, _remedies(frame, fit))
    return _all_excluded(frame) or _empty("Click to add points.")


def _outside_domain(fault: DomainFault) -> Notice:
    text = "Exclude the row" if len(fault.ids) == 1 else "Exclude these rows"
    return Notice(fault.reason(), [Button(text, edits.set_excluded(fault.ids, True))])


def _remedies(frame: Frame, fit: NoFit) -> list[Button]:
    buttons = []
    for remedy in fit.remedies:
        if remedy.option == SELECT:
            buttons += _choosing(frame)
        else:
            buttons.append(
                Button(remedy.button, edits.set_options(**{remedy.option: remedy.value}))
            )
    return buttons


def _choosing(frame: Frame) -> list[Button]:
    button = choose_button(frame)
    return [] if button.disabled else [button]


def _ruled_out(frame: Frame, model: FittedModel) -> Notice | None:
    """Which levels of the probe rule a class out, as they can without smoothing."""
    if not model.spec.counts_levels or model.manual or not categories_of(model.recipe):
        return None
    if model.has_unmet_level(frame.state.probe[None])[0]:
        return Notice(unscored_reason(frame))
    if (found := probe_evidence(frame)) is None:
        return None
    sentences = []
    for k in np.flatnonzero(np.isinf(found.scores))[:2]:
        name, level = name_and_value(frame, found, found.places[np.isinf(found.logs[k]).argmax()])
        sentences.append(
            f"{quoted(model.classes[k])} is ruled out by {name} = {level}, never seen in it."
        )
    if not sentences:
        return None
    if found.posteriors is None:
        sentences.insert(0, IMPOSSIBLE)
    return Notice(" ".join(sentences), [Button("Smooth with α = 1", edits.set_options(alpha=1.0))])


def _notes(model: FittedModel) -> Notice | None:
    return Notice(without_flags(" ".join(model.notes))) if model.notes else None


def _all_excluded(frame: Frame) -> Notice | None:
    if frame.results.moments.n or not row_counts(frame).excluded:
        return None
    include = Button("Include all", "include-all")
    return Notice("Every row that could be fitted is excluded.", [include])


def _empty(advice: str, *more: Button) -> Notice:
    return Notice(f"There are no points yet. {advice}", [Button("Open a table…", "open"), *more])
