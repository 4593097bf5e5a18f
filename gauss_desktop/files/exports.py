"""The formats in which fitted parameters can be handed over."""

from gauss_desktop.files.parameters import from_record, to_json
from gauss_desktop.models.records import Record
from gauss_desktop.models.spec import Task
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import listed, quoted

FORMATS = {
    ".json": "JSON parameters",
    ".xlsx": "Scoring workbook",
    ".py": "NumPy scorer",
    ".R": "R scorer",
    ".csv": "CSV parameters",
    ".npz": "NumPy arrays",
    ".tex": "LaTeX tables",
}


def formats_for(task: Task) -> dict[str, str]:
    """The formats that can hold a model of this kind."""
    if task == "text":
        return {suffix: FORMATS[suffix] for suffix in (".json", ".csv")}
    return FORMATS


def export(record: Record, suffix: str) -> bytes:
    """The content of a file with this suffix."""
    suffix = next((known for known in FORMATS if known.lower() == suffix.lower()), suffix)
    if suffix not in FORMATS:
        raise Refusal(f"There is no format {quoted(suffix)}. Choose from {listed(list(FORMATS))}.")
    if suffix == ".json":
        return to_json(record)
    model = from_record(record)
    if suffix not in formats_for(model.spec.task):
        raise Refusal("A text model can be exported as JSON or CSV only.")
    if not record["features"] and suffix in (".xlsx", ".py", ".R"):
        raise Refusal("The model uses no feature, so there is nothing to score.")

    # The window imports this module at start-up, which should not wait for the writers.
    from gauss_desktop.files.formats import flat, latex, r_scorer, scorer
    from gauss_desktop.files.formats.workbook.sheets import to_workbook

    match suffix:
        case ".csv":
            return flat.to_long_csv(record)
        case ".npz":
            return flat.to_npz(record)
        case ".xlsx":
            return to_workbook(record, model)
        case ".py":
            return scorer.to_scorer(record, model)
        case ".R":
            return r_scorer.to_r_scorer(record, model)
    return latex.to_latex(record, model)
