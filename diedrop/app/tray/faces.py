"""What is on a die's faces, as flat shapes about 2 across, centred on the origin, with y down."""

from functools import cache

import pygame
import shapely
from shapely import LineString, Point, affinity
from shapely.geometry.base import BaseGeometry

from diedrop.app.kit import text, theme
from diedrop.dice import Die

_PIPS = {
    1: [(0, 0)],
    2: [(1, -1), (-1, 1)],
    3: [(1, -1), (0, 0), (-1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}
_TRACED = theme.Style(160, bold=True)


def face_art(die: Die, side: int) -> BaseGeometry:
    if die.marks:
        return _SYMBOLS[die.marks[side]]() if die.marks[side] in _SYMBOLS else writing(die.marks[side])
    face = die.faces[side]
    if die.faces == (1, 2, 3, 4, 5, 6):
        radius = 0.36 if face == 1 else 0.25
        return shapely.union_all([Point(x * 0.68, y * 0.68).buffer(radius, 5) for x, y in _PIPS[face]])
    # A dot tells a 6 from a 9.
    return writing(f"{face}." if face in (6, 9) and {6, 9} <= set(die.faces) else str(face))


@cache
def writing(words: str) -> BaseGeometry:
    """The outlines of some text, traced from the app's font."""
    ink = pygame.mask.from_surface(text.render(words, _TRACED, theme.WHITE))
    gaps = pygame.Mask((ink.get_size()[0] + 2, ink.get_size()[1] + 2), fill=True)
    gaps.erase(ink, (1, 1))
    gaps.erase(gaps.connected_component((0, 0)), (0, 0))
    shape = _traced(ink).difference(affinity.translate(_traced(gaps), -1, -1)).simplify(1.5)
    if shape.is_empty:
        return shape
    left, top, right, bottom = shape.bounds
    scale = min(1.75 / (_TRACED.size * 0.72), 2.15 / (right - left))
    return affinity.scale(
        affinity.translate(shape, -(left + right) / 2, -(top + bottom) / 2), scale, scale, origin=(0, 0)
    )


def _traced(mask: pygame.Mask) -> BaseGeometry:
    return shapely.union_all([shapely.Polygon(part.outline()).buffer(0) for part in mask.connected_components(20)])


def _brain() -> BaseGeometry:
    """Seen from above: two lobed halves, with folds."""
    lobes = [(0.33, -0.66, 0.33), (0.6, -0.34, 0.36), (0.68, 0.1, 0.36), (0.58, 0.5, 0.33), (0.31, 0.7, 0.3)]
    half = shapely.union_all([shapely.box(0, -0.66, 0.5, 0.7), *(Point(x, y).buffer(r, 4) for x, y, r in lobes)])
    folds: list[list[tuple[float, float]]] = [
        [(0, -1), (0, 1)],
        [(0.72, -0.66), (0.44, -0.56), (0.32, -0.36)],
        [(1.05, -0.12), (0.7, -0.1), (0.56, -0.2)],
        [(0, 0.02), (0.3, 0.04), (0.46, 0.2)],
        [(0.95, 0.42), (0.6, 0.44), (0.38, 0.6)],
    ]
    half = half.difference(shapely.union_all([LineString(fold).buffer(0.065, 2) for fold in folds]))
    return half.union(affinity.scale(half, -1, 1, origin=(0, 0)))


def _footsteps() -> BaseGeometry:
    sole = Point(0.02, -0.42).buffer(0.31, 4).union(Point(0, 0).buffer(0.25, 4)).convex_hull
    heel = Point(0, 0.42).buffer(0.24, 4).union(shapely.box(-0.23, 0.27, 0.23, 0.42))
    shoe = affinity.rotate(sole.intersection(shapely.box(-1, -1, 1, 0.13)).union(heel), 10, origin=(0, 0))
    return affinity.translate(shoe, 0.46, -0.28).union(
        affinity.translate(affinity.scale(shoe, -1, 1, origin=(0, 0)), -0.46, 0.34)
    )


def _bang() -> BaseGeometry:
    reaches = (1.1, 0.5, 0.88, 0.46, 1.14, 0.52, 0.9, 0.48, 1.06, 0.5, 1.16, 0.46, 0.86, 0.52, 1.1, 0.48, 0.92, 0.5)
    burst = shapely.Polygon([tuple(pygame.Vector2(0, -reach).rotate(20 * i)) for i, reach in enumerate(reaches)])
    return burst.difference(affinity.rotate(affinity.scale(burst, 0.32, 0.32, origin=(0, 0)), 20, origin=(0, 0)))


_SYMBOLS = {"brain": _brain, "footsteps": _footsteps, "bang": _bang}
