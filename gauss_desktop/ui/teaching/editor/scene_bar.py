"""The strip over the window while an author changes one of a lesson's scenes."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QSizePolicy

from gauss_desktop.document.lesson import Scene
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.session import Session


class _Visit(NamedTuple):
    keep: Callable[[Scene], None]
    restore: Callable[[], None]


class SceneBar(QFrame):
    """The bar for editing a scene. Each change goes into the lesson at once, so none is lost."""

    finished = Signal()

    def __init__(self, session: Session, is_playing: Callable[[], bool]) -> None:
        super().__init__()
        self.setObjectName("visit")
        self.session = session
        self.text = Label()
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        discard = QPushButton("Discard changes")
        done = QPushButton("Keep this scene")
        done.setObjectName("primary")
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 5, 14, 5)
        row.addWidget(self.text, 1)
        row.addWidget(discard)
        row.addWidget(done)
        self._is_playing = is_playing
        self._visit: _Visit | None = None
        self._seen = session.tab, session.study
        discard.clicked.connect(lambda: self._finish(keep=False))
        done.clicked.connect(lambda: self._finish(keep=True))
        session.changed.connect(self._follow)
        self.hide()

    def begin(
        self, name: str, scene: Scene, keep: Callable[[Scene], None], restore: Callable[[], None]
    ) -> None:
        """`keep` stores a changed scene, and `restore` takes back all that it stored."""
        self.session.set_aside()
        self.session.stage(scene)
        self._visit = _Visit(keep, restore)
        self._seen = scene.tab, scene.study
        self.text.setText(f"You are changing {name}. Your own work is set aside, and comes back.")
        self.show()

    def end(self, keep: bool) -> None:
        """Give the window back to the author's own work."""
        if visit := self._visit:
            if keep:
                visit.keep(self.session.scene())
            else:
                visit.restore()
            self._forget()
            self.session.take_back()

    def _finish(self, keep: bool) -> None:
        self.end(keep)
        self.finished.emit()

    def _forget(self) -> None:
        self._visit = None
        self.hide()

    def _follow(self) -> None:
        session = self.session
        if self._visit is None:
            return
        if self._is_playing() or not session.is_aside:  # A lesson or a file has taken the screen.
            self._forget()
        elif not session.live and self._seen != (session.tab, session.study):
            self._seen = session.tab, session.study
            self._visit.keep(session.scene())
