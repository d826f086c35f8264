"""Shooting the Dice: the source's worked examples, then each rule, then random play."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from diedrop.dice import BANG, BRAIN, DICE, FOOTSTEPS
from diedrop.errors import DiedropError
from diedrop.games.log import Log
from diedrop.games.rolls import LandedDie, Rolled
from diedrop.games.shooting import RULES, STORY, Character, Setup, legal_moves
from diedrop.games.shooting.moves import (
    AdjustCards,
    AdjustToken,
    AdjustTurn,
    Deal,
    Draw,
    EndGame,
    EndScene,
    Establish,
    Frame,
    Lock,
    Overturn,
    Recast,
    Trigger,
)
from diedrop.games.shooting.sheets import SUITS
from diedrop.games.shooting.state import LINKS, STEPS, TRACKS
from tests.games.random_play import markdown, now_and_then_undone_or_reloaded
from tests.games.refusals import refused

SHEETS = STORY.load()
NAMES = {"club": "Quill", "diamond": "Ferro", "heart": "Peter Forsythe", "spade": "Lazar"}


def setup(joker=False, **slides):
    return Setup(SHEETS, tuple(Character(suit, NAMES[suit], slide=slides.get(suit)) for suit in SUITS), joker=joker)


def game(*moves, joker=False, **slides):
    return played(Log(RULES, setup(joker, **slides)), *moves)


def played(log, *moves):
    """A number stands for a typed face."""
    for move in moves:
        log.play(log.state.roll.typed([move]) if isinstance(move, int) else move)
    return log


def held(log):
    return dict(+log.state.up), dict(+log.state.down)


def chase(face):
    """The gambling den: the Diamond, as the rival, runs for it, and the Club's Fast is on yellow."""
    den = Frame("An illegal gambling den", minor=("diamond", "spade"))
    log = game(AdjustToken("club", "Fast", "yellow"), den, Trigger("diamond", "Fast", "diamond"))
    assert log.state.roll.dice == ("yellow",)
    assert log.state.roll.who == "Quill"
    return played(log, face)


def test_example_the_heart_is_made_and_the_stories_are_linked():
    heart = Character("heart", "Peter Forsythe", "a naive dilettante", "An heir who would rather paint")
    others = [Character("diamond", "Ferro", story="finding out who's out to get me"), Character("club", "Quill")]
    spade = Character("spade", "Lazar", story="overcoming my bad reputation")
    story = markdown(Log(RULES, Setup(SHEETS, (heart, *others, spade), "crossing", "Ferro has hired Lazar")))
    assert "**Peter Forsythe.** The Heart (Desire). A naive dilettante. An heir who would rather paint." in story
    assert "Story: overcoming my bad reputation." in story
    assert "two pairs that cross. Ferro has hired Lazar." in story


def test_example_the_heart_sits_out_the_gambling_den():
    log = game(Frame("An illegal gambling den", minor=("diamond", "spade")))
    assert {move.by for move in legal_moves.triggers(log.state)} == {"club", "diamond", "spade"}
    refused(log, Trigger("heart", "Fast"), "only those who are in the scene")
    refused(log, Trigger("club", "Tough", "heart"), "opponent")


@pytest.mark.parametrize("deck", ["club", "diamond"])
def test_example_the_chase_on_wise_and_on_legwork(deck):
    assert [move.deck for move in legal_moves.draws(chase(BRAIN).state)] == ["club", "diamond", None]
    assert held(played(chase(BRAIN), Draw(deck))) == ({("club", deck): 1}, {})
    assert held(played(chase(FOOTSTEPS), Draw(deck))) == ({}, {("club", deck): 1})
    refused(chase(BRAIN), Draw("spade"), "own deck or the opponent's")


def test_example_on_yellow_the_chase_is_as_likely_to_go_any_way():
    log = chase(BRAIN)
    log.undo()
    assert Counter(DICE[log.state.roll.dice[0]].faces) == {BRAIN: 2, FOOTSTEPS: 2, BANG: 2}


def test_example_the_chase_on_trouble():
    log = chase(BANG)
    assert log.state.tokens["club", "Fast"] == "red"
    assert held(log) == ({}, {})
    refused(log, Draw("club"), "only after Wise or Legwork")


