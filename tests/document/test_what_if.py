"""No edit alters measured data: changes are kept apart, and removal is exclusion."""

import json

import numpy as np
import pytest

from gauss_desktop.cli import main
from gauss_desktop.data.columns import CategoryColumn
from gauss_desktop.data.points import Points
from gauss_desktop.document import classes, edits, entering, manual, what_if
from gauss_desktop.document.lesson import Lesson, LessonStep, Project, Scene
from gauss_desktop.files.project import decode, encode, save
from gauss_desktop.files.reading import parse_table
from gauss_desktop.files.sources import study_from
from tests.support import edited, imported, model_of

TABLE = """a,b,site,year,kind
1,2,east,2001,u
2,1,west,2003,u
3,5,west,2003,u
6,7,east,2005,v
7,9,east,2007,v
9,6,west,2009,v
4,4,east,2011,
,3,west,2013,u
5,1,east,2015,w
"""


@pytest.fixture
def study():
    return imported(TABLE, "kind", ["a", "b"])


def cells(dataset):
    return {name: column.texts() for name, column in dataset.columns.items()}


def state(study):
    dataset = study.dataset
    return cells(dataset), cells(dataset.as_measured()), dataset.excluded.tolist(), study.row_counts


def reopened(project):
    return decode(b"".join(encode(project)), "p")


def move(row, *values):
    return edits.put(np.array([row]), Points.of([values], 0, 3))


ADD = edits.append(Points.of([[2.5, 2.5]], 0, 3))
RELABEL = edits.relabel(np.array([1]), 1)
EDITS = {
    "move": (move(0, 8, 8), "1 row moved", 0),
    "relabel": (RELABEL, "1 row relabelled", 0),
    "label": (edits.relabel_rows(np.array([6]), 1), "1 row relabelled", 0),
    "add": (ADD, "1 row added", 0),
    "several": (edits.chain(move(0, 8, 8), RELABEL, ADD), "3 rows changed", 0),
    "there and back": (edits.chain(move(0, 8, 8), move(0, 1, 2)), "", 0),
    "delete": (edits.delete(np.array([0, 2])), "", 2),
    "delete all": (edits.chain(ADD, edits.delete(np.arange(8))), "", 7),
    "remove a class": (edits.derive(lambda s: classes.remove(s, 1)), "", 3),
    "remove a class that a row was given": (
        edits.chain(RELABEL, edits.derive(lambda s: classes.remove(s, 1))),
        "",
        3,
    ),
    "add a class": (edits.chain(RELABEL, edits.derive(classes.add)), "1 row relabelled", 0),
}


@pytest.mark.parametrize(("edit", "summary", "excluded"), EDITS.values(), ids=EDITS)
def test_an_edit_keeps_the_measurements_and_is_undone_and_saved(study, edit, summary, excluded):
    after, inverse = edit(study)
    assert cells(after.as_measured().dataset) == cells(study.dataset)
    assert what_if.summary(after.schema, after.dataset) == summary
    assert after.row_counts.excluded == excluded
    assert sum(after.row_counts[1:5]) == after.row_counts.total
    assert after.row_counts.fitted == len(after.points)
    assert state(inverse(after)[0]) == state(study)
    assert state(reopened(Project({"classes": after})).studies["classes"]) == state(after)
    restored = edited(after, what_if.revert(), what_if.include())
    assert state(restored) == state(study)
    assert not restored.dataset.has_changes


def test_rows_are_counted(study):
    assert study.row_counts == (9, 7, 1, 1, 0, 0)
    assert imported(TABLE, "a", ["b"], regression=True).row_counts == (9, 8, 0, 1, 0, 0)


def test_only_a_changed_column_is_held_twice(study):
    after = edited(study, move(0, 8, 2))
    assert list(after.dataset.originals) == ["a"]
    assert after.dataset.columns["b"].values is study.dataset.columns["b"].values


def test_one_row_is_reverted_alone(study):
    after = edited(study, move(0, 8, 8), RELABEL, what_if.revert(np.array([0])))
    assert np.flatnonzero(after.dataset.changed).tolist() == [1]


def test_an_added_row_is_typical_of_its_class_in_the_unused_columns(study):
    added = cells(edited(study, ADD).dataset.take(np.array([9])))
    assert added == {"a": ["2.5"], "b": ["2.5"], "site": ["west"], "year": ["2003"], "kind": ["u"]}


def test_a_recoded_column_keeps_its_measured_values(study):
    def as_levels(column):
        levels, values = np.unique(column.texts(), return_inverse=True)
        return CategoryColumn(column.name, values, tuple(levels.tolist()))

    dataset = edited(study, move(0, 1, 8)).dataset
    recoded = dataset.recoded("b", as_levels)
    assert recoded.columns["b"].texts()[0] == "8"
    assert cells(recoded.as_measured()) == cells(study.dataset)
    with pytest.raises(ValueError, match="would be lost"):
        dataset.with_columns(as_levels(dataset.columns["b"]))


def test_a_sample_from_the_model_does_not_pass_for_the_table(study):
    mixture = model_of(study, "lda").parameters.mixture
    sample = edited(study, manual.draw_sample(study, mixture, 1))
    assert sample.origin == "drawn"
    assert sample.schema.title == "Simulated from t"


def test_a_rewritten_message_is_a_what_if():
    table = parse_table("text,kind\nbuy it now,spam\nsee you soon,ham\n", "t")
    study = study_from(table, "kind", None, "text", True)
    after = edited(study, entering.enter(study, np.array([0]), {"text": ["sell it"]}, float))
    after = reopened(Project({"text": after})).studies["text"]
    assert what_if.summary(after.schema, after.dataset) == "1 row edited"
    assert after.as_measured().points.messages.texts() == ["buy it now", "see you soon"]


def test_a_lesson_keeps_the_marks_but_not_the_excluded_rows(study):
    after = edited(study, move(1, 8, 8), edits.delete(np.array([0])))
    lesson = Lesson("", (LessonStep("", Scene("lda", after)),))
    shown = reopened(Project(lesson=lesson)).scenes[0].study
    assert shown.row_counts == (7, 6, 0, 1, 0, 1)
    assert shown.as_measured().points.values[0].tolist() == [2, 1]


def test_the_command_fits_a_projects_measured_data(study, tmp_path, capsys):
    study = edited(study, edits.delete(np.array([6])))
    save(tmp_path / "p.gauss", Project({"classes": edited(study, move(0, 8, 8))}))
    assert main(["fit", str(tmp_path / "p.gauss")]) == 0
    printed = capsys.readouterr()
    record = json.loads(printed.out)
    assert "what-if changes (1 row moved)" in printed.err
    assert record["data"] == "measured"
    assert record["means"][0] == pytest.approx([2, 8 / 3])
    assert list(record["rows"].values()) == [9, 6, 1, 1, 1, 0]
