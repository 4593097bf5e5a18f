import numpy as np
import pytest
from PySide6.QtCore import QSize
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from gauss_desktop.analysis.useful import most_useful
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.scenes.geometry import dots
from gauss_desktop.scenes.marks import Lines
from gauss_desktop.ui.canvas import figure
from tests.support import clouds, imported, study_of

X, Y = clouds(5, 90, d=4, classes=2, apart=0.8)
LDA = LinearDiscriminantAnalysis(solver="lsqr")


def table(x=X, y=Y, features="abcd", regression=False):
    lines = [",".join(map(str, [*row, "uv"[i % 3 > 0], y[i]])) for i, row in enumerate(x)]
    return imported("\n".join(["a,b,c,d,kind,y", *lines]), "y", features, regression)


def show(user, study, tab="lda"):
    user.open(study, tab)
    user.button("Pairs")
    user.wait()


def cells(user):
    return {p.plot.plane.columns: p for p in user.canvas.panels if p.plot.plane}


def boundary(panel):
    [path] = [m.path for m in panel.marks if isinstance(m, Lines) and m.role == "boundary"]
    return panel.port.to_data(path[np.isfinite(path[:, 0])])


def assert_marginal_boundaries(user, x):
    assert len(cells(user)) == 6
    for columns, panel in cells(user).items():
        odds = LDA.fit(x[:, columns], Y).decision_function(boundary(panel))
        assert odds == approx(0, abs=1e-6)


def test_each_cell_is_the_marginal_model_and_follows_a_drag_in_another(user):
    show(user, table())
    assert_marginal_boundaries(user, X)
    assert "marginal model" in " ".join(user.texts())
    cell = cells(user)[1, 3]
    row = X[:, 3].argmax()
    user.press(user.point(X[row, [1, 3]], cell))
    user.move(user.point(X[:, [1, 3]].min(0), cell))
    moved = user.frame.results.points.all.values
    assert np.argwhere(moved != X).tolist() == [[row, 1], [row, 3]]
    assert_marginal_boundaries(user, moved)
    user.release(user.point(X[:, [1, 3]].min(0), cell))
    assert user.values == approx(moved)


def test_cells_are_equal_share_their_axes_and_hold_still(user):
    show(user, table())
    user.wheel(X[0, :2], 3)
    ports = {columns: panel.port for columns, panel in cells(user).items()}
    assert np.ptp([port.size for port in ports.values()], axis=0).max() <= 1
    assert ports[0, 1].limits[:2] == approx(ports[0, 3].limits[:2])
    assert ports[0, 1].limits[2:] == approx(ports[1, 3].limits[:2])


def test_a_box_in_one_cell_selects_rows(user):
    show(user, table())
    cell = cells(user)[0, 2]
    user.drag(user.pixel((1, 1), cell), user.pixel(cell.port.size * (0.5, 0.99), cell))
    assert user.session.selection.tolist() == approx(
        np.flatnonzero(X[:, 0] < cell.port.to_data(cell.port.size / 2)[0]).tolist()
    )


def test_a_cell_opens_as_the_plane_by_its_arrow_or_a_double_click(user):
    show(user, table())
    cell = cells(user)[2, 3]
    user.click(user.pixel((cell.port.width - 9, 9), cell))
    assert [panel.plot.labels for panel in user.canvas.panels] == [("c", "d")]
    user.keys("Ctrl+Z")
    user.double_click(user.canvas.viewport(), user.pixel((3, 3), cells(user)[1, 2]))
    assert [panel.plot.labels for panel in user.canvas.panels] == [("b", "c")]


def test_dummies_are_never_shown_and_too_few_numbers_have_no_button(user):
    show(user, table(features=["a", "kind", "b", "c"]))
    assert {p.plot.plane.labels for p in cells(user).values()} == {
        ("a", "b"),
        ("a", "c"),
        ("b", "c"),
    }
    user.open(table(features=["a", "kind", "b"]), "lda")
    shown = [b.text() for b in user.window.top.modes.buttons.values() if b.isVisible()]
    assert shown == ["Plane", "1-D", "Surface", "Both"]


@pytest.mark.parametrize("d", [12, 1200])
def test_the_informative_features_are_chosen(d):
    x = np.random.default_rng(0).normal(size=(400, d))
    y = np.arange(400) % 2
    x[:, [2, 5, 7, 11]] += 1.5 * y[:, None]
    assert most_useful(Moments.of(x, y, 2), tuple(range(d)), 4, False)[0] == (2, 5, 7, 11)


def test_regression_has_the_response_last_with_lines_and_correlations(user):
    response = X @ [1, -2, 0, 1] + np.sin(np.arange(90))
    show(user, table(y=response, regression=True), "regression")
    values = np.column_stack([X, response])
    assert len(cells(user)) == 10
    for (i, j), panel in cells(user).items():
        x, y = boundary(panel).T
        assert y == approx(np.polyval(np.polyfit(values[:, i], values[:, j], 1), x))
    r = np.corrcoef(values.T)[1, 4]
    assert f"r = {r:.3f}".replace("-", "−") in user.texts()


def test_a_move_reads_none_of_the_resting_rows(user, monkeypatch):
    x, y = clouds(1, 60_000, d=4)
    show(user, study_of(x, y))
    cell = cells(user)[0, 1]
    user.press(user.point(x[x[:, 0].argmax(), :2], cell))
    user.move(user.point((0, 0), cell))
    drawn = []
    draw = dots.draw
    monkeypatch.setattr(dots, "draw", lambda p, *more: drawn.append(len(p)) or draw(p, *more))
    user.move(user.point((1, 1), cell))
    assert max(drawn) == 1


def test_it_exports_as_a_figure_with_its_explanation(user):
    show(user, table())
    size = QSize(900, 700)
    made = figure.compose(
        user.window.tab, user.frame, user.session.ranges, size, False, figure.Options()
    )
    assert "marginal model" in figure.render(made, ".svg", size)().decode()


@pytest.mark.parametrize("tab", ["qda", "regression"])
def test_it_stands_with_one_row_and_with_none(user, tab):
    show(user, study_of(X[:1]) if tab == "regression" else study_of(X[:1], Y[:1]), tab)
    user.menu("select-all")
    user.menu("delete")
    assert len(cells(user)) == 6
    assert "no points" in user.notice
