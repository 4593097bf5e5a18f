"""The Edit menu."""

from collections.abc import Callable
from functools import partial

from gauss_desktop.ui import editing
from gauss_desktop.ui.canvas.tools import TOOLS
from gauss_desktop.ui.filing import exporting, opening
from gauss_desktop.ui.filing.projects import Projects
from gauss_desktop.ui.menu_table.items import toggle, unless
from gauss_desktop.ui.menus import Entries, Item, Key, Menu
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.workspace import Workspace

_WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


def _tool(session: Session, name: str) -> Item:
    tool = TOOLS[name]
    choose = partial(session.set_tool, name)
    usable = unless(lambda: tool.hint or session.study.measured, "This is for an opened table.")
    return Item(f"tool:{name}", tool.title, choose, tool.key, lambda: session.tool == name, usable)


def edit_menu(window: Workspace, projects: Projects) -> Entries:
    session = window.session
    selected = unless(lambda: len(session.selection), "No points are selected.")

    def travel(
        name: str, steps: Callable[[], tuple[str, ...]], run: Callable[[], None], keys: Key
    ) -> Item:
        def text() -> str:
            return " ".join([name, *steps()[-1:]])

        possible = unless(lambda: steps() or session.live, f"There is nothing to {name.lower()}.")
        return Item(name.lower(), text, run, keys, disabled_reason=possible)

    def escape() -> None:
        if window.presenting and not session.live and not len(session.selection):
            window.present_mode(False)
        editing.escape(session)

    on_the_plot = [
        Item("escape", "Cancel or select none", escape, "Esc"),
        Item(
            "add",
            "Add a point at the probe, or the typed message",
            partial(editing.add_here, session),
            "Ctrl+Return; Ins",
        ),
    ]
    return [
        travel("Undo", lambda: session.undoable, session.undo, Key.Undo),
        travel("Redo", lambda: session.redoable, session.redo, Key.Redo),
        None,
        Item("copy", "&Copy", partial(exporting.copy_focused, window), Key.Copy),
        Item("paste", "&Paste a table…", partial(opening.paste, projects), Key.Paste),
        Item("select-all", "Select &all", partial(editing.select_all, session), Key.SelectAll),
        Item(
            "delete",
            "&Delete or exclude selected",
            partial(editing.delete_selection, session),
            "Del; Backspace",
            disabled_reason=selected,
        ),
        Item(
            "relabel",
            "Re&label selected",
            partial(editing.relabel_selection, session),
            "Ctrl+L",
            disabled_reason=selected,
            occasional=True,
        ),
        None,
        toggle("snap", "&Snap to grid", "G", lambda: session.snap, session.set_snap),
        Menu("On the plot", on_the_plot, listed=False),
        Menu("Tool", [_tool(session, name) for name in TOOLS], listed=False),
    ]
