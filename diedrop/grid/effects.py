"""What techniques and statuses do beside plain damage. Each is one entry here, which says how it applies and is told.

The resolver, the labels, the log, the designer's form and the bots all go through these tables. An effect is weighed
by applying it, so a new one needs its entry, its key in `parts.py`, and a line in the manual.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from diedrop.grid.formula import WORDS

if TYPE_CHECKING:
    from diedrop.grid.parts import Status, Technique

Ints = NDArray[np.signedinteger[Any]]


class Blow(NamedTuple):
    """What some attacks do to the two fighters, with an entry for each attack."""

    damage: Ints  # before armour
    armour: Ints  # the target's, as far as it counts
    self_damage: Ints
    healed: Ints

    @property
    def gain(self) -> Ints:
        """How many hit points better off the attacker is against the target, if the damage passes the armour."""
        return self.damage - self.armour - self.self_damage + self.healed


@dataclass(frozen=True)
class Effect:
    """A technique's key that holds a formula."""

    key: str
    meaning: str
    hint: str  # in its empty field in the designer
    apply: Callable[[Blow, Ints], Blow]
    combine: np.ufunc = np.add  # of the amounts of the cells that fire together
    instead: str = ""  # what someone who gives a negative amount is after


EFFECTS = (
    Effect(
        "heal",
        "hit points that the attacker regains",
        "Hit points regained",
        lambda blow, amount: blow._replace(healed=blow.healed + amount),
        instead="to hurt the attacker, use `recoil`",
    ),
    Effect(
        "recoil",
        "hit points that the attacker loses, whatever their armour",
        "Hit points lost",
        lambda blow, amount: blow._replace(self_damage=blow.self_damage + amount),
        instead="to give the attacker hit points, use `heal`",
    ),
    Effect(
        "pierce",
        "points of the target's armour that the attack ignores",
        "Armour ignored",
        lambda blow, amount: blow._replace(armour=np.maximum(blow.armour - amount, 0)),
        combine=np.maximum,
        instead="give the points of armour to ignore, with no minus",
    ),
)


class StatusUse(NamedTuple):
    """A technique's key that holds statuses."""

    key: str
    title: str


STATUS_USES = (
    StatusUse("status", "Status"),
    StatusUse("gain", "The attacker gains"),
    StatusUse("needs", "Fires only while"),
    StatusUse("unless", "Cannot fire while"),
)


class StatusChange(NamedTuple):
    """A status's key: a number that it adds to something of its bearer's."""

    key: str
    title: str
    told: Callable[[int], str]


def _dice(kind: str = "") -> Callable[[int], str]:
    def told(amount: int) -> str:
        return f"{abs(amount)} {kind}{'die' if abs(amount) == 1 else 'dice'} {'fewer' if amount < 0 else 'more'}"

    return told


def _signed(what: str) -> Callable[[int], str]:
    return lambda amount: f"{amount:+} {what}".replace("-", "−")


STATUS_CHANGES = (
    StatusChange("dice", "Dice in pool", _dice()),
    StatusChange("hp", "Hit points a round", _signed("hp a round")),
    StatusChange("initiative", "Initiative dice", _dice("initiative ")),
    StatusChange("offence", "Offence dice", _dice("offence ")),
    StatusChange("defence", "Defence dice", _dice("defence ")),
    StatusChange("armour", "Armour", _signed("armour")),
    StatusChange("cost", "Cost of own cells", _signed("to costs")),
    StatusChange("damage", "Damage dealt", _signed("damage")),
)


def effect_words(technique: Technique, amounts: Mapping[str, int] | None = None) -> Iterator[str]:
    """Such as "heal 3" and "gain guarded": with its formulas, or else with the `amounts` that they came to."""
    for effect in EFFECTS:
        if formula := getattr(technique, effect.key):
            yield f"{effect.key} {formula if amounts is None else amounts[effect.key]}"
    yield from (f"gain {name}" for name in technique.gain)


def words_in(technique: Technique) -> list[str]:
    """Those of `WORDS` that its formulas use."""
    formulas = technique.damage, *(getattr(technique, effect.key) for effect in EFFECTS)
    return [word for word in WORDS if any(word in str(formula) for formula in formulas)]


def glossary(technique: Technique) -> list[str]:
    """A sentence for each effect that it has, and for each word in its formulas."""
    effects = [effect for effect in EFFECTS if getattr(technique, effect.key)]
    meanings = [f"{effect.key.capitalize()}: {effect.meaning}." for effect in effects]
    return [*(f"{word} is {WORDS[word]}." for word in words_in(technique)), *meanings]


def condition_words(needs: Iterable[str], unless: Iterable[str]) -> str:
    """Such as "only while guarded, not while reloading"."""
    return ", ".join([*(f"only while {name}" for name in needs), *(f"not while {name}" for name in unless)])


def change_words(status: Status) -> str:
    """Such as "3 dice fewer, +1 armour". Empty for a status that only opens or bars techniques."""
    return ", ".join(change.told(amount) for change in STATUS_CHANGES if (amount := getattr(status, change.key)))


def status_words(name: str, status: Status) -> str:
    """Such as "prone: 3 dice fewer next round"."""
    changes, span = change_words(status), span_words(status.rounds)
    return f"{name}: {changes} {span}" if changes else f"{name} {span}"


def span_words(rounds: int) -> str:
    return "next round" if rounds == 1 else f"for {rounds} rounds"
