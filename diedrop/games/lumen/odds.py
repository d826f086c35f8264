"""The exact odds of a row of cards, by playing out every roll."""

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

    Such a Skill first swaps its 1 for its Tactic's 0, which costs nothing. Then each free reroll goes to the leftmost
    card that would use a speciality's.
    """
    return _mean([_played_out(row.dealt(faces), reroll_ones) for faces in product(FACES, repeat=len(row.places))])


@lru_cache(4096)
def _played_out(row: Row, reroll_ones: bool) -> Chances:
    wanting = [place for place in row.places if row.dice[place] < (BEST if place in row.skills or reroll_ones else 1)]
    specialist = [place for place in wanting if place in row.specialities]
    if specialist:
        place = specialist[0]
        if (
            place in row.skills
            and not row.any_rerolled
            and row.dice[tactic := row.skills.index(place)] < row.dice[place]
        ):
            row = row.swapped(place, tactic)
    elif wanting and row.free_rerolls:
        place = wanting[0]
    else:
        return tuple(tuple(Fraction(score == face) for face in FACES) for score in row.scores)
    lifted = row.lifted(place, free=not specialist)
    return _mean([_played_out(lifted.showing(place, face), reroll_ones) for face in FACES])


def _mean(cases: list[Chances]) -> Chances:
    return tuple(
        tuple(Fraction(sum(score), len(cases)) for score in zip(*card, strict=True))
        for card in zip(*cases, strict=True)
    )
