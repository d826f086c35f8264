"""Dice as people write them: `d20`, `10 x d6`, `2d4 + 6d6 - 1`, `d%`."""

import re
import unicodedata
from typing import NamedTuple

from diedrop.errors import DiedropError

_TERM = re.compile(r" ?([+-]) ?(?:(?:(\d{1,9}) ?[x*]? ?)?d ?(\d{1,9}|%)(?:'?s)?|(\d{1,9}))")
_STRAY_COMMA = re.compile(r",\s*\d+(?![\d\s]*[dDxX×*])|^\s*\d+,")  # it parts dice, not numbers
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "x", "’": "'", ",": "+", "\u200b": None})


class Group(NamedTuple):
    """Dice of one kind. Which kinds exist is for the caller to say, so `d66` and `d100` are read too."""

    dice: int
    sides: int

    @property
    def die(self) -> str:
        return f"d{self.sides}"

    def __str__(self) -> str:
        return f"{self.dice}{self.die}"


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
