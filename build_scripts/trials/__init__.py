"""Trying a built bundle from the outside, as its users would."""
