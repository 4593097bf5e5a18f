"""The short cut for large files must give exactly what the general reader gives."""

import numpy as np
import polars as pl
import pytest

from gauss_desktop.files import bulk
from gauss_desktop.files.importing import make_study
from gauss_desktop.files.reading import read_table
from gauss_desktop.refusal import Refusal

ROWS = [
    f"{a:.4f},{b!r},{i % 7},{'0' + str(i % 2)}"
    for i, (a, b) in enumerate(np.random.default_rng(1).normal(0, 900, (3000, 2)).tolist())
]


def text(middle=ROWS[0], top="", bottom=""):
    return top + "\n".join(["a,b,count,y", *ROWS[:1500], middle, *ROWS[1500:]]) + "\n" + bottom


def european(content):
    return content.replace(",", ";").replace(".", ",")


CASES = {
    "plain": (text(), True),
    "title and mark": (text(top="\ufeffLab results\n\n"), True),
    "windows": (text().replace("\n", "\r\n"), True),
    "decimal commas": (european(text()), True),
    "tabs": (text().replace(",", "\t"), True),
    "blank line": (text(""), True),
    "gaps": (text("NA,,1,00"), True),
    "nan": (text("1.5,NaN,1,00"), None),
    "label gap": (text("1.5,2.5,1,NA"), True),
    "short row": (text("1.5,2.5"), True),
    "padded": (text("1.5,2.5, 1 , 00 "), True),
    "padded number": (text(" 1.5,2.5 ,1,00"), None),
    "other gap": (text("?,2.5,1,00"), False),
    "typo": (text("1..5,2.5,1,00"), False),
    "typo in whole numbers": (text("1.5,2.5,1x,00"), True),
    "infinity": (text("inf,2.5,1,00"), False),
    "percent": (text("15%,2.5,1,00"), False),
    "long row": (text("1.5,2.5,1,00,9"), False),
    "quoted": (text('"1,234.5",2.5,1,00'), False),
    "old mac line": (text("1.5,2.5,1,00\r2.5,3.5,1,01"), False),
    "thousands point": (european(text("@,2.5,1,00")).replace("@", "1.234"), False),
    "totals": (text(bottom="1.5,2.5,1,Total\n"), False),
    "subtotal": (text("1.5,2.5,1,Total"), False),
    "remark": (text(bottom="Source: a survey\n"), False),
}


def outcome(table):
    try:
        study = make_study(table, 3, None, False)
    except Refusal as refusal:
        return str(refusal)
    points, schema = study.points, study.schema
    return (
        points.values.tobytes(),
        points.labels.tolist(),
        table.lines.tolist(),
        schema.classes,
        schema.notes,
    )


@pytest.mark.parametrize("case", CASES)
def test_the_short_cut_changes_nothing(case, tmp_path, monkeypatch):
    for name, size in (("MIN_BYTES", 1), ("_ENDS", 20_000), ("_PIECE", 30_000)):
        monkeypatch.setattr(bulk, name, size)
    content, taken = CASES[case]
    (path := tmp_path / "table.csv").write_bytes(content.encode())
    results = []
    for verbatim in (False, True):
        try:
            table = read_table(path, verbatim=verbatim)
        except Refusal as refusal:
            results.append(str(refusal))
            continue
        assert taken is None or (pl.Float64 in table.cells.dtypes) == (taken and not verbatim)
        results.append(outcome(table))
    assert results[0] == results[1]
