"""A lesson is a list of steps, and a step is a saved scene with a note."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from gauss_desktop.document.study import Study

Range = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True, eq=False)
class Scene:
    """What is on screen: a tab, its study, the open sections, and the ranges of its plots."""

    tab: str
    study: Study
    sections: tuple[str, ...] = ()
    ranges: dict[str, Range] = field(default_factory=dict)
    page: str = ""  # Of the inspector. Empty for the one that holds the open sections.


@dataclass(frozen=True, slots=True, eq=False)
class LessonStep:
    """The `note` asks for a prediction or a drag. The `answer` follows, perhaps with a new scene.

    In both, {name} stands for a number that the models work out from what is on screen.
    """

    note: str
    scene: Scene
    answer: str = ""
    result: Scene | None = None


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
        return [scene for step in self.lesson.steps for scene in (step.scene, step.result) if scene]

    def with_scenes(self, change: Callable[[Scene], Scene]) -> "Project":
        """Return the project with each scene of its lesson changed."""
        steps = (
            replace(step, scene=change(step.scene), result=step.result and change(step.result))
            for step in self.lesson.steps
        )
        return replace(self, lesson=replace(self.lesson, steps=tuple(steps)))

    def with_studies(self, change: Callable[[Study], Study]) -> "Project":
        """Return the project with each study changed, those of the lesson too."""
        project = self.with_scenes(lambda scene: replace(scene, study=change(scene.study)))
        studies = {kind: change(study) for kind, study in self.studies.items()}
        return replace(project, studies=studies)
