"""A fight as a Markdown story."""

from collections.abc import Iterator
from itertools import groupby

from diedrop.games import export
from diedrop.games.duel.events import Allocate, Event
from diedrop.games.duel.narration import status
from diedrop.games.duel.setup import Setup
from diedrop.games.duel.state import Fight
from diedrop.games.log import Entry, Note

_PLAYERS = {"person": "", "easy": "an Easy bot", "hard": "a Hard bot"}


def story(log: export.Record[Setup, Fight, Event]) -> Iterator[str]:
    """Splits are told only once the fight is over."""
    fight = log.state
    yield export.heading(log.setup.title, 1)
    yield f"*A fight of Die Drop.* {export.escaped(status(fight))}."
    yield export.heading("The fighters")
    for name, seat in zip(fight.setup.names, fight.setup.seats, strict=True):
        each = seat.character
        facts = [each.weapon.name, str(each.pool), f"{each.hp} hp", _PLAYERS[seat.player]]
        facts += [f"armour {each.armour}" if each.armour else "", f"side {seat.side}" if seat.side else ""]
        words = f"{', '.join(filter(None, facts))}. {each.description}"
        yield f"**{export.escaped(name)}.** {export.escaped(words)}"
    for chapter, numbered in groupby(enumerate(log.entries), lambda pair: _chapter(log.state_at(pair[0]))):
        yield export.heading(chapter)
        for notes, entries in groupby((entry for _, entry in numbered), lambda entry: isinstance(entry.event, Note)):
            if notes:
                yield from export.prose("\n".join(line for entry in entries for line in entry.told))
            else:
                yield export.bullets(_told(entry, fight.over) for entry in entries)


def _chapter(fight: Fight) -> str:
    return "Afterwards" if fight.over else f"Round {fight.round}"


def _told(entry: Entry[Event | Note], reveal: bool) -> str:
    lines, split = list(entry.lines), entry.event
    if reveal and isinstance(split, Allocate):
        lines.insert(len(lines) - len(entry.told) + 1, split.revealed)
    return " ".join(lines)
