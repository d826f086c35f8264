"""One resolved attack in plain numbers and words."""

from dataclasses import dataclass, field

from diedrop.attack.wording import added_words, attacker_words, harm_words
from diedrop.grid import Technique
from diedrop.grid.effects import effect_words


@dataclass(frozen=True)
class Score:
    """The attack dice on one technique's cell."""

    cell: int
    name: str
    title: str  # as the cell is spoken of, such as "Chop (C4)"
    technique: Technique
    faces: tuple[int, ...]
    cost: int  # with the defence added
    defence: int
    damage: int  # if it fires, before armour
    amounts: dict[str, int] = field(hash=False)  # of its effects, likewise
    barred: str  # why the attacker's statuses keep it from firing, if they do
    beats: bool
    fires: bool

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def contest(self) -> str:
        """Such as "2 + 4 beats 4", "5 does not beat 7 (4 + 3 defence)" or "not while reloading"."""
        if self.barred:
            return self.barred
        raised = f" ({self.cost - self.defence} + {self.defence} defence)" if self.defence else ""
        return f"{' + '.join(map(str, self.faces))} {'beats' if self.beats else 'does not beat'} {self.cost}{raised}"

    @property
    def result(self) -> str:
        """What the cell does if it fires, such as "16 damage, prone"."""
        technique = self.technique
        harm = harm_words(self.damage, technique.status)
        if harm and technique.hazard:
            harm += " to the attacker"
        harm = ", ".join(filter(None, (harm, *effect_words(technique, self.amounts))))
        return "; ".join(filter(None, (harm, technique.effect))) or "no effect"

    def __str__(self) -> str:
        why = f" ({self.technique.deals_nothing})" if self.technique.damage.negative else ""
        return f"{self.contest}: {self.result}{why}" if self.beats else self.contest


@dataclass(frozen=True)
class Outcome:
    scores: tuple[Score, ...]  # in the order of the grid's cells
    pick: int | None
    damage: int  # after armour
    self_damage: int
    healed: int
    added: int  # to the damage, by the attacker's statuses
    blocked: int  # by armour
    riposte_dice: tuple[int, ...]  # which of the defence dice earned a riposte

    @property
    def riposte(self) -> bool:
        return bool(self.riposte_dice)

    @property
    def fired(self) -> tuple[Score, ...]:
        return tuple(score for score in self.scores if score.fires)

    @property
    def choices(self) -> tuple[Score, ...]:
        """The cells that the attacker may pick."""
        return tuple(score for score in self.scores if score.beats and not score.technique.hazard)

    @property
    def statuses(self) -> tuple[str, ...]:
        """Those put on the defender."""
        return tuple(dict.fromkeys(name for score in self.fired for name in score.technique.on_target))

    @property
    def self_statuses(self) -> tuple[str, ...]:
        """Those put on the attacker."""
        return tuple(dict.fromkeys(name for score in self.fired for name in score.technique.on_attacker))

    @property
    def to_target(self) -> str:
        """What the attack does to the defender, in words; empty for nothing."""
        return harm_words(self.damage, self.statuses, self.blocked)

    @property
    def remarks(self) -> list[str]:
        """A sentence each for what the attacker's statuses did to the damage, and for what befalls the attacker."""
        befalls = attacker_words(self.self_damage, self.healed, self.self_statuses)
        return [*added_words(self.added), *([f"The attacker {befalls}."] if befalls else [])]
