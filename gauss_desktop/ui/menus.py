"""Every action of the window, as one table of menus."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from gauss_desktop.document import edits
from gauss_desktop.document.examples import WORKED
from gauss_desktop.document.generators import GENERATORS
from gauss_desktop.files.samples import SAMPLES
from gauss_desktop.scenes.tabs import MODES, TABS
from gauss_desktop.scenes.theme import DARK, LIGHT, Theme
from gauss_desktop.ui import editing, filing
from gauss_desktop.ui.gestures import TOOLS
from gauss_desktop.ui.style import literal

if TYPE_CHECKING:
    from gauss_desktop.ui.window import Window

Key = QKeySequence.StandardKey


@dataclass(frozen=True, slots=True)
class Item:
    """`name` is how buttons and tests find it. `obstacle` says why it cannot be used just now."""

    name: str
    text: str | Callable[[], str]
    run: Callable[[], object]
    keys: str | Key = ""
    checked: Callable[[], bool] | None = None
    obstacle: Callable[[], str] | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    """None is a separator. Items that come from a function are made afresh at each opening."""

    title: str
    items: Iterable[Item | Menu | None] | Callable[[], Iterable[Item | Menu | None]]


Entries = list[Item | Menu | None]


def table(window: Window) -> list[Menu]:
    session, canvas, history = window.session, window.canvas, window.session.history

    def toggle(name: str, text: str, keys: str) -> Item:
        def flip() -> None:
            session.set(**{name: not getattr(session, name)})

        return Item(name, text, flip, keys, lambda: getattr(session, name))

    def option(state: str, value: str, text: str, keys: str) -> Item:
        choose = partial(session.set, **{state: value})
        return Item(
            f"{state}:{value}", text, choose, keys, lambda: getattr(session, state) == value
        )

    def command(
        name: str,
        text: str,
        run: Callable[..., object],
        keys: str | Key = "",
        **more: Callable[[], str],
    ) -> Item:
        return Item(name, text, partial(run, session), keys, None, more.get("obstacle"))

    def no_selection() -> str:
        return "" if len(session.selection) else "No points are selected."

    def no_points() -> str:
        return "" if len(session.study.points) else "There are no points."

    def not_two() -> str:
        return "" if len(session.study.schema.classes) == 2 else "This needs exactly two classes."

    def layers() -> Iterator[Item | None]:
        charts = {layer: text for layer, (text, _) in window.tab.charts.items()}
        for layer, text in {**window.tab.layers, **charts}.items():
            if layer == f"vs {window.frame.model}":
                continue
            if layer in ("mixture", "own", "vs lda", next(iter(charts), "")):
                yield None
            flip = partial(session.do, text, edits.toggle_layer(layer))
            yield Item(f"layer:{layer}", text, flip, checked=partial(shows, layer))

    def mode(name: Any, text: str) -> Item:
        def obstacle() -> str:
            if session.key != "classes":
                return "These views are for classifiers."
            return "This needs two features." * (
                name != "line" and len(session.study.schema.features) < 2
            )

        choose = partial(session.do, f"{text} view", edits.set_view(mode=name))
        return Item(
            f"mode:{name}",
            text,
            choose,
            checked=lambda: window.frame.mode == name,
            obstacle=obstacle,
        )

    def sections() -> Iterator[Item]:
        for section in window.inspector.shown:
            yield Item(
                section.title, section.title, partial(window.inspector.reveal, section.title)
            )

    def no_model() -> str:
        return (
            ""
            if session.key == "classes" and window.frame.fit.model
            else "This needs a classifier."
        )

    def no_truth() -> str:
        return "" if session.study.settings.truth else "Draw from a model first."

    def shows(layer: str) -> bool:
        return layer in session.study.view.layers

    def appearance(text: str, theme: Theme | None) -> Item:
        choose = partial(window.set_appearance, theme)
        return Item(f"theme:{text}", text, choose, checked=lambda: window.appearance is theme)

    file: Entries = [
        command("blank", "&New blank canvas", editing.blank, Key.New),
        Item("open", "&Open…", partial(filing.choose_file, window), Key.Open),
        Menu(
            "Open &sample",
            [
                *(
                    Item(f"sample:{name}", name, partial(filing.open_sample, window, name))
                    for name in SAMPLES
                ),
                None,
                *(
                    Item(f"sample:{name}", name, partial(filing.open_example, window, name))
                    for name in WORKED
                ),
            ],
        ),
        None,
        Item("export", "&Export parameters…", partial(filing.export_parameters, window), "Ctrl+E"),
        None,
        Item("quit", "&Quit", window.close, "Ctrl+Q"),
    ]
    edit: Entries = [
        Item(
            "undo",
            lambda: f"Undo {history.done[-1].name}" if history.done else "Undo",
            session.undo,
            Key.Undo,
            obstacle=lambda: "" if history.done or session.live else "There is nothing to undo.",
        ),
        Item(
            "redo",
            lambda: f"Redo {history.undone[-1].name}" if history.undone else "Redo",
            session.redo,
            Key.Redo,
            obstacle=lambda: "" if history.undone else "There is nothing to redo.",
        ),
        None,
        Item("copy", "&Copy", window.copy, Key.Copy),
        command("select-all", "Select &all", editing.select_all, Key.SelectAll, obstacle=no_points),
        command("escape", "Cancel or select &none", editing.escape, "Esc"),
        command(
            "delete",
            "&Delete selected",
            editing.delete_selection,
            "Del; Backspace",
            obstacle=no_selection,
        ),
        command(
            "relabel",
            "Give selected the &picked class",
            editing.relabel_selection,
            "Ctrl+L",
            obstacle=no_selection,
        ),
        None,
        Menu(
            "&Tool", [option("tool", tool, text, keys) for tool, (text, keys, _) in TOOLS.items()]
        ),
        toggle("snap", "Snap to &grid", "G"),
    ]
    data: Entries = [
        Menu(
            "C&lass",
            [
                command("add-class", "&Add class", editing.add_class, "Ctrl+K"),
                Item(
                    "rename-class",
                    "Re&name class…",
                    partial(editing.rename_class, session, window),
                    "F2",
                ),
                command("remove-class", "&Remove class and its points", editing.remove_class),
                command(
                    "swap-classes",
                    "&Swap the positive class",
                    editing.swap_classes,
                    obstacle=not_two,
                ),
            ],
        ),
        Menu(
            "&Pick class",
            [
                *(
                    Item(f"pick:{k}", f"Class {k + 1}", partial(session.pick, k), str(k + 1))
                    for k in range(9)
                ),
                command("second-class", "An empty class", editing.second_class),
            ],
        ),
        None,
        Menu(
            "&Generate",
            [
                Item(f"generate:{name}", name, partial(filing.open_generated, window, name))
                for name in GENERATORS
            ],
        ),
        Item(
            "draw-sample",
            "&Draw a sample from this model",
            partial(filing.draw_sample, window),
            obstacle=no_model,
        ),
        Item(
            "draw-again",
            "Draw &again from the truth",
            partial(filing.draw_sample, window, again=True),
            "Ctrl+R",
            obstacle=no_truth,
        ),
        None,
        command("clear", "&Clear points", editing.clear, obstacle=no_points),
    ]
    view: Entries = [
        *(
            option("tab", name, tab.title, f"Ctrl+{i}")
            for i, (name, tab) in enumerate(TABS.items(), 1)
        ),
        None,
        *(mode(name, text) for name, text in MODES.items()),
        None,
        Menu("&Layers", layers),
        Menu("&Section", sections),
        None,
        Item("fit", "&Fit to data", canvas.fit_to_data, "Ctrl+0; F"),
        Item("zoom-in", "Zoom &in", partial(canvas.zoom, 1.25), "Ctrl++; Ctrl+="),
        Item("zoom-out", "Zoom &out", partial(canvas.zoom, 0.8), Key.ZoomOut),
        toggle("square", "&Equal aspect", "Q"),
        None,
        Menu(
            "&Appearance",
            [appearance("System", None), appearance("Light", LIGHT), appearance("Dark", DARK)],
        ),
    ]
    about = [Item("about", "&About Gauss Desktop", window.about)]
    return [
        Menu("&File", file),
        Menu("&Edit", edit),
        Menu("&Data", data),
        Menu("&View", view),
        Menu("&Help", about),
    ]


class Menus:
    """The table as Qt actions, kept in step with the session."""

    def __init__(self, window: Window) -> None:
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._changing: list[tuple[Item, QAction]] = []
        for menu in table(window):
            self._build(window.menuBar().addMenu(menu.title), menu)

    def refresh(self) -> None:
        for item, action in self._changing:
            _describe(item, action)

    def _build(self, widget: QMenu, menu: Menu) -> None:
        self.menus[menu.title.replace("&", "")] = widget
        widget.setToolTipsVisible(True)
        if callable(items := menu.items):
            widget.aboutToShow.connect(lambda: self._fill(widget, items(), lasting=False))
        else:
            self._fill(widget, items, lasting=True)

    def _fill(self, widget: QMenu, items: Iterable[Item | Menu | None], lasting: bool) -> None:
        widget.clear()
        for item in items:
            if item is None:
                widget.addSeparator()
            elif isinstance(item, Menu):
                self._build(widget.addMenu(item.title), item)
            else:
                action = widget.addAction(item.text if isinstance(item.text, str) else "")
                action.triggered.connect(lambda _=False, item=item: item.run())
                action.setCheckable(item.checked is not None)
                if isinstance(item.keys, str):
                    action.setShortcuts(QKeySequence.listFromString(item.keys))
                else:
                    action.setShortcuts(item.keys)
                _describe(item, action)
                if lasting:
                    self.actions[item.name] = action
                    if item.checked or item.obstacle:
                        self._changing.append((item, action))


def _describe(item: Item, action: QAction) -> None:
    if callable(item.text):
        action.setText(literal(item.text()))
    if item.checked:
        action.setChecked(item.checked())
    if item.obstacle:
        action.setToolTip(reason := item.obstacle())
        action.setEnabled(not reason)
