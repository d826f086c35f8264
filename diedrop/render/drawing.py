"""Shapes and words in millimetres, with y down, that a page or the window can paint."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from diedrop.box import Box
from diedrop.grid.geometry import Outline, Rect
from diedrop.render.fitting import Line

INK, PENCIL, PAPER = "#1d1b19", "#77726b", "#ffffff"
SMALLEST = 1.8  # millimetres: 5 points, the least that an office printer keeps legible
BASELINE = 0.96  # below a line's top, in font sizes
_TICK = 0.12  # the width of a ruler's lines

Align = Literal["left", "center", "right"]
ALONG = {"left": 0, "center": 0.5, "right": 1}


class Shape(NamedTuple):
    """Colours are `#rrggbb`, or `#rrggbbaa` to let some of what is beneath show."""

    outline: Outline
    fill: str | None
    edge: str | None = None
    width: float = 0  # of the edge


class Words(NamedTuple):
    """One line, with its baseline at y."""

    x: float
    y: float
    text: str
    size: float
    bold: bool = False
    align: Align = "left"
    colour: str = INK
    upward: bool = False


class Drawing(NamedTuple):
    shapes: Sequence[Shape] = ()
    words: Sequence[Words] = ()


def placed(
    lines: Sequence[Line], box: Box, align: Align = "center", top: bool = False, colour: str = INK
) -> list[Words]:
    """Lines that are already fitted, in the middle of their box or at its top."""
    x = box.x + box.width * ALONG[align]
    y = box.y if top or not lines else box.y + (box.height - lines[-1].bottom) / 2
    return [Words(x, y + each.top + BASELINE * each.size, *each[:3], align, colour) for each in lines]


def ruler(x: float, y: float, length: int = 100) -> Drawing:
    """A ruler standing on y, 4 mm high, by which to check that the printer kept the scale."""
    lines = [Rect(x, y - _TICK / 2, length, _TICK)]
    for mm in range(length + 1):
        height = 1.9 if mm % 10 == 0 else 1.4 if mm % 5 == 0 else 0.8
        lines.append(Rect(x + mm - _TICK / 2, y - height, _TICK, height))
    numbers = [
        Words(x + mm, y - 2.4, f"{mm} mm" if mm == length else str(mm), 2.0, align="center")
        for mm in range(0, length + 1, 10)
    ]
    return Drawing([Shape(line, INK) for line in lines], numbers)
