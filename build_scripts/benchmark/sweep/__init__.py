"""Every action on every shape of table, and the longest that each holds the UI thread."""
