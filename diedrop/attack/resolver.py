"""Which cells fire and for how much. It works on many attacks at once; one attack is the smallest batch."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from diedrop.attack.outcome import Outcome, Score
from diedrop.errors import DiedropError
from diedrop.files import Model, one_of
from diedrop.grid import Grid, Technique

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

MAX_ARMOUR = 3
_BLANK, _PLAIN, _BONUS, _HAZARD = range(4)


class HouseRules(Model):
    """What a defence die adds to its cell's cost, and whether a fumble costs one die or the whole throw."""

    defence_adds: Annotated[str, one_of("face", "one")] = "face"
    fumble: Annotated[str, one_of("die", "throw")] = "die"


STANDARD = HouseRules()


@dataclass(frozen=True, eq=False)
class Attacks:
    """Resolved attacks. In the (attacks, dice) arrays the first die on each cell stands for the cell."""

    grid: Grid
    damage: Ints  # (attacks,), after armour
    self_damage: Ints  # (attacks,), from hazards
    blocked: Ints  # (attacks,), taken off by armour
    pick: Ints  # (attacks,), the cell chosen, or -1
    cells: Ints  # (attacks, dice)
    faces: Ints
    first: Mask
    total: Ints
    cost: Ints  # with the defence added
    cell_damage: Ints  # what the cell deals if it fires
    beats: Mask
    fires: Mask
    hit: Mask  # (attacks,), whether a cell other than a hazard fired
    riposte_dice: Mask  # (attacks, defence dice), those that add up to their cell's cost

    def __len__(self) -> int:
        return len(self.damage)

    @property
    def riposte(self) -> Mask:
        return np.asarray(self.riposte_dice.any(axis=1))

    def outcome(self, attack: int = 0) -> Outcome:
        """One attack in plain numbers, with each cell's arithmetic."""
        scores = []
        for die in np.flatnonzero(self.first[attack]):
            at, index = (attack, die), int(self.cells[attack, die])
            cell = self.grid.cells[index]
            if cell.technique:
                faces = tuple(self.faces[attack][self.cells[attack] == index].tolist())
                cost, damage = int(self.cost[at]), int(self.cell_damage[at])
                beats, fires = bool(self.beats[at]), bool(self.fires[at])
                scores.append(Score(index, cell.name, cell.technique, faces, cost, damage, beats, fires))
        return Outcome(
            scores=tuple(sorted(scores, key=lambda score: score.cell)),
            pick=int(self.pick[attack]) if self.pick[attack] >= 0 else None,
            damage=int(self.damage[attack]),
            self_damage=int(self.self_damage[attack]),
            blocked=int(self.blocked[attack]),
            riposte_dice=tuple(np.flatnonzero(self.riposte_dice[attack]).tolist()),
        )


@lru_cache(maxsize=32)
def _values(grid: Grid) -> tuple[Ints, Floats]:
    """Each cell's role, cost and formula, and its worth. A last, blank entry serves the index -1."""
    techniques = [cell.technique for cell in grid.cells] + [None]
    numbers = np.ascontiguousarray(np.array([_numbers(technique) for technique in techniques]).T)
    worths = np.array([technique.worth if technique else 0 for technique in techniques], np.float32)
    return numbers, worths - worths.min()  # only differences matter, and `_best` needs none below 0


def _numbers(technique: Technique | None) -> tuple[int, ...]:
    if technique is None:
        return _BLANK, 0, 0, 0, 0
    role = _HAZARD if technique.hazard else _BONUS if technique.bonus else _PLAIN
    return role, technique.cost, technique.damage.per_sum, technique.damage.per_die, technique.damage.flat


def resolve(
    grid: Grid,
    cells: ArrayLike,
    faces: ArrayLike,
    defence_cells: ArrayLike | None = None,
    defence_faces: ArrayLike | None = None,
    *,
    armour: ArrayLike = 0,
    minion: ArrayLike = False,
    rules: HouseRules = STANDARD,
    pick: ArrayLike | None = None,
) -> Attacks:
    """Score dice at rest. Cells and faces are (attacks, dice), or one row; a die on cell -1 counts for nothing.

    `armour`, `minion` and `pick` are one for all or one for each attack. `pick` is a cell that beats its cost,
    or -1 for none; left out, it is the one with the most damage plus worth.
    """
    if grid.kind != "weapon":
        raise DiedropError(f"{grid.name} is a die-drop table, which has no combat; use a weapon grid")
    # Dice go first from here on, so that every step runs along the whole batch.
    cell, face = _dice(grid, cells, faces)
    none = np.empty((cell.shape[1], 0), int)
    guard, guard_face = _dice(grid, *((none, none) if defence_cells is None else (defence_cells, defence_faces)))
    numbers, worths = _values(grid)
    whole = _whole_type(numbers, face, guard_face)
    face, guard_face, numbers = face.astype(whole), guard_face.astype(whole), numbers.astype(whole)

    first, total, count = _piles(cell, face)
    role, cost, damage, worth = _on_cells(cell, total, count, numbers, worths)
    for on, adds in zip(guard, guard_face, strict=True):
        cost += (cell == on) * (adds if rules.defence_adds == "face" else whole(1))
    beats = first & (total > cost) & (role != _BLANK)
    hazards = beats & (role == _HAZARD)
    able = beats & ~hazards

    if pick is None:
        # Bonus actions fire anyway, so one is picked only when nothing else can be.
        plain = beats & (role == _PLAIN)
        chosen = _best(cell, plain | (able & ~plain.any(axis=0)), damage, worth)
    else:
        chosen = _legal(grid, cell, able, pick)
    strikes = able & ((cell == chosen) | (role == _BONUS) | np.asarray(minion, bool))
    dealt = (damage * strikes).sum(axis=0, dtype=whole).astype(np.int64)
    blocked = np.minimum(dealt, np.asarray(armour))
    return Attacks(
        grid=grid,
        damage=dealt - blocked,
        self_damage=(damage * hazards).sum(axis=0, dtype=whole).astype(np.int64),
        blocked=blocked,
        pick=chosen,
        cells=cell.T,
        faces=face.T,
        first=first.T,
        total=total.T,
        cost=cost.T,
        cell_damage=damage.T,
        beats=beats.T,
        fires=(strikes | hazards).T,
        hit=np.asarray(strikes.any(axis=0)),
        riposte_dice=_ripostes(guard, guard_face, numbers).T,
    )


