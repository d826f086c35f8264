"""`diedrop aim`: where to drop the dice."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from diedrop import defaults
from diedrop.cli import options
from diedrop.cli.batch import check_combat, check_plot, plan_for, set_words
from diedrop.cli.output import progress, say, show_assumptions, show_json, show_table

if TYPE_CHECKING:
    from diedrop.lab.aim import AimMap
    from diedrop.lab.results import Simulation

SHOWN = 7, 9  # aims across and down in the printed map


def command(
    grid: options.GridName,
    throws: Annotated[
        int, Option("--throws", min=1, metavar="N", help="Throws for the map, and again to check each aim.")
    ] = 20_000,
    attack: options.Attack = defaults.ATTACK,
    defence: options.Defence = 0,
    die: options.DieKind = "d6",
    defence_die: options.DefenceDie = "d6",
    defence_style: options.DefenceStyle = defaults.DEFENCE_STYLE,
    aim: Annotated[
        str | None,
        Option("--aim", metavar="X,Y|CELL", help="Your usual aim, to hold against the best; by default the middle."),
    ] = None,
    wobble: options.Wobble = defaults.WOBBLE,
    armour: options.Armour = 0,
    minion: options.Minion = False,
    table: options.TableFile = None,
    surface: options.Surface = None,
    sets: options.Set = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    as_json: options.Json = False,
    plot: options.Plot = None,
) -> None:
    """Map the mean damage by aim point, and find the best aim."""
    from diedrop.lab.aim import aim_map, map_throws
    from diedrop.lab.settings import variants
    from diedrop.lab.simulate import simulate_all
    from diedrop.lab.statistics import seed_or_drawn

    dice = {"attack": attack, "defence": defence, "die": die, "defence_die": defence_die}
    others = {"defence_style": defence_style, "aim": aim, "wobble": wobble, "armour": armour, "minion": minion}
    plan = variants(plan_for(grid, table, surface, **dice, **others), sets)[0].model
    check_combat(plan)
    check_plot(plot, [plan.grid])
    seed = seed_or_drawn(seed)
    with progress(map_throws(throws) + 2 * throws) as advance:
        aims = aim_map(plan, throws, workers=workers, cluster=cluster, advance=advance, seed=seed + 1)
        # The map's highest point owes something to luck, so it is thrown at afresh.
        usual, best = simulate_all([plan, plan.but(aim=aims.best)], throws, seed, workers, cluster, advance)

    blur = f", blurred as by a wobble of {aims.wobble:g} mm" * (aims.wobble != plan.wobble)
    assumptions = [
        *set_words(sets),
        f"The map comes from {map_throws(throws):,} throws spread over the tray{blur}."
        f" The two aims are then each checked with {throws:,} fresh ones.",
        *plan.assumptions_for("each aim"),
    ]
    if as_json:
        head = {"grid": plan.grid.name, "throws": throws, "seed": seed, "best": _aim(best), "usual": _aim(usual)}
        show_json(head | {"gain": best.change.as_difference(), "map": _map(aims), "assumptions": assumptions})
    else:
        _show(aims, best, usual)
        show_assumptions(assumptions)
    if plot:
        from diedrop.render.batches import plot_aims

        plot_aims(aims, best, usual, assumptions, plot)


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
    hazards = any(each.tally.self_damage.value for each in (best, usual))
    rows = [
        (
            name,
            "{:.0f},{:.0f}".format(*each.plan.point),
            _cell(each) or "",
            f"{each.damage}",
            f"{each.tally.hit_rate:.1%}",
        )
        + (f"{each.tally.self_damage}",) * hazards
        for name, each in (("Best", best), ("Usual", usual))
    ]
    show_table("", ["Aim", "X,Y", "Cell", "Mean damage", "Hit rate", *["Self-damage"] * hazards], rows, left=(0, 1, 2))
    say(f"The best aim less the usual one: {best.change:+.2f}, {verdict(best.change, 'a real gain', 'a loss')}.\n")
    sheet = zip(best.plan.grid.sheet, SHOWN, strict=True)
    across, down = ([round(side * (place + 0.5) / count) for place in range(count)] for side, count in sheet)
    rows = [(f"{y}", *(f"{aims.at(x, y).value:.1f}" for x in across)) for y in down]
    show_table(f"The map (each within ± {aims.margin.max():.1f})", ["Y \\ X", *map(str, across)], rows)
