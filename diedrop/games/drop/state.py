"""A drop's set-up, events and state."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import model_validator

from diedrop.files import Fault, Model
from diedrop.games.rolls import LandedDie, Roll, Rolled
from diedrop.games.tagged import Tagged
from diedrop.grid import Grid
from diedrop.grid.naming import cell_words
from diedrop.grid.texts import Reading
from diedrop.physics import Tray
from diedrop.table import Table


class Setup(Model):
    grid: Grid
    table: Table = Table()
    file: str = ""  # the grid's own. A save embeds the grid, but not the picture that lies beside its file

    @cached_property
    def tray(self) -> Tray:
        return self.table.tray_for(self.grid.sheet)

    def faults(self) -> Iterator[Fault]:
        if self.grid.kind != "table":
            yield Fault((), f"{self.grid.name} is a weapon; a drop needs a grid with `kind: table`")

    @model_validator(mode="after")
    def _find_the_picture(self) -> Self:
        if self.grid.image and not self.grid.folder and self.file:
            list(self.grid.placed_in(Path(self.file).parent))  # a picture that has gone is no fault of the save
        return self


class Take(Tagged, kind="take"):
    """Take more dice in hand."""

    dice: tuple[str, ...]


class PickUp(Tagged, kind="pick up"):
    """Take up a die that has fallen, to throw it again."""

    number: int


class Remove(Tagged, kind="remove"):
    number: int


class Dropped(Rolled, kind="dropped"):
    """With what each die reads, `dice` first and then `lying`, so that no later change rewrites it."""

    readings: tuple[Reading, ...] = ()


Event = Take | PickUp | Remove | Dropped


class DroppedDie(NamedTuple):
    number: int  # it keeps this when it is knocked or thrown again
    landed: LandedDie
    entry: str  # the name of what it lies on; nothing for a blank
    reading: Reading

    @property
    def place(self) -> str:
        """Such as `Marsh (C4)`."""
        cell = self.landed.cell
        if not self.entry:
            return "Out of the tray" if self.landed.out else f"Blank ({cell})" if cell else "On nothing"
        return cell_words(self.entry, cell or self.entry)

    @property
    def shows(self) -> str:
        """Such as `d6: 4`, with any roll that was read in place of that."""
        face = self.landed.die if self.landed.out else f"{self.landed.die}: {self.landed.face}"
        return f"{face}, then {self.reading.roll}" if self.reading.roll else face

    def __str__(self) -> str:
        words = f"{self.place}: {self.reading.text}" if self.reading.text else self.place
        return f"{self.number}. {words} ({self.shows})"


@dataclass(frozen=True)
class Drop:
    setup: Setup
    dice: tuple[DroppedDie, ...] = ()  # by number, those that left the tray included
    in_hand: tuple[tuple[int, str], ...] = ()  # the number and kind of each die that is about to be thrown

    @property
    def roll(self) -> Roll | None:
        return Roll("The game master", "the table", tuple(die for _, die in self.in_hand)) if self.in_hand else None

    @property
    def in_tray(self) -> tuple[DroppedDie, ...]:
        return tuple(die for die in self.dice if not die.landed.out)
