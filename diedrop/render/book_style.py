"""The look that a booklet's pages of text share: their margins, headings and dice."""

from __future__ import annotations

import math
from collections.abc import Sequence

import shapely

from diedrop.box import Box
from diedrop.grid.geometry import Circle, Polygon, Rect
from diedrop.render.drawing import INK, PAPER, SMALLEST, Drawing, Shape
from diedrop.render.fitting import Text, fit
from diedrop.render.fonts import measure
from diedrop.render.page import Page

ACCENT, TINT, MUTED, HAIRLINE = "#8f2d24", "#f5efe4", "#5c5751", "#cfc7b8"
MARGIN = 16.0
_PIPS = {1: "e", 2: "ai", 3: "aei", 4: "acgi", 5: "acegi", 6: "acdfgi"}  # of the places a to i, row by row


def titled_page(size: tuple[float, float], kind: str, title: str) -> tuple[Page, Box]:
    """A page under a large title, with its `kind` above that. Gives the room that is left."""
    page, area = Page(size), Box(0, 0, *size).inset(MARGIN)
    page.write(area._replace(height=5), [Text(kind.upper(), bold=True)], 2.8, colour=ACCENT)
    page.write(Box(area.x, area.y + 3.5, area.width, 14), [Text(title, bold=True)], 10.5, top=False)
    page.line((area.x, area.y + 19), (area.right, area.y + 19), colour=ACCENT, line=0.8)
    return page, area.below(22)


def section(page: Page, box: Box, title: str, aside: str = "") -> Box:
    """A heading at the top of a box, with a remark at its right. Gives the room under it."""
    line, spare = box._replace(height=5.5), box.width - measure(title, True) * 4.2 - 6
    page.write(line, [Text(title, bold=True)], 4.2, top=False, colour=ACCENT)
    if aside and spare > 0:
        page.write(Box(box.right - spare, box.y + 1.6, spare, 3.6), [Text(aside)], 2.7, "right", False, MUTED)
    page.line((box.x, box.y + 6), (box.right, box.y + 6), colour=HAIRLINE)
    return box.below(8)


def columns(box: Box, count: int, gap: float = 4) -> list[Box]:
    return box.columns(*[1] * count, gap=gap)


def height_of(texts: Sequence[Text], width: float, size: float, most: float) -> float:
    """What `Page.write` will use of a box `most` high."""
    lines = fit(texts, width, most, measure, size, min(size, SMALLEST))
    return lines[-1].bottom if lines else 0.0


def die(x: float, y: float, side: float, face: int, degrees: float = 0, dark: bool = False) -> Drawing:
    """A d6 from above, with its centre at x, y."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def at(across: float, down: float) -> tuple[float, float]:
        return x + side * (across * cos - down * sin), y + side * (across * sin + down * cos)

    edge = shapely.get_coordinates(Rect(-0.36, -0.36, 0.72, 0.72).shape.buffer(0.14)).tolist()
    body = Polygon(tuple(at(*point) for point in edge))
    places = (divmod("abcdefghi".index(letter), 3) for letter in _PIPS[face])
    pips = [Circle(*at((column - 1) * 0.26, (row - 1) * 0.26), side * 0.085) for row, column in places]
    fill, ink = (ACCENT, PAPER) if dark else (PAPER, INK)
    return Drawing([Shape(body, fill, INK, side / 36), *(Shape(pip, ink) for pip in pips)])
