import csv
import io
import json

import pytest
from pytest import approx

import gauss_desktop as gauss
from gauss_desktop.cli import main

SHIFTS = {"007": 0, "010": 30, "120": 10}
ROWS = [(site, x, 2 * x + up + (x == 1)) for site, up in SHIFTS.items() for x in range(3)]
FIT = "fit t.csv --model regression --target y"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    lines = ["site,x,y", *(",".join(map(str, row)) for row in ROWS)]
    (tmp_path / "t.csv").write_text("\n".join(lines), encoding="utf-8")

    def call(line, status=0):
        assert main(line.split()) == status
        captured = capsys.readouterr()
        return captured.err if status else captured.out

    return call


def test_codes_are_levels_when_fitted_and_when_scored(run, tmp_path):
    assert json.loads(run(FIT))["features"] == ["site", "x"]
    run(f"{FIT} --categorical site -o m.json")
    record = json.loads((tmp_path / "m.json").read_text(encoding="utf-8"))
    assert record["features"] == ["site=010", "site=120", "x"]
    assert record["coefficients"] == approx([30, 10, 2])
    (tmp_path / "new.csv").write_text("site,x\n010,1\n011,1\n", encoding="utf-8")
    known, unknown = csv.DictReader(io.StringIO(run("predict m.json new.csv")))
    assert float(known["predicted"]) == approx(32 + 1 / 3) and unknown["predicted"] == ""


def test_evaluate_and_python_take_it_too(run):
    line = "evaluate t.csv --model regression --target y --folds loo"
    plain, coded = (json.loads(run(line + more)) for more in ("", " --categorical site"))
    assert coded["rmse"] < 1 < 10 < plain["rmse"]
    model = gauss.fit("t.csv", "regression", "y", categorical=["site"])
    assert model.predict({"site": ["120"], "x": [0]}) == approx([10 + 1 / 3])


def test_a_response_or_an_unknown_column_cannot_be_categorical(run):
    assert "“y” must hold numbers" in run(f"{FIT} --categorical y", 2)
    assert "no column “z”" in run(f"{FIT} --categorical z", 2)
