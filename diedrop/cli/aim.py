"""`diedrop aim`: where to drop the dice."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from diedrop.cli import options
from diedrop.cli.output import say, show_table

if TYPE_CHECKING:
    from diedrop.api.aim import AimResult

SHOWN = 7, 9  # aims across and down in the printed map


def command(
    grid: options.GridName,
    table: options.TableOptions,
    run: options.RunOptions,
    throws: Annotated[
        int, Option("--throws", min=1, metavar="N", help="Throws for the map, and again to check each aim.")
    ] = 20_000,
    defence: int = 0,
    **attack: Any,
) -> None:
    """Map the mean damage by aim point, and find the best aim.

    It is held against your usual one, which --aim gives.
    """
    from diedrop.api.aim import aim

    aim(grid, throws, defence=defence, **attack, **vars(table), **run.keywords(_show))


def _show(result: AimResult) -> None:
    from diedrop.api.aim import aimed_cell
    from diedrop.lab.statistics import verdict

    aims, best, usual = result.map, result.best, result.usual
    say(f"{best.plan.grid.name}: mean damage by aim, seed {best.seed}\n", style="bold")
    both = best, usual
    columns = {
        "Aim": ["Best", "Usual"],
        "X,Y": ["{:.0f},{:.0f}".format(*each.plan.point) for each in both],
        "Cell": [aimed_cell(each) or "" for each in both],
        "Mean damage": [f"{each.damage}" for each in both],
        "Hit rate": [f"{each.tally.hit_rate:.1%}" for each in both],
    }
    if any(each.tally.self_damage.value for each in both):
        columns["Self-damage"] = [f"{each.tally.self_damage}" for each in both]
    show_table("", list(columns), zip(*columns.values(), strict=True), left=(0, 1, 2))
    say(f"The best aim less the usual one: {result.gain:+.2f}, {verdict(result.gain, 'a real gain', 'a loss')}.\n")
    sheet = zip(best.plan.grid.sheet, SHOWN, strict=True)
    across, down = ([round(side * (place + 0.5) / count) for place in range(count)] for side, count in sheet)
    rows = [(f"{y}", *(f"{aims.at(x, y).value:.1f}" for x in across)) for y in down]
    show_table(f"The map (each within ± {aims.margin.max():.1f})", ["Y \\ X", *map(str, across)], rows)
