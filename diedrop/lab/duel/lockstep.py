"""Many fights between bots, advanced together so that each bot answers a batch at a time."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from diedrop.games.duel import Event, Fight, apply
from diedrop.games.duel.state import Attack
from diedrop.lab.duel.easy import Easy
from diedrop.lab.duel.hard import Situation

Turn = tuple[str, int, int]  # the phase, who acts, and whose weapon is in the tray


class RollKind(NamedTuple):
    """All that a roll for initiative depends on."""

    die: str
    dice: int


class AttackKind(NamedTuple):
    """All that an attack and its defence depend on."""

    attacker: int
    target: int
    dice: int
    is_riposte: bool
    way: Hashable  # the throw, and what bears on the defender's choice
    defence: int  # dice that the target has left
    to_come: Hashable  # the attacks that they may keep some back for


Kind = RollKind | AttackKind


class Lockstep(ABC):
    """The bots make every choice. Where the throws come from is left to `draw`."""

    def __init__(self, bots: Sequence[Easy]) -> None:
        self.bots = bots
        self._ways: dict[tuple[int, int, Situation], Hashable] = {}

    @abstractmethod
    def draw(self, fight: Fight) -> Fight | None:
        """The fight after the roll, or the attack and defence, that it waits for; None if there is none to be had."""

    def events(self, fights: Sequence[Fight]) -> Sequence[Event]:
        """What happens next in fights that all wait for the same thing."""
        return self.bots[fights[0].actor].choose(fights)

    def moved(self, fight: Fight, event: Event) -> Fight:
        return apply(fight, event)

    def advanced(self, fights: Sequence[Fight]) -> list[Fight]:
        """Each fight when it is over, or can draw no more."""
        stalled: list[Fight] = []
        waiting: dict[Turn, list[Fight]] = defaultdict(list)
        while True:
            for fight in fights:
                while fight.phase in ("initiative", "attack") and (drawn := self.draw(fight)):
                    fight = drawn
                (stalled if fight.phase in ("initiative", "attack", "over") else waiting[turn(fight)]).append(fight)
            if not waiting:
                return stalled
            group = waiting.pop(max(waiting, key=lambda each: len(waiting[each])))
            fights = list(map(self.moved, group, self.events(group)))

    def kind(self, fight: Fight) -> Kind:
        if not (attack := fight.attack):
            return RollKind(fight.setup.characters[fight.actor].pool.die, fight.to_throw)
        situation, target = Situation.of(fight), fight.fighters[attack.target]
        # Many situations call for the same throw, and so are of one kind.
        if (way := self._ways.get(key := (attack.attacker, attack.dice, situation))) is None:
            way = self.bots[attack.attacker].way_to_attack(fight), situation.armour, situation.condition
            self._ways[key] = way
        to_come = fight.waiting not in ((), (attack.target,)) and (fight.waiting, target.hp, *fight.standing)
        return AttackKind(attack.attacker, attack.target, attack.dice, attack.is_riposte, way, target.defence, to_come)


def defended(fight: Fight, attack: Attack) -> Fight:
    """The fight once its attack and the defence have been thrown, and lie so."""
    target = fight.fighters[attack.target]
    fight = fight.with_fighter(attack.target, target._replace(defence=target.defence - attack.defending))
    return fight._replace(phase="pick", attack=attack)


def turn(fight: Fight) -> Turn:
    return fight.phase, fight.actor, fight.attack.attacker if fight.attack else -1
