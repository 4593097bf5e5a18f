"""Gauss Desktop: drag points and watch Gaussian models refit."""

__version__ = "0.1.0"
