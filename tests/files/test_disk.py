import os
import time

import pytest

from gauss_desktop.files import disk
from gauss_desktop.files.samples import SAMPLES, load_sample
from gauss_desktop.refusal import Refusal


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.json"
    disk.write(path, b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="No space left"):
        disk.write(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(os.name == "nt", reason="POSIX links and modes")
def test_writing_keeps_links_and_permissions(tmp_path):
    path, link = tmp_path / "a", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    disk.write(link, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_write_removes_the_stale_drafts_of_its_own_file_alone(tmp_path):
    stale = tmp_path / ".a[1].json.0123abcd.part"
    others = [tmp_path / ".b.json.0123abcd.part", tmp_path / ".a[1].json.download.part"]
    for path in (stale, *others):
        path.touch()
        os.utime(path, (time.time() - 3600,) * 2)
    (in_use := tmp_path / ".a[1].json.4567abcd.part").touch()
    disk.write(tmp_path / "a[1].json", b"new")
    assert set(tmp_path.glob("*.part")) == {in_use, *others}


def test_any_name_that_the_system_takes_can_be_written(tmp_path):
    disk.write(path := tmp_path / ("名" * 83 + ".json"), b"new")
    assert path.read_bytes() == b"new"


def test_an_encoding_is_chosen_and_never_guessed(tmp_path):
    path = tmp_path / "a.csv"
    path.write_bytes("Käfer".encode("cp1252"))
    assert disk.read_text(path, "windows-1252") == "Käfer"
    with pytest.raises(disk.WrongEncoding, match="--encoding"):
        disk.read_text(path)
    with pytest.raises(Refusal, match="no text encoding"):
        disk.read_text(path, "klingon")


@pytest.mark.parametrize("name", SAMPLES)
def test_samples_load_with_their_credit(name):
    study = load_sample(name)
    assert len(study.points) >= (14 if SAMPLES[name].levels else 150)
    assert SAMPLES[name].credit in study.schema.notes[0]
