"""The report as one HTML file that needs no other.

Word processors drop most of a style sheet on pasting, so what matters is said on each element.
"""

import base64
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from gauss_desktop.analysis.inference import result_tables
from gauss_desktop.analysis.result_table import SMALLEST_P, PValue, ResultTable, Value
from gauss_desktop.analysis.validation import Plan
from gauss_desktop.document.study import Study
from gauss_desktop.files.formats.contents import model_title
from gauss_desktop.files.parameters import to_record
from gauss_desktop.files.report import tables
from gauss_desktop.files.report.methods import methods
from gauss_desktop.files.report.record import report_record
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.spec import ModelSpec
from gauss_desktop.words import without_flags

_MAX_ROWS = 200
_MAX_COLUMNS = 32
_PAGE_CHARACTERS = 84  # So many fit across a printed table.
_RULE = "1px solid #444"
_STYLE = """
body { font: 11pt/1.45 system-ui, sans-serif; color: #1c2030; background: #fff;
       max-width: 700px; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 1.6em; margin-bottom: 0.1em; }
h2 { font-size: 1.25em; margin: 1.6em 0 0.4em; }
h3 { font-size: 1em; margin: 1.2em 0 0.3em; }
h2, h3 { break-after: avoid; }
table { font-size: 10pt; font-variant-numeric: tabular-nums; }
table, img { break-inside: avoid; }
img { max-width: 100%; height: auto; }
pre { white-space: pre-wrap; background: #f3f4f7; padding: 0.6em; }
h1, p, pre { overflow-wrap: anywhere; }
@page { margin: 18mm; }
@media print { body { margin: 0; max-width: none; } }
"""


class Picture(NamedTuple):
    """`width` and `height` are those on the page, in pixels of 1/96 inch."""

    caption: str
    png: bytes
    width: int
    height: int


class Command(NamedTuple):
    """The command that writes the report again, and what to do before running it."""

    line: str
    before: str = ""


@dataclass(frozen=True, slots=True)
class Report:
    """All that takes time to work out, but for the pictures."""

    title: str
    subtitle: str
    methods: str
    sections: dict[str, list[ResultTable]]
    notes: list[str]


def make_report(study: Study, spec: ModelSpec, model: FittedModel, plan: Plan) -> Report:
    """See `report_record` for the arguments."""
    record = report_record(study, spec, model, plan)
    parameters = to_record(model, study)
    tests = result_tables(model, study.points)
    said = " ".join(table.note for table in tests)
    notes = dict.fromkeys([*study.schema.notes, *record["notes"]])
    return Report(
        f"{model_title(model)} of {model.target}",
        study.schema.title,
        methods(study, model, parameters, record),
        {
            "Data and settings": [
                *tables.data_tables(study, parameters["rows"]),
                tables.settings_table(parameters, model),
            ],
            "Tests on the training rows": tests,
            "Held-out results": tables.held_out_tables(record["evaluation"], model.own_priors),
            "Predictions": tables.unlabelled_tables(study, model),
            "Parameters": tables.parameter_tables(parameters, model),
        },
        [without_flags(note) for note in notes if note not in said],
    )


def to_html(report: Report, pictures: Sequence[Picture], command: Command) -> bytes:
    sections = {title: list(map(_table, found)) for title, found in report.sections.items()}
    parameters = sections.pop("Parameters")
    sections = {
        "Methods": [_paragraph(report.methods)],
        **sections,
        "Figures": [_picture(number, each) for number, each in enumerate(pictures, 1)],
        "Parameters": parameters,
        "Notes": list(map(_paragraph, report.notes)),
        "To reproduce this report": [_paragraph(command.before), _element("pre", command.line)],
    }
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        _element("title", report.title),
        f"<style>{_STYLE}</style></head><body>",
        _element("h1", report.title),
        _small(report.subtitle),
    ]
    for title, parts in sections.items():
        if parts:
            lines += [_element("h2", title), *parts]
    return "\n".join([*filter(None, lines), "</body></html>\n"]).encode(errors="replace")


def _element(tag: str, text: str, attributes: str = "") -> str:
    """The only way by which text enters the page."""
    return f"<{tag}{attributes}>{escape(text)}</{tag}>"


def _paragraph(text: str) -> str:
    return _element("p", text) if text else ""


def _small(text: str) -> str:
    style = ' style="font-size:9pt;color:#555;margin-top:4px"'
    return _element("p", without_flags(text), style) if text else ""


def _picture(number: int, picture: Picture) -> str:
    source = f"data:image/png;base64,{base64.b64encode(picture.png).decode()}"
    size = f'width="{picture.width}" height="{picture.height}"'
    image = f'<img src="{source}" {size} alt="{escape(picture.caption)}">'
    return f"<div>{image}\n{_small(f'Figure {number}. {picture.caption}')}</div>"


def _table(table: ResultTable) -> str:
    """Columns that do not fit the page go on in a further table."""
    heading = _element("h3", table.title)
    if len(table.rows) > _MAX_ROWS or len(table.headings) > _MAX_COLUMNS + 1:
        size = f"{len(table.rows):,} rows and {len(table.headings) - 1:,} columns"
        return heading + _small(f"Too large to print, at {size}. The JSON exports hold it.")
    parts = [_columns(table, [0, *run]) for run in _runs(table)] if table.rows else []
    return "\n".join([heading, "<br>\n".join(parts), _small(table.note)])


def _runs(table: ResultTable) -> list[list[int]]:
    """The columns after the first, in runs that each fit the page beside it."""

    def width(j: int) -> int:
        texts = [table.headings[j], *(_shown(row[j]) for row in table.rows)]
        return 2 + max(len(word) for text in texts for word in text.split(" "))

    runs: list[list[int]] = [[]]
    room = _PAGE_CHARACTERS - width(0)
    for j in range(1, len(table.headings)):
        if runs[-1] and sum(map(width, [*runs[-1], j])) > room:
            runs.append([])
        runs[-1].append(j)
    return runs


def _columns(table: ResultTable, columns: list[int]) -> str:
    words = [any(isinstance(row[j], str) for row in table.rows) for j in columns]

    def line(tag: str, texts: Iterable[str], rules: str) -> str:
        cells = (
            _element(tag, text, f' align="{"left" if left else "right"}" style="{rules}"')
            for text, left in zip(texts, words, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>"

    plain = "padding:2px 8px;vertical-align:top"
    lines = []
    if any(table.headings):
        rules = f"{plain};border-top:{_RULE};border-bottom:{_RULE}"
        lines.append(f"<thead>{line('th', (table.headings[j] for j in columns), rules)}</thead>")
    for i, row in enumerate(table.rows):
        rules = plain
        if not lines:
            rules += f";border-top:{_RULE}"
        if i == len(table.rows) - 1:
            rules += f";border-bottom:{_RULE}"
        lines.append(line("td", (_shown(row[j]) for j in columns), rules))
    return "\n".join(
        ['<table cellspacing="0" style="border-collapse:collapse">', *lines, "</table>"]
    )


def _shown(value: Value) -> str:
    """Numbers have four significant digits or more."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, PValue):
        return f"<{SMALLEST_P:g}" if value < SMALLEST_P else f"{value:#.3g}"
    if isinstance(value, int) or value == 0:
        text = f"{int(value):,}"
    elif not math.isfinite(value):
        text = str(value).replace("inf", "∞").replace("nan", "")
    elif 1e-4 <= abs(value) < 1e9:
        text = f"{value:,.{max(3 - math.floor(math.log10(abs(value))), 0)}f}"
    else:
        text = f"{value:.3e}"
    return text.replace("-", "−")
