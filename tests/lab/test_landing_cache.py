import os

import numpy as np
import pytest

from diedrop.files.protection import protecting
from diedrop.lab import landing_cache as module
from diedrop.lab.landing_cache import cached_throw
from diedrop.physics import Hand, Tray, throw


@pytest.fixture(scope="session")
def new_home(tmp_path_factory):
    """With a cache of its own."""
    return lambda: tmp_path_factory.mktemp("home")


@pytest.fixture
def thrown(monkeypatch):
    """Every landing that the engine really makes."""
    landings = []

    def counted(*arguments, **options):
        landings.append(throw(*arguments, **options))
        return landings[-1]

    monkeypatch.setattr(module, "throw", counted)
    return landings


def keep(piece=0, tray=None, throws=3, **hand):
    return cached_throw(Hand(**{"dice": 2} | hand), tray or Tray(), throws, piece)


def same(one, other):
    return all(np.array_equal(getattr(one, name), getattr(other, name)) for name in ("x", "y", "angle", "face", "out"))


def files(home):
    return sorted((home / "cache" / "landings").iterdir())


def test_a_landing_is_thrown_once(thrown):
    assert same(keep(), keep(height=200, aim=[105, 148.5], tray=Tray(wall=50)))
    assert len(thrown) == 1


def test_all_that_moves_dice_is_in_the_key(thrown, monkeypatch):
    trays = [{"bounce": 0.2}, {"friction": 0.6}, {"wall": 9}, {"size": (99, 99)}, {"die_size": 9}, {"sheet": (99, 99)}]
    hands = [{"dice": 1}, {"die": "d8"}, {"aim": (9, 9)}, {"velocity": (9, 9)}, {"height": 99}, {"wobble": 9}]
    for change in [{}, {"piece": 1}, {"throws": 2}, *hands, *({"tray": Tray(**tray)} for tray in trays)]:
        keep(**change)
    monkeypatch.setattr(module, "engine", lambda: "another engine")
    keep()
    assert len(thrown) == 16


@pytest.mark.parametrize("damage", ["emptied", "cut short", "one bit", "another's"])
def test_a_damaged_file_is_thrown_again_with_the_same_result(thrown, home, damage):
    first = keep()
    (path,) = files(home)
    keep(piece=1)
    stored, other = path.read_bytes(), next(each for each in files(home) if each != path).read_bytes()
    flipped = stored[:140] + bytes([stored[140] ^ 1]) + stored[141:]
    path.write_bytes({"emptied": b"", "cut short": stored[:-9], "one bit": flipped, "another's": other}[damage])
    assert same(keep(), first)
    assert (len(thrown), path.read_bytes()) == (3, stored)


def test_a_cache_that_cannot_be_written_costs_only_time(home):
    (home / "cache").write_text("a file where the folder should be")
    assert same(keep(), keep())


def test_the_least_recently_used_go_when_the_cache_is_full(thrown, home, monkeypatch):
    keep(0), keep(1)
    monkeypatch.setattr(module, "MAX_BYTES", sum(path.stat().st_size for path in files(home)))
    for path in files(home):
        os.utime(path, (0, 0))
    keep(0), keep(2), keep(0)
    assert (len(files(home)), len(thrown)) == (2, 3)


def test_a_command_may_rewrite_a_cache_that_is_linked_to_another_disk(home, tmp_path, link):
    (home / "cache").mkdir()
    link(home / "cache" / "landings", tmp_path)
    keep()
    (file,) = tmp_path.iterdir()
    file.write_bytes(b"damaged")
    with protecting():
        keep()
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() != b"damaged"
