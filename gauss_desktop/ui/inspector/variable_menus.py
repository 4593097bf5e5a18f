"""The menus of the Variables list: a column's terms, type and role, and the target's."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from gauss_desktop.data.columns import CategoryColumn, TextColumn
from gauss_desktop.data.terms import Product, Term, Transformed, Words, factors_of
from gauss_desktop.data.transforms import LOG, SQRT, Transform, power
from gauss_desktop.document import variables
from gauss_desktop.document.study import Study
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.controls import Variable
from gauss_desktop.scenes.typed import parse
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.ui.changes import Change, Changes
from gauss_desktop.ui.inspector.variable_model import VariableModel
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.text import literal
from gauss_desktop.words import listed, matches, quoted

_FUNCTIONS = {"Logarithm": LOG, "Square root": SQRT, "Square": power(2)}
_POWERS = {"Cube": power(3), "Reciprocal": power(-1)}
_MAX_PARTNERS = 20


def choose_target(name: str, study: Study) -> Study:
    return variables.with_target(study, name, variables.suggests_regression(study, name))


class VariableMenus:
    def __init__(
        self, session: Session, changes: Changes, model: VariableModel, parent: QWidget
    ) -> None:
        self._session = session
        self._changes = changes
        self._model = model
        self._parent = parent

    def for_type(self, variable: Variable) -> QMenu:
        if variable.kind == "derived":
            return self.for_variable(variable)
        menu = self._menu()
        self._add_types(menu, variable)
        return menu

    def for_variable(self, variable: Variable) -> QMenu:
        menu = self._menu()
        name = variable.name
        if variable.kind == "derived":
            assert variable.term is not None
            remove = partial(variables.without_terms, terms=[variable.term])
            self._add(menu, "Remove", f"Remove {name}", remove)
            self._add_products(menu, variable.term)
            return menu
        study = self._session.study
        column = study.dataset.columns[name]
        if variable.kind == "number":
            self._add_functions(menu, partial(self._transform, name))
        if variable.kind != "text":
            self._add_products(menu, variables.plain_term(column))
        if isinstance(column, CategoryColumn):
            self._add_references(menu, column)
            self._add_merges(menu, column)
        menu.addSeparator()
        self._add_types(menu, variable)
        menu.addSeparator()
        self._add(menu, "Use as the target", f"Predict {name}", partial(choose_target, name))
        if study.measured:
            naming = study.schema.row_names == name
            change = partial(variables.with_row_names, name="" if naming else name)
            self._add(menu, "Use as row names", "Row names", change, naming)
        menu.addSeparator()
        self._add_lists(menu, variable)
        return menu

    def for_target(self) -> QMenu:
        menu = self._menu()
        schema = self._session.study.schema
        if schema.regression:
            self._add_functions(menu, self._transform_response)
            if schema.target_transform:
                menu.addAction("As measured", partial(self._transform_response, None))
            menu.addSeparator()
        for text, regression in (("Number (regression)", True), ("Category (classes)", False)):
            change = partial(variables.with_target, name=schema.target, regression=regression)
            self._add(menu, text, "Target’s type", change, regression == schema.regression, True)
        if not schema.regression:
            self._add_merges(
                menu, self._session.study.dataset.column(schema.target, CategoryColumn)
            )
        return menu

    def _menu(self) -> QMenu:
        menu = QMenu(self._parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _add(
        self,
        menu: QMenu,
        text: str,
        step: str,
        change: Change,
        checked: bool | None = None,
        exclusive: bool = False,
    ) -> None:
        """Choosing an `exclusive` item that is checked already does nothing."""
        action = menu.addAction(literal(clipped(text, 40)))
        action.setCheckable(checked is not None)
        action.setChecked(bool(checked))
        if not (exclusive and checked):
            action.triggered.connect(lambda: self._changes.make(step, change))

    def _add_types(self, menu: QMenu, variable: Variable) -> None:
        kinds: tuple[variables.ColumnType, ...] = ("number", "category")
        for kind in kinds:
            change = partial(variables.with_type, name=variable.name, kind=kind)
            step = f"Type of {variable.name}"
            self._add(menu, kind.capitalize(), step, change, kind == variable.kind, True)

    def _add_references(self, menu: QMenu, column: CategoryColumn) -> None:
        levels = self._session.study.schema.recipe.coding.get(column.name) or column.levels
        submenu = menu.addMenu("Reference level")
        submenu.setObjectName("long")
        for level in levels:
            change = partial(variables.with_reference, name=column.name, level=level)
            self._add(submenu, level, "Reference level", change, level == levels[0], True)

    def _add_merges(self, menu: QMenu, column: CategoryColumn) -> None:
        from gauss_desktop.files.labels import lookalikes  # It would import Polars at start-up.

        for group in lookalikes(column.levels):
            change = partial(variables.with_merged, name=column.name, levels=group)
            self._add(menu, f"Merge {listed(group, 3)}", "Merge levels", change)

    def _add_functions(self, menu: QMenu, use: Callable[[Transform], None]) -> None:
        for text, transform in _FUNCTIONS.items():
            menu.addAction(text, partial(use, transform))
        submenu = menu.addMenu("Power")
        for text, transform in _POWERS.items():
            submenu.addAction(text, partial(use, transform))
        ask = partial(self._ask, "Power", "Exponent:", lambda text: use(power(parse(text))))
        submenu.addAction("Other…", ask)

    def _add_products(self, menu: QMenu, term: Term) -> None:
        """The columns that the model uses come first."""
        study = self._session.study
        columns = variables.candidates(study.schema, study.dataset)
        usable = [column.name for column in columns if not isinstance(column, TextColumn)]
        ordered = dict.fromkeys([*study.schema.recipe.columns, *usable])
        names = [name for name in ordered if name not in term.columns]
        if not names:
            return
        submenu = menu.addMenu("Product with")
        for name in names[:_MAX_PARTNERS]:
            multiply = partial(self._multiply, term, names, name)
            submenu.addAction(literal(clipped(name, 40)), multiply)
        if len(names) > _MAX_PARTNERS:
            multiply = partial(self._multiply, term, names)
            submenu.addAction("Other…", partial(self._ask, "Product", "With the column:", multiply))

    def _add_lists(self, menu: QMenu, variable: Variable) -> None:
        """What acts on many variables at once: on those that are listed, after a search."""
        model = self._model
        column = self._session.study.dataset.columns[variable.name]
        if variable.kind != "text":
            only = partial(variables.with_terms, terms=[variables.plain_term(column)])
            self._add(menu, "Tick only this", f"Tick only {variable.name}", only)
        assert model.control is not None
        found = len(model.rows) < len(model.control.variables)
        which = "those found" if found else "all"
        if names := [row.name for row in model.rows if not row.term and row.kind != "text"]:
            add = partial(variables.with_columns, names=names)
            self._add(menu, f"Tick {which}", f"Tick {which}", add)
        if found and (terms := [row.term for row in model.rows if row.term]):
            remove = partial(variables.without_terms, terms=terms)
            self._add(menu, "Untick those found", "Untick those found", remove)
        ranking = menu.addAction("Sort by importance", lambda: model.rank(not model.ranked))
        ranking.setCheckable(True)
        ranking.setChecked(model.ranked)

    def _derive(self, term: Term) -> None:
        self._changes.make(f"Add {term.name}", partial(variables.with_added, terms=[term]))

    def _transform(self, name: str, transform: Transform) -> None:
        term = Transformed(name, transform)
        self._changes.make(f"Add {term.name}", partial(variables.with_function, term=term))

    def _multiply(self, term: Term, names: Sequence[str], name: str) -> None:
        if not (found := matches(name, names)):
            raise Refusal(f"There is no column {quoted(name)} to multiply by.")
        other = variables.plain_term(self._session.study.dataset.columns[names[found[0]]])
        factors = [factor for factor in factors_of(term) if not isinstance(factor, Words)]
        self._derive(Product((*factors, other)))

    def _transform_response(self, transform: Transform | None) -> None:
        change = partial(variables.with_response, transform=transform)
        self._changes.make("Transform the response", change)

    def _ask(self, title: str, label: str, use: Callable[[str], None]) -> None:
        def answered(text: str) -> None:
            try:
                use(text)
            except Refusal as refusal:
                self._session.refused.emit(str(refusal))

        dialog = QInputDialog(self._parent.window())
        dialog.setWindowTitle(title)
        dialog.setLabelText(label)
        dialog.textValueSelected.connect(answered)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
