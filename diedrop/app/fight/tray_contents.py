"""What the tray shows at any point of a fight's log."""

from typing import NamedTuple

from diedrop.app.tray.looks import OWNERS, Look
from diedrop.attack import Outcome
from diedrop.dice import Landing
from diedrop.games.duel import Adjust, Allocate, DropHelm, Event, Fight, Fire, Flee, Grown, Reinforce, Setup, outcome
from diedrop.games.duel.rolls import placed
from diedrop.games.log import Note
from diedrop.games.referee import LogView
from diedrop.games.rolls import LandedDie, Rolled, landing_of
from diedrop.grid import Grid

FightView = LogView[Setup, Fight, Event]


class TrayContents(NamedTuple):
    grid: Grid | None
    dice: Landing | None = None
    looks: tuple[Look, ...] = ()
    outcome: Outcome | None = None
    ended: bool = False  # the attack on show is over


def look_in(fight: Fight, seat: int) -> Look:
    """A fighter's dice. A defender's always stand out from the attacker's."""
    defending = fight.attack and seat == fight.attack.target
    return OWNERS[seat].beside(OWNERS[fight.attack.attacker]) if fight.attack and defending else OWNERS[seat]


def at(log: FightView, position: int) -> TrayContents:
    """The tray as that many entries leave it, before any die is lifted."""
    event = log.entries[position - 1].event if position else None
    before, fight = log.state_at(max(position - 1, 0)), log.state_at(position)
    if isinstance(event, Fire):
        return _attack(before)._replace(outcome=outcome(before, event.cell), ended=True)
    if not isinstance(event, Rolled) or event.typed:
        return waiting(fight)
    if before.attack is None:
        return _laid(before, None, (event.dice, before.actor))
    laid = _laid(before, before.grid, (event.dice, before.actor), (event.lying, before.attack.attacker))
    return laid._replace(outcome=outcome(fight))


def waiting(fight: Fight) -> TrayContents:
    """The tray made ready for the fight's next step."""
    if fight.phase in ("defend", "defence", "pick"):
        return _attack(fight)._replace(outcome=outcome(fight))
    return TrayContents(None if fight.phase == "initiative" else fight.grid)


def ready(log: FightView) -> TrayContents:
    """Like `waiting`, but the last attack stays on show until the tray is wanted for the next."""
    if log.state.phase in ("allocate", "riposte", "over"):
        for index, entry in reversed(list(enumerate(log.entries))):
            if isinstance(entry.event, Fire):
                return at(log, index + 1)
            if not isinstance(entry.event, Allocate | DropHelm | Adjust | Flee | Grown | Reinforce | Note):
                break
    return waiting(log.state)


def _attack(fight: Fight) -> TrayContents:
    assert fight.attack is not None
    attack, count = fight.attack, len(fight.attack.lying)
    dice = placed(fight, attack.lying + attack.defence)
    return _laid(fight, fight.grid, (dice[count:], attack.target), (dice[:count], attack.attacker))


def _laid(fight: Fight, grid: Grid | None, *handfuls: tuple[tuple[LandedDie, ...], int]) -> TrayContents:
    """Each handful is some dice and their owner's seat."""
    dice = [die for handful, _ in handfuls for die in handful]
    looks = tuple(look_in(fight, seat) for handful, seat in handfuls for _ in handful)
    return TrayContents(grid, landing_of(dice) if dice else None, looks)
