import sys

import pytest

from gauss_desktop import system


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="Only Linux lacks these libraries")
def test_the_library_that_is_really_missing_is_named(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(system, "_loads", lambda library: "icccm" not in library)
    assert system.unavailable_reason().endswith("apt-get install -y libxcb-icccm4")
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert system.unavailable_reason() == ""
