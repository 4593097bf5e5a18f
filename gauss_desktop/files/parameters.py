"""Fitted parameters as JSON: the record that every export and `predict` starts from."""

import json
from typing import Any

import numpy as np

from gauss_desktop.document.fitting import fit_classifier, regression_notes
from gauss_desktop.document.study import Schema, Study
from gauss_desktop.models import regression
from gauss_desktop.models.arrays import Mask
from gauss_desktop.models.decisions import two_class_line
from gauss_desktop.refusal import Refusal

FORMAT, VERSION = "gauss-desktop-parameters", 1
Parameters = dict[str, Any]


def parameters(study: Study, model: str) -> Parameters:
    """Fit `model` to the study. Columns that the fit left out appear only under `left_out`."""
    specific = _regression(study) if model == "regression" else _classifier(study, model)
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
    errors, joint = fit.standard_errors, np.append(fit.used, True)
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


def _classifier(study: Study, name: str) -> Parameters:
    schema, how = study.schema, study.settings.estimator
    fit = fit_classifier(schema, study.settings, study.points.moments, name)
    if fit.model is None:
        assert fit.problem is not None
        ridge, pooling = fit.problem.ridge, fit.problem.pooling
        remedies = [f"a ridge (--ridge {ridge:g})"] if ridge else []
        remedies += ["pooling with LDA (--pooling 0.5)"] * pooling
        raise Refusal(fit.problem.text + f" Try {' or '.join(remedies)}." * bool(remedies))
    mixture, used = fit.model.mixture, fit.model.used
    pooling_used = 0.0 if name == "lda" else how.pooling
    shrinkage = 0.0 if name == "gaussian-nb" else how.shrinkage
    record = _columns(schema, used) | {
        "classes": [schema.classes[k].name for k in fit.classes],
        "counts": fit.moments.counts.tolist(),
        "priors": mixture.priors.tolist(),
        "priors_from": "counts" if study.settings.priors is None else "user",
        "costs": fit.costs.tolist(),
        "denominator": "unbiased" if how.unbiased else "ml",
        "pooling": pooling_used,
        "shrinkage": shrinkage,
        "ridge": how.ridge,
        "maximum_likelihood": not (how.unbiased or how.ridge or pooling_used or shrinkage),
        "means": mixture.means[:, used].tolist(),
        "covariances": mixture.covariances[:, used][:, :, used].tolist(),
    }
    if name == "lda" and len(fit.classes) == 2:
        w, b = two_class_line(fit.model, len(used))
        record |= {"w": w[used].tolist(), "b": b}
    return record | {"notes": list(fit.notes)}
