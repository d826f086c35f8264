"""The look that every plot shares."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from diedrop.lab.statistics import Estimate
from diedrop.render.drawing import INK, PENCIL
from diedrop.render.fonts import SHIPPED, font_manager
from diedrop.render.saving import save_figure

BLUE, RED, PALE = "#3f6f9f", "#b8452f", "#c9c4ba"
# Light enough throughout for dark outlines and names to show on it.
HEAT = LinearSegmentedColormap.from_list("heat", ["#ffffff", "#fbeec1", "#f6c56f", "#ee9150", "#dc5c45"])
_STYLE: dict[Any, Any] = {
    "font.size": 9.5,
    "text.parse_math": False,  # users' names may hold dollar signs
    "text.usetex": False,
    "text.color": INK,
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.edgecolor": PENCIL,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e8e4dc",
    "xtick.color": PENCIL,
    "ytick.color": PENCIL,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
}
_LETTERS_AN_INCH = 18  # in the notes under a chart


@contextmanager
def chart(
    path: str | Path, title: str, notes: Sequence[str], widths: Sequence[float] = (7,), height: float = 4.5
) -> Iterator[list[Axes]]:
    """Panels side by side, `widths` inches each, with the assumptions beneath. Saved when the block ends."""
    font_manager()
    with matplotlib.rc_context(_STYLE | {"font.family": list(SHIPPED)}):
        lines = textwrap.wrap(" ".join(notes), int(sum(widths) * _LETTERS_AN_INCH))
        head, foot = 0.5, 0.15 * len(lines) + 0.15
        tall = head + height + foot
        figure = Figure(figsize=(sum(widths), tall), facecolor="white")
        figure.set_layout_engine("constrained", rect=(0.01, foot / tall, 0.98, height / tall), wspace=0.06)
        figure.text(0.012, 1 - 0.12 / tall, clipped(title, int(sum(widths) * 9)), size=13, weight="bold", va="top")
        figure.text(0.012, 0.08 / tall, "\n".join(lines), size=7.5, color=PENCIL, va="bottom")
        yield list(figure.subplots(1, len(widths), squeeze=False, width_ratios=widths)[0])
        save_figure(figure, path)


def clipped(text: str, letters: int = 32) -> str:
    return text if len(text) <= letters else text[: letters - 1] + "…"


def percent(value: float, _: object) -> str:
    """An axis's formatter for shares."""
    return f"{100 * value:g}%"


def rows_height(rows: int) -> float:
    """Inches for a panel of `estimates`."""
    return 1.2 + 0.3 * max(rows, 4)


def estimates(axes: Axes, labels: Sequence[str], figures: Sequence[Estimate], spec: str = ".2f") -> None:
    """A bar for each figure, from the top down, with its interval and its value. A `spec` in % makes the axis so."""
    places = range(len(figures))
    axes.barh(places, [figure.value for figure in figures], height=0.6, color=BLUE, alpha=0.55)
    for place, figure in enumerate(figures):
        low, high = (figure.low, figure.high) if math.isfinite(figure.margin) else (figure.value, figure.value)
        axes.plot([low, high], [place, place], color=INK, linewidth=1.2, marker="|")
        axes.annotate(
            format(figure.value, spec), (max(high, 0), place), (5, 0), textcoords="offset points", va="center"
        )
    axes.set_yticks(places, [clipped(label) for label in labels])
    axes.set_ylim(max(len(figures), 1) - 0.4, -0.6)
    axes.margins(x=0.18)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if spec.endswith("%"):
        axes.xaxis.set_major_formatter(percent)
