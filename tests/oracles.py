"""Other libraries' models, made in a way that all their supported versions take."""

import math

from sklearn.linear_model import LogisticRegression


def logistic_oracle(penalty=0.0, **options):
    """scikit-learn 1.10 takes `alpha` in place of its inverse, `C`."""
    if "alpha" in LogisticRegression().get_params():
        return LogisticRegression(alpha=penalty, **options)
    return LogisticRegression(C=1 / penalty if penalty else math.inf, **options)
