"""Practice. It has a window of its own, so no problem ever enters the user's project."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QPalette, QResizeEvent, QShortcut
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.refusal import Refusal
from gauss_desktop.teaching.practice.attempt import Attempt
from gauss_desktop.teaching.practice.kinds import KINDS, TAB_KINDS, Number
from gauss_desktop.teaching.practice.pictures import solved_plots, stated_plots
from gauss_desktop.teaching.practice.problem import MADE_UP
from gauss_desktop.ui.canvas.plot_view import PlotView
from gauss_desktop.ui.fields import Chooser, Label
from gauss_desktop.ui.inspector.control_list import GUTTER
from gauss_desktop.ui.inspector.derivation import plain_text
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import font
from gauss_desktop.ui.teaching import blocks
from gauss_desktop.ui.teaching.block_view import BlockView
from gauss_desktop.ui.teaching.practice_panel import PracticePanel
from gauss_desktop.ui.teaching.prose_view import ProseView


def show_practice(window: QWidget, session: Session) -> None:
    """A problem that is under way is kept. Otherwise one is made to suit the tab."""
    practice = window.findChild(Practice)
    if practice is None:
        practice = Practice(window, session)
    elif not practice.isVisible() and not practice.attempt.under_way:
        practice.start_kind(TAB_KINDS[session.tab])
    practice.setWindowState(practice.windowState() & ~Qt.WindowState.WindowMinimized)
    practice.show()
    practice.raise_()
    practice.activateWindow()


class Practice(QWidget):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self._session = session
        self.kind = Chooser()
        self.kind.setAccessibleName("Kind of problem")
        self.kind.setFont(font(16, bold=True))
        self.number = QLineEdit()
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.number.setObjectName("text")
        self.number.setAccessibleName("Problem number")
        self.number.setToolTip("Type a number to get that problem, on any computer.")
        self.number.setFixedWidth(84)
        self.another = QPushButton("&New problem")
        self.fault = Label(wrap=True)
        self.fault.setForegroundRole(QPalette.ColorRole.BrightText)
        self.statement = ProseView()
        self.data = BlockView("The problem’s data")
        self.plot = PlotView("The model is drawn here once every step is done.")
        self.panel = PracticePanel(session.theme)
        self._lay_out()
        self.resize(window.size())

        self.kind.chosen.connect(self.start_kind)
        self.number.returnPressed.connect(self._open_typed)
        self.number.editingFinished.connect(self._show_number)
        self.another.clicked.connect(self._start_another)
        self.panel.another_wanted.connect(self._start_another)
        self.panel.finished.connect(self._present_plot)
        self.panel.leave.clicked.connect(self.close)
        QShortcut(QKeySequence.StandardKey.Close, self).activated.connect(self.close)
        session.changed.connect(self._follow_theme)
        self.start_kind(TAB_KINDS[session.tab])

    @property
    def attempt(self) -> Attempt:
        return self.panel.attempt

    def _lay_out(self) -> None:
        bar = QHBoxLayout()
        bar.addWidget(self.kind)
        bar.addStretch()
        for widget in (Label("Problem", muted=True), self.number, self.another):
            bar.addWidget(widget)
        problem = QVBoxLayout()
        problem.setContentsMargins(GUTTER, 12, GUTTER, 10)
        problem.setSpacing(8)
        problem.addLayout(bar)
        for part in (self.fault, self.statement, self.data):
            problem.addWidget(part)
        problem.addWidget(self.plot, 1)
        problem.addWidget(Label(MADE_UP, muted=True))
        whole = QHBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(0)
        whole.addLayout(problem, 1)
        whole.addWidget(self.panel)
        # The statement is as wide as the window was, and must not stop it from shrinking.
        whole.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setMinimumSize(960, 540)

    def start(self, number: Number) -> None:
        panel = self.panel
        panel.start(Attempt(number))
        self.setWindowTitle(f"Practice {number} – Gauss Desktop")
        self.kind.present({key: kind.title for key, kind in KINDS.items()}, number.kind)
        self.fault.hide()
        self._show_number()
        self._present_statement()
        self._present_plot()
        steps = [stop for card in panel.cards for stop in (*card.inputs, card.unfold)]
        stops = [self.kind, self.number, self.another, *steps, panel.go, panel.help, panel.leave]
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)

    def start_kind(self, kind: int) -> None:
        self.start(Number.fresh(kind))

    def _start_another(self) -> None:
        self.start_kind(self.attempt.number.kind)

    def _show_number(self) -> None:
        self.number.setText(str(self.attempt.number))

    def _open_typed(self) -> None:
        if not self.number.isModified():
            return
        try:
            self.start(Number.parse(self.number.text()))
        except Refusal as refusal:
            self.fault.setText(str(refusal))
            self.fault.show()

    def _present_statement(self) -> None:
        problem = self.attempt.problem
        statement = problem.statement
        theme = self.panel.theme
        width = self.width() - self.panel.width() - 2 * GUTTER
        self.statement.present(problem.prose(statement.text), 14, width, theme.ink)
        spoken = [*map(", ".join, statement.table), *map(plain_text, statement.given)]
        self.data.present(blocks.data(statement, width - 1, theme), "\n".join(spoken))

    def _present_plot(self) -> None:
        plots = solved_plots if self.attempt.finished else stated_plots
        self.plot.present(plots(self.attempt.problem, self.panel.theme), self.panel.theme)

    def _follow_theme(self) -> None:
        if self._session.theme is not self.panel.theme:
            self.panel.theme = self._session.theme
            self.panel.present()
            self._present_statement()
            self._present_plot()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._present_statement()
