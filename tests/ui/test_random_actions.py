"""Seeded random use of the real window. GAUSS_STEPS and GAUSS_SEEDS set its length."""

import os
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QDialog
from pytest import approx

from gauss_desktop.files.parameters import parameters
from gauss_desktop.files.project import decode, encode
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.controls import Sheet
from gauss_desktop.scenes.frame import Immediately
from gauss_desktop.scenes.marks import Lines
from gauss_desktop.ui.inspector.rows import ChoiceRow, SliderRow
from gauss_desktop.ui.inspector.sheet import SheetView
from gauss_desktop.ui.teaching.player import shipped
from tests.files.test_project import plain
from tests.support import clouds, study_of
from tests.ui.canvas_driver import LEFT, PLAIN, RIGHT, SHIFT

STEPS = int(os.environ.get("GAUSS_STEPS", "150"))
SEEDS = range(*map(int, os.environ.get("GAUSS_SEEDS", "0 3").split()))
TYPED = ["0", "1", "2", "0.5", "1/3", "-1", "7", "1e-9", "1e9", "50", "x", ""]
# These leave the window, or would only open a dialog for the next step to close.
SKIPPED = ("quit", "new", "open", "save", "export", "score", "about", "paste", "present", "theme")


class Monkey:
    def __init__(self, user, seed):
        self.user, self.rng = user, np.random.default_rng(seed)

    def one_of(self, options):
        return options[self.rng.integers(len(options))] if len(options) else None

    def showing(self, kind, parent=None):
        found = (parent or self.user.window).findChildren(kind)
        return self.one_of([w for w in found if w.isVisible() and w.isEnabled()])

    def spot(self):
        user, panel = self.user, self.one_of(self.user.canvas.panels)
        at = self.rng.random(2) * panel.port.size
        if (luck := self.rng.random()) < 0.3 and panel.handles:
            at = self.one_of(panel.handles).at
        elif luck < 0.6 and panel.plot.plane and len(points := user.study.points):
            row = self.rng.integers(len(points))
            at = panel.port.to_pixels([axis[row] for axis in panel.plot.plane.positions(points)])
        return user.pixel(np.clip(at, 1, panel.port.size - 1), panel)

    def click(self):
        self.user.click(
            self.spot(), self.one_of([LEFT, LEFT, RIGHT]), self.one_of([PLAIN] * 4 + [SHIFT])
        )

    def drag(self):
        self.user.press(self.spot())
        for _ in range(2):
            self.user.move(end := self.spot())
            self.check_drawing()
        if self.rng.random() < 0.2:
            self.one_of([self.undo, self.command, self.key])()
        self.user.release(end)

    def wheel(self):
        at = self.user.canvas.main.port
        self.user.wheel(
            at.to_data(self.rng.random(2) * at.size), self.one_of([-3, -1, 1, 3, 60, -40])
        )

    def key(self):
        self.user.canvas.setFocus()
        QTest.keyClick(
            self.user.canvas, self.one_of([Qt.Key.Key_Left, Qt.Key.Key_Up, Qt.Key.Key_Escape])
        )

    def undo(self):
        self.user.menu(self.one_of(["undo", "undo", "redo"]))

    def command(self):
        names = [name for name in self.user.window.menus.actions if not name.startswith(SKIPPED)]
        family = self.one_of(
            sorted({name.split(":")[0] for name in names}) + ["tab", "tool", "mode"] * 4
        )
        self.user.menu(self.one_of([name for name in names if name.split(":")[0] == family]))

    def layer(self):
        menu = self.user.window.menus.menus["Layers"]
        menu.aboutToShow.emit()
        self.one_of([action for action in menu.actions() if action.text()]).trigger()

    def button(self):
        window = self.user.window
        button = self.showing(
            QAbstractButton, self.one_of([window.inspector] * 3 + [window.banner, window.player])
        )
        if button and not button.text().endswith("▾"):
            QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))

    def choice(self):
        if row := self.showing(ChoiceRow):
            row.chooser.chosen.emit(self.one_of(list(row.control.options)))

    def slider(self):
        if row := self.showing(SliderRow):
            QTest.keyClick(
                row.track, self.one_of([Qt.Key.Key_Home, Qt.Key.Key_End, Qt.Key.Key_PageUp])
            )
            if self.rng.random() < 0.3:
                self.user.type_into(row.field, self.one_of(TYPED))

    def field(self):
        sheet = self.showing(SheetView)
        if sheet and (count := sum(p.cell.change is not None for p in sheet.cells)):
            typed = self.one_of(TYPED if sheet.accessibleName() != "Sample" else ["1", "3", "40"])
            self.user.enter(sheet.accessibleName(), self.rng.integers(count), typed)

    def table(self):
        user, model = self.user, self.user.window.drawer.model
        if user.window.drawer.isVisible() and model.rowCount():
            column, row = self.one_of(model.listing.columns), self.rng.integers(model.rowCount())
            if column.change and not column.options:
                user.edit_cell(row, column.title, self.one_of(TYPED))
            else:
                user.sort_by(column.title)
            user.window.drawer.show_only(self.one_of(list(user.window.drawer.filter.options)))

    def write(self):
        if self.user.window.composer.isVisible():
            QTest.keyClicks(
                self.user.window.composer.box, self.one_of([" tea", " free", " sumo", "!"])
            )

    def rare(self):
        luck = self.rng.random()
        if luck < 0.3:
            self.user.window.player.start(self.one_of(list(shipped().values())))
        elif luck < 0.6:
            x, y = clouds(
                self.rng.integers(99), self.one_of([5, 30, 9000]), self.one_of([1, 2, 7]), 2
            )
            self.user.open(study_of(x * self.one_of([1, 1e-9]) + self.one_of([0, 0, 1e6]), y))
        else:
            self.user.menu("blank")

    def step(self):
        actions = [self.click, self.drag, self.command, self.button] * 3 + [
            self.layer,
            self.undo,
            self.field,
        ] * 2
        self.one_of(
            [
                *actions,
                self.wheel,
                self.key,
                self.choice,
                self.slider,
                self.table,
                self.write,
                self.rare,
            ]
        )()
        self.user.settle()
        if self.rng.random() < 0.5:  # Otherwise the next step meets work in the background.
            self.user.wait(background=len(self.user.values) < 1000 and self.rng.random() < 0.2)
        for dialog in self.user.window.findChildren(QDialog):
            if dialog.isVisible() and not hasattr(dialog, "running"):
                dialog.done(0)
        self.user.window.activateWindow()  # As a window manager does when a dialog closes.
        self.user.settle()

    def fresh(self):
        """The current frame, worked out from its rows alone and with nothing remembered."""
        frame = self.user.frame
        study = replace(frame.study, points=replace(frame.points))
        base = replace(frame.base, points=study.points)
        return replace(
            frame, study=study, committed=base, held=None, jobs=Immediately(), _memory={}
        )

    def check_drawing(self):
        """While dragging, the merged moments are those of the rows as they now are."""
        live, again = self.user.frame.moments, self.fresh().moments
        assert live.counts.tolist() == again.counts.tolist()
        scale = np.abs(self.user.frame.points.values).max(initial=0)
        assert live.means == approx(again.means, abs=1e-9 * scale)

    def check(self):
        user, fresh = self.user, self.fresh()
        assert user.session.gesture is None
        if user.session.jobs.pending:  # What is pending shows no number, so cannot be compared.
            return
        tab, inspector = user.window.tab, user.window.inspector
        for section in inspector.shown:
            if section.title in user.session.opened - {"Evaluation"}:
                shown = [
                    row.cells
                    for row in inspector.views[section].column.rows.values()
                    if isinstance(row, SheetView)
                ]
                again = [c.cells for c in section.controls(fresh) if isinstance(c, Sheet)]
                assert [[p.cell.text for p in s] for s in shown] == [
                    [p.cell.text for p in s] for s in again
                ]
        panel = user.canvas.panels[0]
        drawn, again = (
            [m.path for m in marks if isinstance(m, Lines) and m.role == "boundary"]
            for marks in (panel.marks, tab.main(fresh)[0].draw(panel.port))
        )
        assert all(np.allclose(a, b, equal_nan=True) for a, b in zip(drawn, again, strict=True))
        if user.session.key == "classes":
            try:
                record = parameters(replace(fresh.study, settings=fresh.settings), fresh.model)
            except Refusal:
                assert user.frame.fit.model is None
            else:
                model = user.frame.fit.model
                assert record["means"] == model.mixture.means[:, model.used].tolist()


def spelled_out(study):
    """With just the texts that are in use, which are all that a file keeps."""
    return replace(
        study, library=study.library and [study.library.texts[i] for i in study.points.origins]
    )


def undoable(session):
    """All but what typing has changed, and the texts that only undone messages use."""
    studies = session.project().studies.values()
    return [
        plain(replace(s, library=None, view=replace(s.view, message="", question="", answer="")))
        for s in studies
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_actions(user, seed):
    monkey, session = Monkey(user, seed), user.session
    start = undoable(session)
    for _ in range(STEPS):
        monkey.step()
        monkey.check()
    user.wait(background=False)
    user.window.player.leave()
    project = session.project()
    again = decode(b"".join(encode(project)), "p")
    assert plain(again.with_studies(spelled_out)) == plain(project.with_studies(spelled_out))
    while session.undoable:
        session.undo()
    assert undoable(session) == start
