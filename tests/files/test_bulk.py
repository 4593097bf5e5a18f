"""The short cut for large files must give exactly what the general reader gives."""

import numpy as np
import polars as pl
import pytest

from gauss_desktop.document.configuring import fit_study
from gauss_desktop.files import bulk
from gauss_desktop.files.importing import make_study
from gauss_desktop.files.predictions import predict
from gauss_desktop.files.reading import parse_table, read_table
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
    "no last line end": (text().rstrip(), True),
    "blank lines at the end": (text(bottom="\n\n"), True),
    "empty cells": (text(",,,"), True),
    "nothing but NA": (text("NA,NA,,"), None),
    "formula": (text("1.5,2.5,1,=1+1"), True),
    "signs": (text("+1.50,-2.5e-3,1,00"), True),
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


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    for name, size in (("MIN_BYTES", 1), ("_ENDS", 20_000), ("_PIECE", 30_000)):
        monkeypatch.setattr(bulk, name, size)


def both_ways(path, content, result, verbatim=False):
    """The table by the short cut, once its `result` is known to be the general reader's."""
    path.write_bytes(content.encode())
    tables = []
    results = []
    for read in (
        lambda: read_table(path, verbatim=verbatim),
        lambda: parse_table(path.read_text("utf-8-sig"), path.name),
    ):
        try:
            tables.append(read())
            results.append(result(tables[-1]))
        except Refusal as refusal:
            results.append(str(refusal))
    assert results[0] == results[1]
    return tables[0] if tables else None


@pytest.mark.parametrize("case", [case for case in CASES if case != "nothing but NA"])
def test_the_short_cut_changes_nothing(case, tmp_path):
    content, taken = CASES[case]
    table = both_ways(tmp_path / "table.csv", content, outcome)
    assert taken is None or (table is not None and pl.Float64 in table.cells.dtypes) == taken


@pytest.mark.parametrize("case", CASES)
def test_predictions_stand_beside_the_cells_as_they_were_typed(case, tmp_path):
    named = text().replace(",00\n", ',"=a, ""b""\n$1"\n')
    study = make_study(parse_table(named, "table"), 3, None, False)
    model = fit_study(study, study.settings.spec("lda"))
    path = tmp_path / "table.csv"
    table = both_ways(path, CASES[case][0], lambda table: predict(model, table), verbatim=True)
    if case in ("plain", "windows", "gaps", "blank line", "signs"):
        assert table.csv_rows is not None


def test_the_points_share_the_matrix_that_was_read(tmp_path):
    (path := tmp_path / "table.csv").write_text(text(), "utf-8")
    table = read_table(path)
    neighbours, swapped = (make_study(table, 3, f, False).points.values for f in ([0, 1], [1, 0]))
    assert np.shares_memory(neighbours, table.numbers(1))
    assert not neighbours.flags.writeable
    assert np.array_equal(neighbours, swapped[:, ::-1])
    assert neighbours[0].tolist() == [float(cell) for cell in ROWS[0].split(",")[:2]]


def test_a_wide_table_takes_the_short_cut_but_keeps_the_spelling_of_few_values(tmp_path):
    rng = np.random.default_rng(2)
    values = np.column_stack([rng.integers(0, 90, 300) / 10, rng.normal(size=(300, 400))])
    rows = [",".join(f"{v:.4f}" for v in row) for row in values]
    content = "\n".join([",".join(f"x{j}" for j in range(401)), *rows])
    table = both_ways(tmp_path / "wide.csv", content, lambda table: table.labels(0, 100)[0])
    assert table.cells.dtypes == [pl.String] + [pl.Float64] * 400
