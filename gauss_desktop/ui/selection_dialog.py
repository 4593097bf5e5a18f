"""The dialog in which the user picks how many variables to keep, beside the held-out curve."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QHeaderView,
    QSpinBox,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.analysis.selection_curve import SelectionCurve
from gauss_desktop.analysis.validation import LEAVE_ONE_OUT, Plan
from gauss_desktop.models.spec import ModelSpec
from gauss_desktop.scenes.plots.selection import selection_chart
from gauss_desktop.scenes.sections.selection import criterion
from gauss_desktop.scenes.state import ViewState
from gauss_desktop.scenes.typeset import number, percent
from gauss_desktop.ui.canvas.curve_view import CurveView
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.placement import size_dialog
from gauss_desktop.ui.style import colour, font
from gauss_desktop.words import count, without_flags

_ROW_HEIGHT = 21
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class SelectionDialog(QDialog):
    """Once accepted, `keep` holds the number that was picked."""

    def __init__(
        self, parent: QWidget, curve: SelectionCurve, state: ViewState, spec: ModelSpec, plan: Plan
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Choose the best variables")
        self._curve = curve
        self._state = state
        self.chart = CurveView(state.theme)
        self.order = _order_of_entry(curve, state.schema.regression)
        self.keep = QSpinBox()
        self.keep.setAccessibleName("Variables to keep")
        self.keep.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.keep.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.keep.setFixedWidth(48)
        self.keep.setRange(1, len(curve.losses))
        selection = state.schema.selection
        self.keep.setValue(selection.keep if selection else curve.suggested)
        self.readout = Label()
        self.readout.setFont(font(13, bold=True))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.ok = buttons.addButton("", QDialogButtonBox.ButtonRole.AcceptRole)
        self.ok.setDefault(True)
        self._lay_out(_method(spec, plan), buttons)
        size_dialog(self, 860, 500)

        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.keep.valueChanged.connect(self._present)
        self.chart.picked.connect(self.keep.setValue)
        self.order.currentItemChanged.connect(self._pick_row)
        self._present()
        self.keep.setFocus()

    def _lay_out(self, method: str, buttons: QDialogButtonBox) -> None:
        middle = QHBoxLayout()
        middle.addWidget(self.chart, 1)
        middle.addWidget(self.order)
        picking = QHBoxLayout()
        picking.addWidget(Label("Keep"))
        picking.addWidget(self.keep)
        picking.addWidget(Label(f"of {len(self._curve.ranking.candidates.terms):,}"))
        picking.addSpacing(18)
        picking.addWidget(self.readout, 1)
        picking.addWidget(buttons)
        page = QVBoxLayout(self)
        page.setContentsMargins(16, 14, 16, 14)
        page.setSpacing(10)
        page.addWidget(Label(method, wrap=True))
        page.addLayout(middle, 1)
        page.addWidget(Label(_advice(self._curve), muted=True, wrap=True))
        page.addLayout(picking)

    def _pick_row(self, item: QTreeWidgetItem) -> None:
        self.keep.setValue(self.order.indexOfTopLevelItem(item) + 1)

    def _present(self) -> None:
        keep = self.keep.value()
        theme = self._state.theme
        value, error = self._curve.losses[keep - 1]
        if self._state.schema.regression or self._state.costs:
            name = "RMSE" if self._state.schema.regression else "cost"
            self.readout.setText(f"Held-out {name} {number(value)} ± {number(error, value)}")
            self.chart.present(selection_chart(self._curve, keep, f"held-out {name}", 1, theme))
        else:
            self.readout.setText(f"Held-out error {percent(value)} ± {percent(error)}")
            self.chart.present(selection_chart(self._curve, keep, "held-out error, %", 100, theme))
        self.ok.setText(f"Keep {count(keep, 'variable')}")
        items = filter(None, map(self.order.topLevelItem, range(len(self._curve.losses))))
        for place, item in enumerate(items, 1):
            for column in range(self.order.columnCount()):
                item.setForeground(column, colour(theme.ink if place <= keep else theme.muted))
                tint = theme.tint(theme.accent, 0.12 if place <= keep else 0)
                item.setBackground(column, colour(tint))
            if place == keep:
                self.order.setCurrentItem(item)


def _order_of_entry(curve: SelectionCurve, regression: bool) -> QTreeWidget:
    order = QTreeWidget()
    order.setAccessibleName("Order of entry")
    order.setRootIsDecorated(False)
    order.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
    order.setFrameShape(QTreeWidget.Shape.NoFrame)
    order.setFixedWidth(290)
    order.setHeaderLabels(["", "order of entry", criterion(regression)])
    order.headerItem().setTextAlignment(2, _RIGHT)
    order.header().setStretchLastSection(False)
    order.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    order.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
    ranking = curve.ranking.first(len(curve.losses))
    for place, (term, step) in enumerate(zip(ranking.recipe.terms, ranking.steps, strict=True), 1):
        item = QTreeWidgetItem(order, [str(place), term.name, number(step.unexplained)])
        item.setSizeHint(1, QSize(0, _ROW_HEIGHT))
        item.setTextAlignment(0, _RIGHT)
        item.setTextAlignment(2, _RIGHT)
    return order


def _method(spec: ModelSpec, plan: Plan) -> str:
    folds = f"{plan.folds}-fold cross-validation"
    if plan.folds == LEAVE_ONE_OUT:
        folds = "leaving one group out" if plan.subjects else "leaving one row out"
    return (
        f"{spec.long_title}, judged by {folds}. "
        "Each fold makes its own choice; the list is from all rows."
    )


def _advice(curve: SelectionCurve) -> str:
    text = f"The curve is lowest at {curve.lowest}"
    if curve.suggested < curve.lowest:
        text += f", and {curve.suggested} is the fewest within one standard error (the band) of it"
    text += ". Picking by the curve makes its figure slightly optimistic."
    return without_flags(f"{text} {curve.cut_short}".strip())
