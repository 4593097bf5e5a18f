"""What an author needs to know of a step: how it reads, and what is amiss."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from gauss_desktop.document.lesson import (
    ChoiceQuestion,
    GoalQuestion,
    GuessQuestion,
    LessonStep,
    NumberQuestion,
    Scene,
)
from gauss_desktop.scenes.formula import Word
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.teaching.live_numbers import BRACES, LiveNumbers
from gauss_desktop.teaching.marking import mark, scene_frame, unknown_names
from gauss_desktop.teaching.prose import Paragraph, paragraphs
from gauss_desktop.words import quoted


class Review(NamedTuple):
    """The `question` and the `result` as a student would read them."""

    question: list[Paragraph]
    result: list[Paragraph]
    warnings: list[str]


def review(step: LessonStep) -> Review:
    """Review a step. This fits its models, so belongs on a worker."""
    frame = scene_frame(step.scene)
    before = LiveNumbers(frame)
    after = LiveNumbers(scene_frame(step.answered_scene))
    asked = paragraphs(step.note, before)
    sums: list[str] = []
    warnings = []
    match step.question:
        case ChoiceQuestion(options):
            for option in options:
                asked += _led("●" if option.right else "○", option.text, before)
                asked += _led("   →", option.feedback, after)
        case NumberQuestion(value, _, mistakes):
            sums = [value, *(mistake.value for mistake in mistakes)]
            if not step.result and _labels_answer(step.scene, value):
                warnings.append("The probe’s label shows the answer. Layers can hide it.")
            for mistake in mistakes:
                asked += _led(f"{after.value_text(mistake.value)} →", mistake.feedback, after)
        case GuessQuestion(x, y):
            sums = [x, y]
            plot = TABS[step.scene.tab].main(frame)[0]
            if plot.key is None or plot.ground or plot.tile:
                warnings.append("A guess needs a scene in the Plane or 1-D view.")
        case GoalQuestion(value, label) as goal:
            sums = [value]
            asked += _led(f"{label or 'The meter'} starts at", before.value_text(value), before)
            warnings += _goal_warnings(step, goal, before)
    truth = paragraphs(mark(step.question, None, after).summary, after)
    both = filter(None, (step.tools, step.result_tools))
    controls = [control.name for tools in both for control in tools.controls]
    for name in filter(str.strip, unknown_names(step)):
        if name in sums:
            warnings.append(f"{quoted(name)} does not work out to one number in this scene.")
        elif name in controls:
            warnings.append(f"The scene has no control {quoted(name)}, so it is not shown.")
        elif any(map(str.isalpha, name)):  # A set such as {1, 2} is surely meant as typed.
            near = get_close_matches(name, [*before.readouts, *after.readouts], 1)
            advice = f"Did you mean {{{near[0]}}}?" if near else "It stays as typed."
            warnings.append(f"{{{name}}} is no live number of this scene. {advice}")
    return Review(asked + truth, truth + paragraphs(step.answer, after), warnings)


def _labels_answer(scene: Scene, value: str) -> bool:
    at_probe = re.fullmatch(r"\{(posterior of [^{}]+|prediction(:[^{}]*)?)\}", value.strip())
    return bool(at_probe) and {"probe", "verdict"} <= scene.study.view.layers


def _led(lead: str, text: str, numbers: LiveNumbers) -> list[Paragraph]:
    found = paragraphs(text, numbers)
    if found:
        found[0].words.insert(0, [Word(f"{lead} ")])
    return found


def _goal_warnings(step: LessonStep, goal: GoalQuestion, before: LiveNumbers) -> list[str]:
    warnings = []
    start = before.evaluate(goal.value)
    if start is not None and not BRACES.search(goal.value):
        warnings.append("The meter cannot move without a live number.")
    elif start is not None and goal.is_met(start):
        warnings.append("The goal is met from the start.")
    tools = step.tools
    typed = step.scene.study.kind == "text"
    if tools and not (typed or tools.drag or any("{" not in c.name for c in tools.controls)):
        warnings.append("Under Controls, give the student a way to reach the goal.")
    if step.solution:
        solved = LiveNumbers(scene_frame(step.solution)).evaluate(goal.value)
        if solved is not None and not goal.is_met(solved):
            warnings.append("The solution does not meet the goal.")
    return warnings
