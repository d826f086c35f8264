import pytest

from diedrop.errors import DiedropError
from diedrop.games.duel import Adjust, Allocate, Defend, DropHelm, Fire, Riposte, Target, lying, thrown, typed
from diedrop.physics import Hand, throw
from tests.games.duel.table import (
    BLOWBACK,
    CHOP,
    KICK,
    SIDEARM,
    THRUST,
    allocate,
    attack,
    defend,
    fight,
    hp,
    roll,
    setup,
    strike,
)


def test_a_whole_fight_reads_as_a_story():
    log = fight({"hp": 12, "armour": 2, "helm": True}, {"hp": 20}, riposte=True)
    allocate(log, (1, 5, 2), (1, 6, 3))
    roll(log, 4)
    roll(log, 2)
    attack(log, [(CHOP, 6), (KICK, 5), (SIDEARM, 3)], fumbles=1)
    defend(log, 3, [(CHOP, 1), (CHOP, 3)])
    log.play(Fire())
    log.play(Riposte())
    strike(log, (THRUST, 4))
    strike(log, (THRUST, 1), (BLOWBACK, 3))
    log.play(DropHelm(0))
    allocate(log, (2, 7, 0), (0, 6, 0))
    strike(log, (CHOP, 5))
    assert "\n".join(log.lines) == TRANSCRIPT.strip()


TRANSCRIPT = """
Ada splits 8 dice in secret.
Bo splits 10 dice in secret.
Initiative dice: Ada 1, Bo 1.
Ada and Bo are tied, and roll for it.
Ada rolls 4 for initiative (typed).
Bo rolls 2 for initiative (typed).
Order of play: Ada, then Bo.
Ada attacks Bo with 5 dice (typed): 6 on Chop (B1), 5 on Kick (C1), 3 on Sidearm (A2).
A fumble: 1 die left the tray, counting for nothing.
Bo defends with 3 dice.
The defence lands (typed): 1 on Chop (B1), 3 on Chop (B1).
Chop (B1) fails: 6 does not beat 8 (4 + 4 defence).
Kick (C1) fires: 5 beats 3: prone.
Sidearm (A2, bonus action) fires: 3 beats 2: 2 damage.
Bo takes 2 damage and has 18 left.
Bo is prone: 3 dice fewer next round.
Bo met a cell's cost exactly, and may riposte with 2 dice.
Bo ripostes.
Bo attacks Ada with 2 dice (typed): 4 on Thrust (A1).
Ada does not defend.
Thrust (A1) fires: 4 beats 0: 6 damage.
Ada takes 4 damage (6 less 2 for armour) and has 8 left.
Bo attacks Ada with 6 dice (typed): 1 on Thrust (A1), 3 on Blowback (B2).
Ada does not defend.
Thrust (A1) fires: 1 beats 0: 3 damage.
Blowback (B2, hazard) fires: 3 beats 1: 3 damage, dazed to the attacker.
Ada takes 1 damage (3 less 2 for armour) and has 7 left.
Bo takes 3 damage and has 15 left.
Bo is dazed: 1 die fewer for 2 rounds.
Round 2: Ada 7 hp, Bo 15 hp.
Ada drops the helm and takes its die back: armour is now 1.
Ada splits 9 dice in secret.
Bo splits 6 dice in secret.
Initiative dice: Ada 2, Bo 0.
Order of play: Ada, then Bo.
Ada attacks Bo with 7 dice (typed): 5 on Chop (B1).
Bo has no defence dice to throw.
Chop (B1) fires: 5 beats 4: 15 damage.
Bo takes 15 damage and falls.
Ada wins in round 2.
"""


def test_only_those_still_tied_roll_again_and_a_bid_of_none_gets_a_free_die():
    log = fight({}, {}, {}, {})
    allocate(log, (0, 10, 0), (0, 10, 0), (1, 9, 0), (0, 10, 0))
    for seat, face in [(0, 5), (1, 6), (3, 5), (0, 1), (3, 2)]:
        assert (log.state.actor, log.state.roll.dice) == (seat, ("d6",))
        roll(log, face)
    assert log.state.order == (2, 1, 3, 0)


def test_rolled_initiative_goes_by_the_sum_and_no_bid_is_last():
    log = fight({}, {}, {}, rolled_initiative=True)
    allocate(log, (3, 7, 0), (0, 10, 0), (1, 9, 0))
    roll(log, 1, 2, 1)
    roll(log, 5)
    assert log.state.order == (2, 0, 1)


