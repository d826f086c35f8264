"""What is laid over the sheet: where dice land, what each cell catches, the aim map and the chances."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from diedrop.app.designer.odds import Odds, Throws
from diedrop.app.designer.viewport import Viewport
from diedrop.app.kit import Box, Point, Ui, theme
from diedrop.app.kit.theme import Colour, Style
from diedrop.grid import Grid
from diedrop.grid.geometry import Rect
from diedrop.lab.aim import AimMap
from diedrop.render.labels import fills, labels

Array = NDArray[Any]
HEAT_SHARES = (0.9, 0.7, 0.45, 0.2)  # of the dice, within each band
HEAT_COLOURS = [(0, 0, 0, 0), (250, 190, 60, 40), (248, 160, 40, 62), (240, 120, 30, 80), (226, 72, 24, 96)]
MAP_SHARES = (0.2, 0.4, 0.6, 0.8, 0.95)  # of the best aim's damage
MAP_COLOURS = [(0, 0, 0, 0), *((40 - 5 * band, 170 - 14 * band, 170 - 8 * band, 24 + 22 * band) for band in range(5))]
_CONTOUR = 70  # how much less see-through a band's edge is
_BADGE = Style(12, bold=True)
_MOST_BADGES = 150


class Window(NamedTuple):
    """The part of the sheet that is in view, in millimetres."""

    left: float
    top: float
    right: float
    bottom: float

    def pixels(self, size: tuple[int, int]) -> tuple[Array, Array]:
        """The x of each column of pixels and the y of each row."""
        return _centres(self.left, self.right, size[0]), _centres(self.top, self.bottom, size[1])


def draw_heat(ui: Ui, view: Viewport, throws: Throws) -> None:
    box, window = _in_view(view)
    key = throws.plan.throw_key, throws.pieces.bit_length(), window  # painted again each time the throws double
    ui.picture(box, key, partial(_heat_picture, throws, window))


def draw_aim_map(ui: Ui, view: Viewport, aims: AimMap) -> None:
    box, window = _in_view(view)
    ui.picture(box, (aims, window), partial(_map_picture, aims, window))
    if aims.value.max() > 0:
        x, y = view.point(aims.best)
        ui.polygon([(x, y - 7), (x + 7, y), (x, y + 7), (x - 7, y)], theme.INK)
        ui.polygon([(x, y - 4), (x + 4, y), (x, y + 4), (x - 4, y)], theme.WHITE)
        badge(ui, (x, y - 20), f"Best aim: {aims.value.max():.1f}")


def draw_catch(ui: Ui, view: Viewport, grid: Grid, die_width: float) -> None:
    box, window = _in_view(view)
    ui.picture(box, (grid, die_width, window), partial(_catch_picture, grid, die_width, window))


def draw_chances(ui: Ui, view: Viewport, grid: Grid, odds: Odds) -> None:
    """A figure on the lower edge of each filled cell that has room for one."""
    scale, shown = view.scale, 0
    for cell, label in zip(grid.cells, labels(grid), strict=True):
        left, top, right, bottom = cell.outline.bounds
        chance = odds.cell_chances.get(cell.name)
        if cell.technique and chance is not None and (right - left) * scale >= 36 and (bottom - top) * scale >= 28:
            room = label.box
            if isinstance(cell.outline, Rect) or room.height * scale < 50:
                at = view.point(((left + right) / 2, bottom))
            else:
                at = view.point((room.x + room.width / 2, room.y + room.height + 3))
            if view.box.holds(at) and (shown := shown + 1) <= _MOST_BADGES:
                badge(ui, at, percent(chance))


def draw_aim(ui: Ui, view: Viewport, point: Point, bold: bool) -> None:
    x, y = view.point(point)
    for colour, width in ((theme.WHITE, 3 + bold), (theme.RED_INK, 1 + bold)):
        for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            ui.line([(x + 4 * across, y + 4 * down), (x + 11 * across, y + 11 * down)], colour, width)
    ui.circle((x, y), 7.5, theme.RED_INK, 1 + bold)


def badge(ui: Ui, centre: Point, words: str) -> None:
    box = Box.around(centre, ui.text_width(words, _BADGE) + 10, 17)
    ui.fill(box, theme.BAR, 8.5)
    ui.text(box, words, _BADGE, theme.TEXT, "centre")


def percent(share: float) -> str:
    """Never 0% for what can happen, nor 100% for what may not."""
    if 0 < share < 0.0005 or 0.995 <= share < 1:
        return "<0.1%" if share < 0.5 else ">99%"
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def _in_view(view: Viewport) -> tuple[Box, Window]:
    box = view.paper.within(view.box)
    return box, Window(*view.millimetres((box.x, box.y)), *view.millimetres((box.right, box.bottom)))


def _centres(start: float, end: float, count: int) -> Array:
    return (start + (np.arange(count) + 0.5) * (end - start) / count).astype(np.float32)


def _blend(at: Array, samples: Array, blur: float) -> Array:
    """(points, samples): weights that smooth evenly spaced samples, `blur` of them wide, and read them at points."""
    weights = np.exp(-np.minimum(((at[:, None] - samples) / (blur * (samples[1] - samples[0]))) ** 2 / 2, 30))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def _heat_picture(throws: Throws, window: Window, size: tuple[int, int]) -> pygame.Surface:
    left, top, right, bottom = throws.plan.tray.bounds
    counts, (x, y) = throws.heat.astype(np.float32), window.pixels(size)
    across, down = _centres(left, right, counts.shape[1]), _centres(top, bottom, counts.shape[0])
    smooth = (_blend(down, down, 1.6) @ counts @ _blend(across, across, 1.6).T).ravel()
    densest = np.argsort(-smooth)
    held = np.cumsum(counts.ravel()[densest]) / throws.faces.size
    levels = smooth[densest[np.searchsorted(held, HEAT_SHARES).clip(0, len(held) - 1)]]
    return _banded(_blend(y, down, 1.6) @ counts @ _blend(x, across, 1.6).T, levels.tolist(), HEAT_COLOURS)


def _map_picture(aims: AimMap, window: Window, size: tuple[int, int]) -> pygame.Surface:
    x, y = window.pixels(size)
    field = _blend(y, aims.y, 0.7) @ aims.value.astype(np.float32) @ _blend(x, aims.x, 0.7).T
    return _banded(field, [share * float(aims.value.max()) for share in MAP_SHARES], MAP_COLOURS)


def _catch_picture(grid: Grid, die_width: float, window: Window, size: tuple[int, int]) -> pygame.Surface:
    x, y = window.pixels(size)
    colours = [
        (*theme.mix(rgb(fill), theme.INK, 0.15), 110) if fill and cell.technique else (*theme.PENCIL, 14)
        for cell, fill in zip(grid.cells, fills(grid), strict=True)
    ]
    return _areas(grid.locate(x, y[:, None], die_width) + 1, [(0, 0, 0, 0), *colours])


def _banded(field: Array, levels: Sequence[float], colours: Sequence[Colour]) -> pygame.Surface:
    bands = np.zeros(field.shape, np.uint8)
    for level in levels:
        bands += field > level
    return _areas(bands, colours)


def _areas(numbers: Array, colours: Sequence[Colour]) -> pygame.Surface:
    """Each pixel in the colour of its number, and darker where two numbers meet."""
    edges = [(*theme.mix(colour, theme.INK, 0.3), colour[3] + _CONTOUR) for colour in colours]
    inside, edge = (np.array(each, np.uint8).view(np.uint32).ravel() for each in (colours, edges))
    pixels = inside.take(numbers)
    for here, beside in ((np.s_[1:, :], np.s_[:-1, :]), (np.s_[:, 1:], np.s_[:, :-1])):
        meet = numbers[here] != numbers[beside]
        pixels[here][meet] = edge[np.maximum(numbers[here][meet], numbers[beside][meet])]
    return pygame.image.frombuffer(pixels.data, pixels.shape[::-1], "RGBA").convert_alpha()


def rgb(colour: str) -> Colour:
    return tuple(bytes.fromhex(colour[1:]))
