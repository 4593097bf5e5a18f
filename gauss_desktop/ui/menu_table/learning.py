"""The Lessons and Help menus."""

from collections.abc import Iterator
from functools import partial

from gauss_desktop import system
from gauss_desktop.locations import MANUAL_PAGES
from gauss_desktop.teaching.course import ShippedLesson, shipped
from gauss_desktop.ui import editing
from gauss_desktop.ui.about import about
from gauss_desktop.ui.filing.projects import Projects
from gauss_desktop.ui.help.pages import KEYS, LESSONS
from gauss_desktop.ui.help.viewer import show_help
from gauss_desktop.ui.menu_table.items import occasional, unless
from gauss_desktop.ui.menus import Entries, Item, Key, Menu
from gauss_desktop.ui.teaching.editor.dialog import LessonEditor
from gauss_desktop.ui.teaching.homework_dialog import make_homework
from gauss_desktop.ui.teaching.player import finished
from gauss_desktop.ui.teaching.practice import show_practice
from gauss_desktop.ui.workspace import Workspace


def lessons_menu(window: Workspace, projects: Projects) -> Entries:
    session = window.session
    player = window.player
    playing = unless(lambda: player.place, "No lesson is open.")
    own = unless(lambda: session.lesson.steps, "Save a scene as a step first.")

    def start(listed: ShippedLesson) -> None:
        player.start(listed.lesson)

    def course() -> Iterator[Item]:
        done = finished()
        for i, lesson in enumerate(shipped(), 1):
            yield Item(
                lesson.title,
                f"{i}. {lesson.title}",
                partial(start, lesson),
                checked=partial(done.__contains__, lesson.title),
            )

    def editor(add_step: bool) -> None:
        if (dialog := window.findChild(LessonEditor)) is None:
            dialog = LessonEditor(window, session, player, window.scene_bar)
            dialog.share.connect(projects.share_lesson)
        dialog.edit(add_step)

    def copy_lesson() -> None:
        assert player.place is not None
        editing.take_lesson(session, player.place.lesson)
        editor(False)

    step_keys = "Ctrl+Shift+M" if system.is_mac() else "Ctrl+M"
    return [
        Menu("&Start a lesson", course),
        *occasional(
            Item("step-on", "&Next step", player.forward, "PgDown", disabled_reason=playing),
            Item("step-back", "&Previous step", player.back, "PgUp", disabled_reason=playing),
            Item("leave-lesson", "&Leave the lesson", player.leave, disabled_reason=playing),
        ),
        None,
        Item("practice", "P&ractice…", partial(show_practice, window, session)),
        Item("homework", "&Make homework…", partial(make_homework, window, session)),
        None,
        Item("add-step", "Save this scene as a s&tep…", partial(editor, True), step_keys),
        Item("edit-lesson", "&Edit my lesson…", partial(editor, False)),
        *occasional(
            Item(
                "copy-lesson", "&Copy this lesson into mine…", copy_lesson, disabled_reason=playing
            ),
            Item(
                "play-lesson",
                "Pla&y my lesson",
                lambda: player.start(session.lesson),
                disabled_reason=own,
            ),
            Item("share-lesson", "S&hare my lesson…", projects.share_lesson, disabled_reason=own),
        ),
    ]


def help_menu(window: Workspace, menus: list[Menu]) -> Entries:
    """`menus` are the other menus, whose keys Help lists together with its own."""

    def show(page: str) -> None:
        show_help(window, [*menus, Menu("&Help", entries)], page)

    entries: Entries = [
        Item("manual", "&Manual", partial(show, MANUAL_PAGES[0]), Key.HelpContents),
        Item("keys", "&Keys and mouse", partial(show, KEYS), "Ctrl+/"),
        Item("lessons", "&Lessons", partial(show, LESSONS)),
        None,
        Item("about", "&About Gauss Desktop", partial(about, window)),
    ]
    return entries
