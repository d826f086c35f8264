"""Pages measured in millimetres from their top-left corner, with text that stays text."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, cast

import matplotlib.text
import shapely
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from matplotlib.path import Path

from diedrop.box import Box
from diedrop.errors import DiedropError
from diedrop.render.drawing import INK, SMALLEST, Align, Drawing, Shape, Words, placed
from diedrop.render.fitting import Text, fit
from diedrop.render.fonts import family_with, font_for, measure

INCH = 25.4
POINTS = 72 / INCH  # in a millimetre
PAPERS = {"A4": (210.0, 297.0), "Letter": (215.9, 279.4), "A3": (297.0, 420.0), "Legal": (215.9, 355.6)}


def paper_named(name: str) -> tuple[float, float]:
    for known, size in PAPERS.items():
        if known.lower() == name.strip().lower():
            return size
    raise DiedropError(f"there is no paper called {name!r}; use one of {', '.join(PAPERS)}")


class Lettering(Artist):
    """Lines of text sized in the units of the drawing. One artist holds them all, as a sheet can have thousands."""

    def __init__(self, axes: Axes, words: Iterable[Words] = ()) -> None:
        super().__init__()
        self.words = list(words)
        self.set_zorder(5)
        axes.add_artist(self)

    def draw(self, renderer: RendererBase) -> None:
        transform = self.get_transform()
        across = transform.transform((1, 0))[0] - transform.transform((0, 0))[0]
        points = across / cast(float, renderer.points_to_pixels(1.0))
        pen = matplotlib.text.Text(transform=transform, rotation_mode="anchor", parse_math=False)
        pen.set_figure(self.figure)
        pen.set_clip_box(self.get_clip_box())
        for x, y, text, size, bold, align, colour, upward in self.words:
            pen.set_fontproperties(font_for(text, bold))
            pen.set_fontsize(math.floor(size * points * 4) / 4)  # matplotlib looks up its fonts anew for each size
            pen.set_text(text)
            pen.set_position((x, y))
            pen.set_rotation(90 if upward else 0)
            pen.set_horizontalalignment(align)
            pen.set_color(colour)
            pen.draw(renderer)


def draw_shapes(axes: Axes, shapes: Sequence[Shape], scale: float = 1) -> None:
    """`scale` is how large the axes show a millimetre."""
    collection = PathCollection(
        [_path(each.outline.shape) for each in shapes],
        facecolors=[each.fill or "none" for each in shapes],
        edgecolors=[each.edge or "none" for each in shapes],
        linewidths=[each.width * scale * POINTS for each in shapes],
        joinstyle="round",
        snap=False,
    )
    axes.add_collection(collection, autolim=False)


def _path(shape: shapely.Polygon) -> Path:
    edges = [Path(shapely.get_coordinates(edge), closed=True) for edge in (shape.exterior, *shape.interiors)]
    return Path.make_compound_path(*edges) if edges[1:] else edges[0]


class Page:
    """A page at true scale. `axes` takes any matplotlib drawing, in millimetres with y down."""

    def __init__(self, size: tuple[float, float] = PAPERS["A4"]) -> None:
        self.width, self.height = size
        self.figure = Figure(figsize=(self.width / INCH, self.height / INCH), facecolor="white")
        self.figure.set_layout_engine("none")
        self.axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, self.width), ylim=(self.height, 0))
        self.axes.set_axis_off()
        self.lettering = Lettering(self.axes)

    def text(
        self, x: float, y: float, text: str, size: float, bold: bool = False, align: Align = "left", colour: str = INK
    ) -> None:
        """One line, with its baseline at y."""
        self.lettering.words.append(Words(x, y, text, size, bold, align, colour))

    def draw(self, drawing: Drawing) -> None:
        draw_shapes(self.axes, drawing.shapes)
        self.lettering.words += drawing.words

    @property
    def missing(self) -> set[str]:
        """The characters on the page that no font on this computer can draw."""
        letterings = self.figure.findobj(Lettering)
        characters = {character for lettering in letterings for line in lettering.words for character in line.text}
        return {character for character in characters if character.isprintable() and not family_with(character)}

    def window(self, place: Box, view: Box) -> Axes:
        """Axes at `place` on the page, under what else is on it, that show `view` of some drawing and clip the rest."""
        bottom = self.height - place.y - place.height
        shares = (place.x / self.width, bottom / self.height, place.width / self.width, place.height / self.height)
        axes = self.figure.add_axes(shares, xlim=(view.x, view.right), ylim=(view.bottom, view.y))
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
        self.lettering.words += placed(lines, box, align, top, colour)
        return lines[-1].bottom if lines else 0.0

    def box(self, box: Box, fill: str = "none", edge: str = INK, line: float = 0.3, radius: float = 0.0) -> None:
        style: dict[str, Any] = {"facecolor": fill, "edgecolor": edge, "linewidth": line * POINTS}
        rounding = f"round,pad=0,rounding_size={radius}"
        self.axes.add_artist(FancyBboxPatch((box.x, box.y), box.width, box.height, rounding, **style))

    def line(self, *points: tuple[float, float], colour: str = INK, line: float = 0.3) -> None:
        self.axes.add_artist(LineCollection([points], colors=colour, linewidths=line * POINTS))
