import pytest

from benchmarks.scenes import compared, recorded

SCENES = {title: entry for title, entry in recorded().items() if "reference" in entry["set"] or "six-d" in title}


@pytest.mark.parametrize("title", SCENES)
def test_figures_agree_with_the_3d_engines(title):
    scene = SCENES[title]["scene"]
    rows = list(compared(SCENES[title], 2000 if "lying" in scene else 3000 // scene["dice"]))
    assert len(rows) >= 7
    assert [row for row in rows if not row[-1]] == []
