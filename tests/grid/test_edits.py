import pytest

from diedrop import DiedropError
from diedrop.grid import Region, Technique, arranging, edits, progression
from diedrop.history import History


def keys(grid):
    return {cell.name: cell.key for cell in grid.cells if cell.key}


def test_painting_over_a_cell_drops_its_upgrade_and_leaves_the_original(drill):
    painted = edits.paint(drill, ["a1", "C3", "C4", "Edge"], "C")
    assert keys(painted) == keys(drill) | {"A1": "C", "C3": "C", "Edge": "C"}
    assert (list(painted.upgrades), list(drill.upgrades)) == (["C4"], ["C3", "C4"])
    assert "Heart" not in keys(edits.paint(drill, ["Heart"], None))


def test_renaming_and_removing_a_technique_reach_every_cell(drill):
    renamed = edits.rename_technique(drill, "T", "Jab")
    assert [cell.technique for cell in renamed.cells] == [cell.technique for cell in drill.cells]
    assert set(keys(edits.remove_technique(renamed, "Jab")).values()) == set("CKSB")
    with pytest.raises(DiedropError, match="taken"):
        edits.rename_technique(drill, "T", "C")
    assert [edits.free_key(drill, name) for name in ("Low Cut", "Thrust Two", "")] == ["L", "H", "A"]


def test_resizing_the_layout_keeps_what_still_fits(drill):
    small = edits.resize_layout(drill, 3, 3)
    assert (small.layout, list(small.upgrades)) == ((tuple("..."), tuple("..T"), tuple(".TT")), ["C3"])
    assert keys(edits.resize_layout(drill, 26, 40)) == keys(drill)
    assert len(edits.resize_layout(drill, 0, 8).cells) == 3
    with pytest.raises(DiedropError, match="26 columns by 40 rows"):
        edits.resize_layout(drill, 27, 1)


def test_regions_shrink_with_the_sheet_only_when_they_must(drill):
    assert edits.set_sheet(drill, "A3").regions == drill.regions
    assert edits.set_sheet(drill, (105, 148.5)).regions["Heart"].circle == (75, 115, 6)


def test_regions_move_and_stretch_within_the_sheet(drill):
    assert arranging.move(drill, ["Heart"], 500, -10).regions["Heart"].circle == (198, 220, 12)
    assert arranging.resize(drill, ["Heart"], (0, 0, 40, 20)).regions["Heart"].circle == (20, 10, 10)
    assert arranging.resize(drill, ["Ward"], (50, 60, -9, 60)).regions["Ward"].rect == (0, 60, 50, 2)
    assert arranging.resize(drill, ["Edge"], (0, 0, 80, 20)).regions["Edge"].polygon == ((20, 0), (80, 20), (0, 20))
    assert edits.reshape_region(drill, "Ward", [(-5, 0), (10, 0), (0, 10)]).cell("Ward").shape.area == 50
    with pytest.raises(DiedropError, match="crosses itself"):
        edits.reshape_region(drill, "Edge", [(0, 0), (9, 9), (9, 0), (0, 9)])


def test_restacking_changes_which_region_takes_a_die(drill):
    grid = edits.add_regions(drill, [Region(rect=(130, 210, 40, 40))])
    lowered = edits.restack_regions(grid, ["Rectangle"], -9)
    assert [each.cells[each.locate(150, 230)].name for each in (grid, lowered)] == ["Rectangle", "Heart"]
    assert lowered != grid == edits.restack_regions(lowered, ["Rectangle"], 9)


def test_a_regions_upgrade_follows_it(drill):
    grid = edits.rename_region(edits.set_upgrade(drill, "Heart", cost=-2), "Heart", "Liver")
    assert arranging.move(grid, ["Liver"], 1, 1).cell("Liver").technique.cost == 2
    assert edits.remove_region(grid, "Liver").upgrades == edits.set_upgrade(grid, "Liver").upgrades == drill.upgrades


@pytest.fixture
def novice(drill):
    return drill.but(layout="T C . .\n. . . .\n. . . B", regions={}, upgrades={"A1": {"damage": 1}}, gutter=0)


def test_in_combat_a_blank_takes_the_technique_of_a_cell_beside_it(novice):
    assert progression.combat_options(novice) == {"C1": ("C",), "A2": ("T",), "B2": ("C",)}
    assert progression.learn_in_combat(novice, "a2", "T").cell("A2").technique == novice.techniques["T"]
    with pytest.raises(DiedropError, match="shares a side"):
        progression.learn_in_combat(novice, "B2", "T")


def test_regions_within_a_gutter_are_neighbours(novice):
    spots = {"Old": {"technique": "T", "circle": [50, 50, 10]}, "Near": {"circle": [75, 50, 10]}}
    grid = novice.but(layout=(), upgrades={}, gutter=6, regions=spots | {"Far": {"circle": [50, 80, 10]}})
    assert (progression.combat_options(grid), progression.master_options(grid)) == ({"Near": ("T",)}, ("Far",))


def test_training_adds_up_and_stops_at_no_cost(novice):
    assert progression.train(novice, "A1", "damage").cell("A1").technique.damage(1, 1) == 5
    for _ in range(4):
        novice = progression.train(novice, "B1", "cost")
    assert novice.cell("B1").technique.cost == 0
    with pytest.raises(DiedropError, match="never below 0"):
        progression.train(novice, "B1", "cost")


def test_a_master_teaches_something_new_away_from_the_rest(novice):
    feint = Technique(name="Feint", damage=1)
    assert progression.master_options(novice) == ("D1", "C2", "A3", "B3")
    assert progression.learn_from_master(novice, "C2", feint).cell("C2").technique == feint
    with pytest.raises(DiedropError, match="no filled neighbour"):
        progression.learn_from_master(novice, "C1", feint)
    with pytest.raises(DiedropError, match="already has Thrust"):
        progression.learn_from_master(novice, "C2", novice.techniques["T"])


def test_a_drag_is_one_step_of_history():
    history = History(0).push(1).push(2, "drag").push(3, "drag").push(3)
    assert (history.past, history.present) == ((0, 1), 3)
    assert history.push(1, "drag").past == (0,)
    assert history.undo().undo().undo().redo().present == 1
    assert history.undo().push(7, "drag").redo() == History(7, (0, 1), (), "drag")


def test_history_keeps_only_the_last_two_hundred_steps():
    history = History(0)
    for value in range(1, 500):
        history = history.push(value)
    assert history.past == tuple(range(299, 499))
