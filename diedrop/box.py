"""Rectangles, on the screen or on paper, and cutting them up."""

from __future__ import annotations

from typing import NamedTuple

GAP = 8  # between the parts of a screen
Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> Box:
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, across: float, down: float | None = None) -> Box:
        down = across if down is None else down
        return Box(self.x + across, self.y + down, max(self.width - 2 * across, 0), max(self.height - 2 * down, 0))

    def moved(self, across: float, down: float) -> Box:
        return Box(self.x + across, self.y + down, self.width, self.height)

    def centred(self, width: float, height: float | None = None) -> Box:
        """A box of at most this size in the middle."""
        return Box.around(self.centre, min(width, self.width), min(height or self.height, self.height))

    def fitted(self, size: tuple[float, float]) -> Box:
        """The largest box of these proportions, in the middle."""
        scale = min(self.width / size[0], self.height / size[1])
        return Box.around(self.centre, size[0] * scale, size[1] * scale)

    def below(self, down: float) -> Box:
        return Box(self.x, self.y + down, self.width, self.height - down)

    def within(self, other: Box) -> Box:
        """The part that lies in `other`."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Box(x, y, max(min(self.right, other.right) - x, 0), max(min(self.bottom, other.bottom) - y, 0))

    def kept_in(self, other: Box) -> Box:
        """Slid just far enough to lie in `other`."""
        x, y = min(self.x, other.right - self.width), min(self.y, other.bottom - self.height)
        return Box(max(x, other.x), max(y, other.y), self.width, self.height)

    # Each cut gives the piece, then the rest.

    def cut_left(self, width: float, gap: float = GAP) -> tuple[Box, Box]:
        rest = max(self.width - width - gap, 0)
        return Box(self.x, self.y, width, self.height), Box(self.right - rest, self.y, rest, self.height)

    def cut_right(self, width: float, gap: float = GAP) -> tuple[Box, Box]:
        rest = max(self.width - width - gap, 0)
        return Box(self.right - width, self.y, width, self.height), Box(self.x, self.y, rest, self.height)

    def cut_top(self, height: float, gap: float = GAP) -> tuple[Box, Box]:
        rest = max(self.height - height - gap, 0)
        return Box(self.x, self.y, self.width, height), Box(self.x, self.bottom - rest, self.width, rest)

    def cut_bottom(self, height: float, gap: float = GAP) -> tuple[Box, Box]:
        rest = max(self.height - height - gap, 0)
        return Box(self.x, self.bottom - height, self.width, height), Box(self.x, self.y, self.width, rest)

    def columns(self, *weights: float, gap: float = GAP) -> list[Box]:
        return [Box(x, self.y, width, self.height) for x, width in _shares(self.x, self.width, weights, gap)]

    def rows(self, *weights: float, gap: float = GAP) -> list[Box]:
        return [Box(self.x, y, self.width, height) for y, height in _shares(self.y, self.height, weights, gap)]


def _shares(start: float, length: float, weights: tuple[float, ...], gap: float) -> list[tuple[float, float]]:
    unit = max(length - gap * (len(weights) - 1), 0) / (sum(weights) or 1)
    return [(start + unit * sum(weights[:i]) + gap * i, unit * weight) for i, weight in enumerate(weights)]
