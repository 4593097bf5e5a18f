"""Carrying a study's settings and view over to other features and classes, by name."""

from dataclasses import replace

import numpy as np

from gauss_desktop.document.classes import carried_settings
from gauss_desktop.document.study import Schema, Settings, Study
from gauss_desktop.document.view import DEFAULT_LAYERS, TEST_FILE, View
from gauss_desktop.models.mixture import Mixture


def carried_over(before: Study, after: Study) -> Study:
    """`after` has its own points, but still the view and the settings that suited `before`."""
    return replace(after, settings=_settings(before.schema, after), view=_view(before, after))


def _same_classes(old: Schema, new: Schema) -> bool:
    return (old.class_column, old.regression) == (new.class_column, new.regression)


def _settings(old: Schema, after: Study) -> Settings:
    new = after.schema
    settings = after.settings
    if not _same_classes(old, new):
        return replace(settings, priors=None, costs=None, manual=None, truth=None)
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
    if [old.columns[j] for j in before.view.axes] != [new.columns[j] for j in axes]:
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
    places = {name: j for j, name in enumerate(new.features)}
    x, y = (places.get(before.schema.columns[j]) for j in before.view.axes)
    features = new.recipe.features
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
    """The probe keeps its place in the terms that stay, and is at the centre of the others."""
    old = dict(zip(before.schema.recipe.features, before.view.probe, strict=True))
    features = after.schema.recipe.features
    moments = after.points.moments
    centre = (moments.counts @ moments.means / max(moments.n, 1)).tolist()
    return tuple(old.get(feature, centre[j]) for j, feature in enumerate(features))
