"""The calculation with the user's own numbers: derivations, readouts and the answer checker."""
