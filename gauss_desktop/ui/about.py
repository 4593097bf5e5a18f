"""Help ▸ About."""

from PySide6.QtWidgets import QWidget

from gauss_desktop import __version__
from gauss_desktop.ui.dialogs import message


def about(parent: QWidget) -> None:
    message(parent, f"Gauss Desktop {__version__}\nFree software under the MIT licence.")
