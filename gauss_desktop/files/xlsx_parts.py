"""What calamine does not tell of an xlsx file: its sheets' extent, and what they hide."""

import io
import posixpath
import re
import zipfile
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from xlsxwriter.utility import xl_cell_to_rowcol, xl_rowcol_to_cell

from gauss_desktop.files.delimited import check_size
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.progress import steps

_MIN_SPARSE_CELLS = 1_000_000
_CELL = re.compile(rb'(<c\b[^>]*?\br=")(\w+)("[^>]*>)')
_HIDDEN = rb'<%s\b(?=[^>]*\bhidden="(?:1|true)")[^>]*>'


class Places(NamedTuple):
    """Where the rows and columns of a compacted sheet were, from 0."""

    rows: Ints
    columns: Ints


class Xlsx:
    """Calamine holds a sheet as a rectangle, so one far cell would cost gigabytes.

    `content` is the file with the empty rows and columns taken out of such sheets.
    """

    def __init__(self, content: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        self._parts = self._sheet_parts()
        self.places: dict[str, Places] = {}
        compacted = {}
        for name, part in self._parts.items():
            if self._is_sparse(part):
                compacted[part], self.places[name] = _compacted(self._archive.read(part))
        self.content = self._with(compacted) if compacted else content

    def hidden(self, sheet: str) -> Places:
        """The rows and columns that a sheet hides."""
        xml = self._archive.read(self._parts[sheet])
        if b"hidden=" not in xml:
            xml = b""
        rows = [_number(tag, b"r") - 1 for tag in re.findall(_HIDDEN % b"row", xml)]
        tags = re.findall(_HIDDEN % b"col", xml)
        spans = (range(_number(t, b"min") - 1, min(_number(t, b"max"), 1 << 14)) for t in tags)
        return Places(np.array(rows, int), np.array([j for span in spans for j in span], int))

    def _sheet_parts(self) -> dict[str, str]:
        relations = ElementTree.fromstring(self._archive.read("xl/_rels/workbook.xml.rels"))
        targets = {each.get("Id"): each.get("Target", "") for each in relations}
        book = ElementTree.fromstring(self._archive.read("xl/workbook.xml"))
        parts = {}
        for sheet in book.iterfind(".//{*}sheet"):
            identity = next(value for key, value in sheet.items() if key.endswith("}id"))
            parts[sheet.get("name", "")] = posixpath.join("xl", targets[identity]).lstrip("/")
        return {name: part for name, part in parts.items() if part in self._archive.namelist()}

    def _is_sparse(self, part: str) -> bool:
        """Refuses a large sheet that is past the limits, before anything has parsed it."""
        with self._archive.open(part) as file:
            found = re.search(rb'dimension ref="\w+:([A-Z]{1,3}\d+)"', file.read(4096))
        if not found:
            return False
        last_row, last_column = xl_cell_to_rowcol(found[1].decode())
        cells = (last_row + 1) * (last_column + 1)
        # A filled cell takes at least 15 bytes.
        if cells > max(self._archive.getinfo(part).file_size, _MIN_SPARSE_CELLS):
            return True
        check_size(last_row, last_column + 1)
        return False

    def _with(self, replaced: dict[str, bytes]) -> bytes:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for part in self._archive.namelist():
                archive.writestr(part, replaced.get(part) or self._archive.read(part))
        return content.getvalue()


def _number(tag: bytes, attribute: bytes) -> int:
    found = re.search(rb'\b%s="(\d+)"' % attribute, tag)
    return int(found[1]) if found else 0


def _compacted(xml: bytes) -> tuple[bytes, Places]:
    """Move each filled cell up and to the left, past the rows and columns that hold nothing."""
    filled = [found[1] for found in _CELL.findall(xml) if not found[2].endswith(b"/>")]
    at = np.array([xl_cell_to_rowcol(name.decode()) for name in filled], int).reshape(-1, 2)
    rows, new_rows = np.unique(at[:, 0], return_inverse=True)
    columns, new_columns = np.unique(at[:, 1], return_inverse=True)
    check_size(len(rows) - 1, len(columns))
    names = map(xl_rowcol_to_cell, new_rows.tolist(), new_columns.tolist())
    moved = {old: next(names).encode() for old in steps(filled)}

    def move(cell: re.Match[bytes]) -> bytes:
        return cell[1] + moved[cell[2]] + cell[3] if cell[2] in moved else b""

    return _CELL.sub(move, xml), Places(rows, columns)
