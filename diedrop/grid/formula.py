"""Damage formulas. They are data: three whole numbers, never code."""

from __future__ import annotations

import re
from dataclasses import dataclass

from diedrop.errors import DiedropError
from diedrop.files import shown
from diedrop.files.scalars import plain

MAX_AMOUNT = 10_000

_ATOM = r"(\d{1,9}|sum|dice)"
_TERM = re.compile(rf" ?([+-]?) ?{_ATOM}(?: ?[*x] ?{_ATOM}|(?<=\d) ?(sum|dice))?")


@dataclass(frozen=True)
class Formula:
    """`per_sum * SUM + per_die * DICE + flat`, and never below 0."""

    per_sum: int = 0
    per_die: int = 0
    flat: int = 0

    def __post_init__(self) -> None:
        if max(abs(self.per_sum), abs(self.per_die), abs(self.flat)) > MAX_AMOUNT:
            raise DiedropError(f"numbers in damage can be at most {MAX_AMOUNT:,}")

    @classmethod
    def parse(cls, typed: object) -> Formula:
        if isinstance(typed, Formula):
            return typed
        refusal = DiedropError(
            f"{shown(typed)} is not a damage formula; join whole numbers, SUM and DICE with + and -, as in 2 * SUM - 1"
        )
        if not isinstance(typed, str | int):
            raise refusal
        text = re.sub(r"^damage:? ?| ?damage$", "", plain(str(typed)))
        text = re.sub(rf"\( ?{_ATOM} ?\)", r" \1 ", text)
        text = " ".join(text.split())
        amounts = {"sum": 0, "dice": 0, "": 0}
        position = 0
        while position < len(text) or not position:
            term = _TERM.match(text, position)
            if not term or (position and not term[1]):
                raise refusal
            factor, words = -1 if term[1] == "-" else 1, ""
            for atom in filter(None, term.groups()[1:]):
                if atom.isdigit():
                    factor *= int(atom)
                else:
                    words += atom
            if words not in amounts:
                raise refusal
            amounts[words] += factor
            position = term.end()
        return cls(*amounts.values())

    def __call__(self, total: int, dice: int) -> int:
        """The damage of `dice` dice that add up to `total`."""
        return max(0, self.per_sum * total + self.per_die * dice + self.flat)

    def __bool__(self) -> bool:
        return bool(self.per_sum or self.per_die or self.flat)

    def __str__(self) -> str:
        terms = [(self.per_sum, "SUM"), (self.per_die, "DICE"), (self.flat, "")]
        text = ""
        for factor, word in sorted(terms, key=lambda term: term[0] < 0):
            if factor:
                amount = word if word and abs(factor) == 1 else f"{abs(factor)} * {word}".removesuffix(" * ")
                text += f" {'-' if factor < 0 else '+'} {amount}"
        return text.removeprefix(" + ").strip() or "0"

    def plus(self, amount: int) -> Formula:
        return Formula(self.per_sum, self.per_die, self.flat + amount)
