import ast
import struct
import tomllib
from importlib import metadata
from xml.etree import ElementTree

import pytest
from packaging.requirements import Requirement
from PySide6.QtGui import QImageReader

from build_scripts.installers import icons, linux, notices, trimming
from build_scripts.installers.linux.dependencies import package
from build_scripts.installers.product import HERE, ROOT, VERSION


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_the_pins_meet_the_projects_requirements(system):
    lines = (
        line.split("#")[0]
        for line in (HERE / "requirements.txt").read_text(encoding="utf-8").splitlines()
    )
    pins = {
        pin.name: str(pin.specifier)
        for pin in map(Requirement, filter(None, lines))
        if not pin.marker or pin.marker.evaluate({"sys_platform": system})
    }
    assert all(pin.startswith("==") for pin in pins.values())
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for needed in map(Requirement, project["dependencies"]):
        assert pins[needed.name][2:] in needed.specifier


def test_the_app_imports_nothing_that_is_trimmed():
    imported = set()
    for path in (ROOT / "gauss_desktop").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                parent = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                imported |= {f"{parent}{alias.name}." for alias in node.names}
    assert "scipy.special.stdtrit." in imported
    excluded = tuple(f"{module}." for module in trimming.EXCLUDED_MODULES)
    assert not [name for name in imported if name.startswith(excluded)]
    qt = {name.split(".")[1] for name in imported if name.startswith("PySide6.")}
    assert all(trimming.wanted(f"PySide6/{module}.abi3.so") for module in qt)


@pytest.mark.parametrize(
    ("place", "wanted"),
    [
        ("PySide6/Qt/lib/libQt6Svg.so.6", True),
        ("PySide6/Qt/lib/libQt6Network.so.6", False),
        ("PySide6/Qt6Widgets.dll", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", True),
        ("PySide6/Qt/lib/QtPdf.framework/Versions/A/Resources/Info.plist", False),
        ("QtPdf", False),
        ("ucrtbase.dll", False),
        ("VCRUNTIME140.dll", True),
    ],
)
def test_trimming_on_each_platform(place, wanted):
    assert trimming.wanted(place) == wanted


def test_libraries_are_traced_to_debians_packages():
    libraries = ["libxcb-shm.so.0", "libX11.so.6", "libdbus-1.so.3", "libz.so.1"]
    assert list(map(package, libraries)) == ["libxcb-shm0", "libx11-6", "libdbus-1-3", "zlib1g"]


def test_a_notice_holds_the_licence_and_a_package_without_one_is_refused(tmp_path):
    assert "Redistribution and use" in notices.notice(metadata.distribution("numpy"))
    with pytest.raises(LookupError):
        (folder := tmp_path / "bare-1.dist-info").mkdir()
        (folder / "METADATA").write_text("Name: bare\n", encoding="utf-8")
        notices.notice(metadata.Distribution.at(folder))


def test_the_icon_files_hold_every_size(qapp, tmp_path):
    (tmp_path / "app.ico").write_bytes(icons.ico())
    reader, widths = QImageReader(str(tmp_path / "app.ico")), []
    for i in range(reader.imageCount()):
        reader.jumpToImage(i)
        widths.append(reader.read().width())
    assert tuple(widths) == icons.SIZES
    (tmp_path / "app.icns").write_bytes(content := icons.icns())
    assert struct.unpack(">4sI", content[:8]) == (b"icns", len(content))
    assert QImageReader(str(tmp_path / "app.icns")).imageCount() == 6


def test_the_desktop_files_agree(qapp, tmp_path):
    linux.write_desktop_files(tmp_path)
    about = ElementTree.parse(next(tmp_path.glob("metainfo/*")))
    entry = (tmp_path / "applications" / about.findtext("launchable")).read_text(encoding="utf-8")
    media_type = ElementTree.parse(next(tmp_path.glob("mime/*/*"))).getroot()[0].get("type")
    assert f"MimeType={media_type};" in entry
    assert about.find("releases/release").get("version") == VERSION
