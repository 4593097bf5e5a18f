"""The steps of a lesson as thumbnails, which can be dragged into another order."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QMouseEvent
from PySide6.QtWidgets import QListWidget

from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.teaching.drafts import StepDraft
from gauss_desktop.ui.style import font
from gauss_desktop.ui.teaching.editor.thumbnails import Thumbnails


class StepList(QListWidget):
    dragged = Signal(int)  # The row to which the current step is to move.

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("contents")
        self.setAccessibleName("Steps")
        self.setIconSize(QSize(88, 55))
        self.setFont(font(12))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def present(
        self, drafts: Sequence[StepDraft], row: int, pictures: Thumbnails, warned: set[StepDraft]
    ) -> None:
        self.blockSignals(True)
        while self.count() > len(drafts):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(drafts) - self.count()))
        for i, draft in enumerate(drafts):
            kind = "Note" if draft.kind == "none" else draft.kind.capitalize()
            words = clipped(" ".join(draft.note.split()) or draft.scene.study.schema.title, 60)
            icon = QIcon()
            for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):  # Or else Qt tints it.
                icon.addPixmap(pictures.picture(draft.scene), mode)
            self.item(i).setText(f"{i + 1}. {kind}{'  ⚠' if draft in warned else ''}\n{words}")
            self.item(i).setIcon(icon)
        self.setCurrentRow(row)
        self.blockSignals(False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            row = self.indexAt(event.position().toPoint()).row()
            if row not in (-1, self.currentRow()):
                self.dragged.emit(row)
        else:
            super().mouseMoveEvent(event)
