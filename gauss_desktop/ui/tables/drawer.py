"""The table under the canvas: it sorts, filters and searches, and shares the selection."""

from collections.abc import Callable, Mapping

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QPoint, QSignalBlocker, Qt
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QLineEdit, QTabBar, QVBoxLayout, QWidget

from gauss_desktop.document import edits
from gauss_desktop.document.study import Study
from gauss_desktop.numerics.arrays import NO_ROWS, Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.cache import Effort
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.listing import Filter, Listing, arrange
from gauss_desktop.scenes.row_filters import HELD_OUT, point_places, rows_behind, with_held_out
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.ui.fields import Chooser, Label, tool_button
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.tables import menus
from gauss_desktop.ui.tables.header import ARROW_ROOM
from gauss_desktop.ui.tables.table import Table
from gauss_desktop.ui.tables.table_model import ListingModel
from gauss_desktop.ui.waiting import wait_for
from gauss_desktop.words import count

ALL = "All rows"
_QUICK = 60_000
_MAX_COLUMN_WIDTH = 190
_MAX_SIZED_COLUMNS = 100  # The others have the usual width.


class Drawer(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.model = ListingModel(session)
        self.table = Table(self.model)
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
        self.add_column = tool_button("+ Column", "link")
        self.add_column.setToolTip("Double-click a heading to rename it.")
        bar = QHBoxLayout()
        page = QVBoxLayout(self)
        for widget in (self.names, self.filter, self.summary):
            bar.addWidget(widget)
        bar.addStretch()
        bar.addWidget(self.add_column)
        bar.addWidget(self.search, 1)
        page.setContentsMargins(8, 0, 14, 6)
        page.setSpacing(3)
        page.addLayout(bar)
        page.addWidget(self.table)
        self._filter = ALL
        self._listed: tuple[object, Ints] = None, NO_ROWS
        self._own_selection: Ints | None = None
        self._own_ids: Ints = NO_ROWS  # Of the rows that were picked here, fitted or not.
        self._marked_for: tuple[object, object] = None, None
        self._look: object = None
        self.filter.chosen.connect(self.show_only)
        self.search.textChanged.connect(session.touch)
        self.names.currentChanged.connect(self._change_listing)
        self.table.horizontalHeader().sortIndicatorChanged.connect(session.touch)
        self.table.selectionModel().selectionChanged.connect(self._select)
        self.table.deleting.connect(self._delete)
        self.model.appending.connect(self._stop_sorting)
        self.add_column.clicked.connect(lambda: menus.add_column(self, session))
        header = self.table.horizontalHeader()
        header.sectionDoubleClicked.connect(self._rename)
        for part, show in ((self.table, self._show_row_menu), (header, self._show_column_menu)):
            part.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            part.customContextMenuRequested.connect(show)

    def show_only(self, name: str) -> None:
        self._filter = name
        self._listed = (None, NO_ROWS)
        self.session.touch()

    def show_rows(self, name: str) -> None:
        """Open the table on the rows that the filter of this name lets through."""
        if "table" not in self.session.study.view.layers:
            self.session.do("Table", edits.toggle_layer("table"))
        self.names.setCurrentIndex(0)
        self.search.clear()
        self.show_only(name)

    def show_held_out_errors(self) -> None:
        self.show_rows(HELD_OUT)

    def present(self, listings: Mapping[str, Callable[[Frame], Listing]], frame: Frame) -> None:
        if [self.names.tabText(i) for i in range(self.names.count())] != list(listings):
            while self.names.count():
                self.names.removeTab(0)
            for name in listings:
                self.names.addTab(name)
        make = list(listings.values())[self.names.currentIndex()]
        listing = wait_for(lambda: make(frame))
        if self._filter == HELD_OUT and HELD_OUT in listing.filters:
            listing = with_held_out(frame, listing)
        old = self.model.listing
        same_rows = listing.name == old.name and listing.size == old.size
        order = self.model.order if self.session.live and same_rows else self._order(listing, frame)
        if order is None or isinstance(order, str):
            self.summary.setText(clipped(order or "Pending…", 70))
            order = self.model.order if same_rows and order is None else NO_ROWS
        else:
            rows = count(listing.size, "row")
            self.summary.setText(
                rows if len(order) == listing.size else f"{len(order):,} of {rows}"
            )
        self.add_column.setVisible(menus.takes_columns(self.session))
        self._show(listing, order)
        self._mark(listing, frame.state.study, frame.state.selection)
        look = listing, id(order), id(self.model.marked), frame.state.theme
        if look != self._look:
            self._look = look
            self.table.viewport().update()
            self.table.verticalHeader().viewport().update()

    def _show(self, listing: Listing, order: Ints) -> None:
        """Give the model its rows, and keep the place in the table if that changes its shape."""
        table = self.table
        selection = table.selectionModel()
        current = table.currentIndex()
        bars = table.verticalScrollBar(), table.horizontalScrollBar()
        scrolled = [bar.value() for bar in bars]
        titles = self.model.listing.columns.titles
        if order is not self.model.order and not np.array_equal(order, self.model.order):
            selection.reset()  # It is of places, which now hold other rows.
        whole = self.filter.value == ALL and not self.search.text().strip()
        if self.model.present(listing, order, whole and listing.dataset is not None):
            if titles != listing.columns.titles:
                self._size_columns(listing)
            table.updateGeometries()
            for bar, value in zip(bars, scrolled, strict=True):
                bar.setValue(value)
        if current.isValid() and not table.currentIndex().isValid() and table.hasFocus():
            place = self.model.index(
                min(current.row(), self.model.rowCount() - 1), current.column()
            )
            selection.setCurrentIndex(place, QItemSelectionModel.SelectionFlag.NoUpdate)

    def _order(self, listing: Listing, frame: Frame) -> Ints | str | None:
        filters: dict[str, Filter] = {ALL: lambda _: np.arange(listing.size), **listing.filters}
        if listing.dataset is not None:
            filters["Selected"] = lambda _: self._listed_selection(listing, frame)
        chosen = self._filter if self._filter in filters else ALL
        self.filter.present({name: name for name in filters}, chosen)
        self.search.setVisible(listing.searched is not None)
        header = self.table.horizontalHeader()
        search = self.search.text().strip()
        sort = header.sortIndicatorSection()
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        if (rows := wait_for(lambda: filters[chosen](frame))) is None or isinstance(rows, str):
            return rows
        if chosen == ALL and sort < 0 and not search:  # The same array throughout, at no cost.
            return frame.results.cache.get(_in_order, listing.size)
        passed = None if chosen == ALL else rows.astype(np.intp).tobytes()
        cheap = len(rows) * max(len(listing.columns) // 10, 1) <= _QUICK or (
            sort < 0 and not search
        )
        effort = Effort.CHEAP if cheap else Effort.SLOW
        cache = frame.results.cache
        order = wait_for(
            lambda: cache.request(effort, arrange, listing, passed, search, sort, descending)
        )
        return str(order) if isinstance(order, Refusal) else order

    def _listed_selection(self, listing: Listing, frame: Frame) -> Ints:
        """Return the rows for the Selected filter, which a click on one of them must not narrow."""
        selection = frame.state.selection
        owner = self.session.key, listing.size
        if self._listed[0] != owner or selection is not self._own_selection:
            self._listed = owner, self._selected_rows(frame.state.study, selection)
        return self._listed[1]

    def _size_columns(self, listing: Listing) -> None:
        header = self.table.horizontalHeader()
        for j, column in zip(range(_MAX_SIZED_COLUMNS), listing.columns, strict=False):
            header.setSectionResizeMode(
                j,
                QHeaderView.ResizeMode.Interactive
                if column.width
                else QHeaderView.ResizeMode.Stretch,
            )
            needed = self.fontMetrics().horizontalAdvance(column.title) + 8 + ARROW_ROOM
            header.resizeSection(j, max(column.width, min(needed, _MAX_COLUMN_WIDTH)))

    def _selected_rows(self, study: Study, selection: Ints) -> Ints:
        """The session's selection is of points. One that was made here may have other rows too."""
        if selection is self._own_selection:
            return _rows_with(study, self._own_ids)
        return rows_behind(study, selection)

    def _mark(self, listing: Listing, study: Study, selection: Ints) -> None:
        """Show a selection made on the canvas. Qt's own would be slow for scattered rows."""
        if listing.dataset is None:
            self.model.marked = np.zeros(0, bool)
            self._marked_for = None, None
            return
        fresh = selection is not self._marked_for[0]
        if not fresh and study.dataset is self._marked_for[1]:
            return
        self._marked_for = selection, study.dataset
        self.model.marked = np.zeros(listing.size, bool)
        self.model.marked[self._selected_rows(study, selection)] = True
        if fresh and selection is not self._own_selection:
            with QSignalBlocker(self.table.selectionModel()):
                self.table.selectionModel().clearSelection()
            if len(selection) and (places := self.model.marked[self.model.order]).any():
                column = max(self.table.columnAt(0), 0)
                self.table.scrollTo(self.model.index(int(places.argmax()), column))

    def _select(self) -> None:
        dataset = self.model.listing.dataset
        if dataset is not None:
            self._select_ids(dataset.ids[self.table.chosen()])

    def _select_ids(self, ids: Ints) -> None:
        study = self.session.study
        rows = _rows_with(study, ids)
        places = point_places(study.dataset, study.points, rows)
        self._own_ids = study.dataset.ids[rows]
        self._own_selection = places[places >= 0]
        other_row = int(self._own_ids[0]) if len(places) == 1 and places[0] < 0 else None
        self.session.select(self._own_selection, other_row)

    def _marked_rows(self) -> Ints:
        self.session.flush()
        return np.flatnonzero(self.model.marked)

    def _delete(self) -> None:
        if not self.session.allows("add"):
            return
        rows = self._marked_rows()
        ids = self.session.study.dataset.ids[rows]
        menus.exclude_or_include(self.session, rows)
        if len(rows):  # The rows stay marked, so that the same key brings them back.
            self._select_ids(ids)

    def _show_row_menu(self, at: QPoint) -> None:
        if self.session.allows("add") and len(rows := self._marked_rows()):
            menu = menus.row_menu(self, self.session, rows, self.table.copy)
            menus.pop_up(menu, self.table.viewport().mapToGlobal(at))

    def _show_column_menu(self, at: QPoint) -> None:
        header = self.table.horizontalHeader()
        if menus.takes_columns(self.session):
            j = header.logicalIndexAt(at)
            name = self.model.listing.columns[j].source if j >= 0 else ""
            menus.pop_up(menus.column_menu(self, self.session, name), header.mapToGlobal(at))

    def _rename(self, j: int) -> None:
        if menus.takes_columns(self.session) and (name := self.model.listing.columns[j].source):
            self._stop_sorting()  # The first of the two clicks started it.
            menus.rename_column(self, self.session, name)

    def _stop_sorting(self) -> None:
        self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def _change_listing(self) -> None:
        self.search.clear()
        self._stop_sorting()
        self.session.touch()


def _rows_with(study: Study, ids: Ints) -> Ints:
    """The rows that have any of these ids, some of which may have gone."""
    return np.flatnonzero(np.isin(study.dataset.ids, ids))


def _in_order(size: int) -> Ints:
    return np.arange(size)
