from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from gauss_desktop.document import edits
from gauss_desktop.scenes.layers import offered
from gauss_desktop.scenes.tabs import MODES

LEFT = Qt.MouseButton.LeftButton


def open_layers(user):
    menu = user.window.menus.menus["Layers"]
    menu.popup(QPoint())
    return menu


def listed(user):
    menu = open_layers(user)
    texts = [action.text() for action in menu.actions()]
    for group in [action.text() for action in menu.actions() if action.menu()]:
        texts += [action.text() for action in unfold(user, menu, group).actions()]
    menu.close()
    return texts


def item(menu, text):
    return next(action for action in menu.actions() if action.text() == text)


def click(user, menu, text):
    place = menu.actionGeometry(item(menu, text)).center()
    QTest.mouseClick(menu, LEFT, pos=place)
    user.settle()


def unfold(user, menu, group):
    folded = user.window.menus.menus[group]
    menu.setActiveAction(folded.menuAction())
    click(user, menu, group)
    user.qtbot.waitUntil(folded.isVisible)
    return folded


def test_the_menu_stays_open_while_layers_are_clicked(user):
    menu = open_layers(user)
    before = user.study.view.layers
    for text in ("Means", "Model"):  # The last is a heading.
        click(user, menu, text)
    compare = unfold(user, menu, "Compare")
    click(user, compare, "QDA")
    assert menu.isVisible() and user.study.view.layers ^ before == {"means", "vs qda"}
    assert item(compare, "QDA").isChecked() and not item(menu, "Means").isChecked()
    QTest.keyClick(compare, Qt.Key.Key_Escape)
    QTest.keyClick(menu, Qt.Key.Key_Escape)
    assert not menu.isVisible()


def test_the_menu_stays_open_while_layers_are_ticked_by_key(user):
    menu = open_layers(user)
    before = user.study.view.layers
    for key in ("Down", "Down", "Space", "Down", "Return"):
        QTest.keyClick(menu, getattr(Qt.Key, f"Key_{key}"))
        user.settle()
    assert menu.isVisible() and user.study.view.layers ^ before == {"errors", "means"}
    menu.close()


def test_a_layer_that_needs_another_comes_alive_in_the_open_menu(user):
    layers = open_layers(user)
    menu = unfold(user, layers, "Compare")
    disagreement = item(menu, "Where models disagree")
    click(user, menu, disagreement.text())
    assert not user.frame.state.shows("disagreement") and "another model" in disagreement.toolTip()
    click(user, menu, "QDA")
    click(user, menu, disagreement.text())
    assert user.frame.state.shows("disagreement")
    layers.close()


def test_what_is_offered_follows_the_tab_the_view_and_the_data(user):
    user.tab("lda")
    assert {"Data", "Model", "Compare", "Charts", "QDA"} <= set(listed(user))
    assert not {"LDA", "Bayes boundary", "ROC curve", "Equal-cost boundary"} & set(listed(user))
    user.menu("draw-sample")
    user.wait()
    assert "Bayes boundary" in listed(user) and "Mahalanobis contours" in listed(user)
    user.button("1-D")
    assert "Bayes boundary" in listed(user) and "Mahalanobis contours" not in listed(user)
    user.menu("blank")
    assert "Points" not in listed(user)


def test_a_chart_that_is_on_can_always_be_turned_off(user):
    user.tab("costs")
    assert "Cost against threshold" not in listed(user)  # There are three classes.
    user.session.do("Chart", edits.toggle_layer("cost-curve"))
    assert "Cost against threshold" in listed(user)


def _with_truth_and_costs(user):
    user.menu("draw-sample")
    user.wait()
    costs = ((0.0, 9.0, 9.0), (1.0, 0.0, 1.0), (1.0, 1.0, 0.0))
    user.open(replace(user.study, settings=replace(user.study.settings, costs=costs)))


def _with_groups(user):
    user.menu("add-class")
    user.session.select(user.study.points.values[:, 0].argsort()[::2].copy())
    user.menu("relabel")
    user.menu("escape")


def _by_hand_alone(user):
    settings = replace(user.study.settings, manual=user.frame.results.mixture)
    user.open(replace(user.study, settings=settings))
    user.menu("clear")


VIEWS = [
    *(("costs", mode, _with_truth_and_costs) for mode in MODES),
    *(("qda", mode, _by_hand_alone) for mode in ("plane", "line", "surface")),
    ("naive-bayes", "plane", None),
    *(("regression", mode, None) for mode in ("plane", "surface", "both")),
    *(("regression", mode, _with_groups) for mode in ("plane", "surface")),
    ("text", "plane", None),
]


@pytest.mark.parametrize(("tab", "mode", "prepare"), VIEWS)
def test_a_layer_is_offered_just_where_it_changes_the_drawing(user, tab, mode, prepare):
    def picture():
        user.wait()
        return user.picture()

    user.tab(tab)
    if prepare:
        prepare(user)
    user.session.do("View", edits.set_view(mode=mode))
    if tab != "regression":  # So that there is a model to disagree with.
        user.session.do("Rival", edits.toggle_layer("vs qda"))
    before = picture()
    layers = user.window.tab.layers
    live = {
        name for name, layer in offered(layers, user.frame).items() if not layer.blocked(user.frame)
    }
    drawing = set()
    for name, layer in layers.items():
        explains = layer.chart or (name.startswith("vs ") and not len(user.study.points))
        if explains and name not in live:  # It would only say why it has nothing to draw.
            continue
        user.session.do("Layer", edits.toggle_layer(name))
        if (picture() != before).any():
            drawing.add(name)
        user.session.undo()
    assert live and live == drawing
