"""Plots of bot fights and comparisons."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator, PercentFormatter

from diedrop.lab.duel.compare import Comparison, Figures
from diedrop.lab.duel.matches import Record
from diedrop.lab.duel.tune_wins import WinTuning
from diedrop.lab.statistics import share
from diedrop.render.charts import BLUE, RED, chart, clipped, estimates, rows_height

_EDGE = LinearSegmentedColormap.from_list("edge", ["#e0826d", "#ffffff", "#7fa6cc"])
_MARKERS = "os^Dv<>pPX*h"


def plot_duel(names: Sequence[str], record: Record, notes: Sequence[str], path: Path) -> None:
    title = f"{' v '.join(map(clipped, names))}: {record.games:,} fights"
    with chart(path, title, notes, widths=(5, 4.5), height=3.2) as (results, lengths):
        estimates(results, [*names, "Drawn"], [*record.win_rates, share(record.draws, record.games)], ".1%")
        _even(results)
        results.set_title("Fights won")
        lengths.bar(
            list(record.lengths), [count / record.games for count in record.lengths.values()], color=BLUE, alpha=0.55
        )
        lengths.set_title(f"Length of a fight: {record.rounds:.2f} rounds")
        lengths.set_xlabel("Rounds")
        lengths.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        lengths.yaxis.set_major_formatter(PercentFormatter(1))
        lengths.grid(axis="y")


def plot_duel_sweep(
    names: Sequence[str], keys: str, labels: Sequence[str], records: Sequence[Record], notes: Sequence[str], path: Path
) -> None:
    title = f"{' v '.join(map(clipped, names))}, by {keys}"
    with chart(path, title, notes, widths=(5.5, 4), height=rows_height(len(records))) as (scores, lengths):
        estimates(scores, labels, [record.score for record in records], ".1%")
        _even(scores)
        scores.set_title("Fights won by A, with a draw as half")
        estimates(lengths, [""] * len(records), [record.rounds for record in records], ".1f")
        lengths.set_title("Rounds a fight")


def plot_win_tuning(tuning: WinTuning, notes: Sequence[str], path: Path) -> None:
    names, *shares = zip(*tuning.by_opponent, strict=True)
    title = f"{clipped(tuning.grid.name)}, tuned to win {tuning.target:.0%}"
    with chart(path, title, notes, widths=(5, 5), height=rows_height(len(names))) as panels:
        for axes, when, wins in zip(panels, ("before", "after"), shares, strict=True):
            estimates(axes, names, wins, ".1%")
            _even(axes, tuning.target)
            axes.set_title(f"Fights won {when}")


def plot_comparison(found: Comparison, notes: Sequence[str], path: Path) -> None:
    several = len(found.names) > 1
    widths = (4.8, max(3.2, 1.4 + 0.6 * len(found.names)), 5) if several else (4.8, 5)
    with chart(path, ", ".join(found.names), notes, widths, height=4.4) as panels:
        _damage(panels[0], found)
        if several:
            _rates(panels[1], found.wins)
            panels[1].set_title("Row beats column")
        _rates(panels[-1], found.allocations)
        panels[-1].set_title("Row beats column, by allocation")
        panels[-1].set_ylabel(clipped(found.rivals[0]))
        panels[-1].set_xlabel(f"{clipped(found.rivals[1])} (initiative/offence/defence)")


def _even(axes: Axes, share: float = 0.5) -> None:
    axes.axvline(share, color=RED, linewidth=1, linestyle=":", zorder=0)
    axes.set_xlim(0, 1.12)
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1])


def _damage(axes: Axes, found: Comparison) -> None:
    guarded = len(found.damage[0].columns) // 2
    for number, (name, table) in enumerate(zip(found.names, found.damage, strict=True)):
        dice = [int(row.partition("d")[0]) for row in table.rows]
        for column, line in ((0, "-"), (guarded, ":")):
            values, margins = np.array([(row[column].value, row[column].margin) for row in table.figures]).T
            axes.errorbar(
                dice,
                values,
                np.nan_to_num(margins, posinf=0),
                color=colormaps["tab10"](number % 10),
                linestyle=line,
                marker=_MARKERS[number],
                markersize=4,
                label=None if column else f" {clipped(name, 20)}",  # a label that starts with _ would be left out
            )
    axes.set_title(f"Mean damage; dotted, against {found.damage[0].columns[guarded]} dice")
    axes.set_xlabel("Attack dice")
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(axis="y")
    axes.legend(loc="upper left")


def _rates(axes: Axes, table: Figures) -> None:
    axes.imshow([[rate.value for rate in row] for row in table.figures], cmap=_EDGE, vmin=0.2, vmax=0.8, aspect="auto")
    for row, rates in enumerate(table.figures):
        for column, rate in enumerate(rates):
            words = f"{rate:.0%}".replace(" ± ", "\n±") if rate.margin else "–"
            axes.text(column, row, words, ha="center", va="center", size=8.5)
    axes.set_yticks(range(len(table.rows)), [clipped(name, 14) for name in table.rows])
    names = [clipped(name, 14) for name in table.columns]
    axes.set_xticks(range(len(names)), names, rotation=30, ha="right", rotation_mode="anchor")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
