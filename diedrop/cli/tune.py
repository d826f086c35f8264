"""`diedrop tune`: change a grid's numbers to reach a mean damage."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from diedrop import defaults
from diedrop.cli import options
from diedrop.cli.batch import check_combat, check_output, check_plot, plan_for
from diedrop.cli.output import note, progress, say, show_assumptions, show_json, show_table

if TYPE_CHECKING:
    from diedrop.lab.tune import Tuning


def command(
    grid: options.GridName,
    target: Annotated[float, Option("--target-damage", metavar="X", help="The mean damage of an attack to reach.")],
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="NEW", help="The grid file to write; without it, none is.")
    ] = None,
    tolerance: Annotated[
        float | None, Option("--tolerance", min=0.001, metavar="X", help="How near is near enough; by default 3%.")
    ] = None,
    throws: Annotated[int, Option("--throws", min=100, metavar="N", help="Attacks in each batch.")] = 20_000,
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
    seed: options.Seed = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    as_json: options.Json = False,
    plot: options.Plot = None,
) -> None:
    """Change costs and damage as little as reaches a target."""
    from diedrop.files import text_of
    from diedrop.grid import find_grid, save_grid
    from diedrop.lab.statistics import seed_or_drawn
    from diedrop.lab.tune import MOST_TUNED, tune

    dice = {"attack": attack, "defence": defence, "die": die, "defence_die": defence_die}
    others = {"defence_style": defence_style, "aim": aim, "wobble": wobble, "armour": armour, "minion": minion}
    plan, source = plan_for(grid, table, surface, **dice, **others), find_grid(grid)
    text = text_of(source)
    check_combat(plan)
    check_plot(plot, [plan.grid])
    check_output(output, source, table, plot, plan.grid.picture)
    seed = seed_or_drawn(seed)
    with progress(2 * throws, "attacks") as advance:
        tuning = tune(plan, target, throws, seed, tolerance, workers, cluster, advance)

    assumptions = [
        "A step is 1 on a technique's cost or damage; the search looks for the fewest."
        f" It changes only techniques that deal damage, hazards aside, and at most {MOST_TUNED}.",
        f"The figures after the changes come from {throws:,} fresh attacks.",
        *plan.assumptions,
    ]
    if as_json:
        head = {"grid": plan.grid.name, "throws": throws, "seed": seed, "output": output and str(output)}
        show_json(head | _figures(tuning) | {"assumptions": assumptions})
    else:
        _show(tuning, seed)
        show_assumptions(assumptions)
    if output:
        save_grid(tuning.grid, output, like=text)
    note(f"Wrote {output}" if output else "No file was written: add -o NEW.yaml")
    if plot:
        from diedrop.render.batches import plot_tuning

        plot_tuning(tuning, assumptions, plot)


def _figures(tuning: Tuning) -> dict[str, Any]:
    return {
        "target": tuning.target,
        "tolerance": tuning.tolerance,
        "changes": [change._asdict() for change in tuning.changes],
        "before": tuning.before.damage.as_json(),
        "after": tuning.after.damage.as_json(),
        "miss": tuning.miss.as_difference(),
    }


def _show(tuning: Tuning, seed: int) -> None:
    from diedrop.lab.statistics import verdict

    say(
        f"{tuning.grid.name}: a target of {tuning.target:g}, give or take {tuning.tolerance:.2f}, seed {seed}\n", "bold"
    )
    if tuning.changes:
        show_table("", ("Technique", "Number", "Was", "Now"), [change[1:] for change in tuning.changes], left=range(4))
    else:
        say("It is there already, and needs no change.\n")
    rows = [
        (name, f"{tally.damage}", f"{tally.hit_rate:.1%}")
        for name, tally in (("Before", tuning.before), ("After", tuning.after))
    ]
    show_table("", ("", "Mean damage", "Hit rate"), rows)
    say(f"The result less the target: {tuning.miss:+.2f}, {verdict(tuning.miss, 'a little over', 'a little under')}.\n")
