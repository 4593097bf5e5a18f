"""The inspector's pages, its tables as Qt item views, and pinning for presenter mode."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QContextMenuEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QToolButton

from gauss_desktop.document import examples
from gauss_desktop.files.project import load, save
from gauss_desktop.files.samples import load_sample
from gauss_desktop.scenes.controls import PAGES
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.teaching.course import shipped
from gauss_desktop.ui.inspector.derivation import DerivationView
from gauss_desktop.ui.inspector.rows import ChoiceRow, SliderRow, TallyRow
from gauss_desktop.ui.inspector.sheet import SheetView
from tests.ui.canvas_driver import LEFT

# Sections that a shipped step opens on another page than the one it shows, by lesson number. The
# notes give the numbers that they take from these.
ON_ANOTHER_PAGE = {"12": {"compare"}}


def shown(user):
    return [section.id for section in user.window.inspector.shown]


def spoken(widget):
    """The names of a widget's cells, as a screen reader gets them."""
    face = QAccessible.queryAccessibleInterface(widget)
    children = map(face.child, range(face.childCount()))
    return [c.text(QAccessible.Text.Name) for c in children if c.role() == QAccessible.Role.Cell]


def pin(user, row):
    QTest.mouseClick(row.parentWidget().findChild(QToolButton, "pin"), LEFT)
    user.settle()


@pytest.mark.parametrize("tab", TABS)
def test_every_tab_has_the_four_pages_each_within_a_screen(user, tab):
    user.window.resize(1440, 880)
    user.tab(tab)
    panel = user.window.inspector.panel
    for page in PAGES:
        user.page(page)
        user.wait()
        assert {section.page for section in user.window.inspector.shown} == {page}
        if page != "working":  # A derivation is as long as it needs to be.
            assert panel.body.height() <= panel.viewport().height()


def test_the_first_screen_has_the_parameters_and_no_settings(user):
    assert user.session.page == "model"
    assert user.find(SheetView, lambda sheet: sheet.accessibleName() == "Parameters")
    for kind in (SliderRow, ChoiceRow):
        assert not any(row.isVisible() for row in user.window.findChildren(kind))


def summary(user, section_id):
    user.wait()
    inspector = user.window.inspector
    return next(inspector.views[s].heading.summary for s in inspector.shown if s.id == section_id)


def test_folded_sections_say_what_they_hold(user):
    assert summary(user, "model") == "priors from the counts"
    user.choose("Divide by", "N − K")
    user.choose("Priors", "Equal")
    assert summary(user, "model") == "unbiased, equal priors"
    user.tab("text")
    assert summary(user, "model") == "Bernoulli, α 1, priors from the counts"
    user.open(examples.six_points(), "lda")
    user.choose("Held out by", "Leave one out")
    assert summary(user, "validation") == "Leave one out"
    assert summary(user, "fit").startswith("error 0")


def test_the_folded_line_says_which_regularisers_are_on(user):
    user.tab("qda")
    inspector = user.window.inspector
    section = next(s for s in inspector.shown if s.id == "regularisation")
    heading = inspector.views[section].heading
    assert heading.summary == "none"
    user.type_into(user.slider("Ridge λ").field, "0.1")
    user.type_into(user.slider("Pool with LDA").field, "0.5")
    user.button("Ledoit–Wolf")
    user.flip(section)
    assert heading.summary == "pooling 0.5, Ledoit–Wolf, ridge 0.1"
    user.tab("naive-bayes")
    assert heading.summary == "pooling 0.5, ridge 0.1"


def test_the_page_is_kept_in_a_project_and_in_a_scene(user, tmp_path):
    user.page("evaluate")
    assert user.session.scene().page == "evaluate"
    save(tmp_path / "p.gauss", user.session.project())
    user.page("data")
    user.session.load(load(tmp_path / "p.gauss"))
    user.settle()
    assert "evaluation" in shown(user) and user.window.inspector.pages["evaluate"].isChecked()


def test_shipped_lessons_show_the_sections_that_they_open(user):
    user.session.set_aside()
    for listed in (each for each in shipped() if each.path.suffix == ".gauss"):
        elsewhere = set()
        for step in listed.lesson.steps:
            for scene in filter(None, (step.scene, step.result)):
                user.session.stage(scene)
                user.settle()
                assert not scene.sections or set(scene.sections) & set(shown(user))
                elsewhere |= set(scene.sections) - set(shown(user))
        assert elsewhere == ON_ANOTHER_PAGE.get(listed.path.name[:2], set())


def test_a_screen_reader_gets_each_number_with_its_row_and_column(user):
    user.open(examples.six_points(), "lda")
    names = spoken(user.sheet("Covariance"))
    assert "Shared Σ" in names and "x₁, x₁: 0.667" in names and "x₂, x₂: 0.222" in names
    assert "Prior π, 1: 0.500" in spoken(user.sheet("Parameters"))
    user.section("model")
    face = QAccessible.queryAccessibleInterface(user.find(ChoiceRow).chooser)
    assert face.role() == QAccessible.Role.ComboBox
    assert face.text(QAccessible.Text.Value) == "Fitted to the points"


@pytest.mark.parametrize("tab", ["regression", "qda", "costs", "text"])
def test_no_number_is_hidden_from_a_screen_reader(user, tab):
    user.open(load_sample("Wine"))
    user.tab(tab)
    user.session.set_opened(section.id for section in TABS[tab].sections)
    for page in ("model", "data", "evaluate"):
        user.page(page)
        user.wait()
        sheets = [sheet for sheet in user.window.findChildren(SheetView) if sheet.isVisible()]
        assert sheets
        for sheet in sheets:
            names = spoken(sheet)
            for row, column, cell in sheet.cells:
                if cell.value is not None:
                    name = names[row * sheet.model().columnCount() + column]
                    label, _, text = name.rpartition(": ")
                    assert label and text and text == (cell.text or text)


