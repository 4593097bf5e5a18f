"""The command's model options: which apply, and their values."""

from argparse import Namespace

from gauss_desktop.document.configuring import configured
from gauss_desktop.document.study import Study
from gauss_desktop.models.registry import FAMILIES, all_options
from gauss_desktop.models.spec import OptionValue
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import matches, quoted


def flag(name: str) -> str:
    """How an option is spelled on the command line."""
    return f"--{name.replace('_', '-')}"


def given_options(args: Namespace) -> dict[str, OptionValue]:
    return {name: value for name in all_options() if (value := getattr(args, name)) is not None}


def check_options(args: Namespace) -> None:
    """Refuse an option that would change another model's fit, but does nothing to this one's."""
    family = FAMILIES[args.model]
    applying = {*family.options(), "unbiased"}  # Only Gaussian classifiers have a choice of it.
    if family.task != "regression":
        applying |= {"priors", "cost"}
    elif args.reject is not None:
        raise Refusal(f"--reject does not apply to {args.model}.")
    for name in (*all_options(), "priors", "cost"):
        if getattr(args, name) and name not in applying:
            raise Refusal(f"{flag(name)} does not apply to {args.model}.")


def configure(study: Study, args: Namespace) -> Study:
    priors = [_assignment(item, "CLASS=NUMBER") for item in args.priors or ()]
    costs = [_cost(item, study.schema.class_names) for item in args.cost or ()]
    return configured(study, given_options(args), priors, costs, args.select, args.reject)


def _assignment(text: str, form: str) -> tuple[str, float]:
    key, _, value = text.rpartition("=")
    try:
        if key:
            return key, float(value)
    except ValueError:
        pass
    raise Refusal(f"{quoted(text)} is not of the form {form}.")


def _cost(item: str, names: list[str]) -> tuple[tuple[str, str], float]:
    form = "TRUE:PREDICTED=NUMBER"
    pair, value = _assignment(item, form)
    # A class's name may itself hold a colon.
    cuts = [(pair[:i], pair[i + 1 :]) for i, letter in enumerate(pair) if letter == ":"]
    if not cuts:
        raise Refusal(f"{quoted(item)} is not of the form {form}.")
    known = (cut for cut in cuts if all(matches(name, names) for name in cut))
    return next(known, cuts[0]), value
