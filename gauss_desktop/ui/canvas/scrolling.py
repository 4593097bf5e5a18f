"""Telling two fingers on a touchpad from a mouse wheel, since Qt reports both as a wheel."""

import math

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent

from gauss_desktop.numerics.arrays import Floats

_NOTCH = 120  # Of an angle, for one click of a wheel.
_FINEST = 15  # A smooth wheel sends multiples of an eighth of a click.
_PIXELS_PER_NOTCH = 60
_PAUSE = 300  # Milliseconds after which the next event may be from another device.


class Scrolling:
    """macOS and Wayland give a touchpad's events a phase. Elsewhere only their steps show it."""

    def __init__(self) -> None:
        self._fingers_until = -math.inf

    def pan(self, event: QWheelEvent) -> Floats | None:
        """The pixels that two fingers have moved by, or None if the event asks for a zoom."""
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:  # Windows's form of a pinch.
            return None
        angle = event.angleDelta()
        if event.phase() == Qt.ScrollPhase.NoScrollPhase:
            uneven = angle.x() != 0 or angle.y() % _FINEST != 0
            if not uneven and event.timestamp() >= self._fingers_until:
                return None
            self._fingers_until = event.timestamp() + _PAUSE
        if not (pixels := event.pixelDelta()).isNull():
            return np.array([pixels.x(), pixels.y()], float)
        return np.array([_PIXELS_PER_NOTCH / _NOTCH * step for step in (angle.x(), angle.y())])


def zoom_factor(event: QWheelEvent) -> float:
    return float(1.2 ** (event.angleDelta().y() / _NOTCH))
