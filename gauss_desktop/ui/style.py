"""A theme as Qt takes it: palette, style sheet, fonts and icons."""

import html
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer

from gauss_desktop.locations import RESOURCES
from gauss_desktop.scenes.theme import DARK, LIGHT, Theme, mix

_SHEET = """
QMenuBar {{ border-bottom: 1px solid {rule}; padding: 2px 4px; }}
QMenuBar::item {{ padding: 4px 10px; background: transparent; border-radius: 4px; }}
QMenuBar::item:selected {{ background: {glow}; }}
QStatusBar {{ border-top: 1px solid {rule}; }}
QStatusBar::item {{ border: none; }}
QStatusBar QLabel {{ padding: 2px 8px; }}
QToolTip {{ color: {ink}; background: {paper}; border: 1px solid {rule}; padding: 3px; }}
QToolBar {{ border: none; spacing: 6px; padding: 0; }}
QTabBar#tabs::tab {{ font-size: 15px; color: {muted}; background: transparent; padding: 10px 2px 8px;
    margin: 0 14px; border: none; border-bottom: 3px solid transparent; }}
QTabBar#tabs::tab:hover {{ color: {ink}; }}
QTabBar#tabs::tab:selected {{ color: {accent}; border-bottom-color: {accent}; }}
QPushButton {{ border: 1px solid {rule}; border-radius: 5px; padding: 4px 12px; background: {paper}; }}
QPushButton:hover, QPushButton:focus {{ border-color: {accent}; outline: none; }}
QPushButton:checked {{ color: {accent}; background: {glow}; border-color: {glow}; }}
QPushButton:disabled {{ color: {faint}; }}
QPushButton#primary, QDialog QPushButton:default {{ color: {paper}; background: {accent};
    border-color: {accent}; font-weight: bold; padding: 4px 18px; }}
QDialog QPushButton:default:disabled {{ background: {rule}; border-color: {rule}; color: {muted}; }}
QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 3px 5px; }}
QToolButton:hover {{ background: {wash}; }}
QToolButton:focus {{ border-color: {accent}; }}
QToolButton::menu-indicator {{ image: none; }}
QToolButton#tool {{ font-size: 10px; color: {muted}; padding: 5px 0 3px; }}
QToolButton#tool:checked {{ color: {accent}; background: {glow}; }}
QToolButton#chip {{ border-color: {rule}; padding: 2px 7px; }}
QToolButton#chip:checked {{ border-color: {accent}; background: {glow}; }}
QToolButton#link {{ color: {accent}; }}
QToolButton#quiet {{ color: {muted}; }}
QToolButton#choice {{ padding: 1px 2px; }}
QToolButton#heading {{ font-weight: bold; padding: 5px 0; margin-left: -6px; }}
QToolButton#heading:hover {{ background: transparent; color: {accent}; }}
QLineEdit#figure {{ border: 1px solid {wash}; border-radius: 3px; background: {wash}; padding: 0 2px; }}
QLineEdit#figure:focus {{ border-color: {accent}; background: {paper}; }}
QSlider {{ min-height: 18px; }}
QSlider::groove {{ height: 4px; border-radius: 2px; background: {rule}; }}
QSlider::handle {{ width: 10px; margin: -5px 0; border: 2px solid {accent}; border-radius: 7px;
    background: {paper}; }}
QSlider::handle:focus {{ background: {accent}; }}
QSlider::handle:disabled {{ border-color: {faint}; }}
QScrollArea#inspector {{ border: none; border-left: 1px solid {rule}; border-top: 1px solid {rule}; }}
QScrollArea#inspector QScrollBar {{ width: 8px; background: {paper}; border: none; }}
QScrollArea#inspector QScrollBar::handle {{ background: {rule}; border-radius: 3px; margin: 1px;
    min-height: 30px; }}
QScrollArea#inspector QScrollBar::handle:disabled {{ background: {paper}; }}
QScrollArea#inspector QScrollBar::add-line, QScrollArea#inspector QScrollBar::sub-line,
QScrollArea#inspector QScrollBar::add-page, QScrollArea#inspector QScrollBar::sub-page {{
    height: 0; background: none; }}
QFrame#rule {{ background: {rule}; }}
QFrame#banner {{ background: {notice}; border: 1px solid {notice_edge}; border-radius: 6px; }}
"""


def system_theme() -> Theme:
    return DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT


def style_sheet(theme: Theme) -> str:
    return _SHEET.format(
        paper=theme.paper, ink=theme.ink, muted=theme.muted, rule=theme.rule, wash=theme.wash,
        accent=theme.accent, glow=theme.tint(theme.accent, 0.12),
        faint=theme.tint(theme.muted, 0.55),
        notice=theme.tint("#e6b800", 0.1), notice_edge=theme.tint("#e6b800", 0.5),
    )  # fmt: skip


def palette(theme: Theme) -> QPalette:
    result, role = QPalette(QColor(theme.wash), QColor(theme.paper)), QPalette.ColorRole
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
    source, result = (RESOURCES / "icons" / f"{name}.svg").read_text("utf-8"), QIcon()
    for state, ink in ((QIcon.State.Off, off), (QIcon.State.On, on or off)):
        pixmap = QPixmap(80, 80)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(source.replace("currentColor", ink).encode()).render(painter)
        result.addPixmap(pixmap, QIcon.Mode.Normal, state)
    return result


def literal(text: str) -> str:
    """Text for a button or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    """Text for a tooltip, which would be read as HTML."""
    return text and f"<qt>{html.escape(text)}</qt>"
