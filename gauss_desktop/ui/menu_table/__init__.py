"""Every action of the window, menu by menu."""

from gauss_desktop import system
from gauss_desktop.ui.filing.projects import Projects
from gauss_desktop.ui.filing.recovery import Recovery
from gauss_desktop.ui.menu_table.data import data_menu
from gauss_desktop.ui.menu_table.edit import edit_menu
from gauss_desktop.ui.menu_table.file import file_menu
from gauss_desktop.ui.menu_table.guided import limited
from gauss_desktop.ui.menu_table.learning import help_menu, lessons_menu
from gauss_desktop.ui.menu_table.view import view_menu
from gauss_desktop.ui.menus import Entries, Item, Menu
from gauss_desktop.ui.workspace import Workspace


def table(window: Workspace, projects: Projects, recovery: Recovery) -> list[Menu]:
    menus = [
        Menu("&File", file_menu(window, projects, recovery)),
        Menu("&Edit", edit_menu(window, projects)),
        Menu("&Data", data_menu(window)),
        Menu("&View", view_menu(window)),
        Menu("&Lessons", lessons_menu(window, projects)),
    ]
    if system.is_mac():
        menus.append(Menu("&Window", _window(window)))
    menus = [limited(menu, window.session) for menu in menus]
    return [*menus, Menu("&Help", help_menu(window, menus))]


def _window(window: Workspace) -> Entries:
    """What every Mac app has. Qt's Ctrl is the Command key there."""
    return [
        Item("minimise", "&Minimise", window.showMinimized, "Ctrl+M"),
        Item("close", "&Close", window.close, "Ctrl+W"),
    ]
