"""A character: a weapon, a pool of dice and what protects them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

from diedrop.attack import MAX_ARMOUR
from diedrop.dice import MAX_DICE
from diedrop.files import (
    Document,
    Fault,
    Flag,
    Text,
    Whole,
    keys_of,
    read,
    scalars,
    shown,
)
from diedrop.grid import Grid, find_grid
from diedrop.grid.store import Weapon, is_grid
from diedrop.notation import parse_dice
from diedrop.solids import SHAPES

# These are balanced against each other.
STARTERS = ("soldier", "rogue", "barbarian", "mage", "monk", "knight", "hoplite", "arbalist", "zealot", "poisoner")
MAX_HP = 10_000


class Pool(NamedTuple):
    dice: int = 10
    die: str = "d6"

    def __str__(self) -> str:
        return f"{self.dice}{self.die}"

    @classmethod
    def parse(cls, value: object) -> Pool:
        """From `13d4`, `13 x d4`, `d20`, or a bare number of d6."""
        typed = scalars.plain(str(value)) if isinstance(value, str | int | Pool) else ""
        if typed.isdecimal() and len(typed) < 10:
            pool = cls(int(typed))
        else:
            groups, plus = parse_dice(typed or shown(value))
            if plus or len({group.die for group in groups}) > 1:
                raise ValueError(f"a pool is dice of one kind with nothing added, such as 10d6, not {shown(value)}")
            pool = cls(sum(group.dice for group in groups), groups[0].die)
        if pool.die not in SHAPES:
            raise ValueError(f"there is no {pool.die}; use {', '.join(SHAPES)}")
        if not 1 <= pool.dice <= MAX_DICE:
            raise ValueError(f"a pool has from 1 to {MAX_DICE} dice, not {pool.dice}")
        return pool


def _three_parts(value: object) -> object:
    if isinstance(value, str):
        value = [part for part in re.split(r"[\s,/]+", scalars.plain(value)) if part]
    elif isinstance(value, dict):
        named = {scalars.folded(str(key)): dice for key, dice in value.items()}
        parts = [scalars.folded(part) for part in ("initiative", "offence", "defence")]
        if len(named) == len(value) and set(named) <= set(parts):
            value = [named.get(part, 0) for part in parts]
    if not isinstance(value, list | tuple) or len(value) != 3:
        raise ValueError(f"expected [initiative, offence, defence], not {shown(value)}")
    return value


_Dice = Annotated[Whole, Field(ge=0, le=MAX_DICE)]


class Character(Document):
    """The fields are those of the character file."""

    name: Annotated[Text, Field(max_length=80)] = ""
    description: Text = ""
    weapon: Weapon
    pool: Annotated[Pool, PlainValidator(Pool.parse), PlainSerializer(str)] = Pool()
    hp: Annotated[Whole, Field(ge=1, le=MAX_HP)] = 30
    armour: Annotated[Whole, Field(ge=0, le=MAX_ARMOUR)] = 0
    helm: Flag = False
    minion: Flag = False
    allocation: Annotated[tuple[_Dice, _Dice, _Dice], BeforeValidator(_three_parts)] | None = None
    growths: Annotated[Whole, Field(ge=0, le=100_000)] = 0  # how often it has grown

    @property
    def called(self) -> str:
        return self.name or self.weapon.name

    def faults(self) -> Iterator[Fault]:
        if self.weapon.kind != "weapon":
            yield Fault(("weapon",), f"{self.weapon.name} is a die-drop table, not a weapon")
        if self.helm and not self.armour:
            yield Fault(("helm",), "a helm is one of the armour points; set armour to 1 or more")
        if self.armour >= self.pool.dice:
            yield Fault(("armour",), f"each point of armour costs a die, which leaves nothing of {self.pool}")
        if self.allocation and not any(self.allocation):
            yield Fault(("allocation",), "allocate at least one die")


class _CharacterFile(Character):
    """In a file, an allocation that misses the pool is a slip. Once the pool changes in play, it is a ratio."""

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        spare = self.pool.dice - self.armour
        if self.allocation and spare > 0 and sum(self.allocation) not in (0, spare):
            cause = f"these add up to {sum(self.allocation)}, but there are {spare} dice to allocate"
            if self.armour:
                cause += f" ({self.pool} less {self.armour} for armour)"
            yield Fault(("allocation",), cause)


def find_character(name: str | os.PathLike[str]) -> Path:
    """The file of a character or grid: a path, the name of one here or in the library, or a shipped name."""
    return find_grid(name, "character or grid")


def holds_a_grid(path: Path) -> bool:
    return is_grid(keys_of(path))


def load_character(name: str | os.PathLike[str]) -> Character:
    """A character from its file or name. A grid gives an ordinary fighter with that weapon."""
    path = find_character(name)
    if holds_a_grid(path):
        return Character.from_data({"weapon": read(path, Grid)}, str(path))
    character = Character.from_data(dict(read(path, _CharacterFile)))
    return character if character.name else character.but(name=path.stem[:80])
