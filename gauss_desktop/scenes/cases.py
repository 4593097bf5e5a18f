"""The case whose evidence is on show: the one selected row, or else the probe."""

import numpy as np

from gauss_desktop.models.evidence import Evidence, evidence_of, log_odds
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.typeset import clipped, short
from gauss_desktop.words import count

IMPOSSIBLE = "The probe is impossible under every class."


def selected_row(frame: Frame) -> int | None:
    selection = frame.state.selection
    return int(selection[0]) if len(selection) == 1 else None


def case_title(frame: Frame) -> str:
    return "the probe" if selected_row(frame) is None else "the selected row"


def raw_case(frame: Frame) -> Floats:
    """The case's raw features."""
    if selected_row(frame) is None:
        return frame.state.raw_probe
    return np.asarray(frame.results.points.take(frame.state.selection).raw.values[0])


def unscored_reason(frame: Frame) -> str:
    """Why the tab's fit has no posteriors at the probe, if it has none."""
    if (model := frame.results.model) is None:
        return ""
    if model.unmet and model.has_unmet_level(frame.state.probe[None])[0]:
        return "The probe has a level that no fitted row has, so it is not scored."
    found = probe_evidence(frame)
    return IMPOSSIBLE if found and found.posteriors is None else ""


def probe_evidence(frame: Frame) -> Evidence | None:
    """None unless the tab has a naive Bayes fit, and the probe has all its features."""
    return _evidence(frame, frame.state.raw_probe)


def case_evidence(frame: Frame) -> Evidence | None:
    return _evidence(frame, raw_case(frame))


def _evidence(frame: Frame, raw: Floats) -> Evidence | None:
    if (model := frame.results.model) is None:
        return None
    return frame.results.cache.get(_evidence_at, model, raw.astype(float).tobytes())


def _evidence_at(model: FittedModel, raw: bytes) -> Evidence | None:
    x = model.recipe.expand(np.frombuffer(raw))
    return evidence_of(model, x) if np.isfinite(x).all() else None


def name_and_value(frame: Frame, evidence: Evidence, place: int) -> tuple[str, str]:
    """What the case has for the feature or category at this place."""
    if category := evidence.categories.get(place):
        return category.column, category.levels[evidence.level(place)]
    return frame.state.schema.features[place], short(float(evidence.x[place]))


def odds_parts(frame: Frame, evidence: Evidence, most: int) -> list[tuple[str, float]]:
    """The named parts of the log-odds. Of more than `most` features, the weakest share one."""
    odds = log_odds(evidence.logs, evidence.pair)
    own = np.argsort(-np.abs(odds), kind="stable")[: most if len(odds) <= most else most - 1]
    parts = [("prior", float(log_odds(evidence.prior, evidence.pair)))]
    for j in np.sort(own):
        name, value = name_and_value(frame, evidence, int(evidence.places[j]))
        parts.append((f"{name} = {clipped(value, 16)}", float(odds[j])))
    if len(own) < len(odds):
        rest = log_odds(np.delete(evidence.logs, own, axis=1).sum(1), evidence.pair)
        parts.append((count(len(odds) - len(own), "other feature"), float(rest)))
    return parts
