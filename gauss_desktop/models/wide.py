"""The limits on the size of a model's work, and what it says of fewer rows than features."""

from dataclasses import replace

from gauss_desktop.limits import MAX_COVARIANCE_CELLS, MAX_COVARIANCE_FEATURES, MAX_SCORES
from gauss_desktop.models.spec import Estimate, ModelSpec, NoFit, Remedy, TrainingData

SELECT = "select"  # The option that keeps the best few terms.
_FEW = 10


def too_wide(spec: ModelSpec, data: TrainingData) -> NoFit | None:
    """Why the family cannot take this many features, if it cannot."""
    if not spec.full_covariance:
        return None
    if len(data.features) <= MAX_COVARIANCE_FEATURES:
        return _too_many_covariances(spec, data)
    reason = (
        f"There are {len(data.features):,} features, and a model with a full covariance takes up "
        f"to {MAX_COVARIANCE_FEATURES:,}."
    )
    if spec.task == "classes":
        reason += " Naive Bayes takes them all."
    return NoFit(reason, (_selection(data),), too_wide=True)


def _too_many_covariances(spec: ModelSpec, data: TrainingData) -> NoFit | None:
    if spec.structure != "full" or data.manual or not data.moments.diagonal:
        return None
    reason = (
        f"{spec.title} cannot take {len(data.classes):,} classes of {len(data.features):,} "
        f"features: classes × features² is limited to {MAX_COVARIANCE_CELLS // 10**6} million. "
        "LDA and naive Bayes take them all."
    )
    return NoFit(reason, (_selection(data),), too_wide=True)


def too_many_scores(rows: int, classes: int) -> NoFit | None:
    """Why every row cannot have a score for every class, if it cannot."""
    if rows * classes <= MAX_SCORES:
        return None
    return NoFit(
        f"{rows:,} rows cannot be scored for {classes:,} classes at once: rows × classes is "
        f"limited to {MAX_SCORES // 10**6} million. Use fewer rows."
    )


def check_scores(rows: int, classes: int) -> None:
    if missing := too_many_scores(rows, classes):
        raise missing.refusal()


def with_few_rows_explained(
    spec: ModelSpec, data: TrainingData, found: Estimate | NoFit
) -> Estimate | NoFit:
    """Where rows are fewer than features, say so in place of naming one column."""
    if not spec.full_covariance or data.manual or data.moments.n >= len(data.features):
        return found
    fewer = f"There are fewer rows ({data.moments.n:,}) than features ({len(data.features):,})"
    select = _selection(data)
    if isinstance(found, NoFit):
        if found.mixture is None:
            return found
        reason = f"{fewer}, so the covariance is singular and the likelihood has no maximum."
        return replace(found, reason=reason, remedies=(*found.remedies, select))
    if missing := found.no_maximum:
        remedies = (*missing.remedies, select)
        return replace(found, no_maximum=NoFit(f"{fewer}. {missing.reason}", remedies))
    if spec.task != "regression" or spec.regularisers:
        return found
    note = (
        f"{fewer}, so many fits are as good and this one may predict badly. "
        f"Try a ridge or {select.words} (--{SELECT} {select.value:g})."
    )
    return replace(found, notes=(note, *found.notes))


def _selection(data: TrainingData) -> Remedy:
    """Keep few enough for the smallest class to have a covariance."""
    keep = min(_FEW, max(int(data.moments.counts.min()) // 2, 1))
    return Remedy(SELECT, keep, "Choose the best…", "keeping only the best variables")
