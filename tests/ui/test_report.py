"""Export ▸ Report."""

import shlex

import numpy as np
import pytest

from gauss_desktop.cli import main
from gauss_desktop.document import edits
from tests.report_reader import Page


@pytest.mark.parametrize("tab", ["regression", "lda", "qda", "costs", "naive-bayes", "text"])
def test_the_command_in_a_report_gives_the_same_tables(user, tmp_path, monkeypatch, tab):
    monkeypatch.chdir(tmp_path)
    user.tab(tab)
    user.menu("save")
    user.give_file(tmp_path / "my work.gauss")
    user.menu("export-report")
    user.give_file(tmp_path / "r.html")
    page = Page(tmp_path / "r.html")
    assert "Save the project" not in page.text and page.images
    (tmp_path / "r.html").unlink()
    assert main(shlex.split(page.command)[1:]) == 0
    assert Page(tmp_path / "r.html").tables == page.tables and "Held-out error" in page.tables


def test_rows_that_were_excluded_or_changed_are_named(user, tmp_path):
    user.menu("sample:Iris")
    user.wait()
    user.session.do("Exclude", edits.delete(np.array([2])))
    user.session.do("Relabel", edits.relabel(np.array([0]), 1))
    user.menu("export-report")
    user.button("What-if data")
    user.give_file(tmp_path / "r.html")
    page = Page(tmp_path / "r.html")
    assert "Excluded: row 3. Changed: row 1." in page.text
    assert "Save the project" in page.text and "uses the measured data" in page.text
