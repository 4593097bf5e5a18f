"""A lesson is a list of steps, and a step is a saved scene with a note and a question."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import inf

from gauss_desktop.document.study import Study

Range = tuple[float, float, float, float]
# What a step can let the student do on the plot, with the names of the handles for it.
DRAGS: dict[str, tuple[str, ...]] = {
    "points": (),
    "add": (),
    "means": ("Move mean", "Move class"),
    "shapes": ("Shape Gaussian",),
    "probe": ("Move probe",),
    "cut": ("Move your cut",),
    "threshold": ("Move threshold", "Move operating point"),
    "line": ("Move own line",),
    "choices": (),
}


@dataclass(frozen=True, slots=True, eq=False)
class Scene:
    """What is on screen: a tab, its study, the open sections, and the ranges of its plots."""

    tab: str
    study: Study
    sections: tuple[str, ...] = ()
    ranges: dict[str, Range] = field(default_factory=dict)
    page: str = ""  # Of the inspector. Empty for the one that holds the open sections.


@dataclass(frozen=True, slots=True)
class Option:
    text: str
    right: bool = False
    feedback: str = ""


@dataclass(frozen=True, slots=True)
class ChoiceQuestion:
    options: tuple[Option, ...]


@dataclass(frozen=True, slots=True)
class Mistake:
    value: str
    feedback: str


@dataclass(frozen=True, slots=True)
class NumberQuestion:
    """`value` is arithmetic on live numbers. Without a `tolerance`, 1% of it is allowed."""

    value: str
    tolerance: float | None = None
    mistakes: tuple[Mistake, ...] = ()


@dataclass(frozen=True, slots=True)
class GuessQuestion:
    """A point or, without `y`, a place on the x axis. `tolerance` is a share of each axis."""

    x: str
    y: str = ""
    tolerance: float = 0.05


@dataclass(frozen=True, slots=True)
class GoalQuestion:
    """Bring `value` between `least` and `most`. `meter` holds the two ends of its scale."""

    value: str
    label: str
    meter: tuple[float, float]
    least: float | None = None
    most: float | None = None

    def is_met(self, value: float) -> bool:
        above = self.least is None or value >= self.least
        return above and (self.most is None or value <= self.most)


Question = ChoiceQuestion | NumberQuestion | GuessQuestion | GoalQuestion


def question_fault(question: Question | None) -> str:
    """Why a question cannot be asked, or ""."""
    match question:
        case ChoiceQuestion(options) if not any(option.right for option in options):
            return "A choice needs a right option."
        case NumberQuestion() | GuessQuestion() if not 0 <= (question.tolerance or 0) < inf:
            return "A tolerance must be zero or more."
        case GoalQuestion(meter=(low, high)) if not -inf < low < high < inf:
            return "A meter must run from a lower number to a higher one."
        case GoalQuestion(least=None, most=None):
            return "A goal needs a least or a most value."
    return ""


@dataclass(frozen=True, slots=True)
class NamedControl:
    """A control by its name in `teaching/lesson_controls.py`, and any label in place of its own."""

    name: str
    label: str = ""


@dataclass(frozen=True, slots=True)
class Tools:
    """All that the student may use: controls under a `heading`, and what `DRAGS` names."""

    controls: tuple[NamedControl, ...] = ()
    drag: tuple[str, ...] = ()
    heading: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class LessonStep:
    """The `note` asks the `question`. The `answer` follows, perhaps with a `result` scene.

    In every text, {name} is a live number and $…$ is mathematics. A step without `tools` leaves
    the student the whole window. `result_tools` take their place once the result is shown.
    The `solution` is a scene that meets the goal, for whoever asks to be shown.
    """

    note: str
    scene: Scene
    answer: str = ""
    result: Scene | None = None
    question: Question | None = None
    tools: Tools | None = None
    result_tools: Tools | None = None
    solution: Scene | None = None

    @property
    def scenes(self) -> list[Scene]:
        return [scene for scene in (self.scene, self.solution, self.result) if scene]

    @property
    def answered_scene(self) -> Scene:
        """The scene from which right values, feedback and the result take their numbers."""
        return self.scenes[-1]


@dataclass(frozen=True, slots=True, eq=False)
class Lesson:
    title: str = ""
    steps: tuple[LessonStep, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Project:
    """All that a window holds. A file with a lesson and no studies is just that lesson."""

    studies: dict[str, Study] = field(default_factory=dict)
    tab: str = "lda"
    sections: tuple[str, ...] = ()
    ranges: dict[str, Range] = field(default_factory=dict)
    snap: bool = False
    square: bool = False
    lesson: Lesson = field(default_factory=Lesson)
    page: str = ""  # As in a scene.

    @property
    def scenes(self) -> list[Scene]:
        return [scene for step in self.lesson.steps for scene in step.scenes]

    def with_scenes(self, change: Callable[[Scene], Scene]) -> "Project":
        """Return the project with each scene of its lesson changed."""
        steps = (
            replace(
                step,
                scene=change(step.scene),
                result=step.result and change(step.result),
                solution=step.solution and change(step.solution),
            )
            for step in self.lesson.steps
        )
        return replace(self, lesson=replace(self.lesson, steps=tuple(steps)))

    def with_studies(self, change: Callable[[Study], Study]) -> "Project":
        """Return the project with each study changed, those of the lesson too."""
        project = self.with_scenes(lambda scene: replace(scene, study=change(scene.study)))
        studies = {kind: change(study) for kind, study in self.studies.items()}
        return replace(project, studies=studies)
