"""Seeded random use of the real window. GAUSS_STEPS and GAUSS_SEEDS set its length.

Any error fails the test. The slower checks follow every action, or one in GAUSS_CHECK_EVERY.
"""

import os
from dataclasses import fields, is_dataclass, replace
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QLineEdit
from pytest import approx

from gauss_desktop.data.columns import CategoryColumn, NumberColumn, TextColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.document import headings
from gauss_desktop.document.lesson import LessonStep
from gauss_desktop.document.marked_rows import marked_rows
from gauss_desktop.document.schema import Schema, named
from gauss_desktop.document.study import Study
from gauss_desktop.files.project import load, save
from gauss_desktop.refusal import Refusal
from gauss_desktop.teaching.course import shipped
from gauss_desktop.teaching.practice.kinds import KINDS
from gauss_desktop.ui.fields import attempt
from gauss_desktop.ui.inspector.rows import ChoiceRow, SliderRow
from gauss_desktop.ui.inspector.sheet import SheetView
from gauss_desktop.ui.inspector.variable_model import MENU, TICK, TYPE
from gauss_desktop.ui.inspector.variable_table import VariableTable
from gauss_desktop.ui.jobs import Task
from gauss_desktop.ui.selection_dialog import SelectionDialog
from gauss_desktop.ui.tables import menus
from gauss_desktop.ui.teaching.editor.pages import KINDS as ANSWERS
from gauss_desktop.ui.teaching.practice import Practice
from tests.cars import cars
from tests.support import clouds, record_of, study_of
from tests.ui.author_driver import Author
from tests.ui.canvas_driver import LEFT, PLAIN, RIGHT, SHIFT
from tests.ui.practice_driver import Student
from tests.ui.scene_checks import fresh, show_everything

STEPS = int(os.environ.get("GAUSS_STEPS", "150"))
SEEDS = range(*map(int, os.environ.get("GAUSS_SEEDS", "0 3").split()))
CHECK_EVERY = int(os.environ.get("GAUSS_CHECK_EVERY", "1"))
TYPED = ["0", "1", "2", "0.5", "1/3", "-1", "7", "1e-9", "1e9", "50", "x", ""]
WRITTEN = ["{points}", "{b} {", "{w[9]}", "$\\frac{{probe[1]}}$", "<b>&", "{decision:%}"]
TERMS = ["log(hp)", "hp,hp^2", "hp:wt", "sqrt(hp),wt^-1,cyl,wt:cyl", "hp,wt,log(wt)"]
# These leave the window, or would only open a dialog for the next step to close.
SKIPPED = (
    "quit",
    "new",
    "open",
    "save",
    "export",
    "score",
    "about",
    "paste",
    "present",
    "theme",
    "locate",
)


def untidy_table(rng, regression):
    """A study with a category among its features, gaps, row names and an unused column."""
    size = int(rng.choice([12, 60, 9000], p=[0.3, 0.6, 0.1]))
    x, y = clouds(rng.integers(99), size, 3, 2)
    x[rng.random(x.shape) < 0.08] = np.nan
    sites = np.where(rng.random(size) < 0.08, -1, rng.integers(3, size=size))
    labels = np.where(rng.random(size) < 0.08, -1, y)
    columns = [
        TextColumn.of("id", [f"row {i}" for i in range(size)]),
        NumberColumn("a", x[:, 0]),
        CategoryColumn("site", sites.astype(np.int16), ("east", "north", "west")),
        CategoryColumn("shift", (x[:, 2] > 0).astype(np.int16), ("day", "night")),
        NumberColumn("b", x[:, 1]),
        NumberColumn("unused", x[:, 2]),
        CategoryColumn("kind", labels.astype(np.int16), ("u", "v")),
    ]
    dataset = Dataset.of(columns, size, measured=True)
    if regression:
        schema = Schema("Untidy", Recipe.fit(dataset, ["a", "site"]), "b", named("uv"), "kind")
    else:
        choices = ["a", "site", "b"], ["site", "a"], ["site", "shift"]
        recipe = Recipe.fit(dataset, choices[rng.integers(len(choices))])
        schema = Schema("Untidy", recipe, "kind", named("uv"))
    return Study.of(replace(schema, row_names="id"), dataset)


