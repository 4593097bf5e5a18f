"""Corpora in: a table with a text column and a label column, or a folder for each class."""

from pathlib import Path

import numpy as np

from gauss_desktop.document.corpus import make_corpus
from gauss_desktop.document.study import MAX_CLASSES, Schema, Study, named
from gauss_desktop.files import disk
from gauss_desktop.files.columns import complete_rows, lookalikes
from gauss_desktop.files.table import Table
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, natural_order, quoted, tidy


def wordiest(table: Table, target: int) -> tuple[int, float]:
    """The other column with the most words to a cell, and how many that is."""
    means = [
        float(
            np.mean(cells.head(500).cast(str).fill_null("").str.count_matches(r"\p{L}+").to_numpy())
        )
        * (j != target)
        for j, cells in enumerate(table.cells)
    ]
    return int(np.argmax(means)), max(means)


def texts_of(table: Table, j: int) -> list[str]:
    """An empty cell is an empty message, not a gap."""
    return table.text(j).fill_null("").to_list()


def from_table(table: Table, target: int, features: list[int] | None) -> Study:
    if features is None:
        features = [wordiest(table, target)[0]]
    if len(features) != 1 or features[0] == target:
        raise Refusal("A text model needs one column of text, besides the target.")
    notes = list(table.notes)
    classes, labels = table.labels(target, MAX_CLASSES)
    rows = complete_rows(table, {target: labels < 0}, notes)
    texts = texts_of(table, features[0])
    written = np.bincount(labels[rows], table.text(features[0]).is_not_null().to_numpy()[rows])
    if not written.all():  # The usual cause is a message that runs over two lines.
        k = int(written.argmin())
        line = table.lines[(labels == k).argmax()]
        raise Refusal(
            f"Line {line:,} has the class {quoted(classes[k])}, which never has any text."
        )
    notes += lookalikes(table.names[target], classes)
    schema = Schema(
        table.title,
        (table.names[features[0]],),
        table.names[target],
        named(classes),
        notes=tuple(notes),
    )
    return _counted(make_corpus(schema, [texts[i] for i in rows.tolist()], labels[rows]))


def from_folders(folder: Path, encoding: str = "") -> Study:
    """Each subfolder is a class, and each file below it a message. Hidden ones are passed over."""

    def visible(path: Path) -> bool:
        return not any(part.startswith(".") for part in path.relative_to(folder).parts)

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
    loose = len(entries) - len(folders)
    notes = (f"Passed over {count(loose, 'file')} outside the class folders.",) * bool(loose)
    schema = Schema(folder.resolve().name, ("text",), "class", named(classes), notes=notes)
    return _counted(make_corpus(schema, texts, [k for k, _ in files]))


def _counted(study: Study) -> Study:
    """Split the texts into words now, while the user is shown progress."""
    assert study.library is not None
    study.library.tally(study.points)
    return study
