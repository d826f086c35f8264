"""Lumen De Tenebris: the source's worked examples, then each rule, then random play."""

import random
from dataclasses import replace

import pytest

from diedrop.dice import DICE
from diedrop.errors import DiedropError
from diedrop.files import read_text
from diedrop.games.legal import refusal
from diedrop.games.log import Log
from diedrop.games.lumen import RULES, STORY, Cards, Character, Setup
from diedrop.games.lumen.cards import SHIPPED_CARDS
from diedrop.games.lumen.effects import choices
from diedrop.games.lumen.moves import (
    AdjustEquipment,
    AdjustPlan,
    AdjustTrooper,
    BeginPlan,
    Choose,
    ClearComplication,
    Complicate,
    EndGame,
    EnemyActs,
    Enlist,
    FoilPlan,
    Lay,
    NextRound,
    Ploy,
    Reroll,
    Stand,
)
from diedrop.games.lumen.rules import rerolls
from diedrop.games.rolls import LandedDie, Rolled
from tests.games.random_play import markdown, now_and_then_undone_or_reloaded
from tests.games.refusals import refused

CARDS = STORY.load()
SPENCER = Character("Spencer", ("Leadership", "Maneuver", "Sniper", "Drive"), ("Ranged Combat", "Movement"))
TAM = Character("Tam", ("Engineering", "Overhaul", "Medicine", "Scrounging"), ("Overhaul",))
BOARD = BeginPlan("Board the Ship", ("Match Velocities", "Disable the Target", "Force Docking"))


def game(*moves):
    return played(Log(RULES, Setup(CARDS, (SPENCER, TAM), specialities=2)), *moves)


def played(log, *moves):
    """A list stands for typed dice."""
    for move in moves:
        log.play(log.state.roll.typed(move) if isinstance(move, list) else move)
    return log


def lay(*cards, who="Spencer"):
    return Lay(who, cards)


def injuries(count, who="Spencer"):
    return AdjustTrooper(who, count, 0, acted=False)


def next_round(log):
    excused = [AdjustTrooper(each.name, each.injuries, each.free_rerolls, acted=True) for each in log.state.to_act]
    return played(log, *excused, NextRound())


def spencer(log):
    return log.state.squad["Spencer"]


def street():
    return game(lay("Leadership", "Movement", "Ranged Combat"), [0, 2, 1])


def test_example_the_civilians_and_the_choice_of_gun_or_injury():
    assert street().state.action.row.scores == (2, 1, 0)
    log = played(street(), Stand())
    gun, wound = choices(log.state)
    assert (gun, wound) == (Choose("lose", "Spencer", "Gun"), Choose("injured", "Spencer"))
    refused(log, Reroll(2), "cannot change")
    refused(log, Choose("scrap", "Spencer", "Radio"), "no result offers")
    assert (spencer(played(log, gun)).equipment["Gun"], spencer(log).injuries) == ("lost", 0)
    log.undo()
    assert (spencer(played(log, wound)).equipment["Gun"], spencer(log).injuries) == ("working", 1)


@pytest.mark.parametrize("face", [0, 1, 2])
def test_example_the_specialist_rerolls_his_zero_and_the_other_dice_keep_their_results(face):
    log = played(street(), Reroll(2))
    assert log.state.roll.dice == ("d3-1",)
    assert played(log, [face]).state.action.row.scores == (2, 1, face)
    refused(log, Reroll(2), "only once")
    refused(log, Reroll(0), "only a speciality's die")


@pytest.mark.parametrize(("face", "scores", "free"), [(2, (2, 1), 1), (1, (1, 0), 0), (0, (0, 0), 0)])
def test_example_two_ones_on_movement_and_maneuver(face, scores, free):
    log = game(lay("Movement", "Maneuver"), [1, 1])
    assert log.state.action.row.scores == (1, 0)
    assert played(log, Reroll(0), [face]).state.action.row.scores == scores
    played(log, Stand())
    if log.state.action:
        played(log, Choose("injured", "Spencer"))
    assert (spencer(log).injuries, spencer(log).free_rerolls) == (face < 2, free)


