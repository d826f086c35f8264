"""`diedrop aim`: where to drop the dice."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from diedrop.cli import options
from diedrop.cli.batch import check_combat, check_plot, learn_tables, set_words
from diedrop.cli.output import progress, say, show_assumptions, show_json, show_table

if TYPE_CHECKING:
    from diedrop.lab.aim import AimMap
    from diedrop.lab.results import Simulation

SHOWN = 7, 9  # aims across and down in the printed map


@dataclass
class UndefendedByDefault(options.AttackOptions):
    defence: options.Defence = 0


@options.grouped
def command(
    grid: options.GridName,
    attack: UndefendedByDefault,
    table: options.TableOptions,
    run: options.RunOptions,
    throws: Annotated[
        int, Option("--throws", min=1, metavar="N", help="Throws for the map, and again to check each aim.")
    ] = 20_000,
) -> None:
    """Map the mean damage by aim point, and find the best aim.

    It is held against your usual one, which --aim gives.
    """
    from diedrop.lab.aim import aim_map, map_throws
    from diedrop.lab.plan import plans_for
    from diedrop.lab.simulate import simulate_all
    from diedrop.lab.statistics import seed_or_drawn

    plan = plans_for(grid, **vars(attack), **vars(table))[0].model
    check_combat(plan)
    check_plot(run.plot, [plan.grid])
    seed = seed_or_drawn(run.seed)
    learn_tables([plan.defender] if plan.defended else [])
    with progress(map_throws(throws) + 2 * throws) as advance:
        aims = aim_map(plan, throws, workers=run.workers, cluster=run.cluster, advance=advance, seed=seed + 1)
        # The map's highest point owes something to luck, so it is thrown at afresh.
        usual, best = simulate_all([plan, plan.but(aim=aims.best)], throws, seed, run.workers, run.cluster, advance)

    blur = f", blurred as by a wobble of {aims.wobble:g} mm" if aims.wobble != plan.wobble else ""
    assumptions = [
        *set_words(table.set),
        f"The map comes from {map_throws(throws):,} throws spread over the tray{blur}."
        f" The two aims are then each checked with {throws:,} fresh ones.",
        *plan.assumptions_for("each aim"),
    ]
    if run.as_json:
        head = {"grid": plan.grid.name, "throws": throws, "seed": seed, "best": _aim(best), "usual": _aim(usual)}
        show_json(head | {"gain": best.change.as_difference(), "map": _map(aims), "assumptions": assumptions})
    else:
        _show(aims, best, usual)
        show_assumptions(assumptions)
    if run.plot:
        from diedrop.render.batch_plots import plot_aims

        plot_aims(aims, best, usual, assumptions, run.plot)


def _cell(simulation: Simulation) -> str | None:
    plan = simulation.plan
    index = int(plan.grid.locate(*plan.point, plan.table.die_size))
    return plan.grid.cells[index].name if index >= 0 else None


def _aim(simulation: Simulation) -> dict[str, Any]:
    (x, y), tally = simulation.plan.point, simulation.tally
    figures = {"damage": tally.damage.as_json(), "self_damage": tally.self_damage.as_json()}
    return {"x": x, "y": y, "cell": _cell(simulation)} | figures | tally.hit_rate.keyed("hit_rate")


def _map(aims: AimMap) -> dict[str, Any]:
    """Every other aim each way, which is still finer than any hand."""
    squares = {"damage": aims.value, "margin": aims.margin}
    edges = {"x": aims.x[::2].round(2), "y": aims.y[::2].round(2)}
    return edges | {name: values[::2, ::2].round(3) for name, values in squares.items()}


def _show(aims: AimMap, best: Simulation, usual: Simulation) -> None:
    from diedrop.lab.statistics import verdict

    say(f"{best.plan.grid.name}: mean damage by aim, seed {best.seed}\n", style="bold")
    both = best, usual
    columns = {
        "Aim": ["Best", "Usual"],
        "X,Y": ["{:.0f},{:.0f}".format(*each.plan.point) for each in both],
        "Cell": [_cell(each) or "" for each in both],
        "Mean damage": [f"{each.damage}" for each in both],
        "Hit rate": [f"{each.tally.hit_rate:.1%}" for each in both],
    }
    if any(each.tally.self_damage.value for each in both):
        columns["Self-damage"] = [f"{each.tally.self_damage}" for each in both]
    show_table("", list(columns), zip(*columns.values(), strict=True), left=(0, 1, 2))
    say(f"The best aim less the usual one: {best.change:+.2f}, {verdict(best.change, 'a real gain', 'a loss')}.\n")
    sheet = zip(best.plan.grid.sheet, SHOWN, strict=True)
    across, down = ([round(side * (place + 0.5) / count) for place in range(count)] for side, count in sheet)
    rows = [(f"{y}", *(f"{aims.at(x, y).value:.1f}" for x in across)) for y in down]
    show_table(f"The map (each within ± {aims.margin.max():.1f})", ["Y \\ X", *map(str, across)], rows)
