"""Gauss Desktop: drag points and watch Gaussian models refit. See docs/python.md."""

from typing import TYPE_CHECKING

from gauss_desktop.refusal import Refusal
from gauss_desktop.version import VERSION

if TYPE_CHECKING:
    from gauss_desktop.api import Model, fit, load, show

__version__ = VERSION
__all__ = ["Model", "Refusal", "fit", "load", "show"]


def __getattr__(name: str) -> object:
    """Import the interface on first use: the command must set up NumPy before it is loaded."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from gauss_desktop import api

    return getattr(api, name)
