"""A Gaussian classifier's log-likelihood: its terms, and the curve against one parameter."""

from collections.abc import Iterator

from gauss_desktop.analysis.likelihood import split
from gauss_desktop.document import edits
from gauss_desktop.scenes.controls import Choice, Control, Note, Section, facts
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plots.likelihood import has_profile
from gauss_desktop.scenes.sections import cells

_PARAMETERS = {"mean": "A mean", "variance": "A variance", "prior": "A prior"}


def _wanted(frame: Frame) -> bool:
    classifier = frame.results.classifier
    if classifier is None or not frame.results.moments.n:
        return False
    return has_profile(frame) or not classifier.mixture.tables


def _controls(frame: Frame) -> Iterator[Control]:
    classifier = frame.results.classifier
    if classifier and not classifier.mixture.tables:
        terms = split(classifier, frame.results.class_moments, frame.results.log_likelihood)
        values = {
            "Priors, Σ log π": terms.prior,
            "+ volume, −½ Σ log |2πΣ|": terms.volume,
            "+ distance, −½ Σ D²": terms.distance,
            "= log-likelihood": sum(terms),
        }
        rows = [(text, cells.figure(value, 10)) for text, value in values.items()]
        yield facts("Likelihood terms", rows, "training rows")
    if not has_profile(frame):
        return
    yield cells.switches(frame, {"likelihood": "Likelihood curve"})
    if frame.state.shows("likelihood"):
        chosen = frame.state.view.likelihood_of
        yield Choice("Against", _PARAMETERS, chosen, lambda p: edits.set_view(likelihood_of=p))
        own = "Drag the ring" if frame.state.settings.manual else "Set the model by hand"
        yield Note(
            "The curve is for the picked class, on the x axis’s feature alone. "
            f"{own} to try a value of your own."
        )


LIKELIHOOD = Section(
    "class-likelihood", "Likelihood", "working", _controls, open=False, when=_wanted
)
