"""Curves, fields and dots in pixel coordinates."""
