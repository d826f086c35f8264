"""One resolved attack in plain numbers and words."""

from dataclasses import dataclass

from diedrop.attack.wording import harm_words
from diedrop.grid import Technique


@dataclass(frozen=True)
class Score:
    """The attack dice on one technique's cell."""

    cell: int
    name: str
    technique: Technique
    faces: tuple[int, ...]
    cost: int  # with the defence added
    damage: int  # if it fires, before armour
    beats: bool
    fires: bool

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def defence(self) -> int:
        return self.cost - self.technique.cost

    @property
    def contest(self) -> str:
        """Such as "2 + 4 beats 4", or "5 does not beat 7 (4 + 3 defence)"."""
        raised = f" ({self.technique.cost} + {self.defence} defence)" if self.defence else ""
        return f"{' + '.join(map(str, self.faces))} {'beats' if self.beats else 'does not beat'} {self.cost}{raised}"

    @property
    def result(self) -> str:
        """What the cell does if it fires, such as "16 damage, prone"."""
        technique = self.technique
        harm = harm_words(self.damage, filter(None, [technique.status]))
        if harm and technique.hazard:
            harm += " to the attacker"
        return "; ".join(filter(None, (harm, technique.effect))) or "no effect"

    def __str__(self) -> str:
        return f"{self.contest}: {self.result}" if self.beats else self.contest


@dataclass(frozen=True)
class Outcome:
    scores: tuple[Score, ...]  # in the order of the grid's cells
    pick: int | None
    damage: int  # after armour
    self_damage: int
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
        return self._statuses(hazard=False)

    @property
    def self_statuses(self) -> tuple[str, ...]:
        """Those that hazards put on the attacker."""
        return self._statuses(hazard=True)

    @property
    def to_target(self) -> str:
        """What the attack does to the defender, in words; empty for nothing."""
        return harm_words(self.damage, self.statuses, self.blocked)

    def _statuses(self, hazard: bool) -> tuple[str, ...]:
        techniques = (score.technique for score in self.fired)
        return tuple(dict.fromkeys(each.status for each in techniques if each.status and each.hazard == hazard))
