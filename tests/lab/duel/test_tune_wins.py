import json
from pathlib import Path

import pytest

import diedrop as package
from diedrop import DiedropError, load_grid
from diedrop.games.duel import load_character
from diedrop.lab.duel.tune_wins import _bias

# Small, short fights between Easy bots, so that each round is quick.
FIGHT = "--set pool=4 --set hp=8 --set bot=easy --seed 1 --workers 1"


def test_the_tuned_weapon_wins_as_often_in_other_fights(diedrop, sword):
    line = f"tune sword.yaml --target-wins 75% --against soldier monk --games 400 --tolerance 4 {FIGHT}"
    report = diedrop(f"{line} -o new.yaml --plot tuned.svg --json")
    assert report["before"]["ci95"][1] < 0.65
    assert [each["name"] for each in report["against"]] == ["Soldier", "Monk"]
    settings = {"pool": 4, "hp": 8}
    wins = [
        package.duel("new.yaml", each, 200, bots="easy", set=settings, seed=9).score for each in ("soldier", "monk")
    ]
    assert (wins[0].value + wins[1].value) / 2 == pytest.approx(0.75, abs=0.08)
    assert load_grid("new.yaml").techniques["B"] == sword.techniques["B"]
    assert "# the quick one" in Path("new.yaml").read_text(encoding="utf-8")
    assert "tuned to win 75%" in Path("tuned.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(("found", "bias"), [([0.28], 0), ([0.28, 0.3], -0.04), ([0.28, 0.42], 0)])
def test_tuning_allows_for_forecasts_that_keep_missing_on_one_side(found, bias):
    assert _bias(found, [0.35] * len(found)) == pytest.approx(bias)


def test_a_character_fights_and_is_written_as_themself(diedrop):
    text = diedrop(
        "tune rogue --target-wins 50 --against soldier,mage --games 4 --tolerance 50 -o r.yaml"
        " --workers 2 --set bot=easy --set hp=2"
    )
    assert "A, Rogue: Dagger, 13d4" in text
    assert "B, Mage" in text
    assert str(load_character("r.yaml").pool) == "13d4"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "give one target"),
        ("--target-wins 50 --target-damage 5 --against soldier", "give one target"),
        ("--target-wins 50", "such as --against soldier"),
        ("--target-wins 0.5 --against soldier", "half is 50"),
        ("--target-wins 50 --against soldier --tolerance 0.03", "percentage points"),
        ("--target-wins 50 --against soldier --attack 3", "--attack goes with --target-damage"),
        ("--target-damage 5 --against soldier", "--against goes with --target-wins"),
        ("soldier --target-wins 50", "put --against before it"),
        ("--target-wins 50 --against wilderness", "not a weapon"),
        ("--target-wins 50 --against soldier -o sword.yaml --force", "this command uses"),
    ],
)
def test_a_slip_is_refused_before_any_fight(diedrop, options, message):
    assert message in diedrop(f"tune sword.yaml {options}", status=1)


def test_a_weapon_that_cannot_get_there_is_left_alone(diedrop):
    Path("stick.yaml").write_text("techniques: {T: {status: prone}}\nlayout: T", encoding="utf-8")
    line = f"tune stick.yaml --target-wins 90 --against soldier --games 30 --set rounds=5 {FIGHT} -o new.yaml"
    assert "the nearest won" in diedrop(line, status=1)
    assert not Path("new.yaml").exists()


@pytest.mark.parametrize(
    ("line", "call"),
    [
        (
            "duel sword.yaml goblin --games 10 --bots easy --set hp=3 --vary a.pool=3,4",
            lambda: package.duel(
                "sword.yaml", "goblin", 10, bots="easy", set={"hp": 3}, vary={"a.pool": [3, 4]}, seed=1
            ),
        ),
        ("aim sword.yaml --throws 100 --attack 1", lambda: package.aim("sword.yaml", 100, attack=1, seed=1)),
        (
            "tune sword.yaml --target-damage 3 --throws 100 --attack 1 --defence 0",
            lambda: package.tune("sword.yaml", target_damage=3, throws=100, attack=1, defence=0, seed=1),
        ),
    ],
)
def test_python_gives_what_the_command_prints(diedrop, line, call):
    found = call().as_json()
    assert found == json.loads(json.dumps(found)) == diedrop(f"{line} --seed 1 --workers 1 --json")


def test_python_replaces_a_file_of_the_user_s_only_when_forced(sword):
    there = {"target_damage": 5, "tolerance": 5, "throws": 10, "defence": 0, "output": "sword.yaml"}
    with pytest.raises(DiedropError, match="force=True"):
        package.tune("longsword", **there)
    assert load_grid("sword.yaml") == sword
    package.tune("longsword", force=True, **there)
    assert load_grid("sword.yaml").name == "Longsword"
