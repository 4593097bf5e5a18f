"""From a table and the names of its columns to a study, for the command and for Python alike."""

from collections.abc import Sequence

from gauss_desktop.document.study import Study
from gauss_desktop.files import corpus
from gauss_desktop.files.guesses import default_features, looks_continuous
from gauss_desktop.files.importing import make_study
from gauss_desktop.files.subjects import with_subjects
from gauss_desktop.files.table import Table
from gauss_desktop.models.spec import Task


def study_from(
    table: Table,
    target: str,
    features: Sequence[str] | None,
    task: Task | None,
    keep_unused: bool,
    maybe_text: bool = False,
    groups: str | None = None,
) -> Study:
    """Without a `task`, the target and features say which it is.

    With `maybe_text`, a lone column of messages makes it a study of text whatever the task.
    The column of `groups` keeps rows together in the folds, and is no default feature.
    """
    place = table.find(target)
    places = None if features is None else [table.find(name) for name in features]
    if task is None or maybe_text:
        column, words = corpus.wordiest(table, place)
        if words >= 3 and (places or default_features(table, place)) in ([], [column]):
            task = "text"
    subjects = None if groups is None else table.find(groups)
    if task == "text":
        study = corpus.from_table(table, place, places, keep_unused)
    else:
        if places is None and subjects is not None:
            places = [j for j in default_features(table, place) if j != subjects]
        regression = task == "regression" if task else looks_continuous(table, place)
        study = make_study(table, place, places, regression, keep_unused=keep_unused)
    return study if subjects is None else with_subjects(study, table, subjects)
