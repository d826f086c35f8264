import json
import random

import pytest

from diedrop import simulate
from diedrop.attack import resolve
from diedrop.cli import run
from diedrop.files import read_text
from diedrop.games.duel import Adjust, Defend
from diedrop.grid import Grid
from diedrop.lab.duel.bots import bot_move
from diedrop.lab.duel.hard import Hard
from diedrop.lab.duel.strategy import Side, strategy
from diedrop.lab.duel.study import plan_for
from diedrop.lab.plan import Plan
from diedrop.lab.throwers.attacker import net_damage
from tests.games.duel.table import BLOWBACK, DRILL, allocate, attack, fight, setup

TEXT = """
statuses:
  disarmed: {dice: -10}
  poisoned: {hp: -2, rounds: 3}
  blessed: {hp: +2, rounds: 3}
techniques:
  T: {name: Thrust, damage: SUM}
  D: {name: Disarm, cost: 5, status: disarmed, effect: The sword flies}
  N: {name: Nick, cost: 5, status: poisoned}
  B: {name: Bless, cost: 5, status: blessed}
  L: {name: Leech, damage: 1, heal: 4}
  W: {name: Wild, damage: 6, recoil: 2}
layout: |
  D T N
  B L W
"""
TRICKS = read_text(TEXT, Grid)
DISARM, THRUST, NICK, BLESS, LEECH, WILD = "A1", "B1", "C1", "A2", "B2", "C2"
HARD = {"player": "hard", "pool": 5, "hp": 20, "weapon": TRICKS}
RIVAL = {"player": "easy", "pool": 5, "hp": 20}


def picked(dice, *adjustments):
    log = fight(HARD, RIVAL)
    for each in adjustments:
        log.play(each)
    allocate(log, (1, 4, 0), (0, 5, 0))
    attack(log, dice)
    return bot_move(log.state).cell


@pytest.mark.parametrize(
    ("dice", "adjustments", "cell"),
    [
        ([(DISARM, 6), (THRUST, 3)], [], DISARM),
        ([(DISARM, 6), (THRUST, 3)], [Adjust(1, "hp", 3)], THRUST),
        ([(NICK, 6), (THRUST, 2)], [], NICK),
        ([(NICK, 6), (THRUST, 2)], [Adjust(1, "status", 4, "poisoned")], THRUST),
        ([(BLESS, 6), (LEECH, 1)], [], LEECH),
        ([(LEECH, 1), (THRUST, 3)], [], THRUST),
        ([(LEECH, 1), (THRUST, 3)], [Adjust(0, "hp", 10)], LEECH),
        ([(WILD, 1), (THRUST, 3)], [], WILD),
        ([(WILD, 1), (THRUST, 3)], [Adjust(0, "hp", 2)], THRUST),
    ],
)
def test_hard_weighs_effects_with_no_worth_given(dice, adjustments, cell):
    assert picked(dice, *adjustments) == cell


def test_a_tick_is_worth_what_it_deals_before_the_fight_ends():
    worths = Hard(setup(HARD, RIVAL), 0, random.Random())._worths(0, 1).on_target
    assert 2 < worths["poisoned"] <= 6
    assert -6 <= worths["blessed"] < -1


def test_a_tick_is_worth_more_while_it_has_time_to_run_out():
    bot = Hard(setup(HARD, RIVAL), 0, random.Random())
    early, late = (bot._worths(0, 1, early).on_target["poisoned"] for early in (True, False))
    assert late < early == pytest.approx(2 * 3, abs=1.5)


def test_hard_defends_against_a_status_that_has_no_worth_given():
    log = fight(HARD | {"player": "easy"}, RIVAL | {"player": "hard"})
    allocate(log, (1, 4, 0), (0, 2, 3))
    attack(log, [(DISARM, 6)])
    assert bot_move(log.state) == Defend(3)


def test_armour_at_no_cost_in_dice_raises_the_chance_to_win():
    side = Side(plan_for(setup(RIVAL, RIVAL), 0, 1), 5, 20, 0)
    assert strategy(side._replace(armour=3), side, False).value[-1, -1] > 0.6


def test_a_hazards_worth_is_a_harm_that_the_aim_keeps_clear_of():
    dreaded = DRILL.but(techniques=DRILL.techniques | {"B": DRILL.techniques["B"].but(worth=50)})
    assert net_damage(resolve(dreaded, [DRILL.index(BLOWBACK)], [3])) == -53
    best = Plan(grid=dreaded, attack=3, defence=0, aim="best").point
    assert best[1] < DRILL.sheet[1] / 2


def test_a_batch_counts_healing_and_the_attackers_statuses_and_names_free_text():
    techniques = {"A": {"damage": 2, "heal": 3, "recoil": 1, "needs": "keen", "effect": "Sparks"}}
    grid = Grid().but(statuses={"keen": {"damage": 4}}, techniques=techniques, layout="A")
    keen, dull = (simulate(grid, 100, 1, defence=0, has=has).as_json() for has in ("keen", ()))
    assert [keen[key]["mean"] for key in ("damage", "healed", "self_damage")] == [6, 3, 1]
    assert dull["damage"]["mean"] == 0
    assert "A never fires here (only while keen)" in " ".join(dull["assumptions"])
    assert 'A ("Sparks")' in " ".join(keen["assumptions"])


def test_a_duel_reports_what_each_technique_did(tmp_path, capsys):
    (tmp_path / "tricks.yaml").write_text(TEXT)
    line = "--bots easy --games 40 --seed 1 --workers 1 --set rounds=1 --set a.allocation=1,9,0"
    assert run(["duel", str(tmp_path / "tricks.yaml"), "longsword", "--json", *line.split()]) == 0
    found = json.loads(capsys.readouterr().out)
    own, theirs = found["techniques"]
    assert 30 < sum(each["fired"] for each in own.values()) <= 40
    assert (own["W"]["damage"], own["W"]["recoil"]) == (6 * own["W"]["fired"], 2 * own["W"]["fired"]) != (0, 0)
    assert [each["name"] for each in theirs.values()] == ["Thrust", "Chop", "Leg Sweep"]
    assert 'Disarm ("The sword flies")' in " ".join(found["assumptions"])
