"""Which columns a plot can have on its axes: numbers, and not a category's dummies."""

from functools import lru_cache

from gauss_desktop.data.recipe import Recipe


@lru_cache(16)
def number_places(recipe: Recipe) -> tuple[int, ...]:
    """The places of the numbers among a recipe's raw features."""
    return tuple(j for j, feature in enumerate(recipe.raw.features) if feature.level is None)


def without_dummies(recipe: Recipe, axes: tuple[int, int], regression: bool) -> tuple[int, int]:
    """The axes, with a number in place of any dummy, as far as there are numbers."""
    numbers = number_places(recipe)
    features = recipe.raw.features
    if not numbers or len(numbers) == len(features):
        return axes
    x, y = axes
    if regression:
        return (x if features[x].level is None else numbers[0]), y
    if len(numbers) == 1:
        return numbers[0], next(j for j in (y, x, 0, 1) if j != numbers[0])
    if features[x].level is not None:
        x = next(j for j in numbers if j != y)
    if features[y].level is not None:
        y = next(j for j in numbers if j != x)
    return x, y
