"""The Help window, which stays open beside the main one."""

from collections.abc import Iterable

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QListWidget, QTextBrowser

from gauss_desktop.locations import MANUAL
from gauss_desktop.teaching.course import shipped
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.help.pages import LESSON_SCHEME, Page, pages
from gauss_desktop.ui.help.typesetting import typeset
from gauss_desktop.ui.menus import Menu
from gauss_desktop.ui.placement import size_dialog
from gauss_desktop.ui.workspace import Workspace


def show_help(window: Workspace, table: Iterable[Menu], name: str) -> None:
    """Open Help, or raise it, at the page with this file name."""
    viewer = window.findChild(HelpViewer) or HelpViewer(window)
    viewer.set_pages(pages(table))
    viewer.go_to(name)
    viewer.show()
    viewer.raise_()
    viewer.activateWindow()


class HelpViewer(QDialog):
    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._pages: dict[str, Page] = {}
        self._name = ""
        self._theme = window.session.theme
        self.setWindowTitle("Gauss Desktop Help")
        size_dialog(self, 980, 720)
        self.search = QLineEdit()
        self.search.setObjectName("text")
        self.search.setPlaceholderText("Find")
        self.search.setAccessibleName("Find in Help")
        self.search.returnPressed.connect(self._find_next)
        self.outcome = Label(muted=True)
        self.search.textEdited.connect(self.outcome.clear)
        self.contents = QListWidget()
        self.contents.setObjectName("contents")
        self.contents.setAccessibleName("Contents")
        self.contents.currentRowChanged.connect(self._choose)
        self.contents.itemClicked.connect(lambda: self._choose(self.contents.currentRow()))
        self.browser = QTextBrowser()
        self.browser.setObjectName("manual")
        self.browser.setAccessibleName("Page")
        self.browser.setOpenLinks(False)
        self.browser.anchorClicked.connect(self._follow)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        window.session.changed.connect(self._follow_theme)

        grid = QGridLayout(self)
        grid.setContentsMargins(10, 0, 0, 0)
        grid.setRowMinimumHeight(0, 12)
        for row, widget in enumerate((self.search, self.contents, self.outcome), 1):
            widget.setFixedWidth(190)
            grid.addWidget(widget, row, 0)
        grid.addWidget(self.browser, 0, 1, 5, 1)
        self.browser.setFocus()

    def set_pages(self, by_name: dict[str, Page]) -> None:
        self._pages = by_name
        self.contents.clear()
        self.contents.addItems([page.title for page in by_name.values()])

    def go_to(self, name: str, anchor: str = "") -> None:
        self._name = name
        self.contents.blockSignals(True)
        self.contents.setCurrentRow(list(self._pages).index(name))
        self.contents.blockSignals(False)
        typeset(self.browser.document(), self._pages[name].markdown, self._theme)
        self.browser.moveCursor(QTextCursor.MoveOperation.Start)
        self.browser.verticalScrollBar().setValue(0)
        if anchor:
            self.browser.scrollToAnchor(anchor)

    def _choose(self, row: int) -> None:
        if row >= 0:
            self.go_to(list(self._pages)[row])

    def _follow(self, link: QUrl) -> None:
        name = link.path() or self._name
        if link.scheme() == LESSON_SCHEME:
            self.close()
            self._window.player.start(shipped()[int(name)].lesson)
        elif link.scheme():
            QDesktopServices.openUrl(link)
        elif name in self._pages:
            self.go_to(name, link.fragment())
        else:  # A file that comes with the app, such as the schema.
            text = (MANUAL / name).read_text("utf-8")
            typeset(self.browser.document(), f"# {link.fileName()}\n```\n{text}\n```", self._theme)
            self.browser.moveCursor(QTextCursor.MoveOperation.Start)

    def _find_next(self) -> None:
        """Go on from the last match, through the later pages and round to the start."""
        wanted = self.search.text().strip()
        if not wanted or self.browser.find(wanted):
            return
        names = list(self._pages)
        after = names.index(self._name) + 1
        for name in names[after:] + names[:after]:
            page = QTextDocument()
            page.setMarkdown(self._pages[name].markdown)
            if not page.find(wanted).isNull():
                self.go_to(name)
                self.browser.find(wanted)
                return
        self.outcome.setText("No page has that.")

    def _follow_theme(self) -> None:
        if self._window.session.theme is not self._theme:
            self._theme = self._window.session.theme
            scrolled = self.browser.verticalScrollBar().value()
            self.go_to(self._name)
            self.browser.verticalScrollBar().setValue(scrolled)
