"""Many fights between bots. They advance together, so that their throws reach the engine in batches."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from diedrop.games.duel import Event, Fight, Fire, Setup, apply, lying
from diedrop.games.duel.rolls import all_thrown
from diedrop.games.rolls import Rolled
from diedrop.lab.duel.bots import Situation, bot_for
from diedrop.lab.duel.usage import Usage
from diedrop.physics import throw

AHEAD = 3  # when throws of some size run out, this many times those needed are made
SPARE = 40  # and this many more: a call to the engine costs as much as some hundreds of throws

Turn = tuple[str, int, int]  # the phase, who acts, and whose weapon is in the tray


class Arena:
    """Plays fights to their ends. Their set-ups may differ from the arena's only in fixed allocations."""

    def __init__(self, setup: Setup, seed: Sequence[int]) -> None:
        self.rng = np.random.default_rng(seed)
        choices = random.Random(int(self.rng.integers(2**63)))
        self.bots = [bot_for(setup, seat, choices) for seat in range(len(setup.seats))]
        self.throws = Counter[int]()  # that fights have used, by the `id` of their set-up
        self.usage: dict[tuple[int, int], Usage] = defaultdict(Usage)  # by that `id` and the seat
        self._ready: dict[tuple[Turn, int, Situation | None], list[Rolled]] = defaultdict(list)

    def play(self, fights: Sequence[Fight]) -> list[Fight]:
        """The finished fights, in the order that they ended."""
        finished: list[Fight] = []
        waiting: dict[Turn, list[Fight]] = defaultdict(list)
        moved = fights
        while True:
            for fight in moved:
                (finished if fight.over else waiting[_turn(fight)]).append(fight)
            if not waiting:
                return finished
            # A defence cannot be thrown ahead, so it waits until as many fights as possible need it.
            turn = max(waiting, key=lambda turn: (turn[0] != "defence", len(waiting[turn])))
            fights = waiting.pop(turn)
            events = self.events(fights)
            moved = list(map(apply, fights, events))
            self._count(fights, events, moved)

    def _count(self, fights: Sequence[Fight], events: Sequence[Event], moved: Sequence[Fight]) -> None:
        for fight, event, after in zip(fights, events, moved, strict=True):
            if isinstance(event, Fire):
                self.usage[id(fight.setup), fight.actor].count(fight, event)
            if after.round > fight.round:
                for seat, fighter in enumerate(after.fighters):
                    if fighter.statuses:
                        self.usage[id(fight.setup), seat].count_ticks(fighter)

    def events(self, fights: Sequence[Fight]) -> Sequence[Event]:
        """What happens next in fights that all wait for the same thing."""
        if not fights[0].to_throw:
            return self.bots[fights[0].actor].choose(fights)
        self.throws.update(id(fight.setup) for fight in fights)
        return self._throw(fights) if fights[0].phase == "defence" else self._thrown_ahead(fights)

    def _throw(self, fights: Sequence[Fight]) -> list[Rolled]:
        hand = self.bots[fights[0].actor].hand(fights)
        landing = throw(hand, fights[0].tray, lying(*fights), len(fights), int(self.rng.integers(2**63)))
        return all_thrown(fights, landing)

    def _thrown_ahead(self, fights: Sequence[Fight]) -> list[Rolled]:
        """A throw into an empty tray depends on little of the fight. Each is still used only once."""
        turn = _turn(fights[0])
        keys = [(turn, fight.to_throw, Situation.of(fight) if fight.attack else None) for fight in fights]
        needed, examples = Counter(keys), dict(zip(keys, fights, strict=True))
        if any(len(self._ready[key]) < count for key, count in needed.items()):
            wanted = {key: AHEAD * count + SPARE - len(self._ready[key]) for key, count in needed.items()}
            made = [key for key, count in wanted.items() for _ in range(count)]
            for key, rolled in zip(made, self._throw([examples[key] for key in made]), strict=True):
                self._ready[key].append(rolled)
        return [self._ready[key].pop() for key in keys]


def _turn(fight: Fight) -> Turn:
    return fight.phase, fight.actor, fight.attack.attacker if fight.attack else -1