def test_defence_dice_are_shared_over_the_round():
    log = fight({"side": 1}, {"side": 1}, {})
    allocate(log, (2, 8, 0), (1, 9, 0), (0, 5, 5))
    attack(log, [(THRUST, 2)])
    defend(log, 3, [(THRUST, 2)])
    log.play(Fire())
    attack(log, [(THRUST, 2)])
    with pytest.raises(DiedropError, match="up to 2 dice, not 3"):
        log.play(Defend(3))
    assert hp(log) == [30, 30, 30]


def test_a_side_wins_with_its_fallen_and_cannot_strike_its_own():
    log = fight({"side": 1, "hp": 1}, {"side": 1}, {"hp": 5}, {"hp": 5})
    allocate(log, (0, 10, 0), (2, 8, 0), (3, 7, 0), (1, 9, 0))
    log.play(Target(0))
    strike(log, (THRUST, 1))
    with pytest.raises(DiedropError, match="Ada has fallen"):
        log.play(Target(0))
    with pytest.raises(DiedropError, match="own side"):
        log.play(Target(1))
    log.play(Target(3))
    strike(log, (THRUST, 6))
    allocate(log, (1, 9, 0), (0, 10, 0))
    strike(log, (THRUST, 6))
    assert (log.state.winners, log.lines[-1]) == ([0, 1], "Ada and Bo win in round 2.")


def test_statuses_cost_dice_for_their_rounds_and_do_not_stack():
    log = fight()
    pools = []
    for round_ in range(5):
        pools.append([fighter.dice for fighter in log.state.fighters])
        allocate(log, (1, pools[-1][0] - 1, 0), (0, 0, pools[-1][1]))
        strike(log, *[(KICK, 4), (BLOWBACK, 2)] * (round_ < 2))
    assert pools == [[10, 10], [9, 7], [9, 7], [9, 10], [10, 10]]


def test_armour_costs_dice_and_comes_off_the_total_once_but_not_off_a_hazard():
    log = fight({"armour": 3}, {"armour": 2, "helm": True})
    allocate(log, (1, 6, 0), (0, 0, 8))
    strike(log, (THRUST, 5), (SIDEARM, 3), (BLOWBACK, 2))
    assert hp(log) == [28, 23]
    log.play(DropHelm(1))
    assert (log.state.fighters[1].armour, log.state.fighters[1].dice) == (1, 9)


def test_every_cell_fires_at_a_minion_which_falls_to_any_damage():
    log = fight({}, {"minion": True, "hp": 100})
    allocate(log, (1, 9, 0), (0, 10, 0))
    strike(log, (THRUST, 1), (KICK, 4))
    assert (set(log.entries[-1].event.result.fired), hp(log)) == ({THRUST, KICK}, [30, 0])


def test_the_attacker_may_pick_a_lesser_cell_but_not_a_failed_one():
    log = fight()
    allocate(log, (1, 9, 0), (0, 10, 0))
    attack(log, [(THRUST, 6), (CHOP, 4), (KICK, 4)])
    with pytest.raises(DiedropError, match="must beat its cost"):
        log.play(Fire(CHOP))
    log.play(Fire(KICK))
    assert (hp(log), log.state.fighters[1].statuses[0].name) == ([30, 30], "prone")


@pytest.mark.parametrize(
    ("rules", "own_fumbles", "defence_fumbles", "left"),
    [
        ({}, 1, 1, 30),
        ({"defence_adds": "one"}, 1, 1, 14),
        ({"defence_adds": "one", "fumble": "throw"}, 1, 0, 30),
        ({"fumble": "throw"}, 0, 1, 14),
    ],
)
def test_house_rules(rules, own_fumbles, defence_fumbles, left):
    log = fight(**rules)
    allocate(log, (1, 9, 0), (0, 8, 2))
    attack(log, [(CHOP, 6)], own_fumbles)
    if log.state.phase == "defend":
        defend(log, 2, [(CHOP, 5)], fumbles=defence_fumbles)
    log.play(Fire())
    assert hp(log)[1] == left


