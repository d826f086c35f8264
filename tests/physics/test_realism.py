import pytest

from benchmarks import tosses
from benchmarks.scenes import compared, recorded

SCENES = {title: entry for title, entry in recorded().items() if "reference" in entry["set"] or "six-d" in title}


@pytest.mark.parametrize("title", SCENES)
def test_figures_agree_with_the_3d_engines(title):
    scene = SCENES[title]["scene"]
    rows = list(compared(SCENES[title], 2000 if "lying" in scene else 3000 // scene["dice"]))
    assert len(rows) >= 7
    assert [row for row in rows if not row[-1]] == []


def test_dice_stop_near_where_a_real_cube_did():
    error, travel = tosses.compared(tosses.in_diedrop())
    assert error < 0.3
    assert travel == pytest.approx(1, abs=0.05)


def test_one_die_dropped_on_another_moves_it_as_often_as_in_the_3d_engines():
    agrees = {name: agrees for name, *_, agrees in compared(recorded()["one-on-a-die"], 2000)}
    assert agrees["share_moved_5mm"]
    assert agrees["share_moved_20mm"]
