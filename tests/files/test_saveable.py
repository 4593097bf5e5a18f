"""A view setting never keeps the data from being saved."""

import math

import pytest

from gauss_desktop.document import corpus, edits, examples
from gauss_desktop.document.lesson import Lesson, LessonStep, Project, Scene
from gauss_desktop.files.project import load, save
from tests.support import edited


def reopened(tmp_path, study, ranges):
    """The study and ranges after saving, as the project's own and as a lesson's."""
    lesson = Lesson("", (LessonStep("", Scene("lda", study, ranges=ranges)),))
    save(path := tmp_path / "p.gauss", Project({"classes": study}, ranges=ranges, lesson=lesson))
    project = load(path)
    scene = project.scenes[0]
    return (project.studies["classes"], project.ranges), (scene.study, scene.ranges)


def test_whole_number_ranges_are_kept_and_impossible_ones_dropped(tmp_path):
    ranges = {"whole": (-1, 1, -1, 1), "flat": (1.0, 1.0, 0.0, 1.0), "far": (0, math.inf, 0, 1)}
    for _, kept in reopened(tmp_path, examples.six_points(), ranges):
        assert kept == {"whole": (-1, 1, -1, 1)}


@pytest.mark.parametrize(
    "fault",
    [
        {"probe": (math.nan, 0.0)},
        {"axes": (1, 1)},
        {"turn": (math.nan, 30.0)},
        {"own_line": (1.0, 0.0, 1.0, 2.0)},
        {"folds": -1},
        {"decimals": 99},
    ],
    ids=lambda fault: next(iter(fault)),
)
def test_an_impossible_view_setting_is_reset_alone(tmp_path, fault):
    sound = edited(examples.six_points(), edits.set_view(answer="1/2", mode="both"))
    for study, _ in reopened(tmp_path, edited(sound, edits.set_view(**fault)), {}):
        assert study.points.values.tolist() == sound.points.values.tolist()
        assert (study.view.answer, study.view.mode) == ("1/2", "both")


def test_a_title_from_a_file_name_that_is_not_utf_8_is_saved(tmp_path):
    study = edited(corpus.tea(), edits.set_schema(title="K\udce4fer"))
    save(path := tmp_path / "p.gauss", Project({"text": study}))
    assert load(path).studies["text"].schema.title == "K?fer"
