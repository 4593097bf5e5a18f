"""Every action of the window, menu by menu."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from gauss_desktop.document import edits
from gauss_desktop.document.axes import number_places
from gauss_desktop.document.generators import GENERATORS
from gauss_desktop.files.samples import SAMPLES
from gauss_desktop.locations import MANUAL_PAGES
from gauss_desktop.models.logistic import LogisticRegression
from gauss_desktop.scenes.measured import COMPARE
from gauss_desktop.scenes.row_filters import CHANGED, STATES
from gauss_desktop.scenes.sections.selection import unselectable
from gauss_desktop.scenes.sections.what_if import COMPARISON
from gauss_desktop.scenes.state import has_pairs
from gauss_desktop.scenes.tabs import MODES, TABS
from gauss_desktop.scenes.theme import DARK, LIGHT, Theme
from gauss_desktop.teaching.readouts import readouts
from gauss_desktop.ui import choosing, editing
from gauss_desktop.ui.about import about
from gauss_desktop.ui.canvas.gestures import TOOLS
from gauss_desktop.ui.filing import exporting, opening, reloading, reporting
from gauss_desktop.ui.filing.projects import Projects, recent
from gauss_desktop.ui.filing.recovery import Recovery
from gauss_desktop.ui.help.pages import KEYS, LESSONS
from gauss_desktop.ui.help.viewer import show_help
from gauss_desktop.ui.layer_menu import layer_menu
from gauss_desktop.ui.menus import Entries, Item, Key, Menu
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.teaching.lesson_editor import LessonEditor
from gauss_desktop.ui.teaching.player import finished, shipped
from gauss_desktop.ui.text import literal
from gauss_desktop.ui.workspace import Workspace

_WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


def table(window: Workspace, projects: Projects, recovery: Recovery) -> list[Menu]:
    menus = [
        Menu("&File", _file(window, projects, recovery)),
        Menu("&Edit", _edit(window, projects)),
        Menu("&Data", _data(window)),
        Menu("&View", _view(window)),
        Menu("&Lessons", _lessons(window, projects)),
    ]
    if _on_mac():
        menus.append(Menu("&Window", _window(window)))
    return [*menus, Menu("&Help", _help(window, menus))]


def _on_mac() -> bool:
    return sys.platform == "darwin"


def _window(window: Workspace) -> Entries:
    """What every Mac app has. Qt's Ctrl is the Command key there."""
    return [
        Item("minimise", "&Minimise", window.showMinimized, "Ctrl+M"),
        Item("close", "&Close", window.close, "Ctrl+W"),
    ]


def _unless(condition: Callable[[], object], reason: str) -> Callable[[], str]:
    return lambda: "" if condition() else reason


def _toggle(
    name: str, text: str, keys: str, is_on: Callable[[], bool], turn: Callable[[bool], None]
) -> Item:
    return Item(name, text, lambda: turn(not is_on()), keys, is_on)


def _tool(session: Session, name: str) -> Item:
    tool = TOOLS[name]
    choose = partial(session.set_tool, name)
    usable = _unless(lambda: tool.hint or session.study.measured, "This is for an opened table.")
    return Item(f"tool:{name}", tool.title, choose, tool.key, lambda: session.tool == name, usable)


def _tab(session: Session, tab: str, text: str, keys: str) -> Item:
    choose = partial(session.set_tab, tab)
    return Item(f"tab:{tab}", text, choose, keys, lambda: session.tab == tab)


