"""The derivation of LDA, QDA and Gaussian naive Bayes."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from gauss_desktop.models.classifier import Classifier
from gauss_desktop.models.decisions import decide, softmax, two_class_line
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.scenes.formula import Node, Stage, Word, array, figure, formula, signed
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.typeset import clipped

MAX_FEATURES = 4
MAX_CLASSES = 4


class _Working:
    """Long lists and large matrices are left out, and their formulas stay."""

    def __init__(self, frame: Frame, mixture: Mixture) -> None:
        self.frame = frame
        self.fit = frame.fit
        self.mixture = mixture
        self.show = partial(array, decimals=frame.study.view.decimals)
        self.names: list[Node] = [
            Word(clipped(frame.schema.classes[k].name, 8)) for k in self.fit.classes
        ]
        self.listed = (
            list(range(len(self.names))) if len(self.names) <= MAX_CLASSES else [frame.picked]
        )
        self.used = self.fit.model.used if self.fit.model else np.ones(mixture.means.shape[1], bool)
        self.small = len(self.used) <= MAX_FEATURES
        self.written = self.listed if self.small else []
        self.shared = frame.model == "lda"

    def estimates(self) -> Iterator[Stage]:
        moments = self.fit.moments
        show = self.show
        names = self.names
        if self.frame.settings.hand:
            given = (
                formula(
                    "π_{#} = #,  μ_{#} = #",
                    names[i],
                    show(self.mixture.priors[i]),
                    names[i],
                    show(self.mixture.means[i]),
                )
                for i in self.written
            )
            yield Stage("Priors and means", list(given), "Set by hand, not estimated.", "means")
            return
        counted, lines = self.frame.settings.priors is None, [formula("N = #", str(moments.n))]
        for i in self.listed:
            line = formula("N_{#} = #,   π_{#}", names[i], str(moments.counts[i]), names[i])
            ratio = formula(r" = \frac{N_{#}}{N}", names[i]) if counted else []
            lines.append([*line, *ratio, " = ", show(self.mixture.priors[i])])
        yield Stage(
            "Counts",
            lines,
            "Each class needs a point." if counted else "The priors are the ones that you set.",
            "points",
        )
        lines = [formula(r"μ_{k} = \frac{1}{N_{k}} ∑_{i∈k} x_{i}")]
        lines += [
            formula(
                r"μ_{#} = \frac{1}{#} # = #",
                names[i],
                str(moments.counts[i]),
                show(moments.counts[i] * moments.means[i]),
                show(moments.means[i]),
            )
            for i in self.written
        ]
        yield Stage("Means", lines, "Each row counts towards its own class alone.", "means")
        lines = [formula('S_{k} = ∑_{i∈k} (x_{i} − μ_{k})(x_{i} − μ_{k})^{"T"}')]
        lines += [formula("S_{#} = #", names[i], show(moments.scatters[i])) for i in self.written]
        yield Stage(
            "Scatter", lines, "About each row’s own class mean, never the overall mean.", "scatter"
        )

    def covariances(self) -> Stage:
        frame = self.frame
        moments = self.fit.moments
        show = self.show
        how = frame.shrunk(frame.model)[0].estimator
        diagonal = frame.model == "gaussian-nb"
        owners = self.written[:1] if self.shared else self.written
        if frame.settings.hand:
            lines = [[*self._sigma(i), " = ", show(self.mixture.covariances[i])] for i in owners]
            return Stage(
                "Covariance", lines, "Set by hand. It must be positive definite.", "ellipses"
            )
        if self.shared:
            lines = [formula(r"Σ = \frac{1}{#} ∑_{k} S_{k}", "N − K" if how.unbiased else "N")]
        else:
            lines = [
                formula(
                    r"Σ_{k} = \frac{1}{N_{k}#} #S_{k}",
                    " − 1" * how.unbiased,
                    Word("diag " * diagonal),
                )
            ]
        changes = {
            "pooling": how.pooling * (not self.shared),
            "shrinkage": how.shrinkage * (not diagonal),
            "ridge": how.ridge,
        }
        changed = [f"{name} {amount:.3g}" for name, amount in changes.items() if amount]
        for i in owners:
            scatter = moments.scatters.sum(0) if self.shared else moments.scatters[i]
            scatter = scatter * np.eye(len(scatter)) if diagonal else scatter
            divisor = max(
                moments.n - how.unbiased * len(self.names)
                if self.shared
                else moments.counts[i] - how.unbiased,
                1,
            )
            lines.append(
                [
                    *self._sigma(i),
                    *formula(
                        r" = \frac{1}{#} # = #",
                        str(divisor),
                        show(scatter),
                        show(scatter / divisor),
                    ),
                ]
            )
            if changed:
                lines.append(["⇒ ", *self._sigma(i), " = ", show(self.mixture.covariances[i])])
        condition = "Unbiased." if how.unbiased else "Maximum likelihood."
        return Stage(
            "Covariance",
            lines,
            condition + f" Then changed by {', '.join(changed)}." * bool(changed),
            "ellipses",
        )

    def _sigma(self, i: int) -> list[Node]:
        return ["Σ"] if self.shared else formula("Σ_{#}", self.names[i])

    def inverse(self, model: Classifier) -> Stage:
        lines: list[list[Node]] = []
        for i in self.written[:1] if self.shared else self.written:
            precision = (model.whiteners[i].T @ model.whiteners[i])[self.used][:, self.used]
            if precision.size:
                lines.append(formula("#^{−1} = #", self._sigma(i), self.show(precision)))
            lines.append(
                formula(
                    "|#| = #",
                    self._sigma(i),
                    self.show(np.exp(min(log_determinant(model, i), 700))),
                )
            )
        needs = {
            "lda": "N ≥ d + K",
            "qda": "d + 1 points in each class",
            "gaussian-nb": "spread in each feature of each class",
        }
        condition = f"Σ must be positive definite, which needs {needs[self.frame.model]}."
        return Stage(
            "Inverse and determinant", lines, " ".join([condition, *self.fit.notes]), "ellipses"
        )

    def line(self, model: Classifier) -> Stage:
        w, b = two_class_line(model, len(self.used))
        first, second = self.names
        means = self.mixture.means
        decimals = self.frame.study.view.decimals
        odds = float(np.log(self.mixture.priors[1] / self.mixture.priors[0]))
        lines = [formula("w = Σ^{−1}(μ_{#} − μ_{#})", second, first)]
        if self.small and self.used.any():
            lines.append(
                formula(
                    "w = Σ^{−1} # = #",
                    self.show((means[1] - means[0])[self.used]),
                    self.show(w[self.used]),
                )
            )
        lines.append(
            formula(
                r'b = −\frac{1}{2} w^{"T"}(μ_{#} + μ_{#}) + "log" \frac{π_{#}}{π_{#}}',
                first,
                second,
                second,
                first,
            )
        )
        lines.append(
            formula(
                "b = ## = #",
                figure(b - odds, decimals, 1),
                signed(odds, decimals),
                figure(b, decimals, 1),
            )
        )
        return Stage(
            "w and b",
            lines,
            "With one shared Σ the squares cancel, and the boundary is straight.",
            "boundary",
        )

    def at_probe(self, model: Classifier) -> Iterator[Stage]:
        x = self.frame.probe[None]
        names = self.names
        decimals = self.frame.study.view.decimals
        squares = model.distances(x)[0] ** 2
        posteriors = softmax(model.scores(x))
        scores = model.constants - squares / 2
        lines = [
            formula(r'g_{k} = "log " π_{k} − \frac{1}{2} "log " |Σ_{k}| − \frac{1}{2} D_{k}^{2}'),
            formula('D_{k}^{2} = (x − μ_{k})^{"T"} Σ_{k}^{−1} (x − μ_{k})'),
            *[formula("x = #", self.show(x[0]))] * self.small,
        ]
        for i in self.listed:
            terms = (
                signed(-log_determinant(model, i) / 2, decimals),
                self.show(squares[i]),
                self.show(scores[i]),
            )
            lines.append(
                formula(
                    r"g_{#} = ## − \frac{1}{2}·# = #",
                    names[i],
                    self.show(np.log(self.mixture.priors[i])),
                    *terms,
                )
            )
        yield Stage(
            "Log scores at the probe",
            lines,
            "D is the Mahalanobis distance. The constant that all classes share is left out.",
            "distances",
        )
        yield from decision_stages(
            self.frame, names, self.listed, scores, posteriors[0], self.fit.costs
        )


def log_determinant(model: Classifier, i: int) -> float:
    return float(2 * (np.log(model.mixture.priors[i]) - model.constants[i]))


def decision_stages(
    frame: Frame,
    names: list[Node],
    listed: list[int],
    scores: np.ndarray,
    posteriors: np.ndarray,
    costs: np.ndarray,
) -> Iterator[Stage]:
    show = partial(array, decimals=frame.study.view.decimals)
    weights = np.exp(scores - scores.max())
    lines = [
        formula(
            r"P(k | x) = \frac{e^{g_{k} − m}}{∑_{j} e^{g_{j} − m}},   m = #", show(scores.max())
        )
    ]
    lines += [
        formula(
            r"P(# | x) = \frac{#}{#} = #",
            names[i],
            show(weights[i]),
            show(weights.sum()),
            show(posteriors[i]),
        )
        for i in listed
    ]
    yield Stage(
        "Posterior",
        lines,
        "m is the largest score. Taking it off changes nothing, and avoids overflow.",
        "probe",
    )
    chosen = names[int(decide(posteriors[None], costs)[0])]
    if frame.settings.costs is None:
        lines, condition = (
            [formula('ŷ = "argmax"_{k} P(k | x) = #', chosen)],
            "All mistakes cost the same.",
        )
    else:
        lines = [formula("R_{j} = ∑_{k} P(k | x) C_{kj}")]
        condition = "R is the expected cost of each decision."
        lines += [formula("R_{#} = #", names[i], show(posteriors @ costs[:, i])) for i in listed]
        lines.append(formula('ŷ = "argmin"_{j} R_{j} = #', chosen))
    yield Stage("Decision", lines, f"{condition} A tie goes to the later class.", "boundary")


def gaussian_stages(frame: Frame) -> list[Stage]:
    fit = frame.fit
    if fit.mixture is None:
        return []
    working = _Working(frame, fit.mixture)
    stages = [*working.estimates(), working.covariances()]
    if fit.model is None:
        return [*stages, Stage("It stops here", [], fit.problem.text if fit.problem else "")]
    stages.append(working.inverse(fit.model))
    if working.shared and len(fit.classes) == 2:
        stages.append(working.line(fit.model))
    return [*stages, *working.at_probe(fit.model)]
