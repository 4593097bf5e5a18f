"""Compare all that the scenes give the window with what they give when nothing is remembered."""

from collections.abc import Iterator, Mapping
from concurrent.futures import wait
from dataclasses import fields, is_dataclass, replace

import numpy as np

from gauss_desktop.data.texts import TextStore
from gauss_desktop.document import edits
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import CachedMarks
from gauss_desktop.teaching.readouts import chosen_marks
from gauss_desktop.teaching.sections import with_teaching

LISTED_ROWS = 12


def show_everything(user):
    """Open every section, layer, chart and table of the tab, so that every cache is in use."""
    tab = user.window.tab
    user.session.set_opened(section.id for section in with_teaching(tab.sections))
    user.session.do("Layers", edits.set_view(layers=frozenset({*tab.layers, "table"})))
    user.settle()


def fresh(frame):
    """The same frame, worked out from its rows and texts alone."""
    state = frame.state
    dataset = state.study.dataset
    if messages := state.study.points.messages:
        texts = dataset.columns[messages.name]
        dataset = dataset.with_columns(replace(texts, store=TextStore(list(texts.store.texts))))
    study = state.study.with_data(state.schema, dataset)
    if state.drag:
        study = replace(study, points=replace(frame.results.points.all))
    committed = replace(state.committed, dataset=dataset, points=study.points)
    return Frame.of(replace(state, study=study, committed=committed, drag=None))


def content(value):
    """A mark or a control as dicts, lists, arrays and scalars, without its functions."""
    if isinstance(value, CachedMarks):
        return {"shift": value.shift, "marks": content(list(value.draw()))}
    if hasattr(value, "_asdict"):
        return {"type": type(value).__name__} | content(value._asdict())
    if is_dataclass(value):
        return content({field.name: getattr(value, field.name) for field in fields(value)})
    if isinstance(value, Mapping):
        return {key: content(part) for key, part in value.items()}
    if isinstance(value, list | tuple | Iterator):
        return [content(part) for part in value]
    return "function" if callable(value) else value


def assert_same(shown, expected, where):
    if isinstance(expected, dict):
        assert isinstance(shown, dict) and list(shown) == list(expected), where
        for key in expected:
            assert_same(shown[key], expected[key], f"{where}/{key}")
    elif isinstance(expected, list):
        assert isinstance(shown, list) and len(shown) == len(expected), where
        for i, pair in enumerate(zip(shown, expected, strict=True)):
            assert_same(*pair, f"{where}/{i}")
    elif isinstance(expected, np.ndarray | float):
        assert shown is not None and np.shape(shown) == np.shape(expected), where
        if not np.array_equal(shown, expected):
            assert np.allclose(shown, expected, rtol=1e-9, atol=0, equal_nan=True), where
    else:
        assert shown == expected, where


class SceneChecker:
    def __init__(self, window):
        self.window = window
        self._by_key = {}

    def check(self):
        session = self.window.session
        while True:
            shown, keyed = self._scene(frame := session.frame())
            if not (unfinished := [job.future for job in session.cache.pending]):
                break
            wait(unfinished)
        assert_same(shown, self._scene(fresh(frame))[0], session.tab)
        # The widgets keep pictures and rows for as long as their keys stay the same.
        for name, (key, now) in keyed.items():
            if name in self._by_key and self._by_key[name][0] == key:
                assert_same(self._by_key[name][1], now, f"{name} under one key")
        self._by_key = keyed

    def _scene(self, frame):
        """Every plot, chart, open section, table and notice; and those that have keys, by name."""
        tab = self.window.tab
        scene = {"notice": content(tab.notice(frame)), "readouts": content(chosen_marks(frame))}
        keyed = {}
        for i, plot in enumerate(tab.plots(frame)):
            port = self.window.canvas.panels[i].port
            marks = list(plot.draw(port))
            drawn = content(marks)
            scene[f"plot {i}"] = {"axes": content(plot), "home": list(plot.home()), "marks": drawn}
            for mark, now in zip(marks, drawn, strict=True):
                if isinstance(mark, CachedMarks):
                    keyed[f"picture {i} {mark.name}"] = (mark.key, port), now["marks"]
        for section in with_teaching(tab.sections):
            if section.id in self.window.session.opened and section.when(frame):
                scene[section.id] = content(list(section.controls(frame)))
        if frame.state.shows("table"):
            for name, make in tab.listings.items():
                listing = make(frame)
                rows = np.arange(0, listing.size, listing.size // LISTED_ROWS + 1)
                cells = [list(map(c.show, c.values(rows))) for c in listing.columns]
                scene[f"table {name}"] = [[c.title for c in listing.columns], cells]
                keyed[f"table {name}"] = listing, cells
        return scene, keyed
