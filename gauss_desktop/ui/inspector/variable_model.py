"""The Variables list as an item model. It reads a row only when the row is shown."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)

from gauss_desktop.data.terms import Dummies
from gauss_desktop.document.gaps import Gaps
from gauss_desktop.scenes.controls import Variable, VariableList
from gauss_desktop.scenes.typeset import percent
from gauss_desktop.ui.style import font
from gauss_desktop.ui.text import tip
from gauss_desktop.words import count, quoted

Index: TypeAlias = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

TICK, TYPE, NAME, MISSING, LOST, IMPORTANCE, MENU = range(7)
_TITLES = ("Used", "Type", "Variable", "missing", "lost", "importance", "Menu")
_SYMBOLS = {"number": "#", "category": "Aa", "text": "“ ”", "derived": "ƒ"}
_TYPES = {"number": "Number", "category": "Category", "text": "Text", "derived": "Derived term"}
_ROOT = QModelIndex()


class VariableModel(QAbstractTableModel):
    """`ticked` asks for a change. Until `settle`, the row shows the state that was asked for."""

    ticked = Signal(object, bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.control: VariableList | None = None
        self.rows: Sequence[Variable] = ()
        self.ranked = False
        self._ranks: dict[str, float] = {}
        self._wanted = ""
        self._largest = 0.0
        self._asked: dict[tuple[str, str], bool] = {}

    def present(self, control: VariableList) -> None:
        old = self.control
        self.control = control
        reweighed = old is None or old.importances != control.importances
        if reweighed:
            self._largest = max(control.importances.values(), default=0.0)
        if old is None or old.variables != control.variables:
            self._arrange()
        elif reweighed or old.gaps != control.gaps:
            self._refresh()

    def find(self, text: str) -> None:
        """List just the variables whose names hold this text, in any letter case."""
        self._wanted = text.strip().casefold()
        self._arrange()

    def rank(self, on: bool) -> None:
        """List the most important first, or else in the table's order.

        The order stays until it is asked for again, so that no row moves from under the pointer.
        """
        self.ranked = on
        listed = self.control.variables if on and self.control else ()
        self._ranks = {variable.name: self.bar(variable) for variable in listed}
        self._arrange()
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, IMPORTANCE, IMPORTANCE)

    def settle(self) -> None:
        self._asked.clear()
        self._refresh()

    def is_ticked(self, variable: Variable) -> bool:
        return self._asked.get((variable.name, variable.kind), variable.term is not None)

    def importance(self, variable: Variable) -> float | None:
        assert self.control is not None
        return self.control.importances.get(variable.term or variable.name)

    def bar(self, variable: Variable) -> float:
        """The importance as a share of the largest."""
        return (self.importance(variable) or 0.0) / (self._largest or 1.0)

    def _arrange(self) -> None:
        if self.control is None:
            return
        rows = self.control.variables
        if self._wanted:
            rows = [row for row in rows if self._wanted in row.name.casefold()]
        if self.ranked:
            rows = sorted(rows, key=self._rank_of, reverse=True)
        # Rows come and go at the end, as a reset would lose the view's place.
        before = len(self.rows)
        if len(rows) > before:
            self.beginInsertRows(_ROOT, before, len(rows) - 1)
            self.rows = rows
            self.endInsertRows()
        elif len(rows) < before:
            self.beginRemoveRows(_ROOT, len(rows), before - 1)
            self.rows = rows
            self.endRemoveRows()
        self.rows = rows
        self._refresh()

    def _rank_of(self, variable: Variable) -> float:
        """A term that was added since stands with its column."""
        column = variable.term.columns[0] if variable.term else variable.name
        return self._ranks.get(variable.name, self._ranks.get(column, 0.0))

    def _refresh(self) -> None:
        if self.rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, MENU))

    # Qt's interface

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(_TITLES)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsUserCheckable if index.column() == TICK else flags

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal or self.control is None:
            return None
        if role == Role.AccessibleTextRole:
            return _TITLES[section]
        if role == Role.DisplayRole and section in (MISSING, LOST, IMPORTANCE):
            return _TITLES[section]
        if role == Role.FontRole and section == IMPORTANCE and self.ranked:
            return font(11, bold=True)
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == Role.ToolTipRole:
            tips = {
                MISSING: "Rows without a value in the column.",
                LOST: "Rows that the column costs: they can be fitted without it, but not with it.",
                IMPORTANCE: f"{self.control.measure} The largest fills its bar. Click to sort.",
            }
            return tip(tips.get(section, ""))
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        variable = self.rows[index.row()]
        column = index.column()
        if role == Role.DisplayRole:
            return self._text(variable, column)
        if role == Role.CheckStateRole and column == TICK:
            return Qt.CheckState.Checked if self.is_ticked(variable) else Qt.CheckState.Unchecked
        if role == Role.ToolTipRole:
            return tip(self._sentence(variable, column))
        if role == Role.AccessibleTextRole:
            if column != TICK:
                return self._sentence(variable, column)
            parts = (self._sentence(variable, j) for j in (NAME, TYPE, LOST, IMPORTANCE))
            return ". ".join(part.partition("\n")[0].rstrip(".") for part in parts if part)
        return None

    def setData(self, index: Index, value: Any, role: int = 2) -> bool:
        if role != Role.CheckStateRole:
            return False
        variable = self.rows[index.row()]
        on = Qt.CheckState(value) == Qt.CheckState.Checked
        self._asked[variable.name, variable.kind] = on
        self.dataChanged.emit(index, self.index(index.row(), MENU))
        self.ticked.emit(variable, on)
        return True

    # Words

    def _gaps(self, variable: Variable) -> Gaps | None:
        assert self.control is not None
        gaps = self.control.gaps or {}
        if variable.kind != "derived":
            return gaps.get(variable.name)
        assert variable.term is not None
        columns = variable.term.columns
        return gaps.get(columns[0]) if len(columns) == 1 else None

    def _text(self, variable: Variable, column: int) -> str:
        gaps = self._gaps(variable)
        if column == MISSING and gaps:
            return _brief(gaps.missing)
        if column == LOST and gaps and gaps.lost:
            return f"−{_brief(gaps.lost)}"
        return {TYPE: _SYMBOLS[variable.kind], NAME: variable.name, MENU: "⋯"}.get(column, "")

    def _sentence(self, variable: Variable, column: int) -> str:
        assert self.control is not None
        used = variable.term is not None
        if column == NAME:
            return variable.name
        if column == TYPE and isinstance(term := variable.term, Dummies):
            return f"Category: {count(len(term.levels), 'level')}, against {quoted(term.levels[0])}"
        if column == TYPE:
            return _TYPES[variable.kind]
        if column in (MISSING, LOST) and (gaps := self._gaps(variable)):
            rows = count(gaps.lost, "row") if gaps.lost else "no row"
            cost = f"It alone costs the fit {rows}" if used else f"Ticking it costs {rows}"
            return f"{gaps.missing:,} missing. {cost}."
        if column == IMPORTANCE and (share := self.importance(variable)) is not None:
            effect = "Lost without it" if used else "Gained with it"
            return f"{effect}: {percent(share)}.\n{self.control.measure}"
        return "Terms, type and role" if column == MENU else ""


def _brief(n: int) -> str:
    if n < 1000:
        return str(n)
    return f"{n / 1000:.1f}k" if n < 9950 else f"{n / 1000:.0f}k"
