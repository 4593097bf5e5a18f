"""Data and timing that the parts of the benchmark share."""
