"""Settings that are given by name, as the command and Python give them, and their fit."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import compress

import numpy as np

from gauss_desktop.data.columns import CategoryColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.points import Points
from gauss_desktop.document import classes, edits
from gauss_desktop.document.schema import Schema
from gauss_desktop.document.study import Study
from gauss_desktop.models.decisions import equal_costs
from gauss_desktop.models.fitted import FittedModel, fit_or_refuse
from gauss_desktop.models.spec import ModelSpec, OptionValue
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, listed, matches, quoted


def configured(
    study: Study,
    options: Mapping[str, OptionValue],
    priors: Iterable[tuple[str, float]] = (),
    costs: Iterable[tuple[tuple[str, str], float]] = (),
    select: int | None = None,
    reject: float | None = None,
) -> Study:
    """Apply the edits that the window uses. `costs` are by true and predicted class."""
    names = study.schema.class_names
    changes = [edits.set_options(**options)]
    if priors := list(priors):
        changes.append(classes.set_priors(_priors(priors, names)))
    if costs := list(costs):
        matrix = equal_costs(len(names))
        for (true, predicted), cost in costs:
            matrix[_class(true, names), _class(predicted, names)] = cost
        changes.append(classes.set_costs(matrix))
    if reject is not None:
        changes.append(classes.set_reject(reject))
    study = edits.chain(*changes)(study)[0]
    if select is None and not options.get("partial"):
        return study

    from gauss_desktop.document import selecting, variables  # Most commands need not wait.

    if select is None:
        return variables.with_partial_rows(study, True)
    if options.get("partial"):
        raise Refusal(
            "Selection (--select) compares variables on complete rows, so it cannot use partly "
            "measured ones (--partial)."
        )
    return selecting.with_best(study, select)


def fit_study(study: Study, spec: ModelSpec) -> FittedModel:
    """The model of a study, with its costs. It refuses a missing fit, and a stand-in for one."""
    model = fit_or_refuse(spec, study.setup, study.points)
    if model.no_maximum:
        raise model.no_maximum.refusal()
    entered = len(model.recipe.terms)
    if (selection := study.schema.selection) and entered < selection.keep:
        note = f"Only {entered:,} of the {selection.keep:,} variables asked for add anything."
        model = replace(model, notes=(note, *model.notes))
    settings = study.settings
    names = study.schema.class_names
    if model.classes and (note := classes.uncounted_costs(settings, names, model.class_numbers)):
        model = replace(model, notes=(*model.notes, note))
    return model.with_costs(settings.costs, settings.reject)


def partial_notes(study: Study, spec: ModelSpec) -> list[str]:
    """What becomes of the rows that lack some features, if they are used."""
    if not spec.scores_partial:
        return []
    notes = []
    if partial := study.points.partial:
        rows = count(len(partial), "partly measured row")
        if spec.fits_partial:
            notes.append(f"Using {rows} all the same (--partial), in the columns that they have.")
        else:
            notes.append(f"{spec.title} is fitted to complete rows, and can score {rows} besides.")
    if names := classes_without_complete_rows(study.schema, study.dataset, study.points):
        notes.append(f"A class needs a complete row, so these are left out: {listed(names)}.")
    return notes


def classes_without_complete_rows(schema: Schema, dataset: Dataset, points: Points) -> list[str]:
    column = dataset.column(schema.class_column, CategoryColumn)
    fitted = set(compress(schema.class_names, points.counts))
    present = column.levels_in(np.flatnonzero(~dataset.excluded))
    return [name for name in present if name not in fitted]


def _class(name: str, names: list[str]) -> int:
    if len(found := matches(name, names)) != 1:
        raise Refusal(f"There is no class {quoted(name)}. The classes are {listed(names, 20)}.")
    return found[0]


def _priors(pairs: list[tuple[str, float]], names: list[str]) -> list[float]:
    given = {_class(name, names): value for name, value in pairs}
    if missing := [name for k, name in enumerate(names) if k not in given]:
        raise Refusal(
            f"Every class needs a prior (--priors), and there is none for {listed(missing)}."
        )
    if len(given) < len(pairs):
        raise Refusal("The priors (--priors) name a class twice.")
    return [given[k] for k in range(len(names))]
