"""Which part of the sheet is in view, and how large."""

from collections.abc import Iterable, Sequence

from diedrop.app.kit import Box, Point

CLOSEST = 6.0
_BORDER = 22  # units around the whole sheet, where its rows and columns are named


class Viewport:
    """At a zoom of 1 the whole sheet fits the box."""

    def __init__(self) -> None:
        self.zoom = 1.0
        self.box = Box(0, 0, 100, 100)
        self.sheet = (210.0, 297.0)
        self._middle = (0.5, 0.5)  # the point in the middle of the box, in shares of the sheet

    @property
    def scale(self) -> float:
        """Units to a millimetre."""
        room = self.box.inset(_BORDER)
        return self.zoom * min(room.width / self.sheet[0], room.height / self.sheet[1])

    @property
    def paper(self) -> Box:
        width, height = self.sheet[0] * self.scale, self.sheet[1] * self.scale
        (x, y), (across, down) = self.box.centre, self._kept(self._middle)
        return Box(x - across * width, y - down * height, width, height)

    def point(self, millimetres: Point) -> Point:
        return self.points([millimetres])[0]

    def points(self, millimetres: Iterable[Sequence[float]]) -> list[Point]:
        paper, scale = self.paper, self.scale
        return [(paper.x + x * scale, paper.y + y * scale) for x, y in millimetres]

    def millimetres(self, point: Point) -> Point:
        paper = self.paper
        return (point[0] - paper.x) / self.scale, (point[1] - paper.y) / self.scale

    def pan(self, by: Point) -> None:
        paper, (across, down) = self.paper, self._kept(self._middle)
        self._middle = self._kept((across - by[0] / paper.width, down - by[1] / paper.height))

    def zoom_to(self, zoom: float, about: Point | None = None) -> None:
        """What lies under the point `about` stays there, as far as the sheet's edges allow."""
        about = about or self.box.centre
        under = self.millimetres(about)
        self._middle, self.zoom = self._kept(self._middle), min(max(zoom, 1), CLOSEST)
        now = self.point(under)
        self.pan((about[0] - now[0], about[1] - now[1]))

    def _kept(self, middle: Point) -> Point:
        """No further than leaves the box full of sheet."""
        room = self.box.inset(_BORDER)
        across = min(room.width / (2 * self.sheet[0] * self.scale), 0.5)
        down = min(room.height / (2 * self.sheet[1] * self.scale), 0.5)
        return min(max(middle[0], across), 1 - across), min(max(middle[1], down), 1 - down)
