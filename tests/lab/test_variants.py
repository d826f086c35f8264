import pytest

from diedrop.errors import DiedropError
from diedrop.files import Model
from diedrop.grid import Grid, Status, Upgrade
from diedrop.lab.plan import Plan
from diedrop.lab.variants import variants
from diedrop.table import Table


@pytest.fixture
def plan(sword):
    return Plan(grid=sword)


def with_settings(model, *sets):
    (only,) = variants(model, sets)
    return only.model


@pytest.mark.parametrize(
    "key", ["grid.techniques.C.cost", "techniques.C.cost", "C.cost", "chop.Cost", "grid.Chop.cost"]
)
def test_a_technique_goes_by_any_of_its_names(plan, key):
    grid = with_settings(plan, f"{key}=7").grid
    assert [each.cost for each in grid.techniques.values()] == [0, 7, 2, 0]


def test_values_are_read_as_in_a_file(plan):
    sets = (
        "Gutter = 6,5 mm",
        "tray=[250, 350]",
        "die-size=12",
        "defense=2",
        "T.damage=2 * SUM",
        "fumble=THROW",
        "aim=50,60",
    )
    found = with_settings(plan, *sets)
    assert (found.grid.gutter, found.tray.inside, found.tray.die_size, found.defence) == (6.5, (250, 350), 12, 2)
    assert (str(found.grid.techniques["T"].damage), found.rules.fumble, found.point) == ("2 * SUM", "throw", (50, 60))


def test_upgrades_and_built_in_statuses_need_not_be_in_the_file(plan):
    grid = with_settings(plan, "upgrades.c4.cost=-1", "upgrades.C4.damage=+2", "statuses.prone.rounds=2").grid
    assert grid.upgrades == {"C4": Upgrade(damage=2, cost=-1)}
    assert grid.all_statuses["prone"] == Status(dice=-3, rounds=2)


def test_a_surface_replaces_a_calibrated_bounce_but_not_one_set_beside_it(plan):
    calibrated = plan.but(table=Table(bounce=0.41, friction=0.5))
    assert with_settings(calibrated, "surface=felt").tray.bounce == 0.15
    tray = with_settings(calibrated, "bounce=0.2", "surface=felt").tray
    assert (tray.bounce, tray.friction) == (0.2, 0.7)


def test_varied_values_make_every_combination(plan):
    rows = variants(plan, ["attack=3"], ["gutter=2, 4,", "tray=[230,320],[250,350]"])
    assert [row.label for row in rows] == ["2, [230,320]", "2, [250,350]", "4, [230,320]", "4, [250,350]"]
    assert [(row.model.attack, row.model.grid.gutter, row.model.tray.inside[0]) for row in rows][1:3] == [
        (3, 2, 250),
        (3, 4, 230),
    ]


def test_a_setting_outlasts_a_varied_grid(plan):
    rows = variants(plan, ["margin=20"], ["grid=longsword,sword.yaml"])
    assert [(row.model.grid.name, row.model.grid.margin) for row in rows] == [("Longsword", 20), ("Sword", 20)]


def test_a_short_key_changes_both_sides_and_a_long_one_only_its_own(sword):
    class Pair(Model):
        a: Grid
        b: Grid

    pair = with_settings(Pair(a=sword, b=sword), "gutter=3", "b.Chop.cost=9")
    assert [(grid.gutter, grid.techniques["C"].cost) for grid in (pair.a, pair.b)] == [(3, 4), (3, 9)]


@pytest.mark.parametrize(
    ("sets", "varies", "words"),
    [
        (["guter=3"], [], "did you mean 'gutter'"),
        (["Chopp.cost=3"], [], "did you mean 'Chop.cost'"),
        (["gutter"], [], "needs a key and a value"),
        (["gutter="], [], "needs a key and a value"),
        (["gutter=wide"], [], "gutter=wide: expected a number"),
        (["tray=[200"], [], "not valid YAML"),
        (["upgrades.Z9.cost=1"], [], "no cell 'Z9'"),
        (["gutter=2"], ["gutter=3,4"], "given twice"),
        (["grid.gutter=2"], ["gutter=3,4"], "both set grid.gutter"),
        ([], ["gutter=4,99"], "gutter=99: a gutter of 99 mm"),
        ([], ["gutter=,"], "from 1 to 200 rows"),
        ([], ["wall=" + "1," * 20, "gutter=" + "1," * 20], "not 400"),
    ],
)
def test_a_bad_setting_says_what_is_wrong(plan, sets, varies, words):
    with pytest.raises(DiedropError, match=words):
        variants(plan, sets, varies)
