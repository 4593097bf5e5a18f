"""The Python interface: `fit`, `load` and `show`. Only `show` imports Qt."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from numpy.typing import NDArray

from gauss_desktop import system
from gauss_desktop.document.configuring import configured, fit_study, partial_notes
from gauss_desktop.document.notes import NOT_USED
from gauss_desktop.document.study import Study
from gauss_desktop.document.tabs import TAB_STUDIES
from gauss_desktop.files import corpus, disk
from gauss_desktop.files.exports import export
from gauss_desktop.files.frames import table_of
from gauss_desktop.files.parameters import read_parameters, to_record
from gauss_desktop.files.predictions import inputs_of, needed_columns
from gauss_desktop.files.reading import Dialect, read_table
from gauss_desktop.files.reloading import read_recorded
from gauss_desktop.files.sources import study_from
from gauss_desktop.files.table import Table
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.records import Record
from gauss_desktop.models.registry import FAMILIES
from gauss_desktop.models.spec import ModelSpec, OptionValue, Task
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import listed, quoted, without_flags


class DataFrame(Protocol):
    """A pandas or polars frame."""

    @property
    def columns(self) -> Any: ...


PathLike: TypeAlias = str | os.PathLike[str]
TableLike: TypeAlias = PathLike | DataFrame | Mapping[str, Any]


class Model:
    """A fitted model, from `fit` or `load`. It takes the columns that it was fitted to, by name."""

    def __init__(self, fitted: FittedModel, record: Record, source: Path | None = None) -> None:
        self._fitted = fitted
        self._record = record
        self._protected = {source: "is the table that the model was fitted to"} if source else {}

    def __repr__(self) -> str:
        fitted = self._fitted
        return f"<{fitted.spec.long_title} for {fitted.target!r}, on {fitted.n:,} rows>"

    @property
    def classes(self) -> list[str]:
        """The class names, in the order of the columns of `predict_proba`."""
        return list(self._fitted.classes)

    @property
    def features(self) -> list[str]:
        return list(self._record["features"])

    @property
    def parameters(self) -> Record:
        """The keys and values of the model's JSON file."""
        return dict(self._record)

    def predict(self, table: TableLike, *, partial: bool = False) -> NDArray[Any]:
        """Each row's class of least expected cost, or its fitted value.

        A row with a gap or an unknown level gets "" or NaN. With `partial`, a Gaussian classifier
        scores a row with gaps on the features that it has.
        """
        with _python_wording():
            read = _read(table, needed_columns(self._fitted), self._fitted.conventions.missing)
            return self._fitted.scoring_partial(partial).predict(inputs_of(self._fitted, read))

    def predict_proba(self, table: TableLike, *, partial: bool = False) -> Floats:
        """Posteriors (rows, classes), with NaN in a row that cannot be scored."""
        if not self.classes:
            raise Refusal("A regression has no classes, and so no posteriors. Use predict.")
        with _python_wording():
            read = _read(table, needed_columns(self._fitted), self._fitted.conventions.missing)
            return self._fitted.scoring_partial(partial).predict_proba(
                inputs_of(self._fitted, read)
            )

    def save(self, path: PathLike) -> None:
        """Write the format that the suffix names: .json, .xlsx, .py, .R, .csv, .npz or .tex."""
        target = Path(path)
        content = export(self._record, target.suffix or ".json")
        disk.write(target, content, protected=self._protected)


