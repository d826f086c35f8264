"""A drop in words: for the log, and as Markdown to keep."""

from collections.abc import Iterable, Sequence

from diedrop.dice import handful_words
from diedrop.games.drop.state import Drop, DroppedDie, Event, PickUp, Remove, Take
from diedrop.games.export import document, escaped, heading, prose
from diedrop.games.rolls import dice_words


def tell(before: Drop, event: Event, after: Drop) -> list[str]:
    if isinstance(event, Take):
        return [f"{handful_words(event.dice)} in hand."]
    if isinstance(event, PickUp | Remove):
        return [f"Die {event.number} is {'picked up' if isinstance(event, PickUp) else 'taken off'}."]
    thrown = dict(before.in_hand)
    return [
        *(str(die) for die in after.dice if die.number in thrown),
        *(f"Knocked: {die}" for die in knocked(before, after)),
    ]


def knocked(before: Drop, after: Drop) -> list[DroppedDie]:
    """The lying dice that a throw has given another cell or face."""
    was = {die.number: (die.landed.cell, die.landed.face) for die in before.dice}
    return [die for die in after.dice if was.get(die.number, now := (die.landed.cell, die.landed.face)) != now]


def status(drop: Drop) -> str:
    return f"{dice_words(len(drop.in_tray))} down"


def markdown(drop: Drop, notes: Iterable[str] = ()) -> str:
    """A table with a row for each die in the tray, then the notes."""
    rows: list[Sequence[object]] = [("No.", "Where", "Reads", "Die", "x, y (mm)"), ("--:", *["---"] * 4)]
    for die in drop.in_tray:
        words = map(escaped, (die.place, die.reading.text, die.shows))
        rows.append((die.number, *words, f"{die.landed.x:.0f}, {die.landed.y:.0f}"))
    table = "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)
    return document([heading(drop.setup.grid.name, 1), table, *(line for note in notes for line in prose(note))])
