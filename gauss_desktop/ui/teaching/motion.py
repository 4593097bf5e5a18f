"""Move one scene of a lesson into the next."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEasingCurve, QEvent, QObject, QVariantAnimation
from PySide6.QtGui import QGuiApplication

from gauss_desktop.document import edits
from gauss_desktop.document.lesson import Range, Scene
from gauss_desktop.document.study import Study
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.teaching.transitions import transition
from gauss_desktop.ui.session import Session

_MILLISECONDS = 700
_INPUT = (
    QEvent.Type.MouseButtonPress,
    QEvent.Type.KeyPress,
    QEvent.Type.Shortcut,
    QEvent.Type.Wheel,
)


class Motion(QVariantAnimation):
    """The new scene is staged at once, and the way there is a preview that any input ends."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.enabled = True
        self.setDuration(_MILLISECONDS)
        self.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self._between: Callable[[float], Study] | None = None
        self._target = session.study
        self._ranges: tuple[Range, Range] | None = None
        self._key = ""
        self._kept: Range | None = None
        self.valueChanged.connect(self._show)
        self.finished.connect(self.finish)

    @property
    def moving(self) -> bool:
        return self._between is not None

    def go_to(self, scene: Scene) -> None:
        self.finish()
        session = self.session
        before = session.frame()
        start = self._range(before)[1]
        session.stage(scene)
        after = session.frame()
        between = transition(before, after) if self.enabled else None
        if between is None or before.state.study is scene.study:
            return
        end = self._range(after)[1]
        self._target = session.study
        session.preview(edits.become(between(0)))
        self._key = self._range(session.frame())[0]
        self._kept = session.ranges.get(self._key)
        self._ranges = (start, end) if start and end and self._key else None
        self._between = between
        if application := QGuiApplication.instance():
            application.installEventFilter(self)
        self.start()
        self._show(0)

    def finish(self) -> None:
        if self._between is None:
            return
        self._between = None
        self.stop()
        if application := QGuiApplication.instance():
            application.removeEventFilter(self)
        if self._kept:
            self.session.set_range(self._key, self._kept)
        else:
            self.session.forget_range(self._key)
        self.session.cancel()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self.finish()
        return False

    def _show(self, share: float) -> None:
        if self.session.study is not self._target:
            self.finish()
        if self._between is None:
            return
        self.session.preview(edits.become(self._between(share)))
        if self._ranges:
            start, end = np.array(self._ranges)
            self.session.set_range(self._key, tuple((start + share * (end - start)).tolist()))

    def _range(self, frame: Frame) -> tuple[str, Range | None]:
        """The key and the limits of the main plot."""
        plot = TABS[self.session.tab].main(frame)[0]
        plot = plot.ground or plot
        if plot.key is None or plot.tile:
            return "", None
        return plot.key, self.session.ranges.get(plot.key) or plot.home()