def fit(
    table: TableLike,
    model: str,
    target: str,
    features: Sequence[str] | None = None,
    *,
    categorical: Sequence[str] = (),
    missing: Sequence[str] | None = None,
    priors: Mapping[Any, float] | None = None,
    costs: Mapping[tuple[Any, Any], float] | None = None,
    reject: float | None = None,
    select: int | None = None,
    groups: str | None = None,
    **options: OptionValue,
) -> Model:
    """Fit a model, as the `fit` command does. The options are its own, such as `ridge=0.1`.

    The `categorical` columns hold levels, whatever they look like, and the `missing` texts mean a
    gap. `priors` are weights by class, and `costs` are by true and predicted class. With `select`,
    only that many of the best terms are kept. With `reject`, the cost of giving no answer, a row
    for which that is cheapest is predicted as "". What the command would note is a warning.

    Raises `Refusal` if there is no fit.
    """
    if model not in FAMILIES:
        raise Refusal(f"There is no model {quoted(model)}. Choose from {listed(list(FAMILIES))}.")
    family = FAMILIES[model]
    if family.task == "regression" and (priors or costs or reject is not None):
        raise Refusal(f"Priors and costs do not apply to {model}.")
    if isinstance(reject, bool) or not isinstance(reject, Real | None):
        raise Refusal("The option “reject” needs a number.")
    whole = isinstance(select, Integral) and not isinstance(select, bool)
    if select is not None and not (whole and select >= 1):
        raise Refusal("The option “select” needs a whole number, 1 or more.")
    with _python_wording():
        study = configured(
            _study(table, target, features, categorical, family.task, False, missing, groups),
            _checked(family, options),
            [(str(name), weight) for name, weight in (priors or {}).items()],
            [((str(true), str(chosen)), cost) for (true, chosen), cost in (costs or {}).items()],
            select and int(select),
            None if reject is None else float(reject),
        )
        fitted = fit_study(study, study.settings.spec(model))
    notes = study.schema.notes
    if features is not None:  # The caller knows which columns were not chosen.
        notes = tuple(note for note in notes if not note.startswith(NOT_USED))
    _warn([*notes, *partial_notes(study, fitted.spec), *fitted.notes])
    return Model(fitted, to_record(fitted, study), _path(table))


def load(path: PathLike) -> Model:
    """Read a JSON parameter file, from this release or an earlier one."""
    return Model(*read_parameters(Path(path)))


def show(
    table: TableLike,
    target: str,
    features: Sequence[str] | None = None,
    tab: str | None = None,
    *,
    categorical: Sequence[str] = (),
    groups: str | None = None,
) -> None:
    """Open the window on a table.

    In a script this returns when the window closes. In IPython or a notebook it returns at once.
    """
    if tab is not None and tab not in TAB_STUDIES:
        raise Refusal(f"There is no tab {quoted(tab)}. Choose from {listed(list(TAB_STUDIES))}.")
    with _python_wording():
        study = _study(
            table,
            target,
            features,
            categorical,
            TAB_STUDIES.get(tab or ""),
            keep_unused=True,
            groups=groups,
        )
    if reason := system.unavailable_reason():
        raise Refusal(reason)

    from gauss_desktop.ui.app import show_study

    show_study(study, tab, _path(table))


def _path(table: TableLike) -> Path | None:
    return Path(table) if isinstance(table, str | os.PathLike) else None


def _read(table: TableLike, wanted: Sequence[str], missing: Sequence[str] | None) -> Table:
    if (path := _path(table)) is None:
        return table_of(table).with_missing(missing)
    return read_table(path, Dialect(missing=None if missing is None else tuple(missing)), wanted)


def _study(
    table: TableLike,
    target: str,
    features: Sequence[str] | None,
    categorical: Sequence[str],
    task: Task | None,
    keep_unused: bool,
    missing: Sequence[str] | None = None,
    groups: str | None = None,
) -> Study:
    path = _path(table)
    if path and path.is_dir() and task in ("text", None):
        if groups:
            raise Refusal("Groups need a table. A folder has no columns.")
        return corpus.from_folders(path)
    if isinstance(features, str):
        features = [features]
    if isinstance(categorical, str):
        categorical = [categorical]
    if isinstance(missing, str):
        missing = [missing]
    gaps = None if missing is None else tuple(map(str, missing))
    wanted = [target, *(features or ())]
    source = None
    if path and keep_unused:  # For the window, which can reload it.
        read, source = read_recorded(path, Dialect(missing=gaps), wanted)
    else:
        read = _read(table, wanted, gaps)
    read = read.with_categories(categorical)
    study = study_from(read, target, features, task, keep_unused, groups=groups)
    return replace(study, source=source)


def _checked(family: type[ModelSpec], options: Mapping[str, object]) -> dict[str, OptionValue]:
    known = family.options()
    checked = {}
    for name, value in options.items():
        if name not in known:
            raise Refusal(f"The option {quoted(name)} does not apply to {family.name}.")
        try:
            checked[name] = known[name].checked(value)
        except ValueError as error:
            raise Refusal(f"The option {quoted(name)} {error}.") from None
    return checked


@contextmanager
def _python_wording() -> Iterator[None]:
    """Spell a refusal's remedy as an argument: (--ridge 0.1) becomes (ridge=0.1)."""
    try:
        yield
    except Refusal as refusal:
        text = re.sub(r"\(--(\w+) ([\d.e+-]+)\)", r"(\1=\2)", str(refusal))
        raise Refusal(without_flags(text)) from None


def _warn(notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(without_flags(note), stacklevel=3)
