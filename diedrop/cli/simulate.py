"""`diedrop simulate`: a headless batch of whole attacks."""

from __future__ import annotations

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from diedrop import defaults
from diedrop.api.checks import check_output, check_plot, set_words
from diedrop.cli import options
from diedrop.cli.output import show_report
from diedrop.errors import DiedropError

if TYPE_CHECKING:
    from diedrop.lab.plan import Plan
    from diedrop.lab.results import Simulation
    from diedrop.lab.variants import Variant


def command(
    grid: options.GridName,
    table: options.TableOptions,
    run: options.RunOptions,
    throws: options.Throws = defaults.THROWS,
    dice: options.Handful = None,
    varies: options.Vary = None,
    csv: Annotated[Path | None, Option("--csv", metavar="FILE", help="Write a row for each attack.")] = None,
    positions: Annotated[
        bool, Option("--positions", help="With --csv: write a row for each die instead, with where it lies.")
    ] = False,
    **attack: Any,
) -> None:
    """Throw a batch of whole attacks, and report what they deal."""
    from diedrop.cli import reports
    from diedrop.grid import find_grid
    from diedrop.lab.plan import plans_for

    rows = plans_for(grid, vary=varies, dice=dice, **attack, **vars(table))
    check_plot(run.plot_path, (row.model.grid for row in rows))
    check_output(csv, find_grid(grid), table.table, run.plot_path, *(row.model.grid.picture for row in rows))
    if csv and csv.suffix.lower() in defaults.YAML:
        raise DiedropError(f"--csv names the file to write, not a grid such as {csv}; end its name in .csv")
    if positions and not csv:
        raise DiedropError("--positions needs a file to write; add --csv FILE")
    found = _throw(rows, throws, run, csv, positions)

    assumptions = set_words(table.set)
    if varies:
        paired = "Every row starts from the same seed, and is compared with the first throw by throw."
        assumptions.append(f"{paired} In that row ({rows[0].words}):")
    assumptions += found[0].plan.assumptions
    if varies:
        show = partial(reports.show_sweep, [row.values for row in rows], found)
        show_report(run.as_json, partial(_sweep_json, rows, found), show, assumptions)
    else:
        show_report(run.as_json, found[0].as_json, partial(reports.show_simulation, found[0]), assumptions)
    if run.plot_path:
        from diedrop.render.batch_plots import plot_simulation, plot_sweep

        if varies:
            plot_sweep(", ".join(rows[0].values), [row.label for row in rows], found, assumptions, run.plot_path)
        else:
            plot_simulation(found[0], assumptions, run.plot_path)


def _sweep_json(rows: list[Variant[Plan]], found: list[Simulation]) -> dict[str, object]:
    first = found[0]
    head = {"grid": first.plan.grid.name, "throws": first.throws, "seed": first.seed, "vary": list(rows[0].values)}
    body = [
        {"values": row.values, "change": each.change.as_difference()} | each.as_json()
        for row, each in zip(rows, found, strict=True)
    ]
    return head | {"rows": body}


def _throw(
    rows: list[Variant[Plan]], throws: int, run: options.RunOptions, csv: Path | None, positions: bool
) -> list[Simulation]:
    from diedrop.files import replacing
    from diedrop.lab.csv_rows import header
    from diedrop.lab.simulate import simulate_all

    plans = [row.model for row in rows]
    with ExitStack() as stack:
        sink = None
        if csv:
            # Without a byte order mark, Excel does not read it as UTF-8.
            file = stack.enter_context(stack.enter_context(replacing(csv)).open("w", encoding="utf-8-sig", newline=""))
            file.write(header(plans[0], rows[0].values, positions))
            sink = [list(row.values.values()) for row in rows], file.write
        runner = stack.enter_context(run.running(throws * len(rows), f"{plans[0].unit}s", *plans))
        return simulate_all(plans, throws, run.drawn_seed, runner, sink, positions)
