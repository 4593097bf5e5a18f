"""The app's property list, and the disk image that carries it."""

import platform
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from build_scripts.installers.product import (
    AUTHORS,
    COMMAND,
    DIST,
    IDENTIFIER,
    MEDIA_TYPE,
    NAME,
)
from gauss_desktop.version import VERSION

_PROJECT = f"{IDENTIFIER}.project"
INFO = {
    "CFBundleVersion": VERSION,
    "LSApplicationCategoryType": "public.app-category.education",
    "LSMinimumSystemVersion": "14.0",  # As docs/install.md states, and the pins allow.
    "NSHighResolutionCapable": True,
    "NSHumanReadableCopyright": AUTHORS,
    "NSPrincipalClass": "NSApplication",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": f"{NAME} project",
            "CFBundleTypeRole": "Editor",
            "CFBundleTypeIconFile": "app.icns",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_PROJECT],
        },
        {
            "CFBundleTypeName": "Table",
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Alternate",
            "LSItemContentTypes": [
                "public.comma-separated-values-text",
                "public.tab-separated-values-text",
                "org.openxmlformats.spreadsheetml.sheet",
                "org.oasis-open.opendocument.spreadsheet",
            ],
        },
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _PROJECT,
            "UTTypeDescription": f"{NAME} project",
            "UTTypeConformsTo": ["public.json"],
            "UTTypeTagSpecification": {
                "public.filename-extension": ["gauss"],
                "public.mime-type": MEDIA_TYPE,
            },
        }
    ],
}


def disk_image(app: Path) -> None:
    image = DIST / f"{COMMAND}-{VERSION}-macos-{platform.machine()}.dmg"
    with TemporaryDirectory() as folder:
        subprocess.run(["ditto", app, Path(folder, app.name)], check=True)  # Keeps the signature.
        Path(folder, "Applications").symlink_to("/Applications")
        options = ["-volname", NAME, "-srcfolder", folder, "-fs", "HFS+", "-format", "ULMO", "-ov"]
        subprocess.run(["hdiutil", "create", *options, image], check=True)
