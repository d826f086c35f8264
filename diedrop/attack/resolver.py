"""Which cells fire and for how much. It works on many attacks at once; one attack is the smallest batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from diedrop.attack.grid_arrays import BLANK, BONUS, HAZARD, PLAIN, GridArrays, arrays_of, open_roles
from diedrop.attack.outcome import Outcome, Score
from diedrop.errors import DiedropError
from diedrop.files import Model, one_of
from diedrop.grid import UNAFFECTED, Condition, Grid
from diedrop.grid.effects import EFFECTS, Blow
from diedrop.grid.formula import MAX_AMOUNT

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

MAX_ARMOUR = 3


class HouseRules(Model):
    """What a defence die adds to its cell's cost, and whether a fumble costs one die or the whole throw."""

    defence_adds: Annotated[str, one_of("face", "one")] = "face"
    fumble: Annotated[str, one_of("die", "throw")] = "die"


STANDARD = HouseRules()


@dataclass(frozen=True, eq=False)
class Attacks:
    """Resolved attacks. In the (attacks, dice) arrays the first die on each cell stands for the cell."""

    grid: Grid
    has: Sequence[Condition]  # the attacker's statuses: one for all, or one for each attack
    damage: Ints  # (attacks,), after armour
    self_damage: Ints  # (attacks,), from hazards and recoil
    healed: Ints  # (attacks,), however few hit points the attacker lacks
    added: Ints  # (attacks,), put on the damage by the attacker's statuses
    blocked: Ints  # (attacks,), taken off by armour
    pick: Ints  # (attacks,), the cell chosen, or -1
    cells: Ints  # (attacks, dice)
    faces: Ints
    first: Mask
    total: Ints
    cost: Ints  # with the defence added
    cell_damage: Ints  # what the cell deals if it fires
    amounts: dict[str, Ints]  # likewise, for each of the effects that the grid has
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
        scores, has = [], self.has[attack if len(self.has) > 1 else 0]
        for die in np.flatnonzero(self.first[attack]):
            at, index = (attack, die), int(self.cells[attack, die])
            cell = self.grid.cells[index]
            if cell.technique:
                score = Score(
                    cell=index,
                    name=cell.name,
                    title=self.grid.cell_words(cell.name),
                    technique=cell.technique,
                    faces=tuple(self.faces[attack][self.cells[attack] == index].tolist()),
                    cost=int(self.cost[at]),
                    defence=int(self.cost[at]) - max(cell.technique.cost + has.change.cost, 0),
                    damage=int(self.cell_damage[at]),
                    amounts={key: int(amounts[at]) for key, amounts in self.amounts.items()},
                    barred=cell.technique.barred(has.names),
                    beats=bool(self.beats[at]),
                    fires=bool(self.fires[at]),
                )
                scores.append(score)
        return Outcome(
            scores=tuple(sorted(scores, key=lambda score: score.cell)),
            pick=int(self.pick[attack]) if self.pick[attack] >= 0 else None,
            damage=int(self.damage[attack]),
            self_damage=int(self.self_damage[attack]),
            healed=int(self.healed[attack]),
            added=int(self.added[attack]),
            blocked=int(self.blocked[attack]),
            riposte_dice=tuple(np.flatnonzero(self.riposte_dice[attack]).tolist()),
        )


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
    has: Condition | Sequence[Condition] = UNAFFECTED,
) -> Attacks:
    """Score dice at rest. Cells and faces are (attacks, dice), or one row; a die on cell -1 counts for nothing.

    `armour`, `minion`, `pick` and `has`, the attacker's statuses, are one for all or one for each attack. `pick` is a
    cell that beats its cost, or -1 for none. Left out, it is the one that gains most hit points on the target, with a
    technique's `worth` standing for its statuses and free text.
    """
    if grid.kind != "weapon":
        raise DiedropError(f"{grid.name} is a die-drop table, which has no combat; use a weapon grid")
    # Dice go first from here on, so that every step runs along the whole batch.
    cell, face = _dice(grid, cells, faces)
    none = np.empty((cell.shape[1], 0), int)
    guard, guard_face = _dice(grid, *((none, none) if defence_cells is None else (defence_cells, defence_faces)))
    arrays, has = arrays_of(grid), [has] if isinstance(has, Condition) else has
    dearer, stronger = np.array([(each.change.cost, each.change.damage) for each in has]).reshape(-1, 2).T
    whole = _whole_type(arrays, face, guard_face, dearer)
    face, guard_face = face.astype(whole), guard_face.astype(whole)

    first, dice = _piles(cell, face, any(each.uses("HIGH") for each in arrays.formulas.values()))
    role, cost, worth, amounts = on_cells(cell, dice, arrays, open_roles(arrays, has), np.asarray(armour))
    damage = amounts.pop("damage")
    if dearer.any():
        cost = np.maximum(cost + dearer.astype(whole), 0)
    for on, adds in zip(guard, guard_face, strict=True):
        cost += (cell == on) * (adds if rules.defence_adds == "face" else whole(1))
    beats = first & (dice["SUM"] > cost) & (role != BLANK)
    hazards = beats & (role == HAZARD)
    able = beats & ~hazards

    if pick is None:
        # Bonus actions fire anyway, so one is picked only when nothing else can be.
        plain = beats & (role == PLAIN)
        chosen = _best(cell, plain | (able & ~plain.any(axis=0)), damage, worth)
    else:
        chosen = _legal(grid, cell, able, pick)
    strikes = able & ((cell == chosen) | (role == BONUS) | np.asarray(minion, bool))
    fires, hit = strikes | hazards, np.asarray(strikes.any(axis=0))

    def combined(amount: Ints, where: Mask, how: np.ufunc = np.add) -> Ints:
        return np.asarray(how.reduce(amount * where, axis=0, dtype=whole, initial=0), np.int64)

    dealt = combined(damage, strikes)
    added = np.maximum(stronger, -dealt) * hit
    blow = Blow(dealt + added, np.asarray(armour), combined(damage, hazards), np.zeros_like(dealt))
    for effect in EFFECTS:
        if effect.key in amounts:
            blow = effect.apply(blow, combined(amounts[effect.key], fires, effect.combine))
    blocked = np.minimum(blow.damage, blow.armour)
    return Attacks(
        grid=grid,
        has=has,
        damage=blow.damage - blocked,
        self_damage=blow.self_damage,
        healed=blow.healed,
        added=added,
        blocked=blocked,
        pick=chosen,
        cells=cell.T,
        faces=face.T,
        first=first.T,
        total=dice["SUM"].T,
        cost=cost.T,
        cell_damage=damage.T,
        amounts={key: each.T for key, each in amounts.items()},
        beats=beats.T,
        fires=fires.T,
        hit=hit,
        riposte_dice=_ripostes(guard, guard_face, arrays, dearer).T,
    )


