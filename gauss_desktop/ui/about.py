"""Help ▸ About: the version, and the licences of what comes with the app."""

from PySide6 import __version__ as pyside_version
from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QPlainTextEdit,
    QWidget,
)

from gauss_desktop.locations import RESOURCES
from gauss_desktop.ui.placement import size_dialog
from gauss_desktop.version import VERSION

_SUMMARY = f"""<h2>Gauss Desktop {VERSION}</h2>
Free software under the MIT licence, with no warranty.<br>
It uses Qt {qVersion()} and PySide6 {pyside_version}, © The Qt Company Ltd and other contributors,
under the GNU Lesser General Public License, version 3."""


def notices() -> dict[str, str]:
    """Qt's comes first. A bundle's build adds one for Python and for each package in it."""
    paths = sorted((RESOURCES / "licences").glob("*.txt"), key=lambda path: path.stem.lower())
    texts = {path.stem: path.read_text(encoding="utf-8") for path in paths}
    samples = (RESOURCES / "samples" / "README.md").read_text(encoding="utf-8")
    return {"Qt and PySide6": texts.pop("Qt and PySide6"), **texts, "Sample tables": samples}


def about(parent: QWidget) -> None:
    dialog = QDialog(parent)
    texts = notices()
    dialog.setWindowTitle("About Gauss Desktop")
    size_dialog(dialog, 900, 580)
    icon = QLabel()
    summary = QLabel(_SUMMARY)
    summary.setWordWrap(True)
    icon.setPixmap(parent.windowIcon().pixmap(88))
    summary.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    titles = QListWidget()
    text = QPlainTextEdit()
    text.setReadOnly(True)
    titles.setAccessibleName("Licences")
    titles.setFixedWidth(220)
    titles.addItems(list(texts))
    titles.currentTextChanged.connect(lambda title: text.setPlainText(texts[title]))
    titles.setCurrentRow(0)
    fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    fixed.setPixelSize(12)
    text.setFont(fixed)  # Licences are laid out for a typewriter.
    text.setAccessibleName("Licence text")
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)

    heading = QHBoxLayout()
    page = QGridLayout(dialog)
    heading.setSpacing(14)
    heading.addWidget(icon)
    heading.addWidget(summary, 1)
    page.addLayout(heading, 0, 0, 1, 2)
    page.addWidget(titles, 1, 0)
    page.addWidget(text, 1, 1)
    page.addWidget(buttons, 2, 0, 1, 2)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