def test_tab_moves_through_a_matrix_while_typing(user):
    user.tab("costs")
    sheet = user.sheet("Cost matrix")
    sheet.setFocus(Qt.FocusReason.TabFocusReason)
    for text in ("0", "2", "3", "4", "0", "1/2", "7", "8", "0"):
        user.keys(*text, "Tab")
    assert user.study.settings.costs == ((0, 2, 3), (4, 0, 0.5), (7, 8, 0))
    assert user.session.active == 0  # The digits were not taken for picking a class.
    user.keys("Tab")
    assert not sheet.hasFocus()
    user.keys("Shift+Tab", "Shift+Tab", "9", "Return")
    assert user.study.settings.costs[2] == (7, 9, 0)


def test_escape_abandons_a_cell_and_backspace_clears_it(user):
    sheet = user.sheet("Probe")
    before = user.study.view.probe
    sheet.setFocus(Qt.FocusReason.TabFocusReason)
    user.keys("5", "Esc")
    assert user.study.view.probe == before and sheet.hasFocus()
    user.keys("Backspace")
    assert user.window.focusWidget().text() == ""
    user.keys("2", "Return")
    assert user.study.view.probe == (2, before[1])


def test_a_cell_left_open_does_not_edit_another_tab(user):
    user.sheet("Probe").setFocus(Qt.FocusReason.TabFocusReason)
    before = user.session.project().studies["regression"]
    user.keys("5", "Ctrl+1")
    assert user.session.tab == "regression" and user.study is before


def test_a_whole_table_copies_with_its_labels_in_line(user):
    user.open(examples.six_points(), "lda")
    user.sheet("Confusion matrix").setFocus(Qt.FocusReason.TabFocusReason)
    user.keys("Ctrl+A", "Ctrl+C")
    assert QGuiApplication.clipboard().text().split("\n")[1:] == ["\t0\t1", "0\t3\t0", "1\t0\t3"]
    assert not len(user.session.selection)


def test_the_data_page_describes_the_table(user):
    user.open(load_sample("Iris"))
    assert user.seek(TallyRow, lambda row: row.control.label == "Fitted").count.text() == "150"
    assert user.session.page == "data"


def test_pinned_controls_stay_beside_the_canvas_while_presenting(user, tmp_path):
    user.open(examples.six_points(), "costs")
    pin(user, user.slider("Threshold"))
    pin(user, user.sheet("Confusion matrix"))
    pinned = user.window.pinned
    assert not pinned.isVisible()
    user.menu("present")
    assert pinned.isVisible() and not user.window.inspector.isVisible()
    assert pinned.geometry().left() >= user.canvas.mapTo(user.window, QPoint()).x()
    assert [sheet.accessibleName() for sheet in pinned.findChildren(SheetView)] == [
        "Confusion matrix"
    ]
    user.type_into(user.find(SliderRow).field, "0.999999")
    assert user.numbers("Confusion matrix") != [3, 0, 0, 3]
    user.tab("regression")
    assert not pinned.isVisible()
    save(tmp_path / "p.gauss", user.session.project())
    pins = load(tmp_path / "p.gauss").studies["classes"].view.pins
    assert pins == {"costs/Threshold", "fit/Confusion matrix"}


def test_the_context_menu_pins_and_unpins(user):
    user.section("model")
    chooser = user.find(ChoiceRow).chooser
    for text, pins in (("Pin", {"model/Source"}), ("Unpin", set())):
        event = QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint())
        QApplication.sendEvent(chooser, event)
        user.pick_from(user.find(QMenu), text)
        assert user.study.view.pins == pins


def test_the_sort_arrow_stands_beside_its_heading(user):
    user.open(load_sample("Penguins: species by bill"))
    user.keys("Ctrl+T")
    user.sort_by("bill_length_mm")
    header = user.window.drawer.table.horizontalHeader()
    assert header.caption(header.sortIndicatorSection()) == "bill_length_mm ▴"
    assert not header.isSortIndicatorShown()


def test_a_screen_reader_gets_the_working(user):
    user.open(examples.six_points(), "lda")
    user.page("working")
    face = QAccessible.queryAccessibleInterface(user.find(DerivationView))
    text = face.text(QAccessible.Text.Description)
    assert text.startswith("1. Counts") and "[(2)/(3), 0; 0, (2)/(9)]" in text


def test_the_cell_with_the_focus_is_scrolled_into_view(user):
    user.open(load_sample("Wine"), "qda")
    sheet = user.sheet("Probe")
    sheet.setFocus(Qt.FocusReason.TabFocusReason)
    viewport = user.window.inspector.panel.viewport()
    for _ in range(12):
        user.keys("Tab")
        centre = sheet.visualRect(sheet.currentIndex()).center()
        assert viewport.rect().contains(sheet.mapTo(viewport, centre))


def test_the_keys_turn_the_pages_and_go_on_into_them(user):
    inspector = user.window.inspector
    inspector.pages["model"].setFocus(Qt.FocusReason.TabFocusReason)
    user.keys("Right", "Right")
    assert user.session.page == "evaluate"
    user.keys("Tab")
    assert inspector.views[inspector.shown[0]].heading.hasFocus()
    user.keys("Space")
    assert "validation" in user.session.opened
