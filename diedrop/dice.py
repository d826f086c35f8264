"""Kinds of dice, and where a throw leaves them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from diedrop.arguments import checked_arguments
from diedrop.errors import DiedropError
from diedrop.notation import parse_dice
from diedrop.solids import SHAPES

MAX_DICE = 60
MAX_FACE = 10_000


@checked_arguments
@dataclass(frozen=True)
class Die:
    """A kind of die.

    Args:
        name: What messages call it.
        faces: The number on each face. How many there are gives its shape: 4, 6, 8, 10, 12 or 20.
        marks: A symbol's name for each face, if it has them.

    >>> fudge = diedrop.Die("fudge", (-1, -1, 0, 0, 1, 1))
    >>> sorted(set(diedrop.throw(diedrop.Hand(4, fudge), throws=20, seed=1).face.ravel().tolist()))
    [-1, 0, 1]
    """

    name: str
    faces: tuple[int, ...]
    marks: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "faces", tuple(self.faces))
        object.__setattr__(self, "marks", tuple(self.marks))
        if self.shape not in SHAPES:
            raise DiedropError(f"a die has 4, 6, 8, 10, 12 or 20 faces, and {self.name} has {len(self.faces)}")
        if not all(isinstance(face, int | np.integer) and abs(face) <= MAX_FACE for face in self.faces):
            raise DiedropError(f"the faces of {self.name} must be whole numbers no larger than {MAX_FACE:,}")
        if self.marks and len(self.marks) != len(self.faces):
            raise DiedropError(f"{self.name} has {len(self.faces)} faces but {len(self.marks)} marks")

    def __str__(self) -> str:
        return self.name

    @property
    def shape(self) -> str:
        return f"d{len(self.faces)}"

    def side_showing(self, face: float) -> int:
        if face not in self.faces:
            raise DiedropError(f"a {self.name} has no face {face}")
        return self.faces.index(face)


BRAIN, FOOTSTEPS, BANG = 3, 2, 1
_ZOMBIE_MARKS = {BRAIN: "brain", FOOTSTEPS: "footsteps", BANG: "bang"}


def _zombie(colour: str, brains: int) -> Die:
    faces = (BANG,) * (4 - brains) + (FOOTSTEPS,) * 2 + (BRAIN,) * brains
    return Die(colour, faces, tuple(_ZOMBIE_MARKS[face] for face in faces))


DICE = {
    die.name: die
    for die in (
        *(Die(shape, tuple(range(1, int(shape[1:]) + 1))) for shape in SHAPES),
        Die("d3-1", (0, 0, 1, 1, 2, 2)),
        _zombie("green", brains=3),
        _zombie("yellow", brains=2),
        _zombie("red", brains=1),
    )
}
ZOMBIE_SET = (DICE["green"],) * 6 + (DICE["yellow"],) * 4 + (DICE["red"],) * 3


def die_named(die: str | Die) -> Die:
    if isinstance(die, Die):
        return die
    name = str(die).strip().lower()
    if name not in DICE:
        with suppress(DiedropError):
            name = str(parse_dice(name)).replace(" ", "")
        name = name.removeprefix("1") if name.startswith("1d") else name
    if name not in DICE:
        raise DiedropError(f"there is no die called {die!r}; use one of {', '.join(DICE)}")
    return DICE[name]


def kinds_of(die: str | Die | Sequence[str | Die], dice: int) -> tuple[Die, ...]:
    """A kind for each of `dice` dice, from one kind for all or a list with one each."""
    if isinstance(die, str | Die):
        return (die_named(die),) * dice
    if len(die) != dice:
        raise DiedropError(f"{dice} dice need one kind of die or a list of {dice}, not of {len(die)}")
    return tuple(map(die_named, die))


def read_handful(typed: object) -> tuple[str, ...]:
    """The kind of each die in a handful such as `2d4 + 6d6`, or in a list of such groups."""
    if isinstance(typed, list | tuple):
        typed = " + ".join(map(str, typed))
    if not str(typed).strip():
        return ()
    groups, plus = parse_dice(str(typed))
    if plus:
        raise DiedropError(f"a handful is only dice, such as 2d4 + 6d6, so leave out the {abs(plus)}")
    for group in groups:
        if group.die not in SHAPES:
            raise DiedropError(f"a {group.die} cannot be dropped; use {', '.join(SHAPES)}, and a `roll` for others")
    if (dice := sum(group.dice for group in groups)) > MAX_DICE:
        raise DiedropError(f"a tray holds at most {MAX_DICE} dice, not {dice:,}")
    return tuple(group.die for group in groups for _ in range(group.dice))


def handful_words(kinds: Iterable[str]) -> str:
    """As `read_handful` takes it, in the same order."""
    return " + ".join(f"{len(list(dice))}{kind}" for kind, dice in groupby(kinds))


PER_DIE = ("x", "y", "angle", "side", "out", "present")


@checked_arguments
@dataclass(frozen=True, eq=False)
class Landing:
    """Dice at rest, as `throw` and `Landing.placed` give them. Arrays are (throws, dice), but for `seconds`.

    Args:
        kind: The `Die` of each column.
        x, y: In millimetres from the sheet's top-left corner.
        angle: In radians, clockwise on the sheet.
        side: An index into the kind's faces; `face` gives the number that shows.
        out: Whether the die left the tray.
        present: False where the row has no such die. Then x and y are NaN, the face is 0 and `out` is false.
        seconds: For each throw, from release to rest.

    >>> landing = diedrop.Landing.placed([(50, 60, 6), (150, 60, 2)])
    >>> landing.keeping(landing.face > 3).face.tolist()
    [[6, 0]]
    """

    kind: tuple[Die, ...]
    x: NDArray[np.floating[Any]]
    y: NDArray[np.floating[Any]]
    angle: NDArray[np.floating[Any]]
    side: NDArray[np.int8]
    out: NDArray[np.bool_]
    present: NDArray[np.bool_]
    seconds: NDArray[np.floating[Any]]

    @classmethod
    def placed(cls, dice: Iterable[Sequence[float]], die: str | Die | Sequence[str | Die] = "d6") -> Landing:
        """One row of dice put down by hand, each as (x, y, face) or (x, y, face, angle)."""
        spots = [tuple(spot) for spot in dice]
        if any(len(spot) not in (3, 4) or not np.isfinite(spot).all() for spot in spots):
            raise DiedropError("place each die as (x, y, face) or (x, y, face, angle), in finite numbers")
        kind = kinds_of(die, len(spots))
        x, y, _, angle = np.array([(*spot, 0)[:4] for spot in spots], dtype=np.float32).reshape(-1, 4).T[:, None]
        side = np.fromiter(map(Die.side_showing, kind, [spot[2] for spot in spots]), np.int8)[None]
        return cls(kind, x, y, angle, side, np.zeros(x.shape, bool), np.ones(x.shape, bool), np.zeros(1, np.float32))

    @classmethod
    def stacked(cls, parts: Sequence[Landing]) -> Landing:
        """The rows of several landings of the same kinds of dice, one after another."""
        arrays = {name: np.concatenate([getattr(part, name) for part in parts]) for name in (*PER_DIE, "seconds")}
        return cls(parts[0].kind, **arrays)

    def __len__(self) -> int:
        return len(self.seconds)

    @property
    def in_tray(self) -> NDArray[np.bool_]:
        return self.present & ~self.out

    @cached_property
    def face(self) -> NDArray[np.int16]:
        """The number that each die shows; 0 for one that is out or absent."""
        face = np.zeros(self.side.shape, np.int16)
        for column, die in enumerate(self.kind):
            face[:, column] = np.array(die.faces, np.int16)[self.side[:, column]]
        return face * self.in_tray

    def rows(self, which: slice | ArrayLike) -> Landing:
        """Some of the throws, by slice, mask or indices."""
        index = which if isinstance(which, slice) else np.atleast_1d(which)
        return replace(self, **{name: getattr(self, name)[index] for name in (*PER_DIE, "seconds")})

    def columns(self, which: slice) -> Landing:
        """Some of the dice: `columns(slice(4, None))` is those that lay in the tray before four were thrown."""
        return replace(self, kind=self.kind[which], **{name: getattr(self, name)[:, which] for name in PER_DIE})

    def keeping(self, keep: ArrayLike) -> Landing:
        """The same landing with every die lifted where `keep` is false. Columns stay where they are."""
        present = self.present & np.asarray(keep, bool)
        x, y = np.where(present, self.x, np.nan), np.where(present, self.y, np.nan)
        return replace(self, x=x, y=y, out=self.out & present, present=present)
