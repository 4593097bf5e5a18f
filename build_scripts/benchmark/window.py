"""The real window at 1440 × 880, from a mouse or key event to the painted frame."""

import gc
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from build_scripts.benchmark.common import (
    clouds,
    corpus_of,
    heading,
    messages,
    milliseconds,
    row,
    study_of,
)
from build_scripts.benchmark.stock import Stock
from gauss_desktop.data.terms import Numeric, Product, Transformed
from gauss_desktop.data.transforms import power
from gauss_desktop.document import edits, manual
from gauss_desktop.document.study import Study
from gauss_desktop.document.variables import with_terms
from gauss_desktop.scenes.pages import page_to_show
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.teaching.sections import with_teaching
from gauss_desktop.ui.app import favour_ui_thread, prepare
from gauss_desktop.ui.inspector.rows import SliderRow
from gauss_desktop.ui.session import first_project
from gauss_desktop.ui.window import Window

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
Step = Callable[[int], object]


class Rig:
    def __init__(self) -> None:
        self.window = Window()
        self.window.resize(1440, 880)
        self.window.show()
        self.session = self.window.session
        self.session.changed.disconnect(self.window.recovery._notice)  # No autosave of these.

    def paint(self) -> None:
        self.session.flush()
        QApplication.processEvents()

    def settle(self) -> None:
        self.paint()
        while self.session.cache.pending:
            time.sleep(0.01)
            self.paint()

    def open(self, study: Study, tab: str, *sections: str, **view: Any) -> None:
        self.session.load(first_project())
        if sections:
            self.session.set_opened(sections)
            self.session.set_page(page_to_show("", with_teaching(TABS[tab].sections), sections))
        self.session.set_tool("add")
        self.window.open_study(edits.set_view(**view)(study)[0], tab)
        self.settle()
        QTest.qWait(60)

    def mouse(self, send: Callable[..., None], at: QPoint, *more: object) -> None:
        send(self.window.windowHandle(), *more, at)
        self.paint()

    def pixel(self, name: str = "") -> QPoint:
        """Of a handle, of the outlier, or with any other name of an empty corner."""
        panel = self.window.canvas.main
        if found := [handle.at for handle in panel.handles if handle.name == name]:
            at = found[0]
        elif name or panel.plot.plane is None:
            at = np.array([160.0, 30.0])
        else:
            at = panel.port.to_pixels(
                [axis[0] for axis in panel.plot.plane.positions(self.session.study.points)]
            )
        at_window: QPoint = self.window.canvas.mapTo(
            self.window, QPoint(*(at + panel.corner).round().astype(int).tolist())
        )
        return at_window

    @contextmanager
    def dragging(self, origin: QPoint) -> Iterator[Step]:
        def step(i: int) -> None:
            self.mouse(QTest.mouseMove, origin + QPoint(-8 - 3 * abs(i % 24 - 12), 5 + i % 2 * 6))

        self.grab = milliseconds(partial(self.mouse, QTest.mousePress, origin, LEFT, PLAIN))
        self.grab += milliseconds(partial(step, 5))
        yield step
        self.release = milliseconds(lambda: self.mouse(QTest.mouseRelease, origin, LEFT, PLAIN))
        self.settle()

    def drag(self, name: str = "") -> float:
        with self.dragging(self.pixel(name)) as step:
            assert name or self.session.held, "the press missed the outlier"
            return frames(step)[0]

    def slide(self, label: str) -> float:
        track = next(
            r
            for r in self.window.findChildren(SliderRow)
            if r.isVisible() and r.control.label == label
        ).track
        track.setSliderDown(True)
        time = self.repeat(lambda i: track.setValue(1 + i % 20))
        track.setSliderDown(False)
        return time

    def repeat(self, act: Step) -> float:
        return frames(lambda i: (act(i), self.paint()))[0]  # type: ignore[func-returns-value]


