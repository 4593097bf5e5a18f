"""Damaged input may be refused, but must raise nothing else. GAUSS_FUZZ sets how much is tried."""

import os
import re
import zipfile
from contextlib import suppress

import numpy as np
import pytest

from build_scripts.trials.commands import write_other_formats, write_workbook
from gauss_desktop.document import corpus
from gauss_desktop.document.tabs import TABS_WITH_COSTS, tab_model
from gauss_desktop.files.importing import make_study
from gauss_desktop.files.parameters import read_parameters, to_json
from gauss_desktop.files.predictions import predict
from gauss_desktop.files.project import decode
from gauss_desktop.files.reading import parse_table, read_table
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.scenes.typed import parse
from gauss_desktop.scenes.viewport import Limits, Viewport
from tests.files.test_project import CONTENT, FIXTURE
from tests.support import clouds, record_of, study_of

CASES = int(os.environ.get("GAUSS_FUZZ", "150"))
TABLE = b'Title\n\nid;a;b;y\n1;0,5;"1.200,5";u\n2;1,5;NA;u\n3;2,5;7;v\n4;3;8%;v\n5;1;2;u\n6;4;1;v\n'
TOKENS = [
    b"0",
    b"-1",
    b"1",
    b"2",
    b"7",
    b"1e308",
    b"1e-320",
    b"99999999999",
    b"null",
    b"true",
    b"[]",
    b"{}",
    b'""',
    b'"x"',
    b"nan",
    b"\xff",
    b"\0",
    b"\n",
    b'"',
    b";",
    b"",
]


def damaged(content, seed):
    rng = np.random.default_rng(seed)
    words = list(re.finditer(rb'(?<=": )[^,\s\[{]+|[-\d.]+', content[: content.find(b"\0")]))
    for _ in range(CASES):
        word, place, token = (
            words[rng.integers(len(words))],
            rng.integers(len(content)),
            TOKENS[rng.integers(len(TOKENS))],
        )
        start, end = [*[word.span()] * 4, (place, place + rng.integers(3)), (place, len(content))][
            rng.integers(6)
        ]
        yield content[:start] + token + content[end:]


def survivors(contents, use):
    count = 0
    for content in contents:
        with suppress(Refusal):
            use(content)
            count += 1
    return count


@pytest.mark.parametrize("sound", [FIXTURE.read_bytes(), CONTENT], ids=["format 1", "format 2"])
def test_projects_that_open_can_also_be_shown(sound):
    def use(content):
        project = decode(content, "p")
        for name, kind in (("costs", "classes"), ("regression", "regression"), ("text", "text")):
            if study := project.studies.get(kind):
                tab = TABS[name]
                frame = Frame.at_rest(
                    study, tab_model(name, study.settings), name in TABS_WITH_COSTS
                )
                for plot in tab.plots(frame):
                    list(plot.draw(Viewport(Limits(*plot.home()), 200, 150)))
                for section in tab.sections:
                    list(section.controls(frame) if section.open and section.when(frame) else ())

    assert 0 < survivors(damaged(sound, 1), use) < CASES


def test_tables(tmp_path):
    def use(content):
        (path := tmp_path / "table.csv").write_bytes(content)
        table = read_table(path)
        record_of(make_study(table, table.find("y"), None, False), "lda")

    assert 0 < survivors(damaged(TABLE.replace(b"8%", b"8"), 2), use) < CASES


def scrambled(content, seed):
    """Binary content that is cut short, or has up to four bytes changed."""
    rng = np.random.default_rng(seed)
    for _ in range(CASES):
        changed = bytearray(content)
        for place in rng.integers(len(content), size=rng.integers(1, 5)):
            changed[place] = rng.choice([0, 1, 127, 128, 255, rng.integers(256)])
        yield bytes(changed[: rng.integers(len(content))] if rng.random() < 0.1 else changed)


def fit_file(path):
    table = read_table(path)
    record_of(make_study(table, table.find("class"), None, False), "lda")


@pytest.mark.parametrize("suffix", ["parquet", "sav", "dta", "csv.gz", "xls", "xlsx"])
def test_binary_tables(suffix, tmp_path):
    write_other_formats(tmp_path)
    write_workbook(tmp_path / "six.xlsx")
    path = tmp_path / f"six.{suffix}"

    def use(content):
        path.write_bytes(content)
        fit_file(path)

    assert 0 < survivors(scrambled(path.read_bytes(), 5), use) < CASES


def test_a_damaged_sheet_in_a_sound_archive(tmp_path):
    path = tmp_path / "six.xlsx"
    write_workbook(path)
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    sheet = "xl/worksheets/sheet1.xml"

    def use(content):
        with zipfile.ZipFile(path, "w") as book:
            for name, part in (parts | {sheet: content}).items():
                book.writestr(name, part)
        fit_file(path)

    assert 0 < survivors(damaged(parts[sheet], 6), use) < CASES


@pytest.mark.parametrize("model", ["qda", "regression", "logistic", "bernoulli-nb"])
def test_parameters(model, tmp_path):
    x, y = clouds(1, 40, classes=2, apart=0.3)
    study = (
        corpus.tea()
        if model == "bernoulli-nb"
        else study_of(x, None if model == "regression" else y)
    )
    table = parse_table("f0,f1,text\n1,2,tea\n3,,sumo\n", "new")

    def use(content):
        (path := tmp_path / "model.json").write_bytes(content)
        assert b"NaN" not in predict(read_parameters(path)[0], table)[0]

    assert 0 < survivors(damaged(to_json(record_of(study, model)), 3), use) < CASES


def test_typed_numbers():
    def use(content):
        assert np.isfinite(parse(content.decode(errors="replace")))

    assert 0 < survivors(damaged(b"-12.5e3/7.25%", 4), use) < CASES
