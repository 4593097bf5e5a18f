"""The Layers menu: what can be drawn in the current view, by group. The rarer groups fold."""

from collections.abc import Iterator
from functools import partial

from gauss_desktop.document import edits
from gauss_desktop.scenes.layers import Layer, offered
from gauss_desktop.ui.menus import Entry, Heading, Item, Menu
from gauss_desktop.ui.workspace import Workspace

_UNFOLDED = ("Data", "Model")


def layer_menu(window: Workspace) -> Menu:
    return Menu("&Layers", partial(_entries, window), checklist=True)


def _entries(window: Workspace) -> Iterator[Entry]:
    window.session.flush()
    layers = offered(window.tab.layers, window.frame)
    if not layers:
        yield Heading("Add points, and their layers appear here")
    groups = dict.fromkeys(layer.group for layer in layers.values())
    unfolded = [group for group in groups if group in _UNFOLDED] or list(groups)
    for group in unfolded:
        yield Heading(group)
        yield from _items(window, group)
    yield None
    for group in groups:
        if group not in unfolded:
            yield Menu(group, partial(_items, window, group), checklist=True)


def _items(window: Workspace, group: str) -> Iterator[Item]:
    for name, layer in offered(window.tab.layers, window.frame).items():
        if layer.group == group:
            yield _item(window, name, layer)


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
