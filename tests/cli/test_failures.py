"""However the system fails it, the command ends with one line and no traceback."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
IRIS = ROOT / "resources" / "samples" / "iris.csv"
COMMAND = [sys.executable, "-m", "gauss_desktop"]
OPTIONS = ["--model", "lda", "--target", "species"]
FIT = ["fit", IRIS, *OPTIONS]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux devices, links and signals")


def run(arguments, redirection=""):
    shell = ["sh", "-c", f'"$@" {redirection}', "sh"]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    return subprocess.run(
        [*shell, *COMMAND, *arguments], cwd=ROOT, env=buffered, capture_output=True, text=True
    )


def assert_refused(result, words):
    assert result.returncode == 2
    assert result.stderr.startswith("gauss-desktop: ")
    assert result.stderr.count("\n") == 1
    assert words in result.stderr


@pytest.mark.parametrize("arguments", [FIT, ["--help"]], ids=["fit", "help"])
def test_a_full_disk_on_standard_output(arguments):
    assert_refused(run(arguments, "> /dev/full"), "No space left")


def test_a_closed_standard_output():
    assert_refused(run(FIT, ">&-"), "closed")


@pytest.mark.parametrize("redirection", ["2>&-", "2> /dev/full"])
def test_notes_that_cannot_be_printed_do_not_spoil_the_result(redirection):
    penguins = ["fit", IRIS.with_name("penguins.csv"), *OPTIONS]
    result = run(penguins, redirection)
    assert result.returncode == 0
    assert json.loads(result.stdout)["model"] == "lda"


@pytest.mark.parametrize("role", ["output", "input"])
@pytest.mark.parametrize("name, words", [("loop.json", "links"), ("n" * 300 + ".json", "too long")])
def test_an_impossible_name(tmp_path, name, words, role):
    (tmp_path / "loop.json").symlink_to("loop.json")
    path = tmp_path / name
    arguments = [*FIT, "-o", path] if role == "output" else [path, "--target", "c"]
    assert_refused(run(arguments), words)


def test_a_write_protected_file_is_kept(tmp_path):
    path = tmp_path / "model.json"
    path.write_text("old", encoding="utf-8")
    path.chmod(0o444)
    assert_refused(run([*FIT, "-o", path]), "write-protected")
    assert path.read_text(encoding="utf-8") == "old"


def test_ctrl_c(tmp_path):
    os.mkfifo(pipe := tmp_path / "table.csv")
    with subprocess.Popen(
        [*COMMAND, "fit", pipe, *OPTIONS],
        cwd=ROOT,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        with pipe.open("w", encoding="utf-8"):  # Returns once the command is reading.
            command.send_signal(signal.SIGINT)
        assert command.communicate(timeout=60)[1] == b""
    assert command.returncode == 130
