"""Corpora in: a table with a text column and a label column, or a folder for each class."""

from pathlib import Path

import numpy as np

from gauss_desktop.data.columns import Column, Conventions
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.tokens import UNSPACED
from gauss_desktop.document import drawn, what_if
from gauss_desktop.document.schema import Schema, named
from gauss_desktop.document.study import Study
from gauss_desktop.files import columns, disk, remarks
from gauss_desktop.files.importing import complete_rows, dataset_of
from gauss_desktop.files.table import Table
from gauss_desktop.limits import MAX_CLASSES
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, natural_order, quoted, tidy

_SYSTEM_FILES = ("desktop.ini", "thumbs.db", "__macosx", "icon\r")


def wordiest(table: Table, target: int) -> tuple[int, float]:
    """The other column with the most words to a cell, and how many that is."""
    word = rf"{UNSPACED}{{1,2}}|[\p{{L}}--{UNSPACED}]+"
    means = [0.0] * len(table.names)
    for j, kind in enumerate(table.kinds):
        if kind == "text" and j != target:
            words = table.text(j).head(500).fill_null("").str.count_matches(word)
            means[j] = float(words.to_numpy().mean())
    return int(np.argmax(means)), max(means)


def from_table(
    table: Table, target: int, features: list[int] | None, keep_unused: bool = True
) -> Study:
    """A study of one column of messages. See `make_study` for `keep_unused`."""
    if features is None:
        features = [wordiest(table, target)[0]]
    if len(features) != 1 or features[0] == target:
        raise Refusal("A text model needs one column of text, besides the target.")
    notes = list(table.notes)
    labels = columns.category_column(table, target)
    rows = complete_rows(table, [labels], notes)
    has_text = table.text(features[0]).is_not_null().to_numpy()
    written = np.bincount(labels.values[rows], has_text[rows])
    if not written.all():  # The usual cause is a message that runs over two lines.
        k = int(written.argmin())
        line = table.lines[(labels.values == k).argmax()]
        raise Refusal(
            f"Line {line:,} has the class {quoted(labels.levels[k])}, which never has any text."
        )
    notes += remarks.on_column(table, target, labels)
    notes += remarks.on_classes(table, labels, rows)
    read: dict[int, Column] = {target: labels}
    read[features[0]] = columns.message_column(table, features[0])
    dataset = dataset_of(table, read, keep_unused)
    recipe = Recipe.fit(dataset, [table.names[features[0]]])
    schema = Schema(
        table.title,
        recipe,
        labels.name,
        named(labels.levels),
        notes=tuple(notes),
        conventions=Conventions(table.missing),
    )
    return _with_words_counted(Study.of(schema, dataset))


def from_folders(folder: Path, encoding: str = "") -> Study:
    """Each subfolder is a class, and each file below it a message. Hidden ones are passed over."""

    def visible(path: Path) -> bool:
        parts = path.relative_to(folder).parts
        return not any(part.startswith(".") or part.lower() in _SYSTEM_FILES for part in parts)

    with disk.trying("read", folder):
        entries = [path for path in folder.iterdir() if visible(path)]
        folders = {tidy(path.name): path for path in entries if path.is_dir()}
        if not 2 <= len(folders) <= MAX_CLASSES:
            raise Refusal(
                f"{quoted(folder.name)} needs a folder for each class, "
                f"from 2 to {MAX_CLASSES} of them."
            )
        classes = natural_order(folders)
        files = [
            (k, path)
            for k in steps(range(len(classes)))
            for path in sorted(folders[classes[k]].rglob("*"))
            if path.is_file() and visible(path)
        ]
    texts = [disk.read_text(path, encoding) for _, path in steps(files)]
    study = drawn.messages(folder.resolve().name, texts, [k for k, _ in files], classes)
    if loose := len(entries) - len(folders):
        note = f"Passed over {count(loose, 'file')} outside the class folders."
        study = drawn.with_notes(study, note)
    return _with_words_counted(what_if.as_table(study))


def _with_words_counted(study: Study) -> Study:
    """Split the messages into words now, while the user is shown progress."""
    study.points.word_counts()
    return study
