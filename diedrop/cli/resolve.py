"""`diedrop resolve`: score dice that fell on real paper."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from typer import Option

from diedrop.cli.options import GridName, Json
from diedrop.cli.output import say, show_json, show_table

if TYPE_CHECKING:
    from diedrop.api.resolve import ReadTable
    from diedrop.attack import Outcome
    from diedrop.grid import Grid

AttackDice = Annotated[
    list[str],
    Option("--attack", metavar="CELL:FACE,...", help="The attack dice, such as C4:6,C3:1. A fumbled die is `out`."),
]
DefenceDice = Annotated[
    list[str] | None, Option("--defence", "--defense", metavar="CELL:FACE,...", help="The defence dice, likewise.")
]
Armour = Annotated[int, Option("--armour", "--armor", metavar="N", help="The target's armour.")]
Minion = Annotated[bool, Option("--minion", help="The target is a minion: every cell that beats its cost fires.")]
Has = Annotated[
    list[str] | None, Option("--has", metavar="STATUS", help="A status that the attacker has. It may be repeated.")
]
Pick = Annotated[str | None, Option("--pick", metavar="CELL", help="The cell to fire; by default the best.")]
DefenceAdds = Annotated[
    str, Option("--defence-adds", "--defense-adds", metavar="face|one", help="What a defence die adds to a cost.")
]
Fumble = Annotated[str, Option("--fumble", metavar="die|throw", help="What is lost when a die leaves the tray.")]
TableDie = Annotated[str | None, Option("--die", metavar="KIND", help="On a die-drop table, the kind of these dice.")]
TableSeed = Annotated[int | None, Option("--seed", min=0, metavar="N", help="On a table, repeat its further rolls.")]


@dataclass
class Terms:
    """The keywords of `diedrop.resolve`."""

    defence: DefenceDice = None
    armour: Armour = 0
    minion: Minion = False
    pick: Pick = None
    has: Has = None
    defence_adds: DefenceAdds = "face"
    fumble: Fumble = "die"
    die: TableDie = None
    seed: TableSeed = None


def command(grid: GridName, attack: AttackDice, terms: Terms, json: Json = False) -> None:
    """Score dice that fell on real paper."""
    from diedrop.api.resolve import ScoredAttack, resolve

    result = resolve(grid, attack, **vars(terms))
    if json:
        show_json(result.as_json())
    elif isinstance(result, ScoredAttack):
        _show(result.grid, result.outcome)
    else:
        _show_readings(result)


def _show(grid: Grid, outcome: Outcome) -> None:
    from diedrop.attack import takes_words
    from diedrop.games.rolls import dice_words

    rows = []
    for score in outcome.scores:
        role = "hazard" if score.technique.hazard else "bonus action" if score.technique.bonus else "at a minion"
        fires = "" if not score.fires else "yes, the pick" if score.cell == outcome.pick else f"yes, {role}"
        rows.append((score.name, score.technique.name, str(score), fires))
    if rows:
        show_table(grid.name, ("Cell", "Technique", "Dice", "Fires"), rows, left=range(4))
    else:
        say("No attack die counts on a technique.")
    say(f"{takes_words('The defender', outcome.damage, outcome.statuses, outcome.blocked)}.", style="bold")
    for remark in outcome.remarks:
        say(remark)
    if dice := len(outcome.riposte_dice):
        say(f"The defender rolled a cell's exact cost, and may riposte with {dice_words(dice)}.")


def _show_readings(table: ReadTable) -> None:
    told = [(*row, f"{text} ({roll})" if roll else text) for *row, text, roll in table.dice]
    show_table(table.grid.name, ("Cell", "Face", "Name", "Text"), told, left=(0, 2, 3))
