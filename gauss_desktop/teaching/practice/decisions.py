"""Problems on costs and on the Bayes error, for two given Gaussians on one axis."""

from dataclasses import replace

import numpy as np

from gauss_desktop.models.mixture import Mixture
from gauss_desktop.scenes.formula import array, formula
from gauss_desktop.teaching.practice import steps
from gauss_desktop.teaching.practice.draws import Draws
from gauss_desktop.teaching.practice.gaussians import given_lines, given_study
from gauss_desktop.teaching.practice.problem import DECIMALS, Problem, Statement, Step

_STORIES = (
    (("Healthy", "Sick"), "A patient’s test result is $x$."),
    (("Sound", "Faulty"), "A weld’s reading on a scanner is $x$."),
    (("Genuine", "Fraud"), "A payment’s score for being unusual is $x$."),
    (("Fresh", "Spoilt"), "A carton of milk’s acidity reading is $x$."),
)


def with_costs(draws: Draws) -> Problem:
    names, story = draws.choice(_STORIES)
    mixture = _mixture(draws)
    low, high = mixture.means[:, 0].astype(int).tolist()
    probe = draws.integer(low - 1, high + 1)
    alarm, miss = draws.sample([1, 2, 3, 4, 5, 6, 8, 9], 2)
    study = given_study(names, mixture, probe)
    costs = ((0.0, float(alarm)), (float(miss), 0.0))
    study = replace(study, settings=replace(study.settings, costs=costs))
    first, second = names
    statement = Statement(
        f"{story} The classes are Gaussian, with one variance. Deciding {second} when the truth is "
        f"{first} costs {alarm}, the opposite mistake costs {miss}, and a right decision nothing."
        f"\nA new case has $x = {probe}$.",
        given=given_lines(names, mixture),
    )
    return Problem(study, "costs", statement, _cost_steps)


def bayes_error(draws: Draws) -> Problem:
    names, story = draws.choice(_STORIES)
    mixture = _mixture(draws)
    study = given_study(names, mixture, mixture.means.mean())
    view = replace(study.view, layers=study.view.layers - {"probe", "verdict"})
    statement = Statement(
        f"{story} The classes are Gaussian, with one variance, and all mistakes cost the same. "
        "You will need Φ, the standard normal’s area below $z$, from a table or a calculator.",
        given=given_lines(names, mixture),
    )
    return Problem(replace(study, view=view), "lda", statement, _error_steps)


def _mixture(draws: Draws) -> Mixture:
    """The means are one to three standard deviations apart, and the priors differ."""
    sd = draws.choice([1, 2, 2, 3, 4, 5])
    low = draws.integer(2 * sd, 2 * sd + 15)
    high = low + draws.integer(sd, 3 * sd)
    twentieths = draws.choice([n for n in range(3, 15) if n != 10])
    priors = np.array([20 - twentieths, twentieths]) / 20
    return Mixture(priors, np.array([[low], [high]], float), np.full((1, 1, 1), float(sd**2)))


def _cost_steps(problem: Problem) -> list[Step]:
    second = problem.classes[1]
    (_, alarm), (miss, _) = problem.frame.results.costs
    numbers = (array(n, DECIMALS) for n in (alarm, alarm, miss, problem.values["threshold"]))
    return [
        steps.line(problem),
        steps.posterior_from_line(problem),
        Step(
            "Find the risk, or expected cost, of each decision for the new case.",
            [f"risk of deciding {name}" for name in problem.classes],
            "A decision is wrong if the other class is true. Multiply that posterior by the cost.",
            problem.working["Decision"][:-1],
        ),
        steps.decision(problem),
        Step(
            f"Above what posterior $t$ is it best to decide {second}?",
            ["threshold"],
            "At the threshold the two risks are equal. Write both with $t$, and solve.",
            [formula(r't = \frac{C_{"FP"}}{C_{"FP"} + C_{"FN"}} = \frac{#}{# + #} = #', *numbers)],
        ),
        _cut(problem, 'Solve $wx + b = "log"(t/(1 − t))$.'),
    ]


def _error_steps(problem: Problem) -> list[Step]:
    return [
        steps.line(problem),
        _cut(problem, "The classes are equally probable where the log-odds are zero."),
        Step(
            "Find the Bayes error: the probability that this rule is wrong.",
            ["Bayes error"],
            "For each class, turn the cut into $z = (x − μ)/σ$ and find the area on its wrong "
            "side. Weight the two areas by the priors, and add.",
            problem.working["Bayes error"],
        ),
    ]


def _cut(problem: Problem, hint: str) -> Step:
    prompt = "Find the cut: the $x$ at which the best decision changes."
    return Step(prompt, ["cut"], hint, problem.working["The cuts"])
