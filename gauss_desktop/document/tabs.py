"""What each tab of the window fits. The command gives the same for a saved project."""

from gauss_desktop.document.study import Settings
from gauss_desktop.models.registry import FAMILIES
from gauss_desktop.models.spec import Task

# The kind of study that each tab shows. Tabs of one kind share it.
TAB_STUDIES: dict[str, Task] = {
    "regression": "regression",
    "lda": "classes",
    "qda": "classes",
    "costs": "classes",
    "naive-bayes": "classes",
    "text": "text",
}
TABS_WITH_COSTS = ("costs", "text")


def tab_model(tab: str, settings: Settings) -> str:
    """The name of the family that a tab fits."""
    chosen = {"costs": settings.cost_model, "text": settings.text_model}
    if settings.manual and not FAMILIES[settings.cost_model].accepts_mixture:
        chosen["costs"] = Settings().cost_model  # Gaussians that are set by hand come first.
    return (chosen | {"naive-bayes": "gaussian-nb"}).get(tab, tab)


def tab_settings(tab: str, settings: Settings) -> Settings:
    """The settings with just the costs that count on a tab. On most, all mistakes are alike."""
    return settings if tab in TABS_WITH_COSTS else settings.without_costs()
