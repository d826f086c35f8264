"""`diedrop tune`: change a grid's numbers to reach a mean damage."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from diedrop.cli import options
from diedrop.cli.batch import check_combat, check_output, check_plot, learn_tables, set_words
from diedrop.cli.output import note, progress, say, show_assumptions, show_json, show_table

if TYPE_CHECKING:
    from diedrop.lab.tune import Tuning


@options.grouped
def command(
    grid: options.GridName,
    target: Annotated[float, Option("--target-damage", metavar="X", help="The mean damage of an attack to reach.")],
    attack: options.AttackOptions,
    table: options.TableOptions,
    run: options.RunOptions,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="NEW", help="The grid file to write; without it, none is.")
    ] = None,
    tolerance: Annotated[
        float | None, Option("--tolerance", min=0.001, metavar="X", help="How near is near enough; by default 3%.")
    ] = None,
    throws: Annotated[int, Option("--throws", min=100, metavar="N", help="Attacks in each batch.")] = 20_000,
) -> None:
    """Change costs and damage as little as reaches a target."""
    from diedrop.files import text_of
    from diedrop.grid import find_grid, save_grid
    from diedrop.lab.plan import plans_for
    from diedrop.lab.statistics import seed_or_drawn
    from diedrop.lab.tune import MOST_TUNED, tune

    plan, source = plans_for(grid, **vars(attack), **vars(table))[0].model, find_grid(grid)
    text = text_of(source)
    check_combat(plan)
    check_plot(run.plot, [plan.grid])
    check_output(output, source, table.table, run.plot, plan.grid.picture)
    seed = seed_or_drawn(run.seed)
    learn_tables([plan.defender] if plan.defended else [])
    with progress(2 * throws, "attacks") as advance:
        tuning = tune(plan, target, throws, seed, tolerance, run.workers, run.cluster, advance)

    assumptions = [
        *set_words(table.set),
        "A step is 1 on a technique's cost or damage; the search looks for the fewest."
        f" It changes only techniques that deal damage, hazards aside, and at most {MOST_TUNED}.",
        f"The figures after the changes come from {throws:,} fresh attacks.",
        *plan.assumptions,
    ]
    if run.as_json:
        head = {"grid": plan.grid.name, "throws": throws, "seed": seed, "output": output and str(output)}
        show_json(head | _figures(tuning) | {"assumptions": assumptions})
    else:
        _show(tuning, seed)
        show_assumptions(assumptions)
    if output:
        save_grid(tuning.grid, output, like=text)
    note(f"Wrote {output}" if output else "No file was written: add -o NEW.yaml")
    if run.plot:
        from diedrop.render.batch_plots import plot_tuning

        plot_tuning(tuning, assumptions, run.plot)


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
