"""Wrap the bundle in this platform's installers, and list their checksums."""

import hashlib
import sys

from build_scripts.installers import linux, macos, windows
from build_scripts.installers.product import BUNDLE, DIST, MAC_APP


def write_checksums() -> None:
    """In the form that `sha256sum --check` reads."""
    lines = []
    for path in sorted(DIST.glob("gauss-desktop*")):
        lines.append(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n")
        print(f"{path.stat().st_size / 1e6:5.1f} MB  {path}")
    (DIST / "SHA256SUMS").write_text("".join(lines), newline="\n", encoding="utf-8")


def main() -> None:
    DIST.mkdir(exist_ok=True)
    print("Compressing, which takes some minutes", flush=True)
    if sys.platform == "win32":
        windows.installer(BUNDLE)
    elif sys.platform == "darwin":
        macos.disk_image(MAC_APP)
    else:
        linux.deb(BUNDLE)
        linux.archive(BUNDLE)
    write_checksums()


if __name__ == "__main__":
    main()
