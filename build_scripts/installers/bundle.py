"""Freeze the app into one folder: python -m build_scripts.installers.bundle [FOLDER]"""

import subprocess
import sys
from pathlib import Path

import PyInstaller.__main__

from build_scripts.installers import icons
from build_scripts.installers.product import BUNDLE, COMMAND, HERE

# Not everything: strip corrupts the libraries that wheels have relocated, such as OpenBLAS.
_WITH_SYMBOLS = (
    "libpython*",
    "python3*/lib-dynload/*.so",
    "_polars_runtime*/*.so",
    "pyreadstat/*.so",
)


def freeze(folder: Path) -> None:
    icons.write()
    places = [f"--distpath={folder}", f"--workpath={folder / 'work'}"]
    options = ["--noconfirm", "--clean", "--log-level=WARN"]
    PyInstaller.__main__.run([str(HERE / "app.spec"), *places, *options])
    if sys.platform == "linux":
        inside = folder / COMMAND / "_internal"
        libraries = [path for pattern in _WITH_SYMBOLS for path in inside.glob(pattern)]
        subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)


if __name__ == "__main__":
    freeze(Path(sys.argv[1]) if sys.argv[1:] else BUNDLE.parent)
