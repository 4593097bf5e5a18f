"""All that one redraw is given: what is being looked at, and what has been computed for it."""

from __future__ import annotations

from typing import NamedTuple

from gauss_desktop.document.study import Study
from gauss_desktop.scenes.cache import Cache
from gauss_desktop.scenes.results import Results
from gauss_desktop.scenes.state import ViewState


class Frame(NamedTuple):
    state: ViewState
    results: Results

    @staticmethod
    def of(state: ViewState, cache: Cache | None = None) -> Frame:
        """Without a cache, everything is worked out afresh and nothing is pending."""
        return Frame(state, Results(state, Cache() if cache is None else cache))

    @staticmethod
    def at_rest(study: Study, model: str, with_costs: bool = False) -> Frame:
        """A frame of a study with no gesture and no selection."""
        return Frame.of(ViewState(study, study, model, with_costs))
