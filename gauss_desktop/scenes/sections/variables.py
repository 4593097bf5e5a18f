"""The Variables section: every column, with its gaps and its importance."""

from collections.abc import Iterator

from gauss_desktop.analysis import importance, live
from gauss_desktop.analysis.importance import Importances, Measure
from gauss_desktop.analysis.metrics import Evaluation
from gauss_desktop.data.columns import CategoryColumn, NumberColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.terms import Term, is_derived
from gauss_desktop.document.gaps import gaps_by_column
from gauss_desktop.document.schema import Schema
from gauss_desktop.document.variables import candidates
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.cache import Effort
from gauss_desktop.scenes.controls import Cell, Control, Section, Variable, VariableList
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.judging import own_evaluation
from gauss_desktop.scenes.sections.selection import choose_button, chosen_controls
from gauss_desktop.scenes.typeset import number, percent

_QUICK_CELLS = 40_000
_QUICK_COLUMNS = 40
_ROWS = "It is from the training rows."


def variables_of(schema: Schema, dataset: Dataset) -> tuple[Variable, ...]:
    """The columns in the table's order, each followed by the terms that are derived from it."""
    plain: dict[str, Term] = {}
    derived: dict[str, list[Term]] = {}
    for term in schema.recipe.terms:
        if is_derived(term):
            derived.setdefault(term.columns[0], []).append(term)
        else:
            plain[term.name] = term
    rows = []
    for column in candidates(schema, dataset):
        name = column.name
        if isinstance(column, NumberColumn):
            rows.append(Variable(name, "number", plain.get(name)))
        elif isinstance(column, CategoryColumn):
            rows.append(Variable(name, "category", plain.get(name)))
        else:
            rows.append(Variable(name, "text", None))
        rows += [Variable(term.name, "derived", term) for term in derived.get(name, ())]
    return tuple(rows)


def _effort(dataset: Dataset) -> Effort:
    columns = len(dataset.columns)
    quick = columns <= _QUICK_COLUMNS and columns * len(dataset) <= _QUICK_CELLS
    return Effort.CHEAP if quick else Effort.SLOW


def _importances(frame: Frame, measure: Measure) -> Importances:
    """Each variable's importance. The model's own terms follow a drag, unless judged alone."""
    results = frame.results
    study = frame.state.committed
    schema = study.schema
    few = len(schema.features) <= _QUICK_COLUMNS
    if not results.moments.n:
        return {}
    roles = schema.target, schema.groups
    arguments = measure, schema.recipe, roles, study.dataset, study.points
    effort = Effort.CHEAP if few and _effort(study.dataset) is Effort.CHEAP else Effort.LONG
    parts = [results.cache.request(effort, importance.gains, *arguments)]
    if not measure.alone:
        effort = Effort.CHEAP if few else Effort.SLOW
        recipe = frame.state.schema.recipe
        parts.append(
            results.cache.request(effort, importance.losses, measure, recipe, results.points)
        )
    return {key: share for part in parts if isinstance(part, dict) for key, share in part.items()}


def _explanation(measure: Measure) -> str:
    others = "taken alone" if measure.alone else "beyond the other ticked features"
    if measure.regression:
        name = "Adjusted R²" if measure.alone else "Adjusted partial R²"
        return f"{name}: the share of the residual variance that it removes, {others}. {_ROWS}"
    spread = "each class’s own unbiased variance" if measure.by_class else "unbiased variances"
    return (
        f"1 − Wilks’ Λ, with {spread}: the share of its variance that the class explains, "
        f"{others}. {_ROWS}"
    )


def _held_out(frame: Frame) -> Cell:
    results = frame.results
    if frame.state.schema.regression:
        arguments = results.spec, results.setup, results.points, results.plan
        errors = results.cache.request(Effort.LONG, live.held_out_rmse, *arguments)
        if isinstance(errors, tuple):
            rmse = errors[0].value
            return Cell(f"Held-out RMSE {number(rmse, results.spreads[-1])}", rmse)
        return _no_figure("RMSE", errors)
    found = own_evaluation(frame)
    if isinstance(found, Evaluation):
        return Cell(f"Held-out error {percent(found.error.value)}", found.error.value)
    return _no_figure("error", found)


def _no_figure(name: str, refusal: Refusal | None) -> Cell:
    if refusal:
        return Cell(f"No held-out {name}", style="muted", tip=str(refusal))
    return Cell(f"Held-out {name} …", style="muted")


def _controls(frame: Frame) -> Iterator[Control]:
    results = frame.results
    study = frame.state.committed
    schema = study.schema
    if schema.selection:
        yield from chosen_controls(frame, _held_out(frame))
        return
    arguments = schema, study.dataset, results.spec.fits_partial
    gaps = results.cache.request(_effort(study.dataset), gaps_by_column, *arguments)
    measure = Measure.of(study.points.moments, schema.regression, results.structure)
    yield VariableList(
        variables=results.cache.get(variables_of, schema, study.dataset),
        role="Response" if schema.regression else "Class",
        target=schema.response.name,
        gaps=gaps if isinstance(gaps, dict) else None,
        importances=_importances(frame, measure),
        measure=_explanation(measure),
        held_out=_held_out(frame),
        buttons=[choose_button(frame)] if study.measured else [],
    )


VARIABLES = Section("variables", "Variables", "data", _controls)
