import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from gauss_desktop.document import drawn
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.ui.chips import fitting
from gauss_desktop.ui.placement import show_in_work_area

LAPTOP = (1093, 614)


def study_of(names, features=("x", "y")):
    labels = np.arange(12 * len(names)) % len(names)
    values = np.random.default_rng(1).normal(size=(len(labels), len(features)))
    return drawn.classification("Test", features, values, labels, names)


def resize(user, width, height):
    user.window.resize(width, height)
    user.settle()


def chip_texts(user):
    return [button.text() for button in user.window.bar.chips.buttons if button.isVisible()]


def assert_nothing_is_clipped(bar):
    buttons = [button for button in bar.findChildren(QAbstractButton) if button.isVisible()]
    boxes = [QRect(button.mapTo(bar, QPoint()), button.size()) for button in buttons]
    for button, box in zip(buttons, boxes, strict=True):
        assert button.width() >= button.sizeHint().width(), button.text()
        assert button.parentWidget().rect().contains(button.geometry()), button.text()
        assert sum(box.intersects(other) for other in boxes) == 1, button.text()


@pytest.mark.parametrize("size", [(900, 600), LAPTOP, (1440, 880)])
def test_the_top_bar_is_whole_and_holds_still_on_every_tab(user, size):
    top = user.window.top
    resize(user, *size)
    places = set()
    for tab in TABS:
        user.tab(tab)
        assert top.tabs.rect().contains(top.tabs.tabRect(top.tabs.count() - 1))
        assert_nothing_is_clipped(top)
        assert_nothing_is_clipped(user.window.bar)
        places.add((top.tabs.width(), top.export.mapTo(top, QPoint()).x()))
    assert len(places) == 1


def test_the_views_fold_into_a_menu_in_a_narrow_window(user):
    top = user.window.top
    resize(user, top.minimumSizeHint().width(), 600)
    assert top.folded_modes.isVisible() and not top.modes.isVisible()
    user.pick_from(top.folded_modes.menu(), "1-D")
    assert user.frame.state.mode == "line" and top.folded_modes.text() == "1-D ▾"


def test_class_names_are_whole_where_there_is_room(user):
    names = ["Iris setosa from the Gaspé peninsula", "Iris versicolor"]
    user.open(study_of(names))
    assert chip_texts(user) == [f"{name} (12)" for name in names]


def test_classes_that_do_not_fit_fold_into_a_menu(user):
    names = [f"Variety {k}" for k in range(30)]
    user.open(study_of(names))
    resize(user, *LAPTOP)
    chips = user.window.bar.chips
    shown = chip_texts(user)
    assert len(shown) >= 2 and shown == names[: len(shown)]
    assert chips.more.text() == f"{30 - len(shown)} more ▾"
    user.pick_from(chips.more.menu(), "Variety 20")
    assert user.session.active == 20 and chip_texts(user)[-1] == "Variety 20"
    assert_nothing_is_clipped(user.window.bar)
    resize(user, 1800, 800)
    assert len(chip_texts(user)) > len(shown)


def test_the_picked_chip_always_has_a_place():
    assert fitting([30, 30, 30, 30], 0, 95) == [0, 1, 2]
    assert fitting([30, 30, 30, 50], 3, 95) == [0, 3]
    assert fitting([30, 80, 10], 0, 95) == [0]


def test_the_axes_fold_before_any_class_does(user):
    names = ["Adelie", "Chinstrap", "Gentoo"]
    user.open(study_of(names, ("bill_length_mm", "bill_depth_mm", "body_mass_g")))
    bar = user.window.bar
    resize(user, 1700, 880)
    assert bar.axes[1].isVisible() and not bar.folded_axes.isVisible()
    resize(user, *LAPTOP)
    assert len(chip_texts(user)) == 3 and bar.folded_axes.isVisible()
    assert_nothing_is_clipped(bar)
    menu = bar.folded_axes.menu()
    menu.popup(QPoint())
    user.pick_from(menu.actions()[1].menu(), "body_mass_g")
    menu.close()
    assert user.study.view.axes == (0, 2)


def test_a_click_on_the_picked_chip_leaves_it_picked(user):
    chip = user.window.bar.chips.buttons[0]
    QTest.mouseClick(chip, Qt.MouseButton.LeftButton)
    user.settle()
    assert chip.isChecked()


def test_tab_goes_through_the_chips_in_order(user):
    user.menu("add-class")
    chips = user.window.bar.chips
    chips.buttons[0].setFocus()
    for following in (*chips.buttons[1:], chips.add, user.window.bar.layers):
        user.keys("Tab")
        assert following.hasFocus()


def test_presenter_mode_drops_export_and_ends_with_full_screen(user):
    window = user.window
    dropped = window.top.export, window.bar.chips.add, window.menuBar()
    user.keys("F5")
    assert window.isFullScreen() and not any(part.isVisible() for part in dropped)
    assert_nothing_is_clipped(window.bar)
    window.showNormal()  # As the desktop's own key or button does.
    user.settle()
    assert not window.presenting and all(part.isVisible() for part in dropped)


def test_the_window_opens_inside_the_work_area(user):
    window = user.window
    window.hide()
    show_in_work_area(window)
    user.settle()
    area = window.screen().availableGeometry()
    frame = window.frameGeometry()
    assert area.top() <= frame.top() and frame.bottom() <= area.bottom()
    least = window.minimumSizeHint().width()
    assert window.isMaximized() == (least <= area.width() < 1456 and area.height() < 932)
    assert window.width() >= least
