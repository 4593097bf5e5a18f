"""Qt properties are set through their setters, never as keywords of a constructor.

PySide finds the setter by upper-casing the keyword's first letter in the user's locale, which goes
wrong in Turkish.
"""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6 import QtCore, QtGui, QtSvg, QtWidgets

ROOT = Path(__file__).parents[1]
QT_OBJECTS = {
    name
    for module in (QtCore, QtGui, QtSvg, QtWidgets)
    for name in dir(module)
    if isinstance(kind := getattr(module, name), type) and issubclass(kind, QtCore.QObject)
}
START = """
from PySide6.QtWidgets import QApplication
from gauss_desktop.ui.app import prepare
from gauss_desktop.ui.window import Window

prepare(app := QApplication([]))
window = Window()
window.show()
for command in ("tab:text", "tab:costs", "layer:table", "export-figure", "edit-lesson"):
    window.command(command)
    app.processEvents()
print(window.summary.text())
window.leave()
"""


def last_name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def keyword_calls(source):
    """The lines on which a Qt object is constructed with a keyword."""
    tree = ast.parse(source)
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    constructions = [call for call in calls if last_name(call.func) in QT_OBJECTS]
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and QT_OBJECTS & set(map(last_name, node.bases)):
            inner = (call for call in ast.walk(node) if isinstance(call, ast.Call))
            constructions += [call for call in inner if last_name(call.func) == "__init__"]
    return sorted(call.lineno for call in constructions if call.keywords)


def test_the_scan_finds_each_way_of_passing_one():
    source = """QTimer(interval=1)
QtWidgets.QLabel(**more)
class Own(QFrame):
    def __init__(self):
        super().__init__(lineWidth=1)
        Label(muted=True), QTimer(self)
"""
    assert keyword_calls(source) == [1, 2, 5]


def test_no_property_is_passed_by_keyword():
    paths = [*(ROOT / "gauss_desktop").rglob("*.py"), *(ROOT / "build_scripts").rglob("*.py")]
    found = [f"{path}:{line}" for path in paths for line in keyword_calls(path.read_text("utf-8"))]
    assert not found


@pytest.mark.skipif(
    not (shutil.which("localedef") and Path("/usr/share/i18n/locales/tr_TR").exists()),
    reason="needs the sources of glibc's locales",
)
def test_the_window_works_in_a_turkish_locale(tmp_path):
    name = "tr_TR.UTF-8"
    subprocess.run(["localedef", "-i", "tr_TR", "-f", "UTF-8", tmp_path / name], check=True)
    folders = dict.fromkeys(("LOCPATH", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    result = subprocess.run(
        [sys.executable, "-c", START],
        cwd=ROOT,
        env=os.environ | folders | {"LC_ALL": name},
        capture_output=True,
        encoding="utf-8",
    )
    assert "Traceback" not in result.stderr
    assert "100 points" in result.stdout
