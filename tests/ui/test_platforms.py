"""Other keyboards, text sizes and systems, and files for Excel."""

import sys

import openpyxl
import pytest
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from gauss_desktop import system
from gauss_desktop.ui.text_size import magnification


def test_data_are_saved_for_excel(user, tmp_path):
    for name in ("data.csv", "data.xlsx"):
        user.menu("export-data")
        user.give_file(tmp_path / name)
    assert (tmp_path / "data.csv").read_bytes().startswith("\ufeffx₁,".encode())
    rows = list(openpyxl.load_workbook(tmp_path / "data.xlsx").active.values)
    assert rows[0][0] == "x₁"
    assert rows[1][:2] == pytest.approx(tuple(user.values[0]))


def test_the_digit_row_works_on_azerty(user):
    code = {"win32": 4, "darwin": 20}.get(sys.platform, 12)  # The third key, which types ".
    control = Qt.KeyboardModifier.ControlModifier
    press = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_QuoteDbl, control, code, code, 0)
    user.tab("regression")
    QApplication.sendEvent(user.window.canvas, press)
    assert user.window.session.tab == "qda"


def test_a_mac_has_its_window_keys(another, monkeypatch):
    monkeypatch.setattr(system, "is_mac", lambda: True)
    mac = another()
    mac.activate()
    assert mac.window.menus.actions["add-step"].shortcut().toString() == "Ctrl+Shift+M"
    mac.keys("Ctrl+W")
    assert not mac.window.isVisible()


@pytest.mark.parametrize(
    ("text", "room", "scale"),
    [
        (14.7, QSize(1920, 1040), 1),
        (19.5, QSize(1920, 1040), 1.5),
        (26, QSize(1920, 921), 1.5),
        (26, QSize(1024, 600), 1),
    ],
)
def test_the_window_grows_with_the_text_as_far_as_it_fits(text, room, scale):
    assert magnification(text, room) == pytest.approx(scale)
