"""A handful of dice, and how it leaves the hand."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from diedrop.arguments import checked_arguments
from diedrop.defaults import HEIGHT
from diedrop.dice import MAX_DICE, Die, kinds_of
from diedrop.errors import DiedropError
from diedrop.physics.bodies import ORIENTATION, POSITION, SPIN, STATE, VELOCITY
from diedrop.physics.tray import GRAVITY, LIMITS, Tray, check_limit
from diedrop.physics.vectors import Rows, length

MAX_SPEED = 2000.0
PITCH = 1.75  # between dice in the hand, in d6 edges: just over the cube's diagonal, so that they leave it apart
HEIGHT_SPREAD = 10.0  # either way, mm
SPEED_SPREAD = 30.0  # one standard deviation, mm/s
SPIN_SPREAD = 10.0  # one standard deviation, radians a second
SIDEWAYS_ERROR = 0.6  # a thrower's error across the throw, as a share of that along it
_FARTHEST_AIM = 5 * LIMITS["size"][1]


@checked_arguments
@dataclass(frozen=True, eq=False)
class Hand:
    """A throw. `dice`, `aim` and `velocity` may be given once for all throws, or as an array with one for each.

    Args:
        dice: How many.
        die: Their kind: a name, a `Die`, or a list with one for each die.
        aim: Where the handful first comes down, in mm from the sheet's top-left corner.
        velocity: As the hand opens, in mm/s. No throw is faster than 2,000.
        height: Of the hand above the sheet, in mm.
        wobble: The thrower's error around `aim`, in mm, as one standard deviation.
        speed_error: Their error in `velocity`, likewise, as a share of its speed. The hand opens where it would
            have, so the handful comes down short, long or wide.

    >>> hand = diedrop.Hand(dice=2, die=["d4", "d20"], aim=[(50, 50), (150, 250)])
    >>> diedrop.throw(hand, seed=1).face.shape
    (2, 2)
    """

    dice: int | ArrayLike = 6
    die: str | Die | Sequence[str | Die] = "d6"
    aim: ArrayLike = (105.0, 148.5)
    velocity: ArrayLike = (0.0, 0.0)
    height: float = HEIGHT
    wobble: float = 0.0
    speed_error: float = 0.0
    kind: tuple[Die, ...] = field(init=False, repr=False)  # of each die in the largest handful

    def __post_init__(self) -> None:
        check_limit("height", self.height)
        check_limit("wobble", self.wobble)
        check_limit("speed_error", self.speed_error)
        dice = np.asarray(self.dice)
        if dice.dtype.kind not in "iu" or dice.ndim > 1 or (dice < 0).any():
            raise DiedropError("dice must be a whole number, 0 or more, or an array with one for each throw")
        if dice.max(initial=0) > MAX_DICE:
            raise DiedropError(f"a tray holds at most {MAX_DICE} dice, not {dice.max()}")
        for name in ("aim", "velocity"):
            pairs = np.asarray(getattr(self, name))
            if pairs.dtype.kind not in "iuf" or pairs.ndim not in (1, 2) or pairs.shape[-1] != 2:
                raise DiedropError(f"{name} must be (x, y), or an array with one such pair for each throw")
            if not np.isfinite(pairs).all():
                raise DiedropError(f"{name} must be finite numbers")
        if np.abs(np.asarray(self.aim)).max(initial=0) > _FARTHEST_AIM:
            raise DiedropError(f"aim must be within {_FARTHEST_AIM:,.0f} mm of the sheet")
        object.__setattr__(self, "kind", kinds_of(self.die, int(dice.max(initial=0))))

    @property
    def lengths(self) -> set[int]:
        """How many throws each per-throw array is for."""
        return {*np.shape(self.dice), *np.shape(self.aim)[:-1], *np.shape(self.velocity)[:-1]}

    def fall(self, tray: Tray) -> float:
        """Seconds from release to the first touch. The hand opens at `aim - velocity * fall`."""
        return float(np.sqrt(2 * (self.height - tray.die_size / 2) / GRAVITY))

    def rows(self, which: slice) -> Hand:
        """The hand of some of the throws."""
        dice, aim, velocity = np.asarray(self.dice), np.asarray(self.aim), np.asarray(self.velocity)
        part = replace(
            self,
            dice=dice[which] if dice.size > 1 else dice,
            die="d6",
            aim=aim[which] if aim.size > 2 else aim,
            velocity=velocity[which] if velocity.size > 2 else velocity,
        )
        object.__setattr__(part, "kind", self.kind)  # every part keeps the whole hand's columns
        return part

    def start(self, tray: Tray, throws: int, rng: np.random.Generator) -> Rows:
        """The state (STATE, dice, throws) as the hand opens, from the tray's centre. Absent dice are at NaN."""
        return _opening(self, tray, throws, rng)


@cache
def _slots(dice: int, room: float) -> tuple[NDArray[np.complex128], NDArray[np.intp]]:
    """Each die's place in the handful, in pitches, and its layer: as few layers as stay within `room`."""
    for layers in range(1, dice + 1):
        each = -(-dice // layers)
        row, column = np.divmod(np.arange(each), int(np.ceil(np.sqrt(each))))
        slots = column + 1j * row
        slots -= slots.mean()
        if np.abs(slots).max() <= room:
            break
    layer, slot = np.divmod(np.arange(dice), each)
    return slots[slot], layer


def _opening(hand: Hand, tray: Tray, throws: int, rng: np.random.Generator) -> Rows:
    dice, pitch = len(hand.kind), PITCH * tray.die_size
    slots, layers = np.zeros((dice, dice + 1), complex), np.zeros((dice, dice + 1))
    counts = np.broadcast_to(hand.dice, throws)
    for count in np.unique(counts[counts > 0]).tolist():
        slots[:count, count], layers[:count, count] = _slots(count, min(tray.inside) / 2 / pitch - 0.5)
    across = slots[:, counts] * (pitch * np.exp(2j * np.pi * rng.random(throws)))

    velocity = np.asarray(hand.velocity, float).reshape(-1, 2).T
    velocity = velocity * (MAX_SPEED / np.maximum(np.hypot(*velocity), MAX_SPEED))
    aim = (np.reshape(hand.aim, (-1, 2)) - tray.centre).T + rng.normal(0, hand.wobble, (2, throws))
    start = aim - velocity * hand.fall(tray)
    height = hand.height + layers[:, counts] * (pitch + 2 * HEIGHT_SPREAD)
    height += rng.uniform(-HEIGHT_SPREAD, HEIGHT_SPREAD, height.shape)

    state = np.empty((STATE, dice, throws), np.float32)
    state[POSITION] = across.real + start[0], across.imag + start[1], np.maximum(height, pitch / 2)
    rng.standard_normal(dtype=np.float32, out=state[VELOCITY.start :])
    state[VELOCITY][:2] *= SPEED_SPREAD
    state[VELOCITY][:2] += velocity[:, None]
    state[VELOCITY][2] = 0
    state[SPIN] *= SPIN_SPREAD
    state[ORIENTATION] /= length(
        state[ORIENTATION]
    )  # every orientation is as likely as any other, which makes the faces fair
    if hand.speed_error:
        along, sideways = rng.normal(0, hand.speed_error, (2, throws))
        error = velocity * along + np.array([-velocity[1], velocity[0]]) * (sideways * SIDEWAYS_ERROR)
        state[VELOCITY][:2] += error[:, None]
    state[POSITION][:, np.arange(dice)[:, None] >= counts] = np.nan
    return state
