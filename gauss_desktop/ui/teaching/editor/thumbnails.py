"""Small pictures of scenes, worked out one at a time off the UI thread."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QSize, Signal
from PySide6.QtGui import QPixmap

from gauss_desktop.document.lesson import Scene
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.scenes.theme import LIGHT, Theme
from gauss_desktop.teaching.marking import scene_frame
from gauss_desktop.ui.canvas import figure
from gauss_desktop.ui.jobs import LONG_POOL, Job, timer
from gauss_desktop.ui.style import colour

SIZE = QSize(280, 175)
_PAGE = QSize(560, 350)


def _compose(scene: Scene, theme: Theme) -> figure.Figure:
    frame = Frame.of(replace(scene_frame(scene).state, theme=theme))
    square = bool(scene.study.view.equal_aspect)
    return figure.compose(TABS[scene.tab], frame, scene.ranges, _PAGE, square, figure.Options())


class Thumbnails(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pictures: dict[Scene, QPixmap] = {}
        self._wanted: list[Scene] = []
        self._theme = LIGHT
        self._job: tuple[Scene, Job[figure.Figure]] | None = None
        self._poll = timer(self, 20, self._work, repeat=True)

    @property
    def busy(self) -> bool:
        return self._poll.isActive()

    def picture(self, scene: Scene) -> QPixmap:
        """Blank until it has arrived."""
        if scene in self._pictures:
            return self._pictures[scene]
        blank = QPixmap(SIZE)
        blank.fill(colour(self._theme.wash))
        return blank

    def want(self, scenes: Iterable[Scene], theme: Theme) -> None:
        """Make these in order, and forget all others."""
        self._wanted = list(scenes)
        kept = self._wanted if theme is self._theme else []
        self._pictures = {s: picture for s, picture in self._pictures.items() if s in kept}
        self._theme = theme
        self._poll.start()

    def stop(self) -> None:
        self._poll.stop()
        if self._job:
            self._job[1].cancel()
        self._job = None

    def _work(self) -> None:
        if self._job is None:
            scene = next((s for s in self._wanted if s not in self._pictures), None)
            if scene is None:
                self.stop()
            else:
                work = partial(_compose, scene, self._theme)
                self._job = scene, Job(work, lambda: None, LONG_POOL)
        elif self._job[1].future.done():
            scene, job = self._job
            self._job = None
            self._pictures[scene] = self.picture(scene)  # So that a failure is not repeated.
            picture = QPixmap.fromImage(figure.image(job.future.result(), _PAGE))
            picture.setDevicePixelRatio(_PAGE.width() / SIZE.width())
            self._pictures[scene] = picture
            self.arrived.emit()
