"""The inspector's sections."""
