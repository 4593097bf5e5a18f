"""Projects whose first frame needs the libraries that the app imports late."""

from dataclasses import replace
from pathlib import Path

from gauss_desktop.document import corpus
from gauss_desktop.document.examples import noisy_line, three_classes
from gauss_desktop.document.lesson import Project
from gauss_desktop.document.study import Study
from gauss_desktop.files.project import save


def write_projects(folder: Path) -> list[Path]:
    cases = {
        "contours": ("qda", three_classes(), "contours"),  # contourpy
        "intervals": ("regression", noisy_line(), "prediction"),  # scipy.special
        "messages": ("text", corpus.spam(), "table"),  # scipy.sparse and Polars
    }
    paths = []
    for name, (tab, study, layer) in cases.items():
        paths.append(folder / f"{name}.gauss")
        save(paths[-1], Project({study.kind: _showing(study, layer)}, tab))
    return paths


def _showing(study: Study, layer: str) -> Study:
    return replace(study, view=replace(study.view, layers=study.view.layers | {layer}))
