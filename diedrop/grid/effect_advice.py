"""Warnings about effects and statuses that can never work."""

from collections.abc import Iterator

from diedrop.grid.effects import EFFECTS, change_words
from diedrop.grid.formula import Formula
from diedrop.grid.model import Grid
from diedrop.grid.parts import Technique


def effect_warnings(grid: Grid, dice: int, top: int) -> Iterator[str]:
    """For a pool of `dice` dice whose highest face is `top`."""
    placed = list(dict.fromkeys(cell.technique for cell in grid.cells if cell.technique))
    gained = _gained(placed)
    for key, technique in grid.techniques.items():
        trained = [cell.technique.damage for cell in grid.cells if cell.key == key and cell.technique]
        yield from _amounts(technique, trained or [technique.damage], dice, top)
        yield from _conditions(technique, gained, placed)
    techniques = grid.techniques.values()
    for name, status in grid.statuses.items():
        if not any(name in each.named_statuses for each in techniques):
            yield f"The status {name} is never used: no technique has it as its `status` or `gain`"
        elif not change_words(status) and not any(name in (*each.needs, *each.unless) for each in techniques):
            yield f"The status {name} does nothing: it changes no number, and no `needs` or `unless` names it"


def _amounts(technique: Technique, damages: list[Formula], dice: int, top: int) -> Iterator[str]:
    name, amounts = technique.name, {effect.key: getattr(technique, effect.key) for effect in EFFECTS}
    if technique.damage and not any(_can_pass_zero(damage, dice, top) for damage in dict.fromkeys(damages)):
        yield technique.damage_warning
    for key, formula in amounts.items():
        if formula and not _can_pass_zero(formula, dice, top):
            yield f"{name}'s {key} does nothing: {formula} is never more than 0"
    if not any((*damages, *amounts.values(), technique.status, technique.gain, technique.effect)):
        fix = "; its text is read only with `kind: table`" if technique.text else ""
        yield f"{name} does nothing: it has no damage, status or effect{fix}"


def _can_pass_zero(formula: Formula, dice: int, top: int) -> bool:
    """For each number of dice and highest face, it tries the least and the greatest sum."""
    handfuls = ((count, high) for count in range(dice, 0, -1) for high in range(top, 0, -1))
    return any(formula(total, count, high) for count, high in handfuls for total in (count * high, high + count - 1))


def _gained(techniques: list[Technique]) -> set[str]:
    """The statuses that an attacker can come by with this weapon alone."""
    gained: set[str] = set()
    while more := {name for each in techniques if gained.issuperset(each.needs) for name in each.on_attacker} - gained:
        gained |= more
    return gained


def _conditions(technique: Technique, gained: set[str], placed: list[Technique]) -> Iterator[str]:
    for name in technique.needs:
        if name in technique.unless:
            yield f"{technique.name} can never fire: it both needs {name} and is barred by it"
        elif name not in gained:
            if any(name in each.on_attacker for each in placed):
                why = "which only techniques that cannot fire without a status grant"
            elif any(name in each.on_target for each in placed):
                why = "which `status` puts on the target; `gain` puts it on the attacker"
            else:
                why = f"which nothing on this weapon grants; give a technique `gain: {name}`"
            yield f"{technique.name} cannot fire without an enemy's help: it needs {name}, {why}"
