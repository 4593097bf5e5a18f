"""A study's record of its file, and finding that file again."""

import hashlib
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from gauss_desktop.document import examples
from gauss_desktop.document.lesson import Lesson, LessonStep, Project, Scene
from gauss_desktop.files import places
from gauss_desktop.files.project import encode, load, save
from gauss_desktop.files.source_files import record

linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's table of mounts")


@pytest.fixture
def study(tmp_path):
    table = tmp_path / "work" / "data" / "t.csv"
    table.parent.mkdir(parents=True)
    table.write_bytes(b"x;y\n1;2\n")
    return replace(examples.six_points(), source=record(table, {"separator": ";"}))


def test_the_record_is_saved(study, tmp_path):
    save(tmp_path / "work" / "p.gauss", Project({"classes": study}))
    source = load(tmp_path / "work" / "p.gauss").studies["classes"].source
    assert (source.name, source.size, source.relative) == ("t.csv", 8, "data/t.csv")
    assert source.sha256 == hashlib.sha256(b"x;y\n1;2\n").hexdigest()
    assert source.modified_ns == Path(source.path).stat().st_mtime_ns
    assert source.reading == {"separator": ";"}


def test_a_copied_folder_uses_its_own_table_and_a_lone_project_the_old_one(study, tmp_path):
    save(tmp_path / "work" / "p.gauss", Project({"classes": study}))
    shutil.copytree(tmp_path / "work", tmp_path / "copy")
    shutil.copy(tmp_path / "work" / "p.gauss", tmp_path)
    copied = load(tmp_path / "copy" / "p.gauss").studies["classes"].source
    assert Path(copied.path) == tmp_path / "copy" / "data" / "t.csv"
    assert load(tmp_path / "p.gauss").studies["classes"].source.path == study.source.path


def test_a_lesson_holds_no_path(study):
    lesson = Lesson("L", (LessonStep("note", Scene("lda", study)),))
    assert b"t.csv" not in b"".join(encode(Project(lesson=lesson)))


@linux
def test_a_pipe_and_a_folder_are_no_source(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert record(tmp_path / "pipe", {}) is None
    assert record(tmp_path, {}) is None


@linux
def test_network_mounts_are_told_by_name_even_behind_a_link(tmp_path, monkeypatch):
    (tmp_path / "mounts").write_text(
        f"a / ext4 rw\nb {tmp_path}/my\\040share nfs4 rw\n", encoding="utf-8"
    )
    monkeypatch.setattr(places, "_MOUNTS", tmp_path / "mounts")
    (tmp_path / "link").symlink_to("my share/deep")
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "near").symlink_to(tmp_path / "mounts")
    assert places.is_local(tmp_path / "near")
    assert places.is_local(tmp_path / "absent" / "t.csv")
    for name in ("my share/t.csv", "link/t.csv", "loop"):
        assert not places.is_local(tmp_path / name)
    assert not places.is_local(Path(f"/{tmp_path}/t.csv"))
    assert not places.is_local(Path("C:\\t.csv"))
