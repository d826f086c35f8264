"""The cardboard lid that serves as a tray, and where it lies on the screen."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pygame

from diedrop.app.kit import Box, Point, Ui, shapes, theme
from diedrop.app.kit.theme import Colour
from diedrop.physics import Tray

RIM = 11.0  # mm around the floor: the walls seen from above, and their cut edge
FLOORS = {"card": (176, 139, 96), "felt": (52, 110, 84), "wood": (142, 96, 58)}
_EDGE = 3.4  # mm of that rim
_SHADOW = 9.0


@dataclass(frozen=True)
class SheetTransform:
    """Between millimetres on the sheet and units on the screen."""

    origin: Point
    scale: float  # units to a millimetre

    @classmethod
    def fitting(cls, tray: Tray, box: Box) -> SheetTransform:
        """The whole lid, as large as it can be, in the middle of a box."""
        width, length = tray.inside
        scale = max(min(box.width / (width + 2 * RIM), box.height / (length + 2 * RIM)), 0.01)
        return cls((box.centre[0] - tray.centre[0] * scale, box.centre[1] - tray.centre[1] * scale), scale)

    def point(self, x: float, y: float) -> Point:
        return self.origin[0] + x * self.scale, self.origin[1] + y * self.scale

    def millimetres(self, point: Point) -> Point:
        return (point[0] - self.origin[0]) / self.scale, (point[1] - self.origin[1]) / self.scale

    def box(self, left: float, top: float, right: float, bottom: float) -> Box:
        return Box(*self.point(left, top), (right - left) * self.scale, (bottom - top) * self.scale)


def draw_lid(ui: Ui, floor: Box, scale: float, surface: str) -> None:
    """The lid around its `floor`, at `scale` units to a millimetre."""
    box = floor.inset(-(RIM + _SHADOW) * scale)
    ui.picture(box, ("lid", surface, round(scale, 3)), partial(_painted, scale * ui.scale, FLOORS[surface]))


def _painted(scale: float, colour: Colour, size: tuple[int, int]) -> pygame.Surface:
    def inset(rect: pygame.Rect, millimetres: float) -> pygame.Rect:
        return rect.inflate(-2 * round(millimetres * scale), -2 * round(millimetres * scale))

    surface = pygame.Surface(size)
    surface.fill(theme.TABLE)
    outer = inset(surface.get_rect(), _SHADOW)
    for step in range(6):
        shadow = inset(outer, step - 6).move(scale * 1.5, scale * 2.5)
        shapes.rounded(
            surface, shadow, theme.mix(theme.TABLE, theme.BLACK, 0.07 * (step + 1)), round(scale * (9 - step))
        )
    top, floor = inset(outer, _EDGE), inset(outer, RIM)
    shapes.rounded(surface, outer, theme.mix(theme.CARDBOARD, theme.WHITE, 0.22), round(scale * 2.5))
    _paint_flutes(surface, inset(outer, _EDGE / 2), scale)
    corners = ("topleft", "topright", "bottomright", "bottomleft", "topleft")
    # The light comes from the top left, so those two walls are in shade.
    for start, end, shade in zip(corners, corners[1:], (0.4, 0.1, 0.02, 0.3), strict=False):
        wall = [getattr(top, start), getattr(top, end), getattr(floor, end), getattr(floor, start)]
        shapes.polygon(surface, wall, theme.mix(theme.CARDBOARD, (50, 30, 14), shade))
    surface.fill(colour, floor)
    for step in range(depth := max(round(scale * 7), 1)):
        shaded = theme.mix(colour, (40, 24, 10), 0.36 * (1 - step / depth) ** 2)
        edge = floor.inflate(-2 * step, -2 * step)
        pygame.draw.lines(surface, shaded, False, [edge.bottomleft, edge.topleft, edge.topright])
    surface.set_clip(inset(outer, 1))
    grain = _grain()
    tiles = [(grain, (x, y)) for x in range(0, size[0], grain.width) for y in range(0, size[1], grain.height)]
    surface.fblits(tiles, pygame.BLEND_RGB_SUB)
    surface.set_clip(None)
    return surface


def _paint_flutes(surface: pygame.Surface, rim: pygame.Rect, scale: float) -> None:
    """The wave of corrugated card, along the cut edge."""
    colour = theme.mix(theme.CARDBOARD, theme.BLACK, 0.24)
    for length, levels, turn in ((rim.w, (rim.top, rim.bottom), 1), (rim.h, (rim.left, rim.right), -1)):
        along = np.arange(scale * 2, length - scale * 2, max(scale * 0.6, 1))
        wave = np.sin(along / scale * 1.3) * scale * _EDGE * 0.26 - 0.5
        for level in levels if len(along) > 1 else ():
            points = np.column_stack([along + (rim.x if turn == 1 else rim.y), wave + level][::turn])
            pygame.draw.aalines(surface, colour, False, points.tolist())


@cache
def _grain() -> pygame.Surface:
    chance = np.random.default_rng(0)
    specks = chance.integers(0, 7, (256, 256)) + chance.integers(0, 5, (16, 256)).repeat(16, axis=0)
    return pygame.surfarray.make_surface(np.dstack([specks] * 3)).convert()
