"""Tables on the clipboard: as text for spreadsheets, and as HTML for word processors."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from gauss_desktop.analysis.result_table import ResultTable, Value
from gauss_desktop.ui.text import spreadsheet_text


def copied(value: Value) -> str:
    """A value as it goes to the clipboard, with a number in full."""
    if isinstance(value, str):
        return spreadsheet_text(value)
    return "" if value is None else f"{value:.15g}"


def table_lines(table: ResultTable) -> list[list[str]]:
    """The title, the headings and every row."""
    return [
        [copied(value) for value in row] for row in [(table.title,), table.headings, *table.rows]
    ]


def copy_table(lines: Sequence[Sequence[str]]) -> None:
    content = QMimeData()
    content.setText("\n".join("\t".join(line) for line in lines))
    if sum(map(len, lines)) > 1:
        rows = ("".join(f"<td>{escape(text)}</td>" for text in line) for line in lines)
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        content.setHtml(f'<meta charset="utf-8"><table>{body}</table>')
    QGuiApplication.clipboard().setMimeData(content)
