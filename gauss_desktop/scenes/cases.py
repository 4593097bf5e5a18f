"""The case whose evidence is on show: the one selected row, or else the probe."""

import numpy as np

from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.gaps import with_gaps
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.models.evidence import Evidence, evidence_of, log_odds, strongest
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.typeset import clipped, short
from gauss_desktop.words import count

IMPOSSIBLE = "The probe is impossible under every class."


def _selected_row(frame: Frame) -> Floats | None:
    """The raw features of the one selected row, if there is one, with NaN for its gaps."""
    state, results = frame
    if len(state.selection) == 1:
        return np.asarray(results.points.take(state.selection).raw.values[0])
    if state.other_row is None:
        return None
    return results.cache.get(_raw_row, state.schema.recipe, state.study.dataset, state.other_row)


def _raw_row(recipe: Recipe, dataset: Dataset, row_id: int) -> Floats | None:
    """A row that cannot be scored even in part is all NaN."""
    rows = np.flatnonzero(dataset.ids == row_id)
    if not len(rows):
        return None
    row = dataset.only(recipe.columns).take(rows)
    values, usable = with_gaps(recipe.raw, row)
    return np.where(usable & with_gaps(recipe, row)[1], values[0], np.nan)


def case_title(frame: Frame) -> str:
    return "the probe" if _selected_row(frame) is None else "the selected row"


def raw_case(frame: Frame) -> Floats:
    """The case's raw features."""
    row = _selected_row(frame)
    return frame.state.raw_probe if row is None else row


def no_evidence_reason(frame: Frame) -> str:
    if frame.results.model is None or frame.results.structure != "diagonal":
        return "This needs a naive Bayes fit."
    return "This row has a gap or an unknown level."


def unscored_reason(frame: Frame) -> str:
    """Why the tab's fit has no posteriors at the probe, if it has none."""
    if (model := frame.results.model) is None:
        return ""
    if model.unmet and model.has_unmet_level(frame.state.probe[None])[0]:
        return "The probe has a level that no fitted row has, so it is not scored."
    found = probe_evidence(frame)
    return IMPOSSIBLE if found and found.posteriors is None else ""


def probe_evidence(frame: Frame) -> Evidence | None:
    """Each feature's evidence at the probe, or None unless the tab has a naive Bayes fit."""
    return _evidence(frame, frame.state.raw_probe)


def case_evidence(frame: Frame) -> Evidence | None:
    return _evidence(frame, raw_case(frame))


def _evidence(frame: Frame, raw: Floats) -> Evidence | None:
    if (model := frame.results.model) is None:
        return None
    return frame.results.cache.get(_evidence_at, model, raw.astype(float).tobytes())


def _evidence_at(model: FittedModel, raw: bytes) -> Evidence | None:
    return evidence_of(model, model.recipe.expand(np.frombuffer(raw)))


def name_and_value(frame: Frame, evidence: Evidence, place: int) -> tuple[str, str]:
    """What the case has for the feature or category at this place."""
    if category := evidence.categories.get(place):
        return category.column, category.levels[evidence.level(place)]
    return frame.state.schema.features[place], short(float(evidence.x[place]))


def odds_parts(frame: Frame, evidence: Evidence, most: int) -> list[tuple[str, float]]:
    """The named parts of the log-odds. Of more than `most` features, the weakest share one."""
    odds = log_odds(evidence.logs, evidence.pair)
    own = strongest(odds, most)
    parts = [("prior", float(log_odds(evidence.prior, evidence.pair)))]
    for j in own:
        name, value = name_and_value(frame, evidence, int(evidence.places[j]))
        parts.append((f"{name} = {clipped(value, 16)}", float(odds[j])))
    if len(own) < len(odds):
        rest = log_odds(np.delete(evidence.logs, own, axis=1).sum(1), evidence.pair)
        parts.append((count(len(odds) - len(own), "other feature"), float(rest)))
    return parts
