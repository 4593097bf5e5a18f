"""What a scene offers the author of a step: live numbers, controls and things to drag."""

from gauss_desktop.document.lesson import DRAGS
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.layers import offered
from gauss_desktop.scenes.marks import Handle, Target
from gauss_desktop.scenes.tabs import Tab
from gauss_desktop.scenes.viewport import Limits, Viewport
from gauss_desktop.teaching.lesson_controls import control_names
from gauss_desktop.teaching.live_numbers import BRACES, LiveNumbers
from gauss_desktop.teaching.sections import with_teaching

_SPREAD = ("within", "between", "total", "determinant", "inverse")
_MAX_IN_A_GROUP = 60  # A vocabulary has a number for each word.


def number_groups(frame: Frame) -> dict[str, dict[str, str]]:
    """The live numbers' values by name, in groups. A pair has its entries too, for a guess."""
    numbers = LiveNumbers(frame)
    groups: dict[str, dict[str, str]] = {}
    for name in sorted(numbers.readouts, key=str.casefold):
        group = groups.setdefault(_group(name, frame), {})
        if len(group) < _MAX_IN_A_GROUP:
            is_pair = getattr(numbers.readouts[name](), "shape", ()) == (2,)
            for each in (name, f"{name}[1]", f"{name}[2]") if is_pair else (name,):
                group[each] = numbers.text(each) or ""
    return groups


def _group(name: str, frame: Frame) -> str:
    for each in frame.state.schema.class_names:
        if name.endswith(f" of {each}"):
            return f"Class {each}"
    if name.startswith("P("):
        return "Probabilities"
    if name.endswith(("error", "risk", "RMSE")):
        return "Errors"
    if name.startswith(("correlation", "covariance", "eigen", "standard dev")) or name in _SPREAD:
        return "Spread"
    return ""


def possible_drags(tab: Tab, frame: Frame) -> list[str]:
    plots = tab.plots(frame)
    marks = [m for plot in plots for m in plot.draw(Viewport(Limits(*plot.home()), 600, 400))]
    handles = {mark.name for mark in marks if isinstance(mark, Handle)}
    possible = {name: bool(handles.intersection(names)) for name, names in DRAGS.items()}
    possible["points"] = possible["add"] = True
    possible["choices"] = any(isinstance(mark, Target) for mark in marks)
    return [name for name in DRAGS if possible[name]]


def control_title(name: str, tab: Tab) -> str:
    """A control's name as the window words it."""
    if BRACES.search(name):
        return name
    if name.startswith("layer:") and (layer := tab.layers.get(name.removeprefix("layer:"))):
        return layer.title
    titles = {section.id: section.title for section in with_teaching(tab.sections)}
    section, _, part = name.partition("/")
    return part or titles.get(section, name[:1].upper() + name[1:])


def control_groups(tab: Tab, frame: Frame) -> dict[tuple[str, str], list[str]]:
    """The names of the frame's controls, by the inspector's page, if any, and by a title."""
    places = {s.id: (f"{s.page.capitalize()} page", s.title) for s in with_teaching(tab.sections)}
    layers = {f"layer:{name}" for name in offered(tab.layers, frame)}
    groups: dict[tuple[str, str], list[str]] = {}
    for name in dict.fromkeys(control_names(tab, frame)):
        if name in layers:
            groups.setdefault(("", "Layer switches"), []).append(name)
        elif not name.startswith("layer:"):
            groups.setdefault(places.get(name.partition("/")[0], ("", "Sliders")), []).append(name)
    return groups
