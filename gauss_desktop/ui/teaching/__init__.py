"""Playing and making lessons."""
