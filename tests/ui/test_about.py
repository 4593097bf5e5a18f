from PySide6.QtCore import Qt, qVersion
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLabel, QListWidget, QPlainTextEdit

from gauss_desktop.version import VERSION


def test_about_gives_the_version_and_what_the_lgpl_requires(user):
    user.window.command("about")
    dialog = user.window.findChild(QDialog)
    titles, text = dialog.findChild(QListWidget), dialog.findChild(QPlainTextEdit)
    summary = " ".join(label.text() for label in dialog.findChildren(QLabel))
    assert VERSION in summary and qVersion() in summary and "The Qt Company" in summary
    assert "download.qt.io" in text.toPlainText() and "replace them" in text.toPlainText()

    for title, heading in (("GNU LGPL 3.0", "GNU LESSER GENERAL"), ("GNU GPL 3.0", "GNU GENERAL")):
        (item,) = titles.findItems(title, Qt.MatchFlag.MatchExactly)
        place = titles.visualItemRect(item).center()
        QTest.mouseClick(titles.viewport(), Qt.MouseButton.LeftButton, pos=place)
        assert text.toPlainText().strip().startswith(heading)

    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert not dialog.isVisible()
