"""The derivation of the regression line."""

from functools import partial

import numpy as np

from gauss_desktop.analysis.optimality import normal_equations
from gauss_desktop.models.regression import Regression
from gauss_desktop.scenes.formula import Node, Stage, array, formula
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.teaching.stages import MAX_WRITTEN_FEATURES


def _normal_equations(line: Regression, decimals: int) -> Stage:
    show = partial(array, decimals=decimals)
    left = '(X^{"T"}X + Nλ J)' if line.ridge else 'X^{"T"}X'
    lines = [formula(left + ' b = X^{"T"}y')]
    if len(line.used) < MAX_WRITTEN_FEATURES:
        lines.append(formula("# b = #", *map(show, normal_equations(line))))
        lines.append(
            formula("b = #", show(np.append(line.intercept, line.coefficients[line.used])))
        )
    condition = "The same line by least squares. X is a column of ones and the features; b is a, β."
    if line.ridge:
        condition += " J is the identity, with a zero for the intercept."
    return Stage("Normal equations", lines, condition, "residuals")


def regression_stages(frame: Frame) -> list[Stage]:
    if (line := frame.results.line) is None:
        return []
    show = partial(array, decimals=frame.state.view.decimals)
    n = str(line.n)
    used = line.used
    small = len(used) < MAX_WRITTEN_FEATURES
    mean = line.mean
    covariance = line.covariance
    shift = mean[:-1] @ line.coefficients
    explained = (covariance[-1, :-1] + line.ridge * line.coefficients) @ line.coefficients

    def written(template: str, *values: Node, when: bool = small) -> list[list[Node]]:
        return [formula(template, *values)] if when else []

    def part(values: np.ndarray) -> Node:
        return show(values) if small and values.size else ""

    padded = covariance[:-1, :-1][used][:, used] + line.ridge * np.eye(used.sum())
    slope = written(
        "β = #^{−1} # = #",
        ["(", part(padded), ")"],
        part(covariance[:-1, -1][used]),
        part(line.coefficients[used]),
        when=small and bool(used.any()),
    )
    unbiased = written(
        r'\frac{"SSE"}{N − #} = \frac{#}{#} = #',
        str(line.n - line.df_resid),
        show(line.sse),
        str(line.df_resid),
        show(line.unbiased_variance or 0),
        when=line.unbiased_variance is not None,
    )
    solution = "β = Σ_{xx}^{−1} Σ_{xy}"
    noise = "τ^{2} = Σ_{yy} − Σ_{yx} β = # − # = #"
    if line.ridge:
        solution = "β = (Σ_{xx} + λ I)^{−1} Σ_{xy}"
        noise = 'τ^{2} = Σ_{yy} − (Σ_{yx} β + λ β^{"T"} β) = # − # = #'
    return [
        Stage(
            "Count and means",
            [
                formula(r"N = #,   μ = \frac{1}{N} ∑_{i} z_{i}", n),
                *written(r"μ = \frac{1}{#} # = #", n, part(line.n * mean), part(mean)),
            ],
            "z is a whole row: the features, then y.",
            "means",
        ),
        Stage(
            "Scatter",
            [
                formula('S = ∑_{i} (z_{i} − μ)(z_{i} − μ)^{"T"}'),
                *written("S = #", part(line.n * covariance)),
            ],
            "The rows are taken to be independent draws from one Gaussian.",
            "scatter",
        ),
        Stage(
            "Joint covariance",
            [
                formula(r"Σ = \frac{1}{N} S"),
                *written(r"Σ = \frac{1}{#} S = #", n, part(covariance)),
            ],
            "Maximum likelihood. Dividing by N − 1 would give the same line.",
            "ellipses",
        ),
        Stage(
            "Slope and intercept",
            [
                formula(solution),
                *slope,
                formula(
                    'a = μ_{y} − β^{"T"} μ_{x} = # − (#) = #',
                    show(mean[-1]),
                    show(shift),
                    show(line.intercept),
                ),
            ],
            "The features must vary, and not be combinations of each other; any such are left out.",
            "boundary",
        ),
        _normal_equations(line, frame.state.view.decimals),
        Stage(
            "Noise",
            [
                formula(
                    noise,
                    show(covariance[-1, -1]),
                    show(explained),
                    show(line.variance),
                ),
                formula(
                    r'\frac{"SSE"}{N} = \frac{#}{#} = #', show(line.sse), n, show(line.variance)
                ),
                *unbiased,
            ],
            "The Schur complement is SSE / N. A density needs SSE above zero.",
            "residuals",
        ),
        Stage(
            "Prediction at the probe",
            [
                formula(
                    'ŷ = a + β^{"T"} x = # + (#) = #',
                    show(line.intercept),
                    show(frame.state.probe @ line.coefficients),
                    show(line.predict(frame.state.probe)),
                ),
                *written(
                    "ŷ ± 1.96 τ = # ± #",
                    show(line.predict(frame.state.probe)),
                    show(1.96 * line.variance**0.5),
                    when=bool(line.sse),
                ),
            ],
            "A plug-in range: it ignores error in the fit, and is no confidence interval.",
            "probe",
        ),
    ]
