"""Text is read and written in a named encoding, since the default on Windows is not UTF-8."""

import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent
# The place of the encoding among each method's arguments.
_PLACES = {"read_text": 0, "write_text": 1}


def lacks_encoding(call):
    if any(keyword.arg == "encoding" for keyword in call.keywords):
        return False
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
    if name in _PLACES and isinstance(call.func, ast.Attribute):
        return len(call.args) <= _PLACES[name] and ast.unparse(call.func.value) != "disk"
    if name != "open":
        return False
    modes = [a.value for a in call.args if isinstance(a, ast.Constant)]
    if isinstance(call.func, ast.Name):
        return not {"rb", "wb", "ab"} & set(modes)
    return bool({"r", "w", "a"} & set(modes)) and len(call.args) == 1


def offences(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call for call in calls if lacks_encoding(call)]


def test_the_check_tells_the_two_apart():
    assert len(offences("(a / b).read_text(); p.write_text(t); open(p); p.open('w')")) == 4
    assert not offences("p.read_text('utf-8'); open(p, 'rb'); dialog.open(); p.open('wb')")


def test_every_file_names_its_encodings():
    found = [
        f"{path.relative_to(ROOT)}:{call.lineno}"
        for folder in ("gauss_desktop", "build_scripts", "tests")
        for path in (ROOT / folder).rglob("*.py")
        for call in offences(path.read_text(encoding="utf-8"))
    ]
    assert not found
