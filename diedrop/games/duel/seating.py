"""Whose move it is in a fight, and what stays secret: each fighter's split, until its dice are seen."""

from collections.abc import Collection, Sequence

from diedrop.games.duel.events import Adjust, Allocate, DropHelm, Event, Fire, Grown
from diedrop.games.duel.minions import in_reach
from diedrop.games.duel.scoring import attack_of, outcome
from diedrop.games.duel.state import Fight
from diedrop.games.seating import Seating


class Fighters(Seating[Fight, Event]):
    def names(self, fight: Fight) -> Sequence[str]:
        return fight.setup.names

    def bots(self, fight: Fight) -> Collection[int]:
        return [seat for seat, each in enumerate(fight.setup.seats) if each.player != "person"]

    def waiting_for(self, fight: Fight) -> Sequence[int]:
        return fight.waiting if fight.phase == "allocate" else (fight.actor,)

    def senders(self, fight: Fight, move: Event) -> Collection[int]:
        if isinstance(move, Allocate | DropHelm):
            return [seat for seat in range(len(fight.fighters)) if seat == move.fighter]
        return () if isinstance(move, Adjust | Grown) else (fight.actor,)

    def forced(self, fight: Fight) -> Event | None:
        fighter = fight.fighters[fight.actor]
        if fight.phase == "allocate" and not (fighter.dice or fighter.helm):
            return Allocate(fight.actor, 0, 0, 0)
        return Fire() if fight.phase == "pick" and not has_a_choice(fight) else None

    def undo_stops_at(self, fight: Fight) -> bool:
        return fight.phase != "defence"  # the number of dice goes back with their throw

    def state_seen(self, fight: Fight, seat: int) -> Fight:
        return fight.seen_by(seat)

    def event_seen(self, event: Event, seat: int) -> Event:
        return Allocate(event.fighter, 0, 0, 0) if isinstance(event, Allocate) and event.fighter != seat else event

    def reveals(self, before: Fight, after: Fight) -> bool:
        if after.over and not before.over:  # a fight that is over has no secrets, however it ended
            return any(fighter.allocated for fighter in (*before.fighters, *after.fighters))
        if before.phase != "allocate":
            return False
        return after.round > before.round or (after.phase != "allocate" and any(f.allocated for f in after.fighters))


def has_a_choice(fight: Fight) -> bool:
    """Against a minion every cell fires, so there is nothing to pick, unless there are others to share them with."""
    lone_minion = fight.setup.characters[attack_of(fight).target].minion and len(in_reach(fight)) == 1
    return not lone_minion and bool(outcome(fight).choices)
