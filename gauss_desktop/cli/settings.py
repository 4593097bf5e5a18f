"""Apply the command's model options to a study, through the edits that the window uses."""

from argparse import Namespace

import numpy as np

from gauss_desktop.document import classes, edits
from gauss_desktop.document.study import MODELS, Study
from gauss_desktop.models.decisions import equal_costs
from gauss_desktop.models.text import TEXT_MODELS
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import listed, matches, quoted

_APPLIES_TO = {
    "priors": (*MODELS, "logistic", *TEXT_MODELS),
    "cost": (*MODELS, "logistic", *TEXT_MODELS),
    **dict.fromkeys(("alpha", "max_words", "min_count"), tuple(TEXT_MODELS)),
    "ridge": (*MODELS, "logistic"),
    "shrinkage": ("lda", "qda"),
    "pooling": ("qda", "gaussian-nb"),
}


def check_options(args: Namespace) -> None:
    for option, models in _APPLIES_TO.items():
        if getattr(args, option) and args.model not in models:
            raise Refusal(f"--{option.replace('_', '-')} does not apply to {args.model}.")


def configure(study: Study, args: Namespace) -> Study:
    names = study.schema.class_names
    automatic = args.shrinkage == "auto"
    changes = [
        edits.set_estimator(
            unbiased=args.unbiased,
            ridge=args.ridge or 0.0,
            pooling=args.pooling or 0.0,
            shrinkage=0.0 if automatic else args.shrinkage or 0.0,
            ledoit_wolf=automatic,
        )
    ]
    alpha = 1.0 if args.alpha is None else args.alpha
    changes.append(
        edits.set_settings(
            alpha=alpha, most_words=args.max_words or 0, least_count=args.min_count or 1
        )
    )
    if args.priors:
        changes.append(classes.set_priors(_priors(args.priors, names)))
    if args.cost:
        changes.append(classes.set_costs(_costs(args.cost, names)))
    return edits.chain(*changes)(study)[0]


def _assignment(text: str, form: str) -> tuple[str, float]:
    key, _, value = text.rpartition("=")
    try:
        if key:
            return key, float(value)
    except ValueError:
        pass
    raise Refusal(f"{quoted(text)} is not of the form {form}.")


def _class(name: str, names: list[str]) -> int:
    if len(found := matches(name, names)) != 1:
        raise Refusal(f"There is no class {quoted(name)}. The classes are {listed(names, 20)}.")
    return found[0]


def _priors(items: list[str], names: list[str]) -> list[float]:
    pairs = (_assignment(item, "CLASS=NUMBER") for item in items)
    given = {_class(name, names): value for name, value in pairs}
    if missing := [name for k, name in enumerate(names) if k not in given]:
        raise Refusal(
            f"--priors needs a value for every class, and has none for {listed(missing)}."
        )
    if len(given) < len(items):
        raise Refusal("--priors names a class twice.")
    return [given[k] for k in range(len(names))]


def _costs(items: list[str], names: list[str]) -> Floats:
    costs = equal_costs(len(names))
    form = "TRUE:PREDICTED=NUMBER"
    for item in items:
        pair, value = _assignment(item, form)
        # A class's name may itself hold a colon.
        cuts = [(pair[:i], pair[i + 1 :]) for i, letter in enumerate(pair) if letter == ":"]
        if not cuts:
            raise Refusal(f"{quoted(item)} is not of the form {form}.")
        known = [all(matches(name, names) for name in cut) for cut in cuts]
        true, predicted = cuts[int(np.argmax(known))]
        costs[_class(true, names), _class(predicted, names)] = value
    return costs
