"""The dialog in which an author makes a lesson."""