def test_a_save_keeps_the_maneuver_that_it_was_played_with(tmp_path):
    old = read_text(SHIPPED_CARDS.read_text("utf-8").replace("a way out.\n      then: reroll", "a way out."), Cards)
    log = played(Log(RULES, Setup(old, (SPENCER,), specialities=2)), lay("Movement", "Maneuver"), [2, 1], Stand())
    log.save(tmp_path / "game.json")
    assert spencer(Log.load(RULES, tmp_path / "game.json")).free_rerolls == 0


def test_example_the_dice_show_none_one_and_two_equally():
    assert sorted(DICE[game(lay("Drive")).state.roll.dice[0]].faces) == [0, 0, 1, 1, 2, 2]


def test_example_a_maneuver_on_two_gives_one_free_reroll_for_the_next_action_only():
    log = game(lay("Movement", "Maneuver"), [1, 2])
    assert rerolls(log.state) == [Reroll(0), Reroll(0, swap=1)]
    played(log, Reroll(0, swap=1), [2], Stand())
    assert (spencer(log).injuries, spencer(log).free_rerolls) == (0, 1)
    played(next_round(log), lay("Leadership", "Close Combat"), [2, 0])
    assert rerolls(log.state) == [Reroll(0, free=True), Reroll(1, free=True)]
    refused(played(log, Reroll(1, free=True), [2]), Reroll(0, free=True), "used once")
    log.undo(3)
    played(log, [2, 2], Stand())
    assert rerolls(played(next_round(log), lay("Leadership"), [0]).state) == []


def test_example_anyone_can_learn_sniper_but_overhaul_needs_engineering():
    sniper = Character("Novak", ("Sniper", "Stealth", "Recon", "Pilot"), ("Sniper",))
    assert "Novak" in game(Enlist(sniper)).state.squad
    refused(
        game(), Enlist(replace(sniper, cards=("Sniper", "Overhaul", "Recon", "Pilot"))), "needs the Skill Engineering"
    )


def test_example_a_broken_truck_is_not_driven_until_the_engineer_fixes_it():
    log = game(lay("Drive"), [1], Stand())
    refused(next_round(log), lay("Drive"), "Rover, which is damaged and must be fixed")
    played(
        log,
        lay("Engineering", who="Tam"),
        [2],
        Stand(),
        lay("Drive"),
        [0],
        Stand(),
        Choose("scrap", "Spencer", "Rover"),
    )
    played(next_round(log), lay("Engineering", who="Tam"), [2], Stand())
    refused(log, lay("Drive"), "scrapped and must be replaced")
    played(next_round(log), lay("Scrounging", who="Tam"), [2], Stand(), lay("Drive"))


def test_example_board_the_ship():
    log = game(BOARD)
    for done in (1, 2, 3):
        played(log, EnemyActs(), [2])
        assert (log.state.plan.done, log.state.plan.succeeded) == (done, done == 3)
        refused(log, EnemyActs(), "once a round" if done < 3 else "no plan under way")
        next_round(log)
    assert "The enemy moves on to stage 2 of 3: Disable the Target." in log.lines
    assert "The enemy's plan has succeeded: Board the Ship." in log.lines


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"cards": ("Drive", "Pilot", "Recon")}, "4 more"),
        ({"cards": ("Drive", "Pilot", "Recon", "Movement")}, "4 more"),
        ({"cards": ("Drive", "Drive", "Recon", "Pilot")}, "4 more"),
        ({"cards": ("Drive", "Pilot", "Recon", "Run Silent")}, "no Skill or Tactic"),
        ({"specialities": ()}, "one speciality"),
        ({"specialities": ("Movement", "Medicine")}, "one speciality"),
        ({"specialities": ("Pilot",)}, "own seven cards"),
        ({"name": " "}, "needs a name"),
    ],
)
def test_character_creation(changes, rule):
    with pytest.raises(DiedropError, match=rule):
        Log(RULES, Setup(CARDS, (replace(TAM, **changes),)))