def _file(window: Workspace, projects: Projects, recovery: Recovery) -> Entries:
    lost = _unless(lambda: recovery.orphans, "No unsaved work was left behind.")
    numeric = _unless(lambda: window.session.key == "classes", "This is for the classifier tabs.")

    def item(
        name: str, text: str, command: Callable[..., object], *more: Any, keys: str | Key = ""
    ) -> Item:
        return Item(name, text, partial(command, window, *more), keys)

    def recent_files() -> list[Item]:
        items = [
            Item(str(path), literal(path.name), partial(opening.open_file, projects, path))
            for path in recent()
        ]
        return items or [
            Item(
                "none", "None", list, disabled_reason=lambda: "No project or table has been opened."
            )
        ]

    def sample(name: str, command: Callable[[Projects, str], None]) -> Item:
        return Item(f"sample:{name}", name, partial(command, projects, name))

    samples: Entries = [sample(name, opening.open_sample) for name in SAMPLES]
    samples += [
        None,
        *(sample(name, opening.open_example) for name in opening.EXAMPLES),
    ]
    export: Entries = [
        Item("export-report", "Repor&t…", partial(reporting.export_report, projects)),
        item("export", "&Parameters…", exporting.export_parameters, keys="Ctrl+E"),
        Item(
            "export-logistic",
            "Parameters of &logistic regression…",
            partial(exporting.export_parameters, window, LogisticRegression.name),
            disabled_reason=numeric,
        ),
        None,
        item("export-data", "&Data…", exporting.export_data),
        item("export-predictions", "Data with p&redictions…", exporting.export_data, True),
        Item(
            "export-scores",
            "Data with discriminant &scores…",
            partial(exporting.export_scores, window),
            disabled_reason=numeric,
        ),
        item("score", "Predictions for &another table…", exporting.score_with_model),
        None,
        item("export-figure", "&Figure…", exporting.export_figure, keys="Ctrl+Shift+E"),
        item("copy-figure", "&Copy figure", exporting.copy_figure, keys="Ctrl+Shift+C"),
        item("copy-latex", "Copy the &working as LaTeX", exporting.copy_working),
    ]
    return [
        Item("blank", "&New blank canvas", partial(editing.blank, window.session), Key.New),
        Item("new", "New &project", projects.new, "Ctrl+Shift+N"),
        Item("open", "&Open…", partial(opening.choose_file, projects), Key.Open),
        Menu("Open &recent", recent_files),
        Menu("Open sa&mple", samples),
        Item(
            "open-folder", "Open a &folder of messages…", partial(opening.choose_folder, projects)
        ),
        item("open-test", "Open a &test file…", opening.open_test),
        None,
        Item("save", "&Save", projects.save, Key.Save),
        Item("save-as", "Save &as…", projects.save_as, "Ctrl+Shift+S"),
        Menu(
            "&Unsaved work",
            [
                Item("recover", "&Recover", recovery.recover, disabled_reason=lost),
                Item("discard-recovery", "&Discard", recovery.discard, disabled_reason=lost),
            ],
        ),
        None,
        Menu("&Export", export),
        item("score-saved", "S&core a table with saved parameters…", exporting.score_with_file),
        None,
        Item("quit", "&Quit", window.close, "Ctrl+Q"),
    ]


def _edit(window: Workspace, projects: Projects) -> Entries:
    session = window.session
    selected = _unless(lambda: len(session.selection), "No points are selected.")

    def travel(
        name: str, steps: Callable[[], tuple[str, ...]], run: Callable[[], None], keys: Key
    ) -> Item:
        def text() -> str:
            return " ".join([name, *steps()[-1:]])

        possible = _unless(lambda: steps() or session.live, f"There is nothing to {name.lower()}.")
        return Item(name.lower(), text, run, keys, disabled_reason=possible)

    def escape() -> None:
        if window.presenting and not session.live and not len(session.selection):
            window.present_mode(False)
        editing.escape(session)

    return [
        travel("Undo", lambda: session.undoable, session.undo, Key.Undo),
        travel("Redo", lambda: session.redoable, session.redo, Key.Redo),
        None,
        Item("copy", "&Copy", partial(exporting.copy_focused, window), Key.Copy),
        Item("paste", "&Paste a table…", partial(opening.paste, projects), Key.Paste),
        Item("select-all", "Select &all", partial(editing.select_all, session), Key.SelectAll),
        Item("escape", "Cancel or select &none", escape, "Esc"),
        Item(
            "delete",
            "&Delete or exclude selected",
            partial(editing.delete_selection, session),
            "Del; Backspace",
            disabled_reason=selected,
        ),
        Item(
            "relabel",
            "&Give selected the picked class",
            partial(editing.relabel_selection, session),
            "Ctrl+L",
            disabled_reason=selected,
        ),
        Item(
            "add",
            "Add a point at the p&robe, or the typed message",
            partial(editing.add_here, session),
            "Ctrl+Return; Ins",
        ),
        None,
        Menu("&Tool", [_tool(session, name) for name in TOOLS]),
        _toggle("snap", "&Snap to grid", "G", lambda: session.snap, session.set_snap),
    ]


