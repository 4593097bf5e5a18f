"""A theme as Qt takes it: palette, style sheet, fonts and icons."""

from functools import cache
from string import Template

from PySide6.QtCore import QDir, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer

from gauss_desktop.locations import RESOURCES
from gauss_desktop.scenes.theme import DARK, LIGHT, Theme, mix

_NOTICE = "#e6b800"


def system_theme() -> Theme:
    return DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT


def style_sheet(theme: Theme) -> str:
    QDir.setSearchPaths("icons", [str(RESOURCES / "icons")])  # For url(icons:NAME).
    return Template((RESOURCES / "window.qss").read_text("utf-8")).substitute(
        paper=theme.paper,
        ink=theme.ink,
        muted=theme.muted,
        rule=theme.rule,
        wash=theme.wash,
        accent=theme.accent,
        glow=theme.tint(theme.accent, 0.12),
        faint=theme.tint(theme.muted, 0.55),
        notice=theme.tint(_NOTICE, 0.1),
        notice_edge=theme.tint(_NOTICE, 0.5),
        popup=theme.wash if theme.dark else theme.paper,
        popup_edge=theme.tint(theme.muted, 0.45),
        popup_hover=theme.tint(theme.accent, 0.28 if theme.dark else 0.12),
        shade="dark" if theme.dark else "light",
    )


def palette(theme: Theme) -> QPalette:
    result = QPalette(QColor(theme.wash), QColor(theme.paper))
    role = QPalette.ColorRole
    inked = (role.WindowText, role.Text, role.ButtonText, role.HighlightedText)
    for roles, value in (
        (inked, theme.ink),
        ((role.Window, role.Base), theme.paper),
        ((role.AlternateBase,), theme.wash),
        ((role.PlaceholderText,), theme.muted),
        ((role.Link, role.Accent), theme.accent),
        ((role.BrightText,), theme.alarm),
        ((role.Highlight,), mix(theme.paper, theme.accent, 0.25)),
    ):
        for each in roles:
            result.setColor(each, QColor(value))
    for each in inked:
        result.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.tint(theme.muted, 0.7)))
    return result


@cache
def font(size: float = 13, bold: bool = False) -> QFont:
    result = QFont(QGuiApplication.font())
    result.setPixelSize(round(size))
    result.setBold(bold)
    result.setFeature(QFont.Tag("tnum"), 1)  # Digits of one width do not jitter.
    return result


@cache
def colour(name: str) -> QColor:
    return QColor(name)


@cache
def icon(name: str, off: str, on: str = "") -> QIcon:
    source = (RESOURCES / "icons" / f"{name}.svg").read_text("utf-8")
    result = QIcon()
    for state, ink in ((QIcon.State.Off, off), (QIcon.State.On, on or off)):
        pixmap = QPixmap(80, 80)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(source.replace("currentColor", ink).encode()).render(painter)
        result.addPixmap(pixmap, QIcon.Mode.Normal, state)
    return result
