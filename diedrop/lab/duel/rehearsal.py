"""Which throws some fights will call for. A few are played on ahead with borrowed throws, and then forgotten."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence

from diedrop.dice import die_named
from diedrop.games.duel import Fight, apply
from diedrop.games.duel.scoring import attack_of
from diedrop.games.duel.state import Attack
from diedrop.games.rolls import LandedDie, Rolled
from diedrop.lab.duel.easy import Easy
from diedrop.lab.duel.lockstep import AttackKind, Kind, Lockstep, RollKind, defended

FEWEST, MOST = 40, 160  # fights that are rehearsed
ROUNDS = 20  # looked ahead at most, which bounds the memory that the stock takes
ENOUGH = 30  # attacks to borrow from


class Rehearsal(Lockstep):
    """`thrown` has some attacks of each kind that has been thrown so far."""

    def __init__(self, bots: Sequence[Easy], thrown: Mapping[AttackKind, Sequence[Attack]], rng: random.Random) -> None:
        super().__init__(bots)
        self.thrown, self.rng = thrown, rng
        self.examples: dict[Kind, Fight] = {}  # one that waits for each kind
        self._called = Counter[Kind]()
        self._likest: dict[AttackKind, list[Attack]] = {}
        self._last_round = 0

    def demand(self, fights: Sequence[Fight]) -> dict[Kind, float]:
        """How many of each kind they are likely to want. It is never fewer than they wait for now."""
        count = min(max(len(fights) // 2, FEWEST), MOST)
        self._last_round = max(fight.round for fight in fights) + ROUNDS if self.thrown else 1
        self.advanced([fights[row * len(fights) // count] for row in range(count)])
        kinds = [self.kind(fight) for fight in fights]
        self.examples.update(zip(kinds, fights, strict=True))
        now = Counter(kinds)
        return {kind: max(now[kind], self._called[kind] * len(fights) / count) for kind in self.examples}

    def draw(self, fight: Fight) -> Fight | None:
        if fight.round > self._last_round:
            return None
        kind = self.kind(fight)
        self._called[kind] += 1
        self.examples[kind] = fight
        if isinstance(kind, RollKind):
            faces = self.rng.choices(die_named(kind.die).faces, k=kind.dice)
            return apply(fight, Rolled(tuple(LandedDie(kind.die, face) for face in faces)))
        attack = attack_of(fight)  # a miss, if there is nothing to borrow
        borrowed = self.rng.choice(self._like(kind) or [attack])
        defending = min(borrowed.defending, kind.defence)
        return defended(fight, attack._replace(lying=borrowed.lying, defence=borrowed.defence, defending=defending))

    def _like(self, kind: AttackKind) -> list[Attack]:
        """The same fighter's attacks that are nearest to this kind."""

        def distance(other: AttackKind) -> int:
            return abs(other.dice - kind.dice) + abs(other.defence - kind.defence) + 2 * (other.way != kind.way)

        if kind not in self._likest:
            found = self._likest[kind] = []
            for other in sorted((each for each in self.thrown if each.attacker == kind.attacker), key=distance):
                if len(found) < ENOUGH:
                    found += self.thrown[other]
        return self._likest[kind]
