"""Every action of the sweep, in groups. Each group starts from the table as it was opened."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from build_scripts.benchmark.sweep.user import Action, User
from build_scripts.benchmark.window import LEFT, PLAIN
from gauss_desktop.data.terms import Numeric, Transformed
from gauss_desktop.data.transforms import power
from gauss_desktop.document import edits, variables
from gauss_desktop.files.predictions import data_file
from gauss_desktop.scenes.controls import PAGES
from gauss_desktop.scenes.layers import offered
from gauss_desktop.scenes.tabs import MODES
from gauss_desktop.teaching.sections import with_teaching
from gauss_desktop.ui.canvas.tools import TOOLS
from gauss_desktop.ui.filing import opening
from gauss_desktop.ui.inspector.variables import VariablesView

Actions = Iterator[Action]


def _commands(user: User, *names: str) -> Actions:
    """Those of these menu items that are enabled when their turn comes."""
    window = user.rig.window
    for name in names:
        if window.menus.actions[name].isEnabled():
            yield Action(name, partial(window.command, name))


def _undone(user: User, actions: Actions) -> Actions:
    """Each action, and then Undo if it made a step."""
    session = user.rig.session
    for action in actions:
        steps = len(session.undoable)
        yield Action(action.name, action.run, awaited=True)
        if len(session.undoable) > steps:
            yield Action(f"undo {action.name}", session.undo, awaited=True)


def _change(user: User, name: str, edit: edits.Edit) -> Action:
    return Action(name, partial(user.rig.session.do, name, edit))


def _stroke(user: User, name: str, origin: QPoint) -> Actions:
    handle = user.rig.window.windowHandle()
    end = origin + QPoint(-30, 24)
    yield Action(f"press {name}", partial(QTest.mousePress, handle, LEFT, PLAIN, origin))
    yield Action(f"grab {name}", partial(QTest.mouseMove, handle, origin + QPoint(-15, 12)))
    yield Action(f"move {name}", partial(QTest.mouseMove, handle, end))
    release = Action(f"release {name}", partial(QTest.mouseRelease, handle, LEFT, PLAIN, end))
    yield from _undone(user, iter([release]))


def tabs(user: User) -> Actions:
    yield from _commands(user, "tab:lda", "tab:qda", "tab:costs", "tab:naive-bayes")


def views(user: User) -> Actions:
    yield from _commands(user, "zoom-in", "pan:Left", "fit", "square", "theme:Dark", "theme:Light")
    yield from _commands(user, "present", "present")
    yield _change(user, "another axis", edits.show_column(0, 2))
    for coordinates in ("fisher", "whitened", "columns"):
        yield _change(user, coordinates, edits.set_view(coordinates=coordinates))
    yield from _commands(user, *(f"mode:{mode}" for mode in reversed(MODES)))


def layers(user: User) -> Actions:
    window = user.rig.window
    yield Action("menu", window.menus.menus["Layers"].aboutToShow.emit)
    for name, layer in offered(window.tab.layers, window.frame).items():
        if not window.frame.state.shows(name) and not layer.blocked(window.frame):
            yield _change(user, name, edits.toggle_layer(name))
            window.session.undo()


def pages(user: User) -> Actions:
    window = user.rig.window
    session = window.session
    for page in PAGES:
        yield Action(f"page {page}", partial(session.set_page, page))
    for section in with_teaching(window.tab.sections):
        if not section.open and section.when(window.frame):
            session.set_page(section.page)
            yield Action(section.id, partial(session.set_opened, [section.id]))


def gestures(user: User) -> Actions:
    rig = user.rig
    yield from _stroke(user, "a point", rig.pixel())
    yield from _stroke(user, "a class", rig.pixel("Move class"))
    yield from _stroke(user, "the probe", rig.pixel("Move probe"))
    yield from _stroke(user, "the paper", rig.pixel("corner"))


def tools(user: User) -> Actions:
    rig = user.rig
    for tool in TOOLS:
        yield from _commands(user, f"tool:{tool}")
        if tool not in ("move", "add"):
            yield from _stroke(user, f"with {tool}", rig.pixel("Move class") + QPoint(40, 0))


def rows(user: User) -> Actions:
    session = user.rig.session
    yield from _undone(user, _commands(user, "add", "add-class", "remove-class", "clear"))
    yield from _commands(user, "select-all")
    yield from _undone(user, _commands(user, "relabel"))
    yield Action(
        "select a tenth", lambda: session.select(np.arange(len(session.study.points))[::10])
    )
    for name in ("relabel", "compare-measured", "delete", "include-all", "revert", "undo", "redo"):
        yield from (Action(a.name, a.run, awaited=True) for a in _commands(user, name))
    yield from _commands(user, "draw-sample")


def settings(user: User) -> Actions:
    classes = len(user.rig.session.study.schema.classes)
    yield _change(user, "priors", edits.set_settings(priors=(1.0,) * classes))
    yield _change(user, "ridge", edits.set_options(ridge=0.1))
    yield _change(user, "shrinkage", edits.set_options(shrinkage="auto"))


def terms(user: User) -> Actions:
    window = user.rig.window
    yield Action("show", partial(window.inspector.reveal, "variables"))
    view = window.findChild(VariablesView)
    assert view is not None
    changes = {
        "untick": partial(variables.without_terms, terms=[Numeric("x3")]),
        "square": partial(variables.with_function, term=Transformed("x0", power(2))),
    }
    made = (Action(name, partial(view.changes.make, name, how)) for name, how in changes.items())
    yield from _undone(user, made)
    yield Action("find", partial(view.finder.setText, "x1"))
    regress = partial(variables.with_target, name="x2", regression=True)
    yield Action("regression", partial(view.changes.make, "Predict", regress), awaited=True)
    for page in PAGES:
        yield Action(f"regression's page {page}", partial(window.session.set_page, page))
    yield from _stroke(user, "in regression", user.rig.pixel())


def table(user: User) -> Actions:
    drawer = user.rig.window.drawer
    header = drawer.table.horizontalHeader()
    yield from _commands(user, "layer:table")
    yield Action("scroll", drawer.table.scrollToBottom)
    yield Action("sort", partial(header.setSortIndicator, 2, Qt.SortOrder.AscendingOrder))
    yield Action("pick a row", partial(drawer.table.selectRow, 3))
    typing = Action("type", lambda: drawer.model.setData(drawer.model.index(3, 1), "1"))
    yield from _undone(user, iter([typing]))
    yield from _commands(user, "show-rows:fitted", "show-errors")
    yield Action("unsort", partial(header.setSortIndicator, -1, Qt.SortOrder.AscendingOrder))
    yield from _commands(user, "show-rows:fitted")
    yield Action("select all", drawer.table.selectAll)
    yield Action("copy", drawer.table.copy)


def exports(user: User) -> Actions:
    yield from _commands(user, "export", "export-data", "export-predictions", "export-scores")
    yield from _commands(user, "export-report", "export-figure", "copy-figure", "copy-latex")
    yield from _commands(user, "export-logistic", "choose-best")


def files(user: User) -> Actions:
    window = user.rig.window
    path = user.folder / "table.csv"
    path.write_bytes(data_file(window.session.study, None, False, ".csv"))
    yield Action("save", partial(window.command, "save-as"), awaited=True)
    project = user.folder / "written.gauss"
    yield Action("open a project", partial(opening.open_file, window.projects, project), True)
    yield Action("new", partial(window.command, "new"))
    yield Action("open a table", partial(opening.open_file, window.projects, path), True)
    yield from _commands(user, "reload")


GROUPS: list[Callable[[User], Actions]] = [
    tabs, views, layers, pages, gestures, tools, rows, settings, terms, table, exports, files,
]  # fmt: skip
