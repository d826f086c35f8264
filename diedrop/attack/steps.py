"""The steps of an attack that deal with thrown dice: where to aim, what to lift, and reading a landing."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from diedrop import defaults
from diedrop.attack.resolver import STANDARD, Attacks, HouseRules, Ints, Mask, resolve
from diedrop.dice import Landing
from diedrop.grid import UNAFFECTED, Condition, Grid

Points = NDArray[np.floating[Any]]
CountedDice = tuple[Ints, Ints, Ints, Ints]  # the attack's cells and faces, then the defence's


def default_aim(grid: Grid) -> tuple[float, float]:
    """The centroid of the technique cells, hazards aside; the sheet's middle if there are none."""
    cells = [cell for cell in grid.cells if cell.technique and not cell.technique.hazard]
    if not cells:
        return grid.sheet[0] / 2, grid.sheet[1] / 2
    centroids = [cell.shape.centroid.coords[0] for cell in cells]
    x, y = np.average(centroids, axis=0, weights=[cell.shape.area for cell in cells]).round(6).tolist()
    return x, y


def centres(grid: Grid) -> Points:
    """The centre of each cell. A last row, which the index -1 finds, is the default aim."""
    return np.array([*(cell.centre for cell in grid.cells), default_aim(grid)])


def voided(out: ArrayLike, rules: HouseRules) -> Mask:
    """Which dice of one side's own throw a fumble has voided, from which of them left the tray."""
    lost = np.asarray(out, bool)
    return np.asarray(lost | lost.any(axis=-1, keepdims=True)) if rules.fumble == "throw" else lost


def counting(cells: ArrayLike, out: ArrayLike, rules: HouseRules) -> Ints:
    """The cells of one side's own throw, with -1 for every die that a fumble has voided."""
    return np.where(voided(out, rules), np.int16(-1), cells)


def staying(grid: Grid, cells: ArrayLike, out: ArrayLike, rules: HouseRules) -> Mask:
    """Which dice of an attack are left lying: those on a technique that no fumble has voided."""
    return grid.filled.take(np.asarray(cells, np.intp)) & ~voided(out, rules)


def lift_blanks(
    grid: Grid, landing: Landing, die_size: float = defaults.DIE_SIZE, rules: HouseRules = STANDARD
) -> Landing:
    """The attacker's throw with only the dice that are `staying`."""
    return landing.keeping(staying(grid, grid.cells_of(landing, die_size), landing.out, rules))


def resolve_landing(
    grid: Grid,
    landing: Landing,
    defence: int = 0,
    die_size: float = defaults.DIE_SIZE,
    *,
    armour: ArrayLike = 0,
    minion: ArrayLike = False,
    rules: HouseRules = STANDARD,
    pick: ArrayLike | None = None,
    has: Condition = UNAFFECTED,
) -> Attacks:
    """Score the attacker's own throw, or one in which the first `defence` dice were thrown at those lying."""
    dice = counted_dice(grid, landing, defence, die_size, rules)
    return resolve(grid, *dice, armour=armour, minion=minion, rules=rules, pick=pick, has=has)


def counted_dice(grid: Grid, landing: Landing, defence: int, die_size: float, rules: HouseRules) -> CountedDice:
    """All of a landing that `resolve` needs."""
    cells, faces = grid.cells_of(landing, die_size), landing.face
    # Only the dice just thrown can fumble: one that is knocked out is simply gone.
    thrown = slice(defence or None)
    cells[:, thrown] = counting(cells[:, thrown], landing.out[:, thrown], rules)
    return cells[:, defence:], faces[:, defence:], cells[:, :defence], faces[:, :defence]
