"""Work out typed arithmetic. The text is parsed and never run."""

import ast
import math
import operator
import re
from collections.abc import Callable

from gauss_desktop.limits import MAX_MAGNITUDE
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.typed import parse
from gauss_desktop.words import quoted

_MAX_LENGTH = 200
_PLAIN = r"[-+−]?[\d.,]+(?:[eE][-+−]?\d+)?"
_SYMBOLS = str.maketrans(
    {"−": "-", "×": "*", "·": "*", "÷": "/", "^": "**", "²": "**2", "π": "pi", "√": "sqrt"}
)
_CONSTANTS = {"pi": math.pi, "e": math.e}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log": math.log,
    "phi": lambda z: math.erfc(-z / math.sqrt(2)) / 2,
}
# Everything is a float, so that a huge power overflows at once.
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}


def evaluate(text: str) -> float:
    """A typed number, or arithmetic such as (1+1)/(4+2), sqrt(2.952) or e^−2."""
    if len(text) > _MAX_LENGTH:
        raise Refusal(f"That is too long: a number may take {_MAX_LENGTH} characters.")
    if re.fullmatch(f"{_PLAIN}%?", text):
        return parse(text)
    source = re.sub(r"√([\d.,]+)", r"√(\1)", text.lower().replace("φ", "phi"))
    source = re.sub(r"(?<=[\d)])(?=[(π√]|pi|phi|sqrt|exp|ln|log)", "*", source).translate(_SYMBOLS)
    source = re.sub(r"[\d.,]+(?:e[-+]?\d+)?%?", lambda number: f"({parse(number[0])})", source)
    try:
        value = _value(ast.parse(source, mode="eval").body)
    except OverflowError:
        value = math.inf
    except (SyntaxError, ValueError, ZeroDivisionError, MemoryError):
        raise Refusal(f"{quoted(text)} is not a number.") from None
    if not abs(value) < MAX_MAGNITUDE:
        raise Refusal(f"{quoted(text)} is too large.")
    return value


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(float(value)):
            return value
        case ast.Name(name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand)
        case ast.UnaryOp(ast.UAdd(), operand):
            return _value(operand)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(ast.Name(name), [argument], []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_value(argument))
    raise ValueError("Not arithmetic")
