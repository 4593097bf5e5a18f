"""Whether a path is on this computer's own disks, told without touching any other."""

import ctypes
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

_MAX_LINKS = 40
_MOUNTS = Path("/proc/self/mounts")
# Network file systems, those that mount one on demand, and the kernel's own.
_NOT_DISKS = re.compile(
    r"nfs\d?|cifs|smb\w*|afs|ceph|9p|lustre|gpfs|beegfs|davfs|coda|ncpfs|autofs|fuse(\..*)?"
    r"|proc|sysfs|debugfs|tracefs|devtmpfs|devpts"
)
_WINDOWS_REMOTE_DRIVE = 4


def is_local(path: Path) -> bool:
    """Each folder and link on the way is judged by its name before it is looked at."""
    if not path.is_absolute():
        return False
    mounts = _mounts()
    reached = Path(path.anchor)
    ahead = list(path.parts)
    links = 0
    while ahead:
        reached = Path(os.path.normpath(reached / ahead.pop(0)))
        if _is_elsewhere(reached, mounts) or links > _MAX_LINKS:
            return False
        with suppress(OSError, ValueError):  # It is no link.
            ahead = [*reached.readlink().parts, *ahead]
            reached = reached.parent
            links += 1
    return True


def _is_elsewhere(path: Path, mounts: dict[Path, str]) -> bool:
    if sys.platform == "win32":
        drive = path.drive.removeprefix("\\\\?\\")
        if len(drive) != 2:  # A server's share, or a device.
            return True
        return bool(ctypes.windll.kernel32.GetDriveTypeW(f"{drive}\\") == _WINDOWS_REMOTE_DRIVE)
    if sys.platform == "darwin":
        return str(path).casefold() in ("/volumes", "/net", "/network", "/home", "/dev")
    return path.anchor == "//" or bool(_NOT_DISKS.fullmatch(mounts.get(path, "")))


def _mounts() -> dict[Path, str]:
    """The type of the file system at each mount point, on Linux."""

    def unescaped(name: str) -> str:
        return re.sub(r"\\([0-7]{3})", lambda found: chr(int(found[1], 8)), name)

    try:
        lines = os.fsdecode(_MOUNTS.read_bytes()).splitlines()
    except OSError:
        return {}
    return {Path(unescaped(line.split()[1])): line.split()[2] for line in lines}
