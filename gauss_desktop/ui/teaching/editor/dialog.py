"""Make a lesson of one's own. Every change goes into the project at once, so none is lost."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.document.lesson import Lesson, Scene
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.teaching.drafts import SceneRole, StepDraft
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.menus import menu_button
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.teaching.editor import pages, thumbnails
from gauss_desktop.ui.teaching.editor.form import Field, Form, link
from gauss_desktop.ui.teaching.editor.offers import offer_insertions
from gauss_desktop.ui.teaching.editor.preview import Preview, scrolling
from gauss_desktop.ui.teaching.editor.reviews import Reviews
from gauss_desktop.ui.teaching.editor.scene_bar import SceneBar
from gauss_desktop.ui.teaching.editor.step_list import StepList
from gauss_desktop.ui.teaching.player import Player
from gauss_desktop.ui.text import literal

_PAGES = {
    "Question": pages.question_page,
    "Controls": pages.controls_page,
    "Result": pages.result_page,
}
_UNTITLED = "My lesson"
_MAX_WARNINGS = 3


class LessonEditor(QDialog):
    """A window keeps its editor, which holds the drafts for as long as their lesson is open."""

    share = Signal()

    def __init__(self, parent: QWidget, session: Session, player: Player, bar: SceneBar) -> None:
        super().__init__(parent)
        self.setWindowTitle("My lesson")
        self.resize(QSize(1040, 620).boundedTo(self.screen().availableSize() - QSize(20, 50)))
        self.session = session
        self.player = player
        self.bar = bar
        self.drafts: list[StepDraft] = []
        self.row = -1
        self.pictures = thumbnails.Thumbnails(self)
        self.reviews = Reviews(self)
        self.title = QLineEdit()
        self.title.setAccessibleName("Title")
        self.title.setPlaceholderText("The lesson’s title")
        self.list = StepList()
        self.tabs = QTabBar()
        self.form = Form()
        self.preview = Preview()
        self.warnings = Label(wrap=True)
        self.undo_button = link("", self._undo)
        self._insertions = QMenu(self)
        self._insert = menu_button("Insert ▾", self._insertions, "link")
        self._insert.setToolTip("A live number, or mathematics")
        self._insert.setShortcut("Ctrl+I")
        self._fields = scrolling()
        self._field: Field | None = None
        self._lesson: Lesson | None = None
        self._undoable: list[tuple[str, StepDraft, Callable[[], object]]] = []
        self._previewed: Lesson | None = None
        self._need_step: list[QWidget] = []
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        self.tabs.setObjectName("listings")
        self.tabs.setDrawBase(False)
        for name in _PAGES:
            self.tabs.addTab(name)
        add = link("+ Step", self.add_step, "Add the screen as a step")
        add.setToolTip("Add what the main window shows now.")
        order = [
            link("↑", lambda: self._move(self.row - 1), "Move up"),
            link("↓", lambda: self._move(self.row + 1), "Move down"),
            link("Remove", self._remove, "Remove the step"),
        ]
        left = QVBoxLayout()
        left.addWidget(self.title)
        left.addWidget(self.list)
        left.addLayout(_row(add, None, *order))
        self.title.setFixedWidth(230)
        self.list.setFixedWidth(230)
        self.warnings.setObjectName("warnings")
        middle = QVBoxLayout()
        middle.addLayout(_row(self.tabs, None, self._insert))
        middle.addWidget(self._fields, 1)
        middle.addWidget(self.warnings)
        right = scrolling()
        right.setWidget(self.preview)
        right.setFixedWidth(thumbnails.SIZE.width() + 14)
        columns = QHBoxLayout()
        columns.setSpacing(16)
        columns.addLayout(left)
        columns.addLayout(middle, 1)
        columns.addWidget(right)
        for column in (left, middle):
            column.setSpacing(6)
        play = _button("Preview from this step", self._play)
        share = _button("Share…", self._share)
        done = _button("Done", self.accept)
        done.setObjectName("primary")
        page = QVBoxLayout(self)
        page.addLayout(columns, 1)
        page.addLayout(_row(self.undo_button, None, play, share, done))
        self._need_step = [*order, self.tabs, self.preview, play, share]
        self._tab_stops = [self.title, self.list, add, *order, self.tabs, self._insert]

    def _connect(self) -> None:
        self.title.textEdited.connect(self._store)
        self.list.currentRowChanged.connect(self._select)
        self.list.dragged.connect(self._move)
        self.tabs.currentChanged.connect(lambda: self._build())
        self._insertions.aboutToShow.connect(self._offer)
        self.pictures.arrived.connect(self._present)
        self.reviews.arrived.connect(self._present)
        for card in self.preview.cards:
            card.visit.connect(self._visit)
            card.capture.connect(lambda role: self._set_scene(role, self.session.scene()))
            card.remove.connect(lambda role: self._set_scene(role, None))
        self.finished.connect(self.pictures.stop)
        self.finished.connect(self.reviews.stop)
        self.bar.finished.connect(self.edit)
        self.player.left.connect(self._end_preview, Qt.ConnectionType.QueuedConnection)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    @property
    def draft(self) -> StepDraft:
        return self.drafts[self.row]

    def edit(self, add_step: bool = False) -> None:
        """Open, perhaps with the screen as a new step. A scene that is being changed gives way."""
        screen = self.session.scene()
        self.bar.end(keep=not add_step)
        self._previewed = None
        lesson = self.session.lesson
        if lesson is not self._lesson:
            self._lesson = lesson
            self.drafts = [StepDraft.of(step) for step in lesson.steps]
            self.row = 0 if self.drafts else -1
            self.title.setText(lesson.title)
            self._undoable.clear()
        self.open()
        self.reviews.renew(self.drafts)
        if add_step:
            self._add(screen)
        else:
            self._build()
            self.list.setFocus()

    # Steps

    def add_step(self) -> None:
        self._add(self.session.scene())

    def _add(self, scene: Scene) -> None:
        self.drafts.append(StepDraft(scene))
        self.row = len(self.drafts) - 1
        self.tabs.setCurrentIndex(0)
        self._reshape("Text")

    def _select(self, row: int) -> None:
        if row >= 0:
            self.row = row
            self._build()

    def _move(self, row: int) -> None:
        if 0 <= row < len(self.drafts):
            self.drafts.insert(row, self.drafts.pop(self.row))
            self.row = row
            self._store()

    def _remove(self) -> None:
        put_back = partial(self.drafts.insert, self.row, self.draft)
        self._remember(f"removing step {self.row + 1}", put_back)
        del self.drafts[self.row]
        self.row = min(self.row, len(self.drafts) - 1)
        self._reshape()

    def _remember(self, name: str, undo: Callable[[], object]) -> None:
        self._undoable.append((name, self.draft, undo))

    def _undo(self) -> None:
        _, draft, undo = self._undoable.pop()
        undo()
        self.row = self.drafts.index(draft)
        self._reshape()

    # Scenes

    def _set_scene(self, role: SceneRole, scene: Scene | None) -> None:
        self._remember_scene(role)
        setattr(self.draft, role, scene)
        self._reshape()

    def _remember_scene(self, role: SceneRole) -> None:
        restore = partial(setattr, self.draft, role, getattr(self.draft, role))
        self._remember(f"the change to step {self.row + 1}’s {role}", restore)

    def _visit(self, role: SceneRole) -> None:
        draft = self.draft

        def keep(scene: Scene) -> None:
            setattr(draft, role, scene)
            self._store()

        def restore() -> None:
            self._undoable.pop()[2]()
            self._store()

        self._remember_scene(role)
        self.accept()
        self.player.leave()
        name = f"the {role} of step {self.row + 1}"
        self.bar.begin(name, getattr(draft, role) or draft.scene, keep, restore)

    def _play(self) -> None:
        self.accept()
        self._previewed = self.session.lesson
        self.player.start(self._previewed, self.row)

    def _end_preview(self, lesson: Lesson) -> None:
        """Come back, unless something else has taken the window."""
        ours = lesson is self._previewed and lesson is self.session.lesson
        if ours and not self.session.is_aside and not QApplication.activeModalWidget():
            self.edit()

    def _share(self) -> None:
        self.accept()
        self.share.emit()

    # Fields

    def _store(self) -> None:
        title = self.title.text().strip() or (_UNTITLED if self.drafts else "")
        self._lesson = Lesson(title, tuple(draft.step() for draft in self.drafts))
        self.session.set_lesson(self._lesson)
        if self.isVisible():
            self.reviews.renew([self.draft] if self.drafts else [])
            self._present()

    def _reshape(self, focus: str = "") -> None:
        self._store()
        scrolled = self._fields.verticalScrollBar().value()
        self._build()
        self._fields.verticalScrollBar().setValue(scrolled)
        for widget in self.form.findChildren(QWidget):
            if focus and widget.accessibleName() == focus:
                widget.setFocus()
                self._fields.ensureWidgetVisible(widget, 0, 70)

    def _build(self) -> None:
        if self.form.isAncestorOf(self.focusWidget()):
            self.tabs.setFocus()
        if old := self._fields.takeWidget():
            old.deleteLater()  # One of its widgets may be sending the signal that led here.
        if self.drafts:
            self.form = list(_PAGES.values())[self.tabs.currentIndex()](self.draft)
        else:
            self.form = Form()
            self.form.caption("Set up a scene in the main window, and add it with + Step.")
        self.form.changed.connect(self._store)
        self.form.reshaped.connect(self._reshape)
        self.form.undoable.connect(self._remember)
        self._fields.setWidget(self.form)
        self.form.show()
        self._field = next(iter(self.form.live), None)
        self._insert.setVisible(self._field is not None)
        stops = [*self._tab_stops, *self.form.tab_stops()]
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)
        scenes = [*self.draft.step().scenes, *(d.scene for d in self.drafts)] if self.drafts else []
        self.pictures.want(scenes, self.session.theme)
        self._present()

    def _follow_focus(self, _: QWidget | None, now: QWidget | None) -> None:
        if isinstance(now, Field) and now in self.form.live:
            self._field = now

    def _offer(self) -> None:
        field = self._field
        assert field is not None

        def insert(text: str) -> None:
            if isinstance(field, QLineEdit):
                field.insert(text)
            else:
                field.insertPlainText(text)
            field.setFocus()

        step = self.draft.step()
        scene = step.answered_scene if self.form.live[field] else step.scene
        offer_insertions(self._insertions, scene, insert)

    def _warnings_for(self, draft: StepDraft) -> list[str]:
        return draft.faults() + self.reviews.of(draft).warnings

    def _present(self) -> None:
        warned = {draft for draft in self.drafts if self._warnings_for(draft)}
        self.list.present(self.drafts, self.row, self.pictures, warned)
        for widget in self._need_step:
            widget.setVisible(bool(self.drafts))
        self.undo_button.setVisible(bool(self._undoable))
        if self._undoable:
            self.undo_button.setText(literal(f"Undo {clipped(self._undoable[-1][0], 50)}"))
        warnings = self._warnings_for(self.draft) if self.drafts else []
        self.warnings.setText("\n".join(clipped(w, 160) for w in warnings[:_MAX_WARNINGS]))
        self.warnings.setVisible(bool(warnings))
        if self.drafts:
            result = self.tabs.tabText(self.tabs.currentIndex()) == "Result"
            review = self.reviews.of(self.draft)
            text = review.result if result else review.question
            self.preview.present(self.draft, result, text, self.pictures, self.session.theme)


def _button(text: str, run: Callable[[], None]) -> QPushButton:
    button = QPushButton(text)
    button.setAutoDefault(False)  # Enter in a field must not close the dialog.
    button.clicked.connect(run)
    return button


def _row(*widgets: QWidget | None) -> QHBoxLayout:
    """None is the space that stretches."""
    row = QHBoxLayout()
    for widget in widgets:
        if widget is None:
            row.addStretch()
        else:
            row.addWidget(widget)
    return row
