"""The status bar's account of work in the background, with Cancel."""

from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QWidget

from gauss_desktop.ui.fields import tool_button
from gauss_desktop.ui.jobs import timer
from gauss_desktop.ui.session import Session


class Working(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.button = tool_button("Cancel", "link")
        self.bar.setFixedSize(120, 8)
        self.bar.setAccessibleName("Background work")
        self.button.setFixedHeight(20)
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 0, 0)
        line.addWidget(self.bar)
        line.addWidget(self.button)
        self.button.clicked.connect(self._toggle)
        self._clock = timer(self, 250, self._update, repeat=True)
        self.hide()

    def present(self) -> None:
        if not self.session.cache.pending:
            self._clock.stop()
            self._update()
        elif not self._clock.isActive():
            self._clock.start()

    def _update(self) -> None:
        pending = self.session.cache.pending
        halted = self.session.cache.halted
        if pending or halted or self.isVisible():
            self.setVisible(bool(pending or halted))
            self.bar.setVisible(bool(pending))
            self.bar.setValue(round(100 * min((job.share for job in pending), default=0)))
            self.button.setText("Cancel" if pending else "Resume the cancelled work")

    def _toggle(self) -> None:
        jobs = self.session.cache
        if jobs.pending:
            jobs.halt()
        else:
            jobs.resume()
        self.session.touch()
