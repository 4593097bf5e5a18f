"""The View menu."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from gauss_desktop.document import edits
from gauss_desktop.document.axes import number_places
from gauss_desktop.scenes.state import has_pairs
from gauss_desktop.scenes.tabs import MODES, TABS
from gauss_desktop.scenes.theme import DARK, LIGHT, Theme
from gauss_desktop.teaching.readouts import readouts
from gauss_desktop.ui.layer_menu import layer_menu
from gauss_desktop.ui.menu_table.edit import _WAYS
from gauss_desktop.ui.menu_table.items import toggle
from gauss_desktop.ui.menus import Entries, Item, Key, Menu
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.text import literal
from gauss_desktop.ui.workspace import Workspace


def _tab(session: Session, tab: str, text: str, keys: str) -> Item:
    choose = partial(session.set_tab, tab)
    return Item(f"tab:{tab}", text, choose, keys, lambda: session.tab == tab)


def view_menu(window: Workspace) -> Entries:
    session = window.session
    canvas = window.canvas

    def mode(name: Any, text: str) -> Item:
        def disabled_reason() -> str:
            if session.key == "text":
                return "These views are for points."
            if name == "pairs":
                enough = has_pairs(session.study.schema)
                return "" if enough else "This needs three numeric features."
            recipe = session.study.schema.recipe
            if recipe.derived and name in ("surface", "both"):
                return "There is no surface for a model with derived terms."
            if session.study.has_dummy_axis and name in ("surface", "both"):
                return "This needs a number on the x axis."
            if session.key == "regression":
                return "This view is for classifiers." if name == "line" else ""
            if not number_places(recipe):
                return "This needs a feature that is a number."
            if name != "line" and len(number_places(recipe)) < 2:
                return "This needs two features that are numbers."
            return ""

        choose = partial(session.do, f"{text} view", edits.set_view(mode=name))
        return Item(
            f"mode:{name}",
            text,
            choose,
            "",
            lambda: window.frame.state.mode == name,
            disabled_reason,
        )

    def sections() -> Iterator[Item]:
        for section in window.inspector.sections:
            yield Item(section.id, section.title, partial(window.inspector.reveal, section.id))

    def is_read_out(name: str) -> bool:
        return name in session.study.view.readouts

    def flip_readout(name: str) -> None:
        others = tuple(other for other in session.study.view.readouts if other != name)
        chosen = others if is_read_out(name) else (*others, name)
        session.do("Readouts", edits.set_view(readouts=chosen))

    def chosen_readouts() -> Iterator[Item]:
        for name in readouts(window.frame):
            flip = partial(flip_readout, name)
            yield Item(name, literal(name), flip, checked=partial(is_read_out, name))

    def appearance(text: str, theme: Theme | None) -> Item:
        choose = partial(window.set_appearance, theme)
        return Item(f"theme:{text}", text, choose, checked=lambda: window.appearance is theme)

    def flip_presenting() -> None:
        window.present_mode(not window.presenting)

    tabs = [
        _tab(session, name, tab.title, f"Ctrl+{i}") for i, (name, tab) in enumerate(TABS.items(), 1)
    ]
    return [
        Menu("Tab", tabs, listed=False),
        Menu("Plot", [mode(name, text) for name, text in MODES.items()], listed=False),
        layer_menu(window),
        Menu("&Section", sections),
        Item(
            "layer:table",
            "&Table",
            partial(session.do, "Table", edits.toggle_layer("table")),
            "Ctrl+T",
            lambda: "table" in session.study.view.layers,
        ),
        None,
        Item("fit", "&Fit to data", canvas.fit_to_data, "Ctrl+0; F"),
        Item("zoom-in", "Zoom &in", partial(canvas.zoom, 1.25), "Ctrl++; Ctrl+="),
        Item("zoom-out", "Zoom &out", partial(canvas.zoom, 0.8), Key.ZoomOut),
        Menu(
            "Pan",
            [
                Item(f"pan:{way}", way, partial(canvas.pan, *by), f"Alt+{way}")
                for way, by in _WAYS.items()
            ],
            listed=False,
        ),
        toggle("square", "&Equal aspect", "Q", lambda: session.square, session.set_square),
        None,
        Item("present", "&Presenter mode", flip_presenting, "F5", lambda: window.presenting),
        Menu("&Readouts on the canvas", chosen_readouts, checklist=True),
        Menu(
            "&Appearance",
            [appearance("System", None), appearance("Light", LIGHT), appearance("Dark", DARK)],
        ),
    ]
