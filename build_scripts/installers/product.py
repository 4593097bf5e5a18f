"""What the product is called, and where its build goes."""

from pathlib import Path

from gauss_desktop import version

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
ART = BUILD / "icons"

NAME = "Gauss Desktop"
COMMAND = "gauss-desktop"
IDENTIFIER = "org.gauss-desktop.GaussDesktop"
AUTHORS = "The Gauss Desktop contributors"
SUMMARY = "Drag points and watch Gaussian models refit"
MEDIA_TYPE = "application/x-gauss-desktop-project"
VERSION = version.VERSION  # The templates and app.spec read it from here.

BUNDLE = BUILD / "bundle" / COMMAND
MAC_APP = BUNDLE.with_name(f"{NAME}.app")
