"""The Debian package and the portable archive."""

import hashlib
import os
import platform
import shutil
import subprocess
import tarfile
import time
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from build_scripts.installers import icons, product
from build_scripts.installers.linux.dependencies import depends
from build_scripts.installers.product import COMMAND, DIST, IDENTIFIER, ROOT
from gauss_desktop.version import VERSION

_ENTRY = f"applications/{COMMAND}.desktop"  # Wayland finds the icon by the program's name.


def deb(bundle: Path) -> None:
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    with TemporaryDirectory() as folder:
        root = Path(folder)
        shutil.copytree(bundle, root / "usr/lib" / COMMAND, symlinks=True)
        (root / "usr/bin").mkdir()
        (root / "usr/bin" / COMMAND).symlink_to(f"../lib/{COMMAND}/{COMMAND}")
        write_desktop_files(root / "usr/share")
        subprocess.run(["desktop-file-validate", root / "usr/share" / _ENTRY], check=True)
        _write_control(root, ARCHITECTURE=architecture, DEPENDS=depends(bundle))
        subprocess.run(["chmod", "-R", "u=rwX,go=rX", root], check=True)  # Whatever the umask.
        # One thread, since xz compresses each thread's share without the others' help.
        options = ["--root-owner-group", "-Zxz", "-z9"]
        package = DIST / f"{COMMAND}_{VERSION}_{architecture}.deb"
        environment = os.environ | {"DPKG_DEB_THREADS_MAX": "1"}
        subprocess.run(["dpkg-deb", *options, "-b", root, package], check=True, env=environment)


def archive(bundle: Path) -> None:
    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = 0
        member.gid = 0
        member.uname = ""
        member.gname = ""
        return member

    name = f"{COMMAND}-{VERSION}"
    path = DIST / f"{name}-linux-{platform.machine()}.tar.xz"
    with tarfile.open(path, "w:xz", preset=9) as tar:
        tar.add(bundle, name, filter=anonymous)


def write_desktop_files(share: Path) -> None:
    """The menu entry, file type and icons. Debian's triggers refresh the caches of all three."""
    files = {
        _ENTRY: _filled("entry.desktop"),
        f"metainfo/{IDENTIFIER}.metainfo.xml": _filled("metainfo.xml", DATE=time.strftime("%F")),
        f"mime/packages/{COMMAND}.xml": _filled("mime.xml"),
        f"doc/{COMMAND}/copyright": _filled("copyright") + (ROOT / "LICENSE").read_bytes(),
        f"icons/hicolor/scalable/apps/{COMMAND}.svg": icons.SOURCE.read_bytes(),
        **{f"icons/hicolor/{n}x{n}/apps/{COMMAND}.png": icons.png(n) for n in icons.SIZES},
    }
    for name, content in files.items():
        (share / name).parent.mkdir(parents=True, exist_ok=True)
        (share / name).write_bytes(content)


def _write_control(root: Path, **values: str) -> None:
    files = sorted(path for path in root.rglob("*") if path.is_file() and not path.is_symlink())
    size = sum(path.stat().st_size for path in files) // 1024
    sums = (f"{hashlib.md5(f.read_bytes()).hexdigest()}  {f.relative_to(root)}\n" for f in files)
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/md5sums").write_text("".join(sums), encoding="utf-8")
    (root / "DEBIAN/control").write_bytes(_filled("control", KILOBYTES=str(size), **values))


def _filled(name: str, **values: str) -> bytes:
    template = Template(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    return template.substitute(vars(product), **values).encode()
