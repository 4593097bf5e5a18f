"""Fitting, scoring and evaluating beside scikit-learn, and how each job grows with its size."""

import tempfile
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from threadpoolctl import ThreadpoolController

from build_scripts.benchmark.commands import Shape
from build_scripts.benchmark.common import (
    clouds,
    corpus_of,
    heading,
    medians,
    messages,
    row,
    study_of,
)
from gauss_desktop.analysis.validation import HeldOut, Plan, evaluate_classifier
from gauss_desktop.document import edits
from gauss_desktop.document.configuring import fit_study
from gauss_desktop.document.lesson import Project
from gauss_desktop.document.study import Study
from gauss_desktop.files import project
from gauss_desktop.files.importing import make_study
from gauss_desktop.files.predictions import data_file, predict
from gauss_desktop.files.reading import read_table
from gauss_desktop.models import regression
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.numerics.arrays import Ints


def _fit(study: Study, name: str) -> FittedModel:
    unread = replace(study, points=replace(study.points))  # A copy, which has no moments yet.
    return fit_study(unread, study.settings.spec(name))


def _fit_text(texts: list[str], labels: Ints) -> FittedModel:
    return _fit(corpus_of(texts, labels), "multinomial-nb")


def _evaluate(study: Study, name: str, plan: Plan) -> HeldOut:
    return evaluate_classifier(study.settings.spec(name), study.setup, None, study.points, plan)


def models() -> None:
    """scikit-learn gets the rows in whichever memory order it is faster with."""
    heading("Work", "Ours, ms", "scikit-learn, ms", "Times faster")

    one_thread = ThreadpoolController()  # As the app sets itself; scikit-learn keeps all cores.

    def compare(title: str, ours: Callable[[], object], *theirs: Callable[[], object]) -> None:
        mine, *others = medians(one_thread.wrap(limits=1, user_api="blas")(ours), *theirs, runs=3)
        row(title, mine, min(others), min(others) / mine)

    x, y = clouds(1_000_000, 20)
    study = study_of(x, y)
    orders = (x, np.asfortranarray(x))
    rivals = {
        "lda": [LinearDiscriminantAnalysis(solver="lsqr")],
        "qda": [QuadraticDiscriminantAnalysis(solver="eigen")],
        "gaussian-nb": [GaussianNB()],
    }
    for name, (rival,) in rivals.items():
        compare(
            f"Fit {name}, a million × 20",
            partial(_fit, study, name),
            *(partial(rival.fit, v, y) for v in orders),
        )
        ours = partial(_fit(study, name).posteriors, study.points.values)
        compare(f"Posteriors of {name}", ours, *(partial(rival.predict_proba, v) for v in orders))
    points = study_of(np.column_stack([x, x.sum(1) + 3 * np.sin(np.arange(len(x)))])).points
    response = points.values[:, -1].copy()
    compare(
        "Fit regression, a million × 20",
        lambda: regression.from_rows(points.values, replace(points).moments),
        *(partial(LinearRegression().fit, v, response) for v in orders),
    )
    for n in (5_500, 100_000):
        texts, labels = messages(n)
        compare(
            f"Tokenise and fit {n:,} messages",
            partial(_fit_text, texts, labels),
            lambda texts=texts, labels=labels: MultinomialNB().fit(
                CountVectorizer().fit_transform(texts), labels
            ),  # type: ignore[misc]
        )


def _jobs(folder: Path, shape: Shape) -> dict[str, Callable[[], object]]:
    n, d = shape.rows, shape.numbers
    shape.write(path := folder / f"{shape}.csv")
    saved = folder / f"{shape}.gauss"
    study = make_study(read_table(path), d, None, False)
    model = _fit(study, "qda")
    moved, undo = edits.delete(np.arange(0, n, 100))(study)
    return {
        "Import": lambda: make_study(read_table(path), d, None, False),
        "Fit": partial(_fit, study, "qda"),
        "10-fold evaluation": partial(_evaluate, study, "qda", Plan()),
        "Undo a deletion": partial(undo, moved),
        "Save": partial(project.save, saved, Project({"classes": study})),
        "Open": partial(project.load, saved),
        "Export predictions": partial(data_file, study, model),
        "`predict`": lambda: predict(model, read_table(path, verbatim=True)),
    }


def _peak(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth() -> None:
    """Ten times the rows, features or classes. The memory is Python's and NumPy's."""
    base = Shape(100_000, 10, 3)
    larger = {
        "rows": base._replace(rows=1_000_000),
        "features": base._replace(numbers=100),
        "classes": base._replace(classes=30),
    }
    heading(f"Job on {base}", "ms", *(f"10 × the {name}: time, memory" for name in larger))
    with tempfile.TemporaryDirectory() as folder:
        tables = [_jobs(Path(folder), shape) for shape in (base, *larger.values())]
        for name in tables[0]:
            works = [jobs[name] for jobs in tables]
            (time, peak), *others = zip(medians(*works, runs=3), map(_peak, works), strict=True)
            row(name, time, *(f"{t / time:.1f}, {p / peak:.1f}" for t, p in others))
