"""The packages that the bundle needs, read from its own binaries."""

import re
import subprocess
from pathlib import Path

_GLIBC = ("ld-linux", "libc.", "libdl.", "libm.", "libpthread.", "librt.", "libutil.")
# The others are named by Debian's rule: libxcb-shm.so.0 is in libxcb-shm0.
_IRREGULAR = {
    "libgcc_s.so.1": "libgcc-s1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libz.so.1": "zlib1g",
}


def depends(bundle: Path) -> str:
    """The Depends field."""
    files = [path for path in bundle.rglob("*") if path.is_file()]
    headers = subprocess.check_output(["objdump", "-p", *filter(_is_binary, files)], text=True)
    needed = set(re.findall(r"NEEDED +(\S+)", headers)) - {path.name for path in files}
    if trimmed := sorted(name for name in needed if name.startswith("libQt")):
        raise LookupError(f"The bundle needs what was trimmed from it: {', '.join(trimmed)}.")
    glibc = max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers)))
    packages = {package(name) for name in needed if not name.startswith(_GLIBC)}
    return ", ".join([f"libc6 (>= 2.{glibc})", *sorted(packages), "fonts-dejavu-core"])


def package(library: str) -> str:
    name, _, version = library.lower().partition(".so.")
    return _IRREGULAR.get(library) or name + "-" * name[-1].isdigit() + version


def _is_binary(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"
