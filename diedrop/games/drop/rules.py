"""How a drop goes: dice are taken in hand, thrown among those that lie, and read."""

from dataclasses import replace
from random import Random

from diedrop.dice import MAX_DICE, Landing
from diedrop.games.drop.state import Drop, Dropped, DroppedDie, Event, PickUp, Take
from diedrop.games.legal import among, need
from diedrop.games.rolls import LandedDie, check_die, landed_dice, landing_of
from diedrop.games.seating import Seating
from diedrop.grid import Grid, Technique
from diedrop.grid.texts import Reading
from diedrop.solids import SHAPES


class Dropper(Seating[Drop, Event]):
    def undo_stops_at(self, state: Drop) -> bool:
        return not state.in_hand


def apply(drop: Drop, event: Event) -> Drop:
    if isinstance(event, Dropped):
        return _landed(drop, event)
    if isinstance(event, Take):
        need(event.dice, "a handful has at least one die")
        taken = [*(die.number for die in drop.dice), *(number for number, _ in drop.in_hand)]
        need(len(taken) + len(event.dice) <= MAX_DICE, f"a tray holds at most {MAX_DICE} dice")
        kinds = (among(die, SHAPES, "die") for die in event.dice)
        return replace(drop, in_hand=(*drop.in_hand, *enumerate(kinds, max(taken, default=0) + 1)))
    chosen = [die for die in drop.dice if die.number == event.number]
    need(chosen, f"there is no die {event.number} on the sheet")
    drop = replace(drop, dice=tuple(die for die in drop.dice if die.number != event.number))
    if isinstance(event, PickUp):
        return replace(drop, in_hand=(*drop.in_hand, (event.number, chosen[0].landed.die)))
    return drop


def _landed(drop: Drop, event: Dropped) -> Drop:
    need(drop.in_hand, "dice are taken in hand before they are thrown")
    thrown = [*drop.in_hand, *((die.number, die.landed.die) for die in drop.in_tray)]
    counted = len(event.dice) == len(drop.in_hand) and len(event.readings) == len(event.dice + event.lying)
    need(counted and len(event.readings) == len(thrown), "a throw accounts for every die in hand and in the tray")
    dice = [die for die in drop.dice if die.landed.out]
    for (number, kind), landed, reading in zip(thrown, event.dice + event.lying, event.readings, strict=True):
        check_die(landed, kind)
        need(landed.side >= 0, "a dropped die has a place")
        entry = _entry(drop.setup.grid, landed)
        dice.append(DroppedDie(number, landed, entry.name if entry else "", reading))
    return Drop(drop.setup, tuple(sorted(dice, key=lambda die: die.number)))


def _entry(grid: Grid, die: LandedDie) -> Technique | None:
    return grid.cell(die.cell).technique if die.cell else None


def lying(drop: Drop) -> Landing | None:
    return landing_of([die.landed for die in drop.in_tray]) if drop.in_tray else None


def read(drop: Drop, landing: Landing) -> Dropped:
    """A lying die is read again only if it has been knocked onto another cell or face."""
    grid, count = drop.setup.grid, len(drop.in_hand)
    (dice,) = landed_dice(landing, grid, drop.setup.tray.die_size)
    chance = Random(repr(dice))  # where the dice fell is luck enough to throw the further dice with
    readings = []
    for die, before in zip(dice, (*[None] * count, *drop.in_tray), strict=True):
        if before and (before.landed.cell, before.landed.face) == (die.cell, die.face):
            readings.append(before.reading)
        else:
            entry = _entry(grid, die)
            readings.append(entry.reading(die.die, die.face, chance) if entry else Reading())
    return Dropped(dice[:count], dice[count:], readings=tuple(readings))