@pytest.mark.parametrize(
    ("cards", "rule"),
    [
        ((), "1 to 3 cards"),
        (("Run Silent",), "1 to 3 cards"),
        (("Movement", "Leadership", "Drive", "Close Combat"), "1 to 3 cards"),
        (("Movement", "Movement"), "played once"),
        (("Maneuver",), "with its Skill"),
        (("Maneuver", "Movement"), "after it"),
        (("Medicine",), "does not have"),
        (("Movement", "Injured"), "Spencer has 0"),
        (("Movement", "Run Silent", "Beat the Clock"), "at most one Objective"),
        (("Movment",), "did you mean 'Movement'"),
    ],
)
def test_illegal_rows(cards, rule):
    refused(game(), lay(*cards), rule)


def test_an_objective_is_a_fourth_card_in_any_place():
    log = game(lay("Leadership", "Count Your Ammo", "Drive", "Close Combat"), [2, 2, 2, 0])
    assert log.state.action.row.scores == (2, 2, 2, 0)


def test_a_swap_is_only_for_a_tactic_and_only_for_a_lower_die_to_the_right():
    log = game(lay("Leadership", "Movement", "Maneuver"), [2, 1, 1])
    refused(log, Reroll(1, swap=0), "to its right")
    refused(log, Reroll(1, swap=2), "lower")
    refused(game(lay("Movement", "Leadership"), [2, 0]), Reroll(0, swap=1), "with its Tactic")
    log = game(lay("Movement", "Leadership", "Maneuver"), [2, 1, 0], Reroll(0, swap=2), [1])
    assert (log.state.action.row.dice, log.state.action.row.scores) == ((1, 1, 2), (1, 1, 0))


def test_everyone_acts_once_a_round():
    log = game(lay("Leadership"))
    refused(log, lay("Movement", who="Tam"), "must be finished")
    refused(log, Stand(), "thrown first")
    refused(played(log, [1], Stand()), lay("Leadership"), "acts once")
    refused(log, NextRound(), "everyone acts")
    assert played(log, lay("Movement", who="Tam"), [2], Stand(), NextRound(), lay("Leadership")).state.round == 2


def test_injured_cards_must_be_played_and_take_places():
    log = game(injuries(2))
    refused(log, lay("Movement", "Injured"), "Spencer has 2")
    refused(log, lay("Movement", "Injured", "Drive", "Injured"), "1 to 3 cards")
    assert spencer(played(log, lay("Injured", "Injured", "Movement"), [2, 2, 2], Stand())).injuries == 0


def test_at_most_one_injury_is_gained_in_an_action():
    log = game(injuries(1), lay("Close Combat", "Movement", "Injured", "Keep Your Seal"), [0, 0, 0, 0], Stand())
    assert spencer(log).injuries == 2


def test_with_three_injuries_only_injured_cards_are_played_and_the_fourth_kills():
    refused(game(injuries(3)), lay("Injured", "Injured", "Injured", "Movement"), "1 to 3 cards")
    wounds = lay("Injured", "Injured", "Injured")
    assert spencer(game(injuries(3), wounds, [2, 1, 0], Stand())).injuries == 3
    log = game(injuries(3), wounds, [1, 1, 0], Stand())
    assert log.lines[-1] == "Spencer takes a fourth injury, and dies."
    refused(next_round(log), wounds, "the dead do not act")
    assert "- Spencer: killed in action." in markdown(log)


def test_a_gain_to_the_left_of_a_loss_does_not_kill():
    log = game(AdjustTrooper("Spencer", 3, 1, acted=False), lay("Injured", "Injured", "Injured"), [0, 0, 0])
    assert spencer(played(log, Reroll(2, free=True), [2], Stand())).injuries == 3


def test_what_is_already_lost_cannot_be_given_up_instead_of_an_injury():
    assert spencer(game(AdjustEquipment("Spencer", "gun", "lost"), lay("Movement"), [1], Stand())).injuries == 1


def test_a_medic_picks_the_patient():
    log = game(injuries(1), injuries(1, "Tam"), lay("Medicine", "Injured", who="Tam"), [2, 1], Stand())
    assert choices(log.state) == [Choose("treat", "Spencer"), Choose("treat", "Tam")]
    assert [each.injuries for each in played(log, Choose("treat", "Spencer")).state.living] == [0, 1]


