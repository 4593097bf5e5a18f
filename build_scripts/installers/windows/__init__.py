"""The programs' version information, and the NSIS installer."""

import subprocess
from pathlib import Path

from build_scripts.installers import tools
from build_scripts.installers.product import ART, AUTHORS, COMMAND, DIST, NAME
from gauss_desktop.version import VERSION


def version_resource(program: str) -> object:
    from PyInstaller.utils.win32 import versioninfo as info  # It imports only on Windows.

    numbers = (*map(int, VERSION.split(".")), 0)
    fields = {
        "CompanyName": AUTHORS,
        "FileDescription": NAME,
        "FileVersion": VERSION,
        "LegalCopyright": AUTHORS,
        "OriginalFilename": f"{program}.exe",
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*field) for field in fields.items()])
    english_unicode = info.VarStruct("Translation", [0x0409, 0x04B0])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([english_unicode])],
    )


def installer(bundle: Path, *options: str) -> None:
    """`options` are passed to makensis."""
    values = {
        "NAME": NAME,
        "COMMAND": COMMAND,
        "AUTHORS": AUTHORS,
        "VERSION": VERSION,
        "BUNDLE": bundle,
        "KILOBYTES": sum(path.stat().st_size for path in bundle.rglob("*")) // 1024,
        "ICON": ART / "app.ico",
        "OUTPUT": DIST / f"{COMMAND}-{VERSION}-windows-x64-setup.exe",
    }
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    script = Path(__file__).with_name("installer.nsi")
    program = tools.makensis() or "makensis"
    subprocess.run([program, "-V2", "-WX", *options, *definitions, script], check=True)
