"""Freezing the app, and wrapping it in an installer for each platform."""
