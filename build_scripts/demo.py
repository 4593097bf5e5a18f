"""Record docs/demo.gif and docs/screenshot.png from the real window, driven by mouse events.

python -m build_scripts.demo
"""

import os
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import numpy as np
from PIL import Image, ImageDraw, ImageQt
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from build_scripts.benchmark.window import LEFT, PLAIN, Rig, start
from gauss_desktop.files.samples import load_sample

DOCS = Path(__file__).parent.parent / "docs"
_POINTER = np.array([(0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14)])


def _frame(rig: Rig, pointer: QPoint) -> Image.Image:
    picture: Image.Image = ImageQt.fromqpixmap(rig.window.grab()).convert("RGB")
    outline = (_POINTER + np.array([pointer.x(), pointer.y()])).ravel().tolist()
    ImageDraw.Draw(picture).polygon(outline, "black", "white")
    return picture.resize((960, 540), Image.Resampling.LANCZOS)


def animation(rig: Rig) -> None:
    rig.window.resize(1280, 720)
    rig.open(rig.session.study, "qda")
    frames = []
    for grip, (across, down) in (("", (260, 230)), ("Move class", (150, 150))):
        origin = rig.pixel(grip)
        rig.mouse(QTest.mousePress, origin, LEFT, PLAIN)
        for angle in np.linspace(0, np.pi, 22):
            at = origin + QPoint(round(across * np.sin(angle)), round(down * np.sin(angle) ** 2))
            rig.mouse(QTest.mouseMove, at)
            frames.append(_frame(rig, at))
        rig.mouse(QTest.mouseRelease, origin, LEFT, PLAIN)
    palette = frames[10].quantize(255, kmeans=20)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(DOCS / "demo.gif", save_all=True, append_images=rest, duration=90, loop=0)


def screenshot(rig: Rig) -> None:
    rig.window.resize(1440, 880)
    rig.open(load_sample("Penguins: species by bill"), "qda")
    rig.session.set_page("data")
    rig.session.set_tool("move")
    rig.window.banner.dismiss()
    rig.settle()
    rig.window.grab().save(str(DOCS / "screenshot.png"))


if __name__ == "__main__":
    window = start()
    animation(window)
    screenshot(window)
