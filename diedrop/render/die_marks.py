"""How a dropped die is marked: each kind has its own colour, in the tray too, and its own outline."""

import math

from diedrop.grid.geometry import Polygon
from diedrop.render.drawing import INK, PAPER, Drawing, Shape, Words

# The body, and the ink that shows on it.
KIND_COLOURS = {
    "d4": ("#ba2630", "#fffaf0"),
    "d6": ("#f8ca4a", INK),
    "d8": ("#6ab2e2", INK),
    "d10": ("#1c265c", "#fffaf0"),
    "d12": ("#1f8a64", "#fffaf0"),
    "d20": ("#e8d5f2", INK),
}


def _regular(corners: int, radius: float, start: float = 0) -> tuple[complex, ...]:
    turns = (start + math.tau * corner / corners for corner in range(corners))
    return tuple(radius * complex(math.sin(turn), -math.cos(turn)) for turn in turns)


# Corners, in the mark's widths.
_OUTLINES = {
    "d4": _regular(3, 0.8),
    "d6": _regular(4, 0.64, math.pi / 4),
    "d8": _regular(4, 0.66),
    "d10": (-0.78j, 0.56 + 0.2j, 0.55j, -0.56 + 0.2j),
    "d12": _regular(5, 0.6),
    "d20": _regular(6, 0.58),
}


def die_mark(kind: str, number: int, x: float, y: float, width: float) -> Drawing:
    """The outline of a die with its number in the key, centred on x, y."""
    body, ink = KIND_COLOURS[kind]
    outline = Polygon(tuple((x + width * corner.real, y + width * corner.imag) for corner in _OUTLINES[kind]))
    shapes = [Shape(outline, PAPER, PAPER, width / 7), Shape(outline, body, INK, width / 28)]
    size = width * (0.52 if number < 10 else 0.44)
    return Drawing(shapes, [Words(x, y + 0.36 * size, str(number), size, True, "center", ink)])
