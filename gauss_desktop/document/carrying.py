"""Carrying a study's settings and view over to other features and classes, by name."""

from dataclasses import replace

import numpy as np

from gauss_desktop.data.recipe import nearest_level
from gauss_desktop.data.terms import Dummies
from gauss_desktop.document.classes import carried_settings
from gauss_desktop.document.schema import Schema
from gauss_desktop.document.study import Settings, Study
from gauss_desktop.document.view import DEFAULT_LAYERS, TEST_FILE, View
from gauss_desktop.models.mixture import Mixture


def carried_over(before: Study, after: Study) -> Study:
    """`after` has its own points, but still the view and the settings that suited `before`."""
    return replace(after, settings=_settings(before.schema, after), view=_view(before, after))


def _same_classes(old: Schema, new: Schema) -> bool:
    return (old.class_column, old.response) == (new.class_column, new.response)


def _settings(old: Schema, after: Study) -> Settings:
    new = after.schema
    settings = after.settings
    if not _same_classes(old, new):
        return replace(settings.without_costs(), priors=None, manual=None, truth=None)
    if old.class_names != new.class_names:
        places = {name: k for k, name in enumerate(old.class_names)}
        source = np.array([places.get(name, -1) for name in new.class_names])
        settings = carried_settings(settings, source, len(old.classes))
    manual = _marginal(settings.manual, old, new)
    return replace(settings, manual=manual, truth=_marginal(settings.truth, old, new))


def _marginal(mixture: Mixture | None, old: Schema, new: Schema) -> Mixture | None:
    """The mixture on the new features, or None if it says nothing of one of them."""
    places = {name: j for j, name in enumerate(old.features)}
    if mixture is None or not _same_classes(old, new) or not places.keys() >= set(new.features):
        return None
    return mixture.marginal(np.array([places[name] for name in new.features]))


def _view(before: Study, after: Study) -> View:
    old = before.schema
    new = after.schema
    view = after.view
    axes = _axes(before, new)
    view = replace(view, axes=axes, probe=_probe(before, after))
    if [old.raw_columns[j] for j in before.view.axes] != [new.raw_columns[j] for j in axes]:
        view = replace(view, own_line=())
    if pinned := view.pinned_boundary:
        # A boundary in fewer features would be another than the one that was pinned.
        mixture = _marginal(pinned.mixture, old, new)
        view = replace(view, pinned_boundary=None)
        if mixture and len(new.features) == len(old.features):
            view = replace(view, pinned_boundary=replace(pinned, mixture=mixture))
    if view.folds == TEST_FILE and after.test is None:
        view = replace(view, folds=View().folds)
    if old.regression != new.regression:
        view = replace(view, mode="plane", coordinates="columns", layers=DEFAULT_LAYERS)
    return view


def _axes(before: Study, new: Schema) -> tuple[int, int]:
    """Each axis keeps its feature, or else takes the first that is free, a number if it can."""
    features = new.recipe.raw.features
    places = {feature.name: j for j, feature in enumerate(features)}
    x, y = (places.get(before.schema.raw_columns[j]) for j in before.view.axes)
    free = sorted(range(len(features)), key=lambda j: features[j].level is not None)
    if new.regression:
        return free[0] if x is None else x, len(features)
    if len(features) == 1:
        return 0, 0
    if x is None:
        x = next(j for j in free if j != y)
    if y is None or y == x:
        y = next(j for j in free if j != x)
    return x, y


def _probe(before: Study, after: Study) -> tuple[float, ...]:
    """The probe keeps its number or level in the columns that stay, and is central in others."""
    recipe = after.schema.recipe
    moments = after.points.raw.moments
    centre = moments.counts @ moments.means / max(moments.n, 1)
    probe = recipe.at_levels(centre[: len(recipe.raw.features)])
    old = {term.name: (term, places) for term, places in before.schema.recipe.raw_spans}
    for term, places in recipe.raw_spans:
        if term.name not in old:
            continue
        old_term, old_places = old[term.name]
        values = np.array(before.view.probe[old_places])
        if term == old_term:
            probe[places] = values
        elif isinstance(term, Dummies) and isinstance(old_term, Dummies):
            level = old_term.levels[nearest_level(values)]
            if level in term.levels:
                probe[places] = [other == level for other in term.levels[1:]]
    return tuple(probe.tolist())
