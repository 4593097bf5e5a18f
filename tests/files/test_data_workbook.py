import io
from datetime import datetime

import openpyxl
import polars as pl
import pytest

from gauss_desktop.cli import main
from gauss_desktop.files.data_workbook import to_xlsx
from gauss_desktop.files.importing import make_study
from gauss_desktop.files.predictions import data_file
from gauss_desktop.files.reading import parse_table
from gauss_desktop.refusal import Refusal

TABLE = """x₁,code,day,remark,y
1.5,007,2026-01-31,=1+1,3
2,012,2026-02-01 06:30:00,<r>a</r>,5
4,A1,1850-05-06,http://a.example,4
"""


def rows_of(content):
    return list(openpyxl.load_workbook(io.BytesIO(content)).active.values)


def test_data_keep_their_types():
    study = make_study(parse_table(TABLE, "t"), 4, [0], True)
    rows = rows_of(data_file(study, suffix=".xlsx"))
    assert rows[0][:5] == ("x₁", "code", "day", "remark", "y")
    assert rows[1][:5] == (1.5, "007", datetime(2026, 1, 31), "=1+1", 3)


def test_predict_writes_a_workbook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text(TABLE.replace("A1", "100"), encoding="utf-8")
    assert (
        main(
            [
                "fit",
                "t.csv",
                "--model",
                "regression",
                "--target",
                "y",
                "--features",
                "x₁",
                "-o",
                "m.json",
            ]
        )
        == 0
    )
    assert main(["predict", "m.json", "t.csv", "-o", "p.xlsx"]) == 0
    sheet = openpyxl.load_workbook(tmp_path / "p.xlsx").active
    assert [row[:5] for row in sheet.values][1:] == [
        (1.5, "007", datetime(2026, 1, 31), "=1+1", 3),
        (2, "012", datetime(2026, 2, 1, 6, 30), "<r>a</r>", 5),
        (4, "100", "1850-05-06", "http://a.example", 4),
    ]
    assert sheet["D2"].data_type == "s"
    assert sheet["F2"].value == pytest.approx(4 - 1 / 7)


@pytest.mark.parametrize(
    ("cells", "limit"), [(range(1_048_576), "1,048,575 rows"), (["a" * 32_768], "32,767 char")]
)
def test_what_excel_cannot_hold_is_refused(cells, limit):
    with pytest.raises(Refusal, match=f"{limit}.*Save it as CSV"):
        to_xlsx(["a"], pl.DataFrame({"a": cells}))
