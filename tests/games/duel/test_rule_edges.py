"""The less travelled parts of a fight: adjustments, refusals, what the log says of knocks, and forced moves."""

import pytest

from diedrop import DiedropError, Landing
from diedrop.dice import DICE
from diedrop.games.duel import (
    DUEL,
    Adjust,
    Allocate,
    Defend,
    DropHelm,
    Fire,
    Flee,
    Grown,
    Reinforce,
    Result,
    Riposte,
    Target,
    thrown,
    typed,
)
from diedrop.games.duel.events import Inflicted, Share
from diedrop.games.duel.receipts import earlier_growth, record_growth
from diedrop.games.duel.rolls import placed
from diedrop.games.duel.seating import among_bots, harmless, has_a_choice
from diedrop.games.duel.splits import scaled
from diedrop.games.duel.state import Affliction
from diedrop.games.log import Log
from diedrop.games.rolls import LandedDie, Rolled
from diedrop.grid import Status
from tests.games.duel.table import (
    BLANK,
    BLOWBACK,
    CHOP,
    DRILL,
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
from tests.games.random_play import markdown
from tests.games.refusals import refused

SEAT = setup().seats[0]


def attacked(*dice, target=None, **rules):
    """Ada has thrown three dice at Bo, who has three to defend with."""
    log = fight({}, target or {}, **rules)
    allocate(log, (7, 3, 0), (0, log.state.fighters[1].dice - 3, 3))
    attack(log, dice)
    return log


def down(cell, face):
    """A die that was thrown, not typed."""
    return LandedDie("d6", face, cell, side=0) if face else LandedDie("d6", 0, out=True, side=0)


@pytest.mark.parametrize(
    ("what", "value", "fields", "words"),
    [
        ("hp", 45, {"hp": 45}, "goes from 30 to 45 hit points"),
        ("pool", 4, {"pool": 4}, "goes from a pool of 10 to 4"),
        ("armour", 1, {"armour": 1}, "goes from 2 to 1 armour"),
        ("armour", 0, {"armour": 0, "helm": False}, "goes from 2 to 0 armour"),
        ("helm", 0, {"helm": False}, "wears no helm"),
        ("helm", 1, {}, "wears a helm"),
        ("defence", 1, {"defence": 1}, "has 1 die left for defence"),
    ],
)
def test_an_adjustment_changes_what_it_names_and_says_so(what, value, fields, words):
    log = attacked((CHOP, 6), target={"armour": 2, "helm": True})
    ada, bo = log.state.fighters
    log.play(Adjust(1, what, value))
    assert (log.state.fighters, log.state.phase) == ((ada, bo._replace(**fields)), "defend")
    assert log.entries[-1].lines == (f"Adjusted: Bo {words}.",)


def test_a_helm_that_is_put_on_is_a_point_of_armour_and_one_who_fled_can_be_brought_back():
    log = fight({}, {}, {})
    log.play(Adjust(0, "helm", 1))
    log.play(Flee(2))
    log.play(Adjust(2, "hp", 5))
    ada, _, cy = log.state.fighters
    assert (ada.armour, ada.dice, cy.hp, cy.fled_with, log.state.waiting) == (1, 9, 5, 0, (0, 1, 2))


def test_a_status_that_is_set_lasts_that_many_splits_whether_or_not_this_rounds_is_made():
    log = fight()
    allocate(log, (1, 0, 9))
    for seat in (0, 1):
        log.play(Adjust(seat, "status", 2, "prone"))
    assert log.lines[-1] == "Adjusted: Bo is prone for 2 rounds."
    allocate(log, (0, 0, 7))
    pools = []
    for _ in range(3):
        pools.append([fighter.dice for fighter in log.state.fighters])
        allocate(log, (1, 0, pools[-1][0] - 1), (0, 0, pools[-1][1]))
    assert pools == [[7, 7], [7, 10], [10, 10]]
    for name, rounds in (("prone", 1), ("dazed", 1), ("prone", 0)):
        log.play(Adjust(0, "status", rounds, name))
    assert (log.state.fighters[0].dice, log.lines[-1]) == (9, "Adjusted: Ada is no longer prone.")


@pytest.mark.parametrize(
    ("event", "rule"),
    [
        (Allocate(0, 0, 10, 0), "at the start of a round, and now Bo must choose how many dice to defend with"),
        (DropHelm(0), "between rounds"),
        (Target(1), "more than one enemy"),
        (Grown(0, "learns", SEAT), "after the fight"),
        (Riposte(), "met a cell's cost exactly"),
        (Rolled(()), "only when a roll is due"),
        (Defend(-1), "Bo can throw up to 3 dice, not -1"),
        (Adjust(2, "hp", 1), "no fighter 2; the seats are 0 to 1"),
        (Adjust(0, "luck", 1), "hp, armour, helm, pool, defence, status, not 'luck'"),
        (Adjust(0, "hp", -1), "from 0 to 10,000, not -1"),
        (Reinforce(SEAT, ally=5), "no fighter 5"),
    ],
)
def test_in_mid_attack_a_move_out_of_place_names_its_rule(event, rule):
    refused(attacked((CHOP, 6), riposte=True), event, rule)


def test_moves_out_of_place_between_rounds_and_after_the_end():
    log = fight({}, {}, {})
    refused(log, Defend(0), "answers an attack")
    refused(log, Adjust(1, "defence", 1), "Bo has no defence dice before allocating")
    log.play(Flee(2))
    refused(log, Flee(2), "Cy is out of the fight already")
    log.play(Flee(1))
    for event in (Flee(0), Reinforce(SEAT)):
        refused(log, event, "while a fight lasts, and now the fight is over")
    refused(log, Grown(3, "learns", SEAT), "no fighter 3")


def test_a_throw_must_account_for_its_dice():
    log = fight()
    allocate(log, (2, 3, 5), (2, 5, 3))
    refused(log, typed(log.state, [(None, 3)]), "Ada has 2 dice in this throw, not 1")
    roll(log, 6, 6)
    roll(log, 1, 1)
    refused(log, Rolled((down(CHOP, 6),)), "Ada has 3 dice in this throw, not 1")
    refused(log, Rolled((down(CHOP, 6), LandedDie("d6", 2, KICK))), "thrown or typed")
    refused(log, Rolled((LandedDie("d6", 0, CHOP, out=True),)), "cannot lie on 'B1' of Drill")
    refused(log, Rolled((LandedDie("d8", 1, CHOP),)), "takes a d6, not a d8")
    attack(log, [(CHOP, 6), (BLANK, 5)])
    log.play(Defend(1))
    refused(log, typed(log.state, [(CHOP, 1)] * 2), "Bo has 1 die in this throw, not 2")
    refused(log, typed(log.state, [], [(CHOP, 1)] * 2), "Ada has 1 die in this throw, not 2")


def test_a_result_that_is_sent_is_scored_again_and_one_that_is_loaded_is_checked():
    log = attacked((CHOP, 6))
    defend(log, 0)
    for result, rule in ((Result(fired=(BLANK,)), "holds a technique"), (Result(shares=(Share(0),)), "minion")):
        with pytest.raises(DiedropError, match=rule):
            DUEL.apply(log.state, Fire(result=result))
    log.play(Fire(result=Result(damage=99)))
    assert hp(log) == [30, 14]


def test_cells_are_shared_to_fell_the_least_armoured_first_and_are_joined_where_one_is_too_weak():
    minion = {"minion": True, "side": 1}
    log = fight({}, minion | {"armour": 3}, minion | {"armour": 3}, minion)
    allocate(log, (4, 6, 0), (3, 4, 0), (2, 5, 0), (1, 9, 0))
    log.play(Target(1))
    strike(log, (THRUST, 1), (SIDEARM, 3), (KICK, 4))
    assert (dict(log.entries[-1].event.given), hp(log)) == ({THRUST: 1, SIDEARM: 1}, [30, 0, 30, 30])
    log.undo(2)
    strike(log, (THRUST, 1), (SIDEARM, 3), (CHOP, 5))
    assert (dict(log.entries[-1].event.given), hp(log)) == ({CHOP: 1, SIDEARM: 3}, [30, 0, 30, 0])
    assert "Di is struck by Sidearm (A2)." in log.lines


def test_the_log_tells_what_became_of_each_die_that_was_struck():
    log = fight()
    allocate(log, (5, 5, 0), (0, 8, 2))
    log.play(Rolled((down(CHOP, 6), down(CHOP, 5), down(KICK, 4), down(THRUST, 3), down(SIDEARM, 1))))
    log.play(Defend(2))
    lying = down(None, 0), down(BLANK, 5), down(THRUST, 2), down(THRUST, 6), down(SIDEARM, 1)
    log.play(Rolled((down(THRUST, 1), down(None, 0)), lying))
    assert log.entries[-1].lines == (
        "The defence lands: 1 on Thrust (A1).",
        "A fumble: 1 die left the tray, counting for nothing.",
        "The 6 on Chop (B1) is knocked out of the tray.",
        "The 5 on Chop (B1) is knocked off.",
        "The 4 on Kick (C1) is knocked away, and is now a 2 on Thrust (A1).",
        "The 3 on Thrust (A1) is tipped to a 6.",
    )
    log.play(Fire())
    assert hp(log) == [30, 20]


def test_typed_knocks_and_cells_that_are_passed_over_are_told():
    log = attacked((CHOP, 6), (KICK, 5))
    defend(log, 1, lying=[(THRUST, 6), (KICK, 5)])
    assert log.entries[-1].lines == (
        "The defence lands (typed): nothing on a technique.",
        "The attack dice now show 6 on Thrust (A1), 5 on Kick (C1).",
    )
    log.play(Fire(KICK))
    assert log.entries[-1].lines[:2] == (
        "Thrust (A1) is passed over: 6 beats 0: 8 damage.",
        "Kick (C1) fires: 5 beats 3: prone.",
    )


def test_a_fumble_that_voids_the_throw_is_told_in_initiative_and_attack():
    log = fight(rolled_initiative=True, fumble="throw")
    allocate(log, (2, 8, 0), (2, 8, 0))
    log.play(typed(log.state, [(None, 6)], fumbles=1))
    roll(log, 1, 2)
    attack(log, [(CHOP, 6)], fumbles=2)
    log.play(Fire())
    assert log.lines[2:] == [
        "Initiative dice: Ada 2, Bo 2.",
        "Rolling for initiative: Ada and Bo.",
        "Ada rolls 0 for initiative (typed).",
        "A fumble: 1 die left the tray, which voids the whole throw.",
        "Bo rolls 1 + 2 = 3 for initiative (typed).",
        "Order of play: Bo, then Ada.",
        "Bo attacks Ada with 8 dice (typed): 6 on Chop (B1).",
        "A fumble: 2 dice left the tray, which voids the whole throw.",
        "The attack comes to nothing.",
    ]


def test_a_riposte_can_be_let_go_and_a_fallen_attacker_gets_none():
    log = attacked((THRUST, 1), riposte=True)
    defend(log, 1, [(CHOP, 4)])
    log.play(Fire())
    log.play(Riposte(take=False))
    assert (log.lines[-1], log.state.attack[:4]) == ("Bo lets the riposte go.", (1, 0, 7, False))
    log = fight({"hp": 2}, {}, {}, riposte=True)
    allocate(log, (7, 3, 0), (1, 6, 3), (0, 10, 0))
    log.play(Target(1))
    attack(log, [(BLOWBACK, 2)])
    defend(log, 1, [(CHOP, 4)])
    log.play(Fire())
    assert (hp(log), log.state.attack[:4]) == ([0, 30, 30], (1, 2, 6, False))


@pytest.mark.parametrize(
    ("dice", "target", "is_harmless", "choice"),
    [
        ([(CHOP, 4), (BLOWBACK, 5)], {}, True, False),
        ([(THRUST, 1)], {"armour": 3}, True, True),
        ([(THRUST, 2)], {"armour": 3}, False, True),
        ([(THRUST, 1), (KICK, 4)], {"armour": 3}, False, True),
        ([(THRUST, 1)], {"armour": 3, "minion": True}, False, False),
        ([(CHOP, 1)], {"minion": True}, True, False),
    ],
)
def test_which_attacks_are_harmless_and_which_leave_a_choice(dice, target, is_harmless, choice):
    log = attacked(*dice, target=target)
    assert (harmless(log.state), DUEL.seating.forced(log.state)) == (is_harmless, None)
    defend(log, 0)
    assert (has_a_choice(log.state), DUEL.seating.forced(log.state)) == (choice, None if choice else Fire())


@pytest.mark.parametrize(("helm", "forced"), [(False, Allocate(0, 0, 0, 0)), (True, None)])
def test_a_fighter_with_no_dice_splits_unasked_unless_there_is_a_helm_to_drop(helm, forced):
    log = fight({"armour": 1, "helm": helm}, {})
    log.play(Adjust(0, "pool", 1))
    assert DUEL.seating.forced(log.state) == forced


@pytest.mark.parametrize(("bid", "rolled", "expected"), [(2, False, True), (1, False, False), (0, True, False)])
def test_a_tie_is_among_bots_only_if_no_person_is_in_it(bid, rolled, expected):
    log = fight({"player": "easy"}, {"player": "hard"}, {}, rolled_initiative=rolled)
    allocate(log, (1, 9, 0), (1, 9, 0), (bid, 10 - bid, 0))
    assert among_bots(log.state) == expected


def test_typed_dice_are_set_down_apart_on_their_own_cells():
    state = attacked((CHOP, 6), (CHOP, 2), (THRUST, 3)).state
    dice = placed(state, state.attack.lying)
    cells = state.grid.locate([die.x for die in dice], [die.y for die in dice], 0)
    assert [state.grid.cells[cell].name for cell in cells] == [CHOP, CHOP, THRUST]
    assert (dice[0].x, dice[0].y) == pytest.approx(state.grid.cell(CHOP).centre, abs=2)
    assert 16 < abs(complex(dice[0].x - dice[1].x, dice[0].y - dice[1].y)) < 32


def test_a_die_that_was_thrown_keeps_its_place_beside_a_typed_one():
    state = attacked((THRUST, 3)).state
    thrown = LandedDie("d6", 1, THRUST, False, *state.grid.cell(THRUST).centre, side=0)
    first, second = placed(state, (thrown, *state.attack.lying))
    assert (first, second.face, DICE["d6"].faces[second.side]) == (thrown, 3, 3)
    assert abs(complex(first.x - second.x, first.y - second.y)) > 16


def test_a_logged_status_keeps_its_dice_and_an_unscored_pick_is_scored():
    log = attacked((KICK, 6))
    defend(log, 0)
    old = DUEL.apply(log.state, Fire(KICK, Result((KICK,), statuses=(Inflicted("prone", -5, 2),))))
    assert old.fighters[1].statuses == (Affliction("prone", Status(dice=-5), until=3),)
    assert DUEL.apply(log.state, Fire()) == log.play(Fire())


def test_a_status_that_adds_damage_counts_when_cells_are_shared():
    weapon = DRILL.but(statuses=DRILL.statuses | {"keen": {"damage": 2}})
    log = fight({"weapon": weapon}, *[{"minion": True, "side": 1, "armour": 3}] * 2)
    log.play(Adjust(0, "status", 1, "keen"))
    allocate(log, (4, 6, 0), (3, 4, 0), (2, 5, 0))
    log.play(Target(1))
    strike(log, (THRUST, 1), (SIDEARM, 3))
    assert hp(log) == [30, 0, 0]
    assert log.entries[-1].lines[3:6] == (
        "The attacker's statuses add 2 to the damage.",
        "Bo takes 1 damage (4 less 3 for armour) and falls, as a minion does to any damage.",
        "Cy is struck by Thrust (A1).",
    )


def test_anothers_split_is_seen_as_no_dice_at_all():
    split = Allocate(1, 2, 5, 3)
    assert [DUEL.seating.event_seen(split, seat) for seat in (0, 1)] == [Allocate(1, 0, 0, 0), split]


@pytest.mark.parametrize("token", ["", "abc"])
def test_a_growth_is_remembered_for_its_own_fighter_and_fight_alone(token):
    log, other = (Log(DUEL, setup().but(token=each)) for each in (token, token and "xyz"))
    log.play(Flee(1))
    other.play(Flee(0))
    record_growth(log, grown := Grown(0, "learns to duck", SEAT))
    log.play(grown)
    log.note("Well done")
    assert [earlier_growth(*each) for each in ((log, 0), (log, 1), (other, 0))] == [grown, None, None]


def test_statuses_that_tick_and_fighters_who_arrive_are_told():
    statuses = {"mending": {"hp": 4}, "cowed": {"offence": -9}}
    log = fight({"weapon": DRILL.but(statuses=DRILL.statuses | statuses)}, {})
    for event in (Adjust(0, "hp", 28), Adjust(0, "status", 2, "mending"), Adjust(1, "status", 1, "cowed")):
        log.play(event)
    allocate(log, (1, 9, 0), (0, 9, 1))
    log.play(Reinforce(SEAT))
    assert log.lines[-1] == "Ada is coming, and will join as the next round begins."
    strike(log)
    assert log.entries[-1].lines[1:] == (
        "Bo is left with no dice in offence.",
        "Ada is mending: heals 2 and has 30 left.",
        "Ada is now called Ada 1.",
        "Ada 3 joins the fight, against everyone.",
        "Round 2: Ada 1 (30 hp), Bo 30 hp, Ada 3 (30 hp).",
    )


def test_those_on_their_way_count_towards_the_twelve():
    log = attacked((CHOP, 6))
    for _ in range(10):
        log.play(Reinforce(SEAT))
    refused(log, Reinforce(SEAT), "at most 12")


def test_a_typed_die_that_a_defence_misses_stays_on_its_cell_even_if_set_down_beside_it():
    weapon = DRILL.but(regions={"Dot": {"technique": "C", "circle": [105, 148, 2]}}, landing="centre")
    log = fight({"weapon": weapon}, {})
    allocate(log, (7, 3, 0), (0, 7, 3))
    attack(log, [("Dot", 6), ("Dot", 5)])
    log.play(Defend(1))
    places = [(die.x, die.y, die.face) for die in placed(log.state, log.state.attack.lying)]
    missed = thrown(log.state, Landing.placed([(20, 20, 1), *places]))
    knocked = thrown(log.state, Landing.placed([(20, 20, 1), (20, 60, 6), places[1]]))
    assert [[die.cell for die in each.lying] for each in (missed, knocked)] == [["Dot", "Dot"], [THRUST, "Dot"]]


def test_only_the_last_split_reveals_and_a_lone_person_is_shown_their_own():
    log = fight({"player": "easy"}, {})
    allocate(log, (1, 9, 0), (0, 10, 0))
    strike(log, (THRUST, 1))
    states = [log.state_at(position) for position in range(log.position + 1)]
    assert list(map(DUEL.seating.reveals, states, states[1:])) == [False, True, False, False]
    assert DUEL.seating.shared_view(log.state, [1]) == 1
    assert log.play(Flee(0)).actor == -1


def test_a_fight_is_told_whole_as_a_story():
    log = fight({"armour": 1, "side": 1, "description": "Tall."}, {"player": "easy", "hp": 3, "minion": True})
    allocate(log, (1, 8, 0), (0, 10, 0))
    strike(log, (THRUST, 1), (KICK, 4))
    log.play(Grown(0, "learns to duck", SEAT))
    assert markdown(log) == STORY


STORY = """\
# Ada v Bo

*A fight of Die Drop.* Ada wins in round 1.

## The fighters

**Ada.** Drill, 10d6, 30 hp, armour 1, side 1. Tall.

**Bo.** Drill, 10d6, 3 hp, an Easy bot.

## Round 1

- Ada splits 9 dice in secret. It was 1 initiative, 8 offence and 0 defence.
- Bo splits 10 dice in secret. It was 0 initiative, 10 offence and 0 defence. Initiative dice: Ada 1, Bo 0. \
Order of play: Ada, then Bo.
- Ada attacks Bo with 8 dice (typed): 1 on Thrust (A1), 4 on Kick (C1). Bo has no defence dice to throw.
- Thrust (A1) fires: 1 beats 0: 3 damage. Kick (C1) fires: 4 beats 3: prone. \
Against a minion, every cell that beats its cost fires. Bo takes 3 damage and falls, as a minion does to any damage. \
Ada wins in round 1.

## Afterwards

- Ada learns to duck.
"""


@pytest.mark.parametrize(
    ("split", "dice", "result"),
    [((1, 6, 3), 10, (1, 6, 3)), ((1, 6, 3), 7, (1, 4, 2)), ((3, 6, 1), 2, (1, 1, 0)), ((2, 0, 0), 5, (5, 0, 0))],
)
def test_a_split_keeps_its_bid_and_its_ratio_in_another_pool(split, dice, result):
    assert scaled(split, dice) == result


def test_a_person_sees_their_own_split_and_not_their_rivals():
    log = fight()
    allocate(log, (1, 6, 3), (0, 5, 5))
    assert [each.defence for each in DUEL.seating.state_seen(log.state, 1).fighters] == [0, 5]


def test_the_log_keeps_what_a_status_takes_and_for_how_long():
    log = fight()
    allocate(log, (1, 1, 8), (0, 5, 5))
    strike(log, (KICK, 6))
    assert log.entries[-1].event.result.statuses == (Inflicted("prone", -3, 1),)
