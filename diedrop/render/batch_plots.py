"""Plots of batches: where the dice land and what they deal."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, MaxNLocator

from diedrop.lab.aim import AimMap
from diedrop.lab.plan import Plan, Point
from diedrop.lab.results import Simulation
from diedrop.lab.statistics import share
from diedrop.lab.tally import Tally, techniques_of
from diedrop.lab.tune import Tuning
from diedrop.render.charts import BLUE, HEAT, PALE, RED, chart, estimates, percent, rows_height
from diedrop.render.drawing import INK, PENCIL
from diedrop.render.sheet import outline_grid

_MOST_ENTRIES = 16


def plot_simulation(simulation: Simulation, notes: list[str], path: str | Path) -> None:
    plan = simulation.plan
    title = f"{plan.grid.name}: {simulation.count}, seed {simulation.seed}"
    with chart(path, title, notes, (5, 5.5), 5.4) as (sheet, figures):
        _draw_landings(sheet, simulation)
        if plan.combat:
            _draw_damage(figures, simulation.tally)
        else:
            _draw_entries(figures, simulation)


def plot_sweep(
    keys: str, labels: Sequence[str], rows: Sequence[Simulation], notes: list[str], path: str | Path
) -> None:
    """Figures side by side, with a bar for each row of a sweep."""
    first = rows[0]
    panels = {"Dice that straddle": ([row.spread.straddle_rate for row in rows], ".1%")}
    if first.plan.combat:
        damage = {"Mean damage": ([row.damage for row in rows], ".2f")}
        panels = damage | {"Attacks that hit": ([row.tally.hit_rate for row in rows], ".1%")} | panels
    else:
        panels["Dice fumbled"] = [row.spread.fumble_rate for row in rows], ".1%"
    title = f"{first.plan.grid.name} by {keys}: {first.count} a row, seed {first.seed}"
    with chart(path, title, notes, (3.5,) * len(panels), rows_height(len(rows))) as axes:
        for panel, (name, (figures, spec)) in zip(axes, panels.items(), strict=True):
            estimates(panel, labels, figures, spec)
            panel.set_title(name)
            panel.tick_params(labelleft=panel is axes[0])
        axes[0].set_ylabel(keys)


def plot_aims(aims: AimMap, best: Simulation, usual: Simulation, notes: list[str], path: str | Path) -> None:
    plan = best.plan
    with chart(path, f"{plan.grid.name}: mean damage by aim", notes, (6,), 6.2) as (axes,):
        image = axes.contourf(
            aims.x,
            aims.y,
            aims.value,
            MaxNLocator(16, steps=[1, 2, 5, 10]).tick_values(min(aims.value.min(), 0), aims.value.max() or 1),
            cmap=HEAT,
        )
        _draw_sheet(axes, plan)
        if not aims.near_best.all():
            axes.contour(aims.x, aims.y, aims.near_best, [0.5], colors=BLUE, linewidths=1, linestyles="dotted")
            axes.plot([], [], ":", color=BLUE, label="within the noise of the best")
        _mark(axes, plan.point, f"best aim: {best.damage}", "D")
        _mark(axes, usual.plan.point, f"usual aim: {usual.damage}", colour=PENCIL)
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.1), ncols=2)
        net = ", less self-damage" if best.tally.self_damage.value or aims.value.min() < 0 else ""
        axes.figure.colorbar(image, label=f"Mean damage{net}", shrink=0.7)


def plot_tuning(tuning: Tuning, notes: list[str], path: str | Path) -> None:
    title = f"{tuning.grid.name}, tuned to deal {tuning.target:g}"
    with chart(path, title, notes, (5, 5), 3.8) as (before, after):
        after.sharex(before)
        after.sharey(before)
        for axes, name, tally in ((before, "Before", tuning.before), (after, "After", tuning.after)):
            _draw_damage(axes, tally)
            axes.set_title(name)


def _draw_sheet(axes: Axes, plan: Plan) -> None:
    """The grid's outlines, over whatever map is on the axes."""
    outline_grid(axes, plan.grid)
    axes.add_patch(Rectangle((0, 0), *plan.grid.sheet, fill=False, edgecolor=PENCIL, linewidth=0.5))
    axes.spines[:].set_visible(True)
    axes.set_xlabel("mm")


def _mark(axes: Axes, point: Point, label: str, marker: str = "o", colour: str = BLUE) -> None:
    """Hollow, and under the names, so that they stay legible."""
    axes.plot(
        *point,
        marker,
        color=colour,
        markersize=10,
        markerfacecolor="none",
        markeredgewidth=1.8,
        label=label,
        zorder=4.5,
    )


def _draw_landings(axes: Axes, simulation: Simulation) -> None:
    plan, spread = simulation.plan, simulation.spread
    left, top, right, bottom = plan.tray.bounds
    square = (right - left) * (bottom - top) / spread.heat.size / 100
    density = spread.heat / spread.dice / square
    image = axes.imshow(density, cmap=HEAT, vmin=0, vmax=density.max() or 1, extent=(left, right, bottom, top))
    _draw_sheet(axes, plan)
    _mark(axes, plan.point, "aim")
    axes.set(xlim=(left, right), ylim=(bottom, top), title="Where the dice first lie")
    axes.legend(loc="upper right", bbox_to_anchor=(1, -0.05), handletextpad=0)
    axes.figure.colorbar(image, label="Share of the dice in each cm²", format=FuncFormatter(percent), shrink=0.7)


def _draw_damage(axes: Axes, tally: Tally) -> None:
    bands = tally.bands(40)
    width = max(high - low + 1 for low, high, _ in bands)
    middles = [high - (width - 1) / 2 for _, high, _ in bands]
    shares = [share(attacks, tally.throws) for _, _, attacks in bands]
    axes.bar(middles[0], shares[0].value, 0.85 * width, color=PALE, label=f"no damage: {shares[0].value:.1%}")
    axes.bar(middles[1:], [each.value for each in shares[1:]], 0.85 * width, color=BLUE)
    axes.vlines(middles, [each.low for each in shares], [each.high for each in shares], color=INK, linewidth=0.8)
    axes.axvline(tally.damage.value, color=RED, linestyle="--", linewidth=1.2, label=f"mean: {tally.damage}")
    axes.set(title="Damage", xlabel="Damage of one attack", ylabel="Share of attacks")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_formatter(percent)
    axes.margins(y=0.2)
    axes.grid(axis="y")
    axes.legend(ncols=2, loc="upper right", frameon=True, edgecolor="none", framealpha=1)


def _draw_entries(axes: Axes, simulation: Simulation) -> None:
    names, _ = techniques_of(simulation.plan.grid)
    entries = zip(names.values(), simulation.spread.shares(simulation.spread.techniques), strict=True)
    likeliest = sorted(entries, key=lambda entry: -entry[1].value)[:_MOST_ENTRIES]
    estimates(axes, [name for name, _ in likeliest], [figure for _, figure in likeliest], ".1%")
    axes.set_title("Share of the dice" + (f" (top {_MOST_ENTRIES})" if len(names) > _MOST_ENTRIES else ""))