def _dice(grid: Grid, cells: ArrayLike, faces: ArrayLike | None) -> tuple[Ints, Ints]:
    cell, face = np.atleast_2d(cells), np.atleast_2d(np.asarray(faces))
    if cell.shape != face.shape or cell.ndim != 2:
        raise DiedropError(f"cells and faces must both be (attacks, dice), not {cell.shape} and {face.shape}")
    if cell.size and not -1 <= cell.min() <= cell.max() < len(grid.cells):
        raise DiedropError(f"cells must be from -1 to {len(grid.cells) - 1} on {grid.name}")
    return np.ascontiguousarray(cell.T, np.int16), np.ascontiguousarray(face.T)


def _whole_type(numbers: Ints, face: Ints, guard_face: Ints) -> type[np.signedinteger[Any]]:
    """The narrowest type that no sum can overflow: the time goes on moving bytes."""
    total, guard = (len(each) * max(1, int(np.abs(each).max(initial=0))) for each in (face, guard_face))
    _, cost, per_sum, per_die, flat = np.abs(numbers).max(axis=1).tolist()
    largest = max(total, cost + guard, per_sum * total + (per_die + flat) * max(1, len(face)))
    return next(whole for whole in (np.int16, np.int32, np.int64) if largest <= np.iinfo(whole).max)


def _on_cells(cell: Ints, total: Ints, count: Ints, numbers: Ints, worths: Floats) -> tuple[Ints, Ints, Ints, Floats]:
    """The role, cost, damage and worth of each die's cell. One die at a time keeps the working arrays small."""
    role, worth = np.empty(cell.shape, np.int8), np.empty(cell.shape, np.float32)
    cost, damage = np.empty_like(total), np.empty_like(total)
    roles, costs, per_sum, per_die, flat = numbers
    for die in range(len(cell)):
        index = cell[die].astype(np.intp)
        index += (cell[die] < 0) * np.int16(len(roles))  # a negative index takes a far slower path
        role[die], cost[die], worth[die] = roles.take(index), costs.take(index), worths.take(index)
        amount = per_sum.take(index) * total[die] + per_die.take(index) * count[die] + flat.take(index)
        np.multiply(amount, amount > 0, out=damage[die])
    return role, cost, damage, worth


def _piles(cell: Ints, face: Ints) -> tuple[Mask, Ints, Ints]:
    """Marks the first die on each cell, and gives it the total and number of the dice there."""
    first, total, count = cell >= 0, face.copy(), np.ones_like(face)
    for later in range(1, len(cell)):
        same = cell[:later] == cell[later]
        total[:later] += same * face[later]
        count[:later] += same
        first[later] &= ~same.any(axis=0)
    return first, total, count


def _best(cell: Ints, able: Mask, damage: Ints, worth: Floats) -> Ints:
    """The cell with the most damage plus worth; among equals, that with more damage, then the later cell.

    It overwrites `worth`.
    """
    value = np.add(worth, damage, out=worth)
    value *= able
    able = able & (value == value.max(axis=0, initial=0))
    able = able & (damage == (damage * able).max(axis=0, initial=0))
    return np.asarray(((cell + 1) * able).max(axis=0, initial=0) - 1)


def _legal(grid: Grid, cell: Ints, able: Mask, pick: ArrayLike) -> Ints:
    chosen = np.broadcast_to(pick, cell.shape[1:])
    wrong = chosen[(chosen != -1) & ~(able & (cell == chosen)).any(axis=0)]
    if wrong.size:
        name = grid.cells[wrong[0]].name if 0 <= wrong[0] < len(grid.cells) else f"cell {wrong[0]}"
        raise DiedropError(f"{name} cannot be picked: a pick is no hazard, and its attack dice must beat its cost")
    return chosen


def _ripostes(guard: Ints, face: Ints, numbers: Ints) -> Mask:
    total = np.zeros_like(face)
    for on, adds in zip(guard, face, strict=True):
        total += (guard == on) * adds
    role, cost = numbers[:2].take(guard, axis=1)
    return np.asarray((role != _BLANK) & (total == cost))
