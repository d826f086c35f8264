"""What a die reads on a die-drop table: rows for any die or for each kind, and the dice inside them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from diedrop.errors import DiedropError
from diedrop.files import scalars, shown
from diedrop.grid.rows import Row, Rows, is_numbered, read_rows, row_for, spans_of, written_for
from diedrop.notation import DiceRoll, parse_dice, parse_roll
from diedrop.solids import SHAPES

ANY_DIE = "other"
INLINE = re.compile(r"\[\[([^\[\]]{1,60})\]\]")


class Reading(NamedTuple):
    text: str = ""
    roll: str = ""  # what was thrown in place of the die's face, such as "d100: 37"


@dataclass(frozen=True)
class Texts:
    """Pairs of a kind of die, or ANY_DIE, and its rows."""

    tables: tuple[tuple[str, Rows], ...] = ()

    @classmethod
    def read(cls, value: object) -> Texts:
        if isinstance(value, Texts):
            return value
        if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
            pairs = [pair for each in value for pair in each.items()]
        else:
            pairs = list(value.items()) if isinstance(value, dict) else []
        kinds = [kinds_named(str(key)) for key, _ in pairs]
        if not any(kinds):
            rows = read_rows(value)
            return cls(((ANY_DIE, rows),) if any(row.text or row.label for row in rows) else ())
        tables: dict[str, Rows] = {}
        for named, (key, rows_typed) in zip(kinds, pairs, strict=True):
            if not named:
                fix = f"put it under one, or under `{ANY_DIE}`"
                if not spans_of(str(key)):
                    fix = "if it is part of a text with a comma, put that in quotes"
                raise ValueError(f"{shown(key)} is not a kind of die, and the keys beside it are; {fix}")
            for kind in named:
                if kind in tables:
                    raise ValueError(f"there are two texts for {kind}; remove one")
                tables[kind] = read_rows(rows_typed) or (Row(""),)
        return cls(tuple(tables.items()))

    def __len__(self) -> int:
        return sum(len(rows) for _, rows in self.tables)

    @property
    def by_kind(self) -> bool:
        return any(kind != ANY_DIE for kind, _ in self.tables)

    def as_data(self) -> Any:
        """Plain values that `read` takes back."""
        data = {kind: _rows_data(rows) for kind, rows in self.tables}
        return data if self.by_kind else data.get(ANY_DIE, [])

    def rows_for(self, die: str) -> Rows:
        return self._tables.get(die) or self._tables.get(ANY_DIE, ())

    @cached_property
    def _tables(self) -> dict[str, Rows]:
        return dict(self.tables)

    @cached_property
    def _implied(self) -> dict[Rows, DiceRoll]:
        return {rows: parse_roll(roll) for _, rows in self.tables if (roll := written_for(rows))}

    def roll_for(self, rows: Rows, roll: DiceRoll | None) -> DiceRoll | None:
        """What is thrown to choose among some of these rows; None if the die's own face does."""
        return roll or (self._implied.get(rows) if self._implied else None)

    def reading(self, die: str, face: int, roll: DiceRoll | None, chance: Random) -> Reading:
        """`chance` throws the roll, if there is one, and the dice inside the text."""
        rows = self.rows_for(die)
        roll = self.roll_for(rows, roll) if rows else None
        number = roll.throw(chance) if roll else face
        text = INLINE.sub(lambda inline: _thrown(inline, chance), text_at(rows, number, roll))
        return Reading(text, f"{roll}: {number}" if roll else "")

    def is_fixed(self, die: str, face: int, roll: DiceRoll | None) -> bool:
        """Whether such a die always reads the same."""
        rows = self.rows_for(die)
        return not (self.roll_for(rows, roll) or INLINE.search(text_at(rows, face, None)))

    def lines(self, roll: DiceRoll | None) -> Iterator[tuple[str, bool]]:
        """As printed, each with whether it is a heading."""
        for kind, rows in self.tables:
            own = self.roll_for(rows, roll)
            who = "" if not self.by_kind else "Other dice" if kind == ANY_DIE else kind
            if len(rows) == 1 and not rows[0].label:
                yield f"{who}: {unrolled(rows[0].text)}" if who else unrolled(rows[0].text), False
                continue
            if (who or own) and any(row.text for row in rows):
                yield f"{who}: roll {own}" if who and own else who or f"Roll {own}", True
            for place, row in enumerate(rows):
                label = re.sub(r"(?<=\d) ?- ?", "–", row.label) or str(number_at(place, own))
                if row.text:
                    yield f"{label}. {unrolled(row.text)}", False


def kinds_named(key: str) -> tuple[str, ...]:
    """The kinds of dice that a key such as `d4` or `d8, d10` is for; none if it names no dice."""
    if scalars.plain(key) in (ANY_DIE, "others", "any", "else"):
        return (ANY_DIE,)
    try:
        groups, plus = parse_dice(key)
    except DiedropError:
        return ()
    if plus or any(group.dice > 1 or group.die not in SHAPES for group in groups):
        kinds = ", ".join(SHAPES)
        raise ValueError(f"a text is for one of {kinds}; to throw {key} for a row, write `roll: {key}` beside `text`")
    return tuple(group.die for group in groups)


def text_at(rows: Rows, number: int, roll: DiceRoll | None) -> str:
    """A plain list is gone round again by a die with more faces."""
    if rows and not rows[0].label:
        return rows[(roll.places[number] if roll else number - 1) % len(rows)].text
    row = row_for(rows, number)
    if row is None and rows and not roll and is_numbered(rows):
        row = row_for(rows, (number - 1) % len(rows) + 1)
    return row.text if row else ""


def number_at(place: int, roll: DiceRoll | None) -> int:
    """The number that reads this item of a plain list, counted from 0."""
    if roll is None:
        return place + 1
    return roll.outcomes[place] if place < len(roll.outcomes) else roll.outcomes[-1] + 1 + place - len(roll.outcomes)


def inline_roll(inside: str) -> DiceRoll | None:
    """Brackets that hold no dice, such as a wiki's link, are text."""
    with suppress(DiedropError):
        return parse_roll(inside)
    return None


def unrolled(text: str) -> str:
    """For whoever throws real dice: `1d6 wolves`."""
    return INLINE.sub(lambda inline: "\u00a0".join(inline[1].split()) if inline_roll(inline[1]) else inline[0], text)


def _thrown(inline: re.Match[str], chance: Random) -> str:
    roll = inline_roll(inline[1])
    return str(roll.throw(chance)) if roll else inline[0]


def _rows_data(rows: Rows) -> Any:
    if rows[0].label:
        keyed = {row.label: row.text for row in rows}
        return keyed if len(keyed) == len(rows) else [{row.label: row.text} for row in rows]
    texts = [row.text for row in rows]
    return texts[0] if len(texts) == 1 and read_rows(texts[0]) == rows else texts
