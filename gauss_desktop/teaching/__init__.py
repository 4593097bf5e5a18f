"""Derivations, the answer checker, practice problems and the numbers that lessons quote."""
