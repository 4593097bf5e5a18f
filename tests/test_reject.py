"""The reject option, on N(−1, 1) against N(1, 1): at a cost of 0.2 it wins where |x| < log 2."""

import csv
import io
import json
from dataclasses import replace

import numpy as np
import pytest

import gauss_desktop as gauss
from gauss_desktop.analysis.metrics import judge
from gauss_desktop.analysis.rejection import rejection
from gauss_desktop.analysis.validation import Plan
from gauss_desktop.document import classes, examples
from gauss_desktop.files.evaluation import evaluation_record
from gauss_desktop.files.parameters import read_parameters
from gauss_desktop.files.predictions import REJECTED, predict
from gauss_desktop.files.reading import parse_table
from gauss_desktop.models.decisions import equal_costs
from gauss_desktop.refusal import Refusal
from tests.support import edited, model_of

TABLE = {"x": [-2, 0, 0, 2], "y": ["a", "a", "b", "b"]}


def test_rows_inside_the_band_get_no_answer_even_after_saving(tmp_path):
    gauss.fit(TABLE, "lda", "y", reject=0.2).save(tmp_path / "m.json")
    new = {"x": [-0.6932, -0.6931, 0.6931, 0.6932]}
    assert gauss.load(tmp_path / "m.json").predict(new).tolist() == ["a", "", "", "b"]


def test_a_tie_with_no_answer_is_answered():
    assert gauss.fit(TABLE, "lda", "y", reject=0.5).predict({"x": [0]}).tolist() == ["b"]


@pytest.mark.parametrize("cost", [0, -1, float("nan"), float("inf"), "0.2", True])
def test_a_bad_cost_is_refused(cost, tmp_path):
    with pytest.raises(Refusal, match=r"no answer|reject"):
        gauss.fit(TABLE, "lda", "y", reject=cost)
    path = tmp_path / "m.json"
    path.write_text(
        json.dumps(gauss.fit(TABLE, "lda", "y").parameters | {"reject": cost}), encoding="utf-8"
    )
    with pytest.raises(Refusal, match="damaged"):
        read_parameters(path)


def test_a_rejected_row_keeps_its_posteriors_and_is_not_called_unscored():
    model = model_of(edited(examples.unit_normals(), classes.set_reject(0.2)), "lda")
    content, notes = predict(model, parse_table("x\n0.5\n2\nNA\n", "t"))
    inside, outside, gap = csv.DictReader(io.StringIO(content.decode()))
    assert (inside["predicted"], inside["note"], outside["note"]) == ("", REJECTED, "")
    assert float(inside["p_1"]) == pytest.approx(0.731059)
    assert gap["note"] not in ("", REJECTED)
    assert [note[:21] for note in notes[-2:]] == ["Rejected 1 row: givin", "Could not score 1 row"]


def test_evaluation_gives_the_share_rejected_and_the_error_among_the_rest():
    study = edited(examples.unit_normals(), classes.set_reject(0.2))
    test = examples.classified("t", "x", {"0": [-2, 0.1, 1], "1": [0.5, 2]}, [0]).points
    record = evaluation_record(study, study.settings.spec("lda"), Plan(test=test))
    keys = "rejected", "rejected_share", "error_among_rest", "cost_with_reject"
    assert [record[key] for key in keys] == pytest.approx([2, 0.4, 1 / 3, 1.4 / 5])


def test_the_figures_are_reweighted_to_the_priors():
    scores = np.log([[0.5, 0.5], [0.9, 0.1], [0.9, 0.1], [0.1, 0.9]])
    found = judge(scores, np.array([0, 0, 1, 1]), equal_costs(2))
    result = rejection(found, None, 0.2, (0.8, 0.2), (0, 1))
    assert (result.share.value, result.error) == pytest.approx((0.4, 0.1 / 0.6))
    assert rejection(found, None, 0.01, None, (0, 1)).error is None


def test_costs_for_an_empty_class_are_remarked_on():
    study = examples.unit_normals()
    study = edited(study, classes.add(study))
    assert not model_of(study, "lda").notes
    costs = ((0, 1, 0.2), (1, 0, 0.2), (1, 1, 0))
    study = replace(study, settings=replace(study.settings, costs=costs))
    assert "“C” do not count" in model_of(study, "lda").notes[0]
