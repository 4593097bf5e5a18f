"""A step's question and tools have the same fields in the document and in the file."""

from dataclasses import asdict
from typing import Any

import msgspec

from gauss_desktop.document import lesson
from gauss_desktop.files.project import structs

_STRUCTS: dict[type, type] = {
    lesson.ChoiceQuestion: structs.ChoiceQuestion,
    lesson.NumberQuestion: structs.NumberQuestion,
    lesson.GuessQuestion: structs.GuessQuestion,
    lesson.GoalQuestion: structs.GoalQuestion,
    lesson.Tools: structs.Tools,
}
_CLASSES = {struct: kind for kind, struct in _STRUCTS.items()}


def converted(value: Any) -> Any:
    """The file's struct for a value of the document, or the other way round."""
    if value is None:
        return None
    if type(value) in _STRUCTS:
        return msgspec.convert(asdict(value), _STRUCTS[type(value)])
    return msgspec.convert(msgspec.to_builtins(value), _CLASSES[type(value)])
