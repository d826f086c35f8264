"""The order of an attack: throw, void fumbles, lift the blanks, defend if any die still lies, and pick a cell."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from diedrop import defaults
from diedrop.attack.resolver import STANDARD, Attacks, HouseRules, Ints, Mask, resolve
from diedrop.dice import MAX_DICE, Landing
from diedrop.grid import Grid


class Dice(NamedTuple):
    """One side's dice at rest, as (attacks, dice) or as one row. A die on cell -1 counts for nothing."""

    cells: Ints
    faces: Ints


NO_DICE = Dice(np.empty(0, np.int16), np.empty(0, np.int16))


class AttackSequence(NamedTuple):
    """One attack or a batch, part of the way through. Whoever has the dice throws what it `waits_for`.

    Each step gives a new one. `resolved` says at any step what the dice come to as they lie.
    """

    grid: Grid
    rules: HouseRules = STANDARD
    defence_dice: ArrayLike = 0  # that the defender has yet to throw: one number for all, or one for each attack
    attack: Dice | None = None
    defence: Dice | None = None

    @property
    def waits_for(self) -> Literal["attack", "defence", "pick"]:
        if self.attack is None:
            return "attack"
        if self.defence is not None:
            return "pick"
        lying = self.lying.sum(axis=-1)
        return "defence" if np.count_nonzero(lying * (lying < MAX_DICE) * self.defence_dice) else "pick"

    @property
    def lying(self) -> Mask:
        """The attack dice that are not lifted: those on a technique that no fumble has voided."""
        return self.grid.filled.take((self.attack or NO_DICE).cells)

    def attacked(self, thrown: Dice, out: ArrayLike) -> AttackSequence:
        """`out` marks the dice that left the tray."""
        return self._replace(attack=self._unvoided(thrown, out))

    def defended(self, thrown: Dice, out: ArrayLike, knocked: Dice | None = None) -> AttackSequence:
        """`knocked` is the attack dice afterwards, if any moved. One that is knocked out is gone, but is no fumble."""
        return self._replace(attack=knocked or self.attack, defence=self._unvoided(thrown, out))

    def undefended(self) -> AttackSequence:
        return self._replace(defence_dice=0)

    def landed(self, landing: Landing, die_size: float, defence: int = 0) -> AttackSequence:
        """After the attacker's own throw, or one in which the first `defence` dice were thrown at those lying."""
        cells, faces = self.grid.cells_of(landing, die_size), landing.face
        attack = Dice(cells[:, defence:], faces[:, defence:])
        if not defence:
            return self.attacked(attack, landing.out)
        return self.defended(Dice(cells[:, :defence], faces[:, :defence]), landing.out[:, :defence], attack)

    def resolved(self, **terms: Any) -> Attacks:
        """The `terms` are those of `resolve`: `armour`, `minion`, `pick` and `has`."""
        return resolve(self.grid, *(self.attack or NO_DICE), *(self.defence or ()), rules=self.rules, **terms)

    def _unvoided(self, dice: Dice, out: ArrayLike) -> Dice:
        return Dice(np.where(voided(out, self.rules), np.int16(-1), dice.cells), dice.faces)


def voided(out: ArrayLike, rules: HouseRules) -> Mask:
    """Which dice of one side's own throw a fumble has voided, from which of them left the tray."""
    lost = np.asarray(out, bool)
    return np.asarray(lost | lost.any(axis=-1, keepdims=True)) if rules.fumble == "throw" else lost


def resolve_landing(
    grid: Grid,
    landing: Landing,
    defence: int = 0,
    die_size: float = defaults.DIE_SIZE,
    rules: HouseRules = STANDARD,
    **terms: Any,
) -> Attacks:
    """Score dice at rest, of which the first `defence` are the defender's."""
    return AttackSequence(grid, rules).landed(landing, die_size, defence).resolved(**terms)
