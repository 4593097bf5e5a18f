"""A workbook in which an analyst types or pastes rows, and live formulas score them."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from xlsxwriter import Workbook

from gauss_desktop.files.data_workbook import write_text
from gauss_desktop.files.formats.contents import Block, blocks, check_size, facts, model_title
from gauss_desktop.files.formats.workbook import classifier, inputs, regression, scores
from gauss_desktop.files.formats.workbook.references import HEADING_ROW, Area, SheetColumn, laid_out
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.records import Record
from gauss_desktop.refusal import Refusal

_MAX_NUMBERS = 500_000
_MAX_ROWS = 1000
_MAX_FORMULAS = 50_000
_MAX_COLUMNS = 16_384  # Excel's limit.
_EDITABLE = {"bg_color": "#FFF9E5", "border": 1, "border_color": "#E3DCC3", "align": "right"}
_HEADING = {"bold": True, "bottom": 1, "text_wrap": True, "align": "right", "bg_color": "#E8EDF3"}
_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 14},
    "bold": {"bold": True},
    "hint": {"font_color": "#595959"},
    "heading": _HEADING,
    "corner": _HEADING | {"align": "left"},
    "input": _EDITABLE,
    "level": _EDITABLE | {"num_format": "@"},  # Or 007 would become 7.
    "date": _EDITABLE | {"num_format": "yyyy-mm-dd"},
    "result": {"bold": True, "align": "right"},
    "figure": {"num_format": "0.0000"},
    "tiny": {"num_format": "0.0000E+00"},
    "note": {"font_color": "#9A3412", "indent": 1},
    "note heading": _HEADING | {"align": "left", "indent": 1},
    "working": {"font_color": "#595959"},
}


class _Sheet:
    """A worksheet filled from the top. Text goes through write_string, so it is never a formula."""

    def __init__(self, book: Workbook, name: str, title: str, hint: str = "") -> None:
        self.cells = book.add_worksheet(name)
        self.row = HEADING_ROW
        self.styles = {name: book.add_format(style) for name, style in _STYLES.items()}
        self.text(0, 0, title, "title")
        self.text(1, 0, hint, "hint")
        self.cells.set_landscape()
        self.cells.fit_to_pages(1, 0)

    def text(self, row: int, column: int, text: str, style: str = "") -> None:
        write_text(self.cells, row, column, text, self.styles.get(style))

    def block(self, block: Block, editable: int = 0) -> Area:
        """Write a block below the last. Its first `editable` columns are shaded as inputs."""
        for j, heading in enumerate([block.title, *block.columns]):
            self.text(self.row, j, heading, "heading" if j else "corner")
        top = self.row + 1
        for i, (name, values) in enumerate(zip(block.rows, block.values, strict=True), top):
            self.text(i, 0, name)
            for j, value in enumerate(values):
                style = "input" if j < editable else _style_of(value)
                self.cells.write_number(i, j + 1, value, self.styles.get(style))
        self.row = top + len(block.rows) + 1
        self.cells.set_column(0, 0, 38)
        self.cells.set_column(1, max(len(block.columns), 1), 16)
        return Area(self.cells.name, top, 1, len(block.rows), len(block.columns))

    def names(self, title: str, names: Sequence[str]) -> Area:
        return _labels(self.block(Block(title, names, [], [[]] * len(names))))


def to_workbook(record: Record, model: FittedModel) -> bytes:
    check_size(blocks(record, model).values(), _MAX_NUMBERS, "a workbook")
    model = model.scoring_partial(bool(record.get("partial")))
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        score = _Sheet(book, "Score", f"{model_title(model)} for {model.target}")
        areas = _model(book, record, model)
        areas |= _working(book, model, areas)
        _score(score, model, areas)
    return file.getvalue()


def _style_of(value: float) -> str:
    if isinstance(value, int):
        return ""
    return "figure" if value == 0 or 0.01 <= abs(value) < 1e9 else "tiny"


def _labels(area: Area) -> Area:
    return replace(area, left=0, width=1)


def _model(book: Workbook, record: Record, model: FittedModel) -> dict[str, Area]:
    hint = ""
    if model.classes:
        hint = "Change the shaded priors and costs, and the predictions follow."
    sheet = _Sheet(book, "Model", "The model", hint)
    for label, text in facts(record, model):
        sheet.text(sheet.row, 0, label, "bold")
        sheet.text(sheet.row, 1, text)
        sheet.row += 1
    sheet.row += 1
    editable = {"priors": 1, "costs": len(model.classes), "reject": 1}
    tables = blocks(record, model)
    return {key: sheet.block(block, editable.get(key, 0)) for key, block in tables.items()}


def _working(book: Workbook, model: FittedModel, shown: dict[str, Area]) -> dict[str, Area]:
    derived = scores.derived(model) if model.classes else regression.derived(model)
    sheet = _Sheet(book, "Working", "Working", "Derived from the model. The formulas read these.")
    areas = {key: sheet.block(block) for key, block in derived.items()}
    for key, (title, names) in inputs.name_lists(model).items():
        areas[key] = sheet.names(title, names)
    if classes := model.classes:
        areas["classes"] = _labels(shown["priors"])
        least = sheet.block(Block("Least cost", classes, ["Cost"], [[]] * len(classes)))
        for k, costs in enumerate(model.costs.tolist()):
            formula = f"=MIN({shown['costs'].at(k)})"
            sheet.cells.write_formula(least.top + k, least.left, formula, None, min(costs))
        areas["least"] = least
    return areas


def _score(sheet: _Sheet, model: FittedModel, areas: dict[str, Area]) -> None:
    results = classifier.result_groups if model.classes else regression.result_groups
    groups = inputs.input_groups(model, areas) | results(model, areas)
    columns = laid_out(groups | {"note": [inputs.note_column(model)]})
    if len(columns) >= _MAX_COLUMNS:
        raise Refusal("The model needs more columns than a worksheet has. Choose JSON or NPZ.")
    cells = sheet.cells
    first = HEADING_ROW + 1
    last = HEADING_ROW + min(_MAX_ROWS, _MAX_FORMULAS // len(columns))
    gaps = "scored on what it has" if model.spec.scores_partial else "left unscored"
    hint = (
        f"Type or paste rows into the shaded cells. A row with a gap is {gaps}. "
        f"Formulas reach row {last + 1:,}; copy that whole row down for more."
    )
    sheet.text(1, 0, hint, "hint")
    if rule := classifier.rule_in_words(model, areas):
        cells.write_formula(2, 0, rule[0], sheet.styles["bold"], rule[1])
    for j, column in enumerate(columns):
        folded = {"level": 1, "hidden": True} if column.role == "working" else {}
        cells.set_column(j, j, _width(column, model), None, folded)
        heading = "note heading" if column.role == "note" else "heading"
        sheet.text(HEADING_ROW, j, column.heading, heading)
        style = sheet.styles[column.role]
        if column.role == "input" and column.heading in model.recipe.coding:
            style = sheet.styles["level"]
        elif column.role == "input" and column.heading in model.conventions.dates:
            style = sheet.styles["date"]
        for i in range(first, last + 1):
            if column.formula:
                formula = column.formula.replace("#", str(i + 1))
                cells.write_formula(i, j, formula, style, column.when_empty)
            else:
                cells.write_blank(i, j, None, style)
        if column.role == "input":
            cells.data_validation(
                first, j, last, j, _validation(areas.get(f"levels {column.heading}"))
            )
    cells.set_column(len(columns), len(columns), None, None, {"collapsed": True})
    cells.freeze_panes(first, 0)
    cells.set_selection(first, 0, first, 0)


def _width(column: SheetColumn, model: FittedModel) -> int:
    """In characters."""
    if column.role == "note":
        return 44
    shown = model.classes if column.role == "result" else model.recipe.coding.get(column.heading)
    return min(max(len(text) + 3 for text in (column.heading, "0.000000", *(shown or ()))), 30)


def _validation(levels: Area | None) -> dict[str, Any]:
    if levels:
        return {"validate": "list", "source": f"={levels.at()}"}
    return {
        "validate": "decimal",
        "criteria": ">",
        "value": -1e300,
        "error_message": "This column takes numbers. Leave it empty for a missing value.",
    }
