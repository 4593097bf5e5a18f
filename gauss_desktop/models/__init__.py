"""The mathematics. N counts rows, d features and K classes."""
