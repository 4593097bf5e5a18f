"""The Data menu."""

from functools import partial

from gauss_desktop.document import edits
from gauss_desktop.document.generators import GENERATORS
from gauss_desktop.scenes.measured import COMPARE
from gauss_desktop.scenes.row_filters import CHANGED, STATES
from gauss_desktop.scenes.sections.selection import unselectable
from gauss_desktop.scenes.sections.what_if import COMPARISON
from gauss_desktop.ui import choosing, editing
from gauss_desktop.ui.filing import opening, reloading
from gauss_desktop.ui.menu_table.items import occasional, unless
from gauss_desktop.ui.menus import Entries, Item, Menu
from gauss_desktop.ui.workspace import Workspace


def data_menu(window: Workspace) -> Entries:
    session = window.session
    two = unless(lambda: len(session.study.schema.classes) == 2, "This needs exactly two classes.")
    fitted = unless(
        lambda: session.key == "classes" and window.frame.results.classifier,
        "This needs a fitted classifier.",
    )
    known = unless(lambda: session.study.settings.truth, "Draw from a model first.")
    some = unless(lambda: len(session.study.points), "There are no points.")
    selected = unless(lambda: session.study.schema.selection, "No variables were selected.")
    read = unless(lambda: session.study.sources, "These data were not read from a file.")
    measured = unless(lambda: session.study.measured, "These data did not come from a table.")
    tested = unless(lambda: session.study.test, "There is no test file.")
    reload = partial(reloading.reload, window)
    locate = partial(reloading.locate, window)
    return [
        *occasional(
            Item("reload", "&Reload", reload, "Ctrl+Shift+R", disabled_reason=read),
            Item("locate", "L&ocate the table…", locate, disabled_reason=measured),
            Item(
                "locate-test",
                "Locate the test &file…",
                partial(locate, True),
                disabled_reason=tested,
            ),
        ),
        Item("open-test", "Open a &test file…", partial(opening.open_test, window)),
        None,
        *occasional(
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
            "Pick class",
            [
                *(
                    Item(f"pick:{k}", f"Class {k + 1}", partial(session.pick, k), str(k + 1))
                    for k in range(9)
                ),
                Item("next-class", "The next class", partial(editing.next_class, session), "0"),
                Item("second-class", "An empty class", partial(editing.second_class, session)),
            ],
            listed=False,
        ),
        Menu(
            "&Generate",
            [
                Item(f"generate:{name}", name, partial(opening.open_generated, window, name))
                for name in GENERATORS
            ],
        ),
        *occasional(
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
        ),
        Item("clear", "&Clear points", partial(editing.clear, session), disabled_reason=some),
        None,
        *_what_if(window),
        Menu("Show rows", _listings(window), listed=False),
    ]


def _what_if(window: Workspace) -> list[Item]:
    session = window.session
    changed = unless(lambda: session.study.dataset.has_changes, "There are no what-if changes.")
    excluded = unless(lambda: session.study.dataset.excluded.any(), "No row is excluded.")

    def comparing() -> bool:
        return COMPARE in session.study.view.layers

    def compare() -> None:
        session.do("Compare", edits.toggle_layer(COMPARE))
        if comparing():
            window.inspector.reveal(COMPARISON.id)

    revert = partial(editing.revert, session)
    include = partial(editing.include_all, session)
    return occasional(
        Item("compare-measured", "Compare with the &measured fit", compare, "", comparing, changed),
        Item("revert", "Re&vert what-if changes", revert, disabled_reason=changed),
        Item("include-all", "&Include all excluded rows", include, disabled_reason=excluded),
    )


def _listings(window: Workspace) -> list[Item]:
    session = window.session
    measured = unless(lambda: session.study.measured, "These data did not come from a table.")
    labelled = unless(lambda: session.key != "regression", "This is for classifiers.")

    def listed(name: str, title: str) -> Item:
        show = partial(window.drawer.show_rows, title)
        return Item(f"show-rows:{name}", title, show, disabled_reason=measured)

    kinds = {state.name.lower(): title for state, title in STATES.items()} | {"changed": CHANGED}
    errors = window.drawer.show_held_out_errors
    return [
        *(listed(name, title) for name, title in kinds.items()),
        Item("show-errors", "Held-out errors", errors, disabled_reason=labelled),
    ]
