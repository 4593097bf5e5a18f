"""Moments, factorisations and least squares. N counts rows, d features and K classes."""
