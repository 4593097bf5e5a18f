"""The licences of what is bundled, gathered from the packages themselves for Help ▸ About."""

import json
import platform
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from build_scripts.installers.product import NAME, ROOT

# Qt's wheels carry no licence texts, so resources/licences has them.
_QT = {"pyside6_essentials", "shiboken6"}


def write(contents: Iterable[str], folder: Path) -> list[Path]:
    """One file for the app, one for Python, and one for each package that `contents` come from.

    `contents` are the names of modules, and the places of files in the bundle.
    """
    owners = metadata.packages_distributions()
    tops = {re.split(r"[./\\]", name)[0] for name in contents}
    names = {owner for top in tops for owner in owners.get(top, ())}
    texts = {
        NAME: (ROOT / "LICENSE").read_text(encoding="utf-8"),
        f"Python {platform.python_version()}": _python_licence(),
    }
    for name in {*names, "pyinstaller"}:  # Its loader is in the executable.
        if name.lower().replace("-", "_") not in _QT:
            package = metadata.distribution(name)
            texts[f"{package.name} {package.version}"] = notice(package)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for title, text in texts.items():
        (folder / f"{title}.txt").write_text(text, encoding="utf-8")
    return sorted(folder.iterdir())


def notice(package: metadata.Distribution) -> str:
    files = [file for file in package.files or () if file.parts[0].endswith(".dist-info")]
    texts = [
        f"{'/'.join(file.parts[1:])}\n\n{file.read_text(encoding='utf-8')}"
        for file in sorted(files, key=lambda file: len(file.parts))
        if re.search("LICEN[CS]E|COPYING|NOTICE", str(file), re.IGNORECASE)
    ]
    if not texts:
        raise LookupError(f"{package.name} carries no licence text, so it cannot be bundled.")
    for file in files:
        if file.name.endswith(".cyclonedx.json"):
            parts = _parts(file.read_text(encoding="utf-8"))
            texts.append("\n".join(["Compiled into this package:", "", *parts]))
    return f"\n\n{'-' * 72}\n\n".join(texts)


def _parts(bill_of_materials: str) -> Iterator[str]:
    for part in json.loads(bill_of_materials)["components"]:
        if part.get("scope") != "excluded":
            terms = (t.get("expression") or t["license"]["name"] for t in part.get("licenses", ()))
            authors = f", by {part['author']}" if part.get("author") else ""
            yield f"{part['name']} {part['version']} ({', '.join(terms)}){authors}"


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in sorted(Path(folder).glob("LICENSE*.txt")):
            return path.read_text(encoding="utf-8")
    raise LookupError("This Python carries no licence text, so it cannot be bundled.")
