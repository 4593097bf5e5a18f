import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gauss_desktop.data.points import Points
from gauss_desktop.document import classes, edits
from gauss_desktop.document.history import History
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import natural_order
from tests.support import clouds, edited, study_of


def state(study):
    points = study.points
    arrays = (points.values, points.labels, points.origins)
    return (
        [a.tolist() for a in arrays],
        points.class_count,
        study.schema,
        study.settings,
        study.view,
    )


def random_edit(study, rng):
    count, k = len(study.points), len(study.schema.classes)
    rows = np.flatnonzero(rng.random(count) < 0.2)
    choices = [
        lambda: edits.put(rows, Points.of(rng.normal(0, 1e9, (len(rows), 2)), 0, k)),
        lambda: edits.delete(rows),
        lambda: edits.relabel(rows, rng.integers(k)),
        lambda: edits.append(Points.of(rng.normal(size=(3, 2)), rng.integers(k), k)),
        lambda: classes.add(study),
        lambda: classes.remove(study, rng.integers(k)) if k > 1 else classes.add(study),
        lambda: classes.set_priors(rng.uniform(1, 2, k)),
        lambda: classes.set_costs(rng.uniform(1, 2, (k, k)) * (1 - np.eye(k))),
        lambda: edits.toggle_layer("shading"),
    ]
    return choices[rng.integers(len(choices))]()


@given(st.integers(0, 10**6))
def test_undo_and_redo_pass_through_exactly_the_same_states(seed):
    rng, history = np.random.default_rng(seed), History({"s": study_of(*clouds(seed))})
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
