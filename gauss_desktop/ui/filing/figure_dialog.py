"""The Export figure dialog: titles, size and format, beside a preview."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import msgspec
from PySide6.QtCore import QRectF, QSettings, QSignalBlocker, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QSizePolicy,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.scenes.theme import DARK, LIGHT, Theme
from gauss_desktop.ui.canvas import figure
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.filing.figure_sizes import FigureSize, presets
from gauss_desktop.ui.jobs import timer
from gauss_desktop.ui.placement import size_dialog
from gauss_desktop.ui.style import colour

# Composes the figure in a theme, off the UI thread, and hands it on. The widget shows progress.
Compose = Callable[[QWidget, Theme, Callable[[figure.Figure], None]], None]

_CUSTOM = "Custom"
_DECIMALS = {"px": 0, "mm": 1, "in": 2}
_THEMES = {"Light": LIGHT, "Dark": DARK}
_MARGIN = 14


class Preview(QWidget):
    """A figure as large as fits, drawn by the code that exports it."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.image = QImage()
        self._theme = theme
        self._figure: figure.Figure | None = None
        self._redraw = timer(self, 60, self._draw)  # Once for a burst of typing or resizing.
        self.setAccessibleName("Preview of the figure")
        self.setMinimumSize(320, 240)

    def present(self, made: figure.Figure | None) -> None:
        self._figure = made
        self._redraw.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(self._theme.rule))
            if not self.image.isNull():
                place = QRectF()
                place.setSize(self.image.deviceIndependentSize())
                place.moveCenter(QRectF(self.rect()).center())
                painter.drawImage(place.topLeft().toPoint(), self.image)

    def _draw(self) -> None:
        self.image = QImage()
        if self._figure:
            ratio = self.devicePixelRatioF()
            room = QSizeF(self.size() - QSize(2 * _MARGIN, 2 * _MARGIN)) * ratio
            pixels = self._figure.size.scaled(room.toSize(), Qt.AspectRatioMode.KeepAspectRatio)
            self.image = figure.image(self._figure, pixels.expandedTo(QSize(1, 1)))
            self.image.setDevicePixelRatio(ratio)
        self.update()


