"""The one error that users are meant to see."""


class Refusal(Exception):
    """Input that cannot be used. The message says why, in full sentences of plain text."""
