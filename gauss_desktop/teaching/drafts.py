"""A step as its author has typed it. However unfinished, it gives a step that saves and plays."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from gauss_desktop.document.lesson import (
    ChoiceQuestion,
    GoalQuestion,
    GuessQuestion,
    LessonStep,
    Mistake,
    NamedControl,
    NumberQuestion,
    Option,
    Question,
    Scene,
    Tools,
)
from gauss_desktop.refusal import Refusal
from gauss_desktop.teaching.expressions import evaluate
from gauss_desktop.words import quoted

SceneRole = Literal["scene", "result", "solution"]


def _read(text: str) -> float | None:
    try:
        return evaluate(text.strip())
    except Refusal:
        return None


def _typed(number: float | None) -> str:
    return "" if number is None else f"{number:.15g}"


def _unreadable(*texts: str) -> list[str]:
    return [
        f"{quoted(text)} is not a number, so it is left out."
        for text in texts
        if text.strip() and _read(text) is None
    ]


@dataclass(slots=True, eq=False)
class Reply:
    """An option of a choice, or a known mistake."""

    text: str = ""
    feedback: str = ""
    right: bool = False

    @property
    def blank(self) -> bool:
        return not (self.text.strip() or self.feedback.strip() or self.right)


@dataclass(slots=True)
class ChoiceDraft:
    options: list[Reply] = field(default_factory=lambda: [Reply(), Reply()])

    def question(self) -> ChoiceQuestion:
        filled = [reply for reply in self.options if not reply.blank] or [Reply()]
        ticked = [reply for reply in filled if reply.right] or filled[:1]
        return ChoiceQuestion(tuple(Option(r.text, r in ticked, r.feedback) for r in filled))

    def faults(self) -> list[str]:
        filled = [reply for reply in self.options if not reply.blank]
        if len(filled) < 2:
            return ["Write at least two options."]
        if not all(reply.text.strip() for reply in filled):
            return ["An option has no text."]
        if not any(reply.right for reply in filled):
            return ["Tick the right option. Until then, the first counts as right."]
        return []


@dataclass(slots=True)
class NumberDraft:
    value: str = ""
    tolerance: str = ""
    mistakes: list[Reply] = field(default_factory=list)

    def question(self) -> NumberQuestion:
        mistakes = tuple(Mistake(m.text, m.feedback) for m in self.mistakes if not m.blank)
        tolerance = _read(self.tolerance)
        return NumberQuestion(self.value, tolerance and abs(tolerance), mistakes)

    def faults(self) -> list[str]:
        faults = _unreadable(self.tolerance)
        if not self.value.strip():
            faults.append("Give the right answer.")
        if any(not m.blank and not m.text.strip() for m in self.mistakes):
            faults.append("A known mistake has no value.")
        if self.tolerance.strip().endswith("%") and (allowed := _read(self.tolerance)):
            faults.append(f"The tolerance means ± {allowed:g}, and not a share of the answer.")
        return faults


@dataclass(slots=True)
class GuessDraft:
    x: str = ""
    y: str = ""
    percent: str = ""

    def question(self) -> GuessQuestion:
        percent = _read(self.percent.strip().removesuffix("%"))
        if percent is None:
            return GuessQuestion(self.x, self.y.strip())
        return GuessQuestion(self.x, self.y.strip(), abs(percent) / 100)

    def faults(self) -> list[str]:
        missing = [] if self.x.strip() else ["Give the x of the right place."]
        return missing + _unreadable(self.percent)


@dataclass(slots=True)
class GoalDraft:
    value: str = ""
    label: str = ""
    least: str = ""
    most: str = ""
    low: str = ""
    high: str = ""

    def question(self) -> GoalQuestion:
        least = _read(self.least)
        most = _read(self.most)
        if least is None and most is None:
            least = 1.0
        bounds = [bound for bound in (least, most) if bound is not None]
        low = _read(self.low)
        high = _read(self.high)
        usual = (0.0, 1.0)
        if not all(0 < bound < 1 for bound in bounds):
            margin = max(map(abs, bounds)) or 1.0
            usual = (min(bounds) - margin, max(bounds) + margin)
        meter = (usual[0] if low is None else low, usual[1] if high is None else high)
        return GoalQuestion(
            self.value, self.label, meter if meter[0] < meter[1] else usual, least, most
        )

    def faults(self) -> list[str]:
        faults = _unreadable(self.least, self.most, self.low, self.high)
        goal = self.question()
        if not self.value.strip():
            faults.append("Give the live number that the meter shows.")
        if _read(self.least) is None and goal.most is None:
            faults.append("Give a least or a most value. Until then, the goal is at least 1.")
        if goal.least is not None and goal.most is not None and goal.least > goal.most:
            faults.append("The least value is above the most, so the goal cannot be met.")
        ends = zip((_read(self.low), _read(self.high)), goal.meter, strict=True)
        low, high = goal.meter
        if any(typed not in (None, used) for typed, used in ends):
            faults.append("The meter must run from a lower number to a higher one.")
        elif any(b is not None and not low <= b <= high for b in (goal.least, goal.most)):
            faults.append("The goal lies off the meter.")
        return faults


@dataclass(slots=True, eq=False)
class ControlDraft:
    name: str
    label: str = ""


@dataclass(slots=True)
class ToolsDraft:
    """Unless `limited`, the rest is kept but not used."""

    limited: bool = False
    controls: list[ControlDraft] = field(default_factory=list)
    drag: list[str] = field(default_factory=list)
    heading: str = ""

    @classmethod
    def of(cls, tools: Tools | None) -> ToolsDraft:
        if tools is None:
            return cls()
        controls = [ControlDraft(each.name, each.label) for each in tools.controls]
        return cls(True, controls, list(tools.drag), tools.heading)

    def tools(self) -> Tools | None:
        controls = tuple(NamedControl(each.name, each.label) for each in self.controls)
        return Tools(controls, tuple(self.drag), self.heading) if self.limited else None


@dataclass(slots=True, eq=False)
class StepDraft:
    """A step being edited. It keeps what was typed for every `kind` of question."""

    scene: Scene
    note: str = ""
    answer: str = ""
    result: Scene | None = None
    solution: Scene | None = None
    kind: str = "none"
    choice: ChoiceDraft = field(default_factory=ChoiceDraft)
    number: NumberDraft = field(default_factory=NumberDraft)
    guess: GuessDraft = field(default_factory=GuessDraft)
    goal: GoalDraft = field(default_factory=GoalDraft)
    tools: ToolsDraft = field(default_factory=ToolsDraft)
    result_tools: ToolsDraft = field(default_factory=ToolsDraft)
    tools_chosen: bool = False

    @classmethod
    def of(cls, step: LessonStep) -> StepDraft:
        draft = cls(step.scene, step.note, step.answer, step.result, step.solution)
        draft.tools = ToolsDraft.of(step.tools)
        draft.result_tools = ToolsDraft.of(step.result_tools)
        draft.tools_chosen = bool(step.tools or step.question)
        draft._take(step.question)
        return draft

    def _take(self, question: Question | None) -> None:
        match question:
            case ChoiceQuestion(options):
                self.kind = "choice"
                self.choice = ChoiceDraft([Reply(o.text, o.feedback, o.right) for o in options])
            case NumberQuestion(value, tolerance, mistakes):
                self.kind = "number"
                replies = [Reply(m.value, m.feedback) for m in mistakes]
                self.number = NumberDraft(value, _typed(tolerance), replies)
            case GuessQuestion(x, y, tolerance):
                self.kind = "guess"
                self.guess = GuessDraft(x, y, _typed(100 * tolerance))
            case GoalQuestion(value, label, meter, least, most):
                self.kind = "goal"
                self.goal = GoalDraft(value, label, *map(_typed, (least, most, *meter)))

    def ask(self, kind: str) -> None:
        """A question hides the inspector, which would give it away, unless the author chose."""
        self.kind = kind
        if not self.tools_chosen:
            self.tools.limited = kind != "none"

    @property
    def asked(self) -> ChoiceDraft | NumberDraft | GuessDraft | GoalDraft | None:
        return None if self.kind == "none" else getattr(self, self.kind)

    def step(self) -> LessonStep:
        return LessonStep(
            self.note,
            self.scene,
            self.answer,
            self.result,
            self.asked.question() if self.asked else None,
            self.tools.tools(),
            self.result_tools.tools(),
            self.solution if self.kind == "goal" else None,
        )

    def faults(self) -> list[str]:
        return self.asked.faults() if self.asked else []
