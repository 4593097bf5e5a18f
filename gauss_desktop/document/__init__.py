"""What the user has made: frozen studies, the edits between them, and their history."""
