"""Where to drop the dice."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from diedrop.api.checks import check_combat, check_plot, set_words
from diedrop.api.options import Source, plain
from diedrop.api.run import Run, batch_function
from diedrop.lab.aim import AimMap, aim_map, map_throws
from diedrop.lab.plan import Point, plans_for
from diedrop.lab.results import Simulation
from diedrop.lab.simulate import simulate_all
from diedrop.lab.statistics import Estimate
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


@batch_function
def aim(
    run: Run, /, grid: Source, throws: int = 20_000, *, defence: int = 0, set: Settings = None, **options: Any
) -> AimResult:
    """Map the mean damage by aim point and find the best aim, as `diedrop aim` does.

    Args:
        grid: A weapon, by name or path or as a `Grid`.
        throws: For the map, and again to check each of the two aims.
        defence: Defence dice.
        set: Settings to change, as `{"gutter": 10}` or `["gutter=10"]`.
        options: Those of `simulate`. Here `aim` is the usual aim, which the best is held against.

    Returns:
        A result with the best `point`, its `gain`, the batches `best` and `usual`, the `map`, and `as_json()`.

    >>> result = diedrop.aim("longsword", 1000, attack=3, aim="A1", seed=1)
    >>> result.gain.low > 0
    True
    """
    plan, seed = plans_for(grid, defence=defence, set=set, vary=None, **options)[0].model, run.drawn_seed
    check_combat(plan)
    check_plot(run.plot_path, [plan.grid])
    with run.running(map_throws(throws) + 2 * throws, "throws", plan) as runner:
        aims = aim_map(plan, throws, seed + 1, runner)
        # The map's highest point owes something to luck, so it is thrown at afresh.
        usual, best = simulate_all([plan, plan.but(aim=aims.best)], throws, seed, runner)
    blur = f", blurred as by a wobble of {aims.wobble:g} mm" if aims.wobble != plan.wobble else ""
    assumptions = [
        *set_words(as_typed(set)),
        f"The map comes from {map_throws(throws):,} throws spread over the tray{blur}."
        " Harm to the attacker counts against an aim, on the map and in the gain."
        f" The two aims are then each checked with {throws:,} fresh ones.",
        *plan.assumptions_for("each aim"),
    ]
    return run.deliver(AimResult(aims, best, usual, assumptions), _plot)


def _plot(result: AimResult, path: Path) -> None:
    from diedrop.render.batch_plots import plot_aims

    plot_aims(result.map, result.best, result.usual, result.assumptions, path)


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
