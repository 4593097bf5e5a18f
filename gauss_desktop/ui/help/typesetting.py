"""Markdown as a text document in the window's style. Qt's own has no spacing and heavy tables."""

import re
from collections.abc import Iterator

from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)

from gauss_desktop.scenes.theme import Theme
from gauss_desktop.ui.style import colour, font

_HEADING_SIZES = {1: 24, 2: 18, 3: 15}


def typeset(document: QTextDocument, markdown: str, theme: Theme) -> None:
    document.setDefaultFont(font(14))
    document.setMarkdown(markdown)
    document.setDocumentMargin(20)
    cursor = QTextCursor(document)
    cursor.beginEditBlock()  # So that the page is laid out once.
    _unescape_bars(document)
    for block in _blocks(document):
        _style_block(block, theme)
        _style_text(block, theme)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _style_table(frame, theme)
    cursor.endEditBlock()


def _unescape_bars(document: QTextDocument) -> None:
    """A table cell must escape a | even in code, and there Qt keeps the backslash."""
    found = document.find("\\|")
    while not found.isNull():
        if found.currentTable():
            found.insertText("|")
        found = document.find("\\|", found)


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    for number in range(document.blockCount()):
        yield document.findBlockByNumber(number)


def _anchor(heading: str) -> str:
    """The name by which a link finds a heading, as on GitHub."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _style_block(block: QTextBlock, theme: Theme) -> None:
    cursor = QTextCursor(block)
    style = block.blockFormat()
    if level := style.headingLevel():
        style.setTopMargin(0 if level == 1 else 20)
        style.setBottomMargin(8)
    elif style.hasProperty(QTextFormat.Property.BlockCodeLanguage):
        style.setBackground(colour(theme.wash))
        style.setNonBreakableLines(False)
    elif not cursor.currentTable():
        style.setTopMargin(8)
        style.setBottomMargin(8)
        style.setLineHeight(120, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    cursor.setBlockFormat(style)


def _style_text(block: QTextBlock, theme: Theme) -> None:
    level = block.blockFormat().headingLevel()
    code = block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)
    fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
    for run in block.textFormats():
        style = QTextCharFormat(run.format)
        if code or style.fontFixedPitch():
            style.setFontFamilies([fixed])
            style.clearProperty(QTextFormat.Property.FontPointSize)
            style.setProperty(QTextFormat.Property.FontPixelSize, 13)
        if style.isAnchor():
            style.setForeground(colour(theme.accent))
        if level:
            style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
            style.setProperty(QTextFormat.Property.FontPixelSize, _HEADING_SIZES.get(level, 14))
            style.setAnchor(True)
            style.setAnchorNames([_anchor(block.text())])
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + run.start)
        cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
        cursor.setCharFormat(style)


def _style_table(table: QTextTable, theme: Theme) -> None:
    style = table.format()
    style.setBorder(0)
    style.setBorderCollapse(True)
    style.setCellSpacing(0)
    style.setCellPadding(5)
    style.setMargin(0)
    style.setTopMargin(6)
    style.setBottomMargin(12)
    style.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    table.setFormat(style)
    for row in range(table.rows()):
        for column in range(table.columns()):
            cell = table.cellAt(row, column)
            look = cell.format().toTableCellFormat()
            look.setBottomBorder(1)
            look.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            look.setBottomBorderBrush(colour(theme.rule))
            if row == 0:
                look.setBackground(colour(theme.wash))
                look.setFontWeight(QFont.Weight.Bold)
            cell.setFormat(look)
