"""Dice as people write them: `d20`, `10 x d6`, `2d4 + 6d6 - 1`, `d%`, and rolls such as `d66` and `3d6 x 10`."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from diedrop.errors import DiedropError

_TERM = re.compile(r" ?([+-]) ?(?:(?:(\d{1,9}) ?[x*]? ?)?d ?(\d{1,9}|%)(?:'?s)?|(\d{1,9}))")
_STRAY_COMMA = re.compile(r",\s*\d+(?![\d\s]*[dDxX×*])|^\s*\d+,")  # it parts dice, not numbers
_TIMES = re.compile(r"\s*(?:\((.+)\)|([^+\-−–]+?))\s*[x×*]\s*([1-9]\d{0,2}(?:,?\d{3})?)\s*", re.IGNORECASE)
_DIGIT_DICE = {66: 2, 666: 3}  # a d6 for each digit
MOST_ROLLED, MOST_SIDES = 100, 1_000
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "x", "’": "'", ",": "+", "\u200b": None})


class Group(NamedTuple):
    """Dice of one kind. Which kinds exist is for the caller to say, so `d66` and `d100` are read too."""

    dice: int
    sides: int

    @property
    def die(self) -> str:
        return f"d{self.sides}"

    @property
    def faces(self) -> tuple[int, ...]:
        return _faces(self.sides)

    def __str__(self) -> str:
        return f"{self.dice}{self.die}"


@lru_cache(64)
def _faces(sides: int) -> tuple[int, ...]:
    if sides in _DIGIT_DICE:
        return tuple(int("".join(digits)) for digits in product("123456", repeat=_DIGIT_DICE[sides]))
    return tuple(range(1, sides + 1))


class Notation(NamedTuple):
    groups: tuple[Group, ...]
    plus: int = 0

    def __str__(self) -> str:
        terms = " + ".join(map(str, self.groups))
        return f"{terms} {'+' if self.plus > 0 else '-'} {abs(self.plus)}" if self.plus else terms


def parse_dice(typed: str) -> Notation:
    """Groups of dice joined by + or commas, in the order typed, and whole numbers to add or take away."""
    words = " ".join(unicodedata.normalize("NFKC", typed).translate(_SIGNS).casefold().split()).strip("“”„‘'")
    terms = f"+{words}"
    wrong = DiedropError(f"expected dice such as 10d6, d20 or 2d4 + 6d6, not {typed[:40]!r}")
    if _TERM.sub("", terms) or _STRAY_COMMA.search(typed):
        raise wrong
    groups, plus = [], 0
    for sign, dice, sides, number in _TERM.findall(terms):
        if number:
            plus += int(sign + number)
        elif sign == "-":
            raise DiedropError(f"dice can be added but not taken away, as they are in {typed[:40]!r}")
        else:
            groups.append(Group(int(dice or 1), 100 if sides in ("%", "00") else int(sides)))
    if not groups or not all(group.dice and group.sides for group in groups):
        raise wrong
    return Notation(tuple(groups), plus)


@dataclass(frozen=True)
class DiceRoll:
    """Dice that are added up, where it does not matter where they land."""

    notation: Notation
    times: int = 1

    def __str__(self) -> str:
        dice = re.sub(r"^1d", "d", str(self.notation))
        if self.times == 1:
            return dice
        return f"({dice}) x {self.times}" if " " in dice else f"{dice} x {self.times}"

    def throw(self, chance: Random) -> int:
        groups, plus = self.notation
        return (plus + sum(chance.choice(group.faces) for group in groups for _ in range(group.dice))) * self.times

    @cached_property
    def outcomes(self) -> tuple[int, ...]:
        """Every number that it can give, from the lowest."""
        totals = 1  # bit n is set if the dice so far can add up to n
        for group in self.notation.groups:
            for _ in range(group.dice):
                before, totals = totals, 0
                for face in group.faces:
                    totals |= before << face
        bits = enumerate(reversed(f"{totals:b}"), self.notation.plus)
        return tuple(total * self.times for total, bit in bits if bit == "1")

    @cached_property
    def places(self) -> dict[int, int]:
        return {number: place for place, number in enumerate(self.outcomes)}


@lru_cache(1024)
def parse_roll(typed: str) -> DiceRoll:
    """Dice as for `parse_dice`, which may be multiplied: `3d6 x 10`, `(d4 + 1) x 5`."""
    times = _TIMES.fullmatch(typed)
    notation = parse_dice(times[1] or times[2] if times else typed)
    if sum(group.dice for group in notation.groups) > MOST_ROLLED or any(
        group.sides > MOST_SIDES for group in notation.groups
    ):
        raise DiedropError(f"a roll is at most {MOST_ROLLED} dice of {MOST_SIDES:,} sides, not {typed[:40]!r}")
    return DiceRoll(notation, int(times[3].replace(",", "")) if times else 1)
