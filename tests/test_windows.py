"""What Windows does otherwise, simulated."""

import errno
import sys
from pathlib import Path

import pytest

from gauss_desktop.cli import main, output
from gauss_desktop.files import disk
from gauss_desktop.locations import RESOURCES
from gauss_desktop.refusal import Refusal


def test_a_file_that_excel_has_open_is_kept_and_the_remedy_named(tmp_path, monkeypatch):
    def denied(*_):
        error = PermissionError(errno.EACCES, "Access is denied")
        error.winerror = 5
        raise error

    path = tmp_path / "a.xlsx"
    path.write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", denied)
    with pytest.raises(Refusal, match="such as Excel, close it"):
        disk.write(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_einval_is_a_closed_pipe_only_on_windows(tmp_path, monkeypatch):
    def invalid():
        raise OSError(errno.EINVAL, "Invalid argument")

    with (tmp_path / "out").open("wb") as stream, monkeypatch.context() as patch:
        patch.setattr(stream, "flush", invalid)
        patch.setattr(sys, "stdout", stream)
        patch.setattr(sys, "platform", "win32")
        output.flush_output(b"rows")
        patch.setattr(sys, "platform", "linux")
        with pytest.raises(Refusal, match="Invalid argument"):
            output.flush_output(b"rows")


def test_the_windowed_program_needs_no_streams(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    fit = ["fit", str(RESOURCES / "samples/iris.csv"), "--model", "lda", "--target", "species"]
    assert main(fit) == 2
    assert main([*fit, "-o", str(tmp_path / "fit.json")]) == 0
    assert (tmp_path / "fit.json").exists()
    for flag in ("--help", "--version"):
        with pytest.raises(SystemExit, match="0"):
            main([flag])
