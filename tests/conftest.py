import os
import sys

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command sets it.

import numpy as np
import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = os.environ.get("GAUSS_TEST_PLATFORM", "offscreen")
if sys.platform == "win32":  # Offscreen, Qt looks for fonts only in a folder of its own.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture
def rng():
    return np.random.default_rng(2027)
