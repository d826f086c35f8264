"""`diedrop odds` against icepool, and against the rules played out in full."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from diedrop.cli import run
from diedrop.games.lumen import RULES, STORY, Character, Setup
from diedrop.games.lumen.moves import Lay, Reroll
from diedrop.games.lumen.odds import chances

D3 = icepool.Die([0, 0, 1, 1, 2, 2])


def odds(capsys, words):
    assert run(["odds", *words.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def expected(cards, play):
    """`play` takes the dice, highest first, and gives the scores or a die of them."""
    scores = D3.pool(cards).expand().map(lambda dice: play(*dice[::-1]), star=False)
    return [pytest.approx([float(scores.marginals[place].probability(n)) for n in range(3)]) for place in range(cards)]


def test_zombie_dice(capsys):
    result = odds(capsys, "shooting")
    for colour, counts in {"green": (3, 2, 1), "yellow": (2, 2, 2), "red": (1, 2, 3)}.items():
        die = icepool.Die(dict(zip(("wise", "legwork", "trouble"), counts, strict=True)))
        assert result[colour] == pytest.approx({outcome: float(die.probability(outcome)) for outcome in die})


@pytest.mark.parametrize("cards", [1, 2, 3, 4])
def test_plain_rows(capsys, cards):
    assert odds(capsys, f"lumen --cards {cards}")["slots"] == expected(cards, lambda *dice: dice)


@pytest.mark.parametrize(("option", "keeps"), [("", 1), ("--reroll-ones", 2)])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_speciality(capsys, place, option, keeps):
    def play(*dice):
        return dice if dice[place] >= keeps else D3.map(lambda new: (*dice[:place], new, *dice[place + 1 :]))

    assert odds(capsys, f"lumen --cards 3 --speciality {place + 1} {option}")["slots"] == expected(3, play)


def test_a_tactic(capsys):
    assert odds(capsys, "lumen --cards 3 --tactic 3")["slots"] == expected(3, lambda a, b, c: (a, b, c * (b == 2)))
    apart = expected(4, lambda a, b, c, d: (a, b, c, d * (a == 2)))
    assert odds(capsys, "lumen --cards 4 --tactic 4 --skill 1")["slots"] == apart


def test_a_specialist_skill_with_its_tactic(capsys):
    def play(a, b, c):
        return (a, b, c) if a == 2 else D3.map(lambda new: (new, max(a, b) * (new == 2), c))

    assert odds(capsys, "lumen --cards 3 --speciality 1 --tactic 2")["slots"] == expected(3, play)


def test_a_specialist_tactic(capsys):
    def play(a, b):
        return (a, 0) if a < 2 else (a, b) if b else D3.map(lambda new: (a, new))

    assert odds(capsys, "lumen --cards 2 --speciality 2 --tactic 2")["slots"] == expected(2, play)


def test_the_odds_are_what_a_game_gives():
    rao = Character("Rao", ("Leadership", "Maneuver", "Sniper", "Drive"), ("Sniper",))
    laid = RULES.apply(RULES.start(Setup(STORY.load(), (rao,))), Lay("Rao", ("Ranged Combat", "Drive", "Sniper")))
    seen = Counter()
    for *faces, again in product(range(3), repeat=4):
        state = RULES.apply(laid, laid.roll.typed(faces))
        if state.action.row.dice[2] == 0:
            state = RULES.apply(state, Reroll(2))
            state = RULES.apply(state, state.roll.typed([again]))
        seen.update(enumerate(state.action.row.scores))
    assert chances(laid.action.row) == tuple(tuple(Fraction(seen[p, n], 81) for n in range(3)) for p in range(3))


def test_tables_show_fractions(capsys):
    assert run(["odds", "lumen", "--cards", "3"]) == run(["odds", "shooting"]) == 0
    out = capsys.readouterr().out
    assert "(19/27)  70.4%" in out
    assert "(1/6)  16.7%" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--cards 0", "1 to 3 cards"),
        ("--cards 5", "1 to 3 cards"),
        ("--cards 2 --speciality 3", "no place 3"),
        ("--tactic 1", "after its Skill"),
        ("--tactic 2 --skill 3", "after its Skill"),
        ("--skill 1", "add --tactic"),
        ("--reroll-ones", "add --speciality"),
    ],
)
def test_impossible_rows_are_refused(capsys, words, cause):
    assert run(["odds", "lumen", *words.split()]) == 1
    assert cause in capsys.readouterr().err
