"""A batch of whole attacks."""

from pathlib import Path
from typing import Any

from diedrop import defaults
from diedrop.api.checks import check_plot
from diedrop.api.options import Source
from diedrop.api.run import Run, batch_function
from diedrop.lab.plan import plans_for
from diedrop.lab.results import Simulation
from diedrop.lab.simulate import simulate_all


@batch_function
def simulate(run: Run, /, grid: Source | dict[str, Any], throws: int = defaults.THROWS, **options: Any) -> Simulation:
    """Throw whole attacks on a weapon, or handfuls on a die-drop table, as `diedrop simulate` does.

    Args:
        grid: By name or path, as a `Grid`, or as the keys of a grid file.
        throws: How many attacks.
        options: `attack`, `defence`, `die`, `dice`, `defence_die`, `defence_style`, `aim`, `wobble`, `speed_error`,
            `armour`, `minion`, `has`, `surface` and `set`, as for the command; `rules`, a dict of house rules; and
            `table`, a path, a `Table` or its keys.

    Returns:
        A result with `damage`, the counts in `tally` and `spread`, and `as_json()`.

    >>> result = diedrop.simulate("longsword", 500, seed=1, attack=8, defence=0)
    >>> 5 < result.damage.value < 8
    True
    """
    plan = plans_for(grid, vary=None, **options)[0].model
    check_plot(run.plot_path, [plan.grid])
    with run.running(throws, f"{plan.unit}s", plan) as runner:
        (found,) = simulate_all([plan], throws, run.drawn_seed, runner)
    return run.deliver(found, _plot)


def _plot(found: Simulation, path: Path) -> None:
    from diedrop.render.batch_plots import plot_simulation

    plot_simulation(found, found.plan.assumptions, path)