def test_example_the_butler_is_a_blackmailer_until_three_spades_say_otherwise():
    log = game(
        AdjustCards("club", "spade", 2, 0), AdjustCards("heart", "spade", 7, 0), AdjustCards("diamond", "heart", 4, 0)
    )
    played(log, Frame(), Trigger("club", "Discreet", aim="prove it was the maid"), BRAIN, Draw(None))
    played(log, Establish("club", "spade", "The butler did it", overrides=0))
    assert log.state.actions[0].overridden
    assert "This overrides Quill's Discreet action in scene 1 (prove it was the maid)." in log.lines
    played(log, EndScene(), Frame(), Trigger("diamond", "Tough", aim="clear the butler"), BRAIN, Draw(None))
    assert [(fact.text, fact.standing) for fact in log.state.facts] == [("The butler did it", "established")]
    refused(log, Overturn("diamond", 0, "It was the cook"), "3 face-up spades, and Ferro has 0")
    played(log, Overturn("heart", 0, "It was the cook"), Lock("heart", 1))
    assert [fact.standing for fact in log.state.facts] == ["overturned", "locked"]
    assert log.state.deck("spade") == 13
    played(log, AdjustCards("club", "spade", 13, 0))
    refused(log, Overturn("club", 1, "No"), "locked")
    refused(log, Lock("club", 0), "overturned already")


def test_example_the_heart_interrupts_the_spade_twice():
    log = game(AdjustTurn("spade"), AdjustCards("heart", "heart", 3, 0), Frame(), Trigger("spade", "Fast"))
    played(log, Establish("heart", "heart", "The hoodlum is Lazar's old partner"))
    assert held(log) == ({("heart", "heart"): 1}, {})
    assert log.state.deck("heart") == 12
    assert log.state.roll.who == "Lazar"
    refused(log, Overturn("heart", 0, "He bears a grudge"), "costs 3")
    played(log, AdjustCards("heart", "heart", 3, 0), Overturn("heart", 0, "He bears a grudge"))
    assert [fact.standing for fact in log.state.facts] == ["overturned", "established"]


def test_example_the_loan():
    tokens = [AdjustToken("heart", *token) for token in (("Discreet", "red"), ("Tough", "yellow"), ("Fast", "yellow"))]
    log = game(*tokens, AdjustTurn("heart"), Frame("The bank", present=("diamond",)), Deal("diamond", "Discreet"))
    assert log.state.tokens["heart", "Discreet"] == "yellow"
    assert held(log) == ({}, {("diamond", "heart"): 1, ("diamond", "diamond"): 1})
    refused(log, Deal("diamond", "Tough"), "one deal")
    refused(log, EndScene(), "needs at least one action")


def test_set_up_needs_one_of_each_suit_and_a_slide_earns_a_card():
    log = game(heart="Fast")
    assert Counter(log.state.tokens.values()) == {"green": 11, "yellow": 1}
    assert log.state.tokens["heart", "Fast"] == "yellow"
    assert held(log) == ({("heart", "heart"): 1}, {})
    two_clubs = (Character("club", "Other"), *setup().characters[:3])
    with pytest.raises(DiedropError, match="a Club, a Diamond, a Heart and a Spade"):
        Log(RULES, replace(setup(), characters=two_clubs))
    with pytest.raises(DiedropError, match="name of their own"):
        Log(RULES, replace(setup(), characters=tuple(Character(suit, "Sam") for suit in SUITS)))
    assert len({markdown(Log(RULES, replace(setup(), link=link))) for link in LINKS}) == 4


def test_turns_go_round_and_nobody_triggers_twice():
    log = game()
    for suit in (*SUITS, "club"):
        refused(log, Trigger(suit, "Tough"), "must frame a scene")
        played(log, Frame(), Trigger(suit, "Tough"))
        refused(log, EndScene(), "waiting for a roll")
        played(log, FOOTSTEPS, Draw(None))
        refused(log, Trigger(suit, "Fast"), "more than one action")
        played(log, EndScene())
    assert log.state.turn == "diamond"


def test_someone_who_walks_in_can_trigger_but_cannot_trigger_again_by_leaving():
    log = game(Frame(), Recast("heart", "self"), Trigger("heart", "Fast"), BANG)
    played(log, Recast("heart", "watching"), Recast("heart", "minor"))
    refused(log, Trigger("heart", "Fast"), "more than one action")


def test_wise_turns_up_only_the_players_own_cards_even_with_no_draw():
    log = game(AdjustCards("club", "heart", 1, 2), AdjustCards("spade", "heart", 0, 2))
    refused(log, Establish("club", "heart", "Too soon"), "Quill has 1")
    played(log, Frame(), Trigger("club", "Fast"), BRAIN, Draw(None))
    assert held(log) == ({("club", "heart"): 3}, {("spade", "heart"): 2})


def test_a_token_falls_off_red_for_good_and_its_track_fails_with_no_roll():
    log = game(Frame(present=("diamond", "heart", "spade")))
    for by, die in (("club", "green"), ("diamond", "yellow"), ("heart", "red")):
        assert played(log, Trigger(by, "Tough")).state.roll.dice == (die,)
        played(log, BANG)
    played(log, Trigger("spade", "Tough"))
    assert log.state.roll is None
    assert log.state.actions[-1].outcome == "trouble"
    played(log, EndScene(), AdjustTurn("club"), Frame(present=("heart",)))
    refused(log, Deal("heart", "Tough"), "cannot be regained")


