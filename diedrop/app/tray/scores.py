"""Showing an attack's arithmetic, on the sheet and in a panel."""

from collections.abc import Callable
from functools import partial

from diedrop.app.kit import Action, Column, Point, theme
from diedrop.app.kit.theme import Colour
from diedrop.app.tray.marks import Mark
from diedrop.attack import Outcome, Score, centres
from diedrop.grid import Grid
from diedrop.lab.throwers.defender import scripted

Pick = Callable[[int], object]  # takes a cell's index


def sweep_at(grid: Grid, outcome: Outcome) -> tuple[Point, Point]:
    """The aim and velocity of a sweep at the most dangerous cell, for a defender who throws by key."""
    aim, velocity = scripted(grid, centres(grid)[-1 if outcome.pick is None else outcome.pick], sweep=True)
    return (aim[0], aim[1]), (velocity[0], velocity[1])


def score_marks(outcome: Outcome, pick: Pick | None = None, final: bool = False) -> list[Mark]:
    """Light each cell with attack dice. With `pick`, a click fires one. Once `final`, those that fired stand out."""
    marks = []
    for score in outcome.scores:
        colour, verdict = _standing(score, final)
        contest = score.barred or f"{score.total} {'beats' if score.beats else 'does not beat'} {score.cost}"
        words = f"{verdict}{score.result}\n{contest}" if score.beats else contest
        marks.append(Mark(score.cell, words, colour, _picking(outcome, score, pick)))
    return marks


def list_scores(column: Column, outcome: Outcome, pick: Pick | None = None, final: bool = False) -> None:
    """The same in full, as cards. With `pick`, the keys 1 to 9 fire them too, and Enter fires the best."""
    number = 0
    for score in sorted(outcome.scores, key=lambda score: (not score.beats, -score.damage)):
        colour, verdict = _standing(score, final)
        role = " · hazard" if score.technique.hazard else " · bonus" if score.technique.bonus else ""
        with column.card(edge=colour if score.beats and (score.fires or not final) else None, pad=10) as card:
            card.text(
                verdict + score.title + role,
                theme.STRONG,
                colour,
                gap=2,
            )
            card.note(str(score), theme.TEXT if score.beats else theme.MUTED)
            if action := _picking(outcome, score, pick):
                number += 1
                best = score.cell == outcome.pick
                key = f"{number},enter" if best else str(number)
                card.button(f"Fire {score.title}", action, "primary" if best else "plain", f"Key {number}", key)
            elif pick and score.beats:
                card.note("Fires as well as your choice.")
    if not outcome.scores:
        column.note("No attack die lies on a technique.")


def _standing(score: Score, final: bool) -> tuple[Colour, str]:
    if score.beats and score.technique.hazard:
        return theme.BAD, ""
    if final and score.fires:
        return theme.GOOD, "✓ "
    return (theme.ACCENT if score.beats and not final else theme.MUTED), ""


def _picking(outcome: Outcome, score: Score, pick: Pick | None) -> Action | None:
    """A bonus action fires anyway, so it is offered only when picking it gives nothing up."""
    choices = [each for each in outcome.choices if not each.technique.bonus] or outcome.choices
    return partial(pick, score.cell) if pick and score in choices else None
