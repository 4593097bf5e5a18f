"""Kill the real process while it edits and saves. GAUSS_KILLS sets how often."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from gauss_desktop.files.project import load

ROOT = Path(__file__).parents[2]
ROWS = 200_000
# Adds a point every 20 ms, with the time as its x. Given a file, it also saves without a pause.
BUSY_USER = f"""
import sys, time
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from gauss_desktop.document import edits
from gauss_desktop.data.points import Points
from gauss_desktop.ui.app import prepare
from gauss_desktop.ui.filing import recovery
from gauss_desktop.ui.window import Window
from tests.support import clouds, study_of

folder = Path(sys.argv[1])
recovery.data_folder = lambda: folder
prepare(app := QApplication([]))
window = Window()
window.open_study(study_of(*clouds(0, {ROWS})))
timer = QTimer()
def add():
    window.session.do("Add", edits.append(Points.of([[time.time(), 0]], 0, 3)))
timer.timeout.connect(add)
timer.start(20)
def save():
    window.projects.save_to(folder / "work.gauss", save)
if sys.argv[2] == "saving":
    save()
app.exec()
"""


@pytest.mark.parametrize("turn", range(int(os.environ.get("GAUSS_KILLS", "2"))))
def test_a_kill_leaves_a_whole_file(turn, tmp_path):
    saving = turn % 2
    pattern = "work.gauss" if saving else "recovery/*.gauss"
    command = [sys.executable, "-c", BUSY_USER, tmp_path, "saving" if saving else "editing"]
    with subprocess.Popen(
        command, cwd=ROOT, env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}
    ) as app:
        try:
            while not list(tmp_path.glob(pattern)):
                assert app.poll() is None
                time.sleep(0.02)
            time.sleep(np.random.default_rng(turn).uniform(0, 0.5 if saving else 3.5))
        finally:
            app.kill()
            killed = time.time()
    points = load(next(tmp_path.glob(pattern))).studies["classes"].points
    assert len(points) >= ROWS
    if not saving:
        print(f"lost {killed - points.values[-1, 0]:.2f} s")
        assert len(points) > ROWS and (np.diff(points.values[ROWS:, 0]) > 0).all()


# Adds one point in the real application, and says so. Autosave is put off for an hour.
# Asked to log out, it hears of that as Qt would tell it, and is then gone at once.
IDLE_USER = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication, QSessionManager
from gauss_desktop.ui import app
from gauss_desktop.ui.filing import recovery

recovery.data_folder = lambda: Path(sys.argv[1])
recovery.DELAY_MS = 3_600_000
def ready():
    print("ready", flush=True)
    if "log out" in sys.argv:
        qt = QGuiApplication.instance()
        qt.commitDataRequest.emit(qt.findChild(QSessionManager))
        os._exit(0)
def offer(self):
    self.window.command("add")
    QTimer.singleShot(500, ready)
recovery.Recovery.offer = offer
app.run(None, None, None)
"""


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_request_to_end_writes_the_recovery_file_first(name, tmp_path):
    with subprocess.Popen(
        [sys.executable, "-c", IDLE_USER, tmp_path],
        cwd=ROOT,
        env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path)},
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.Signals[name], signal.SIG_DFL),
    ) as app:
        try:
            assert app.stdout.readline() == b"ready\n"
            app.send_signal(signal.Signals[name])
            assert app.wait(30) == -signal.Signals[name]
        finally:
            app.kill()
    (path,) = tmp_path.glob("recovery/*.gauss")
    assert len(load(path).studies["classes"].points) == 101


def test_logging_out_writes_the_recovery_file_first(tmp_path):
    subprocess.run(
        [sys.executable, "-c", IDLE_USER, tmp_path, "log out"],
        cwd=ROOT,
        env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path)},
        check=True,
        timeout=120,
    )
    (path,) = tmp_path.glob("recovery/*.gauss")
    assert len(load(path).studies["classes"].points) == 101
