"""The formats in which fitted parameters can be handed over."""

from gauss_desktop.files.parameters import Parameters, to_json
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import listed, quoted

FORMATS = {
    ".json": "JSON parameters",
    ".xlsx": "Scoring workbook",
    ".py": "NumPy scorer",
    ".csv": "CSV parameters",
    ".npz": "NumPy arrays",
    ".tex": "LaTeX tables",
}


def export(record: Parameters, suffix: str) -> bytes:
    """The content of a file with this suffix."""
    suffix = suffix.lower()
    if suffix not in FORMATS:
        raise Refusal(f"There is no format {quoted(suffix)}. Choose from {listed(list(FORMATS))}.")
    if suffix == ".json":
        return to_json(record)
    if "vocabulary" in record and suffix != ".csv":
        raise Refusal("A text model can be exported as JSON or CSV only.")
    if not record["features"] and suffix in (".xlsx", ".py"):
        raise Refusal("The model uses no feature, so there is nothing to score.")

    # The window imports this module at start-up, which should not wait for the writers.
    from gauss_desktop.files.formats import flat, latex, scorer, workbook

    writers = {
        ".xlsx": workbook.to_workbook,
        ".py": scorer.to_scorer,
        ".csv": flat.to_long_csv,
        ".npz": flat.to_npz,
        ".tex": latex.to_latex,
    }
    return writers[suffix](record)
