from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gauss_desktop.document import classes, corpus, edits, examples
from gauss_desktop.document.generators import generate
from gauss_desktop.document.lesson import Lesson, LessonStep, Project, Scene
from gauss_desktop.document.view import PinnedBoundary
from gauss_desktop.files.project import decode, encode, load, save
from gauss_desktop.refusal import Refusal
from tests.support import clouds, edited, study_of

FIXTURE = Path(__file__).parent / "fixtures" / "version-1.gauss"


def plain(value):
    if is_dataclass(value):
        return {f.name: plain(getattr(value, f.name)) for f in fields(value)}
    if isinstance(value, np.ndarray):
        return value.shape, value.tolist()
    if isinstance(value, dict):
        return {key: plain(v) for key, v in value.items()}
    if isinstance(value, Library):
        return list(value.texts)
    return [plain(v) for v in value] if isinstance(value, tuple) else value


def full_project():
    study = generate("Correlated")
    truth = study.settings.truth
    study = edited(
        replace(
            study,
            points=replace(study.points.take(np.arange(12)), origins=np.arange(12) % 2),
            test=study.points.take(np.arange(12, 16)),
        ),
        classes.set_priors([0.95, 0.05]),
        classes.set_costs(np.array([[0, 1.0], [10, 0]])),
        edits.set_options(unbiased=True, ridge=0.25),
        edits.set_settings(manual=truth, cost_model="qda"),
        edits.set_schema(
            identity="one", row_title="ID", row_names=("p1", "p2"), coding={"site": ("n", "s")}
        ),
        edits.set_view(
            mode="both",
            pinned_boundary=PinnedBoundary(truth, 1 - np.eye(2)),
            readouts=("w",),
            folds=-1,
        ),
    )
    text = edited(
        corpus.tea(),
        corpus.write_message("naïve\n“quotes” \0 🙂", 0),
        edits.set_options(alpha=0.5),
    )
    step = LessonStep("Why {w}?", Scene("lda", examples.six_points(), ("Fit",)), "Because.")
    studies = {"classes": study, "text": text, "regression": study_of(clouds(1, 1100)[0])}
    return Project(
        studies,
        "costs",
        ("Costs",),
        {"one / x": (-1.0, 2.0, 0.1, 0.3)},
        True,
        False,
        Lesson("Mine", (step,)),
    )


CONTENT = b"".join(encode(full_project()))


def test_nothing_is_lost():
    project = full_project()
    assert plain(decode(b"".join(encode(project)), "p")) == plain(project)


@given(st.lists(st.floats(-1e100, 1e100), min_size=4, max_size=40), st.sampled_from([1, 600]))
def test_every_bit_of_every_number_is_kept(numbers, copies):
    study = study_of(np.tile(np.reshape(numbers[: len(numbers) // 2 * 2], (-1, 2)), (copies, 1)))
    again = decode(b"".join(encode(Project({"regression": study}))), "p").studies["regression"]
    assert again.points.values.tobytes() == study.points.values.tobytes()


def test_a_version_1_file_opens_whole():
    project = load(FIXTURE)
    study = project.studies["classes"]
    assert (project.tab, project.snap, project.ranges) == (
        "costs",
        True,
        {"one / x": (-1, 2, 0.1, 0.3)},
    )
    assert (study.settings.priors, study.settings.costs) == ((0.95, 0.05), ((0, 1), (10, 0)))
    assert (study.settings.estimator.ridge, study.view.mode, len(study.test)) == (0.25, "both", 4)
    assert study.settings.manual.covariances[1].tolist() == [[1.5, 1.3], [1.3, 1.5]]
    assert study.view.pinned_boundary.mixture.means.tolist() == [[-0.7, 0], [0.7, 0]]
    assert project.studies["text"].library.texts[-1] == "naïve\n“quotes” \0 🙂"
    assert project.studies["regression"].points.values.shape == (1100, 2)
    assert project.lesson.steps[0].scene.study.points.values[5].tolist() == [3, 1]


@pytest.mark.parametrize(
    "content, words",
    [
        (CONTENT.replace(b'"version": 1', b'"version": 2'), "later version"),
        (CONTENT[:-1], "damaged"),
        (CONTENT[:-9] + bytes([CONTENT[-9] ^ 1]) + CONTENT[-8:], "checksum"),
        (CONTENT.replace(b'"class_count": 2', b'"class_count": 1', 1), "damaged"),
        (b"x,y\n1,2\n", "not a Gauss Desktop project"),
        (b"", "not a Gauss Desktop project"),
    ],
    ids=range(6),
)
def test_a_wrong_file_is_refused_clearly(content, words):
    with pytest.raises(Refusal, match=words):
        decode(content, "p")


def test_a_deleted_message_is_not_saved():
    study = edited(corpus.tea(), corpus.write_message("my secret", 0), edits.delete(np.array([4])))
    project = Project({"text": study}, lesson=Lesson("", (LessonStep("", Scene("text", study)),)))
    assert b"secret" not in b"".join(encode(project))


def test_a_project_that_could_not_be_opened_is_never_written(tmp_path):
    study = edited(examples.six_points(), edits.set_settings(cost_model="none"))
    with pytest.raises(Refusal, match="cannot be saved"):
        save(tmp_path / "p.gauss", Project({"classes": study}))
    assert not list(tmp_path.iterdir())
