"""The study that a table opens as when the user has named only its target.

The features are chosen without looking at the target, so held-out figures stay honest.
"""

from contextlib import suppress

import numpy as np

from gauss_desktop.document.drawn import with_notes
from gauss_desktop.document.notes import KEPT_AS_TEXT, NOT_TICKED, NOT_USED, TICKED_FIRST
from gauss_desktop.document.study import Study
from gauss_desktop.files import guesses
from gauss_desktop.files.importing import make_study
from gauss_desktop.files.table import Table
from gauss_desktop.limits import MAX_COVARIANCE_FEATURES, MAX_FEATURES
from gauss_desktop.numerics.arrays import Mask
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import listed, quoted


def first_study(table: Table, target: int, regression: bool) -> Study:
    """The numeric columns are ticked, or without any, the categories.

    Left unticked are those with a cell that is no number, and those that would cost half the rows.
    """
    notes: list[str] = []
    names = guesses.likely_row_names(table, target)
    features = guesses.default_features(table, target) or guesses.categories(table, target)
    if not features:
        raise Refusal(
            f"There is no column of numbers or categories besides {quoted(table.names[target])}."
        )
    if len(features) > MAX_FEATURES:
        notes.append(
            f"{TICKED_FIRST} {MAX_FEATURES:,} of {len(features):,} features, which is the limit."
        )
        features = features[:MAX_FEATURES]
    study = None
    with suppress(Refusal):  # Met again below, unless leaving a column out mends it.
        study = make_study(table, target, features, regression, names)
    if study is None or 2 * len(study.points) < len(table):
        features = _affordable(table, target, _readable(table, features, notes), notes)
        study = make_study(table, target, features, regression, names)
    # The Variables list shows which columns are not used.
    own = [note for note in study.schema.notes if not note.startswith(NOT_USED)]
    return with_notes(study, *notes, *own)


def width_warning(table: Table, target: int, regression: bool) -> str:
    """What the preview says of a table that is too wide for a full covariance, or ""."""
    features = len(guesses.default_features(table, target))
    if features > MAX_COVARIANCE_FEATURES:
        limit = f"{features:,} features are more than the {MAX_COVARIANCE_FEATURES:,} that"
        if regression:
            return f"{limit} regression takes. Choose the best few of them."
        return f"{limit} LDA and QDA take. Choose the best, or use naive Bayes."
    if features > len(table):
        remedy = "a ridge" if regression else "shrinkage"
        return (
            f"There are fewer rows than features ({features:,}). "
            f"Choose the best few, or open them all and use {remedy}."
        )
    return ""


def _readable(table: Table, features: list[int], notes: list[str]) -> list[int]:
    """The features without a stray cell. If each has one, the first is refused."""
    refusals = {}
    for j in steps(features):
        try:
            if table.kinds[j] == "number":
                table.numbers(j)
        except Refusal as refusal:
            refusals[j] = refusal
    if not refusals:
        return features
    first = next(iter(refusals.values()))
    if len(refusals) == len(features):
        raise first
    fault = str(first).split(". ")[0].rstrip(".")  # Without its remedies, which are for a refusal.
    notes.append(
        f"{KEPT_AS_TEXT}, and not ticked: {listed([table.names[j] for j in refusals])}. {fault}."
    )
    return [j for j in features if j not in refusals]


def _affordable(table: Table, target: int, features: list[int], notes: list[str]) -> list[int]:
    """As many features as leave half the rows that have a target, the fullest columns first."""
    gaps = {j: table.gaps(j) for j in steps(features)}
    complete: Mask = ~table.gaps(target)
    needed = np.count_nonzero(complete) / 2
    kept: set[int] = set()
    for j in sorted(features, key=lambda j: np.count_nonzero(gaps[j])):
        if not kept or np.count_nonzero(complete & ~gaps[j]) >= needed:
            complete = complete & ~gaps[j]
            kept.add(j)
    if unticked := [table.names[j] for j in features if j not in kept]:
        notes.append(f"{NOT_TICKED}, as gaps would cost half the rows: {listed(unticked)}.")
    return [j for j in features if j in kept]
