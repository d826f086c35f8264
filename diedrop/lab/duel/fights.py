"""Many fights between bots. They advance together, so that their throws reach the engine in batches."""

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
from diedrop.lab.duel.hard import Situation
from diedrop.lab.duel.usage import Usage
from diedrop.physics import Tray, throw

AHEAD = 7  # the stock is for at most this many times as much fighting as there has been
# Standard deviations of the demand. A fight that finds no stock costs everyone another step, but early on one is due.
SPARE, EARLY_SPARE = 4, 1

Item = TypeVar("Item")
Turn = tuple[str, int, int]  # the phase, who acts, and whose weapon is in the tray
Kind = tuple[Hashable, ...]  # all that a roll for initiative, or an attack and its defence, depends on


class Arena:
    """Plays fights to their ends. Their set-ups may differ from the arena's only in fixed allocations.

    A call to the engine costs as much as two thousand throws, so fights do not wait for their own. Rolls for
    initiative, and attacks with their defences, are thrown ahead in a few large steps. Each is used by only one fight.
    """

    def __init__(self, setup: Setup, seed: Sequence[int]) -> None:
        self.rng = np.random.default_rng(seed)
        choices = random.Random(int(self.rng.integers(2**63)))
        self.bots = [bot_for(setup, seat, choices) for seat in range(len(setup.seats))]
        self.throws = Counter[int]()  # that fights have used, by the `id` of their set-up
        self.usage: dict[tuple[int, int], Usage] = defaultdict(Usage)  # by that `id` and the seat
        self._stock: dict[Kind, list[Event | Attack]] = defaultdict(list)
        self._examples: dict[Kind, Fight] = {}
        self._used = Counter[Kind]()
        self._ways: dict[tuple[int, int, Situation], Hashable] = {}

    def play(self, fights: Sequence[Fight]) -> list[Fight]:
        """The finished fights, in the order that they ended."""
        finished, total = list[Fight](), len(fights)
        while True:
            fights = self._as_far_as_stock_allows(fights)
            finished += [fight for fight in fights if fight.over]
            if not (fights := [fight for fight in fights if not fight.over]):
                return finished
            left = sum(map(_share_left, fights))
            self._restock(Counter(map(self._kind, fights)), min(left / max(total - left, 1e-9), AHEAD))

    def events(self, fights: Sequence[Fight]) -> Sequence[Event]:
        """What happens next in fights that all wait for the same thing."""
        if not fights[0].to_throw:
            return self.bots[fights[0].actor].choose(fights)
        return self._throw_together([fights])[0]

    def _as_far_as_stock_allows(self, fights: Sequence[Fight]) -> list[Fight]:
        stalled: list[Fight] = []
        waiting: dict[Turn, list[Fight]] = defaultdict(list)
        while True:
            for fight in fights:
                while fight.phase in ("initiative", "attack") and (drawn := self._draw(fight)):
                    fight = drawn
                (stalled if fight.phase in ("initiative", "attack", "over") else waiting[_turn(fight)]).append(fight)
            if not waiting:
                return stalled
            group = waiting.pop(max(waiting, key=lambda turn: len(waiting[turn])))
            fights = list(map(self._moved, group, self.events(group)))

    def _kind(self, fight: Fight) -> Kind:
        if not (attack := fight.attack):
            return fight.setup.characters[fight.actor].pool.die, fight.to_throw
        situation, target = Situation.of(fight), fight.fighters[attack.target]
        # Many situations call for the same throw, and so can share a stock.
        if (way := self._ways.get(key := (attack.attacker, attack.dice, situation))) is None:
            way = self.bots[attack.attacker].way_to_attack(fight), situation.armour, situation.condition
            self._ways[key] = way
        # Dice may be kept back for attacks to come.
        to_come = fight.waiting not in ((), (attack.target,)) and (fight.waiting, target.hp, *fight.standing)
        return attack.attacker, attack.target, attack.dice, attack.is_riposte, way, target.defence, to_come

    def _draw(self, fight: Fight) -> Fight | None:
        """The fight after the throws that it waits for, if they are in stock."""
        kind = self._kind(fight)
        if not (stock := self._stock[kind]):
            self._examples[kind] = fight
            return None
        self._used[kind] += 1
        if not isinstance(thrown := stock.pop(), Attack):
            self.throws[id(fight.setup)] += 1
            return self._moved(fight, thrown)
        self.throws[id(fight.setup)] += 1 + bool(thrown.defending)
        target = fight.fighters[thrown.target]
        fight = fight.with_fighter(thrown.target, target._replace(defence=target.defence - thrown.defending))
        return fight._replace(phase="pick", attack=thrown)

    def _restock(self, wanted: Counter[Kind], ahead: float) -> None:
        """Throw what is `wanted` now, and what would serve for `ahead` times all the fighting so far."""
        kinds, known = list[Kind](), self._used + wanted
        # Initiative comes first and alone: until it is rolled, few of the attacks to come are known.
        first = {kind: seen for kind, seen in known.items() if not self._examples[kind].attack}
        for kind, seen in (first if first.keys() & wanted else known).items():
            demand = wanted[kind] + ahead * seen
            spare = SPARE if ahead < 1 or kind in first else EARLY_SPARE
            kinds += [kind] * (round(demand + spare * demand**0.5) - len(self._stock[kind]))
        examples = [self._examples[kind] for kind in kinds]
        rolls = self._events_of(examples)
        fights = {row: apply(each, rolls[row]) for row, each in enumerate(examples) if each.attack}
        for phase in ("defend", "defence"):
            rows = [row for row, fight in fights.items() if fight.phase == phase]
            for place, event in self._events_of([fights[row] for row in rows]).items():
                fights[rows[place]] = apply(fights[rows[place]], event)
        for row, kind in enumerate(kinds):
            self._stock[kind].append(attack_of(fights[row]) if row in fights else rolls[row])

    def _events_of(self, fights: Sequence[Fight]) -> dict[int, Event]:
        """`events` for any fights, by row, in as few calls to the engine as may be."""
        turns = _grouped(range(len(fights)), lambda row: _turn(fights[row]))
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

    def _moved(self, fight: Fight, event: Event) -> Fight:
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


def _share_left(fight: Fight) -> float:
    """A guess at how much of a fight is still to come."""
    health = (fighter.hp / each.hp for fighter, each in zip(fight.fighters, fight.setup.characters, strict=True))
    return min(*health, 1 - (fight.round - 1) / fight.setup.rules.rounds)


def _equipment(fight: Fight) -> tuple[Tray, str, str | None]:
    """The tray, the kind of dice thrown, and the kind that lie there."""
    characters = fight.setup.characters
    lying = characters[attack_of(fight).attacker].pool.die if fight.phase == "defence" else None
    return fight.tray, characters[fight.actor].pool.die, lying


def _turn(fight: Fight) -> Turn:
    return fight.phase, fight.actor, fight.attack.attacker if fight.attack else -1
