"""Menus of what a scene offers an author: live numbers and controls."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QMenu

from gauss_desktop.document.lesson import Scene
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.teaching.live_numbers import LiveNumbers
from gauss_desktop.teaching.marking import scene_frame
from gauss_desktop.teaching.review import control_groups, control_title
from gauss_desktop.ui.background import BackgroundCache
from gauss_desktop.ui.text import literal
from gauss_desktop.ui.waiting import responsive, wait_for

T = TypeVar("T")
_MATHEMATICS = {
    "In the line\t$x^2$": "$x^2$",
    "On a line of its own\t$$…$$": "$$y = w x + b$$",
    "Fraction\t$\\frac{1}{2}$": r"$\frac{1}{2}$",
    "Subscript\t$μ_1$": "$μ_1$",
    **{symbol: symbol for symbol in "μσΣπλθ√×≈≤≥"},
}


def offer_insertions(menu: QMenu, scene: Scene, insert: Callable[[str], None]) -> None:
    _empty(menu)
    _fill(_submenu(menu, "Mathematics"), _MATHEMATICS.items(), insert)
    menu.addSeparator()
    _fill(menu, _quickly(menu, lambda cache: _numbers(scene, cache)), insert)


def offer_controls(menu: QMenu, scene: Scene, add: Callable[[str], None]) -> None:
    _empty(menu)
    tab = TABS[scene.tab]
    _fill(_submenu(menu, "Readouts"), _quickly(menu, lambda cache: _numbers(scene, cache)), add)
    groups = _quickly(menu, lambda cache: control_groups(tab, scene_frame(scene, cache)))
    for group, names in groups.items():
        titles = (control_title(name, tab) for name in names)
        worded = ("The whole section" if title == group else title for title in titles)
        _fill(_submenu(menu, group), zip(worded, names, strict=True), add)


def _numbers(scene: Scene, cache: BackgroundCache) -> list[tuple[str, str]]:
    """A vector of two, such as a mean, also has its entries, which a guess needs."""
    numbers = LiveNumbers(scene_frame(scene, cache))
    names = []
    for name in sorted(numbers.readouts, key=str.casefold):
        names.append(name)
        if getattr(numbers.readouts[name](), "shape", ()) == (2,):
            names += [f"{name}[1]", f"{name}[2]"]
    return [(f"{clipped(n, 40)}\t{clipped(numbers.text(n) or '', 22)}", f"{{{n}}}") for n in names]


def _quickly(menu: QMenu, work: Callable[[BackgroundCache], T]) -> T:
    """Do `work` with a cache that leaves out every slow result."""
    cache = BackgroundCache(lambda: None)
    cache.paused = True
    with responsive(menu.parentWidget() or menu, "", cancellable=False):
        return wait_for(lambda: work(cache))


def _empty(menu: QMenu) -> None:
    menu.setObjectName("long")
    menu.clear()
    for submenu in menu.findChildren(QMenu):
        submenu.deleteLater()


def _submenu(menu: QMenu, title: str) -> QMenu:
    submenu = QMenu(literal(title), menu)
    submenu.setObjectName("long")
    menu.addMenu(submenu)
    return submenu


def _fill(menu: QMenu, entries: Iterable[tuple[str, str]], use: Callable[[str], None]) -> None:
    for text, value in entries:
        menu.addAction(literal(text), partial(use, value))
