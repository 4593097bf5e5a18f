"""The driver's actions on the inspector and the table."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from gauss_desktop.ui.inspector.rows import ChoiceRow, SliderRow
from gauss_desktop.ui.inspector.sheet import SheetView
from tests.ui.canvas_driver import LEFT, PLAIN


class InspectorDriver:
    def page(self, name):
        QTest.mouseClick(self.window.inspector.pages[name], LEFT)
        self.settle()

    def flip(self, section):
        QTest.mouseClick(self.window.inspector.views[section].heading, LEFT)
        self.settle()

    def section(self, section_id):
        """Turn to a section's page, and open it if it is folded."""
        section = next(s for s in self.window.inspector.sections if s.id == section_id)
        self.page(section.page)
        if section_id not in self.session.opened:
            self.flip(section)

    def seek(self, kind, test):
        """Find a widget, turning the inspector's pages and then opening its sections if need be."""
        inspector = self.window.inspector

        def visible():
            widgets = self.window.findChildren(kind)
            return next((w for w in widgets if w.isVisible() and test(w)), None)

        if widget := visible():
            return widget
        for name in inspector.pages:
            self.page(name)
            if widget := visible():
                return widget
        for section in [s for s in inspector.sections if s.id not in self.session.opened]:
            self.section(section.id)
            if widget := visible():
                return widget
            self.flip(section)
        raise LookupError(f"The window has no such {kind.__name__}.")

    def choose(self, label, text):
        self.pick_option(self.seek(ChoiceRow, lambda r: r.control.label == label).chooser, text)

    def pick_option(self, box, text):
        """Open a combo box with the mouse, and go to an option with the keys."""
        wanted = next(i for i in range(box.count()) if box.itemText(i).startswith(text))
        QTest.mouseClick(box, LEFT)
        QTest.keyClick(box.view(), Qt.Key.Key_Home)
        for _ in range(wanted):
            QTest.keyClick(box.view(), Qt.Key.Key_Down)
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()

    def slider(self, label):
        return self.seek(SliderRow, lambda row: row.control.label == label)

    def sheet(self, name):
        return self.seek(SheetView, lambda sheet: sheet.accessibleName() == name)

    def numbers(self, name):
        return [p.cell.value for p in self.sheet(name).cells if p.cell.value is not None]

    def reading(self, name, label):
        """The first number to the right of a label."""
        cells = [p.cell for p in self.sheet(name).cells]
        start = next(i for i, cell in enumerate(cells) if cell.text.startswith(label))
        return cells[start + 1].value

    def enter(self, name, index, text):
        """Type over a sheet's editable cell."""
        sheet = self.sheet(name)
        box = [b for b, p in zip(sheet.boxes, sheet.cells, strict=True) if p.cell.change][index]
        QTest.mouseClick(sheet.viewport(), LEFT, pos=box.center().toPoint())
        self.type_into(next(f for f in sheet.findChildren(QLineEdit) if f.isVisible()), text)

    def cell(self, row, title):
        """Where a cell of the table under the canvas is."""
        table = self.window.drawer.table
        index = table.model().index(row, table.model().listing.columns.titles.index(title))
        table.scrollTo(index)
        return table.visualRect(index).center()

    def column(self, title):
        model = self.window.drawer.model
        j = model.listing.columns.titles.index(title)
        return [model.data(model.index(i, j)) for i in range(len(model.order))]

    def click_cell(self, row, title, keys=PLAIN):
        QTest.mouseClick(self.window.drawer.table.viewport(), LEFT, keys, self.cell(row, title))
        self.settle()

    def edit_cell(self, row, title, text):
        self.double_click(self.window.drawer.table.viewport(), self.cell(row, title))
        editor = self.window.focusWidget()
        QTest.keyClicks(editor, text)  # Its text is selected.
        QTest.keyClick(editor, Qt.Key.Key_Return if text else Qt.Key.Key_Escape)
        self.settle()

    def sort_by(self, title):
        header = self.window.drawer.table.horizontalHeader()
        QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(self.cell(0, title).x(), 8))
        self.wait()
