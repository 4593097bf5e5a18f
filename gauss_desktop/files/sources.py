"""From a table and the names of its columns to a study, for the command and for Python alike."""

from collections.abc import Sequence

from gauss_desktop.data.spelling import likely_columns, parse_term
from gauss_desktop.data.terms import Product, Transformed
from gauss_desktop.document.study import Study
from gauss_desktop.files import corpus
from gauss_desktop.files.guesses import default_features, looks_continuous
from gauss_desktop.files.importing import make_study
from gauss_desktop.files.subjects import with_subjects
from gauss_desktop.files.table import Table
from gauss_desktop.models.spec import Task
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted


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
    response = _find_term(table, target)
    if isinstance(response, Product):
        raise Refusal(f"The target cannot be a product, as {quoted(response.name)} is.")
    place = response if isinstance(response, int) else table.find(response.column)
    transform = response.transform if isinstance(response, Transformed) else None
    if transform and task not in (None, "regression"):
        raise Refusal(f"Only a regression can have a target such as {quoted(target)}.")
    terms = None if features is None else [_find_term(table, name) for name in features]
    places = None if terms is None else [term for term in terms if isinstance(term, int)]
    if transform:
        task = "regression"
    elif places != terms:
        if task == "text":
            raise Refusal("A model of text takes one column of messages, and no derived term.")
    elif task is None or maybe_text:
        column, words = corpus.wordiest(table, place)
        if words >= 3 and (places or default_features(table, place)) in ([], [column]):
            task = "text"
    subjects = None if groups is None else table.find(groups)
    if task == "text":
        study = corpus.from_table(table, place, places, keep_unused)
    else:
        if terms is None and subjects is not None:
            terms = [j for j in default_features(table, place) if j != subjects]
        regression = task == "regression" if task else looks_continuous(table, place)
        study = make_study(
            table, place, terms, regression, keep_unused=keep_unused, target_transform=transform
        )
    return study if subjects is None else with_subjects(study, table, subjects)


def _find_term(table: Table, text: str) -> int | Transformed | Product:
    """The place of the column that `text` names, or else the term that it spells."""
    if table.places(text):
        return table.find(text)

    def column(name: str) -> str | None:
        return table.names[table.find(name)] if table.places(name) else None

    term = parse_term(text, column)
    if isinstance(term, Transformed | Product):
        return term
    # A position stands for a column, but not inside a term. Anything else is refused by its name.
    missing = (name for name in likely_columns(text) if name and not table.places(name))
    name = next(missing, text)
    return table.find(name, by_position=name == text.strip())
