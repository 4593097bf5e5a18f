"""Pure functions from a study to what is shown: plots of marks, and sections of controls."""