def test_a_vulnerable_enemy_falls_to_the_first_ploy_of_the_next_round_only():
    log = game(BOARD, EnemyActs(), [0])
    assert log.state.plan.done == 0
    refused(log, Ploy("Tam", "Jam their clamps"), "round after")
    refused(played(next_round(log), Ploy("Tam", "Jam their clamps")), Ploy("Spencer", "Me too"), "only the first")
    log.undo()
    refused(next_round(log), Ploy("Tam", "Too late"), "round after")


def test_a_one_needs_a_complication():
    log = game(BOARD, EnemyActs(), [1])
    refused(log, lay("Movement"), "must be finished")
    assert played(log, Complicate("The lights fail")).state.complications == ("The lights fail",)
    refused(log, Complicate("And more"), "after rolling a 1")
    assert played(log, ClearComplication(0), FoilPlan()).state.complications == ()
    refused(log, AdjustPlan(1), "no plan")


def test_cards_can_move_the_enemys_plan():
    log = game(BOARD, AdjustPlan(1), lay("Ranged Combat", "Sniper"), [2, 2], Stand())
    assert log.state.plan.done == 0
    assert played(log, lay("Movement", "Run Silent", who="Tam"), [2, 0], Stand()).state.plan.done == 1


def test_only_the_dice_that_leave_the_tray_are_thrown_again():
    log = game(lay("Leadership", "Drive", "Close Combat"))
    log.play(
        Rolled((LandedDie("d3-1", 0, side=0), LandedDie("d3-1", 0, out=True, side=3), LandedDie("d3-1", 1, side=2)))
    )
    assert log.state.roll.dice == ("d3-1",)
    assert played(log, [2]).state.action.row.dice == (2, 1, 0)


def test_an_ended_game_takes_no_moves():
    refused(game(lay("Movement"), EndGame()), Stand(), "game is over")


def random_character(name, chance):
    skills = chance.sample([skill for skill in CARDS.skills if skill not in CARDS.common], 2)
    tactics = chance.sample([name for name in CARDS.tactics if CARDS.skill_of(name) in (*CARDS.common, *skills)], 2)
    return Character(name, (*skills, *tactics), (chance.choice([*CARDS.common, *skills, *tactics]),))


def random_move(state, chance):
    if state.roll:
        return state.roll.typed([chance.randrange(3) for _ in state.roll.dice])
    if state.action:
        return chance.choice(choices(state) or [Stand(), *rerolls(state)])
    if state.enemy == "complicating":
        return Complicate("Dust")
    if len(state.living) < 3:
        return Enlist(random_character(f"Recruit {len(state.squad)}", chance))
    if not state.plan or state.plan.succeeded:
        return BOARD
    if state.round in state.vulnerable:
        return Ploy(state.living[0].name, "A feint")
    if not state.to_act:
        return EnemyActs() if state.enemy == "ready" else NextRound()
    trooper = chance.choice(state.to_act)
    while True:
        cards = chance.sample(state.hand(trooper.name), chance.randint(0, 3 - trooper.injuries))
        cards += ["Injured"] * trooper.injuries + chance.sample([*CARDS.objectives], chance.randint(0, 1))
        move = Lay(trooper.name, tuple(chance.sample(cards, len(cards))))
        if not refusal(RULES.apply, state, move):
            return move


@pytest.mark.parametrize("seed", range(3))
def test_random_play_never_gives_two_injuries_in_an_action_through_undo_save_and_load(seed, tmp_path):
    chance, log = random.Random(seed), Log(RULES, Setup(CARDS, (TAM,)))
    for number in range(900):
        before, move = log.state, random_move(log.state, chance)
        state = log.play(move)
        if before.action and not state.action:
            laid = next(each for each in map(log.state_at, range(log.position - 1, -1, -1)) if not each.action)
            for name, trooper in state.squad.items():
                assert 0 <= trooper.injuries <= laid.squad[name].injuries + (name == before.action.who)
        assert log.entries[-1].lines
        file = tmp_path / "game.json" if number % 300 == 299 else None
        log = now_and_then_undone_or_reloaded(log, before, chance, file)
    assert len(log.state.squad) > len(log.state.living)
