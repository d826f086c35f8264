"""An exact release: the state of every die, given outright."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from diedrop.arguments import checked_arguments
from diedrop.dice import MAX_DICE, Die, kinds_of
from diedrop.errors import DiedropError
from diedrop.physics.tray import Tray
from diedrop.physics.vectors import Rows

# Each array's number of components, the largest length that it may have, and its unit.
_ARRAYS = {
    "position": (3, 10_000, "mm"),
    "orientation": (4, None, ""),
    "velocity": (3, 10_000, "mm/s"),
    "spin": (3, 1000, "radians a second"),
}


@checked_arguments
@dataclass(frozen=True, eq=False)
class Release:
    """Stands in for a `Hand` when you know how each die starts.

    Each array is (throws, dice, 3), but `orientation`. One with a single throw serves them all.

    Args:
        position: x and y on the sheet, and the height of the centre, in mm.
        orientation: (throws, dice, 4) unit quaternions, with the real part first.
        velocity: In mm/s, with z up.
        spin: In radians a second, about the table's axes.
        die: One kind for all, or a list with one for each die.

    >>> still = diedrop.Release([[(105, 50, 8)]], [[(1, 0, 0, 0)]], velocity=[[(0, 0, 0)]], spin=[[(0, 0, 0)]])
    >>> round(float(diedrop.throw(still).y[0, 0]))
    50
    """

    position: ArrayLike
    orientation: ArrayLike
    velocity: ArrayLike
    spin: ArrayLike
    die: str | Die | Sequence[str | Die] = "d6"
    kind: tuple[Die, ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        arrays = [_checked(name, getattr(self, name)) for name in _ARRAYS]
        position, orientation, _, _ = arrays
        dice = position.shape[1]
        if any(array.shape[1] != dice for array in arrays) or len(self.lengths - {1}) > 1:
            found = ", ".join(f"{name} is {array.shape}" for name, array in zip(_ARRAYS, arrays, strict=True))
            raise DiedropError(f"a release's arrays must agree on the numbers of throws and dice: {found}")
        if dice > MAX_DICE:
            raise DiedropError(f"a tray holds at most {MAX_DICE} dice, not {dice}")
        if (np.abs(np.linalg.norm(orientation, axis=2) - 1) > 0.01).any():
            raise DiedropError("orientation must hold unit quaternions, such as (1, 0, 0, 0)")
        if (position[..., 2] <= 0).any():
            raise DiedropError("a position's third number is the height of the die's centre, which must be above 0")
        object.__setattr__(self, "kind", kinds_of(self.die, dice))

    @property
    def dice(self) -> int:
        return len(self.kind)

    @property
    def lengths(self) -> set[int]:
        """How many throws each array is for."""
        return {len(getattr(self, name)) for name in _ARRAYS}

    def rows(self, which: slice) -> Release:
        """The release of some of the throws."""
        arrays = (np.asarray(getattr(self, name)) for name in _ARRAYS)
        position, orientation, velocity, spin = (array[which] if len(array) > 1 else array for array in arrays)
        return Release(position, orientation, velocity, spin, self.kind)

    def start(self, tray: Tray, throws: int, rng: np.random.Generator) -> Rows:
        """The state (STATE, dice, throws) of the dice, from the tray's centre."""
        position = np.subtract(self.position, (*tray.centre, 0))
        orientation = self.orientation / np.linalg.norm(self.orientation, axis=2, keepdims=True)
        parts = position, self.velocity, self.spin, orientation
        rows = [np.broadcast_to(part, (throws, *np.shape(part)[1:])).T for part in parts]
        return np.ascontiguousarray(np.concatenate(rows), np.float32)


def _checked(name: str, values: ArrayLike) -> Rows:
    components, most, unit = _ARRAYS[name]
    wanted = f"{name} must be an array of numbers with the shape (throws, dice, {components})"
    array = np.asarray(values)
    if array.dtype.kind not in "iuf" or array.ndim != 3 or array.shape[2] != components:
        raise DiedropError(f"{wanted}, not {array.dtype.name} with the shape {array.shape}")
    if not np.isfinite(array).all():
        raise DiedropError(f"{name} must be finite numbers")
    if most and np.linalg.norm(array, axis=2).max(initial=0) > most:
        raise DiedropError(f"{name} must be within {most:,} {unit}")
    return array
