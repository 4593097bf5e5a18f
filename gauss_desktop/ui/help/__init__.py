"""The Help window: the manual, the keys and the lessons."""
