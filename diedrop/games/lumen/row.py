"""A row of cards and their dice: dealing, rerolls and scores. Play and the odds both go through this."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from diedrop.games.legal import need

DIE = "d3-1"
BEST = 2


@dataclass(frozen=True)
class Row:
    """Cards are known by their place, from 0 at the left."""

    skills: tuple[int | None, ...]  # for each card that is a Tactic, the place of its Skill
    specialities: frozenset[int] = frozenset()  # the places that have yet to use their reroll
    free_rerolls: int = 0
    dice: tuple[int, ...] = ()
    any_rerolled: bool = False

    def __post_init__(self) -> None:
        for place, skill in enumerate(self.skills):
            need(skill is None or 0 <= skill < place, "a Tactic comes after its Skill")

    @property
    def places(self) -> range:
        return range(len(self.skills))

    @property
    def scores(self) -> tuple[int, ...]:
        """A Tactic scores 0, whatever its die, unless its Skill has a 2."""
        return tuple(
            die if skill is None or self.dice[skill] == BEST else 0
            for die, skill in zip(self.dice, self.skills, strict=True)
        )

    def dealt(self, faces: Iterable[int]) -> Row:
        return replace(self, dice=tuple(sorted(faces, reverse=True)))

    def swapped(self, place: int, other: int) -> Row:
        """A specialist Skill takes a lower die, which it is about to reroll."""
        need(place in self.specialities and place in self.skills, "only a specialist Skill with its Tactic swaps dice")
        need(not self.any_rerolled, "dice are swapped before any is rerolled")
        need(place < other < len(self.dice), "a Skill swaps dice with a card to its right")
        need(self.dice[other] < self.dice[place], "a Skill swaps its die only for a lower one")
        dice = list(self.dice)
        dice[place], dice[other] = dice[other], dice[place]
        return replace(self, dice=tuple(dice))

    def lifted(self, place: int, free: bool) -> Row:
        """Pay for the reroll of one die."""
        need(place in self.places, "there is no card in that place")
        if free:
            need(self.free_rerolls, "a free reroll must be earned on the action before, and is used once")
            return replace(self, free_rerolls=self.free_rerolls - 1, any_rerolled=True)
        need(place in self.specialities, "only a speciality's die is rerolled, and only once")
        return replace(self, specialities=self.specialities - {place}, any_rerolled=True)

    def showing(self, place: int, face: int) -> Row:
        """The new result stands, and the other dice stay where they are."""
        return replace(self, dice=(*self.dice[:place], face, *self.dice[place + 1 :]))
