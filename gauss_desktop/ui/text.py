"""Making users' text safe for each place in which Qt would interpret it."""

import html

from gauss_desktop.files.spreadsheet_text import escaped


def literal(text: str) -> str:
    """Text for a button or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def spreadsheet_text(text: str) -> str:
    """Text for one cell of the clipboard, which a spreadsheet must not run as a formula."""
    line = " ".join(text.split())
    if line.startswith('"'):  # Or a spreadsheet would take the quotes off, and read what they held.
        return '"' + line.replace('"', '""') + '"'
    return escaped(line)


def tip(text: str) -> str:
    """Text for a tooltip, which would be read as HTML."""
    return text and f"<qt>{html.escape(text)}</qt>"
