"""The derivation of LDA, QDA and Gaussian naive Bayes."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from gauss_desktop.models.decisions import softmax, two_class_line
from gauss_desktop.models.gaussian import GaussianSpec
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.spec import NoFit
from gauss_desktop.scenes.cases import unscored_reason
from gauss_desktop.scenes.formula import Node, Stage, Word, array, figure, formula, signed
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.teaching.cuts import cut_stages
from gauss_desktop.teaching.stages import (
    MAX_LISTED_CLASSES,
    MAX_WRITTEN_FEATURES,
    class_words,
    decision_stages,
    stop_stage,
)


class _Derivation:
    """Long lists and large matrices are left out, and their formulas stay."""

    def __init__(self, frame: Frame, mixture: Mixture) -> None:
        self.frame = frame
        self.results = frame.results
        self.spec = gaussian_spec(frame)
        self.mixture = mixture
        self.show = partial(array, decimals=frame.state.view.decimals)
        self.names = class_words(frame)
        self.listed = (
            list(range(len(self.names)))
            if len(self.names) <= MAX_LISTED_CLASSES
            else [frame.results.picked]
        )
        classifier = self.results.classifier
        self.used = classifier.used if classifier else np.ones(mixture.means.shape[1], bool)
        self.small = len(self.used) <= MAX_WRITTEN_FEATURES
        self.written = self.listed if self.small else []
        self.shared = self.spec.structure == "pooled"

    def estimates(self) -> Iterator[Stage]:
        moments = self.results.class_moments
        show = self.show
        names = self.names
        if self.frame.state.settings.manual:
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
        counted = self.frame.state.settings.priors is None
        lines = [formula("N = #", str(moments.n))]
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
        moments = self.results.class_moments
        show = self.show
        how = self.spec
        diagonal = self.spec.structure == "diagonal"
        owners = self.written[:1] if self.shared else self.written
        if frame.state.settings.manual:
            lines = [[*self._sigma(i), " = ", show(self.mixture.covariance(i))] for i in owners]
            return Stage(
                "Covariance", lines, "Set by hand. It must be positive definite.", "ellipses"
            )
        if self.shared:
            lines = [formula(r"Σ = \frac{1}{#} ∑_{k} S_{k}", "N − K" if how.unbiased else "N")]
        else:
            lines = [
                formula(
                    r"Σ_{k} = \frac{1}{N_{k}#} #S_{k}",
                    " − 1" if how.unbiased else "",
                    Word("diag " if diagonal else ""),
                )
            ]
        changed = [f"{name} {amount:.3g}" for name, amount in how.regularisers.items()]
        for i in owners:
            scatter = moments.scatters.sum(0) if self.shared else moments.scatters[i]
            scatter = scatter * np.eye(len(scatter)) if diagonal else scatter
            size = moments.n if self.shared else int(moments.counts[i])
            if how.unbiased:
                size -= len(self.names) if self.shared else 1
            divisor = max(size, 1)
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
                lines.append(["⇒ ", *self._sigma(i), " = ", show(self.mixture.covariance(i))])
        condition = "Unbiased." if how.unbiased else "Maximum likelihood."
        if changed:
            condition += f" Then changed by {', '.join(changed)}."
        return Stage("Covariance", lines, condition, "ellipses")

    def _sigma(self, i: int) -> list[Node]:
        return ["Σ"] if self.shared else formula("Σ_{#}", self.names[i])

    def inverse(self, model: GaussianClassifier) -> Stage:
        lines: list[list[Node]] = []
        for i in self.written[:1] if self.shared else self.written:
            precision = model.precision(i)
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
            "pooled": "N ≥ d + K",
            "full": "d + 1 points in each class",
            "diagonal": "spread in each feature of each class",
        }
        condition = f"Σ must be positive definite, which needs {needs[self.spec.structure]}."
        notes = self.results.model.notes if self.results.model else ()
        return Stage("Inverse and determinant", lines, " ".join([condition, *notes]), "ellipses")

    def line(self, model: GaussianClassifier) -> Stage:
        w, b = two_class_line(model, len(self.used))
        first, second = self.names
        means = self.mixture.means
        decimals = self.frame.state.view.decimals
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

    def at_probe(self, model: GaussianClassifier) -> Iterator[Stage]:
        x = self.frame.state.probe[None]
        names = self.names
        decimals = self.frame.state.view.decimals
        squares = model.distances(x)[0] ** 2
        posteriors = softmax(model.scores(x))
        scores = model.constants - squares / 2
        lines = [
            formula(r'g_{k} = "log " π_{k} − \frac{1}{2} "log " |Σ_{k}| − \frac{1}{2} D_{k}^{2}'),
            formula('D_{k}^{2} = (x − μ_{k})^{"T"} Σ_{k}^{−1} (x − μ_{k})'),
        ]
        if self.small:
            lines.append(formula("x = #", self.show(x[0])))
        for i in self.written:
            gap = self.show(x[0] - self.mixture.means[i])
            square = self.show(squares[i])
            lines.append(formula("x − μ_{#} = #,   D^{2} = #", names[i], gap, square))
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
            self.frame, names, self.listed, scores, posteriors[0], self.results.costs
        )
        yield from cut_stages(self.frame, names)


def gaussian_spec(frame: Frame) -> GaussianSpec:
    """The tab's spec, with any automatic shrinkage worked out."""
    spec = frame.results.tuned(frame.state.model)[0]
    assert isinstance(spec, GaussianSpec)
    return spec


def log_determinant(model: GaussianClassifier, i: int) -> float:
    return float(2 * (np.log(model.mixture.priors[i]) - model.constants[i]))


def gaussian_stages(frame: Frame) -> list[Stage]:
    results = frame.results
    if results.mixture is None:
        return []
    working = _Derivation(frame, results.mixture)
    stages = [*working.estimates(), working.covariances()]
    if isinstance(results.fit, NoFit):
        return [*stages, stop_stage(results.fit.reason)]
    assert results.classifier is not None
    stages.append(working.inverse(results.classifier))
    if working.shared and len(results.classes) == 2:
        stages.append(working.line(results.classifier))
    if reason := unscored_reason(frame):
        return [*stages, stop_stage(reason)]
    return [*stages, *working.at_probe(results.classifier)]