def _dice(grid: Grid, cells: ArrayLike, faces: ArrayLike | None) -> tuple[Ints, Ints]:
    cell, face = np.atleast_2d(cells), np.atleast_2d(np.asarray(faces))
    if cell.shape != face.shape or cell.ndim != 2:
        raise DiedropError(f"cells and faces must both be (attacks, dice), not {cell.shape} and {face.shape}")
    if cell.size and not -1 <= cell.min() <= cell.max() < len(grid.cells):
        raise DiedropError(f"cells must be from -1 to {len(grid.cells) - 1} on {grid.name}")
    return np.ascontiguousarray(cell.T, np.int16), np.ascontiguousarray(face.T)


def _whole_type(arrays: GridArrays, face: Ints, guard_face: Ints, dearer: Ints) -> type[np.signedinteger[Any]]:
    """The narrowest type that no sum can overflow: the time goes on moving bytes."""
    high, guard = (max(1, int(np.abs(each).max(initial=0))) for each in (face, guard_face))
    dice = max(1, len(face))
    # No die can add more to a total over the cells than it would on a cell of its own.
    amounts = sum(each.bound({"SUM": high, "DICE": 1, "HIGH": high}) for each in arrays.formulas.values()) * dice
    cost = int(arrays.costs.max() + np.abs(dearer).max(initial=0)) + guard * len(guard_face)
    return next(
        whole for whole in (np.int16, np.int32, np.int64) if max(high * dice, cost, amounts) <= np.iinfo(whole).max
    )


