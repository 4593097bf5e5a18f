"""Fitted parameters as JSON: the record that every export and `predict` starts from."""

import json
from typing import Any

import numpy as np

from gauss_desktop.document.corpus import Counted
from gauss_desktop.document.fitting import (
    SEPARABLE,
    fit_classifier,
    fit_discriminative,
    left_out,
    regression_notes,
    with_shrinkage,
)
from gauss_desktop.document.study import MODELS, Schema, Study
from gauss_desktop.models import regression
from gauss_desktop.models.decisions import Scorer, two_class_line
from gauss_desktop.models.mixture import Estimator
from gauss_desktop.models.text import TEXT_MODELS
from gauss_desktop.numerics.arrays import Floats, Ints, Mask
from gauss_desktop.refusal import Refusal

FORMAT = "gauss-desktop-parameters"
VERSION = 1
Parameters = dict[str, Any]


def parameters(study: Study, model: str, strict: bool = True) -> Parameters:
    """Fit `model` to the study. Columns that the fit left out appear only under `left_out`.

    For `strict`, see `fit_discriminative`.
    """
    if model in MODELS:
        specific = _gaussian(study, model)
    elif model in TEXT_MODELS:
        specific = _text(study, model)
    else:
        specific = _logistic(study, strict) if model == "logistic" else _regression(study)
    common = {"format": FORMAT, "version": VERSION, "model": model}
    return common | {"target": study.schema.target, "n": len(study.points)} | specific


def to_json(record: Parameters) -> bytes:
    """One key to a line, so that a matrix reads as one."""
    lines = (
        f'  "{key}": {json.dumps(value, ensure_ascii=False, allow_nan=False)}'
        for key, value in record.items()
    )
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _columns(schema: Schema, used: Mask) -> Parameters:
    names = np.array(schema.features, object)
    return {
        "features": names[used].tolist(),
        "left_out": names[~used].tolist(),
        "coding": {column: list(levels) for column, levels in schema.coding.items()},
    }


def _regression(study: Study) -> Parameters:
    points = study.points
    if not len(points):
        raise Refusal("There are no points to fit.")
    fit = regression.from_rows(points.values, points.moments)
    errors = fit.standard_errors
    joint = np.append(fit.used, True)
    return _columns(study.schema, fit.used) | {
        "intercept": fit.intercept,
        "coefficients": fit.coefficients[fit.used].tolist(),
        "standard_errors": None if errors is None else errors.tolist(),
        "variance_ml": fit.variance,
        "variance_unbiased": fit.unbiased_variance,
        "r_squared": fit.r_squared,
        "joint_mean": fit.mean[joint].tolist(),
        "joint_covariance": fit.covariance[joint][:, joint].tolist(),
        "notes": list(regression_notes(study.schema, fit, points.moments)),
    }


def _classes(study: Study, classes: Ints, priors: Floats) -> Parameters:
    settings = study.settings
    return {
        "classes": [study.schema.classes[k].name for k in classes],
        "counts": study.points.moments.counts[classes].tolist(),
        "priors": (priors / priors.sum()).tolist(),
        "priors_from": "counts" if settings.priors is None and not settings.hand else "user",
        "costs": settings.costs_among(classes).tolist(),
    }


def _line(model: Scorer, used: Mask) -> Parameters:
    w, b = two_class_line(model, len(used))
    return {"w": w[used].tolist(), "b": b}


def _gaussian(study: Study, name: str) -> Parameters:
    settings = with_shrinkage(study.settings, study.points, name)
    fit = fit_classifier(study.schema, settings, study.points.moments, name)
    if fit.model is None:
        assert fit.problem is not None
        raise fit.problem.refusal()
    mixture = fit.model.mixture
    used = fit.model.used
    how = Estimator() if settings.hand else settings.estimator
    pooling = 0.0 if name == "lda" else how.pooling
    shrinkage = 0.0 if name == "gaussian-nb" else how.shrinkage
    record = _columns(study.schema, used) | _classes(study, fit.classes, mixture.priors)
    record |= {
        "source": "hand" if settings.hand else "fitted",
        "denominator": "unbiased" if how.unbiased else "ml",
        "pooling": pooling,
        "shrinkage": shrinkage,
        "ridge": how.ridge,
        "maximum_likelihood": not (
            settings.hand or how.unbiased or how.ridge or pooling or shrinkage
        ),
        "means": mixture.means[:, used].tolist(),
        "covariances": mixture.covariances[:, used][:, :, used].tolist(),
    }
    if name == "lda" and len(fit.classes) == 2:
        record |= _line(fit.model, used)
    return record | {"notes": list(fit.notes)}


def _logistic(study: Study, strict: bool) -> Parameters:
    moments = study.points.moments
    ridge = study.settings.estimator.ridge * strict
    model = fit_discriminative(study.settings, study.points, strict)
    classes = np.flatnonzero(moments.counts)
    used = model.used
    priors = study.settings.prior_weights(classes)
    record = _columns(study.schema, used)
    record |= _classes(
        study, classes, moments.counts[classes].astype(float) if priors is None else priors
    )
    record |= {
        "ridge": ridge,
        "maximum_likelihood": not (ridge or model.separable),
        "intercepts": model.scores(np.zeros((1, len(used))))[0].tolist(),
        "weights": model.weights[:, used].tolist(),
    }
    if len(classes) == 2:
        record |= _line(model, used)
    penalised = [f"{SEPARABLE} This is a lightly penalised fit."] * model.separable
    return record | {"notes": [*left_out(study.schema, used, moments), *penalised]}


def _text(study: Study, name: str) -> Parameters:
    library = study.library
    settings = study.settings
    assert library is not None
    fit = Counted.of(library, library.tally(study.points), settings).fit(name, settings)
    words = [library.index.words[i] for i in fit.counted.vocabulary.tolist()]
    order = sorted(range(len(words)), key=words.__getitem__)
    record = _columns(study.schema, np.ones(1, bool)) | _classes(
        study, fit.counted.classes, fit.model.priors
    )
    return record | {
        "alpha": settings.alpha,
        "most_words": settings.most_words,
        "least_count": settings.least_count,
        "maximum_likelihood": not settings.alpha,
        "vocabulary": [words[i] for i in order],
        "word_probabilities": fit.model.chances[:, order].tolist(),
        "notes": [] if words else ["The vocabulary is empty, so the priors decide every message."],
    }
