"""Where a student is in a lesson, and what they have answered."""

from dataclasses import dataclass, field

from gauss_desktop.document.lesson import Lesson, LessonStep, Question, Scene, Tools
from gauss_desktop.scenes.cache import Cache
from gauss_desktop.scenes.state import ViewState
from gauss_desktop.teaching.live_numbers import LiveNumbers
from gauss_desktop.teaching.marking import Given, Verdict, mark, scene_frame
from gauss_desktop.teaching.prose import Paragraph, paragraphs


@dataclass(slots=True)
class Result:
    """A revealed step. It was `asked` in one state, and its numbers are those of its `scene`."""

    given: Given | None
    asked: ViewState
    scene: Scene
    question: list[list[Paragraph]]  # The note, and then any options.
    verdict: Verdict = field(default_factory=Verdict)
    feedback: list[Paragraph] = field(default_factory=list)
    answer: list[Paragraph] = field(default_factory=list)
    complete: bool = False

    def work_out(self, step: LessonStep, cache: Cache, expected: set[str]) -> None:
        """Slow numbers may arrive later, so this is repeated until all are there."""
        if self.complete:
            return
        numbers = LiveNumbers(scene_frame(self.scene, cache), expected)
        self.verdict = mark(step.question, self.given, numbers)
        self.feedback = paragraphs(self.verdict.feedback, numbers)
        self.answer = paragraphs(step.answer, numbers)
        self.complete = not numbers.incomplete


@dataclass(slots=True)
class Place:
    lesson: Lesson
    index: int = 0
    results: dict[int, Result] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)  # The live numbers that this step has had.

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.index]

    @property
    def result(self) -> Result | None:
        return self.results.get(self.index)

    @property
    def has_more(self) -> bool:
        """Whether the step has a result that is still to be shown."""
        step = self.step
        return not self.result and bool(step.question or step.answer or step.result)

    @property
    def open_question(self) -> Question | None:
        """The step's question, until its result is shown."""
        return None if self.result else self.step.question

    @property
    def is_last(self) -> bool:
        return self.index + 1 == len(self.lesson.steps)

    @property
    def tools(self) -> Tools | None:
        return (self.result and self.step.result_tools) or self.step.tools

    @property
    def unanswered(self) -> list[int]:
        """The steps whose questions stand between the student and the tick."""
        answered = {i for i, result in self.results.items() if result.given is not None}
        return [
            i for i, step in enumerate(self.lesson.steps) if step.question and i not in answered
        ]

    def forget_unanswered(self) -> None:
        """A result that was only revealed is hidden again, so that its question can be answered."""
        if self.result and self.result.given is None:
            del self.results[self.index]
