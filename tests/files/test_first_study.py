import numpy as np
import pytest

from gauss_desktop.files.first_study import first_study
from gauss_desktop.files.reading import parse_table
from gauss_desktop.refusal import Refusal


def opened(columns):
    rows = zip(*columns.values(), strict=True)
    text = "\n".join(",".join(map(str, row)) for row in [columns, *rows])
    table = parse_table(text, "t")
    return first_study(table, table.find("kind"), regression=False)


KIND = list("uv" * 6)
FULL = [i * i % 7 for i in range(12)]


def test_numbers_are_ticked_and_names_name_the_rows():
    study = opened({"who": list("abcdefghijkl"), "a": FULL, "site": list("ppq" * 4), "kind": KIND})
    assert (study.schema.features, study.schema.row_names) == (("a",), "who")
    assert list(study.dataset.columns) == ["who", "a", "site", "kind"] and not study.schema.notes


def test_without_numbers_the_categories_are():
    study = opened({"who": list("abcdefghijkl"), "site": list("ppq" * 4), "kind": KIND})
    assert study.schema.features == ("site=q",)


def test_a_stray_cell_or_many_gaps_leave_a_column_unticked_with_a_note():
    sparse = [1, 2, 3, *[""] * 9]
    study = opened({"a": FULL, "typo": ["2..0", *FULL[1:]], "sparse": sparse, "kind": KIND})
    assert study.schema.features == ("a",) and len(study.points) == 12
    assert "Line 2, column “typo”" in study.schema.notes[0] and "“sparse”" in study.schema.notes[1]
    assert study.dataset.columns["typo"].texts()[0] == "2..0"
    with pytest.raises(Refusal, match="Line 2"):
        opened({"typo": ["2..0", *FULL[1:]], "kind": KIND})


def test_a_table_wider_than_it_is_long_starts_with_all_its_columns():
    values = np.random.default_rng(0).normal(size=(300, 12)).round(3)
    study = opened({f"g{j}": column for j, column in enumerate(values)} | {"kind": KIND})
    assert study.schema.features == tuple(f"g{j}" for j in range(300))
    assert len(study.dataset.columns) == 301
