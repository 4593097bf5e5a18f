"""Which sections each tab has, which page is shown, and which controls are pinned."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.study import Study
from gauss_desktop.scenes.controls import PAGES, Choice, Control, Section, Sheet, Slider
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections import (
    bayes,
    bayes_rule,
    class_likelihood,
    compare,
    costs,
    data,
    decisions,
    evaluation,
    inference,
    likelihood,
    model,
    naive_bayes,
    parameters,
    partial,
    rates,
    regression,
    results,
    sampling,
    source,
    variables,
    view,
    what_if,
)
from gauss_desktop.scenes.text import sections as text

_DATA = variables.VARIABLES, data.ROWS, partial.PARTIAL, source.SOURCE

CLASSIFIER_SECTIONS = (
    what_if.COMPARISON,
    view.VIEW, model.MODEL, model.REGULARISATION, parameters.PARAMETERS,
    naive_bayes.TABLES, results.PROBE, naive_bayes.EVIDENCE, parameters.BOUNDARY,
    *_DATA, compare.SAMPLE, sampling.SAMPLING,
    evaluation.METHOD, evaluation.CLASSIFIERS, results.FIT, *inference.CLASSIFIER, compare.COMPARE,
    bayes_rule.BAYES_RULE, bayes.BAYES, compare.VARIANCE, class_likelihood.LIKELIHOOD,
)  # fmt: skip
COST_SECTIONS = (
    what_if.COMPARISON,
    costs.COSTS, view.VIEW, model.MODEL, model.REGULARISATION, results.PROBE, decisions.DECISIONS,
    naive_bayes.EVIDENCE, parameters.FOLDED_PARAMETERS, naive_bayes.TABLES, parameters.BOUNDARY,
    *_DATA, compare.SAMPLE, sampling.SAMPLING,
    # The rates are typed over, so they stand above the comparison, which grows as they change.
    evaluation.METHOD, rates.RATES, evaluation.CLASSIFIERS, results.FIT, compare.COMPARE,
    bayes_rule.BAYES_RULE, bayes.BAYES, compare.VARIANCE, class_likelihood.LIKELIHOOD,
)  # fmt: skip
REGRESSION_SECTIONS = (
    what_if.COMPARISON,
    view.VIEW, regression.LINE, regression.JOINT, regression.PROBE, likelihood.MIXTURE,
    likelihood.INTERVALS, model.REGULARISATION,
    *_DATA,
    evaluation.METHOD, evaluation.REGRESSION, regression.FIT, *inference.REGRESSION,
    likelihood.LINES,
    likelihood.LIKELIHOOD,
)  # fmt: skip
TEXT_SECTIONS = (
    what_if.COMPARISON,
    text.VERDICT, text.MODEL, costs.COSTS,
    text.VOCABULARY, data.ROWS, source.SOURCE,
    evaluation.METHOD, evaluation.CLASSIFIERS,
)  # fmt: skip


def page_to_show(stored: str, sections: Iterable[Section], opened: Collection[str]) -> str:
    """Return the stored page, or without one the page that holds most of the open sections."""
    if stored in PAGES:
        return stored
    counts = Counter(section.page for section in sections if section.id in opened)
    if not counts:
        return "model"
    # Data wins a tie: in files that store no page, its sections were open only on purpose.
    return max(("data", *PAGES), key=lambda page: counts[page])


def pin_name(section: Section, control: Control) -> str:
    """Return the name under which a control is pinned, or "" if its kind cannot be."""
    if isinstance(control, Choice | Slider):
        return f"{section.id}/{control.label}"
    if isinstance(control, Sheet):
        return f"{section.id}/{control.name}"
    return ""


def toggle_pin(name: str) -> Edit:
    def make(study: Study) -> Edit:
        return edits.set_view(pins=study.view.pins ^ {name})

    return edits.derive(make)


def pinned_controls(
    sections: Iterable[Section], frame: Frame
) -> Iterator[tuple[Section, list[Control]]]:
    """Yield each section that has pinned controls in this frame, with those controls."""
    pins = frame.state.view.pins
    owners = {name.partition("/")[0] for name in pins}
    for section in sections:
        if section.id in owners and section.when(frame):
            controls = [c for c in section.controls(frame) if pin_name(section, c) in pins]
            if controls:
                yield section, controls