def _data(window: Workspace) -> Entries:
    session = window.session
    two = _unless(lambda: len(session.study.schema.classes) == 2, "This needs exactly two classes.")
    fitted = _unless(
        lambda: session.key == "classes" and window.frame.results.classifier,
        "This needs a fitted classifier.",
    )
    known = _unless(lambda: session.study.settings.truth, "Draw from a model first.")
    some = _unless(lambda: len(session.study.points), "There are no points.")
    labelled = _unless(lambda: session.key != "regression", "This is for classifiers.")
    selected = _unless(lambda: session.study.schema.selection, "No variables were selected.")
    read = _unless(lambda: session.study.sources, "These data were not read from a file.")
    measured = _unless(lambda: session.study.measured, "These data did not come from a table.")
    tested = _unless(lambda: session.study.test, "There is no test file.")
    reload = partial(reloading.reload, window)
    locate = partial(reloading.locate, window)
    return [
        Item("reload", "&Reload", reload, "Ctrl+Shift+R", disabled_reason=read),
        Menu(
            "L&ocate",
            [
                Item("locate", "The &table…", locate, disabled_reason=measured),
                Item(
                    "locate-test", "The test &file…", partial(locate, True), disabled_reason=tested
                ),
            ],
        ),
        None,
        Item(
            "choose-best",
            "Choose the &best variables…",
            partial(choosing.choose_best, window),
            disabled_reason=lambda: unselectable(session.study),
        ),
        Item(
            "use-all",
            "&Use all variables",
            partial(choosing.use_all, window),
            disabled_reason=selected,
        ),
        None,
        Menu(
            "C&lass",
            [
                Item("add-class", "&Add class", partial(editing.add_class, session), "Ctrl+K"),
                Item(
                    "rename-class",
                    "Re&name class…",
                    partial(editing.rename_class, session, window),
                    "Ctrl+Shift+K",
                ),
                Item(
                    "remove-class",
                    "&Remove class and its points",
                    partial(editing.remove_class, session),
                ),
                Item(
                    "swap-classes",
                    "&Swap the positive class",
                    partial(editing.swap_classes, session),
                    disabled_reason=two,
                ),
            ],
        ),
        Menu(
            "&Pick class",
            [
                *(
                    Item(f"pick:{k}", f"Class {k + 1}", partial(session.pick, k), str(k + 1))
                    for k in range(9)
                ),
                Item("next-class", "The next class", partial(editing.next_class, session), "0"),
                Item("second-class", "An empty class", partial(editing.second_class, session)),
            ],
        ),
        None,
        Menu(
            "&Generate",
            [
                Item(f"generate:{name}", name, partial(opening.open_generated, window, name))
                for name in GENERATORS
            ],
        ),
        Item(
            "draw-sample",
            "&Draw a sample from this model",
            partial(opening.draw_sample, window),
            disabled_reason=fitted,
        ),
        Item(
            "draw-again",
            "Draw &again from the truth",
            partial(opening.draw_sample, window, True),
            "Ctrl+R",
            disabled_reason=known,
        ),
        None,
        Item(
            "show-errors",
            "Show the held-out &errors",
            window.drawer.show_held_out_errors,
            disabled_reason=labelled,
        ),
        Item("clear", "&Clear points", partial(editing.clear, session), disabled_reason=some),
        None,
        *_what_if(window),
    ]


def _what_if(window: Workspace) -> Entries:
    session = window.session
    changed = _unless(lambda: session.study.dataset.has_changes, "There are no what-if changes.")
    measured = _unless(lambda: session.study.measured, "These data did not come from a table.")
    excluded = _unless(lambda: session.study.dataset.excluded.any(), "No row is excluded.")

    def comparing() -> bool:
        return COMPARE in session.study.view.layers

    def compare() -> None:
        session.do("Compare", edits.toggle_layer(COMPARE))
        if comparing():
            window.inspector.reveal(COMPARISON.id)

    def listed(name: str, title: str) -> Item:
        show = partial(window.drawer.show_rows, title)
        return Item(f"show-rows:{name}", title, show, disabled_reason=measured)

    kinds = {state.name.lower(): title for state, title in STATES.items()} | {"changed": CHANGED}
    revert = partial(editing.revert, session)
    include = partial(editing.include_all, session)
    return [
        Menu("&Show rows", [listed(name, title) for name, title in kinds.items()]),
        Item("compare-measured", "Compare with the &measured fit", compare, "", comparing, changed),
        Item("revert", "Re&vert what-if changes", revert, disabled_reason=changed),
        Item("include-all", "&Include all excluded rows", include, disabled_reason=excluded),
    ]


