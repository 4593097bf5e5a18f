import subprocess
import sys

import pytest

from build_scripts import dev

pytestmark = pytest.mark.skipif(not sys.platform.startswith("linux"), reason="Only Linux needs apt")


def test_without_the_right_to_install_it_prints_the_line_to_run(monkeypatch):
    system = dev.runpy.run_path(str(dev.ROOT / "gauss_desktop" / "system.py"))
    monkeypatch.setattr(
        dev.runpy, "run_path", lambda _: system | {"missing_packages": lambda: ["libegl1"]}
    )
    monkeypatch.setattr(dev.os, "geteuid", lambda: 1000)
    monkeypatch.setattr(
        dev.subprocess, "run", lambda command, check: subprocess.CompletedProcess(command, 1)
    )
    with pytest.raises(
        SystemExit, match=r"\nsudo apt-get update && sudo apt-get install -y libegl1 "
    ):
        dev.install_system_packages()
