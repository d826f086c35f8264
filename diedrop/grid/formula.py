"""Formulas for damage and other amounts. They are data, a few whole numbers, and never code."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from diedrop.errors import DiedropError
from diedrop.files import shown
from diedrop.files.scalars import plain

MAX_AMOUNT = 10_000
MAX_DIVISIONS = 4
MAX_BRACKETS = 4  # one inside another
WORDS = {"SUM": "the cell's dice added up", "DICE": "how many dice are on the cell", "HIGH": "the cell's highest die"}

_TOKEN = re.compile(r"\d{1,9}|sum|dice|high|//|\S")
_HOW = "join whole numbers, SUM, DICE and HIGH with +, -, * and /, as in 2 * SUM - 1"


class Quotient(NamedTuple):
    """`dividend / divisor`, rounded down. The dividend holds no division of its own."""

    dividend: Formula
    divisor: int

    def __str__(self) -> str:
        terms = self.dividend.terms
        bare = len(terms) == 1 and terms[0][0] > 0
        return f"{self.dividend} / {self.divisor}" if bare else f"({self.dividend}) / {self.divisor}"


Term = str | Quotient  # one of `WORDS`, a division, or "" for the number 1


@dataclass(frozen=True)
class Formula:
    """`per_sum * SUM + per_die * DICE + per_high * HIGH + flat`, plus each quotient times its factor; never below 0."""

    per_sum: int = 0
    per_die: int = 0
    flat: int = 0
    per_high: int = 0
    quotients: tuple[tuple[int, Quotient], ...] = ()

    def __post_init__(self) -> None:
        numbers = [factor for factor, _ in self.terms] + [each.divisor for _, each in self.quotients]
        if max(map(abs, numbers), default=0) > MAX_AMOUNT:
            raise DiedropError(f"numbers in a formula can be at most {MAX_AMOUNT:,}")
        if len(self.quotients) > MAX_DIVISIONS:
            raise DiedropError(f"a formula can hold at most {MAX_DIVISIONS} divisions")

    @classmethod
    def parse(cls, typed: object) -> Formula:
        if isinstance(typed, Formula):
            return typed
        try:
            if not isinstance(typed, str | int):
                raise SyntaxError(_HOW)
            return _Parser(re.sub(r"^damage:? ?| ?damage$", "", plain(str(typed)))).formula()
        except SyntaxError as error:
            raise DiedropError(f"{shown(typed)} is not a formula; {error}") from None

    @property
    def terms(self) -> list[tuple[int, Term]]:
        """Each factor other than 0, with what it multiplies."""
        terms: list[tuple[int, Term]] = [(self.per_sum, "SUM"), (self.per_die, "DICE"), (self.per_high, "HIGH")]
        terms += [*self.quotients, (self.flat, "")]
        return [(factor, term) for factor, term in terms if factor]

    @property
    def negative(self) -> bool:
        """Whether it only takes away, and so is 0 for any dice."""
        sizes = (factor for _, each in self.quotients for factor, _ in each.dividend.terms)
        return bool(self) and all(factor < 0 for factor, _ in self.terms) and all(factor > 0 for factor in sizes)

    @property
    def range_hint(self) -> str:
        """A number below 0 may have been typed as a range, so a message about one ends with this."""
        if self != Formula(flat=self.flat) or self.flat >= 0:
            return ""
        return " (a range such as 2-4 is read as 2 minus 4; for an amount that varies, use SUM, DICE or HIGH)"

    def __call__(self, total: int, dice: int, high: int = 0) -> int:
        """The amount for `dice` dice that add up to `total`, the highest of them showing `high`."""
        return max(0, self._signed(total, dice, high))

    def _signed(self, total: int, dice: int, high: int) -> int:
        divided = (
            factor * (each.dividend._signed(total, dice, high) // each.divisor) for factor, each in self.quotients
        )
        return self.per_sum * total + self.per_die * dice + self.per_high * high + self.flat + sum(divided)

    def __bool__(self) -> bool:
        return bool(self.per_sum or self.per_die or self.flat or self.per_high or self.quotients)

    def __str__(self) -> str:
        text = ""
        for factor, term in sorted(self.terms, key=lambda each: each[0] < 0):
            if not term:
                amount = str(abs(factor))
            elif abs(factor) == 1:
                amount = str(term)
            else:
                amount = f"{abs(factor)} * ({term})" if isinstance(term, Quotient) else f"{abs(factor)} * {term}"
            text += f" {'-' if factor < 0 else '+'} {amount}"
        return re.sub(r"^ - ", "-", text.removeprefix(" + ")) or "0"

    def plus(self, amount: int) -> Formula:
        return replace(self, flat=self.flat + amount)


class _Parser:
    """Recursive descent, from left to right. Each step gives the factor of every term, or raises SyntaxError."""

    def __init__(self, text: str) -> None:
        self.tokens = _TOKEN.findall(text)[::-1]

    def formula(self) -> Formula:
        factors = self._sum(0)
        if self.tokens:
            raise SyntaxError(_HOW)
        return _formula(factors)

    def _take(self, *wanted: str) -> str:
        return str(self.tokens.pop()) if self.tokens and self.tokens[-1] in wanted else ""

    def _sum(self, depth: int) -> Counter[Term]:
        factors, sign = Counter[Term](), self._take("+", "-") or "+"
        while sign:
            factors.update(_times(self._product(depth), -1 if sign == "-" else 1))
            sign = self._take("+", "-")
        return factors

    def _product(self, depth: int) -> Counter[Term]:
        factors, fraction = self._atom(depth), False
        while True:
            implied = _is_number(factors) and self.tokens[-1:] in (["sum"], ["dice"], ["high"], ["("])  # as in 2 SUM
            if implied or self._take("*", "x"):
                if fraction:
                    raise SyntaxError("a fraction is rounded down before it multiplies, so divide last, as in SUM / 2")
                factors = _multiplied(factors, self._atom(depth))
            elif self._take("/", "//", "÷"):
                divisor = self._atom(depth)
                if not _is_number(divisor) or divisor[""] < 1:
                    raise SyntaxError("divide by a whole number above 0, as in SUM / 2")
                fraction = _is_number(factors) and factors[""] % divisor[""] != 0
                factors = _divided(factors, divisor[""])
            else:
                return factors

    def _atom(self, depth: int) -> Counter[Term]:
        token = self.tokens.pop() if self.tokens else ""
        if token.isdecimal():
            return Counter({"": int(token)})
        if token.upper() in WORDS:
            return Counter({token.upper(): 1})
        if token == "(" and depth < MAX_BRACKETS:
            factors = self._sum(depth + 1)
            if self._take(")"):
                return factors
        raise SyntaxError(_HOW)


def _formula(factors: Counter[Term]) -> Formula:
    quotients = tuple((factor, term) for term, factor in factors.items() if factor and isinstance(term, Quotient))
    in_order = tuple(sorted(quotients, key=lambda each: str(each[1])))
    return Formula(factors["SUM"], factors["DICE"], factors[""], factors["HIGH"], in_order)


def _is_number(factors: Counter[Term]) -> bool:
    return factors.keys() <= {""}


def _times(factors: Counter[Term], number: int) -> Counter[Term]:
    if any(abs(factor * number) > MAX_AMOUNT**5 for factor in factors.values()):
        raise DiedropError(f"numbers in a formula can be at most {MAX_AMOUNT:,}")
    return Counter({term: factor * number for term, factor in factors.items()})


def _multiplied(left: Counter[Term], right: Counter[Term]) -> Counter[Term]:
    if _is_number(left):
        return _times(right, left[""])
    if _is_number(right):
        return _times(left, right[""])
    raise SyntaxError("multiply by a whole number, as in 2 * SUM")


def _divided(factors: Counter[Term], divisor: int) -> Counter[Term]:
    dividend = _formula(factors)
    if dividend.quotients:
        raise SyntaxError("divide each part only once, as in SUM / 4")
    if divisor == 1 or not any(term for _, term in dividend.terms):
        return Counter({term: factor // divisor for term, factor in factors.items()})
    return Counter({Quotient(dividend, divisor): 1})
