import json
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gauss_desktop.data.columns import CategoryColumn, NumberColumn, TextColumn
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.texts import TextStore
from gauss_desktop.document import classes, corpus, edits, examples
from gauss_desktop.document.generators import generate
from gauss_desktop.document.lesson import Lesson, LessonStep, Project, Scene
from gauss_desktop.document.view import PinnedBoundary
from gauss_desktop.files.project import decode, encode, load, save
from gauss_desktop.refusal import Refusal
from tests.support import clouds, edited, imported, study_of

FIXTURE = Path(__file__).parent / "fixtures" / "version-1.gauss"


def plain(value):
    """A document as built-in values that can be compared, without what is only cached."""
    if isinstance(value, TextColumn):
        return value.name, value.texts(), value.missing().tolist()
    if is_dataclass(value):
        return {f.name: plain(getattr(value, f.name)) for f in fields(value) if f.init}
    if isinstance(value, np.ndarray):
        return value.shape, [None if v != v else v for v in value.ravel().tolist()]
    if isinstance(value, dict):
        return {key: plain(v) for key, v in value.items()}
    return [plain(v) for v in value] if isinstance(value, tuple) else value


def full_project():
    study = generate("Correlated")
    truth = study.settings.truth
    rows = study.dataset.take(np.arange(1, 13)).with_columns(
        TextColumn("ID", np.arange(12) % 2, TextStore(["p1", "p2"])),
        CategoryColumn("site", np.zeros(12, int), ("n",)),
        CategoryColumn("colour", np.arange(12) % 3 - 1, ("red", "blue")),
        NumberColumn("weight", np.array([np.nan, 0.5] * 6)),
    )
    recipe = Recipe.fit(rows, [*study.schema.features, "site"])
    schema = replace(study.schema, recipe=recipe, identity="one", row_names="ID")
    study = edited(
        study,
        edits.set_data(schema, rows, study.dataset.take(np.arange(13, 17))),
        classes.set_priors([0.95, 0.05]),
        classes.set_costs(np.array([[0, 1.0], [10, 0]])),
        edits.set_options(unbiased=True, ridge=0.25),
        edits.set_settings(manual=truth, cost_model="qda"),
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
    step = LessonStep("Why {w}?", Scene("lda", examples.six_points(), ("fit",)), "Because.")
    studies = {"classes": study, "text": text, "regression": study_of(clouds(1, 2100)[0])}
    return Project(
        studies,
        "costs",
        ("costs",),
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
    assert (study.settings.options["ridge"], study.view.mode, len(study.test)) == (0.25, "both", 4)
    assert study.settings.manual.covariances[1].tolist() == [[1.5, 1.3], [1.3, 1.5]]
    assert study.view.pinned_boundary.mixture.means.tolist() == [[-0.7, 0], [0.7, 0]]
    assert project.studies["text"].points.messages.texts()[-1] == "naïve\n“quotes” \0 🙂"
    assert project.studies["regression"].points.values.shape == (1100, 2)
    assert project.lesson.steps[0].scene.study.points.values[5].tolist() == [3, 1]


@pytest.mark.parametrize(
    "content, words",
    [
        (CONTENT.replace(b'"version": 2', b'"version": 3'), "later version"),
        (CONTENT[:-1], "damaged"),
        (CONTENT[:-9] + bytes([CONTENT[-9] ^ 1]) + CONTENT[-8:], "checksum"),
        (FIXTURE.read_bytes().replace(b'"class_count": 2', b'"class_count": 1', 1), "damaged"),
        (CONTENT.replace(b'"target": "class"', b'"target": "weight"', 1), "damaged"),
        (b"x,y\n1,2\n", "not a Gauss Desktop project"),
        (b"", "not a Gauss Desktop project"),
    ],
    ids=range(7),
)
def test_a_wrong_file_is_refused_clearly(content, words):
    with pytest.raises(Refusal, match=words):
        decode(content, "p")


def test_a_deleted_message_is_not_saved():
    study = edited(corpus.tea(), corpus.write_message("my secret", 0), edits.delete(np.array([4])))
    project = Project({"text": study}, lesson=Lesson("", (LessonStep("", Scene("text", study)),)))
    assert b"secret" not in b"".join(encode(project))


def test_nothing_of_a_removed_row_of_drawn_data_is_saved():
    table = (
        "name,x,town,code,y\n"
        "Ann,1,Leeds,007,u\nSecretName,3.14159,SecretTown,0077001,v\nCy,3,York,009,v\n"
        "Di,4,Hull,010,SecretClass\n"
    )
    study = imported(table, "y", ["x"], identifier="name")
    study = replace(study, dataset=replace(study.dataset, measured=0))
    secrets = b"SecretName", b"3.14159", b"SecretTown", b"0077001", b"SecretClass", b"Hull"
    before = b"".join(encode(Project({"classes": study})))
    assert all(secret in before for secret in secrets)
    study = edited(study, edits.delete(np.array([1])))
    study = edited(study, classes.remove(study, study.schema.class_names.index("SecretClass")))
    lesson = Lesson("", (LessonStep("", Scene("lda", study)),))
    content = b"".join(encode(Project({"classes": study}, lesson=lesson)))
    assert not any(secret in content for secret in secrets)
    columns = decode(content, "p").studies["classes"].dataset.columns.values()
    assert [column.texts() for column in columns] == [
        ["Ann", "Cy"], ["1", "3"], ["Leeds", "York"], ["007", "009"], ["u", "v"],
    ]  # fmt: skip


def test_a_lesson_holds_only_the_columns_and_rows_that_it_shows():
    table = "name,x,town,pay,y\nAnn,1,Leeds,1234.5,u\nUnfitted,NA,York,2,v\nCy,3,York,3,v\n"
    study = imported(table, "y", ["x"], identifier="name")
    step = LessonStep("", Scene("lda", study), result=Scene("qda", study))
    content = b"".join(encode(Project(lesson=Lesson("", (step,)))))
    assert not any(text in content for text in (b"Leeds", b"York", b"1234.5", b"Unfitted"))
    first, second = decode(content, "p").scenes
    assert list(first.study.dataset.columns) == ["name", "x", "y"]
    assert plain(first.study.points) == plain(second.study.points) == plain(study.points)


def objects(value, key=""):
    """Every JSON object, with the key that it stands under."""
    if isinstance(value, dict):
        yield key, value
        for name, part in value.items():
            yield from objects(part, name)
    elif isinstance(value, list):
        for part in value:
            yield from objects(part, key)


def test_an_unknown_key_is_an_error_at_any_depth():
    text, _, arrays = CONTENT.partition(b"\0")
    envelope = json.loads(text)
    tried = set()
    for key, each in list(objects(envelope)):
        if key != "ranges":  # Its keys are data.
            each["surprise"] = 1
            with pytest.raises(Refusal, match=r"damaged.*surprise"):
                decode(json.dumps(envelope).encode() + b"\0" + arrays, "p")
            del each["surprise"]
            tried.add(key)
    assert tried >= {"", "project", "values", "terms", "options", "mixture", "scene", "test"}


def test_a_project_that_could_not_be_opened_is_never_written(tmp_path):
    study = edited(examples.six_points(), edits.set_settings(cost_model="none"))
    with pytest.raises(Refusal, match="cannot be saved"):
        save(tmp_path / "p.gauss", Project({"classes": study}))
    assert not list(tmp_path.iterdir())
