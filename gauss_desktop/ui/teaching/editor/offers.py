"""Menus of what a scene offers an author: live numbers and controls."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QMenu

from gauss_desktop.document.lesson import DRAGS, Scene
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.teaching.marking import scene_frame
from gauss_desktop.teaching.offers import (
    control_groups,
    control_title,
    number_groups,
    possible_drags,
)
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
    _offer_numbers(menu, scene, insert)


def offer_controls(menu: QMenu, scene: Scene, add: Callable[[str], None]) -> None:
    _empty(menu)
    tab = TABS[scene.tab]
    _offer_numbers(_submenu(menu, "Readouts"), scene, add)
    groups = _quickly(menu, lambda cache: control_groups(tab, scene_frame(scene, cache)))
    pages = {"": menu}
    for (page, group), names in groups.items():
        if page not in pages:
            pages[page] = _submenu(menu, page)
        titles = (control_title(name, tab) for name in names)
        worded = ("The whole section" if title == group else title for title in titles)
        _fill(_submenu(pages[page], group), zip(worded, names, strict=True), add)


def offered_drags(scene: Scene) -> list[str]:
    """Those of `DRAGS` for which the scene has something to drag."""
    if scene.study.large:  # Its handles would have to wait for a fit.
        return list(DRAGS)
    return possible_drags(TABS[scene.tab], scene_frame(scene, _quick_cache()))


def _offer_numbers(menu: QMenu, scene: Scene, use: Callable[[str], None]) -> None:
    groups = _quickly(menu, lambda cache: number_groups(scene_frame(scene, cache)))
    for group, values in sorted(groups.items(), key=lambda pair: not pair[0]):
        entries = [(f"{clipped(n, 40)}\t{clipped(v, 22)}", f"{{{n}}}") for n, v in values.items()]
        _fill(_submenu(menu, clipped(group, 40)) if group else menu, entries, use)


def _quick_cache() -> BackgroundCache:
    """It leaves out every slow result."""
    cache = BackgroundCache(lambda: None)
    cache.paused = True
    return cache


def _quickly(menu: QMenu, work: Callable[[BackgroundCache], T]) -> T:
    with responsive(menu.parentWidget() or menu, "", cancellable=False):
        return wait_for(lambda: work(_quick_cache()))


def _empty(menu: QMenu) -> None:
    menu.clear()
    for submenu in menu.findChildren(QMenu):
        submenu.clear()
        submenu.deleteLater()


def _submenu(menu: QMenu, title: str) -> QMenu:
    submenu = QMenu(literal(title), menu)
    menu.addMenu(submenu)
    return submenu


def _fill(menu: QMenu, entries: Iterable[tuple[str, str]], use: Callable[[str], None]) -> None:
    for text, value in entries:
        menu.addAction(literal(text), partial(use, value))
