"""What is said above the plots: why there is no fit, and what a fit left out."""

from gauss_desktop.document import edits, handmade
from gauss_desktop.document.fitting import regression_notes
from gauss_desktop.scenes.controls import Button, Notice
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.typeset import short


def classifier_notice(frame: Frame) -> Notice | None:
    fit = frame.fit
    if fit.mixture is None:
        by_hand = Button("Set a model by hand", handmade.start(frame.study, fit))
        return _empty("Click to add some.", by_hand)
    if (problem := fit.problem) is None:
        return Notice(" ".join(fit.notes)) if fit.notes else None
    buttons = []
    if problem.needs_class:
        if frame.active not in fit.classes:
            return Notice(f"{problem.text} Click to add its first point.")
        buttons.append(Button("Start the second class", "second-class"))
    if problem.ridge:
        text = f"Add ridge λ = {short(problem.ridge)}"
        buttons.append(Button(text, edits.set_estimator(ridge=problem.ridge)))
    if problem.pooling:
        buttons.append(Button("Pool with LDA", edits.set_estimator(pooling=0.5)))
    return Notice(problem.text, buttons)


def regression_notice(frame: Frame) -> Notice | None:
    if frame.line is None:
        return _empty("Click to add points.")
    notes = regression_notes(frame.schema, frame.line, frame.moments)
    return Notice(" ".join(notes)) if notes else None


def _empty(advice: str, *more: Button) -> Notice:
    return Notice(f"There are no points yet. {advice}", [Button("Open a table…", "open"), *more])
