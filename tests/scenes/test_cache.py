"""Results are kept by function and arguments, and only so many."""

import operator
from functools import partial

import numpy as np
import pytest

from gauss_desktop.document import edits, examples
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.cache import Cache, Effort
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plots.classifier import plane_plot
from gauss_desktop.scenes.state import ViewState
from gauss_desktop.scenes.viewport import Limits, Viewport


def pair(a, b):
    return [a, b]


def refuse():
    raise Refusal("No.")


def matrix(seed):
    return np.empty(10_000_000)  # 80 MB, of which no page is touched.


def test_spare_results_are_bounded_in_bytes():
    cache = Cache()
    for seed in range(6):
        newest = cache.get(matrix, seed)
        cache.sweep("data")
    assert len(cache) == 1 + 2
    assert cache.get(matrix, 5) is newest


def test_a_result_is_reused_for_the_same_arguments_alone():
    cache = Cache()
    first = cache.get(pair, 1, 2)
    assert cache.get(pair, 1, 2) is first
    assert [cache.get(pair, 1, 3), cache.get(pair, 0, 2)] == [[1, 3], [0, 2]]


def test_a_function_that_could_hide_a_dependency_is_refused():
    def closure():
        return function

    for function in (closure, lambda: 1, partial(pair, 1, 2), [].copy):
        with pytest.raises(TypeError, match="more than its arguments"):
            Cache().get(function)


def test_the_cache_is_bounded_and_lets_go_of_old_data():
    cache = Cache()
    for frame in range(100):
        cache.get(pair, frame, 0)
        cache.sweep("data")
    assert len(cache) == 6
    cache.get(pair, 0, 1)
    cache.sweep("other data")
    assert len(cache) == 1


def test_a_refusal_is_a_result():
    assert str(Cache().request(Effort.SLOW, refuse)) == "No."


def test_a_redraw_traces_and_shades_again_only_if_the_scores_have_changed():
    cache = Cache()

    def drawn(study):
        frame = Frame.of(ViewState(study, study, "qda"), cache)
        marks = list(plane_plot(frame).draw(Viewport(Limits(-6, 6, -5, 5), 600, 450)))
        cache.sweep(frame.results.points)
        return marks[0].pixels, next(m.path for m in marks if getattr(m, "role", "") == "boundary")

    study = examples.three_classes()
    first = drawn(study)
    probed = drawn(edits.set_view(probe=(1.0, 2.0))(study)[0])
    ridged = drawn(edits.set_options(ridge=0.5)(study)[0])
    assert all(map(operator.is_, first, probed)) and not any(map(np.array_equal, first, ridged))
