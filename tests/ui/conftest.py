import pytest
from PySide6.QtCore import QSettings, Qt

from gauss_desktop import reduced_motion
from gauss_desktop.analysis import learning
from gauss_desktop.ui.app import prepare
from gauss_desktop.ui.filing import recovery
from gauss_desktop.ui.window import Window
from tests.ui.driver import Driver
from tests.ui.scene_checks import SceneChecker


@pytest.fixture(scope="session")
def application(qapp):
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    prepare(qapp)
    return qapp


@pytest.fixture
def user(application, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(recovery, "data_folder", lambda: tmp_path / "data")
    monkeypatch.setattr(reduced_motion, "is_requested", lambda: True)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings")
    )
    window = Window()
    window.resize(1280, 720)
    with qtbot.waitActive(window):
        window.show()
    driver = Driver(window, qtbot)
    driver.settle()
    yield driver
    window.leave()
    window.deleteLater()
    application.clipboard().clear()  # The offscreen clipboard would outlive Python, and crash.


@pytest.fixture
def another(user, qtbot):
    """Opens more windows, as other processes would."""
    windows = []

    def start():
        windows.append(Window())
        windows[-1].show()
        return Driver(windows[-1], qtbot)

    yield start
    for window in windows:
        window.leave()
        window.deleteLater()


@pytest.fixture
def scenes(user, monkeypatch):
    """Compares the window's scenes with fresh ones."""
    monkeypatch.setattr(learning, "_REPEATS", 1)  # The curves would take most of the time.
    return SceneChecker(user.window)
