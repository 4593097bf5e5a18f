"""The stated limits on users' data."""

MAX_CELLS = 100_000_000
MAX_CLASSES = 100
MAX_FEATURES = 16_384
MAX_COVARIANCE_FEATURES = 1000  # For a model with a full covariance.
MAX_HISTORY_BYTES = 500_000_000
MAX_COVARIANCE_CELLS = 20_000_000  # Classes × features², for a covariance in each class.
MAX_SCORES = 100_000_000  # Rows × classes, where a score of each is held at once.
MAX_MAGNITUDE = 1e140  # Squares of larger numbers, summed over many rows, would overflow.
