"""Pages measured in millimetres from their top-left corner, with text that stays text."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Literal, cast

import matplotlib.text
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from matplotlib.transforms import Transform

from diedrop.errors import DiedropError
from diedrop.render.fitting import Box, Line, Text, fit
from diedrop.render.fonts import family_with, font_for, measure

INCH = 25.4
POINTS = 72 / INCH  # in a millimetre
INK, PENCIL = "#1d1b19", "#77726b"
PAPERS = {"A4": (210.0, 297.0), "Letter": (215.9, 279.4), "A3": (297.0, 420.0), "Legal": (215.9, 355.6)}
SMALLEST = 1.8  # millimetres: 5 points, the least that an office printer keeps legible
BASELINE = 0.96  # below a line's top, in font sizes

Align = Literal["left", "center", "right"]


def paper_named(name: str) -> tuple[float, float]:
    for known, size in PAPERS.items():
        if known.lower() == name.strip().lower():
            return size
    raise DiedropError(f"there is no paper called {name!r}; use one of {', '.join(PAPERS)}")


class Lettering(Artist):
    """Lines of text sized in the units of the drawing. One artist holds them all, as a sheet can have thousands."""

    def __init__(self, axes: Axes, transform: Transform | None = None) -> None:
        super().__init__()
        self.lines: list[tuple[float, float, str, float, bool, Align, str]] = []
        self.set_zorder(5)
        self.set_transform(transform or axes.transData)
        axes.add_artist(self)

    def text(
        self, x: float, y: float, text: str, size: float, bold: bool = False, align: Align = "left", colour: str = INK
    ) -> None:
        """One line, with its baseline at y."""
        self.lines.append((x, y, text, size, bold, align, colour))

    def place(
        self, lines: Sequence[Line], box: Box, align: Align = "center", top: bool = False, colour: str = INK
    ) -> None:
        """Lines that are already fitted, in the middle of their box or at its top."""
        x = box.x + box.width * {"left": 0, "center": 0.5, "right": 1}[align]
        y = box.y if top or not lines else box.y + (box.height - lines[-1].bottom) / 2
        for line in lines:
            self.text(x, y + line.top + BASELINE * line.size, line.text, line.size, line.bold, align, colour)

    def draw(self, renderer: RendererBase) -> None:
        transform = self.get_transform()
        across, up = transform.transform((1, 0)) - transform.transform((0, 0))
        points = math.hypot(across, up) / cast(float, renderer.points_to_pixels(1.0))
        pen = matplotlib.text.Text(
            transform=transform, rotation=math.degrees(math.atan2(up, across)), rotation_mode="anchor", parse_math=False
        )
        pen.set_figure(self.figure)
        pen.set_clip_box(self.get_clip_box())
        for x, y, text, size, bold, align, colour in self.lines:
            pen.set_fontproperties(font_for(text, bold))
            pen.set_fontsize(math.floor(size * points * 4) / 4)  # matplotlib looks up its fonts anew for each size
            pen.set_text(text)
            pen.set_position((x, y))
            pen.set_horizontalalignment(align)
            pen.set_color(colour)
            pen.draw(renderer)


class Page:
    """A page at true scale. `axes` takes any matplotlib drawing, in millimetres with y down."""

    def __init__(self, size: tuple[float, float] = PAPERS["A4"]) -> None:
        self.width, self.height = size
        self.figure = Figure(figsize=(self.width / INCH, self.height / INCH), facecolor="white")
        self.figure.set_layout_engine("none")
        self.axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, self.width), ylim=(self.height, 0))
        self.axes.set_axis_off()
        self.lettering = Lettering(self.axes)
        self.text = self.lettering.text

    @property
    def missing(self) -> set[str]:
        """The characters on the page that no font on this computer can draw."""
        letterings = self.figure.findobj(Lettering)
        characters = {character for lettering in letterings for line in lettering.lines for character in line[2]}
        return {character for character in characters if character.isprintable() and not family_with(character)}

    def window(self, place: Box, view: Box) -> Axes:
        """Axes at `place` on the page, under what else is on it, that show `view` of some drawing and clip the rest."""
        bottom = self.height - place.y - place.height
        shares = (place.x / self.width, bottom / self.height, place.width / self.width, place.height / self.height)
        axes = self.figure.add_axes(shares, xlim=(view.x, view.x + view.width), ylim=(view.y + view.height, view.y))
        axes.set_axis_off()
        axes.set_zorder(-1)
        return axes

    def write(
        self,
        box: Box,
        texts: Sequence[Text],
        size: float = 4.0,
        align: Align = "left",
        top: bool = True,
        colour: str = INK,
    ) -> float:
        """Paragraphs wrapped into a box, at `size` or as much smaller as they need. Returns the height used."""
        lines = fit(texts, box.width, box.height, measure, size, min(size, SMALLEST))
        self.lettering.place(lines, box, align, top, colour)
        return lines[-1].bottom if lines else 0.0

    def box(self, box: Box, fill: str = "none", edge: str = INK, line: float = 0.3, radius: float = 0.0) -> None:
        style: dict[str, Any] = {"facecolor": fill, "edgecolor": edge, "linewidth": line * POINTS}
        rounding = f"round,pad=0,rounding_size={radius}"
        self.axes.add_artist(FancyBboxPatch((box.x, box.y), box.width, box.height, rounding, **style))

    def line(self, *points: tuple[float, float], colour: str = INK, line: float = 0.3, dashed: bool = False) -> None:
        style = "--" if dashed else "-"
        self.axes.add_artist(LineCollection([points], colors=colour, linewidths=line * POINTS, linestyles=style))

    def ruler(self, x: float, y: float, length: int = 100, transform: Transform | None = None) -> None:
        """A ruler standing on y, 4 mm high, by which to check that the printer kept the scale."""
        transform = transform or self.axes.transData
        ticks = [
            [(x + mm, y), (x + mm, y - (1.9 if mm % 10 == 0 else 1.4 if mm % 5 == 0 else 0.8))]
            for mm in range(length + 1)
        ]
        marks = [[(x, y), (x + length, y)], *ticks]
        self.axes.add_artist(LineCollection(marks, colors=INK, linewidths=0.12 * POINTS, transform=transform, zorder=5))
        numbers = Lettering(self.axes, transform)
        for mm in range(0, length + 1, 10):
            numbers.text(x + mm, y - 2.4, f"{mm} mm" if mm == length else str(mm), 2.0, align="center")
