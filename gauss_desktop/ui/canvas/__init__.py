"""The canvas: its plots, their painting, and the gestures on them."""
