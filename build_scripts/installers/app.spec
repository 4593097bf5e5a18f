# The one PyInstaller spec, for Linux, Windows and macOS. bundle.py runs it.
import sys

from build_scripts.installers import macos, notices, trimming, windows
from build_scripts.installers.product import (
    ART,
    BUILD,
    COMMAND,
    IDENTIFIER,
    MAC_APP,
    NAME,
    ROOT,
    VERSION,
)
from gauss_desktop.locations import MANUAL_PAGES

found = Analysis(
    [str(ROOT / "gauss_desktop" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "resources"), "gauss_desktop/resources"),
        *((str(ROOT / "docs" / page), "gauss_desktop/docs") for page in MANUAL_PAGES),
    ],
    excludes=trimming.EXCLUDED_MODULES,
    optimize=2,  # Docstrings are most of the Python in Polars and SciPy.
    noarchive=sys.platform == "linux",  # xz packs loose modules 3 MB smaller than the archive.
)
files = [
    (destination, source, kind)
    for destination, source, kind in found.binaries + found.datas
    if trimming.wanted(destination)
    and not (sys.platform == "linux" and trimming.from_linux_system(destination, source))
]
for notice in notices.write((name for name, _, _ in found.pure + files), BUILD / "licences"):
    files.append((f"gauss_desktop/resources/licences/{notice.name}", str(notice), "DATA"))
modules = PYZ(found.pure)


def program(name, console):
    details = {}
    if sys.platform == "win32":
        details = {"icon": str(ART / "app.ico"), "version": windows.version_resource(name)}
    return EXE(
        modules,
        found.scripts,
        [("O", None, "OPTION")] * 2,
        name=name,
        console=console,
        exclude_binaries=True,
        upx=False,
        **details,
    )


programs = [program(COMMAND, console=sys.platform != "darwin")]
if sys.platform == "win32":  # A program there either always has a console or never does.
    programs.append(program(NAME, console=False))
folder = COLLECT(*programs, files, name=COMMAND, upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=MAC_APP.name,
        icon=str(ART / "app.icns"),
        bundle_identifier=IDENTIFIER,
        version=VERSION,
        info_plist=macos.INFO,
    )
