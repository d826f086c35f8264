"""The signs of the four suits and the Joker's star, as outlines for paper and screen alike."""

from functools import cache
from math import cos, pi, sin

import shapely
from shapely import Point, Polygon

RED_SUITS = ("diamond", "heart")

Outline = list[tuple[float, float]]


def suit_outline(suit: str, centre: tuple[float, float], size: float) -> Outline:
    return [(centre[0] + x * size, centre[1] + y * size) for x, y in _outline(suit)]


@cache
def _outline(suit: str) -> Outline:
    """About one unit across, round the origin, with y down."""
    stem = Polygon([(0, 0), (0.07, 0.34), (0.2, 0.5), (-0.2, 0.5), (-0.07, 0.34)])
    parts: dict[str, list[shapely.Geometry]] = {
        "club": [stem, _disc(0, -0.26, 0.24), _disc(-0.26, 0.1, 0.24), _disc(0.26, 0.1, 0.24), _disc(0, 0, 0.12)],
        "diamond": [Polygon([(0, -0.52), (0.4, 0), (0, 0.52), (-0.4, 0)])],
        "heart": _lobes(radius=0.26, y=-0.2, tip=0.48),
        "spade": [stem, *_lobes(radius=0.23, y=0.1, tip=-0.52)],
        "joker": [Polygon([(reach * sin(i * pi / 5), 0.04 - reach * cos(i * pi / 5)) for i, reach in _STAR])],
    }
    return [(x, y) for x, y in shapely.get_coordinates(shapely.union_all(parts[suit])).tolist()]


_STAR = list(enumerate([0.55, 0.23] * 5))


def _disc(x: float, y: float, radius: float) -> Polygon | shapely.MultiPolygon:
    return Point(x, y).buffer(radius, quad_segs=6)


def _lobes(radius: float, y: float, tip: float) -> list[shapely.Geometry]:
    """Two discs side by side, drawn out to one point."""
    return [_disc(side * radius * 0.92, y, radius).union(Point(0, tip)).convex_hull for side in (-1, 1)]
