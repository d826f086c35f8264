"""The exact odds of a row of cards, by playing out every roll."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product

from diedrop.dice import DICE
from diedrop.games.lumen.row import BEST, DIE, Row

Chances = tuple[tuple[Fraction, ...], ...]  # for each card from the left, the chances of 0, 1 and 2

FACES = sorted(set(DICE[DIE].faces))  # each is on two sides, so they are equally likely


@lru_cache(256)
def chances(row: Row, reroll_ones: bool = False) -> Chances:
    """A speciality rerolls a 0. It rerolls a 1 too if asked to, or if its Tactic depends on it.

    Such a Skill first swaps its 1 for its Tactic's 0, which costs nothing. Free rerolls are not counted.
    """
    totals = [[Fraction(0)] * (BEST + 1) for _ in row.places]
    for faces in product(FACES, repeat=len(row.places)):
        for end, chance in _endings(row.dealt(faces), reroll_ones):
            for total, score in zip(totals, end.scores, strict=True):
                total[score] += chance
    return tuple(tuple(chance / len(FACES) ** len(row.places) for chance in total) for total in totals)


def _endings(row: Row, reroll_ones: bool) -> Iterator[tuple[Row, Fraction]]:
    for place in sorted(row.specialities):
        has_tactic = place in row.skills
        if row.dice[place] < (BEST if has_tactic or reroll_ones else 1):
            if has_tactic and not row.any_rerolled and row.dice[tactic := row.skills.index(place)] < row.dice[place]:
                row = row.swapped(place, tactic)
            for face in FACES:
                for end, chance in _endings(row.lifted(place, free=False).showing(place, face), reroll_ones):
                    yield end, chance / len(FACES)
            return
    yield row, Fraction(1)