def frames(step: Step, count: int = 80) -> tuple[float, float]:
    """The median and 95th percentile, of as many frames as fit in three seconds."""
    times: list[float] = []
    while len(times) < 4 or (len(times) < count and sum(times) < 3000):
        times.append(milliseconds(partial(step, len(times))))
    return float(np.median(times[1:])), float(np.percentile(times[1:], 95))


def start() -> Rig:
    qInstallMessageHandler(lambda *_: None)
    os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = (
        tempfile.gettempdir() + "/gauss-benchmark"
    )
    app = QApplication([])
    prepare(app)
    favour_ui_thread(app)
    return Rig()


def drag() -> None:
    rig = start()
    _against_stock(rig)
    _shapes(rig)


def _against_stock(rig: Rig) -> None:
    heading("Tab", "Classes", "Points", "Frame, ms", "95th percentile", "Stock, ms", "Times faster")
    for tab in ("lda", "qda", "costs", "naive-bayes"):
        for classes, n in ((2, 700), (3, 300), (3, 700), (3, 1_000_000)):
            values, labels = clouds(n, 2, classes)
            rig.open(study_of(values, labels), tab)
            with rig.dragging(rig.pixel()) as step:
                ours, slowest = frames(step)
            stock = Stock(values, labels, tab, rig.window.canvas.size())
            theirs = frames(stock.move)[0]
            stock.plot.close()
            row(tab, str(classes), f"{n:,}", ours, slowest, theirs, theirs / ours)


def _shapes(rig: Rig) -> None:
    plain = study_of(*clouds(300))
    heading("Shape", "Points", "LDA, ms", "In plain frames", "QDA, ms", "In plain frames")

    def shape(title: str, study: Study, handle: str = "", **view: Any) -> None:
        cells: list[float] = []
        for tab in ("lda", "qda"):
            rig.open(plain, tab)  # Anew for each, so that a busy spell slows both.
            unit = rig.drag()
            rig.open(study, tab, **view)
            cells += [frame := rig.drag(handle), frame / unit]
        row(title, f"{len(study.points):,}", *cells)

    for classes in (24, 70):
        for n in (300, 3000):
            shape(f"{classes} classes", study_of(*clouds(n, 2, classes)))
    for d in (250, 900):
        shape(f"{d} features", study_of(*clouds(3000, d)))
    values, labels = clouds(300, 6)
    values[0] *= -0.7  # Away from the button in a cell's top right corner.
    shape("Pairs of 6 features", study_of(values, labels), mode="pairs")
    shape("Fan of boundaries", plain, layers=plain.view.layers | {"fan"})
    shape("Squares and a product", _quadratic(plain))
    shape("Surface", plain, "Move class", mode="surface")
    shape("Plane and Surface", plain, mode="both")


def _quadratic(study: Study) -> Study:
    a, b = (Numeric(name) for name in study.schema.features)
    squares = (Transformed(term.column, power(2)) for term in (a, b))
    return with_terms(study, [a, b, *squares, Product((a, b))])


