"""Making users' text safe for each place in which Qt would interpret it."""

import html
import re


def literal(text: str) -> str:
    """Text for a button or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def spreadsheet_text(text: str) -> str:
    """Text for one cell of the clipboard, which a spreadsheet must not run as a formula."""
    line = " ".join(text.split())
    if re.match(r"[=@\"]|[-+](?![\d.]+(e[-+]?\d+)?$)", line):
        return f"'{line}"
    return line


def tip(text: str) -> str:
    """Text for a tooltip, which would be read as HTML."""
    return text and f"<qt>{html.escape(text)}</qt>"
