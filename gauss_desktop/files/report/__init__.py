"""The report: a record for programs, and one HTML page for people."""
