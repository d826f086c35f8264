"""`diedrop simulate`: a headless batch of whole attacks."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from diedrop import defaults
from diedrop.cli import options
from diedrop.cli.batch import check_output, check_plot, plan_for, set_words
from diedrop.cli.output import progress, show_json
from diedrop.errors import DiedropError

if TYPE_CHECKING:
    from diedrop.lab.plan import Plan
    from diedrop.lab.results import Simulation
    from diedrop.lab.settings import Variant


def command(
    grid: options.GridName,
    throws: options.Throws = defaults.THROWS,
    attack: options.Attack = defaults.ATTACK,
    defence: options.Defence = defaults.DEFENCE,
    die: options.DieKind = "d6",
    defence_die: options.DefenceDie = "d6",
    defence_style: options.DefenceStyle = defaults.DEFENCE_STYLE,
    aim: options.Aim = None,
    wobble: options.Wobble = defaults.WOBBLE,
    armour: options.Armour = 0,
    minion: options.Minion = False,
    table: options.TableFile = None,
    surface: options.Surface = None,
    sets: options.Set = None,
    varies: options.Vary = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    as_json: options.Json = False,
    plot: options.Plot = None,
    csv: Annotated[Path | None, Option("--csv", metavar="FILE", help="Write a row for each attack.")] = None,
) -> None:
    """Throw a batch of whole attacks, and report what they deal."""
    from diedrop.cli import reports
    from diedrop.grid import find_grid
    from diedrop.lab.settings import variants
    from diedrop.lab.statistics import seed_or_drawn

    dice = {"attack": attack, "defence": defence, "die": die, "defence_die": defence_die}
    others = {"defence_style": defence_style, "aim": aim, "wobble": wobble, "armour": armour, "minion": minion}
    rows = variants(plan_for(grid, table, surface, **dice, **others), sets, varies)
    check_plot(plot, (row.model.grid for row in rows))
    check_output(csv, find_grid(grid), table, plot, *(row.model.grid.picture for row in rows))
    if csv and csv.suffix.lower() in (".yaml", ".yml"):
        raise DiedropError(f"--csv names the file to write, not a grid such as {csv}; end its name in .csv")
    found = _throw(rows, throws, seed_or_drawn(seed), workers, cluster, csv)

    if not varies:
        assumptions = set_words(sets) + found[0].plan.assumptions
        if as_json:
            show_json(found[0].as_json() | {"assumptions": assumptions})
        else:
            reports.show_simulation(found[0], assumptions)
        if plot:
            from diedrop.render.batches import plot_simulation

            plot_simulation(found[0], assumptions, plot)
        return

    keys = ", ".join(rows[0].values)
    paired = "Every row starts from the same seed, and is compared with the first throw by throw."
    assumptions = [*set_words(sets), f"{paired} In that row ({rows[0].words}):", *found[0].plan.assumptions]
    if as_json:
        head = {"grid": found[0].plan.grid.name, "throws": throws, "seed": found[0].seed, "vary": list(rows[0].values)}
        body = [
            {"values": row.values, "change": each.change.as_difference()} | each.as_json()
            for row, each in zip(rows, found, strict=True)
        ]
        show_json(head | {"rows": body, "assumptions": assumptions})
    else:
        reports.show_sweep([row.values for row in rows], found, assumptions)
    if plot:
        from diedrop.render.batches import plot_sweep

        plot_sweep(keys, [row.label for row in rows], found, assumptions, plot)


def _throw(
    rows: list[Variant[Plan]], throws: int, seed: int, workers: int | None, cluster: str | None, csv: Path | None
) -> list[Simulation]:
    from diedrop.files import replacing
    from diedrop.lab.rows import header
    from diedrop.lab.simulate import simulate_all

    plans = [row.model for row in rows]
    with ExitStack() as stack:
        sink = None
        if csv:
            # Without a byte order mark, Excel does not read it as UTF-8.
            file = stack.enter_context(stack.enter_context(replacing(csv)).open("w", encoding="utf-8-sig", newline=""))
            file.write(header(plans[0], rows[0].values))
            sink = [list(row.values.values()) for row in rows], file.write
        advance = stack.enter_context(progress(throws * len(rows), "attacks" if plans[0].combat else "throws"))
        return simulate_all(plans, throws, seed, workers, cluster, advance, sink)
