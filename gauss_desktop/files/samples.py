"""The public tables that ship with the app. resources/samples/README.md gives their credit."""

from dataclasses import dataclass, replace

from gauss_desktop.document.notes import CREDIT
from gauss_desktop.document.study import Study
from gauss_desktop.locations import RESOURCES


@dataclass(frozen=True, slots=True)
class Sample:
    file: str
    credit: str
    target: str
    features: tuple[str, ...] = ()
    regression: bool = False
    tab: str | None = None  # The one that it is meant for, if it is meant for one.
    levels: tuple[str, ...] = ()  # The probe's, if the features are all categories.


_PENGUINS = "Horst, Hill and Gorman; Palmer Station LTER (CC0)"
SAMPLES = {
    "Penguins: species by bill": Sample(
        "penguins.csv", _PENGUINS, "species", ("bill_length_mm", "bill_depth_mm")
    ),
    "Penguins: mass by flipper": Sample(
        "penguins.csv", _PENGUINS, "body_mass_g", ("flipper_length_mm",), regression=True
    ),
    "Iris": Sample("iris.csv", "Anderson and Fisher", "species"),
    "Wine": Sample("wine.csv", "Aeberhard and Forina, UCI (CC BY 4.0)", "cultivar"),
    "Tennis: play by the weather": Sample(
        "tennis.csv",
        "J. R. Quinlan (1986)",
        "play",
        ("outlook", "temperature", "humidity", "wind"),
        tab="naive-bayes",
        levels=("sunny", "cool", "high", "strong"),
    ),
}


def load_sample(name: str) -> Study:
    # The menu lists the samples at start-up, which should not wait for the table reader.
    from gauss_desktop.files.importing import make_study
    from gauss_desktop.files.reading import read_table

    sample = SAMPLES[name]
    table = read_table(RESOURCES / "samples" / sample.file)
    features = [table.find(feature) for feature in sample.features] or None
    study = make_study(table, table.find(sample.target), features, sample.regression)
    if sample.levels:
        query = dict(zip(sample.features, sample.levels, strict=True))
        probe = tuple(float(query[f.term.name] == f.level) for f in study.schema.recipe.features)
        study = replace(study, view=replace(study.view, probe=probe, decimals=6))
    notes = (f"{CREDIT}{sample.credit}.", *study.schema.notes)
    return replace(study, schema=replace(study.schema, title=name, notes=notes))
