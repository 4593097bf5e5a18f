"""Numbered problems to work by hand, and homework made of them."""
