"""Many fights between bots. They advance together, so that their throws reach the engine in batches."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from diedrop.games.duel import Event, Fight, Fire, Setup, apply
from diedrop.games.duel.rolls import all_thrown
from diedrop.games.duel.scoring import attack_of
from diedrop.games.rolls import Rolled, landing_of
from diedrop.lab.duel.bots import bot_for
from diedrop.lab.duel.hard import Situation
from diedrop.lab.duel.usage import Usage
from diedrop.physics import Tray, throw

AHEAD, SPARE = 1.5, 10  # the stock of each kind of throw is this many times what was lately used, and this many more
LATELY = 0.75  # how much of one step's use is still expected in the next

Turn = tuple[str, int, int]  # the phase, who acts, and whose weapon is in the tray
Kind = tuple[Turn, int, Situation | None]  # all that a throw into an empty tray depends on, with its number of dice


class Arena:
    """Plays fights to their ends. Their set-ups may differ from the arena's only in fixed allocations.

    A call to the engine costs as much as some hundreds of throws, so each step makes as few as it can. All fights go
    on until they need a defence thrown. Throws into an empty tray are made along with those, ahead of their use.
    """

    def __init__(self, setup: Setup, seed: Sequence[int]) -> None:
        self.rng = np.random.default_rng(seed)
        choices = random.Random(int(self.rng.integers(2**63)))
        self.bots = [bot_for(setup, seat, choices) for seat in range(len(setup.seats))]
        self.throws = Counter[int]()  # that fights have used, by the `id` of their set-up
        self.usage: dict[tuple[int, int], Usage] = defaultdict(Usage)  # by that `id` and the seat
        self._stock: dict[Kind, list[Rolled]] = defaultdict(list)  # each is used only once
        self._examples: dict[Kind, Fight] = {}
        self._used, self._expected = Counter[Kind](), dict[Kind, float]()

    def play(self, fights: Sequence[Fight]) -> list[Fight]:
        """The finished fights, in the order that they ended."""
        finished: list[Fight] = []
        while fights:
            stalled: dict[Turn, list[Fight]] = defaultdict(list)
            for fight in self._as_far_as_stock_allows(fights):
                (finished if fight.over else stalled[_turn(fight)]).append(fight)
            defending = [group for turn, group in stalled.items() if turn[0] == "defence"]
            fights = [fight for turn, group in stalled.items() if turn[0] != "defence" for fight in group]
            for group, events in zip(defending, self._throw(defending) if stalled else [], strict=True):
                fights += self._moved(group, events)
        return finished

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
                (stalled if fight.phase in ("over", "defence") else waiting[_turn(fight)]).append(fight)
            if not waiting:
                return stalled
            group = waiting.pop(max(waiting, key=lambda turn: len(waiting[turn])))
            if group[0].to_throw:
                drawn = [(fight, self._draw(fight)) for fight in group]
                stalled += [fight for fight, rolled in drawn if rolled is None]
                fights = self._moved([fight for fight, rolled in drawn if rolled], [each for _, each in drawn if each])
            else:
                fights = self._moved(group, self.events(group))

    def _draw(self, fight: Fight) -> Rolled | None:
        kind = _turn(fight), fight.to_throw, Situation.of(fight) if fight.attack else None
        self._used[kind] += 1
        self._examples[kind] = fight
        return stock.pop() if (stock := self._stock[kind]) else None

    def _throw(self, defending: list[list[Fight]]) -> list[list[Rolled]]:
        """The defences of each group of fights. The stock is made up meanwhile."""
        wanted: dict[Turn, list[Kind]] = defaultdict(list)
        for kind in self._examples:
            self._expected[kind] = max(self._used[kind], LATELY * self._expected.get(kind, 0))
            if self._expected[kind] > 0.2:
                wanted[kind[0]] += [kind] * (round(AHEAD * self._expected[kind]) + SPARE - len(self._stock[kind]))
        self._used.clear()
        kinds = [each for each in wanted.values() if each]
        groups = defending + [[self._examples[kind] for kind in each] for each in kinds]
        alike: dict[object, list[int]] = defaultdict(list)
        for place, group in enumerate(groups):
            alike[_equipment(group[0])].append(place)
        rolls: dict[int, list[Rolled]] = {}
        for places in alike.values():
            rolls.update(zip(places, self._throw_together([groups[place] for place in places]), strict=True))
        for place, each in enumerate(kinds, len(defending)):
            for kind, rolled in zip(each, rolls[place], strict=True):
                self._stock[kind].append(rolled)
        return [rolls[place] for place in range(len(defending))]

    def _throw_together(self, groups: Sequence[Sequence[Fight]]) -> list[list[Rolled]]:
        """One call to the engine, for groups with the same `_equipment`."""
        hands = [self.bots[group[0].actor].hand(group) for group in groups]
        fights = [fight for group in groups for fight in group]
        aim, velocity = (np.vstack([getattr(hand, name) for hand in hands]) for name in ("aim", "velocity"))
        hand = replace(hands[0], dice=np.array([fight.to_throw for fight in fights]), aim=aim, velocity=velocity)
        dice = [fight.attack.lying if fight.attack else () for fight in fights]
        seed = int(self.rng.integers(2**63))
        landing = throw(hand, fights[0].tray, landing_of(*dice) if any(dice) else None, len(fights), seed)
        ends = np.cumsum([len(group) for group in groups]).tolist()
        return [
            all_thrown(group, landing.rows(slice(end - len(group), end)))
            for group, end in zip(groups, ends, strict=True)
        ]

    def _moved(self, fights: Sequence[Fight], events: Sequence[Event]) -> list[Fight]:
        moved = list(map(apply, fights, events))
        self._count(fights, events, moved)
        return moved

    def _count(self, fights: Sequence[Fight], events: Sequence[Event], moved: Sequence[Fight]) -> None:
        for fight, event, after in zip(fights, events, moved, strict=True):
            if isinstance(event, Rolled):
                self.throws[id(fight.setup)] += 1
            elif isinstance(event, Fire):
                self.usage[id(fight.setup), fight.actor].count(fight, event)
            if after.round > fight.round:
                for seat, fighter in enumerate(after.fighters):
                    if fighter.statuses:
                        self.usage[id(fight.setup), seat].count_ticks(fighter)


def _equipment(fight: Fight) -> tuple[Tray, str, str]:
    """The tray, the kind of dice thrown, and the kind that lie or that the thrower will next defend against."""
    characters = fight.setup.characters
    other = attack_of(fight).attacker if fight.phase == "defence" else fight.actor - 1
    return fight.tray, characters[fight.actor].pool.die, characters[other].pool.die


def _turn(fight: Fight) -> Turn:
    return fight.phase, fight.actor, fight.attack.attacker if fight.attack else -1
