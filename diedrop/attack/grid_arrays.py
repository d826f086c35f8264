"""A grid's numbers and formulas laid out as arrays, so that one pass works out every die's cell."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from diedrop.grid import Condition, Formula, Grid, Technique
from diedrop.grid.effects import EFFECTS, Ints
from diedrop.grid.formula import WORDS, Quotient

BLANK, PLAIN, BONUS, HAZARD = range(4)  # a cell's role
_NOTHING = Formula()
_NO_QUOTIENT = 0, Quotient(_NOTHING, 1)


class FormulaArray:
    """One formula for each cell. A term that no cell uses takes no time."""

    def __init__(self, formulas: Sequence[Formula]) -> None:
        terms = [{term: factor for factor, term in formula.terms} for formula in formulas]
        self.flat = np.array([formula.flat for formula in formulas])
        factors = {word: np.array([each.get(word, 0) for each in terms]) for word in WORDS}
        self.factors = {word: column for word, column in factors.items() if column.any()}
        self.quotients: list[tuple[Ints, FormulaArray, Ints]] = []
        for place in range(max(len(formula.quotients) for formula in formulas)):
            found = [each.quotients[place] if place < len(each.quotients) else _NO_QUOTIENT for each in formulas]
            times, divisors = np.array([(factor, each.divisor) for factor, each in found]).T
            self.quotients.append((times, FormulaArray([each.dividend for _, each in found]), divisors))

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


class GridArrays(NamedTuple):
    """A grid's numbers, with an entry for each cell. A last, blank entry serves the index -1."""

    roles: Ints
    costs: Ints
    worths: NDArray[np.float32]
    formulas: dict[str, FormulaArray]  # of "damage", and of each effect that the grid has
    conditional: dict[int, Technique]  # the cells that a status opens or bars


@lru_cache(maxsize=32)
def arrays_of(grid: Grid) -> GridArrays:
    techniques = [cell.technique for cell in grid.cells] + [None]
    keys = ["damage", *(effect.key for effect in EFFECTS)]
    formulas = {key: [getattr(each, key) if each else _NOTHING for each in techniques] for key in keys}
    return GridArrays(
        roles=np.array([_role(each) for each in techniques], np.int8),
        costs=np.array([each.cost if each else 0 for each in techniques]),
        worths=np.array([(each and each.worth) or 0 for each in techniques], np.float32),
        formulas={key: FormulaArray(each) for key, each in formulas.items() if key == "damage" or any(each)},
        conditional={index: each for index, each in enumerate(techniques) if each and (each.needs or each.unless)},
    )


def _role(technique: Technique | None) -> int:
    if technique is None:
        return BLANK
    return HAZARD if technique.hazard else BONUS if technique.bonus else PLAIN


def open_roles(arrays: GridArrays, has: Sequence[Condition]) -> Ints:
    """A row of roles for each of `has`, or one for all. A cell that the attacker's statuses bar is as a blank."""
    if not arrays.conditional:
        return arrays.roles[None]
    rows = {names: arrays.roles.copy() for names in {each.names for each in has}}
    for names, roles in rows.items():
        roles[[index for index, technique in arrays.conditional.items() if technique.barred(names)]] = BLANK
    return np.array([rows[each.names] for each in has])
