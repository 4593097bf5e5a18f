"""Reading a study's table again: what is kept, and what is reported."""

import os
from dataclasses import replace

import numpy as np
import pytest

from gauss_desktop.document import classes, edits, selecting, variables
from gauss_desktop.files import source_files
from gauss_desktop.files.further_tables import read_test_rows, study_on
from gauss_desktop.files.reading import Dialect, read_table
from gauss_desktop.files.reloading import describe_change, read_recorded, reload_study
from gauss_desktop.files.sources import study_from
from gauss_desktop.refusal import Refusal
from tests.support import edited

HEADER = "x,y,site,batch,kind"
ROWS = [
    f"{i + 1}.5,{i * i % 7 + 1},{('east', 'north', 'west')[i % 3]},{i % 4},{'ab'[i % 2]}"
    for i in range(24)
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "t.csv"


def write(path, rows, header=HEADER):
    path.write_text("\n".join([header, *rows]) + "\n", "utf-8")


def opened(path, rows=ROWS, features=("x", "y"), target="kind", header=HEADER, task=None):
    write(path, rows, header)
    table, source = read_recorded(path)
    return replace(study_from(table, target, features, task, True), source=source)


def moved(study, row, x):
    rows = study.dataset.take(np.array([row]))
    column = replace(rows.columns["x"], values=np.array([x]))
    return edited(study, edits.update_rows(rows.with_columns(column)))


def excluded_x(study):
    return study.dataset.columns["x"].values[study.dataset.excluded].tolist()


def test_a_grown_and_sorted_table_keeps_everything(path):
    study = opened(path, features=["x", "log(y)", "site", "x:site"])
    study = variables.with_reference(study, "site", "west")
    study = variables.with_type(study, "batch", "category")
    study = edited(study, classes.arrange(study, study.schema.classes[::-1]))
    study = edited(
        moved(study, 2, 99.0),
        classes.set_priors([0.3, 0.7]),
        classes.set_costs(np.array([[0, 4], [1, 0.0]])),
        edits.set_options(ridge=0.25),
        edits.set_view(folds=4, axes=(1, 0)),
        edits.set_excluded(np.array([5, 7]), True),
        edits.relabel_rows(np.array([0]), 0),
        edits.derive(lambda s: edits.append(s.points.take(np.array([9])))),
    )
    write(path, ["40.5,2,east,1,a", *ROWS[::-1], "41.5,3,west,2,b"])
    assert describe_change(study, study.source) == "t.csv has 2 new rows."
    new, report = reload_study(study)
    assert report == ["Reloaded t.csv, which has 2 new rows.", "All settings are kept."]
    assert (new.settings, new.view) == (study.settings, study.view)
    assert new.schema.recipe.terms == study.schema.recipe.terms
    assert (new.schema.classes, new.schema.identity) == (
        study.schema.classes,
        study.schema.identity,
    )
    assert new.dataset.columns["batch"].levels == ("0", "1", "2", "3")
    assert excluded_x(new) == [8.5, 6.5]
    assert np.flatnonzero(new.dataset.changed).tolist() == [22, 24, 26]
    assert new.dataset.columns["x"].values[22] == 99
    assert new.dataset.as_measured().columns["x"].values[22] == 3.5
    assert new.dataset.columns["kind"].texts(np.array([24])) == ["b"]
    assert new.row_counts[:2] == (27, 25)
    assert reload_study(new) == (new, ["t.csv has not changed."])


def test_a_row_that_was_corrected_is_found_by_its_name_or_by_the_used_columns(path):
    named = [f"r{i},{row}" for i, row in enumerate(ROWS)]
    study = edited(
        opened(path, named, header=f"id,{HEADER}"), edits.set_excluded(np.array([1]), True)
    )
    write(path, [*named[2:], "r1,77,7,east,0,b"], f"id,{HEADER}")
    assert describe_change(study, study.source) == "t.csv has 1 different row and 1 row fewer."
    assert excluded_x(reload_study(study).study) == [77]
    study = edited(opened(path), edits.set_excluded(np.array([1]), True))
    write(path, [*ROWS[2:], ROWS[1].replace("north", "south")])
    assert excluded_x(reload_study(study).study) == [2.5]


def test_of_identical_rows_only_as_many_stay_excluded(path):
    study = edited(opened(path, ROWS * 2), edits.set_excluded(np.array([3]), True))
    write(path, ROWS * 3)
    assert excluded_x(reload_study(study).study) == [4.5]


def test_what_cannot_be_kept_is_named(path):
    study = opened(path, features=["x", "y", "y^2", "site"])
    study = edited(
        moved(study, 4, 50.0),
        classes.set_priors([0.3, 0.7]),
        edits.set_excluded(np.array([1]), True),
    )
    cells = [row.split(",") for row in ROWS[5:] if "east" not in row]
    rows = [",".join([x, *rest]) for x, _, *rest in cells]
    write(path, [*rows, "70,west,1,c", "71,north,1,c"], "x,site,batch,kind")
    new, report = reload_study(study)
    assert report[1:] == [
        "The table lacks “y”, so the model has lost “y” and “y^2”.",
        "Excluded, and no longer in the table: the former row 2.",
        "A what-if change could not be kept in the former row 5.",
        "“site” no longer has “east”.",
        "Its reference level is now “north”.",
        "The new class “c” has no prior, so takes the others’ mean.",
    ]
    assert new.schema.features == ("x", "site=west")
    assert new.settings.priors == (0.3, 0.7, 0.5)


def test_a_new_level_or_class_is_named_since_it_may_be_a_slip(path):
    study = opened(path, features=["x", "site"])
    write(path, [*ROWS, "70,1,South,1,c", "71,1,south,1,c"])
    new, report = reload_study(study)
    assert report[1:] == ["“site” now also has “South” and “south”.", "The class “c” is new."]
    assert "spelled differently" in new.schema.notes[0]


def test_a_selection_keeps_what_it_chose_and_all_its_candidates(path):
    study = selecting.with_best(opened(path, features=["x", "y", "batch"]), 1)
    write(path, [*ROWS, "70,1,east,1,a"])
    new = reload_study(study).study
    assert (new.schema.features, new.schema.selection.keep) == (("batch",), 1)
    assert new.schema.candidates.names == ("x", "y", "batch") and len(new.points) == 25


def test_a_renamed_class_keeps_its_name_and_a_removed_one_stays_out(path):
    study = opened(path, [*ROWS, "60,1,east,0,c"])
    study = edited(study, classes.remove(study, 2))
    study = edited(study, classes.rename(study, 0, "benign"), classes.set_priors([0.9, 0.1]))
    write(path, [*ROWS, "60,1,east,0,c", "61,1,east,0,c", "62,1,east,0,a"])
    new, report = reload_study(study)
    assert (new.schema.class_names, new.settings.priors) == (["benign", "b"], (0.9, 0.1))
    assert new.points.moments.counts.tolist() == [13, 12]
    assert excluded_x(new) == [60, 61]
    assert "Excluded 1 new row of “c”, which you removed." in report


@pytest.mark.parametrize(
    "rows, header, words",
    [
        ([*ROWS, "many,1,east,0,a"], HEADER, "Line 26, column “x”"),
        (ROWS, "x,y,site,batch,sort", "no column “kind”"),
        (ROWS, "u,v,site,batch,kind", "none of the model’s features"),
    ],
)
def test_a_table_that_cannot_serve_is_refused(path, rows, header, words):
    study = opened(path)
    write(path, rows, header)
    with pytest.raises(Refusal, match=words):
        reload_study(study)


def test_the_table_is_read_as_it_was_the_first_time(path):
    path.write_text("größe;kind\n1,250;a\n2,500;b\n3,750;a\n", "windows-1252")
    table, source = read_recorded(path, Dialect(encoding="windows-1252", decimal=","))
    study = replace(study_from(table, "kind", None, "classes", True), source=source)
    with path.open("a", encoding="utf-8") as file:
        file.write("4,125;b\n")
    assert reload_study(study).study.points.values[:, 0].tolist() == [1.25, 2.5, 3.75, 4.125]


def test_a_regression_and_a_corpus_reload(path):
    study = opened(path, features=["y"], target="log(x)", task="regression")
    write(path, [*ROWS, "30,1,east,0,a", "0,1,east,0,a"])
    new, report = reload_study(study)
    assert new.points.values[-1].tolist() == [1, np.log(30)]
    assert "“log(x)” cannot be computed on line 27" in report[1]
    messages = ["buy it now,spam", "see you soon,ham"]
    study = opened(path, messages, ["text"], header="text,kind", task="text")
    write(path, ["lunch at noon,ham", *messages], "text,kind")
    assert reload_study(study).study.points.word_counts().sizes.tolist() == [2, 1]


def test_the_test_file_is_reloaded_too_or_else_kept(path, tmp_path):
    study = opened(path)
    write(test := tmp_path / "test.csv", ROWS[:4])
    table, source = read_recorded(test)
    study = replace(study.with_test(read_test_rows(study, table)[0]), test_source=source)
    write(test, ROWS[:6])
    assert len(reload_study(study).study.test) == 6
    test.unlink()
    write(path, ROWS[1:])
    new, report = reload_study(study)
    assert (len(new.points), len(new.test)) == (23, 4)
    assert "“test.csv” was not found" in report[-1]


def test_the_command_s_other_data_keep_exclusions_but_no_what_if(path):
    study = edited(moved(opened(path), 0, 99.0), edits.set_excluded(np.array([1]), True))
    write(path, ROWS[::-1])
    new = study_on(study, read_table(path))
    assert excluded_x(new) == [2.5] and not new.dataset.has_changes
    write(path, ROWS, HEADER.replace("y", "z"))
    with pytest.raises(Refusal, match="no column “y”"):
        study_on(study, read_table(path))


def test_a_look_tells_a_touch_from_a_change_and_leaves_other_drives_alone(path, monkeypatch):
    source = opened(path).source

    def state(source):
        return source_files.look_at(source, None, lambda: "").status.state

    os.utime(path, (1, 1))
    assert state(source) == "same"
    write(path, ROWS[::-1])
    assert state(source) == "changed"
    path.unlink()
    assert state(source) == "absent"
    monkeypatch.setattr(source_files, "is_local", lambda _: False)
    monkeypatch.setattr(source_files, "plain_status", lambda _: pytest.fail("it was touched"))
    assert state(replace(source, chosen=False)) == "unchecked"
