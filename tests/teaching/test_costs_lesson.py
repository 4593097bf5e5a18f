"""The numbers of "Costs against priors", worked out again with SciPy."""

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import norm

from gauss_desktop.teaching.live_numbers import LiveNumbers
from gauss_desktop.teaching.marking import scene_frame
from tests.ui.lesson_driver import listed

FOUND = norm.sf(0, 1)


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (1, {"posterior of Ill": expit(1), "cut": 0}),
        (2, {"posterior of Ill": expit(1), "threshold": 0.8, "cut": np.log(4) / 2}),
        (3, {"threshold": 0.1, "cut": -np.log(3), "sensitivity": norm.sf(-np.log(3), 1)}),
        (4, {"cut": np.log(3), "posterior of Ill": np.e / (np.e + 9)}),
        (4, {"sensitivity": norm.sf(np.log(3), 1)}),
        (5, {"cut": 0, "sensitivity": FOUND, "PPV": FOUND / (FOUND + 9 * (1 - FOUND))}),
        (6, {"cut": 0, "posterior of Ill": np.e / (np.e + 4.5), "prior odds": 2 / 9}),
    ],
)
def test_each_result(step, expected):
    scene = listed("costs-against-priors").lesson.steps[step - 1].scenes[-1]
    numbers = LiveNumbers(scene_frame(scene))
    assert {name: numbers.evaluate(f"{{{name}}}") for name in expected} == pytest.approx(expected)
