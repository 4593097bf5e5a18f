"""An R file that scores new rows with base R alone: a model's values in `resources/scorers`."""

from gauss_desktop.files import spreadsheet_text
from gauss_desktop.files.formats.description import describe
from gauss_desktop.files.predictions import REJECTED, YIELDING
from gauss_desktop.limits import MAX_MAGNITUDE
from gauss_desktop.locations import RESOURCES
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.records import Record

_ABOUT = {
    "MODEL": "The priors, the costs (by true and predicted class) and reject may be edited.",
    "COLUMNS": "The columns that a table needs.",
    "FEATURES": "Each is a product of parts: a column, a function of it, and its argument.",
    "FORMULA": "The numbers of the model's arithmetic.",
    "GAPS": "What means a missing value.",
    "NOTES": "The reasons for leaving a row unscored.",
}


def to_r_scorer(record: Record, model: FittedModel) -> bytes:
    found = describe(model)
    kept = "model", "target", "n", "data", "rows", "features", "classes", "priors", "costs", "notes"
    about = {key: record[key] for key in kept if key in record} | {
        "reject": model.reject,
        "rejection_note": REJECTED,
        "largest": MAX_MAGNITUDE,
        "yielding": list(YIELDING),
        "formula_text": spreadsheet_text.FORMULA,
        "number_text": spreadsheet_text.NUMBER,
    }
    values = about, found.columns, found.features, found.formula, found.gaps, found.notes
    definitions = (
        f"# {comment}\n{name} <- {_literal(value, outer=True)}"
        for (name, comment), value in zip(_ABOUT.items(), values, strict=True)
    )
    template = (RESOURCES / "scorers" / "scorer.R").read_text("utf-8")
    return template.replace("#MODEL", "\n".join(definitions)).encode()


def _literal(value: object, outer: bool = False) -> str:
    """R source for a plain value. Equally long lists of numbers become the rows of a matrix."""
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, dict):  # Its keys are ours, never the user's.
        return _call("list", [f"{key} = {_literal(item)}" for key, item in value.items()], outer)
    if not isinstance(value, list | tuple):
        return "NULL" if value is None else repr(value)
    function = "list"
    if isinstance(value, list) and all(isinstance(item, str | int | float) for item in value):
        function = "c"
    elif isinstance(value, list) and all(map(_is_numbers, value)):
        function = "rbind"
    return _call(function, list(map(_literal, value)), outer)


def _is_numbers(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, int | float) for item in value)


def _call(function: str, arguments: list[str], on_lines: bool) -> str:
    if on_lines:
        return f"{function}(\n  " + ",\n  ".join(arguments) + "\n)"
    return f"{function}({', '.join(arguments)})"


def _string(text: str) -> str:
    """An R string in ASCII, with no quote or backslash of the text's own, so never code."""

    def spelled(character: str) -> str:
        if " " <= character <= "~" and character not in '"\\':
            return character
        return f"\\U{{{ord(character) or 0xFFFD:x}}}"  # R's strings cannot hold a NUL.

    return f'"{"".join(map(spelled, text))}"'
