"""The hint that tells a newcomer what to drag."""

from PySide6.QtCore import QRect, QSettings, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QWidget

from gauss_desktop.ui.fields import Label

_SETTING = "has dragged"


class Hint(Label):
    def __init__(self, parent: QWidget) -> None:
        super().__init__("Drag a point or a cross, and watch the model refit")
        self.setParent(parent)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setForegroundRole(QPalette.ColorRole.Link)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._needed = not QSettings().value(_SETTING, False, bool)
        self._applies = False

    def present(self, applies: bool, strip: QRect) -> None:
        self._applies = applies
        self.setGeometry(strip)

    def give_way(self, to_notice: bool) -> None:
        """Show the hint, if it is due and no notice has the strip."""
        self.setVisible(self._needed and self._applies and not to_notice)

    def retire(self) -> None:
        """The user has dragged something, so this window and all later ones do without."""
        if self._needed:
            self._needed = False
            QSettings().setValue(_SETTING, True)
