"""The Variables list, with the target and the Find box above it and the held-out error below."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from gauss_desktop.document import variables
from gauss_desktop.scenes.controls import Buttons, Cell, Variable, VariableList
from gauss_desktop.ui.changes import Changes
from gauss_desktop.ui.fields import Chooser, Label, tool_button
from gauss_desktop.ui.inspector.rows import ButtonsRow
from gauss_desktop.ui.inspector.variable_menus import VariableMenus, choose_target
from gauss_desktop.ui.inspector.variable_model import TICK
from gauss_desktop.ui.inspector.variable_table import VariableTable
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.text import tip

_MIN_SEARCHED = 6  # Fewer variables need no Find box.


class _FindBox(QLineEdit):
    """Esc empties it, and Down or Enter goes to what was found."""

    def __init__(self, table: VariableTable) -> None:
        super().__init__()
        self._table = table
        self.setObjectName("find")
        self.setAccessibleName("Find a variable")
        self.setPlaceholderText("Find…")
        self.setFixedWidth(96)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.textChanged.connect(table.variables.find)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return super().event(event)
        pressed = event.type() == QEvent.Type.KeyPress
        if event.key() == Qt.Key.Key_Escape:
            event.accept()  # Taken from the window's shortcut too.
            if pressed:
                self.clear()
            return True
        if pressed and event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._table.setCurrentIndex(self._table.variables.index(0, TICK))
            self._table.setFocus(Qt.FocusReason.TabFocusReason)
            return True
        return super().event(event)


class VariablesView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.changes = Changes(session, self)
        self.table = VariableTable()
        self.role = Label(muted=True)
        self.target = Chooser()
        self.target_menu = tool_button("⋯", "quiet")
        self.finder = _FindBox(self.table)
        self.buttons = ButtonsRow(session)
        self.held_out = Label()
        self._menus = VariableMenus(session, self.changes, self.table.variables, self)
        self._shown: tuple[Sequence[Variable], str] = (), ""
        self._identity = ""
        self._lay_out()
        self.target.chosen.connect(self._choose_target)
        self.target_menu.clicked.connect(self._open_target_menu)
        self.table.variables.ticked.connect(self._tick)
        self.table.menu_wanted.connect(self._open_menu)
        self.changes.idle.connect(self._settle)

    def _lay_out(self) -> None:
        self.role.setMinimumWidth(44)
        self.target_menu.setAccessibleName("The target’s type and functions")
        self.target_menu.setToolTip(self.target_menu.accessibleName())
        self.held_out.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._top = QWidget()
        top = QHBoxLayout(self._top)
        top.setContentsMargins(0, 0, 0, 0)
        top.setSpacing(2)
        for widget in (self.role, self.target, self.target_menu):
            top.addWidget(widget)
        top.addStretch()
        top.addWidget(self.finder)
        bottom = QHBoxLayout()
        bottom.setContentsMargins(0, 6, 4, 0)
        bottom.addWidget(self.buttons, 1)
        bottom.addWidget(self.held_out)
        stack = QVBoxLayout(self)
        stack.setContentsMargins(0, 0, 0, 0)
        stack.setSpacing(2)
        stack.addWidget(self._top)
        stack.addWidget(self.table)
        stack.addLayout(bottom)

    def present(self, control: VariableList) -> None:
        study = self.session.study
        table = self.table
        if self._identity != study.schema.identity:
            self._identity = study.schema.identity
            self._shown = (), ""
            self.finder.clear()
            table.variables.rank(False)
            table.show_gaps(False)
            table.scrollToTop()
        if table.theme != self.session.theme:
            table.theme = self.session.theme
            table.viewport().update()
        table.variables.present(control)
        if control.gaps is not None:
            table.show_gaps(bool(control.gaps.keys() - {study.schema.target}))
        if self._shown != (control.variables, control.target):
            table.make_room(len(control.variables))
            if len(control.variables) == len(self._shown[0]) + 1:
                table.reveal_other_than({variable.name for variable in self._shown[0]})
            self._shown = control.variables, control.target
            self._present_target(control)
        self.buttons.present(Buttons(control.buttons))
        self._present_held_out(control.held_out)

    def _present_target(self, control: VariableList) -> None:
        study = self.session.study
        schema = study.schema
        options = {name: name for name in study.dataset.columns if name != schema.groups}
        self.role.setText(control.role)
        self.target.setAccessibleName(control.role)
        self.target.present(options | {schema.target: control.target}, schema.target)
        self.target_menu.setVisible(study.measured or schema.regression)
        self.finder.setVisible(len(control.variables) >= _MIN_SEARCHED or bool(self.finder.text()))

    def _present_held_out(self, cell: Cell) -> None:
        if (cell.text, tip(cell.tip)) != (self.held_out.text(), self.held_out.toolTip()):
            role = QPalette.ColorRole
            self.held_out.setText(cell.text)
            self.held_out.setToolTip(tip(cell.tip))
            self.held_out.setForegroundRole(
                role.PlaceholderText if cell.style == "muted" else role.WindowText
            )

    def _tick(self, variable: Variable, on: bool) -> None:
        name = variable.name
        if variable.kind == "derived":
            assert variable.term is not None
            term = variable.term
        else:
            term = variables.plain_term(self.session.study.dataset.columns[name])
        if on:
            self.changes.make(f"Tick {name}", partial(variables.with_added, terms=[term]))
        else:
            self.changes.make(f"Untick {name}", partial(variables.without_terms, terms=[term]))

    def _settle(self) -> None:
        self.session.flush()
        self.table.variables.settle()

    def _choose_target(self, name: str) -> None:
        self.changes.make(f"Predict {name}", partial(choose_target, name))

    def _open_target_menu(self) -> None:
        corner = self.target_menu.rect().bottomLeft()
        self._menus.for_target().popup(self.target_menu.mapToGlobal(corner))

    def _open_menu(self, variable: Variable, at: QPoint, for_type: bool) -> None:
        menus = self._menus
        (menus.for_type(variable) if for_type else menus.for_variable(variable)).popup(at)
