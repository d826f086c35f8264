import pytest

from diedrop import DiedropError
from diedrop.files import read_text
from diedrop.games.duel import Adjust, Fire, Target
from diedrop.games.log import Log
from diedrop.grid import Grid
from tests.games.duel.table import allocate, attack, fight, hp, strike

WEAPON = read_text(
    """
statuses:
  poisoned: {hp: -2, rounds: 3}
  mending: {hp: +4}
  reloading: {rounds: 1}
  held off: {offence: -3, defence: +1, initiative: -1}
  guarded: {armour: +2}
techniques:
  N: {name: Nick, damage: SUM / 2, status: [poisoned, held off]}
  L: {name: Leech, damage: HIGH, heal: 3}
  B: {name: Bolt, damage: SUM + 8, pierce: 2, gain: reloading, unless: reloading}
  W: {name: Wild swing, damage: 2 * SUM, recoil: 2 * DICE}
  P: {name: Press, damage: 3 * SUM, needs: guarded}
  G: {name: Guard, gain: [guarded, mending], bonus: true}
layout: N L B W P G
""",
    Grid,
)
NICK, LEECH, BOLT, WILD, PRESS, GUARD = "A1", "B1", "C1", "D1", "E1", "F1"


def armed(*fighters):
    return fight(*({"weapon": WEAPON} | each for each in fighters or ({}, {})))


def play_round(log, first=(), second=()):
    """Ada strikes first, then Bo. Neither defends."""
    allocate(log, *((bid, fighter.dice - bid, 0) for bid, fighter in zip((2, 0), log.state.fighters, strict=True)))
    strike(log, *first)
    if not log.state.over:
        strike(log, *second)


def test_healing_stops_at_the_starting_hit_points_and_recoil_passes_armour():
    log = armed({"armour": 3}, {})
    play_round(log, [(WILD, 1)])
    assert hp(log) == [28, 28]
    play_round(log, [(LEECH, 2), (LEECH, 5)])
    assert hp(log) == [30, 23]
    assert "Ada heals 2 and has 30 left." in log.lines


def test_poison_ticks_as_each_of_its_rounds_begins_and_can_end_the_fight():
    log = armed({}, {"armour": 1})
    health = []
    for round_ in range(5):
        play_round(log, [(NICK, 5)] * (round_ == 0))
        health.append(hp(log)[1])
    assert health == [27, 25, 23, 23, 23]
    assert "Bo takes 1 damage (2 less 1 for armour) and has 29 left." in log.lines
    log.play(Adjust(1, "hp", 3))
    play_round(log, [(NICK, 4)])
    assert (log.state.winners, log.lines[-2:]) == ([0], ["Bo is poisoned: loses 2 and falls.", "Ada wins in round 7."])


def test_a_status_begins_with_the_next_round():
    log = armed()
    play_round(log, [(GUARD, 1), (PRESS, 6)], [(WILD, 3)])
    assert hp(log) == [28, 28]  # no armour yet against the 6, and then mending
    play_round(log, [(PRESS, 2), (GUARD, 1)], [(WILD, 5)])
    assert hp(log) == [24, 20]  # gaining it again leaves it in force
    play_round(log, [], [(BOLT, 1)])
    assert hp(log) == [15, 20]
    play_round(log, [(PRESS, 6)], [(BOLT, 6)])
    assert hp(log) == [15, 20]


def test_a_status_changes_each_part_after_the_split_but_never_below_nothing():
    log = armed()
    play_round(log, [(NICK, 1)])
    allocate(log, (1, 9, 0), (0, 5, 5))
    bo = log.state.fighters[1]
    assert (bo.initiative, bo.offence, bo.defence) == (0, 2, 6)


def test_a_short_status_does_not_cut_a_longer_one_short():
    log = armed()
    log.play(Adjust(1, "status", 4, "held off"))
    play_round(log, [(NICK, 1)])
    play_round(log)
    play_round(log)
    assert "held off" in log.state.fighters[1].condition.names


def horde():
    goblin = {"side": 2, "minion": True}
    log = armed({"side": 1}, goblin, goblin | {"armour": 3}, goblin, {"side": 2}, {"side": 1, "minion": True})
    allocate(log, (6, 4, 0), (5, 5, 0), (4, 3, 0), (3, 7, 0), (2, 8, 0), (1, 9, 0))
    log.play(Target(1))
    attack(log, [(LEECH, 1), (WILD, 2), (NICK, 2)])
    return log


def test_one_attack_fells_as_many_minions_as_it_can():
    log = horde()
    log.play(Fire())
    assert hp(log) == [30, 0, 0, 0, 30, 30]
    assert sum("falls" in line for line in log.entries[-1].lines) == 3


def test_the_attacker_may_share_cells_out_but_only_between_the_enemys_minions(tmp_path):
    log = horde()
    for cell, seat in ((WILD, 4), (WILD, 5), (PRESS, 2)):
        with pytest.raises(DiedropError, match="minion"):
            log.play(Fire(given=((cell, seat),)))
    log.play(Fire(given=((LEECH, 2), (NICK, 2))))
    assert hp(log) == [30, 0, 30, 30, 30, 30]
    assert [each.name for each in log.state.fighters[2].statuses] == ["poisoned", "held off"]
    log.save(tmp_path / "game.json")
    assert Log.load(log.rules, tmp_path / "game.json").state == log.state