def _view(window: Workspace) -> Entries:
    session = window.session
    canvas = window.canvas

    def mode(name: Any, text: str) -> Item:
        def disabled_reason() -> str:
            if session.key == "text":
                return "These views are for points."
            if name == "pairs":
                enough = has_pairs(session.study.schema)
                return "" if enough else "This needs three numeric features."
            recipe = session.study.schema.recipe
            if recipe.derived and name in ("surface", "both"):
                return "There is no surface for a model with derived terms."
            if session.study.has_dummy_axis and name in ("surface", "both"):
                return "This needs a number on the x axis."
            if session.key == "regression":
                return "This view is for classifiers." if name == "line" else ""
            if not number_places(recipe):
                return "This needs a feature that is a number."
            if name != "line" and len(number_places(recipe)) < 2:
                return "This needs two features that are numbers."
            return ""

        choose = partial(session.do, f"{text} view", edits.set_view(mode=name))
        return Item(
            f"mode:{name}",
            text,
            choose,
            "",
            lambda: window.frame.state.mode == name,
            disabled_reason,
        )

    def sections() -> Iterator[Item]:
        for section in window.inspector.sections:
            yield Item(section.id, section.title, partial(window.inspector.reveal, section.id))

    def is_read_out(name: str) -> bool:
        return name in session.study.view.readouts

    def flip_readout(name: str) -> None:
        others = tuple(other for other in session.study.view.readouts if other != name)
        chosen = others if is_read_out(name) else (*others, name)
        session.do("Readouts", edits.set_view(readouts=chosen))

    def chosen_readouts() -> Iterator[Item]:
        for name in readouts(window.frame):
            flip = partial(flip_readout, name)
            yield Item(name, literal(name), flip, checked=partial(is_read_out, name))

    def appearance(text: str, theme: Theme | None) -> Item:
        choose = partial(window.set_appearance, theme)
        return Item(f"theme:{text}", text, choose, checked=lambda: window.appearance is theme)

    def flip_presenting() -> None:
        window.present_mode(not window.presenting)

    return [
        *(
            _tab(session, name, tab.title, f"Ctrl+{i}")
            for i, (name, tab) in enumerate(TABS.items(), 1)
        ),
        None,
        *(mode(name, text) for name, text in MODES.items()),
        None,
        layer_menu(window),
        Menu("&Section", sections),
        Item(
            "layer:table",
            "&Table",
            partial(session.do, "Table", edits.toggle_layer("table")),
            "Ctrl+T",
            lambda: "table" in session.study.view.layers,
        ),
        None,
        Item("fit", "&Fit to data", canvas.fit_to_data, "Ctrl+0; F"),
        Item("zoom-in", "Zoom &in", partial(canvas.zoom, 1.25), "Ctrl++; Ctrl+="),
        Item("zoom-out", "Zoom &out", partial(canvas.zoom, 0.8), Key.ZoomOut),
        Menu(
            "Pa&n",
            [
                Item(f"pan:{way}", way, partial(canvas.pan, *by), f"Alt+{way}")
                for way, by in _WAYS.items()
            ],
        ),
        _toggle("square", "&Equal aspect", "Q", lambda: session.square, session.set_square),
        None,
        Item("present", "&Presenter mode", flip_presenting, "F5", lambda: window.presenting),
        Menu("&Readouts on the canvas", chosen_readouts, checklist=True),
        Menu(
            "&Appearance",
            [appearance("System", None), appearance("Light", LIGHT), appearance("Dark", DARK)],
        ),
    ]


def _lessons(window: Workspace, projects: Projects) -> Entries:
    session = window.session
    player = window.player
    playing = _unless(lambda: player.place, "No lesson is open.")
    own = _unless(lambda: session.lesson.steps, "Save a scene as a step first.")

    def course() -> Iterator[Item]:
        done = finished()
        for i, lesson in enumerate(shipped().values(), 1):
            start = partial(player.start, lesson)
            yield Item(
                lesson.title,
                f"{i}. {lesson.title}",
                start,
                checked=partial(done.__contains__, lesson.title),
            )

    def editor(add_step: bool) -> None:
        LessonEditor(window, session, add_step).open()

    def copy_lesson() -> None:
        assert player.place is not None
        editing.take_lesson(session, player.place.lesson)
        editor(False)

    step_keys = "Ctrl+Shift+M" if _on_mac() else "Ctrl+M"
    return [
        Menu("&Start a lesson", course),
        Item("step-on", "&Next step", player.forward, "PgDown", disabled_reason=playing),
        Item("step-back", "&Previous step", player.back, "PgUp", disabled_reason=playing),
        Item("leave-lesson", "&Leave the lesson", player.leave, disabled_reason=playing),
        None,
        Item("new-problem", "New p&roblem", partial(opening.open_problem, window)),
        None,
        Item("add-step", "Save this scene as a s&tep…", partial(editor, True), step_keys),
        Item("edit-lesson", "&Edit my lesson…", partial(editor, False)),
        Item("copy-lesson", "&Copy this lesson into mine…", copy_lesson, disabled_reason=playing),
        Item(
            "play-lesson",
            "Pla&y my lesson",
            lambda: player.start(session.lesson),
            disabled_reason=own,
        ),
        Item("share-lesson", "S&hare my lesson…", projects.share_lesson, disabled_reason=own),
    ]


def _help(window: Workspace, menus: list[Menu]) -> Entries:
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
