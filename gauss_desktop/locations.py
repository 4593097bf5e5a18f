"""Where the shipped resources are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# Wheels and bundles carry the folder inside the package; a checkout has it alongside.
RESOURCES = next(p for p in (_PACKAGE / "resources", _PACKAGE.parent / "resources") if p.is_dir())
MANUAL = RESOURCES.parent / "docs"
# The pages that Help shows. Wheels take them by name, in pyproject.toml.
MANUAL_PAGES = (
    "using.md",
    "tables.md",
    "discriminants.md",
    "screening.md",
    "regression.md",
    "teaching.md",
    "presenting.md",
    "practice.md",
    "models.md",
    "tests.md",
    "formats.md",
    "command.md",
    "python.md",
    "install.md",
)
