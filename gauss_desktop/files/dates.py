"""Dates as people and spreadsheets spell them, read as days since 1970-01-01."""

import polars as pl

# Polars would take 26 for a year in the first century, so %Y is tried only on four digits.
_YEAR_FIRST = ("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日")
_NAMED_MONTH = ("%d %B %Y", "%d-%B-%Y", "%B %d, %Y", "%B %d %Y", "%d%b%Y", "%d-%b-%y")
_DAY_FIRST = ("%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y", "%d/%m/%y")
_MONTH_FIRST = ("%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y")
_TIME = r"(?i)[T ](\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))?\s*([AP]M)?(?:Z|([-+])(\d\d):?(\d\d))?$"


def days(cells: pl.Series, month_first: bool) -> pl.Series:
    """Floats, with a time of day as the fraction, and null for a cell that is no date."""
    text = pl.first()
    date = text.str.replace(_TIME, "")
    long_year = date.str.contains(r"\d{4}")
    patterns = (*_YEAR_FIRST, *_NAMED_MONTH, *(_MONTH_FIRST if month_first else _DAY_FIRST))
    whole = pl.coalesce(
        pl.when(long_year == ("%Y" in pattern)).then(date.str.to_date(pattern, strict=False))
        for pattern in patterns
    )
    return cells.to_frame().select(whole.cast(pl.Float64) + _time_of_day(text)).to_series()


def mostly_dates(cells: list[str]) -> bool:
    if not all(6 <= len(cell) <= 40 and any(map(str.isdigit, cell)) for cell in cells[:3]):
        return False
    series = pl.Series(cells)
    return any(2 * days(series, order).null_count() < len(cells) for order in (False, True))


def _time_of_day(text: pl.Expr) -> pl.Expr:
    """The time as a share of a day, in UTC if the text has an offset."""
    parts = text.str.extract_groups(_TIME).struct

    def number(group: str) -> pl.Expr:
        return parts.field(group).cast(pl.Float64).fill_null(0)

    half = parts.field("4").str.to_uppercase()
    hours = (
        pl.when(half.is_null())
        .then(number("1"))
        .otherwise(number("1") % 12 + pl.when(half == "PM").then(12).otherwise(0))
    )
    offset = (number("6") + number("7") / 60) * pl.when(parts.field("5") == "-").then(-1).otherwise(
        1
    )
    return (hours - offset + number("2") / 60 + number("3") / 3600) / 24
