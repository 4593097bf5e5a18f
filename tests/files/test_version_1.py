"""Release 0.1.0 wrote these fixtures: a project, and its own fits and predictions for it."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest

from gauss_desktop.data.points import Points
from gauss_desktop.document import edits
from gauss_desktop.files.exports import export
from gauss_desktop.files.parameters import read_parameters
from gauss_desktop.files.predictions import predict
from gauss_desktop.files.project import decode, encode, load
from gauss_desktop.files.reading import parse_table
from gauss_desktop.models.registry import FAMILIES
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plots.common import range_key
from tests.files.test_exports import plain as plain_cell
from tests.files.test_project import plain
from tests.support import edited, record_of

FIXTURES = Path(__file__).parent / "fixtures"
PROJECT = FIXTURES / "version-1-tables.gauss"
RESULTS = json.loads((FIXTURES / "version-1-results.json").read_bytes())
each_model = pytest.mark.parametrize("name", RESULTS["models"])


def resaved(project):
    return decode(b"".join(encode(project)), "p")


@pytest.fixture(params=["as opened", "saved again"])
def project(request):
    opened = load(PROJECT)
    return opened if request.param == "as opened" else resaved(opened)


@pytest.mark.parametrize("kind", RESULTS["studies"])
def test_the_rows_are_kept_with_a_fractional_dummy(project, kind):
    study = project.studies[kind]
    assert study.points.values[1, 1] == 0.25
    assert {
        "points": study.points.values.tolist(),
        "labels": study.points.labels.tolist(),
        "test": study.test.values.tolist(),
        "test labels": study.test.labels.tolist(),
    } == RESULTS["studies"][kind]


def test_names_messages_and_settings_are_kept(project):
    study = project.studies["classes"]
    names = study.dataset.columns[study.schema.row_names]
    assert (names.name, names.texts()) == ("name", [*(f"p{i}" for i in range(24) if i != 2), ""])
    assert study.schema.features == ("a", "site=s", "site=w", "b", "same")
    assert study.settings.options == {"unbiased": True, "pooling": 0.25, "shrinkage": "auto"}
    assert (study.view.folds, study.view.coordinates, study.view.axes) == (-1, "fisher", (0, 3))
    pinned = study.view.pinned_boundary
    means = RESULTS["models"]["lda"]["parameters"]["means"]
    assert (pinned.mixture.means[:, :4].tolist(), pinned.costs.tolist()) == (
        means,
        [[0, 2], [1, 0]],
    )
    text = project.studies["text"]
    assert text.points.messages.texts()[-1] == "sumo sushi tea"
    assert text.test.messages.texts() == ["green tea", "sumo ring"]
    assert (text.test.labels.tolist(), text.settings.text_model) == ([1, 0], "multinomial-nb")


def test_the_lesson_is_kept(project):
    (step,) = project.lesson.steps
    assert (project.lesson.title, step.note, step.answer) == ("Mine", "Why {w}?", "Because.")
    assert (project.tab, project.sections) == ("costs", ("check-my-answer",))
    assert (step.scene.tab, step.scene.sections) == ("qda", ("within-between-and-total",))
    assert (step.result.tab, step.result.sections) == ("text", ("verdict",))
    assert step.scene.ranges == project.ranges
    assert plain(step.scene.study) == plain(project.studies["classes"])
    assert plain(step.result.study) == plain(project.studies["text"])


@pytest.mark.parametrize(
    "coordinates, mode, right",
    [
        ("columns", "plane", 1),
        ("whitened", "plane", 2),
        ("fisher", "line", 4),
    ],
)
def test_each_plot_finds_its_range(project, coordinates, mode, right):
    study = edited(project.studies["classes"], edits.set_view(coordinates=coordinates, mode=mode))
    assert project.ranges[range_key(Frame.at_rest(study, "lda"))] == (-right, right, 0, 1)


def test_the_canonical_plot_does_not_take_a_range_from_axes_with_other_signs(project):
    study = edited(project.studies["classes"], edits.set_view(coordinates="fisher", mode="plane"))
    assert range_key(Frame.at_rest(study, "lda")) not in project.ranges


def test_naive_bayes_keeps_its_gaussians_and_counts_the_levels(project):
    """The row between levels counts for a part of each."""
    record = record_of(project.studies["classes"], "gaussian-nb")
    before = RESULTS["models"]["gaussian-nb"]["parameters"]
    numbers = [0, 3]
    for key in ("means", "covariances"):
        now, then = (np.array(each[key])[..., numbers] for each in (record, before))
        assert now == pytest.approx(then, rel=1e-9)
    shares = np.array(record["level_counts"]["site"]) / np.array(record["counts"])[:, None]
    assert shares[:, 1:] == pytest.approx(np.array(before["means"])[:, 1:3])


@pytest.mark.parametrize("name", [name for name in RESULTS["models"] if name != "gaussian-nb"])
def test_the_fit_is_the_same(project, name):
    record = record_of(project.studies[FAMILIES[name].task], name)
    for key, value in RESULTS["models"][name]["parameters"].items():
        if np.asarray(value).dtype.kind == "f":
            assert np.array(record[key]) == pytest.approx(np.array(value), rel=1e-9), key
        elif key != "version":
            assert record[key] == value, key


def test_a_save_in_format_2_changes_nothing():
    opened = load(PROJECT)
    assert b'"version": 1' in PROJECT.read_bytes()[:100]
    assert b'"version": 2' in encode(opened)[0][:100]
    assert plain(resaved(opened)) == plain(opened)


def test_a_fractional_dummy_stays_when_its_point_moves_along_another_axis(project):
    study = project.studies["classes"]
    values = study.points.values[[1]] + [1, 0, 0, 0, 0]
    moved = edited(study, edits.put(np.array([1]), Points.of(values, 1, 2)))
    assert moved.points.values[[1]].tolist() == values.tolist()


@each_model
def test_parameters_of_version_1_predict_the_same_and_can_be_exported(name, tmp_path):
    def cells(text):
        """Of the columns that version 1 wrote, which still come first."""
        width = len(next(csv.reader(io.StringIO(old["predictions"]))))
        return [plain_cell(cell) for row in csv.reader(io.StringIO(text)) for cell in row[:width]]

    old = RESULTS["models"][name]
    assert old["parameters"]["version"] == 1
    path = tmp_path / "model.json"
    path.write_text(json.dumps(old["parameters"]), encoding="utf-8")
    for _ in range(2):
        model, record = read_parameters(path)
        content, _ = predict(model, parse_table(RESULTS["table"], "new"))
        assert cells(content.decode()) == pytest.approx(cells(old["predictions"]), abs=1e-12)
        path.write_bytes(export(record, ".json"))
