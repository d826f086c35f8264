"""Where to drop the dice."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from diedrop.api.checks import check_combat, check_plot, set_words
from diedrop.api.learning import learn_tables
from diedrop.api.options import File, Progress, Source, no_progress, no_report, path_of, plain, protected
from diedrop.arguments import checked_arguments
from diedrop.lab.aim import AimMap, aim_map, map_throws
from diedrop.lab.plan import Point, plans_for
from diedrop.lab.results import Simulation
from diedrop.lab.simulate import simulate_all
from diedrop.lab.statistics import Estimate, seed_or_drawn
from diedrop.lab.variants import Settings, as_typed


@dataclass(frozen=True, eq=False, repr=False)
class AimResult:
    map: AimMap
    best: Simulation  # fresh throws at the map's highest point
    usual: Simulation
    assumptions: list[str]

    def __repr__(self) -> str:
        return f"<Aim on {self.best.plan.grid.name}: best at {self.point}, which gains {self.gain:+.2f}>"

    @property
    def point(self) -> Point:
        return self.best.plan.point

    @property
    def gain(self) -> Estimate:
        """The best aim's mean damage less the usual one's, each net of the harm to the attacker."""
        return self.best.change - (self.best.tally.self_damage - self.usual.tally.self_damage)

    def as_json(self) -> dict[str, Any]:
        """What `diedrop aim --json` prints."""
        head = {"grid": self.best.plan.grid.name, "throws": self.best.throws, "seed": self.best.seed}
        aims = {"best": _aim(self.best), "usual": _aim(self.usual), "gain": self.gain.as_difference()}
        return plain(head | aims | {"map": _map(self.map), "assumptions": self.assumptions})


@checked_arguments
def aim(
    grid: Source,
    throws: int = 20_000,
    *,
    defence: int = 0,
    set: Settings = None,
    seed: int | None = None,
    workers: int | None = 1,
    cluster: str | None = None,
    plot: File | None = None,
    force: bool = False,
    progress: Progress = no_progress,
    report: Callable[[AimResult], object] = no_report,
    **options: Any,
) -> AimResult:
    """Map the mean damage by aim point and find the best aim, as `diedrop aim` does.

    Args:
        grid: A weapon, by name or path or as a `Grid`.
        throws: For the map, and again to check each of the two aims.
        defence: Defence dice.
        set: Settings to change, as `{"gutter": 10}` or `["gutter=10"]`.
        seed: Repeats a run exactly. Without it, one is drawn and given in the result.
        workers: Processes to use; None is one for each core.
        cluster: The address of a Dask scheduler to run on.
        plot: A PNG, SVG or PDF file to draw the result in.
        force: Replace a file that diedrop did not write.
        progress: `progress(total, unit)` gives a context, and that a function to call with each amount done.
        report: It is called with the result, before any file is written.
        options: Those of `simulate`. Here `aim` is the usual aim, which the best is held against.

    Returns:
        A result with the best `point`, its `gain`, the batches `best` and `usual`, the `map`, and `as_json()`.

    >>> result = diedrop.aim("longsword", 1000, attack=3, aim="A1", seed=1)
    >>> result.gain.low > 0
    True
    """
    sets, path = as_typed(set), path_of(plot)
    plan = plans_for(grid, defence=defence, set=sets, vary=None, **options)[0].model
    check_combat(plan)
    seed = seed_or_drawn(seed)
    with protected(force):
        check_plot(path, [plan.grid])
        learn_tables([plan.defender] if plan.defended else [], progress)
        with progress(map_throws(throws) + 2 * throws, "throws") as advance:
            aims = aim_map(plan, throws, workers=workers, cluster=cluster, advance=advance, seed=seed + 1)
            # The map's highest point owes something to luck, so it is thrown at afresh.
            usual, best = simulate_all([plan, plan.but(aim=aims.best)], throws, seed, workers, cluster, advance)
        blur = f", blurred as by a wobble of {aims.wobble:g} mm" if aims.wobble != plan.wobble else ""
        assumptions = [
            *set_words(sets),
            f"The map comes from {map_throws(throws):,} throws spread over the tray{blur}."
            " Harm to the attacker counts against an aim, on the map and in the gain."
            f" The two aims are then each checked with {throws:,} fresh ones.",
            *plan.assumptions_for("each aim"),
        ]
        result = AimResult(aims, best, usual, assumptions)
        report(result)
        if path:
            from diedrop.render.batch_plots import plot_aims

            plot_aims(aims, best, usual, assumptions, path)
    return result


def aimed_cell(simulation: Simulation) -> str | None:
    plan = simulation.plan
    index = int(plan.grid.locate(*plan.point, plan.table.die_size))
    return plan.grid.cells[index].name if index >= 0 else None


def _aim(simulation: Simulation) -> dict[str, Any]:
    (x, y), tally = simulation.plan.point, simulation.tally
    figures = {"damage": tally.damage.as_json(), "self_damage": tally.self_damage.as_json()}
    return {"x": x, "y": y, "cell": aimed_cell(simulation)} | figures | tally.hit_rate.keyed("hit_rate")


def _map(aims: AimMap) -> dict[str, Any]:
    """Every other aim each way, which is still finer than any hand."""
    squares = {"damage": aims.value, "margin": aims.margin}
    edges = {"x": aims.x[::2].round(2), "y": aims.y[::2].round(2)}
    return edges | {name: values[::2, ::2].round(3) for name, values in squares.items()}
