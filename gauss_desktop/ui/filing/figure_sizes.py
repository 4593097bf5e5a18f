"""The size of an exported figure on the page, and what that comes to in pixels."""

from dataclasses import dataclass

from PySide6.QtCore import QSize

MAX_PIXELS = 8000
_MM = 25.4  # To an inch.
_TEXT_PIXELS = 12  # The height of an axis title, in the pixels that plots are laid out in.
_SMALLEST_LAYOUT = QSize(240, 180)


@dataclass(frozen=True, slots=True)
class FigureSize:
    """`width` and `height` are in inches, `text` is in points, and `dpi` is that of the images."""

    width: float
    height: float
    text: int
    dpi: int

    @property
    def layout_dpi(self) -> int:
        """How many of the layout's pixels make an inch, for its text to have the size asked for."""
        return round(_TEXT_PIXELS * 72 / self.text)

    @property
    def layout(self) -> QSize:
        return self._at(self.layout_dpi)

    @property
    def pixels(self) -> QSize:
        return self._at(self.dpi)

    def per_inch(self, unit: str) -> float:
        return {"mm": _MM, "in": 1, "px": self.dpi}[unit]

    def problem(self) -> str:
        """Why a figure of this size cannot be drawn, if it cannot."""
        if max(self.pixels.width(), self.pixels.height()) > MAX_PIXELS:
            return f"That is over {MAX_PIXELS:,} pixels a side. Lower the size or the resolution."
        if max(self.layout.width(), self.layout.height()) > MAX_PIXELS:
            return "The text is too small for a figure of this size."
        if self.layout.expandedTo(_SMALLEST_LAYOUT) != self.layout:
            return "The text leaves no room for the plot. Make it smaller, or the figure larger."
        return ""

    def _at(self, dpi: int) -> QSize:
        return QSize(round(self.width * dpi), round(self.height * dpi))


def presets(canvas: QSize) -> dict[str, tuple[FigureSize, str]]:
    """The usual sizes by name, each with the unit in which it is usually given."""
    return {
        "As on screen": (FigureSize(canvas.width() / 96, canvas.height() / 96, 9, 192), "px"),
        "Slide, 16:9": (FigureSize(40 / 3, 7.5, 18, 144), "px"),
        "Slide, 4:3": (FigureSize(10, 7.5, 18, 144), "px"),
        "Half a slide": (FigureSize(6.25, 5.625, 16, 192), "px"),
        "Journal, one column": (FigureSize(85 / _MM, 75 / _MM, 7, 600), "mm"),
        "Journal, two columns": (FigureSize(175 / _MM, 110 / _MM, 8, 600), "mm"),
    }
