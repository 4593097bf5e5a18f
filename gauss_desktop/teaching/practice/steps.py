"""The steps that several kinds of problem share."""

import numpy as np

from gauss_desktop.scenes.formula import Word, array, formula, signed
from gauss_desktop.teaching.checker import DECISION
from gauss_desktop.teaching.practice.problem import DECIMALS, Problem, Step


def priors(problem: Problem, stage: str) -> Step:
    return Step(
        "Estimate the priors.",
        problem.each("prior"),
        "A class’s prior is its share of all the cases.",
        problem.working[stage],
    )


def line(problem: Problem) -> Step:
    first, second = problem.classes
    working = list(problem.working["w and b"])
    product = 'w^"T"x'
    slope = f"the inverse covariance times the mean of {second} less that of {first}"
    if (given := problem.study.settings.manual) and given.means.shape[1] == 1:
        product = "wx"
        slope = f"the mean of {second} less that of {first}, over the variance"
        numbers = (*given.means[::-1], given.variances[0], problem.values["w"])
        template = r"w = \frac{μ_{#} − μ_{#}}{σ^{2}} = \frac{# − #}{#} = #"
        shown = (array(number, DECIMALS) for number in numbers)
        working[:2] = [formula(template, Word(second), Word(first), *shown)]
    return Step(
        f"The log-odds of {second} against {first} are ${product} + b$. Find $w$ and $b$.",
        ["w", "b"],
        f"$w$ is {slope}. "
        "$b$ is the log of the prior odds, less $w$ times the midpoint of the means.",
        working,
    )


def posterior_from_line(problem: Problem) -> Step:
    second = problem.classes[1]
    name = f"posterior of {second}"
    product = float(problem.frame.state.probe @ np.ravel(problem.values["w"]))
    b = float(problem.values["b"])
    terms = array(product, DECIMALS), signed(b, DECIMALS), array(product + b, DECIMALS)
    chance = array(problem.values[name], DECIMALS)
    return Step(
        f"Find the posterior probability of {second} for the new case.",
        [name],
        'Put the new case into the log-odds $z$. The posterior is $1/(1 + "exp"(−z))$.',
        [
            formula('z = w^{"T"}x + b = ## = #', *terms),
            formula(r"P(# | x) = \frac{1}{1 + e^{−z}} = #", Word(second), chance),
        ],
    )


def posterior(problem: Problem, hint: str) -> Step:
    second = problem.classes[1]
    return Step(
        f"Find the posterior probability of {second}.",
        [f"posterior of {second}"],
        hint,
        problem.working["Posterior"],
    )


def posterior_from_scores(problem: Problem) -> Step:
    return posterior(problem, "Take exp of each log score, and divide by the sum of the two.")


def decision(problem: Problem) -> Step:
    hint = "All mistakes cost the same, so choose the class with the larger posterior."
    if problem.frame.state.costs is not None:
        hint = "Choose the smaller risk. Comparing the posterior with the threshold gives the same."
    return Step("Which class is chosen?", [DECISION], hint, problem.working["Decision"][-1:])
