"""Keeping only the best of a study's terms, and going back to all of them.

The study's recipe holds the terms that were chosen, in their order of entry, and its schema
remembers the candidates, from which every fold chooses again. These functions read every row.
"""

from dataclasses import replace

from gauss_desktop.document import variables
from gauss_desktop.document.carrying import carried_over
from gauss_desktop.document.study import Study
from gauss_desktop.models.selection import Ranking, Selection, rank
from gauss_desktop.refusal import Refusal


def with_best(study: Study, keep: int) -> Study:
    """The study, which has no selection yet, with the best `keep` of its terms."""
    if study.kind == "text":
        raise Refusal("Selection (--select) is for columns, not for the words of messages.")
    schema = study.schema
    ranking = rank(Selection(schema.recipe, keep), study.points, schema.regression)
    return with_ranked(study, ranking, keep)


def with_ranked(study: Study, ranking: Ranking, keep: int) -> Study:
    """The study with the first `keep` terms of its ranking, and the best of them on its axes."""
    recipe = ranking.first(keep).recipe
    schema = replace(study.schema, recipe=recipe, selection=Selection(ranking.candidates, keep))
    changed = carried_over(study, study.with_data(schema, study.dataset))
    d = len(recipe.raw.names)
    view = replace(changed.view, axes=(0, d if schema.regression else min(1, d - 1)), own_line=())
    return replace(changed, view=view, settings=replace(changed.settings, manual=None))


def with_all(study: Study) -> Study:
    """The study with every candidate again, or as it is if it has no selection."""
    schema = study.schema
    if schema.selection is None:
        return study
    plain = replace(study, schema=replace(schema, selection=None))
    return variables.with_terms(plain, schema.candidates.terms)
