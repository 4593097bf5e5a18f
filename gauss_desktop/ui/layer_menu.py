"""The Layers menu: what can be drawn in the current view, under the headings of its groups."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from gauss_desktop.document import edits
from gauss_desktop.scenes.layers import Layer, offered
from gauss_desktop.ui.menus import Entry, Heading, Item, Menu
from gauss_desktop.ui.workspace import Workspace


def layer_menu(window: Workspace) -> Menu:
    return Menu("&Layers", partial(_entries, window), checklist=True)


def _entries(window: Workspace) -> Iterator[Entry]:
    window.session.flush()
    layers = offered(window.tab.layers, window.frame)
    if not layers:
        yield Heading("Add points, and their layers appear here")
    for group, names in groupby(layers, lambda name: layers[name].group):
        yield Heading(group)
        for name in names:
            yield _item(window, name, layers[name])


def _item(window: Workspace, name: str, layer: Layer) -> Item:
    session = window.session

    def is_on() -> bool:
        return name in session.study.view.layers

    def toggle() -> None:
        verb = "Hide" if is_on() else "Show"
        session.do(f"{verb} “{layer.title}”", edits.toggle_layer(name))

    return Item(
        f"layer:{name}",
        layer.title,
        toggle,
        checked=is_on,
        disabled_reason=lambda: layer.blocked(window.frame),
    )
