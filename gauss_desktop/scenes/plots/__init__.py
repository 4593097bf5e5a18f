"""What each view draws."""
