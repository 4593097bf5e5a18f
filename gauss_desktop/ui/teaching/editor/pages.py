"""The editor's three pages for a step: its question, its controls and its result."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QMenu

from gauss_desktop.document.lesson import Scene
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.teaching.drafts import ControlDraft, Reply, StepDraft, ToolsDraft
from gauss_desktop.teaching.offers import control_title
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.menus import menu_button
from gauss_desktop.ui.teaching.editor.form import Form, link
from gauss_desktop.ui.teaching.editor.offers import offer_controls, offered_drags

KINDS = {
    "none": "Nothing: they read and explore",
    "choice": "A choice",
    "number": "A number",
    "guess": "A guess on the plot",
    "goal": "A goal to reach",
}
_DRAG_TITLES = {
    "points": "Drag points",
    "add": "Add and remove points",
    "probe": "Drag the probe",
    "means": "Drag the means",
    "shapes": "Shape the Gaussians",
    "threshold": "Drag the threshold",
    "cut": "Drag their own cut",
    "line": "Drag their own line",
    "choices": "Click levels and tiles",
}


def question_page(draft: StepDraft) -> Form:
    def ask(index: int) -> None:
        draft.ask(list(KINDS)[index])
        form.reshaped.emit("Kind of answer")

    form = Form()
    hint = "Tell the story and ask the question. Insert adds live numbers and mathematics."
    form.prose(draft, "note", "Text", hint, after=False)
    kinds = _combo("Kind of answer", [*KINDS.values()], list(KINDS).index(draft.kind), ask)
    form.row("Answered by", kinds)
    if draft.asked:
        form.column.addSpacing(4)
        _KIND_FIELDS[draft.kind](form, draft)
    return form


def controls_page(draft: StepDraft) -> Form:
    form = Form()
    _tools(form, draft.tools, draft.scene, "Students use", "The whole window")
    form.reshaped.connect(lambda: setattr(draft, "tools_chosen", True))
    return form


def result_page(draft: StepDraft) -> Form:
    form = Form()
    hint = "What the student reads after answering. Its numbers stay as they were at that moment."
    form.prose(draft, "answer", "Result", hint, after=True)
    scene = draft.step().answered_scene
    _tools(form, draft.result_tools, scene, "Then they use", "The same controls as before")
    return form


def _combo(name: str, texts: list[str], index: int, choose: Callable[[int], None]) -> QComboBox:
    combo = QComboBox()
    combo.setAccessibleName(name)
    combo.addItems(texts)
    combo.setCurrentIndex(index)
    combo.activated.connect(choose)
    return combo


def _choice(form: Form, draft: StepDraft) -> None:
    options = draft.choice.options
    for i, option in enumerate(options):
        name = f"Option {i + 1}"
        right = QCheckBox("Right")
        right.setAccessibleName(f"{name} is right")
        right.setChecked(option.right)
        right.toggled.connect(partial(form.set, option, "right"))
        text = form.line(option, "text", name, name, after=False)
        form.row(text, right, form.remover(options, i, name.lower()))
        _feedback(form, option, name)
    add = partial(form.add, options, Reply(), f"Option {len(options) + 1}")
    form.row(link("+ Option", add))


def _feedback(form: Form, reply: Reply, name: str) -> None:
    hint = "Feedback for whoever answers this"
    form.row(form.line(reply, "feedback", f"Feedback for {name.lower()}", hint, True), indent=24)
    form.column.addSpacing(4)


def _number(form: Form, draft: StepDraft) -> None:
    number = draft.number
    hint = "A number, or a sum of live numbers from Insert"
    form.row("Right answer", form.line(number, "value", "Right answer", hint, after=True))
    form.row("Give or take", form.line(number, "tolerance", "Tolerance", "1 % of the answer"))
    form.column.addSpacing(4)
    for i, mistake in enumerate(number.mistakes):
        name = f"Mistake {i + 1}"
        value = form.line(mistake, "text", name, "A likely wrong answer", after=True)
        form.row("If they answer", value, form.remover(number.mistakes, i, name.lower()))
        _feedback(form, mistake, name)
    add = partial(form.add, number.mistakes, Reply(), f"Mistake {len(number.mistakes) + 1}")
    form.row(link("+ Known mistake", add))


def _guess(form: Form, draft: StepDraft) -> None:
    guess = draft.guess
    form.row("Right x", form.line(guess, "x", "Right x", "A number, or one from Insert", True))
    form.row("Right y", form.line(guess, "y", "Right y", "Empty, to ask only for x", True))
    form.row("Close within", form.line(guess, "percent", "Tolerance", "5"), "% of each axis")


def _goal(form: Form, draft: StepDraft) -> None:
    goal = draft.goal
    hint = "A live number from Insert"
    form.row("Meter shows", form.line(goal, "value", "Meter shows", hint, after=False))
    form.row("Its label", form.line(goal, "label", "Meter’s label"))
    least = form.line(goal, "least", "At least")
    form.row("At least", least, "at most", form.line(goal, "most", "At most"))
    low = form.line(goal, "low", "Meter from", "Automatic")
    form.row("Meter from", low, "to", form.line(goal, "high", "Meter to", "Automatic"))


_KIND_FIELDS = {"choice": _choice, "number": _number, "guess": _guess, "goal": _goal}


def _tools(form: Form, tools: ToolsDraft, scene: Scene, title: str, otherwise: str) -> None:
    def limit(index: int) -> None:
        tools.limited = bool(index)
        form.reshaped.emit(title)

    def add(name: str) -> None:
        form.add(tools.controls, ControlDraft(name), "Add a control")

    form.row(title, _combo(title, [otherwise, "Only what I choose"], tools.limited, limit))
    if not tools.limited:
        return
    form.caption("On the plot")
    _drags(form, tools, scene)
    form.caption("Beside the plot")
    if tools.controls or tools.heading:
        form.row(form.line(tools, "heading", "Heading", "A heading, such as “Try it”"))
    for i, control in enumerate(tools.controls):
        name = control_title(control.name, TABS[scene.tab])
        shown = Label(clipped(name, 26))
        shown.setFixedWidth(180)
        label = form.line(control, "label", f"Label of {name}", "Another label")
        form.row(shown, label, form.remover(tools.controls, i, name))
    menu = QMenu(form)
    menu.aboutToShow.connect(lambda: offer_controls(menu, scene, add))
    button = menu_button("+ Control or readout ▾", menu, "link")
    button.setAccessibleName("Add a control")
    form.row(button)


def _drags(form: Form, tools: ToolsDraft, scene: Scene) -> None:
    def allow(name: str, on: bool) -> None:
        others = [other for other in tools.drag if other != name]
        form.set(tools, "drag", [*others, name] if on else others)

    grid = QGridLayout()
    for i, name in enumerate(dict.fromkeys([*offered_drags(scene), *tools.drag])):
        box = QCheckBox(_DRAG_TITLES.get(name, "Unknown"))
        box.setChecked(name in tools.drag)
        box.toggled.connect(partial(allow, name))
        grid.addWidget(box, i // 2, i % 2)
    form.column.addLayout(grid)
