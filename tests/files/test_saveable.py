"""Whatever can be typed can be saved, and a view setting never keeps the data from it."""

import math
from contextlib import suppress

import pytest

from gauss_desktop.document import corpus, edits, examples
from gauss_desktop.document.lesson import Lesson, LessonStep, Project, Scene
from gauss_desktop.document.tabs import TABS_WITH_COSTS, tab_model
from gauss_desktop.files.project import decode, encode, load, save
from gauss_desktop.limits import MAX_MAGNITUDE
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.controls import Cell, Slider
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.tabs import TABS
from tests.support import clouds, edited, model_of, study_of

EXTREMES = [0.0, 5e-324, 1e-300, 1 - 1e-16, 9.9e139, -9.9e139]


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


def typed_edits(control):
    """The edits that typing an extreme number into this control, or one inside it, makes."""
    if isinstance(control, Cell | Slider):
        for value in EXTREMES:
            in_range = isinstance(control, Cell) or control.least <= value <= control.most
            if control.change and in_range:
                with suppress(Refusal):
                    yield control.change(value)
    elif isinstance(control, tuple | list):
        for part in control:
            yield from typed_edits(part)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("variant", ["fitted", "by hand", "regression", "text"])
def test_every_number_that_the_inspector_accepts_can_be_saved(variant):
    x, y = clouds(0, 30, 2, 2)
    name = variant if variant in TABS else "costs"
    tab = TABS[name]
    study = corpus.tea() if variant == "text" else study_of(x, None if variant in TABS else y)
    if variant == "regression":
        study = edited(study, edits.set_view(layers=frozenset(tab.layers)))
    else:
        study = edited(study, edits.set_settings(priors=(1.0, 2.0)))
    if variant == "by hand":
        study = edited(study, edits.set_settings(manual=model_of(study, "qda").parameters.mixture))
    frame = Frame.at_rest(study, tab_model(name, study.settings), name in TABS_WITH_COSTS)
    controls = [list(section.controls(frame)) for section in tab.sections if section.when(frame)]
    saved = 0
    for edit in typed_edits(controls):
        try:
            project = Project({study.kind: edited(study, edit)})
        except Refusal:
            continue
        decode(b"".join(encode(project)), "p")
        saved += 1
    assert saved >= len(EXTREMES)


def test_a_point_dragged_beyond_the_largest_number_that_can_be_typed_is_saved():
    study = study_of([[MAX_MAGNITUDE * 0.99, 0], [MAX_MAGNITUDE * 2, 1]])
    project = decode(b"".join(encode(Project({"regression": study}))), "p")
    assert project.studies["regression"].points.values[1, 0] == MAX_MAGNITUDE * 2
