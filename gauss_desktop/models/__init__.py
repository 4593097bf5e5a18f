"""One module for each family of models. N counts rows, d features and K classes."""
