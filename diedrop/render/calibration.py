"""The calibration sheet, and the plot of a fit to it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from matplotlib.patches import Circle

from diedrop.box import Box
from diedrop.lab.calibration_rings import BANDS, DROPS, RADII, band_words
from diedrop.lab.statistics import share
from diedrop.physics import SURFACES
from diedrop.render.charts import BLUE, PALE, RED, chart, percent
from diedrop.render.drawing import INK, PENCIL, ruler
from diedrop.render.fitting import Text
from diedrop.render.page import POINTS, Page, paper_named
from diedrop.render.saving import save_pages

if TYPE_CHECKING:
    from diedrop.lab.calibrate import Calibration

_EDGE = 14.0  # mm


def print_rings(path: str | Path, dice: str, height: float, paper: str = "A4") -> None:
    """One page at true scale. `dice` is the handful in words, such as "6 d6"."""
    page = Page(paper_named(paper))
    x, y = page.width / 2, page.height / 2
    for number, radius in reversed(list(enumerate(RADII))):
        fill = "white" if number % 2 else "#ececec"
        page.axes.add_artist(Circle((x, y), radius, facecolor=fill, edgecolor=INK, linewidth=0.4 * POINTS))
    middles = [(inner + outer) / 2 for inner, outer in zip((0, *RADII), (*RADII, RADII[-1] + 14), strict=True)]
    for letter, middle in zip(BANDS, middles, strict=True):
        for side in (-1, 1):
            page.text(x + side * middle, y + 2.5, letter, 7, bold=True, align="center")
    page.line((x - 5, y), (x + 5, y))
    page.line((x, y - 5), (x, y + 5))

    words = [
        Text("Calibrate your table", 1.5, bold=True),
        Text(f"Lay this sheet in the middle of your tray. Drop {dice} together on the cross, from {height:g} mm up."),
        Text(f"Tally each die in the band that holds its centre; one that leaves the tray counts in {BANDS[-1]}."),
        Text(f"Do this {DROPS} times ({2 * DROPS} for a close fit), then give the five totals to diedrop calibrate."),
    ]
    page.write(Box(_EDGE, _EDGE, page.width - 2 * _EDGE, y - RADII[-1] - _EDGE - 3), words, 3.8)
    top, width = y + RADII[-1] + 5, (page.width - 2 * _EDGE) / len(BANDS)
    for number, (letter, reach) in enumerate(zip(BANDS, band_words(), strict=True)):
        box = Box(_EDGE + number * width, top, width, page.height - top - _EDGE - 8)
        page.box(box, edge=PENCIL, line=0.2)
        page.text(box.x + 1.5, top + 4.5, letter, 4, bold=True)
        page.text(box.x + width - 1.5, top + 4.3, reach, 2.6, align="right", colour=PENCIL)
    page.draw(ruler(_EDGE, page.height - _EDGE))
    advice = "Print at actual size (100%): the ruler must be 100 mm."
    page.text(page.width - _EDGE, page.height - _EDGE, advice, 2.5, align="right")
    save_pages([page], path)


def plot_calibration(fit: Calibration, notes: list[str], path: str | Path) -> None:
    total, bounce = sum(fit.counts), fit.bounce
    title = f"Bounce {bounce.value:g} ({bounce.low:g} to {bounce.high:g}), from {total:,} dice"
    with chart(path, title, notes, (5.5, 4.5), 3.8) as (bands, belief):
        counted = [share(count / fit.clumping, total / fit.clumping) for count in fit.counts]
        labels = [f"{letter}\n{reach}".removesuffix(" mm") for letter, reach in zip(BANDS, band_words(), strict=True)]
        bands.bar(labels, [each.value for each in counted], 0.6, color=BLUE, alpha=0.55, label="counted")
        bands.vlines(labels, [each.low for each in counted], [each.high for each in counted], color=INK, linewidth=1)
        bands.plot(labels, fit.expected, "D", color=RED, label="fitted")
        bands.set(title="Share of the dice in each band", xlabel="mm from the cross")
        bands.yaxis.set_major_formatter(percent)
        bands.margins(y=0.2)
        bands.legend(ncols=2, loc="upper left")

        inside = (bounce.low - 1e-9 <= fit.bounces) & (fit.bounces <= bounce.high + 1e-9)
        belief.fill_between(fit.bounces, fit.belief, where=inside, color=BLUE, alpha=0.55, linewidth=0)
        belief.plot(fit.bounces, fit.belief, color=BLUE)
        top = fit.belief.max() * 1.15
        for name, (usual, _) in SURFACES.items():
            belief.vlines(usual, 0, top * 0.92, color=PALE, linestyle="--", zorder=0)
            belief.text(usual, top * 0.94, name, ha="center", color=PENCIL)
        belief.set(title="How likely each bounce is", xlabel="bounce", yticks=[], ylim=(0, top))
        belief.margins(x=0)
