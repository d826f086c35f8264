"""Chance as an event: a game asks for a `Roll`, and the tray, a bot or the keyboard answers with `Rolled`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from diedrop import defaults
from diedrop.dice import DICE, Landing, die_named
from diedrop.errors import DiedropError
from diedrop.games.tagged import Tagged
from diedrop.grid import Grid

Place = Annotated[float, Field(ge=-1e6, le=1e6)]


class LandedDie(NamedTuple):
    """One die at rest. A typed die has no place, and its `side` is -1."""

    die: str
    face: int
    cell: str | None = None
    out: bool = False
    x: Place = 0.0
    y: Place = 0.0
    angle: Place = 0.0
    side: int = -1


class Rolled(Tagged, kind="rolled"):
    """The dice just thrown, in the order asked for, and where those already in the tray lie now."""

    dice: tuple[LandedDie, ...]
    lying: tuple[LandedDie, ...] = ()

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(die.face for die in self.dice)

    @property
    def typed(self) -> bool:
        """Typed dice that fell on nothing are left out, so there may be none."""
        return not self.dice or any(die.side < 0 for die in self.dice)


@dataclass(frozen=True)
class Roll:
    """What a game is waiting for: `who` throws `dice` (their names) for the reason `why`."""

    who: str
    why: str
    dice: tuple[str, ...]

    def typed(self, faces: Sequence[int]) -> Rolled:
        """The answer of a group that threw real dice."""
        self._check_count(len(faces))
        rolled = Rolled(tuple(LandedDie(die, face) for die, face in zip(self.dice, faces, strict=True)))
        self.check(rolled)
        return rolled

    def check(self, rolled: Rolled) -> None:
        """Refuse an answer that these dice could not have given."""
        self._check_count(len(rolled.dice))
        for name, die in zip(self.dice, rolled.dice, strict=True):
            check_die(die, name)

    def _check_count(self, count: int) -> None:
        if count != len(self.dice):
            raise DiedropError(f"{self.who} throws {dice_words(len(self.dice))} for {self.why}, not {count}")


def check_die(die: LandedDie, name: str) -> None:
    if die.die != name:
        raise DiedropError(f"this roll takes a {name}, not a {die.die}")
    faces = DICE[name].faces
    if (die.face != 0 if die.out else die.face not in faces) or not -1 <= die.side < len(faces):
        raise DiedropError(f"a {name} has no face {die.face}")


def dice_words(count: int) -> str:
    return "1 die" if count == 1 else f"{count or 'no'} dice"


def landed_dice(
    landing: Landing, grid: Grid | None = None, die_size: float = defaults.DIE_SIZE
) -> list[tuple[LandedDie, ...]]:
    """The dice of each throw, absent ones left out. With a `grid`, each has its cell's name."""
    names = np.broadcast_to(np.array([die.name for die in landing.kind], object), landing.x.shape)
    cells = np.full(landing.x.shape, None)
    if grid:
        cells = np.array([*(cell.name for cell in grid.cells), None], object)[grid.cells_of(landing, die_size)]
    place = [np.nan_to_num(values.astype(float)).round(3) for values in (landing.x, landing.y, landing.angle)]
    columns = (names, landing.face, cells, landing.out, *place, landing.side)
    dice = tuple(map(LandedDie._make, zip(*(values[landing.present].tolist() for values in columns), strict=True)))
    ends = landing.present.sum(axis=1).cumsum().tolist()
    return [dice[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def landing_of(*throws: Sequence[LandedDie]) -> Landing:
    """Logged dice back in the tray, a row for each throw. Typed dice have no place there and are absent."""
    widest = max(throws, key=len)
    present = np.arange(len(widest)) < np.array([len(dice) for dice in throws])[:, None]
    values = np.zeros((5, *present.shape), np.float32)
    values[:, present] = np.array([die[3:] for dice in throws for die in dice], np.float32).reshape(-1, 5).T
    out, x, y, angle, side = values
    kind = tuple(die_named(die.die) for die in widest)
    seconds = np.zeros(len(throws), np.float32)
    return Landing(kind, x, y, angle, side.clip(0).astype(np.int8), out > 0, present, seconds).keeping(side >= 0)