@pytest.mark.parametrize(
    ("riposte", "health", "phase"), [(True, 30, "riposte"), (False, 30, "attack"), (True, 3, "over")]
)
def test_a_riposte_needs_the_variation_and_a_standing_defender(riposte, health, phase):
    log = fight({}, {"hp": health}, riposte=riposte)
    allocate(log, (1, 7, 2), (0, 7, 3))
    attack(log, [(THRUST, 1)])
    defend(log, 3, [(CHOP, 1), (CHOP, 3), (KICK, 2)])
    log.play(Fire())
    assert log.state.phase == phase
    if phase == "riposte":
        log.play(Riposte())
        assert len(log.state.roll.dice) == 2
        attack(log, [(THRUST, 6)])
        defend(log, 1, [(CHOP, 4)])
        log.play(Fire())
        assert (hp(log), log.state.phase, log.state.attack.dice) == ([22, 27], "attack", 7)


def test_both_kinds_of_draw():
    log = fight({"hp": 3}, {"hp": 3})
    allocate(log, (1, 9, 0), (0, 10, 0))
    strike(log, (THRUST, 1), (BLOWBACK, 3))
    assert (log.state.winners, log.lines[-1]) == ([], "A draw: the last fighters fell together.")
    log = fight()
    while not log.state.over:
        allocate(log, (1, 0, 9), (0, 0, 10))
    assert (log.state.winners, log.lines[-1]) == ([], "A draw: no winner by the end of round 50.")


def test_adjustments_can_end_a_fight_in_mid_attack_and_bring_it_back():
    log = fight()
    allocate(log, (1, 9, 0), (0, 6, 4))
    attack(log, [(CHOP, 6)])
    log.play(Adjust(0, "hp", 0))
    assert log.state.winners == [1]
    log.undo()
    assert log.state.phase == "defend"
    log.redo()
    log.play(Adjust(0, "hp", 7))
    log.play(Adjust(1, "status", 1, "prone"))
    log.play(Adjust(0, "pool", 12))
    assert (hp(log), [fighter.dice for fighter in log.state.fighters]) == ([7, 30], [12, 7])


def test_a_bot_can_sweep_typed_dice_and_those_it_misses_stay_put():
    log = fight()
    allocate(log, (1, 9, 0), (0, 9, 1))
    attack(log, [(THRUST, 3), (THRUST, 4), (CHOP, 6)])
    log.play(Defend(1))
    landing = throw(Hand(1, aim=(170, 260), height=30), log.state.tray, lying(log.state), seed=1)
    assert [die[1:3] for die in thrown(log.state, landing).lying] == [(3, THRUST), (4, THRUST), (6, CHOP)]


@pytest.mark.parametrize(
    ("event", "rule"),
    [
        (Allocate(1, 1, 5, 5), "whole pool is split .* has 10 dice, not 1 . 5 . 5"),
        (Allocate(1, -1, 11, 0), "whole pool is split"),
        (Allocate(0, 0, 10, 0), "Ada has allocated"),
        (Allocate(-1, 0, 10, 0), "no fighter -1"),
        (DropHelm(1), "wears none"),
        (Fire(), "picked after the defence, and now Bo must allocate"),
        (Riposte(), "without ripostes"),
        (Adjust(0, "armour", 4), "from 0 to 3"),
        (Adjust(0, "status", 1, "sleepy"), "use prone, dazed"),
    ],
)
def test_an_illegal_move_names_its_rule(event, rule):
    log = fight()
    allocate(log, (1, 9, 0))
    with pytest.raises(DiedropError, match=rule):
        log.play(event)


@pytest.mark.parametrize(
    ("dice", "cause"),
    [([(CHOP, 7)], "no face 7"), ([("Z9", 1)], "no cell 'Z9'"), ([(CHOP, 1)] * 3, "2 dice in this throw")],
)
def test_an_impossible_typed_attack_is_refused(dice, cause):
    log = fight()
    allocate(log, (8, 2, 0), (0, 10, 0))
    with pytest.raises(DiedropError, match=cause):
        log.play(typed(log.state, dice))


@pytest.mark.parametrize(("fighters", "cause"), [([{}], "from 2 to 12"), ([{"side": 2}] * 3, "one side")])
def test_a_set_up_needs_two_sides(fighters, cause):
    with pytest.raises(DiedropError, match=cause):
        setup(*fighters)


def test_the_log_says_why_a_turn_was_missed_but_only_once_it_is():
    log = fight({"name": "Ada"}, {"name": "Bo"})
    allocate(log, (1, 9, 0), (0, 0, 10))
    log.play(typed(log.state, []))
    assert not any("offence" in line for line in log.lines)
    log.play(Fire())
    assert log.lines[-2] == "Bo put no dice in offence."
    allocate(log, (0, 10, 0), (1, 0, 9))
    assert log.lines[-1] == "Bo put no dice in offence."
