"""Calculates workbooks as their receiver's spreadsheet would."""

import shutil
import subprocess

import pytest


def recalculate(paths):
    """The folder of copies that LibreOffice has calculated. Without that, the test is skipped."""
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    folder = paths[0].parent
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    options = ["--headless", "--convert-to", "xlsx", "--outdir", folder / "done"]
    subprocess.run(["soffice", profile, *options, *paths], check=True, timeout=300)
    return folder / "done"
