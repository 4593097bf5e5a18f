"""The table under the canvas."""
