"""`diedrop drop`: one drop on a die-drop table, read out or kept as a map."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from diedrop.api.checks import check_output, set_words
from diedrop.cli import options
from diedrop.cli.output import note, show_report, show_table
from diedrop.cli.print import Paper
from diedrop.errors import DiedropError

if TYPE_CHECKING:
    from diedrop.games.drop import DroppedDie

Source = Annotated[str, Argument(metavar="TABLE", help="A die-drop table's file, or a name such as village.")]
Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Keep it as a map (PDF, SVG, PNG) or as Markdown (MD).")
]
Aim = Annotated[str | None, Option("--aim", metavar="X,Y|CELL", help="Where to drop; by default the middle.")]


def command(
    source: Source,
    conditions: options.TableOptions,
    dice: options.Handful = None,
    output: Output = None,
    paper: Paper = None,
    aim: Aim = None,
    seed: options.Seed = None,
    json: options.Json = False,
) -> None:
    """Drop dice on a die-drop table, and keep what fell as a map."""
    from diedrop.grid import find_grid, load_grid
    from diedrop.lab.drop import drop_once
    from diedrop.lab.plan import plans_for
    from diedrop.lab.statistics import seed_or_drawn

    grid = load_grid(source)
    if grid.kind != "table":
        raise DiedropError(f"{grid.name} is a weapon; drop needs a grid with `kind: table`, such as village")
    plan = plans_for(grid, dice=dice, aim=aim, **vars(conditions))[0].model
    check_output(output, find_grid(source), conditions.table, plan.grid.picture)
    drop = drop_once(plan, seed := seed_or_drawn(seed))
    if output:
        from diedrop.render.drop_map import save_drop

        kept = save_drop(drop, output, paper=paper)
        for line in (f"Wrote {', '.join(map(str, kept.files))}.", *kept.notes):
            note(line)
    assumptions = [*set_words(conditions.set), *plan.assumptions[:-1], "A die that leaves the tray is dropped again."]
    rows = [(die.number, die.place, die.reading.text, die.shows) for die in drop.dice]
    show = partial(show_table, f"{plan.grid.name}, seed {seed}", ("No.", "Where", "Reads", "Die"), rows, (1, 2, 3))
    figures = {"grid": plan.grid.name, "seed": seed, "dice": list(map(_as_json, drop.dice))}
    show_report(json, lambda: figures, show, assumptions)


def _as_json(die: DroppedDie) -> dict[str, object]:
    landed = {key: getattr(die.landed, key) for key in ("die", "face", "x", "y", "cell", "out")}
    return {"number": die.number, **landed, "name": die.entry, "text": die.reading.text, "roll": die.reading.roll}
