"""Validation and metrics: how good a fitted model is."""
