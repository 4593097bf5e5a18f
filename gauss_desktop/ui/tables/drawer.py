"""The table under the canvas: it sorts, filters and searches, and shares the selection."""

from collections.abc import Callable, Mapping

import numpy as np
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QTabBar,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.document import edits
from gauss_desktop.numerics.arrays import NO_ROWS, Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.cache import Effort
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.listing import (
    Filter,
    Listing,
    arrange,
    held_out_error_rows,
    with_held_out,
)
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.ui.fields import Chooser, Label, is_deleting_shortcut
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import font
from gauss_desktop.ui.tables.header import ARROW_ROOM, SortingHeader
from gauss_desktop.ui.tables.table_model import Editors, ListingModel
from gauss_desktop.ui.text import spreadsheet_text
from gauss_desktop.words import count

ALL = "All rows"
HELD_OUT = "Held-out errors"
_QUICK = 60_000
_MAX_COPIED = 100_000
_MAX_COLUMN_WIDTH = 190


class _Table(QTableView):
    def __init__(self, model: ListingModel) -> None:
        super().__init__()
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalHeader(SortingHeader(self))
        self.source = model
        self.setModel(model)
        self.setAccessibleName("Table")
        self.setItemDelegate(Editors(self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setIconSize(QSize(14, 14))
        self.setFont(font(12))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(21)
        self.verticalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        )
        # A click on a heading sorts. Highlighting it would visit every row.
        self.horizontalHeader().sectionPressed.disconnect()
        self.horizontalHeader().sectionEntered.disconnect()
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setHighlightSections(False)

    def event(self, event: QEvent) -> bool:
        if is_deleting_shortcut(event) and not self.source.listing.of_points:
            event.accept()  # These rows are not the points that the shortcut would delete.
            return True
        return super().event(event)

    def chosen(self) -> Ints:
        selection = self.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        spans = (self.source.order[r.top() : r.bottom() + 1] for r in ranges)
        return np.concatenate([NO_ROWS, *spans])

    def copy(self) -> None:
        model = self.source
        columns = self.source.listing.columns
        rows = model.order[model.marked[model.order]] if model.listing.of_points else self.chosen()
        if len(rows) * len(columns) > _MAX_COPIED:
            model.session.refused.emit(
                f"At most {_MAX_COPIED:,} cells can be copied. Export the data instead."
            )
            return
        texts = (map(c.show if c.marker else str, c.values(rows)) for c in columns)
        lines = [[c.title for c in columns], *zip(*texts, strict=True)]
        QGuiApplication.clipboard().setText(
            "\n".join("\t".join(map(spreadsheet_text, line)) for line in lines)
        )


class Drawer(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.model = ListingModel(session)
        self.table = _Table(self.model)
        self.filter = Chooser("quiet")
        self.summary = Label(muted=True)
        self.names = QTabBar()
        self.names.setDrawBase(False)
        self.names.setExpanding(False)
        self.names.setObjectName("listings")
        self.names.setAccessibleName("Table shown")
        self.filter.setAccessibleName("Rows shown")
        self.search = QLineEdit()
        self.search.setPlaceholderText("Search")
        self.search.setClearButtonEnabled(True)
        self.search.setObjectName("text")
        self.search.setAccessibleName("Search")
        self.search.setMinimumWidth(90)
        self.search.setMaximumWidth(170)
        bar = QHBoxLayout()
        page = QVBoxLayout(self)
        for widget in (self.names, self.filter, self.summary):
            bar.addWidget(widget)
        bar.addStretch()
        bar.addWidget(self.search, 1)
        page.setContentsMargins(8, 0, 14, 6)
        page.setSpacing(3)
        page.addLayout(bar)
        page.addWidget(self.table)
        self._filter = ALL
        self._listed: tuple[object, Ints] = None, NO_ROWS
        self._own_selection: Ints | None = None
        self._marked_selection: Ints = NO_ROWS
        self._look: object = None
        self.filter.chosen.connect(self.show_only)
        self.search.textChanged.connect(session.touch)
        self.names.currentChanged.connect(self._change_listing)
        self.table.horizontalHeader().sortIndicatorChanged.connect(session.touch)
        self.table.selectionModel().selectionChanged.connect(self._select)

    def show_only(self, name: str) -> None:
        self._filter = name
        self._listed = (None, NO_ROWS)
        self.session.touch()

    def show_held_out_errors(self) -> None:
        if "table" not in self.session.study.view.layers:
            self.session.do("Table", edits.toggle_layer("table"))
        self.names.setCurrentIndex(0)
        self.show_only(HELD_OUT)

    def present(self, listings: Mapping[str, Callable[[Frame], Listing]], frame: Frame) -> None:
        if [self.names.tabText(i) for i in range(self.names.count())] != list(listings):
            while self.names.count():
                self.names.removeTab(0)
            for name in listings:
                self.names.addTab(name)
        listing = list(listings.values())[self.names.currentIndex()](frame)
        if self._filter == HELD_OUT and listing.of_points and not frame.state.schema.regression:
            listing = with_held_out(frame, listing)
        old = self.model.listing
        same_rows = listing.name == old.name and listing.size == old.size
        order = self.model.order if self.session.live and same_rows else self._order(listing, frame)
        if order is None or isinstance(order, str):
            self.summary.setText(clipped(order or "Pending…", 70))
            order = self.model.order if same_rows and order is None else NO_ROWS
        else:
            self.summary.setText(count(len(order), "training row" if listing.of_points else "row"))
        if order is not self.model.order and not np.array_equal(order, self.model.order):
            self.table.selectionModel().reset()  # It is of places, which now hold other rows.
        titles = [column.title for column in old.columns]
        scrolled = self.table.verticalScrollBar().value()
        if self.model.present(listing, order):
            self.table.updateGeometries()
            self.table.verticalScrollBar().setValue(scrolled)
            if titles != [column.title for column in listing.columns]:
                self._size_columns(listing)
        self._mark(listing, frame.state.selection)
        look = listing, id(order), id(self.model.marked), frame.state.theme
        if look != self._look:
            self._look = look
            self.table.viewport().update()
            self.table.verticalHeader().viewport().update()

    def _order(self, listing: Listing, frame: Frame) -> Ints | str | None:
        filters: dict[str, Filter] = {ALL: lambda _: np.arange(listing.size), **listing.filters}
        if listing.of_points:
            if not frame.state.schema.regression:
                filters[HELD_OUT] = held_out_error_rows
            filters["Selected"] = lambda _: self._listed_selection(listing, frame.state.selection)
        chosen = self._filter if self._filter in filters else ALL
        self.filter.present({name: name for name in filters}, chosen)
        self.search.setVisible(listing.searched is not None)
        header = self.table.horizontalHeader()
        search = self.search.text().strip()
        sort = header.sortIndicatorSection()
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        if (rows := filters[chosen](frame)) is None or isinstance(rows, str):
            return rows
        passed = None if chosen == ALL else rows.astype(np.intp).tobytes()
        cheap = len(rows) <= _QUICK or (sort < 0 and not search)
        effort = Effort.CHEAP if cheap else Effort.SLOW
        order = frame.results.cache.request(
            effort, arrange, listing, passed, search, sort, descending
        )
        return str(order) if isinstance(order, Refusal) else order

    def _listed_selection(self, listing: Listing, selection: Ints) -> Ints:
        """Return the rows for the Selected filter, which a click on one of them must not narrow."""
        owner = self.session.key, listing.size
        if self._listed[0] != owner or selection is not self._own_selection:
            self._listed = owner, selection
        return self._listed[1]

    def _size_columns(self, listing: Listing) -> None:
        header = self.table.horizontalHeader()
        for j, column in enumerate(listing.columns):
            header.setSectionResizeMode(
                j,
                QHeaderView.ResizeMode.Interactive
                if column.width
                else QHeaderView.ResizeMode.Stretch,
            )
            needed = self.fontMetrics().horizontalAdvance(column.title) + 8 + ARROW_ROOM
            header.resizeSection(j, max(column.width, min(needed, _MAX_COLUMN_WIDTH)))

    def _mark(self, listing: Listing, selection: Ints) -> None:
        """Show a selection made on the canvas. Qt's own would be slow for scattered rows."""
        if not listing.of_points:
            self.model.marked = np.zeros(0, bool)
        elif selection is not self._marked_selection or len(self.model.marked) != listing.size:
            self._marked_selection = selection
            self.model.marked = np.zeros(listing.size, bool)
            self.model.marked[selection] = True
            if selection is not self._own_selection:
                self.table.selectionModel().reset()
                if (places := self.model.marked[self.model.order]).any():
                    self.table.scrollTo(
                        self.model.index(int(places.argmax()), max(self.table.columnAt(0), 0))
                    )

    def _select(self) -> None:
        if self.model.listing.of_points:
            self._own_selection = np.unique(self.table.chosen())
            self.session.select(self._own_selection)

    def _change_listing(self) -> None:
        self.search.clear()
        self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.session.touch()
