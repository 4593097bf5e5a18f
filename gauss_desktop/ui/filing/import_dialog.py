"""Open a table as a study: choose its target and features beside the preview."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QListWidget, QPushButton, QVBoxLayout, QWidget

from gauss_desktop.files import corpus, guesses
from gauss_desktop.files.importing import make_study
from gauss_desktop.files.table import Table
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.filing.table_dialog import TableDialog, combo
from gauss_desktop.words import count

_KINDS = {
    "classes": "Classes",
    "regression": "A number (regression)",
    "text": "Classes of text messages",
}
_QUICK_CELLS = 300_000  # Larger tables have their gaps counted on opening.
_CHECKED = Qt.CheckState.Checked


class ImportDialog(TableDialog):
    """`kind` is that of the study on screen, which settles doubtful cases."""

    def __init__(self, parent: QWidget, source: Path | str, kind: str) -> None:
        super().__init__(parent, source, self._make)
        self._preferred = kind
        self.target = QComboBox()
        self.kind = combo(_KINDS)
        self.identifier = QComboBox()
        self.features = QListWidget()
        side = QVBoxLayout()
        picks = QHBoxLayout()
        fields = {
            "Target": self.target,
            "The target is": self.kind,
            "Row names": self.identifier,
            "Features": self.features,
        }
        for text, widget in fields.items():
            widget.setAccessibleName(text)
            widget.setFixedWidth(250)
            side.addWidget(Label(text, muted=True))
            side.addWidget(widget)
        for text, pick in (("The usual", self._usual_features), ("None", list)):
            button = QPushButton(text)
            button.setAutoDefault(False)
            button.clicked.connect(lambda _=False, pick=pick: self.tick(pick()))
            picks.addWidget(button)
        side.addLayout(picks)
        side.setSpacing(4)
        self.middle.insertLayout(0, side)
        self.target.activated.connect(self._choose_target)
        self.kind.activated.connect(lambda: self.tick(self._usual_features()))
        self.identifier.activated.connect(self.describe)
        self.features.itemChanged.connect(self.describe)

    def fill(self, table: Table) -> None:
        names = [clipped(name, 40) for name in table.names]
        for widget, items in (
            (self.target, names),
            (self.identifier, ["None", *names]),
            (
                self.features,
                [
                    name if kind == "number" else f"{name}  ({kind})"
                    for name, kind in zip(names, table.kinds, strict=True)
                ],
            ),
        ):
            widget.clear()
            widget.addItems(items)
        self.target.setCurrentIndex(guesses.likely_target(table, self._preferred == "regression"))
        self.identifier.setCurrentIndex(
            next((j + 1 for j in range(len(names)) if guesses.looks_like_id(table, j)), 0)
        )
        self._choose_target()

    def _choose_target(self) -> None:
        if (table := self.table) is None:
            return
        target = self.target.currentIndex()
        numeric = table.kinds[target] == "number"
        words = corpus.wordiest(table, target)[1]
        kind = "classes"
        if words >= 1 if self._preferred == "text" else words >= 3 and not self._numeric_features():
            kind = "text"
        elif guesses.looks_continuous(table, target) or (
            numeric and self._preferred == "regression"
        ):
            kind = "regression"
        self.kind.setCurrentIndex(list(_KINDS).index(kind))
        for j in range(self.features.count()):
            self.features.item(j).setHidden(j == target)
        self.tick(self._usual_features())

    def _numeric_features(self) -> list[int]:
        assert self.table is not None
        return guesses.default_features(self.table, self.target.currentIndex())

    def _usual_features(self) -> list[int]:
        if self.table is None:
            return []
        if self.kind.currentData() == "text":
            return [corpus.wordiest(self.table, self.target.currentIndex())[0]]
        return self._numeric_features()

    def tick(self, chosen: list[int]) -> None:
        self.features.blockSignals(True)
        for j in range(self.features.count()):
            self.features.item(j).setCheckState(
                _CHECKED if j in chosen else Qt.CheckState.Unchecked
            )
        self.features.blockSignals(False)
        self.describe()

    def _chosen(self) -> list[int]:
        ticked = (
            j
            for j in range(self.features.count())
            if self.features.item(j).checkState() == _CHECKED
        )
        return [j for j in ticked if j != self.target.currentIndex()]

    def describe(self) -> None:
        if (table := self.table) is None:
            return
        chosen = self._chosen()
        roles = {
            self.identifier.currentIndex() - 1: "row names",
            **dict.fromkeys(chosen, "feature"),
        }
        roles[self.target.currentIndex()] = "target"
        self.head(
            [
                f"{clipped(name, 24)}\n{roles.get(j, 'not used')}"
                for j, name in enumerate(table.names)
            ]
        )
        summary = f"{count(len(table), 'row')}, {count(len(chosen), 'feature')}."
        used = [*chosen, self.target.currentIndex()]
        if len(table) * len(used) <= _QUICK_CELLS and self.kind.currentData() != "text":
            skipped = int(np.any([table.gaps(j) for j in used], axis=0).sum())
            if skipped:
                summary += f" {count(skipped, 'row')} with a gap will be skipped."
        self.say(" ".join([summary, *table.notes]) if chosen else "Tick at least one feature.")
        self.ok.setEnabled(bool(chosen))

    def _make(self, table: Table) -> Callable[[], object]:
        target = self.target.currentIndex()
        kind = self.kind.currentData()
        names = self.identifier.currentIndex() - 1
        if kind == "text":
            return partial(corpus.from_table, table, target, self._chosen())
        identifier = None if names < 0 else names
        return partial(make_study, table, target, self._chosen(), kind == "regression", identifier)
