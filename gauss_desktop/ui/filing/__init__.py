"""Opening, saving, recovering and exporting, from the window."""
