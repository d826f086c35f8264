"""Many fights between bots, whose throws reach the engine in a few large batches."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from diedrop.games.duel import Event, Fight, Fire, Setup, apply
from diedrop.games.duel.rolls import all_thrown
from diedrop.games.duel.scoring import attack_of
from diedrop.games.duel.state import Attack
from diedrop.games.rolls import Rolled, landing_of
from diedrop.lab.duel.bots import bot_for
from diedrop.lab.duel.lockstep import AttackKind, Kind, Lockstep, defended, turn
from diedrop.lab.duel.rehearsal import Rehearsal
from diedrop.lab.duel.usage import Usage
from diedrop.physics import Tray, throw

SPARE = 3  # standard deviations of the demand. A fight that finds no stock costs everyone another step
LENT = 300  # attacks of each kind that rehearsals may borrow

Item = TypeVar("Item")


class Arena(Lockstep):
    """Plays fights to their ends. Their set-ups may differ from the arena's only in fixed allocations.

    A call to the engine costs as much as two thousand throws, so fights do not wait for their own. Rolls for
    initiative, and attacks with their defences, are thrown ahead in a few large steps. Each is used by only one fight.
    """

    def __init__(self, setup: Setup, seed: Sequence[int]) -> None:
        self.rng = np.random.default_rng(seed)
        self._choices = random.Random(int(self.rng.integers(2**63)))
        super().__init__([bot_for(setup, seat, self._choices) for seat in range(len(setup.seats))])
        self.throws = Counter[int]()  # that fights have used, by the `id` of their set-up
        self.usage: dict[tuple[int, int], Usage] = defaultdict(Usage)  # by that `id` and the seat
        self._stock: dict[Kind, list[Event | Attack]] = defaultdict(list)
        self._lent: dict[AttackKind, list[Attack]] = {}

    def play(self, fights: Sequence[Fight]) -> list[Fight]:
        """The finished fights, in the order that they ended."""
        finished = list[Fight]()
        while True:
            fights = self.advanced(fights)
            finished += [fight for fight in fights if fight.over]
            if not (fights := [fight for fight in fights if not fight.over]):
                return finished
            self._restock(fights)

    def events(self, fights: Sequence[Fight]) -> Sequence[Event]:
        return self._throw_together([fights])[0] if fights[0].to_throw else super().events(fights)

    def draw(self, fight: Fight) -> Fight | None:
        if not (stock := self._stock[self.kind(fight)]):
            return None
        if not isinstance(thrown := stock.pop(), Attack):
            self.throws[id(fight.setup)] += 1
            return self.moved(fight, thrown)
        self.throws[id(fight.setup)] += 1 + bool(thrown.defending)
        return defended(fight, thrown)

    def _restock(self, stalled: Sequence[Fight]) -> None:
        """Throw all that these fights are likely to call for."""
        rehearsal, kinds = Rehearsal(self.bots, self._lent, self._choices), list[Kind]()
        for kind, demand in rehearsal.demand(stalled).items():
            kinds += [kind] * (round(demand + SPARE * demand**0.5) - len(self._stock[kind]))
        examples = [rehearsal.examples[kind] for kind in kinds]
        rolls = self._events_of(examples)
        fights = {row: apply(each, rolls[row]) for row, each in enumerate(examples) if each.attack}
        for phase in ("defend", "defence"):
            rows = [row for row, fight in fights.items() if fight.phase == phase]
            for place, event in self._events_of([fights[row] for row in rows]).items():
                fights[rows[place]] = apply(fights[rows[place]], event)
        for row, kind in enumerate(kinds):
            self._stock[kind].append(attack_of(fights[row]) if row in fights else rolls[row])
            if isinstance(kind, AttackKind) and len(lent := self._lent.setdefault(kind, [])) < LENT:
                lent.append(attack_of(fights[row]))

    def _events_of(self, fights: Sequence[Fight]) -> dict[int, Event]:
        """`events` for any fights, by row, in as few calls to the engine as may be."""
        turns = _grouped(range(len(fights)), lambda row: turn(fights[row]))
        events: dict[int, Event] = {}
        for alike in _grouped(turns, lambda rows: _equipment(fights[rows[0]])):
            groups = [[fights[row] for row in rows] for rows in alike]
            found = self._throw_together(groups) if groups[0][0].to_throw else map(self.events, groups)
            for rows, each in zip(alike, found, strict=True):
                events.update(zip(rows, each, strict=True))
        return events

    def _throw_together(self, groups: Sequence[Sequence[Fight]]) -> list[list[Rolled]]:
        """One call to the engine, for groups with the same `_equipment`."""
        hands = [self.bots[group[0].actor].hand(group) for group in groups]
        fights = [fight for group in groups for fight in group]
        aim, velocity = (np.vstack([getattr(hand, name) for hand in hands]) for name in ("aim", "velocity"))
        hand = replace(hands[0], dice=np.array([fight.to_throw for fight in fights]), aim=aim, velocity=velocity)
        dice = [fight.attack.lying if fight.attack else () for fight in fights]
        seed = int(self.rng.integers(2**63))
        lying = landing_of(*dice) if any(dice) else None
        landing = throw(hand, fights[0].tray, lying, len(fights), seed, follow_out=False)
        ends = np.cumsum([len(group) for group in groups]).tolist()
        return [
            all_thrown(group, landing.rows(slice(end - len(group), end)))
            for group, end in zip(groups, ends, strict=True)
        ]

    def moved(self, fight: Fight, event: Event) -> Fight:
        after = apply(fight, event)
        if isinstance(event, Fire):
            self.usage[id(fight.setup), fight.actor].count(fight, event)
        if after.round > fight.round:
            for seat, fighter in enumerate(after.fighters):
                if fighter.statuses:
                    self.usage[id(fight.setup), seat].count_ticks(fighter)
        return after


def _grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups: dict[Hashable, list[Item]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def _equipment(fight: Fight) -> tuple[Tray, str, str | None]:
    """The tray, the kind of dice thrown, and the kind that lie there."""
    characters = fight.setup.characters
    lying = characters[attack_of(fight).attacker].pool.die if fight.phase == "defence" else None
    return fight.tray, characters[fight.actor].pool.die, lying
