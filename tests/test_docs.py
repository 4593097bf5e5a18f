import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_commands_in_the_docs_run(tmp_path):
    shutil.copytree(ROOT / "resources" / "samples", tmp_path / "resources" / "samples")
    lines = [
        line
        for page in PAGES
        for line in re.findall(r"^\$ gauss-desktop (.*)", page.read_text("utf-8"), re.M)
    ]
    assert lines
    for line in lines:
        done = subprocess.run(
            [sys.executable, "-m", "gauss_desktop", *shlex.split(line)],
            cwd=tmp_path,
            capture_output=True,
        )
        assert done.returncode == 0, done.stderr
        assert done.stdout or (tmp_path / line.split()[-1]).stat().st_size


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_files_exist(page):
    text = page.read_text("utf-8")
    links = [page.parent / link for link in re.findall(r"\]\((?!https?:)([^)#]+)", text)]
    assert [link for link in links if not link.exists()] == []
    named = re.findall(r"`(\w+/[\w/]+\.py)`", text)
    assert [
        n for n in named if not (ROOT / n).exists() and not (ROOT / "gauss_desktop" / n).exists()
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_their_headings(page):
    for name, anchor in re.findall(r"\]\(([\w/.]*)#([^)]+)", page.read_text("utf-8")):
        text = (page.parent / name if name else page).read_text("utf-8")
        headings = re.findall(r"^#+ (.*)", text.lower(), re.M)
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
