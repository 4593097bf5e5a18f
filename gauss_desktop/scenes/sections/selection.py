"""The variables that a selection chose, in their order of entry."""

from collections.abc import Iterator

from gauss_desktop.analysis.selection_curve import ranking_of
from gauss_desktop.document.study import Study
from gauss_desktop.models.selection import Ranking
from gauss_desktop.scenes.cache import Effort
from gauss_desktop.scenes.controls import (
    BLANK,
    Button,
    Buttons,
    Cell,
    Control,
    Note,
    Sheet,
    heading,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections import cells
from gauss_desktop.words import listed

_MAX_LISTED = 100


def unselectable(study: Study) -> str:
    """Why there is no choice to make among this study's variables, or ""."""
    if study.kind == "text" or not study.measured:
        return "This is for the columns of an opened table."
    if len(study.schema.candidates.terms) < 2:
        return "Tick two variables or more to choose among."
    return ""


def criterion(regression: bool) -> str:
    return "1 − R²" if regression else "Wilks’ Λ"


def choose_button(frame: Frame) -> Button:
    tip = "Find how few of the ticked variables predict as well on held-out rows."
    return Button("Choose the best…", "choose-best", unselectable(frame.state.study), tip=tip)


def chosen_controls(frame: Frame, held_out: Cell) -> Iterator[Control]:
    """What stands in place of the list of variables while the study has a selection."""
    study = frame.state.committed
    schema = study.schema
    terms = schema.recipe.terms
    candidates = len(schema.candidates.terms)
    title = Cell(f"Best {len(terms):,} of {candidates:,}", align="left")
    yield Sheet("Selection", [[title, held_out]], (0.45, 0.55))
    arguments = study.setup, study.points, schema.regression
    ranking = frame.results.cache.request(Effort.LONG, ranking_of, *arguments)
    current = isinstance(ranking, Ranking) and ranking.recipe.terms == terms
    rows = [[BLANK, heading("in order of entry", "left"), heading(criterion(schema.regression))]]
    for i, term in enumerate(terms[:_MAX_LISTED]):
        figure = cells.PENDING if ranking is None else BLANK
        if isinstance(ranking, Ranking) and current:
            figure = cells.figure(ranking.steps[i].unexplained)
        rows.append([label(str(i + 1)), Cell(term.name, align="left"), figure])
    yield Sheet("Chosen variables", rows, (0.09, 0.66, 0.25))
    if isinstance(ranking, Ranking) and not current:
        names = listed([term.name for term in ranking.recipe.terms], 5)
        yield Note(f"The rows have changed. Choosing again would give {names}.", warning=True)
    yield Note(
        "Held-out figures repeat this choice inside each fold. "
        "To tick or change variables, use them all again."
    )
    use_all = Button(f"Use all {candidates:,}", "use-all", tip="End the selection.")
    yield Buttons([Button("Choose again…", "choose-best"), use_all])