def takes_minutes(user):
    """Whether a model may be refitted for each of thousands of rows left out."""
    return user.study.view.folds == 0 and len(user.values) > 1000


class Monkey:
    def __init__(self, user, seed):
        self.user = user
        self.rng = np.random.default_rng(seed)

    def one_of(self, options):
        return options[self.rng.integers(len(options))] if len(options) else None

    def showing(self, kind, parent=None):
        found = (parent or self.user.window).findChildren(kind)
        return self.one_of([w for w in found if w.isVisible() and w.isEnabled()])

    def spot(self):
        user = self.user
        panel = self.one_of(user.canvas.panels)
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
        if popup := QApplication.activePopupWidget():
            action = self.one_of(popup.actions())
            popup.close()
            self.one_of(action.menu().actions() if action.menu() else [action]).trigger()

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
        action = self.one_of([action for action in menu.actions() if action.text()])
        if action.menu():
            folded = self.user.window.menus.menus[action.text()]
            folded.aboutToShow.emit()
            action = self.one_of(folded.actions())
        action.trigger()

    def button(self):
        window = self.user.window
        button = self.showing(
            QAbstractButton,
            self.one_of([window.inspector] * 3 + [window.banner, window.player, window.scene_bar]),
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
        user = self.user
        model = user.window.drawer.model
        if user.window.drawer.isVisible() and model.rowCount():
            column = self.one_of(model.listing.columns)
            row = self.rng.integers(model.rowCount())
            if column.source:
                user.edit_cell(row, column.title, self.one_of(TYPED))
            else:
                user.sort_by(column.title)
            user.window.drawer.show_only(self.one_of(list(user.window.drawer.filter.options)))

    def key_in(self):
        """Paste rows, exclude or include one, or change a column of drawn data."""
        user = self.user
        drawer = user.window.drawer
        if user.session.draggable is not None:
            return
        if not drawer.isVisible():
            user.menu("layer:table")
        drawer.show_only("All rows")
        user.wait(background=not takes_minutes(user))
        model = drawer.model
        if model.listing.dataset is None:
            return
        column = model.listing.columns[self.one_of(model.editable_from(0, 9))]
        user.click_cell(self.one_of([0, model.rowCount() - 1]), column.title)
        luck = self.rng.random()
        if luck < 0.6:
            width = len(model.editable_from(drawer.table.currentIndex().column(), 3))
            words = ["1", "2", "0.5", "7", "", *self.one_of([[], ["red", "blue"]])]
            lines = ("\t".join(self.rng.choice(words, width)) for _ in range(3))
            QApplication.clipboard().setText("\n".join(lines))
            user.keys("Ctrl+V")
        elif luck < 0.8 or not menus.takes_columns(user.session):
            user.keys("Del")
        else:
            name = f"c{self.rng.integers(9)}"
            changes = (
                partial(headings.add_column, user.study, name),
                partial(headings.rename_column, user.study, column.source, name),
                partial(headings.remove_column, user.study, column.source),
            )
            attempt(user.session, "Column", self.one_of(changes))

    def write(self):
        if self.user.window.composer.isVisible():
            QTest.keyClicks(
                self.user.window.composer.box, self.one_of([" tea", " free", " sumo", "!"])
            )

    def rare(self):
        luck = self.rng.random()
        if luck < 0.3:
            self.user.window.player.start(self.one_of(shipped()).lesson)
        elif luck < 0.6:
            x, y = clouds(
                self.rng.integers(99), self.one_of([5, 30, 9000]), self.one_of([1, 2, 7]), 2
            )
            self.user.open(study_of(x * self.one_of([1, 1e-9]) + self.one_of([0, 0, 1e6]), y))
        else:
            self.user.menu("blank")

    def untidy(self):
        self.user.open(untidy_table(self.rng, self.rng.random() < 0.3))

    def derived(self):
        target = self.one_of(["mpg", "log(mpg)", "am", "am"])
        self.user.open(cars(target, self.one_of(TERMS)))

    def decide(self):
        """Go where the choices of model, groups and judged rows are, or to the pairs."""
        user = self.user
        if self.rng.random() < 0.4:
            user.open(study_of(*clouds(self.rng.integers(99), self.one_of([6, 40, 9000]), 5, 2)))
            user.menu("mode:pairs")
        if user.session.draggable is not None:  # The step has no inspector, and keeps its tab.
            user.window.player.leave()
        user.menu("tab:costs")
        if self.rng.random() < 0.4:
            user.button("Reject option")
        user.page(self.one_of(["model", "evaluate"]))
        for row in user.window.findChildren(ChoiceRow):
            if row.isVisible() and row.control.label in ("Model", "Grouped by", "Judged on"):
                row.chooser.chosen.emit(self.one_of(list(row.control.options)))

    def variable(self):
        """Tick a variable, or take an item from its menu."""
        if self.rng.random() < 0.3:
            self.untidy()
        self.user.page("data")
        if not (table := self.showing(VariableTable)) or not table.variables.rows:
            return
        row = self.rng.integers(len(table.variables.rows))
        index = table.variables.index(row, self.one_of([TICK, TYPE, MENU, MENU]))
        QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
        if menu := QApplication.activePopupWidget():
            action = self.one_of([each for each in menu.actions() if each.text()])
            if submenu := action.menu():
                action = self.one_of(submenu.actions())
            menu.close()  # First, as on a click, since the action may delete it.
            action.trigger()

    def keep_best(self):
        """Choose the best variables of a table, and keep any number of them."""
        user = self.user
        if self.rng.random() < 0.7:
            self.one_of([self.untidy, self.derived])()
        if takes_minutes(user):
            return
        user.menu("choose-best")
        user.wait(background=False)
        if dialog := self.showing(SelectionDialog):
            dialog.keep.setValue(self.rng.integers(1, 4))
            QTest.mouseClick(dialog.ok, LEFT)
            user.wait(background=False)

    def practise(self):
        """Answer, guess and ask for help, none of which touches the user's work."""
        self.user.wait(background=False)
        before = self.user.session.revision
        student = Student(self.user)
        student.open(f"{self.one_of(list(KINDS))}-{self.rng.integers(10_000):04}")
        moves = [
            student.answer,
            student.answer,
            student.panel.help.click,
            partial(student.answer, right=False),
            lambda: student.fill(self.one_of(TYPED)),
        ]
        for _ in range(self.rng.integers(16)):
            if not student.attempt.finished:
                self.one_of(moves)()
        assert self.user.session.revision == before

    def author(self):
        """Edit a lesson at random, and perhaps go on to one of its scenes or to a preview."""
        self.user.wait(background=False)
        author = Author(self.user)
        author.add_step(self.one_of(WRITTEN), self.one_of(list(ANSWERS)))
        editor = author.editor
        for _ in range(self.rng.integers(14)):
            luck = self.rng.random()
            if not editor.isVisible() or not editor.drafts:
                break
            if luck < 0.15:
                author.page(self.rng.integers(3))
            elif luck < 0.25 and (combo := self.showing(QComboBox, editor)):
                author.choose(combo.accessibleName(), combo.itemText(self.rng.integers(2)))
            elif luck < 0.6 and (field := self.showing(QLineEdit, editor)):
                author.type(field.accessibleName(), self.one_of(TYPED + WRITTEN))
            elif (button := self.showing(QAbstractButton, editor)).text().endswith("▾"):
                button.menu().aboutToShow.emit()
                self.one_of([a for a in button.menu().findChildren(QAction) if a.text()]).trigger()
            elif button.text() != "Share…":
                QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
            self.user.settle()
        if len(self.user.values) < 1000:
            author.wait()
        if len(author.steps) > 3:  # Each is saved after every action.
            self.user.menu("edit-lesson")
            author.click("Remove the step", "Remove the step")

    def step(self):
        often = [self.variable, self.click, self.drag, self.command, self.button]
        sometimes = [self.layer, self.undo, self.field, self.choice, self.slider]
        seldom = [
            self.wheel,
            self.key,
            self.table,
            self.key_in,
            self.write,
            self.rare,
            self.untidy,
            self.derived,
            self.decide,
            self.keep_best,
            self.practise,
            self.author,
        ]
        self.one_of(often * 3 + sometimes * 2 + seldom)()
        self.user.settle()
        for dialog in self.user.window.findChildren(QDialog):
            if dialog.isVisible() and not isinstance(dialog, Task):
                dialog.done(0)
        if practice := self.user.window.findChild(Practice):
            practice.close()
        self.user.window.activateWindow()  # As a window manager does when a dialog closes.
        self.user.settle()
        assert self.user.session.gesture is None
        assert QApplication.mouseButtons() == Qt.MouseButton.NoButton

    def check_drawing(self):
        """While dragging, the merged moments are those of the rows as they now are."""
        live = self.user.frame.results.moments
        again = fresh(self.user.frame).results.moments
        assert live.counts.tolist() == again.counts.tolist()
        scale = np.abs(self.user.frame.results.points.all.values).max(initial=0)
        assert live.means == approx(again.means, abs=1e-9 * scale)


def check_export(user):
    """The model that would be exported is the one on screen."""
    if user.session.key != "classes":
        return
    frame = fresh(user.frame)
    results = user.frame.results
    model = results.classifier
    try:
        record = record_of(frame.state.study, frame.state.model)
    except Refusal:
        assert results.model is None or results.model.no_maximum
        return
    if model is None:
        assert record["weights"] == results.scorer.weights[:, results.scorer.used].tolist()
    else:
        assert record["means"] == model.mixture.means[:, model.used].tolist()


def check_measurements(study, known):
    """No action alters or loses a measured number. `known` has those seen so far."""
    for name, column in study.dataset.as_measured().columns.items():
        if study.measured and isinstance(column, NumberColumn):
            first = known.setdefault((study.schema.identity, name), column.values)
            assert np.array_equal(column.values, first, equal_nan=True)


def check_saving(session, path):
    """The user's work, and the scene of any lesson that is playing, reopen as they are."""
    project = replace(session.project(), lesson=with_scene(session.lesson, session.scene()))
    save(path, project)
    assert plain(load(path)) == plain(project.with_scenes(shown_part))


def with_scene(lesson, scene):
    return replace(lesson, steps=(*lesson.steps, LessonStep("", scene)))


def shown_part(scene):
    """A lesson's file keeps only the columns and rows that are on show."""
    study = scene.study
    shown = [study.points.ids, marked_rows(study.schema, study.dataset).unlabelled.ids]
    if study.points.partial and study.settings.options.get("partial"):
        shown.append(study.points.partial.ids)
    hidden = ~np.isin(study.dataset.ids, np.concatenate(shown)) & ~study.dataset.changed
    dataset = study.dataset.only(study.schema.used_columns).without(np.flatnonzero(hidden))
    return replace(scene, study=study.with_data(study.schema, dataset))


def plain(value):
    """Something that compares by content, without the texts and levels that no row uses."""
    match value:
        case Dataset() if value.has_changes:
            return plain(value.take(slice(None))), plain(value.as_measured())
        case NumberColumn():
            return value.name, np.nan_to_num(value.values, nan=np.inf).tolist()
        case CategoryColumn() | TextColumn():
            return type(value), value.name, value.texts()
        case np.ndarray():
            return value.shape, np.nan_to_num(value, nan=np.inf).tolist()
        case dict():
            return {key: plain(part) for key, part in value.items()}
        case tuple():
            return [plain(part) for part in value]
    if is_dataclass(value):
        return {f.name: plain(getattr(value, f.name)) for f in fields(value) if f.init}
    return value


def undoable(session):
    """All but what typing has changed."""
    studies = session.project().studies.values()
    return [
        plain(replace(s, view=replace(s.view, message="", question="", answer=""))) for s in studies
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_actions(user, scenes, seed, tmp_path):
    monkey = Monkey(user, seed)
    session = user.session
    start = undoable(session)
    measurements = {}
    for step in range(STEPS):
        if seed % 2 and step % 20 == 0:  # New data and lessons close most of it again.
            show_everything(user)
        monkey.step()
        check_measurements(user.study, measurements)
        if (step + 1) % CHECK_EVERY:
            continue
        check_saving(session, tmp_path / "work.gauss")
        if takes_minutes(user):
            continue
        # Otherwise the next step meets work in the background.
        if monkey.rng.random() < 0.7 or not session.cache.pending:
            user.wait()
            scenes.check()
            check_export(user)
    user.wait(background=False)
    user.window.player.leave()
    while session.undoable:
        session.undo()
    assert undoable(session) == start
