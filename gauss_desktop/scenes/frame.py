"""All that one redraw is given: what is being looked at, and what has been computed for it."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from gauss_desktop.document.study import Study
from gauss_desktop.document.tabs import TABS_WITH_COSTS, tab_model
from gauss_desktop.scenes.cache import Cache
from gauss_desktop.scenes.results import Results
from gauss_desktop.scenes.state import ViewState


class Frame(NamedTuple):
    state: ViewState
    results: Results

    @staticmethod
    def of(state: ViewState, cache: Cache | None = None) -> Frame:
        """The frame of a state. Without a cache, all is computed afresh and nothing is pending."""
        return Frame(state, Results(state, Cache() if cache is None else cache))

    @staticmethod
    def at_rest(
        study: Study, model: str, with_costs: bool = False, cache: Cache | None = None
    ) -> Frame:
        """A frame of a study with no gesture and no selection."""
        return Frame.of(ViewState(study, study, model, with_costs), cache)

    @staticmethod
    def of_tab(study: Study, tab: str, cache: Cache | None = None) -> Frame:
        """A frame of a study at rest, with the model and the costs of a tab."""
        return Frame.at_rest(study, tab_model(tab, study.settings), tab in TABS_WITH_COSTS, cache)

    def before_gesture(self) -> Frame:
        """The frame of the committed study, for whatever must hold still during a drag."""
        state = replace(self.state, study=self.state.committed, drag=None)
        return Frame.of(state, self.results.cache)
