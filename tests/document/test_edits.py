import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gauss_desktop.data.points import Points
from gauss_desktop.document import classes, edits
from gauss_desktop.document.history import History
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import natural_order
from tests.files.test_project import plain
from tests.support import clouds, edited, imported, study_of

UNTIDY = """name,x,site,code,weight,y
Ann,1,a,007,0.5,u
Bo,NA,z,008,1.5,u
Cy,3,b,009,,v
Di,4,,,3.5,v
Ed,5,c,010,4.5,u
Flo,6,a,011,5.5,
Gus,7,a,012,6.5,v
"""


def state(study):
    points = study.points
    arrays = (points.values, points.labels, points.ids)
    return (
        [a.tolist() for a in arrays],
        points.class_count,
        plain(study.dataset),
        plain(study.test_dataset),
        plain(study.schema),
        study.settings,
        study.view,
    )


def random_edit(study, rng):
    count, d = study.points.values.shape
    k = len(study.schema.classes)
    rows = np.flatnonzero(rng.random(count) < 0.2)
    choices = [
        lambda: edits.put(rows, Points.of(rng.normal(0, 1e9, (len(rows), d)), 0, k)),
        lambda: edits.delete(rows),
        lambda: edits.relabel(rows, rng.integers(k)),
        lambda: edits.append(Points.of(rng.normal(size=(3, d)), rng.integers(k), k)),
        lambda: classes.add(study),
        lambda: classes.rename(study, rng.integers(k), f"n{rng.integers(10**9)}"),
        lambda: classes.remove(study, rng.integers(k)) if k > 1 else classes.add(study),
        lambda: classes.set_priors(rng.uniform(1, 2, k)),
        lambda: classes.set_costs(rng.uniform(1, 2, (k, k)) * (1 - np.eye(k))),
        lambda: edits.toggle_layer("shading"),
    ]
    return choices[rng.integers(len(choices))]()


def untidy():
    """Rows 1, 3 and 5 have a gap in a column that is used. Only row 1 has the level z."""
    study = imported(UNTIDY, "y", ["x", "site"], identifier="name")
    return edited(study, edits.set_test(study.dataset.take(np.arange(4))))


def column_texts(study):
    return {name: column.texts() for name, column in study.dataset.columns.items()}


def test_row_edits_leave_the_other_columns_and_the_incomplete_rows_alone():
    study = edited(
        untidy(),
        edits.put(np.array([1]), Points.of([[9, 0.2, 0.7]], 0, 2)),
        edits.delete(np.array([2])),
        edits.append(Points.of([[8, 1, 0]], 1, 2)),
    )
    assert column_texts(study) == {
        "name": ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", ""],
        "x": ["1", "", "9", "4", "5", "6", "7", "8"],
        "site": ["a", "z", "c", "", "c", "a", "a", "b"],
        "code": ["007", "008", "009", "", "010", "011", "012", ""],
        "weight": ["0.5", "1.5", "", "3.5", "4.5", "5.5", "6.5", "6.5"],
        "y": ["u", "u", "u", "v", "u", "", "v", "v"],
    }
    assert study.points.ids.tolist() == [0, 2, 6, 7]
    assert study.points.values.tolist() == [[1, 0, 0], [9, 0, 1], [7, 0, 0], [8, 1, 0]]
    assert study.row_counts == (8, 4, 2, 1, 1, 2)


def test_a_gap_in_a_category_that_never_varies_still_skips_its_row():
    study = imported("x,site,y\n1,a,2\n2,,9\n3,a,5\n", "y", ["x", "site"], regression=True)
    assert "Skipped 1 row of 3" in study.schema.notes[0]
    assert study.points.values.tolist() == [[1, 2], [3, 5]]
    added = edited(study, edits.append(Points.of([[4, 4]], 0, 1)))
    assert added.points.values.tolist() == [[1, 2], [3, 5], [4, 4]]


@pytest.mark.parametrize("table", [False, True], ids=["drawn", "untidy table"])
@given(st.integers(0, 10**6))
def test_undo_and_redo_pass_through_exactly_the_same_states(table, seed):
    rng = np.random.default_rng(seed)
    history = History({"s": untidy() if table else study_of(*clouds(seed))})
    states = [state(history.studies["s"])]
    for _ in range(15):
        history.do("edit", "s", random_edit(history.studies["s"], rng))
        states.append(state(history.studies["s"]))
    for move, expected in ((history.undo, states[-2::-1]), (history.redo, states[1:])):
        for each in expected:
            move()
            assert state(history.studies["s"]) == each


def test_priors_costs_and_colours_stay_with_their_class():
    costs = np.array([[0, 1, 2], [3, 0, 4], [5, 6, 0.0]])
    study = edited(study_of(*clouds(0)), classes.set_priors([1, 2, 3]), classes.set_costs(costs))
    after = edited(study, classes.remove(study, 1))
    assert (after.settings.priors, after.settings.costs) == ((1, 3), ((0, 2), (5, 0)))
    assert [c.style for c in after.schema.classes] == [0, 2]
    assert after.points.moments.means.tolist() == study.points.moments.means[[0, 2]].tolist()


@pytest.mark.parametrize(
    "make",
    [
        lambda s: classes.rename(s, 0, " c1 "),
        lambda s: classes.rename(s, 0, " "),
        lambda s: classes.set_priors([1, 0, 1]),
        lambda s: classes.set_costs(np.array([[0, 0.0], [1, 0]])),
        lambda s: classes.set_costs(-np.ones((3, 3))),
    ],
)
def test_bad_values_are_refused(make):
    with pytest.raises(Refusal):
        make(study_of(*clouds(0)))


def test_labels_sort_naturally():
    labels = ["-10", "-1", "0.25", "0.5", "9", "10", "a9", "A10", "b"]
    assert natural_order(labels[::-1]) == labels


def test_moments_that_are_handed_on_are_those_of_the_rows():
    x, y = clouds(1, 140_000)
    study, rows = study_of(x, y), np.array([5, 70_000])
    far = Points.of([[1e6, 0]] * 2, 1, 3)
    assert study.points.moments_without(rows).scatters == pytest.approx(
        study.points.without(rows).moments.scatters
    )
    for edit in (edits.put(rows, far), edits.append(far), edits.relabel(rows + 1, 0)):
        study = edited(study, edit)
        fresh = Points.of(study.points.values, study.points.labels, 3).moments
        assert np.array_equal(study.points.moments.scatters, fresh.scatters)
