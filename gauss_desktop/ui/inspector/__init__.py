"""The inspector, and a widget for each kind of control."""
