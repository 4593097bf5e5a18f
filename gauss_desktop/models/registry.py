"""Every family of models. A new one needs its module, and a line here."""

from gauss_desktop.models import gaussian, logistic, naive_bayes, regression, text
from gauss_desktop.models.spec import ModelSpec, Option, Task

_FAMILIES: tuple[type[ModelSpec], ...] = (
    regression.LinearRegression,
    gaussian.LDA,
    gaussian.QDA,
    naive_bayes.GaussianNaiveBayes,
    logistic.LogisticRegression,
    text.BernoulliNaiveBayes,
    text.MultinomialNaiveBayes,
)
FAMILIES = {family.name: family for family in _FAMILIES}


def families_for(task: Task) -> list[type[ModelSpec]]:
    return [family for family in _FAMILIES if family.task == task]


def all_options() -> dict[str, Option]:
    """Every family's options, by name."""
    return {name: option for family in _FAMILIES for name, option in family.options().items()}
