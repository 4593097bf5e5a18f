"""History holds only what changed, within a budget."""

import gc
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from gauss_desktop.data.columns import CategoryColumn, NumberColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.difference import Difference
from gauss_desktop.data.points import Points
from gauss_desktop.data.terms import Numeric
from gauss_desktop.document import classes, drawn, edits, entering, variables, what_if
from gauss_desktop.document.history import History
from gauss_desktop.memory import size_of

ROWS = 20_000
COLUMNS = 20
TABLE_BYTES = 8 * ROWS * COLUMNS


def table(seed=0):
    values = np.random.default_rng(seed).normal(size=(ROWS, COLUMNS))
    names = [f"x{j}" for j in range(COLUMNS)]
    return what_if.as_table(
        drawn.classification("Made up", names, values, np.arange(ROWS) % 3, "ABC")
    )


def add_point(study):
    return edits.append(Points.of(np.ones((1, COLUMNS)), 0, study.points.class_count))


def type_in(study):
    return entering.enter(study, np.array([5]), {"x1": [str(len(study.dataset))]}, float)


def untick(study):
    return variables.adopt(variables.without_terms(study, study.schema.recipe.terms[-1:]))


def rename(study):
    return classes.rename(study, 0, study.schema.classes[0].name + "a")


def do(history, make):
    history.do("Step", "classes", make(history.studies["classes"]))


@pytest.mark.parametrize(
    "makes",
    [
        [classes.add] * 30,
        [add_point, classes.add] * 10,
        [add_point, type_in] * 10,
        [add_point, rename] * 10,
    ],
)
def test_small_edits_keep_no_copy_of_the_table(makes):
    history = History({"classes": table()})
    tracemalloc.start()
    try:
        for make in makes:
            do(history, make)
        gc.collect()
        with_steps = tracemalloc.get_traced_memory()[0]
        history.clear()
        gc.collect()
        held = with_steps - tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert held < TABLE_BYTES / 5


def test_adding_a_class_and_relabelling_share_the_features():
    study = table()
    for edit in classes.add(study), edits.relabel(np.arange(9), 1):
        assert edit(study)[0].points.values is study.points.values
    moved = edits.put(np.array([0]), Points.of(np.ones((1, COLUMNS)), 0, 3))(study)[0]
    assert (moved.points.values[0] == 1).all()
    assert (study.points.values[0] != 1).all()


def test_moving_a_class_keeps_only_the_columns_that_moved():
    study = table()
    rows = np.flatnonzero(study.points.labels == 0)
    held = study.points.take(rows)
    history = History({"classes": study})
    history.do("Move", "classes", edits.put(rows, held.moved_to(held.values + np.eye(COLUMNS)[0])))
    assert 8 * len(rows) < history.done[0].size < 2 * 8 * len(rows)


def test_every_step_is_undone_and_redone_exactly():
    history = History({"classes": table()})
    other = edits.become(table(1))
    seen = [history.studies["classes"]]
    for make in add_point, type_in, classes.add, rename, untick, lambda _: other, type_in:
        do(history, make)
        seen.append(history.studies["classes"])
    for travel, studies in (history.undo, seen[-2::-1]), (history.redo, seen[1:]):
        for expected in studies:
            travel()
            now = history.studies["classes"]
            assert now.schema is expected.schema
            assert_same(now.dataset, expected.dataset)
            np.testing.assert_array_equal(now.points.values, expected.points.values)


def test_the_oldest_steps_go_when_the_budget_is_spent():
    history = History({"classes": table()}, budget=round(2.5 * TABLE_BYTES))
    start = history.revision
    for seed in range(1, 6):
        history.do(f"Open {seed}", "classes", edits.become(table(seed)))
    assert [step.name for step in history.done] == ["Open 4", "Open 5"]
    history.undo()
    history.undo()
    np.testing.assert_array_equal(history.studies["classes"].points.values, table(3).points.values)
    assert history.revision != start  # Or this would pass for the work as it was saved.


def test_the_last_step_can_be_undone_whatever_its_size():
    history = History({"classes": table()}, budget=0)
    history.do("Open", "classes", edits.become(table(1)))
    history.undo()
    history.redo()
    assert len(history.done) == 1


def test_an_edit_that_is_stopped_leaves_the_history_as_it_was():
    def stop(work):
        work()
        raise KeyboardInterrupt

    history = History({"classes": table()})
    do(history, classes.add)
    before = dict(history.studies)
    with pytest.raises(KeyboardInterrupt):
        history.undo(stop)
    assert (history.studies, len(history.done), history.undone) == (before, 1, [])


def assert_same(found, expected):
    assert list(found.columns) == list(expected.columns)
    assert found.measured == expected.measured
    assert found.ids.tolist() == expected.ids.tolist()
    assert found.excluded.tolist() == expected.excluded.tolist()
    for name, column in expected.columns.items():
        assert type(found.columns[name]) is type(column)
        assert getattr(found.columns[name], "levels", ()) == getattr(column, "levels", ())
        assert found.columns[name].values.tobytes() == column.values.tobytes()
    assert {name: values.tobytes() for name, values in found.originals.items()} == {
        name: values.tobytes() for name, values in expected.originals.items()
    }


def test_a_difference_restores_any_dataset_from_any_other():
    x = NumberColumn("x", np.r_[np.nan, 0.0, np.arange(18.0)])
    c = CategoryColumn("c", np.arange(20, dtype=np.int16) % 2, ("a", "b"))
    first = Dataset.of([x, c], 20, measured=True)
    row = first.take(np.array([7]))
    datasets = [
        first,
        first.with_columns(replace(x, values=np.where(x.values == 0, -0.0, x.values))),
        first.with_columns(replace(c, name="x")),
        first.updated(row.with_columns(NumberColumn("x", np.array([np.nan])))),
        first.merged(first.blank(2)),
        first.without(np.array([3])),
        first.only(["c"]),
        first.take(slice(0)),
    ]
    for wanted in datasets:
        for given in datasets:
            assert_same(Difference.between(wanted, given).applied(given), wanted)


def test_sizes_follow_closures_and_long_collections():
    array = np.zeros(10_000)
    assert size_of(lambda: (array, array)) == pytest.approx(80_000, rel=0.02)
    assert size_of([array], shared=[array]) < 200
    many = {Numeric(str(j)): np.zeros(1000) for j in range(1000)}
    assert size_of(many) == pytest.approx(8_000_000, rel=0.1)
