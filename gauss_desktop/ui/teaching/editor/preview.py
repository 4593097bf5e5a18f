"""Beside the fields: a step's scene, and its text as a student will read it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from gauss_desktop.scenes.theme import Theme
from gauss_desktop.teaching.drafts import SceneRole, StepDraft
from gauss_desktop.teaching.prose import Paragraph
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.teaching.editor.form import link
from gauss_desktop.ui.teaching.editor.thumbnails import SIZE, Thumbnails
from gauss_desktop.ui.teaching.prose_view import ProseView

_TITLES = {"scene": "Scene", "result": "Result scene", "solution": "Solution"}
_ABSENT = {
    "result": "The scene stays as the student left it.",
    "solution": "Show the answer will leave the goal unmet.",
}


def scrolling() -> QScrollArea:
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


class SceneCard(QWidget):
    """One of a step's scenes. Each signal carries its role."""

    visit = Signal(str)
    capture = Signal(str)
    remove = Signal(str)

    def __init__(self, role: SceneRole) -> None:
        super().__init__()
        self.role = role
        self.picture = Label()
        self.picture.setFixedSize(SIZE)
        self.absent = Label(_ABSENT.get(role, ""), muted=True, wrap=True)
        name = _TITLES[role].lower()
        self.go = link("", partial(self.visit.emit, role), f"Go to the {name}")
        self.go.setToolTip("Change it in the main window. Your own work is set aside meanwhile.")
        take = link("Use the screen", partial(self.capture.emit, role), f"Screen as the {name}")
        take.setToolTip("Use what the main window shows now.")
        self.drop = link("×", partial(self.remove.emit, role), f"Remove the {name}")
        self.drop.setObjectName("quiet")
        links = QHBoxLayout()
        links.addWidget(self.go)
        links.addWidget(take)
        links.addStretch()
        links.addWidget(self.drop)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(Label(_TITLES[role], muted=True))
        column.addWidget(self.picture)
        column.addWidget(self.absent)
        column.addLayout(links)

    def present(self, draft: StepDraft, pictures: Thumbnails) -> None:
        if scene := getattr(draft, self.role):
            self.picture.setPixmap(pictures.picture(scene))
        self.picture.setVisible(bool(scene))
        self.absent.setVisible(not scene)
        self.go.setText("Go to this scene" if scene else "Set one up")
        self.drop.setVisible(bool(scene) and self.role != "scene")


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cards = [SceneCard("scene"), SceneCard("solution"), SceneCard("result")]
        self.caption = Label("As it reads", muted=True)
        self.text = ProseView()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 6, 0, 0)
        column.setSpacing(8)
        for part in (*self.cards, self.caption, self.text):
            column.addWidget(part)
        column.addStretch()

    def present(
        self,
        draft: StepDraft,
        result: bool,
        text: Sequence[Paragraph],
        pictures: Thumbnails,
        theme: Theme,
    ) -> None:
        """Show the step's `result`, or else its question."""
        shown = {"scene": not result, "result": result, "solution": result and draft.kind == "goal"}
        for card in self.cards:
            card.setVisible(shown[card.role])
            card.present(draft, pictures)
        self.caption.setVisible(bool(text))
        self.text.present(text, 13, SIZE.width(), theme.ink)
