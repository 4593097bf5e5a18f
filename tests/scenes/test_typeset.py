import pytest

from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.typed import parse
from gauss_desktop.scenes.typeset import number


@pytest.mark.parametrize(
    "value, scale, text",
    [(-2.1514, 1, "−2.151"), (-1e-9, 1, "0.000"), (3700.66, 800, "3700.7"), (1.5e-8, 0, "1.50e−8")],
)
def test_numbers_are_typeset(value, scale, text):
    assert number(value, scale) == text


@pytest.mark.parametrize(
    "text, value",
    [("2/3", 2 / 3), ("−1,5", -1.5), (" 1e-3", 0.001), ("5%", 0.05), ("0,125", 0.125)],
)
def test_typed_numbers(text, value):
    assert parse(text) == value


@pytest.mark.parametrize(
    "text", ["", "abc", "1/0", "nan", "inf", "1e999", "1e200", "1,234", "1/2/3"]
)
def test_what_is_not_a_number_is_refused(text):
    with pytest.raises(Refusal):
        parse(text)
