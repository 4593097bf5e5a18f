"""Judging the answer to a step's question, and finding what a step names in vain."""

from typing import NamedTuple, TypeAlias

from gauss_desktop.document.lesson import (
    DRAGS,
    ChoiceQuestion,
    GoalQuestion,
    GuessQuestion,
    LessonStep,
    NumberQuestion,
    Question,
    Scene,
)
from gauss_desktop.scenes.cache import Cache
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.scenes.typeset import short
from gauss_desktop.teaching.lesson_controls import step_controls
from gauss_desktop.teaching.live_numbers import LiveNumbers
from gauss_desktop.teaching.prose import paragraphs


class Guess(NamedTuple):
    """A place in the plot, and the lengths of the axes when it was chosen."""

    at: tuple[float, float]
    spans: tuple[float, float]


# An option's index, a typed number, a guess, or the value with which a goal was met.
Given: TypeAlias = int | float | Guess


class Verdict(NamedTuple):
    """`right` is None if nothing was judged. The `truth` is a number, or a place on the plot."""

    right: bool | None = None
    summary: str = ""
    feedback: str = ""
    truth: tuple[float, ...] = ()


def scene_frame(scene: Scene, cache: Cache | None = None) -> Frame:
    return Frame.of_tab(scene.study, scene.tab, cache)


def mark(question: Question | None, given: Given | None, numbers: LiveNumbers) -> Verdict:
    """Judge an answer by the result's `numbers`. None is `given` if it was only revealed."""
    match question:
        case ChoiceQuestion(options) if isinstance(given, int):
            return Verdict(options[given].right, feedback=options[given].feedback)
        case NumberQuestion():
            return _mark_number(question, given, numbers)
        case GuessQuestion():
            return _mark_guess(question, given, numbers)
        case GoalQuestion() if given is not None:
            return Verdict(True, "Goal reached.")
    return Verdict()


def _mark_number(question: NumberQuestion, given: Given | None, numbers: LiveNumbers) -> Verdict:
    if (truth := numbers.evaluate(question.value)) is None:
        return Verdict()
    summary = f"It is {numbers.value_text(question.value)}."
    if not isinstance(given, float):
        return Verdict(None, summary, truth=(truth,))

    def matches(value: float | None) -> bool:
        if value is None:
            return False
        allowed = abs(value) / 100 if question.tolerance is None else question.tolerance
        return abs(given - value) <= allowed + 1e-9 * (abs(value) or 1)

    if matches(truth):
        return Verdict(True, f"Right. {summary}", truth=(truth,))
    known = (m.feedback for m in question.mistakes if matches(numbers.evaluate(m.value)))
    return Verdict(False, f"Not quite. {summary}", next(known, ""), (truth,))


def _mark_guess(question: GuessQuestion, given: Given | None, numbers: LiveNumbers) -> Verdict:
    values = [numbers.evaluate(part) for part in (question.x, question.y) if part]
    truth = tuple(value for value in values if value is not None)
    if not truth or len(truth) < len(values):
        return Verdict()
    summary = f"It is at {place_text(truth)}."
    if not isinstance(given, Guess):
        return Verdict(None, summary, truth=truth)
    gaps = zip(truth, given.at, given.spans, strict=False)
    close = all(abs(true - at) <= question.tolerance * span for true, at, span in gaps)
    said = f"You guessed {place_text(given.at[: len(truth)])}. {summary}"
    return Verdict(close, f"Close! {said}" if close else said, truth=truth)


def place_text(place: tuple[float, ...]) -> str:
    text = ", ".join(short(float(f"{value:.3g}") if abs(value) < 100 else value) for value in place)
    return text if len(place) == 1 else f"({text})"


def unknown_names(step: LessonStep) -> list[str]:
    """The live numbers, sums, controls and drags that a step names and its scenes do not have."""
    last = step.answered_scene
    before = LiveNumbers(scene_frame(step.scene))
    after = LiveNumbers(scene_frame(last))
    texts = [(step.note, before), (step.answer, after)]
    sums: list[tuple[str, LiveNumbers]] = []
    match step.question:
        case ChoiceQuestion(options):
            texts += [(option.text, before) for option in options]
            texts += [(option.feedback, after) for option in options]
        case NumberQuestion(value, _, mistakes):
            texts += [(mistake.feedback, after) for mistake in mistakes]
            sums = [(value, after), *((mistake.value, after) for mistake in mistakes)]
        case GuessQuestion(x, y):
            sums = [(x, after), (y, after)] if y else [(x, after)]
        case GoalQuestion(value):
            sums = [(value, before)]
    for text, numbers in texts:
        paragraphs(text, numbers)
    faults = []
    for expression, numbers in sums:
        known = len(numbers.unknown)
        if numbers.evaluate(expression) is None and len(numbers.unknown) == known:
            faults.append(expression)
    uses = (step.tools, step.scene, before), (step.result_tools or step.tools, last, after)
    for tools, scene, numbers in uses:
        if tools:
            tab = TABS[scene.tab]
            frame = scene_frame(scene)
            faults += [
                c.name for c in tools.controls if not step_controls([c], tab, frame, numbers)
            ]
            faults += [name for name in tools.drag if name not in DRAGS]
    return list(dict.fromkeys([*before.unknown, *after.unknown, *faults]))
