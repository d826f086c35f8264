"""What is laid over the sheet: where dice land, what each cell catches, the aim map and the chances."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray

from diedrop.app.designer.odds import Odds, Throws
from diedrop.app.designer.viewport import Viewport
from diedrop.app.kit import Box, Point, Ui, theme
from diedrop.app.kit.theme import Colour, Style
from diedrop.grid import Grid
from diedrop.grid.geometry import Hexagon, Outline, Rect
from diedrop.lab.aim import AimMap
from diedrop.render.labels import fills, text_boxes

Array = NDArray[Any]
HEAT_SHARES = (0.9, 0.7, 0.45, 0.2)  # of the dice, within each band
HEAT_COLOURS: list[Colour] = [
    (0, 0, 0, 0),
    *((255 - 5 * band, 220 - 20 * band, 100 - 18 * band, 10 + 22 * band) for band in range(1, 5)),
]
MAP_SHARES = (0.2, 0.4, 0.6, 0.8, 0.95)  # of the best aim's damage
MAP_COLOURS: list[Colour] = [
    (0, 0, 0, 0),
    *((40 - 5 * band, 170 - 14 * band, 170 - 8 * band, 24 + 22 * band) for band in range(5)),
]
_CONTOUR = 64  # how much less see-through a band's edge is
_ON_CELLS = 0.3  # of a band's strength
_BADGE = Style(11, bold=True)
_BADGE_ROOM = (40, 26)  # units
_LEAST_AREA = 1_100  # square units


class VisiblePart(NamedTuple):
    """The part of the sheet that is in view, in millimetres."""

    left: float
    top: float
    right: float
    bottom: float

    def pixels(self, size: tuple[int, int]) -> tuple[Array, Array]:
        """The x of each column of pixels and the y of each row."""
        return _centres(self.left, self.right, size[0]), _centres(self.top, self.bottom, size[1])


def draw_heat(ui: Ui, view: Viewport, grid: Grid, throws: Throws) -> None:
    key = throws.plan.throw_key, throws.pieces.bit_length()  # painted again each time the throws double
    _draw_bands(ui, view, grid, key, partial(_heat_bands, throws), HEAT_COLOURS)


def draw_aim_map(ui: Ui, view: Viewport, grid: Grid, aims: AimMap) -> None:
    _draw_bands(ui, view, grid, aims, partial(_map_bands, aims), MAP_COLOURS)
    if aims.value.max() > 0:
        x, y = view.point(aims.best)
        ui.polygon([(x, y - 7), (x + 7, y), (x, y + 7), (x - 7, y)], theme.INK)
        ui.polygon([(x, y - 4), (x + 4, y), (x, y + 4), (x - 4, y)], theme.WHITE)
        badge(ui, (x, y - 20), "Best aim")


def draw_catch(ui: Ui, view: Viewport, grid: Grid, die_width: float) -> None:
    box, window = _in_view(view)
    ui.picture(box, (grid, die_width, window), partial(_catch_picture, grid, die_width, window))


def draw_chances(ui: Ui, view: Viewport, grid: Grid, odds: Odds) -> None:
    spots = _spots(grid, view.scale)
    for name, at in zip(spots, view.points(spots.values()), strict=True):
        if name in odds.cell_chances and view.box.holds(at):
            badge(ui, at, percent(odds.cell_chances[name]))


@lru_cache(2)
def _spots(grid: Grid, scale: float) -> dict[str, Point]:
    """Where, in millimetres, the figure goes for each filled cell that has room for one. Zooming in gives more room."""
    spots: dict[str, Point] = {}
    taken: list[pygame.FRect] = []
    for cell, room in zip(grid.cells[::-1], text_boxes(grid.geometry)[::-1], strict=True):
        if not cell.technique or cell.outline.area * scale**2 < _LEAST_AREA:
            continue
        left, _, right, bottom = cell.outline.bounds
        x, y = (left + right) / 2, bottom + 4.5 / scale
        if isinstance(cell.outline, Hexagon):  # below its point lie two others
            y = bottom - min(0.3 * (right - left), 16 / scale)
        elif not isinstance(cell.outline, Rect) and room.height * scale >= 50:
            x, y = room.centre[0], room.bottom + 6 / scale
        box = pygame.FRect(x * scale, y * scale, *_BADGE_ROOM)
        if box.collidelist(taken) < 0:
            spots[cell.name] = x, y
            taken.append(box)
    return spots


def draw_aim(ui: Ui, view: Viewport, point: Point, bold: bool) -> None:
    x, y = view.point(point)
    for colour, width in ((theme.WHITE, 3 + bold), (theme.RED_INK, 1 + bold)):
        for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            ui.line([(x + 4 * across, y + 4 * down), (x + 11 * across, y + 11 * down)], colour, width)
    ui.circle((x, y), 7.5, theme.RED_INK, 1 + bold)


def badge(ui: Ui, centre: Point, words: str) -> None:
    box = Box.around(centre, ui.text_width(words, _BADGE) + 9, 14)
    ui.fill(box, theme.BAR, 7)
    ui.text(box, words, _BADGE, theme.TEXT, "centre")


def percent(share: float) -> str:
    """Never 0% for what can happen, nor 100% for what may not."""
    if 0 < share < 0.0005 or 0.995 <= share < 1:
        return "<0.1%" if share < 0.5 else ">99%"
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def _in_view(view: Viewport) -> tuple[Box, VisiblePart]:
    box = view.paper.within(view.box)
    return box, VisiblePart(*view.millimetres((box.x, box.y)), *view.millimetres((box.right, box.bottom)))


def _draw_bands(
    ui: Ui, view: Viewport, grid: Grid, key: Hashable, bands: Callable[[Array, Array], Array], colours: list[Colour]
) -> None:
    """Strong on bare paper and faint on filled cells, which so keep their own colours, unless they cover most of it."""
    box, window = _in_view(view)

    def paint(size: tuple[int, int]) -> pygame.Surface:
        filled = [cell.outline for cell in grid.cells if cell.technique]
        covered = sum(outline.area for outline in filled) > grid.sheet[0] * grid.sheet[1] / 2
        if ui.memory.get("bands", [None])[0] != (key, window, size, covered):
            numbers = bands(*window.pixels(size))
            faint = [(*colour[:3], round(colour[3] * (1 if covered else _ON_CELLS))) for colour in colours]
            ui.memory["bands"] = (key, window, size, covered), _areas(numbers, colours), _areas(numbers, faint)
        _, strong, weak = ui.memory["bands"]
        surface: pygame.Surface = strong.copy()
        scale = size[0] / (window.right - window.left)
        for outline in () if covered else filled:
            pygame.draw.polygon(surface, (0, 0, 0, 0), _path(outline, window, scale))
        surface.blit(weak, special_flags=pygame.BLEND_RGBA_MAX)
        return surface

    ui.picture(box, (key, window, grid), paint)


@lru_cache(1400)  # the largest grid has 1,290 parts
def _path(outline: Outline, window: VisiblePart, scale: float) -> list[Point]:
    if isinstance(outline, Rect):  # a layout has a thousand, and needs no shapes made for them
        left, top, right, bottom = ((side - window[i % 2]) * scale for i, side in enumerate(outline.bounds))
        return [(left, top), (right, top), (right, bottom), (left, bottom)]
    return list(((shapely.get_coordinates(outline.shape) - window[:2]) * scale).tolist())


def _centres(start: float, end: float, count: int) -> Array:
    return (start + (np.arange(count) + 0.5) * (end - start) / count).astype(np.float32)


def _blend(at: Array, samples: Array, blur: float) -> Array:
    """(points, samples): weights that smooth evenly spaced samples, `blur` of them wide, and read them at points."""
    weights = np.exp(-np.minimum(((at[:, None] - samples) / (blur * (samples[1] - samples[0]))) ** 2 / 2, 30))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def _heat_bands(throws: Throws, x: Array, y: Array) -> Array:
    left, top, right, bottom = throws.plan.tray.bounds
    counts = throws.heat.astype(np.float32)
    across, down = _centres(left, right, counts.shape[1]), _centres(top, bottom, counts.shape[0])
    smooth = (_blend(down, down, 1.6) @ counts @ _blend(across, across, 1.6).T).ravel()
    densest = np.argsort(-smooth)
    held = np.cumsum(counts.ravel()[densest]) / throws.faces.size
    levels = smooth[densest[np.searchsorted(held, HEAT_SHARES).clip(0, len(held) - 1)]]
    return _banded(_blend(y, down, 1.6) @ counts @ _blend(x, across, 1.6).T, levels.tolist())


def _map_bands(aims: AimMap, x: Array, y: Array) -> Array:
    field = _blend(y, aims.y, 0.7) @ aims.value.astype(np.float32) @ _blend(x, aims.x, 0.7).T
    return _banded(field, [share * float(aims.value.max()) for share in MAP_SHARES])


def _catch_picture(grid: Grid, die_width: float, window: VisiblePart, size: tuple[int, int]) -> pygame.Surface:
    x, y = window.pixels(size)
    colours = [
        (*theme.mix(theme.rgb(fill), theme.INK, 0.15), 84) if fill and cell.technique else (*theme.PENCIL, 14)
        for cell, fill in zip(grid.cells, fills(grid), strict=True)
    ]
    return _areas(grid.locate(x, y[:, None], die_width) + 1, [(0, 0, 0, 0), *colours])


def _banded(field: Array, levels: Sequence[float]) -> Array:
    bands = np.zeros(field.shape, np.uint8)
    for level in levels:
        bands += field > level
    return bands


def _areas(numbers: Array, colours: Sequence[Colour]) -> pygame.Surface:
    """Each pixel in the colour of its number, and darker where two numbers meet."""
    edges = [(*theme.mix(colour, theme.INK, 0.3), colour[3] + _CONTOUR) for colour in colours]
    inside, edge = (np.array(each, np.uint8).view(np.uint32).ravel() for each in (colours, edges))
    pixels = inside.take(numbers)
    for here, beside in ((np.s_[1:, :], np.s_[:-1, :]), (np.s_[:, 1:], np.s_[:, :-1])):
        meet = numbers[here] != numbers[beside]
        pixels[here][meet] = edge[np.maximum(numbers[here][meet], numbers[beside][meet])]
    return pygame.image.frombuffer(pixels.data, pixels.shape[::-1], "RGBA").convert_alpha()