class FigureDialog(QDialog):
    """`first` is the canvas as it stands. Once accepted, `chosen` and `page` say what to write."""

    def __init__(self, parent: QWidget, first: figure.Figure, compose: Compose) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export figure")
        self._composed = first
        self._compose = compose
        self._presets = presets(first.size)
        self.page = next(iter(self._presets.values()))[0]
        self.preview = Preview(first.frame.state.theme)
        self.title = _text_field("None")
        own_x, own_y = figure.axis_titles(first)
        self.x_title = _text_field(own_x)
        self.y_title = _text_field(own_y)
        self.preset = _combo([*self._presets, _CUSTOM])
        self.unit = _combo(list(_DECIMALS))
        self.unit.setAccessibleName("Unit of width and height")
        self.across = _length_field("Width")
        self.down = _length_field("Height")
        self.text = _whole_field(5, 48, " pt")
        self.dpi = _whole_field(72, 1200, " dpi")
        self.colours = _combo(list(_THEMES))
        self.colours.setCurrentText("Dark" if first.frame.state.theme.dark else "Light")
        self.format = _combo(list(figure.FORMATS.values()))
        self.format.setCurrentText(str(QSettings().value("figure format", "")))
        self.note = Label(muted=True, wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.save = buttons.addButton("Save…", QDialogButtonBox.ButtonRole.AcceptRole)
        self.save.setDefault(True)
        self._lay_out(buttons)
        size_dialog(self, 1040, 540)

        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        for field in (self.title, self.x_title, self.y_title):
            field.textChanged.connect(self._present)
        for length in (self.across, self.down):
            length.valueChanged.connect(self._read_lengths)
        self.text.valueChanged.connect(self._read_text_size)
        self.dpi.valueChanged.connect(self._read_resolution)
        self.unit.currentTextChanged.connect(self._show_lengths)
        self.preset.currentTextChanged.connect(self._use_preset)
        self.colours.currentTextChanged.connect(self._recolour)
        self.format.currentTextChanged.connect(self._present)
        self._restore()

    @property
    def suffix(self) -> str:
        return list(figure.FORMATS)[self.format.currentIndex()]

    @property
    def chosen(self) -> figure.Figure:
        options = figure.Options(self.title.text(), self.x_title.text(), self.y_title.text())
        return replace(self._composed, size=self.page.layout, options=options)

    def accept(self) -> None:
        settings = QSettings()
        settings.setValue("figure format", self.format.currentText())
        settings.setValue("figure size", self.preset.currentText())
        settings.setValue("figure unit", self.unit.currentText())
        settings.setValue("figure page", msgspec.json.encode(self.page).decode())
        super().accept()

    def _restore(self) -> None:
        """Start from the size that was last exported, so that a set of figures matches."""
        settings = QSettings()
        name = str(settings.value("figure size", ""))
        if name == _CUSTOM:
            with suppress(msgspec.DecodeError):
                self.page = msgspec.json.decode(str(settings.value("figure page")), type=FigureSize)
            self.unit.setCurrentText(str(settings.value("figure unit", "")))
        self.preset.setCurrentText(name)
        self._use_preset()

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        lengths = QHBoxLayout()
        for part in (self.across, Label("×"), self.down, self.unit):
            lengths.addWidget(part)
        form = QFormLayout()
        form.setVerticalSpacing(8)
        form.addRow("&Title", self.title)
        for text, field in (("&x axis", self.x_title), ("&y axis", self.y_title)):
            form.addRow(text, field)
            form.setRowVisible(field, bool(field.placeholderText()))
        form.addRow("Si&ze", self.preset)
        form.addRow("", lengths)
        form.addRow("T&ext", self.text)
        form.addRow("&Resolution", self.dpi)
        form.addRow("C&olours", self.colours)
        form.addRow("&Format", self.format)
        # Or a long note would widen the column, and move the preview.
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        side = QVBoxLayout()
        side.addLayout(form)
        side.addSpacing(6)
        side.addWidget(self.note, 1)
        side.addWidget(buttons)
        whole = QHBoxLayout(self)
        whole.setSpacing(_MARGIN)
        whole.addWidget(self.preview, 1)
        whole.addLayout(side)

    def _use_preset(self) -> None:
        if self.preset.currentText() != _CUSTOM:
            self.page, unit = self._presets[self.preset.currentText()]
            self.unit.setCurrentText(unit)
        for box, value in ((self.text, self.page.text), (self.dpi, self.page.dpi)):
            with QSignalBlocker(box):
                box.setValue(value)
        self._show_lengths()
        self._present()

    def _show_lengths(self) -> None:
        unit = self.unit.currentText()
        per_inch = self.page.per_inch(unit)
        for field, inches in ((self.across, self.page.width), (self.down, self.page.height)):
            with QSignalBlocker(field):
                field.setDecimals(_DECIMALS[unit])
                field.setValue(inches * per_inch)

    def _read_lengths(self) -> None:
        per_inch = self.page.per_inch(self.unit.currentText())
        width = self.across.value() / per_inch
        height = self.down.value() / per_inch
        self._customise(replace(self.page, width=width, height=height))

    def _read_text_size(self) -> None:
        self._customise(replace(self.page, text=self.text.value()))

    def _read_resolution(self) -> None:
        """The size on the page stays, so the number of pixels changes."""
        self._customise(replace(self.page, dpi=self.dpi.value()))
        self._show_lengths()

    def _customise(self, page: FigureSize) -> None:
        self.page = page
        with QSignalBlocker(self.preset):
            self.preset.setCurrentText(_CUSTOM)
        self._present()

    def _recolour(self, name: str) -> None:
        def use(made: figure.Figure) -> None:
            self._composed = made
            self._present()

        self._compose(self, _THEMES[name], use)

    def _present(self) -> None:
        problem = self.page.problem()
        self.note.setText(problem or self._description())
        self.save.setEnabled(not problem)
        self.preview.present(None if problem else self.chosen)

    def _description(self) -> str:
        page = self.page
        millimetres = page.per_inch("mm")
        printed = f"{page.width * millimetres:.0f} × {page.height * millimetres:.0f} mm"
        if self.suffix == ".png":
            return f"{page.pixels.width():,} × {page.pixels.height():,} pixels, or {printed}."
        return f"{printed}. Lines and text are vectors, and shading is at {page.dpi} dpi."


def _text_field(placeholder: str) -> QLineEdit:
    field = QLineEdit()
    field.setObjectName("text")
    field.setPlaceholderText(placeholder)
    return field


def _combo(texts: list[str]) -> QComboBox:
    box = QComboBox()
    box.addItems(texts)
    return box


def _length_field(name: str) -> QDoubleSpinBox:
    field = QDoubleSpinBox()
    field.setAccessibleName(name)
    field.setRange(0, 99_999)
    field.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
    field.setFixedWidth(68)
    return field


def _whole_field(least: int, most: int, suffix: str) -> QSpinBox:
    field = QSpinBox()
    field.setRange(least, most)
    field.setSuffix(suffix)
    field.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    return field
