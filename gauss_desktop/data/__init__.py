"""What the user has: a dataset of typed columns, and the recipe that makes features of them."""