def gestures() -> None:
    rig = start()
    small = study_of(*clouds(300))
    large = study_of(*clouds(1_000_000))
    rig.open(small, "qda")
    unit = rig.drag()
    heading(
        "Work",
        "300 points, ms",
        "A million, ms",
        f"Slower of the two, in drag frames of {unit:.1f} ms",
    )

    def both(title: str, measure: Callable[[Study], float]) -> None:
        row(title, *(times := [measure(small), measure(large)]), max(times) / unit)

    def on(
        tab: str, act: Callable[[], float], *sections: str, **view: Any
    ) -> Callable[[Study], float]:
        def measure(study: Study) -> float:
            rig.open(study, tab, *sections, **view)
            return act()

        return measure

    def reshaped(d: int, classes: int, tab: str = "qda") -> Callable[[Study], float]:
        def measure(study: Study) -> float:
            values, labels = clouds(len(study.points), d, max(classes, 1))
            return on(tab, rig.drag)(study_of(values, labels if classes else None))

        return measure

    def by_hand() -> float:
        rig.session.do("By hand", manual.start(rig.session.study, rig.window.frame.results.mixture))
        rig.settle()
        return rig.drag("Shape Gaussian")

    def spray() -> float:
        rig.session.set_tool("spray")
        return rig.drag("corner")

    def switch() -> float:
        return rig.repeat(lambda i: rig.session.set_tab(("lda", "qda", "naive-bayes")[i % 3]))

    def zoom() -> float:
        return rig.repeat(lambda i: rig.window.canvas.zoom(1.1 ** (-1) ** i))

    def ends(part: str) -> float:
        return float(np.median([(rig.drag(), getattr(rig, part))[1] for _ in range(3)]))

    layers = small.view.layers
    both("Grab a point", on("qda", partial(ends, "grab")))
    both("Release it", on("qda", partial(ends, "release")))
    both("Regression drag", reshaped(2, 0, "regression"))
    both(
        "Ridge slider",
        on("qda", partial(rig.slide, "Ridge λ"), "regularisation", "parameters", "probe"),
    )
    both("Probe", on("qda", partial(rig.drag, "Move probe")))
    both("Ellipse handle", on("qda", by_hand))
    both("Spray", on("qda", spray))
    both("Class drag", on("qda", partial(rig.drag, "Move class")))
    both("1-D view", on("qda", rig.drag, mode="line"))
    both("Tab switch", on("qda", switch))
    both("Pan", on("qda", partial(rig.drag, "corner")))
    both("Zoom", on("qda", zoom))
    both("Turning the surface", on("qda", partial(rig.drag, "corner"), mode="surface"))
    both("Class drag on the surface", on("qda", partial(rig.drag, "Move class"), mode="surface"))
    both("Drag beside the surface", on("qda", rig.drag, mode="both"))
    both("Squares and a product", lambda study: on("qda", rig.drag)(_quadratic(study)))
    both("11 classes", reshaped(2, 11))
    both("50 features", reshaped(50, 3))
    overlays = layers | {"vs lda", "vs gaussian-nb", "vs logistic", "disagreement"}
    both("All overlays", on("qda", rig.drag, "compare", layers=overlays))
    both("Working open", on("qda", rig.drag, "working"))
    both("Table open", on("qda", rig.drag, layers=layers | {"table"}))

    corpora = {small: corpus_of(*messages(300)), large: corpus_of(*messages(100_000))}
    heading("Work", "300 messages, ms", "100,000 messages, ms", "Slower of the two, in drag frames")

    def typing() -> float:
        keys = " ".join(messages(30)[0])
        return rig.repeat(lambda i: QTest.keyClicks(rig.window.composer.box, keys[i]))

    both("Typing", lambda study: on("text", typing)(corpora[study]))

    def adding() -> float:
        return rig.repeat(lambda _: rig.window.command("add"))

    both("Adding a message", lambda study: on("text", adding)(corpora[study]))
    both(
        "Smoothing slider",
        lambda study: on("text", partial(rig.slide, "Smoothing α"), "model")(corpora[study]),
    )


def _resident_mb() -> float:
    gc.collect()
    return (
        int(Path("/proc/self/statm").read_text(encoding="utf-8").split()[1])
        * os.sysconf("SC_PAGE_SIZE")
        / 1e6
    )


def rest() -> None:
    """Needs Linux, for the resident size."""
    rig = start()
    rig.open(study_of(*clouds(300)), "qda")
    loop = QEventLoop()
    before = time.process_time()
    QTimer.singleShot(3000, loop.quit)
    loop.exec()
    heading("Measure", "Value")
    row("Processor time in 3 idle seconds, ms", 1000 * (time.process_time() - before))
    sizes = []
    for _ in range(11):
        with rig.dragging(rig.pixel()) as step:
            for i in range(1000):
                step(i)
        rig.session.undo()
        rig.settle()
        sizes.append(_resident_mb())
    row("Growth over 10,000 drag frames, MB", sizes[-1] - sizes[0])
