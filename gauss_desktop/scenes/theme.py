"""Colours and marker shapes. Colours are "#rrggbb", or "#aarrggbb" with opacity."""

import colorsys
from dataclasses import dataclass
from functools import lru_cache

# Okabe and Ito's colours, then Paul Tol's.
_COLOURS = (
    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#cfc02a", "#6b6b6b",
    "#882255", "#5b4bb8", "#7a8a2a", "#44aa99",
)  # fmt: skip
SHAPES = (
    "circle", "up", "square", "diamond", "down", "star", "cross", "pentagon", "left", "right",
    "hexagon",
)  # fmt: skip


@dataclass(frozen=True, slots=True, eq=False)
class Theme:
    paper: str
    ink: str
    muted: str
    rule: str
    wash: str
    accent: str
    alarm: str
    dark: bool

    def colour(self, style: int) -> str:
        base = _class_colour(style)
        return mix(base, "#ffffff", 0.18) if self.dark else base

    def tint(self, colour: str, strength: float) -> str:
        return mix(self.paper, colour, strength)


LIGHT = Theme("#ffffff", "#1c2130", "#667080", "#dde1e7", "#f4f6f8", "#2456d6", "#c62828", False)
DARK = Theme("#191c22", "#e8ebf0", "#9aa4b2", "#353b46", "#242830", "#7aa5ff", "#ff7b72", True)


@lru_cache(256)
def _class_colour(style: int) -> str:
    if style < len(_COLOURS):
        return _COLOURS[style]
    return _hex(*(255 * c for c in colorsys.hls_to_rgb(style * 0.618 % 1, 0.45, 0.6)))


def shape(style: int) -> str:
    return SHAPES[style % len(SHAPES)]


@lru_cache(4096)
def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[-6:])
    return red, green, blue


@lru_cache(4096)
def mix(first: str, second: str, share: float) -> str:
    return _hex(*(a + (b - a) * share for a, b in zip(rgb(first), rgb(second), strict=True)))


@lru_cache(4096)
def faded(colour: str, opacity: float) -> str:
    return f"#{round(255 * opacity):02x}{colour[-6:]}"


def _hex(*channels: float) -> str:
    return "#" + bytes(round(c) for c in channels).hex()
