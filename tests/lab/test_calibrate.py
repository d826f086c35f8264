"""The counts and damage in drops.json are PyBullet's; make_drops.py makes them."""

import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from diedrop import DiedropError, simulate
from diedrop.lab.calibrate import calibrate, read_counts
from diedrop.table import Table, load_table

DROPS = json.loads(Path(__file__).with_name("drops.json").read_text(encoding="utf-8"))
QUICK = "calibrate --throws 50 --seed 1 --workers 1"


@pytest.fixture(autouse=True)
def home(shared_home):
    """One cache for all these tests, which fit to the same throws."""


@pytest.fixture(scope="module")
def sittings():
    """Each surface, with the bounce fitted to each of its sittings of twenty drops."""
    return [(each, [calibrate(counts, Table()).bounce for counts in each["counts"]]) for each in DROPS["surfaces"]]


def test_twenty_drops_mostly_predict_pybullets_damage_within_a_tenth(sittings):
    bounces = np.linspace(0.1, 0.6, 6).tolist()
    settings = {"defence": 0, "aim": (105, 148.5)}
    means = [simulate(DROPS["grid"], 4000, 1, table={"bounce": each}, **settings).damage.value for each in bounces]
    errors = np.array(
        [np.interp([fit.value for fit in fits], bounces, means) / surface["damage"] - 1 for surface, fits in sittings]
    )
    assert np.abs(np.median(errors, axis=1)).max() < 0.1  # on every surface
    assert (np.abs(errors) < 0.1).mean() > 0.7  # four in five, less the luck of these batches


def test_the_interval_from_twenty_drops_holds_the_true_bounce_and_is_worth_having(sittings):
    fits = [(fit, surface["bounce"]) for surface, fits in sittings if surface["friction"] == 0.45 for fit in fits]
    # True 95% intervals do worse than this twice in a thousand.
    assert sum(fit.covers(bounce) for fit, bounce in fits) >= 70
    assert np.median([fit.margin for fit, _ in fits]) < 0.075  # half the way from felt to card


@pytest.mark.parametrize(
    "typed", ["1,20,3\r\n", "１，２０，３", " 1, 20, 3,", "1 20\t3", "1;20;3", "[1, 20, 3]", "1, 12 + 8, 3"]
)
def test_counts_are_read_as_typed(typed):
    assert read_counts(typed) == [1, 20, 3]


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ("20,30,40", "give 5 counts"),
        ("20,30,,40,50", "whole number"),
        ("20,-3,40,50,60", "not '-3'"),
        ("1,2,2,2,3", "totals of all your drops"),
        ("100,40,30,20,10", "from the middle outwards"),
    ],
)
def test_counts_that_cannot_be_right_are_refused(counts, words):
    with pytest.raises(DiedropError, match=words):
        calibrate(read_counts(counts), Table())


def test_the_table_file_has_the_fit_its_uncertainty_and_its_old_comments(diedrop):
    Path("mine.yaml").write_text("# The kitchen\nwall: 50  # a shoe box\nbounce: 0.8\n", encoding="utf-8")
    for counts in ("10,20,20,30,120", "30,40,40,35,55"):
        report = diedrop(f"{QUICK} --counts {counts} --table mine.yaml -o mine.yaml --json")
    text, (low, high) = Path("mine.yaml").read_text(encoding="utf-8"), report["bounce"]["ci95"]
    assert low < load_table("mine.yaml").bounce == report["bounce"]["value"] < high < 0.35
    assert re.findall(r"bounce is (\S+) to (\S+)", text) == [(f"{low:g}", f"{high:g}")]
    assert "# The kitchen\nwall: 50  # a shoe box" in text
    stated = diedrop("simulate longsword --attack 6 --defence 0 --table mine.yaml --throws 50 --seed 1 --json")
    assert report["damage"]["fitted"]["mean"] == stated["damage"]["mean"]


def test_with_no_options_it_prints_the_sheet_and_asks_and_replaces_nothing(diedrop, monkeypatch):
    typed = io.StringIO("20\nlots\n30\n35 35\n80\n")
    typed.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", typed)
    Path("table.yaml").write_text("wall: 9")
    assert "within the noise of card's" in diedrop(f"{QUICK} --plot fit.svg")
    assert Path("rings.pdf").read_bytes().startswith(b"%PDF")
    assert "[20, 30, 35, 35, 80]" in Path("table-2.yaml").read_text()
    assert Path("table.yaml").read_text() == "wall: 9"
    assert "from 200 dice" in Path("fit.svg").read_text(encoding="utf-8")


def test_the_printed_rings_measure_as_simulated(diedrop):
    diedrop("calibrate --sheet rings.png --paper letter")
    with Image.open("rings.png") as picture:
        page = np.array(picture.convert("L"))  # ten pixels to the millimetre
    assert page.shape == (2794, 2159)
    above = np.flatnonzero(page[1397:447:-1, 1079] < 100) / 10
    assert sorted({round(mm) for mm in above if mm > 10}) == [30, 50, 70, 90]
