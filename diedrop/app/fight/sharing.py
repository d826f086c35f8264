"""Sharing out the cells of an attack between the enemy's minions."""

from collections.abc import Callable
from functools import partial

from diedrop.app.kit import Column
from diedrop.attack import Outcome
from diedrop.games.duel import Fight, Fire
from diedrop.games.duel.minions import in_reach
from diedrop.games.duel.scoring import best_sharing


def draw_sharing(column: Column, fight: Fight, scored: Outcome, play: Callable[[Fire], object]) -> None:
    """It starts from the sharing that fells most."""
    memory, seats = column.ui.memory, in_reach(fight)
    if memory.get("shared fight") != fight:
        memory["shared fight"], memory["sharing"] = fight, best_sharing(fight, scored)
    given: dict[str, int] = memory["sharing"]
    column.text("Every cell that beats its cost fires. Each may go to a different minion.")
    minions = {seat: _about(fight, seat) for seat in seats}
    for score in scored.choices:
        label = f"{score.title}: {score.result}"
        if score.damage or score.technique.on_target or score.technique.effect or score.amounts.get("pierce"):
            column.dropdown(label, minions, given.get(score.name, seats[0]), partial(given.__setitem__, score.name))
        else:  # it does nothing to a minion
            column.note(label)
    column.button("Fire them all", partial(play, Fire(given=tuple(given.items()))), "primary", "Enter", "enter")


def _about(fight: Fight, seat: int) -> str:
    name, armour = fight.setup.names[seat], fight.fighters[seat].protection
    return f"{name}, armour {armour}" if armour else name
