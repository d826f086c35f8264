"""A grid's formulas laid out as tables, so that one pass works out every die's cell."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from diedrop.grid import Formula
from diedrop.grid.formula import WORDS, Quotient

Ints = NDArray[np.signedinteger[Any]]
_NO_QUOTIENT = 0, Quotient(Formula(), 1)


class FormulaTable:
    """One formula for each cell. A term that no cell uses takes no time."""

    def __init__(self, formulas: Sequence[Formula]) -> None:
        terms = [{term: factor for factor, term in formula.terms} for formula in formulas]
        self.flat = np.array([formula.flat for formula in formulas])
        factors = {word: np.array([each.get(word, 0) for each in terms]) for word in WORDS}
        self.factors = {word: column for word, column in factors.items() if column.any()}
        self.quotients: list[tuple[Ints, FormulaTable, Ints]] = []
        for place in range(max(len(formula.quotients) for formula in formulas)):
            found = [each.quotients[place] if place < len(each.quotients) else _NO_QUOTIENT for each in formulas]
            times, divisors = np.array([(factor, each.divisor) for factor, each in found]).T
            self.quotients.append((times, FormulaTable([each.dividend for _, each in found]), divisors))

    def uses(self, word: str) -> bool:
        return word in self.factors or any(dividend.uses(word) for _, dividend, _ in self.quotients)

    def bound(self, most: Mapping[str, int]) -> int:
        """No step of the arithmetic passes this, when each word is at its `most`."""
        divided = sum(_largest(times) * (dividend.bound(most) + 1) for times, dividend, _ in self.quotients)
        return divided + _largest(self.flat) + sum(_largest(each) * most[word] for word, each in self.factors.items())

    def __call__(self, cell: Ints, dice: Mapping[str, Ints]) -> Ints:
        """Each `cell`'s formula, which may be below 0, for these values of the words. It keeps to their type."""
        whole = dice["SUM"].dtype
        amount = self.flat.astype(whole).take(cell)
        for word, factors in self.factors.items():
            amount += factors.astype(whole).take(cell) * dice[word]
        for times, dividend, divisors in self.quotients:
            # Floats divide many times faster than whole numbers do, and are exact enough to be rounded down.
            exact = np.float32 if whole == np.int16 else np.float64
            quotient = np.floor(np.divide(dividend(cell, dice), divisors.astype(exact).take(cell))).astype(whole)
            amount += times.astype(whole).take(cell) * quotient
        return amount


def _largest(numbers: Ints) -> int:
    return int(np.abs(numbers).max())
