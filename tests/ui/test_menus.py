"""The menus are short, and list a command only where it can act."""

from gauss_desktop.files.samples import load_sample


def listed(user, title):
    actions = user.window.menus.menus[title].actions()
    return [a.text().replace("&", "") for a in actions if a.isVisible() and not a.isSeparator()]


def test_no_menu_starts_with_more_than_eleven_entries(user):
    for title in ("File", "Edit", "Data", "View", "Lessons", "Help", "Export"):
        assert 0 < len(listed(user, title)) <= 11


def test_occasional_commands_come_and_go(user):
    assert not {"Reload", "Locate the table…", "Draw again from the truth"} & set(
        listed(user, "Data")
    )
    user.menu("draw-sample")
    user.wait()
    assert "Draw again from the truth" in listed(user, "Data")
    before = user.values
    user.keys("Ctrl+R")
    user.wait()
    assert (user.values != before).any()
    user.open(load_sample("Iris"))
    assert "Choose the best variables…" in listed(user, "Data")
    assert "Draw again from the truth" not in listed(user, "Data")


def test_commands_that_no_menu_lists_keep_their_keys(user):
    assert not {"Tab", "Tool"} & {*listed(user, "View"), *listed(user, "Edit")}
    user.keys("Ctrl+3", "S", "2")
    assert (user.session.tab, user.session.tool, user.session.active) == ("qda", "select", 1)
