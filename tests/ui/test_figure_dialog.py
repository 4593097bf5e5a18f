import re
import xml.etree.ElementTree as ET

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from pytest import approx

from gauss_desktop.ui.filing.figure_dialog import FigureDialog


def open_dialog(user):
    user.keys("Ctrl+Shift+E")
    user.wait()
    return user.find(FigureDialog)


def choose(user, box, text):
    QTest.keyClick(box, Qt.Key.Key_Home)
    for _ in range(box.findText(text)):
        QTest.keyClick(box, Qt.Key.Key_Down)
    user.wait()
    assert box.currentText() == text


def retype(field, text):
    field.selectAll()
    QTest.keyClicks(field, text)


def save(user, path):
    user.button("Save")
    user.give_file(path)


def test_the_preview_follows_the_title_the_size_and_the_colours(user, qtbot):
    dialog = open_dialog(user)
    preview = dialog.preview
    qtbot.waitUntil(lambda: not preview.image.isNull())
    before = QImage(preview.image)
    QTest.keyClicks(dialog.title, "Three classes")
    qtbot.waitUntil(lambda: preview.image != before)
    choose(user, dialog.preset, "Slide, 16:9")
    qtbot.waitUntil(lambda: preview.image.width() / preview.image.height() == approx(16 / 9, 0.01))
    assert preview.image.pixelColor(1, 1) == QColor("white")
    choose(user, dialog.colours, "Dark")
    qtbot.waitUntil(lambda: preview.image.pixelColor(1, 1).lightness() < 50)
    assert not user.session.theme.dark


@pytest.mark.parametrize("view", ["Plane", "1-D", "Surface", "Both"])
def test_titles_reach_the_file_as_typed(user, tmp_path, view):
    user.button(view)
    dialog = open_dialog(user)
    assert dialog.x_title.placeholderText() == "x₁"
    QTest.keyClicks(dialog.title, "<b>R&D</b>")
    QTest.keyClicks(dialog.x_title, "Length")
    QTest.keyClicks(dialog.y_title, "Depth")
    choose(user, dialog.format, "SVG drawing")
    save(user, tmp_path / "figure")
    texts = {(element.text or "").strip() for element in ET.parse(tmp_path / "figure.svg").iter()}
    assert {"<b>R&D</b>", "Length", "Depth"} <= texts and "x₁" not in texts


def test_a_column_has_its_width_on_the_page_in_every_format(user, tmp_path):
    choose(user, open_dialog(user).preset, "Journal, one column")
    save(user, tmp_path / "figure.png")
    for name in ("figure.svg", "figure.pdf"):
        assert open_dialog(user).preset.currentText() == "Journal, one column"
        save(user, tmp_path / name)
    png = QImage(str(tmp_path / "figure.png"))
    assert png.width() == 2008 and 1000 * png.width() / png.dotsPerMeterX() == approx(85, abs=0.2)
    svg = ET.parse(tmp_path / "figure.svg").getroot()
    assert float(svg.get("width").removesuffix("mm")) == approx(85, abs=0.2)
    box = re.search(rb"/MediaBox \[0 0 ([\d.]+)", (tmp_path / "figure.pdf").read_bytes())
    assert float(box[1]) / 72 * 25.4 == approx(85, abs=0.2)


def test_a_size_of_ones_own_is_converted_and_remembered(user, tmp_path):
    dialog = open_dialog(user)
    choose(user, dialog.unit, "in")
    retype(dialog.across, "6")
    retype(dialog.down, "4")
    retype(dialog.dpi, "300")
    assert dialog.preset.currentText() == "Custom" and "1,800 × 1,200" in dialog.note.text()
    choose(user, dialog.unit, "mm")
    assert dialog.across.value() == 152.4
    save(user, tmp_path / "figure.png")
    assert QImage(str(tmp_path / "figure.png")).size().toTuple() == (1800, 1200)
    assert open_dialog(user).across.value() == 152.4


@pytest.mark.parametrize(("width", "reason"), [("0", "no room"), ("9000", "over 8,000 pixels")])
def test_a_size_that_cannot_be_drawn_is_explained(user, width, reason):
    dialog = open_dialog(user)
    retype(dialog.across, width)
    assert reason in dialog.note.text() and not dialog.save.isEnabled()
    retype(dialog.across, "1200")
    assert dialog.save.isEnabled()