def test_a_deal_comes_first_and_with_someone_in_the_scene():
    log = game(Frame(present=("heart",)), club="Fast")
    assert legal_moves.deals(log.state) == [Deal("heart", "Fast")]
    refused(log, Deal("spade", "Fast"), "in the scene")
    refused(log, Deal("heart", "Tough"), "no higher")
    refused(played(log, Trigger("club", "Tough"), BANG), Deal("heart", "Fast"), "before any action")


def test_the_joker():
    log = game(joker=True, club="Fast")
    refused(log, Frame(minor=("heart",)), "Joker plays all the minor characters")
    played(log, Frame(present=("heart",)))
    refused(log, Deal("heart", "Fast"), "Joker alone")
    played(log, Deal("joker", "Fast"))
    assert log.state.up["joker", "club"] == 2
    played(log, Trigger("joker", "Tough", "joker"), BRAIN)
    assert legal_moves.draws(log.state) == [Draw("club"), Draw(None)]
    played(log, Draw(None))
    refused(log, Trigger("joker", "Fast"), "more than one action")
    played(log, AdjustToken("club", "Discreet", "gone"), Trigger("club", "Fast"), BANG, Trigger("heart", "Discreet"))
    assert log.state.up["joker", "club"] == 4
    played(log, Establish("joker", "club", "The police arrive"))
    assert log.state.up["joker", "club"] == 2
    refused(game(Frame()), Trigger("joker", "Fast"), "in the scene")


def test_an_empty_deck_gives_no_card():
    log = game(AdjustCards("spade", "club", 12, 0), Frame(present=("heart",)), Deal("heart", "Fast"), club="Fast")
    assert held(log)[1] == {("heart", "heart"): 1}
    refused(played(log, Trigger("club", "Fast"), BRAIN), Draw("club"), "empty deck")
    refused(log, AdjustCards("heart", "club", 1, 0), "too few cards")


def test_a_die_that_leaves_the_tray_is_thrown_again():
    log = game(Frame(), Trigger("club", "Fast"))
    asked = log.state.roll
    log.play(Rolled((LandedDie("green", 0, out=True, side=0),)))
    assert log.state.roll == asked
    assert "thrown again" in log.lines[-1]
    refused(log, Rolled((LandedDie("red", BRAIN),)), "takes a green")


def test_an_ended_game_takes_notes_but_no_moves():
    log = game(Frame(), Trigger("club", "Fast"), EndGame("It rains at last"))
    assert log.state.roll is None
    refused(log, AdjustToken("club", "Fast", "red"), "game is over")
    log.note("Good night.")
    assert markdown(log).endswith("## The end\n\nIt rains at last.\n\nGood night.\n")


def random_move(state, chance):
    if chance.random() < 0.04:
        return AdjustToken(chance.choice(SUITS), chance.choice([*TRACKS]), chance.choice(STEPS))
    if chance.random() < 0.15 and (twists := legal_moves.twists(state)):
        return chance.choice(twists)
    if state.roll:
        return state.roll.typed([chance.choice([BRAIN, BRAIN, FOOTSTEPS, BANG])])
    if state.waiting:
        return chance.choice(legal_moves.draws(state))
    if not state.scene:
        return Frame(present=tuple(suit for suit in SUITS if suit != state.turn and chance.random() < 0.6))
    triggers = [replace(move, against=chance.choice([None, *state.others])) for move in legal_moves.triggers(state)]
    return chance.choice(triggers + legal_moves.deals(state) * 3 + [EndScene()] * 2 * bool(state.scene.triggered))


@pytest.mark.parametrize("seed", range(4))
def test_random_play_keeps_52_cards_through_undo_save_and_load(seed, tmp_path):
    chance, log = random.Random(seed), Log(RULES, setup(joker=seed % 2 == 1, spade="Tough"))
    for number in range(500):
        before, move = log.state, random_move(log.state, chance)
        state = log.play(move)
        piles = [*state.up.values(), *state.down.values(), *map(state.deck, SUITS)]
        assert min(piles) >= 0
        assert sum(piles) == 52
        returned = sum(state.deck(suit) - before.deck(suit) for suit in SUITS)
        cost = {Establish: 2, Overturn: 3, Lock: 4}.get(type(move))
        assert returned == cost if cost else -2 <= returned <= 0
        assert all(old == new for old, new in zip(before.facts, state.facts, strict=False) if old.standing == "locked")
        file = tmp_path / "game.json" if number % 125 == 124 else None
        log = now_and_then_undone_or_reloaded(log, before, chance, file)
    assert len(log.state.facts) > 3
