"""Whose move it is in a fight, and what stays secret: each fighter's split, until its dice are seen."""

from collections.abc import Collection, Sequence

from diedrop.games.duel.events import Adjust, Allocate, DropHelm, Event, Fire, Flee, Grown, Reinforce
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
        if isinstance(move, Flee):
            free = fight.phase == "allocate" and move.fighter in fight.waiting and move.fighter not in self.bots(fight)
            return (move.fighter,) if free else ()
        return () if isinstance(move, Adjust | Grown | Reinforce) else (fight.actor,)

    def forced(self, fight: Fight) -> Event | None:
        fighter = fight.fighters[fight.actor]
        if fight.phase == "allocate" and not (fighter.dice or fighter.helm):
            return Allocate(fight.actor, 0, 0, 0)
        return Fire() if fight.phase == "pick" and not has_a_choice(fight) else None

    def undo_stops_at(self, fight: Fight) -> bool:
        return fight.phase != "defence"  # the number of dice goes back with their throw

    def may_be_followed(self, move: Event, after: Fight) -> bool:
        return isinstance(move, Reinforce) or super().may_be_followed(move, after)

    def state_seen(self, fight: Fight, seat: int) -> Fight:
        return fight.seen_by(seat, *party_of(fight, seat))

    def shared_view(self, fight: Fight, people: Sequence[int]) -> int:
        return people[0] if party_of(fight, people[0]) else super().shared_view(fight, people)

    def event_seen(self, event: Event, seat: int) -> Event:
        return Allocate(event.fighter, 0, 0, 0) if isinstance(event, Allocate) and event.fighter != seat else event

    def reveals(self, before: Fight, after: Fight) -> bool:
        if after.over and not before.over:  # a fight that is over has no secrets, however it ended
            return any(fighter.allocated for fighter in (*before.fighters, *after.fighters))
        if before.phase != "allocate":
            return False
        return after.round > before.round or (after.phase != "allocate" and any(f.allocated for f in after.fighters))


def party_of(fight: Fight, seat: int) -> list[int]:
    """A person's whole side, if all their enemies are bots: they have nobody to keep a split from. Else nobody."""
    sides = fight.setup.sides
    people = [other for other, each in enumerate(fight.setup.seats) if each.player == "person"]
    if seat not in people or any(sides[other] != sides[seat] for other in people):
        return []
    return [other for other, side in enumerate(sides) if side == sides[seat]]


def among_bots(fight: Fight) -> bool:
    """Whether the roll that is due breaks a tie for initiative that no person is in."""
    tie = fight.fighters[fight.actor].scores if fight.phase == "initiative" else ()
    pairs = zip(fight.setup.seats, fight.fighters, strict=True)
    return bool(tie) and all(seat.player != "person" for seat, each in pairs if each.scores[: len(tie)] == tie)


def harmless(fight: Fight) -> bool:
    """Whether the attack, left as it lies, neither hurts its target nor helps its maker, whichever cell is picked."""
    choices = outcome(fight).choices
    if choices and fight.setup.characters[attack_of(fight).target].minion:
        return False
    picks = (outcome(fight, score.name) for score in choices)
    if any(each.damage or each.statuses or each.healed or each.self_statuses for each in picks):
        return False
    return not any(score.technique.effect for score in choices)


def has_a_choice(fight: Fight) -> bool:
    """Against a minion every cell fires, so there is nothing to pick, unless there are others to share them with."""
    lone_minion = fight.setup.characters[attack_of(fight).target].minion and len(in_reach(fight)) == 1
    return not lone_minion and bool(outcome(fight).choices)
