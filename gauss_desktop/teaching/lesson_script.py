"""A lesson as a TOML file. docs/writing-lessons.md describes the form."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import msgspec

from gauss_desktop.document import lesson
from gauss_desktop.document.lesson import Lesson, LessonStep, NamedControl, Question, Scene, Tools
from gauss_desktop.files.project import structs
from gauss_desktop.files.project.questions import converted
from gauss_desktop.refusal import Refusal
from gauss_desktop.teaching.scene_script import Keys, SceneBuilder


class _Tools(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    controls: list[str | structs.NamedControl] = []
    drag: tuple[str, ...] = ()
    heading: str = ""


class _Step(_Tools, kw_only=True):
    text: str
    answer: str = ""
    scene: Keys = {}
    result: Keys = {}
    solution: Keys = {}
    choice: tuple[structs.Option, ...] = ()
    number: structs.NumberQuestion | None = None
    guess: structs.GuessQuestion | None = None
    goal: structs.GoalQuestion | None = None
    moves: list[Keys] = []  # How the tests reach the goal.
    explore: _Tools | None = None


class _Lesson(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    step: list[Keys]


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, msgspec.ValidationError, Refusal) as error:
        raise Refusal(f"{place}: {error}") from error


def read_lesson(text: str, name: str) -> Lesson:
    """Build a lesson from its TOML text. A refusal names the file, the step and the key."""
    with _at(name):
        script = msgspec.convert(tomllib.loads(text), _Lesson)
    builder = SceneBuilder(script.title)
    steps = []
    for i, keys in enumerate(script.step, 1):
        with _at(f"{name}, step {i}"):
            steps.append(_step(msgspec.convert(_unwrapped(keys), _Step), builder))
    return Lesson(script.title, tuple(steps))


def _unwrapped(value: Any) -> Any:
    """The value with the lines of its texts joined, so that only an empty line ends a paragraph."""
    if isinstance(value, dict):
        return {key: _unwrapped(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_unwrapped(part) for part in value]
    if isinstance(value, str):
        return "\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", value.strip()))
    return value


def _step(step: _Step, builder: SceneBuilder) -> LessonStep:
    def scene(key: str) -> Scene:
        with _at(key):
            return builder.build(getattr(step, key))

    if step.goal and not step.solution:
        raise ValueError("a goal needs a `solution`")
    built = LessonStep(step.text, scene("scene"), step.answer, question=_question(step))
    return replace(
        built,
        solution=scene("solution") if step.solution else None,
        result=scene("result") if step.result else None,
        tools=_tools(step),
        result_tools=_tools(step.explore) if step.explore else None,
    )


def _question(step: _Step) -> Question | None:
    choice = structs.ChoiceQuestion(step.choice) if step.choice else None
    asked = [question for question in (choice, step.number, step.guess, step.goal) if question]
    if len(asked) > 1:
        raise ValueError("a step has one of `choice`, `number`, `guess` and `goal` at most")
    question: Question | None = converted(asked[0]) if asked else None
    if fault := lesson.question_fault(question):
        raise ValueError(fault)
    return question


def _tools(tools: _Tools) -> Tools:
    if strays := [name for name in tools.drag if name not in lesson.DRAGS]:
        raise ValueError(f"`drag` takes {', '.join(lesson.DRAGS)}, and not {strays[0]}")
    controls = (
        NamedControl(c) if isinstance(c, str) else NamedControl(c.name, c.label)
        for c in tools.controls
    )
    return Tools(tuple(controls), tools.drag, tools.heading)
