"""The Text mode of the Naive Bayes tab."""
