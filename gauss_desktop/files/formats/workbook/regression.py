"""A regression's fitted value and prediction interval, as formulas."""

from dataclasses import replace

from gauss_desktop.files.formats.contents import Block
from gauss_desktop.files.formats.workbook.inputs import FEATURES, READY
from gauss_desktop.files.formats.workbook.references import (
    Areas,
    Groups,
    SheetColumn,
    cells,
    only_if,
)
from gauss_desktop.files.predictions import needed_columns
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.formulas import PredictionInterval
from gauss_desktop.words import unique_name


def derived(model: FittedModel) -> dict[str, Block]:
    """The numbers that the formulas need besides the model's own."""
    interval: PredictionInterval | None = model.parameters.formula().interval
    if interval is None:
        return {}
    features = model.recipe.names
    axes = [f"z{j + 1}" for j in range(len(interval.whitener))]
    figures = ["Student's t times the unbiased SD", "Rows"]
    return {
        "interval": Block("95% interval", figures, ["Value"], [[interval.scale], [interval.n]]),
        "centre": Block("Centre", ["Centre"], features, [interval.centre.tolist()]),
        "whitener": Block("Whitening", features, axes, interval.whitener.T.tolist()),
    }


def result_groups(model: FittedModel, areas: Areas) -> Groups:
    table = areas["coefficients"]
    slopes = replace(table, top=table.top + 1, height=table.height - 1).at(column=0)
    fitted = f"{table.at(0, 0)}+SUMPRODUCT(MMULT({FEATURES},{slopes}))"
    groups = {
        "predicted": [SheetColumn("predicted", "result", only_if(READY, fitted))],
        "sd": [SheetColumn("sd", "result", only_if(READY, f"SQRT({areas['fit'].at(0, 0)})"))],
    }
    if interval := areas.get("interval"):
        square = f"SUMPRODUCT(MMULT({FEATURES}-{areas['centre'].at()},{areas['whitener'].at()})^2)"
        reach = f"{interval.at(0)}*SQRT(1+(1+{square})/{interval.at(1)})"
        groups["reach"] = [SheetColumn("half the 95% interval", "working", only_if(READY, reach))]
        for name, sign in (("low", "-"), ("high", "+")):
            end = only_if(READY, f"{cells('predicted')}{sign}{cells('reach')}")
            groups[name] = [SheetColumn(unique_name(name, needed_columns(model)), "result", end)]
    return groups