def on_cells(
    cell: Ints, dice: dict[str, Ints], arrays: GridArrays, roles: Ints, armour: Ints
) -> tuple[Ints, Ints, Floats, dict[str, Ints]]:
    """The role, cost, worth and amounts of each die's cell. One die at a time keeps the working arrays small."""
    role, worth = np.empty(cell.shape, np.int8), np.empty(cell.shape, np.float32)
    cost, amounts = np.empty_like(dice["SUM"]), {key: np.empty_like(dice["SUM"]) for key in arrays.formulas}
    costs, rows = arrays.costs.astype(cost.dtype), np.arange(len(roles)) * roles.shape[1]
    effects = [effect for effect in EFFECTS if effect.key in amounts]
    nothing = np.zeros(cell.shape[1], cost.dtype)
    no_blow = Blow(nothing, np.minimum(armour, MAX_AMOUNT).astype(cost.dtype), nothing, nothing)
    for die in range(len(cell)):
        index = cell[die].astype(np.intp)
        index += (cell[die] < 0) * np.int16(len(costs))  # a negative index takes a far slower path
        role[die] = roles.take(index + rows if len(rows) > 1 else index)
        cost[die], worth[die] = costs.take(index), arrays.worths.take(index)
        for key, formulas in arrays.formulas.items():
            amount = formulas(index, {word: values[die] for word, values in dice.items()})
            np.multiply(amount, amount > 0, out=amounts[key][die])
        if effects:
            blow = no_blow
            for effect in effects:
                blow = effect.apply(blow, amounts[effect.key][die])
            worth[die] += blow.gain + no_blow.armour
    return role, cost, worth, amounts


def _piles(cell: Ints, face: Ints, with_high: bool) -> tuple[Mask, dict[str, Ints]]:
    """Marks the first die on each cell, and gives it the SUM and DICE of the dice there, and if asked their HIGH."""
    first, total, count, high = cell >= 0, face.copy(), np.ones_like(face), face.copy() if with_high else face
    for later in range(1, len(cell)):
        same = cell[:later] == cell[later]
        beside = same * face[later]
        total[:later] += beside
        count[:later] += same
        first[later] &= ~same.any(axis=0)
        if with_high:
            np.maximum(high[:later], beside, out=high[:later])
    return first, {"SUM": total, "DICE": count, "HIGH": high}


def _best(cell: Ints, able: Mask, damage: Ints, worth: Floats) -> Ints:
    """The cell with the most damage plus worth; among equals, that with more damage, then the later cell.

    It overwrites `worth`.
    """
    value = np.add(worth, damage, out=worth)
    value -= value.min(initial=0)  # only differences matter, and a cell that cannot be picked counts as 0
    value *= able
    able = able & (value == value.max(axis=0, initial=0))
    able = able & (damage == (damage * able).max(axis=0, initial=0))
    return np.asarray(((cell + 1) * able).max(axis=0, initial=0) - 1)


def _legal(grid: Grid, cell: Ints, able: Mask, pick: ArrayLike) -> Ints:
    chosen = np.broadcast_to(pick, cell.shape[1:])
    wrong = chosen[(chosen != -1) & ~(able & (cell == chosen)).any(axis=0)]
    if wrong.size:
        name = grid.cells[wrong[0]].name if 0 <= wrong[0] < len(grid.cells) else f"cell {wrong[0]}"
        raise DiedropError(
            f"{name} cannot be picked: a pick is no hazard, no status bars it, and its dice must beat its cost"
        )
    return chosen


def _ripostes(guard: Ints, face: Ints, arrays: GridArrays, dearer: Ints) -> Mask:
    total = np.zeros_like(face)
    for on, adds in zip(guard, face, strict=True):
        total += (guard == on) * adds
    cost = np.maximum(arrays.costs.astype(face.dtype).take(guard) + dearer.astype(face.dtype), 0)
    return np.asarray((arrays.roles.take(guard) != BLANK) & (total == cost))
