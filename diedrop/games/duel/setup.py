"""All that is chosen before a fight: who fights, on what table, and by which variations."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from diedrop import defaults
from diedrop.attack import HouseRules
from diedrop.files import Fault, Flag, Length, Model, Number, Whole, one_of
from diedrop.games.duel.character import Character, find_character, load_character
from diedrop.physics.tray import LIMITS, Tray
from diedrop.table import Table

MAX_FIGHTERS = 12
PLAYERS = ("person", "easy", "hard")


class Variations(HouseRules):
    """The fight's optional rules, beside the house rules of a single attack."""

    rolled_initiative: Flag = False
    riposte: Flag = False
    rounds: Annotated[Whole, Field(ge=1, le=1_000)] = 50  # then it is a draw


class Seat(Model):
    """A character in a fight. Seats with the same `side` are allies; side 0 fights alone."""

    character: Character
    player: Annotated[str, one_of(*PLAYERS)] = "person"
    side: Annotated[Whole, Field(ge=0, le=MAX_FIGHTERS)] = 0
    file: str = ""  # the character's own file, which progression is saved to
    pictures: str = ""  # the weapon's folder: a save embeds the grid, but not the picture under it

    @classmethod
    def of(cls, name: str | os.PathLike[str], player: str = "person", side: int = 0) -> Seat:
        """A seat for a character or grid, given by path or shipped name."""
        file = str(find_character(name).absolute())
        return cls.from_data({"character": load_character(name), "player": player, "side": side, "file": file})

    @field_validator("file", "pictures")
    @classmethod
    def _on_this_computer(cls, path: str, info: ValidationInfo) -> str:
        if path and (info.context or {}).get("foreign"):
            raise ValueError("a seat from another computer names no file")
        return path

    @model_validator(mode="after")
    def _keep_the_picture(self) -> Self:
        weapon = self.character.weapon
        if weapon.image and weapon.folder:
            # Not a copy: the constructor would throw one away, with a warning.
            object.__setattr__(self, "pictures", str(weapon.folder))
        elif weapon.image and self.pictures:
            list(weapon.placed_in(Path(self.pictures)))  # a picture that has gone is no fault of the save
        return self


class Setup(Model):
    seats: tuple[Seat, ...]
    table: Table = Field(default_factory=Table)
    rules: Variations = Field(default_factory=Variations)
    wobble: Annotated[Length, Field(ge=0, le=LIMITS["wobble"][1])] = defaults.WOBBLE  # of the bots' throws
    speed_error: Annotated[Number, Field(ge=0, le=LIMITS["speed_error"][1])] = defaults.SPEED_ERROR  # likewise
    token: Annotated[str, Field(max_length=32)] = ""  # tells this fight from any other, in every copy of its save

    def faults(self) -> Iterator[Fault]:
        if not 2 <= len(self.seats) <= MAX_FIGHTERS:
            yield Fault((), f"a fight has from 2 to {MAX_FIGHTERS} fighters, not {len(self.seats)}")
        elif len({seat.side or -number for number, seat in enumerate(self.seats)}) < 2:
            yield Fault((), "everyone is on one side; a fight needs two")

    def joined_by(self, seat: Seat, ally: int | None) -> Setup:
        """With one more seat. An ally who fought alone is given a side to share."""
        seats, side = list(self.seats), 0
        if ally is not None:
            side = seats[ally].side or min(set(range(1, MAX_FIGHTERS + 1)) - {each.side for each in seats})
            seats[ally] = seats[ally].but(side=side)
        return self.but(seats=[*seats, seat.but(side=side)])

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """A number for each fighter that only allies share."""
        return tuple(seat.side or -number for number, seat in enumerate(self.seats))

    @cached_property
    def characters(self) -> tuple[Character, ...]:
        return tuple(seat.character for seat in self.seats)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return distinct([character.called for character in self.characters])

    @cached_property
    def trays(self) -> tuple[Tray, ...]:
        """The tray that each fighter's weapon lies in."""
        return tuple(self.table.tray_for(character.weapon.sheet) for character in self.characters)

    @cached_property
    def cells(self) -> tuple[dict[str | None, int], ...]:
        """For each fighter's weapon, the index of each cell by its exact name. None, for no cell, is -1."""
        weapons = (character.weapon for character in self.characters)
        return tuple({None: -1} | {cell.name: index for index, cell in enumerate(grid.cells)} for grid in weapons)

    @cached_property
    def filled(self) -> tuple[frozenset[str], ...]:
        """For each fighter's weapon, the names of the cells that hold a technique."""
        weapons = (character.weapon for character in self.characters)
        return tuple(frozenset(cell.name for cell in grid.cells if cell.technique) for grid in weapons)

    @property
    def title(self) -> str:
        sides: dict[int, list[str]] = {}
        for side, name in zip(self.sides, self.names, strict=True):
            sides.setdefault(side, []).append(name)
        return " v ".join(" & ".join(names) for names in sides.values())


def distinct(names: list[str]) -> tuple[str, ...]:
    """The names, with each one's place in the list added where two are the same."""
    while max((counts := Counter(names)).values()) > 1:
        names = [f"{name} {place}" if counts[name] > 1 else name for place, name in enumerate(names, 1)]
    return tuple(names)
