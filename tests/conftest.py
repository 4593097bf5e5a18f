import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command sets it.

import numpy as np
import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = os.environ.get("GAUSS_TEST_PLATFORM", "offscreen")
settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture
def rng():
    return np.random.default_rng(2027)
