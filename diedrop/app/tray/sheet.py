"""A grid's sheet on screen. It says what the printed one says, in the same colours."""

from __future__ import annotations

from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from diedrop.app.kit import Box, Point, Ui, shapes, text, theme
from diedrop.app.kit.strokes import Stroke, repaint
from diedrop.app.kit.theme import Colour, Style
from diedrop.errors import DiedropError
from diedrop.grid import Grid
from diedrop.grid.geometry import Outline, Rect
from diedrop.render import fitting
from diedrop.render.fitting import LEADING, Line, Text, fit, fit_whole
from diedrop.render.labels import DECORATION, Label, fills, labels
from diedrop.render.picture import picture_fault, read_picture

_LARGEST_TEXT = 6.0  # mm
_SMALLEST_TEXT = 8  # pixels
_HATCH = 4.0  # mm between a hazard's lines
_SPILL = 4  # pixels by which a cell's edge may pass its bounds
_LARGEST_STAMP = 48  # pixels
_LEAST_NAMED = 19  # pixels; a smaller blank cell has no room for its name
_BLANK_EDGE = theme.mix(theme.PAPER, theme.PENCIL, 0.36)

_Lettering = tuple[tuple[pygame.Surface, tuple[int, int]], ...]  # each line, and where it goes


class _View(NamedTuple):
    """Where the sheet's corner is on a surface, and its pixels to a millimetre."""

    x: int
    y: int
    scale: float

    def rect(self, left: float, top: float, right: float, bottom: float) -> pygame.Rect:
        x, y = round(left * self.scale), round(top * self.scale)
        return pygame.Rect(self.x + x, self.y + y, round(right * self.scale) - x, round(bottom * self.scale) - y)

    def path(self, shape: BaseGeometry) -> list[Point]:
        points = shapely.get_coordinates(shape) * self.scale + (self.x, self.y)
        return [(x, y) for x, y in np.clip(points, -30_000, 30_000).tolist()]


def draw_sheet(ui: Ui, grid: Grid | None, box: Box) -> None:
    """`box` is where the whole sheet goes. It may be far larger than the clip, as only what shows is painted."""
    if grid is None:
        ui.fill(box, theme.PAPER)
        return
    shown = box.within(ui.clip)
    whole, part = ui.pixels(box), ui.pixels(shown)
    view = _View(whole.x - part.x, whole.y - part.y, max(whole.width, 1) / grid.sheet[0])
    picture = grid.picture
    under = (picture, picture.stat().st_mtime) if picture else None
    last = ui.memory.setdefault("sheet", [])
    ui.picture(shown, (grid, view, under), partial(_painted, grid, view, under, last))
    if fault := picture_fault(grid):
        ui.text(shown.cut_bottom(18)[0].inset(6, 0), fault[0].upper() + fault[1:], theme.SMALL, theme.INK, "centre")


def _painted(
    grid: Grid,
    view: _View,
    under: tuple[Path, float] | None,
    last: list[tuple[pygame.Surface, list[Stroke]]],
    size: tuple[int, int],
) -> pygame.Surface:
    """Starts from the screen's last sheet, so that an edit repaints only the cells that it changed."""
    strokes = [Stroke((0, 0, *size), pygame.Surface.blit, (_paper(size, view, grid.sheet, under), (0, 0)))]

    def add(outline: Outline, fill: Colour | None, role: str, label: Label | None) -> None:
        if stroke := _stroke(view, size, outline, fill, role, label):
            strokes.append(stroke)

    for region in grid.decorations.values():
        add(region.outline, theme.rgb(region.colour or DECORATION), "decoration", None)
    for cell, fill, label in zip(grid.cells, fills(grid), labels(grid), strict=True):
        technique = cell.technique
        role = "blank" if not technique else "hazard" if technique.hazard else "bonus" if technique.bonus else "plain"
        # A blank region hides the cells below it, as it does from the dice. A picture shows through all.
        colour = theme.rgb(fill) if fill else None if cell.place else theme.PAPER
        add(cell.outline, (*colour, 170) if colour and under else colour, role, label)
    surface, old = (last[0][0].copy(), last[0][1]) if last and last[0][0].size == size else (pygame.Surface(size), [])
    repaint(surface, old, strokes)
    last[:] = [(surface, strokes)]
    return surface


def _stroke(
    view: _View, size: tuple[int, int], outline: Outline, fill: Colour | None, role: str, label: Label | None
) -> Stroke | None:
    """A large layout has a thousand small cells but only a few looks, so each look is painted once and stamped."""
    place = view.rect(*outline.bounds)
    spilt = place.inflate(2 * _SPILL, 2 * _SPILL)
    if not (area := spilt.clip(0, 0, *size)):
        return None
    if not (label and isinstance(outline, Rect) and max(place.size) <= _LARGEST_STAMP):
        lettering = _lettering(view, label, role, isinstance(outline, Rect)) if label else ()
        return Stroke(tuple(area), _paint_cell, (view, outline, fill, role, lettering))
    x, y, width, height = label.box
    room = tuple(view.rect(x, y, x + width, y + height).move(-place.x, -place.y))
    words = (label.texts, label.brief) if role != "blank" or min(room[2:]) > _LEAST_NAMED else ((), ())
    stamp = _stamp(place.size, room, view.scale, fill, role, *words)
    return Stroke(tuple(area), pygame.Surface.blit, (stamp, spilt.topleft))


@lru_cache(maxsize=1024)
def _stamp(
    size: tuple[int, int],
    room: tuple[int, ...],
    scale: float,
    fill: Colour | None,
    role: str,
    texts: tuple[Text, ...],
    brief: tuple[Text, ...],
) -> pygame.Surface:
    surface = pygame.Surface((size[0] + 2 * _SPILL, size[1] + 2 * _SPILL), pygame.SRCALPHA)
    view, label = _View(_SPILL, _SPILL, scale), Label(fitting.Box(*(each / scale for each in room)), texts, brief)
    lettering = _lettering(view, label, role, corner=True) if brief else ()
    _paint_cell(surface, view, Rect(0, 0, size[0] / scale, size[1] / scale), fill, role, lettering)
    return surface


@lru_cache(maxsize=2)
def _paper(
    size: tuple[int, int], view: _View, sheet: tuple[float, float], under: tuple[Path, float] | None
) -> pygame.Surface:
    surface = pygame.Surface(size)
    surface.fill(theme.PAPER)
    if under and (picture := _loaded(*under, sheet)):
        whole = view.rect(0, 0, *sheet)
        across, down = picture.width / max(whole.width, 1), picture.height / max(whole.height, 1)
        part = pygame.Rect(-whole.x * across, -whole.y * down, size[0] * across + 2, size[1] * down + 2)
        part = part.clip(picture.get_rect())
        scaled = pygame.transform.smoothscale(picture.subsurface(part), (part.w / across + 1, part.h / down + 1))
        surface.blit(scaled, (whole.x + part.x / across, whole.y + part.y / down))
    return surface


@lru_cache(maxsize=2)
def _loaded(path: Path, changed: float, sheet: tuple[float, float]) -> pygame.Surface | None:
    try:
        picture = read_picture(path, sheet)
    except DiedropError:  # the cells can still be played on
        return None
    return pygame.image.frombytes(picture.tobytes(), picture.size, "RGBA").convert_alpha()


def _paint_cell(
    surface: pygame.Surface, view: _View, outline: Outline, fill: Colour | None, role: str, lettering: _Lettering
) -> None:
    edge = theme.mix(fill, theme.INK, 0.3 if role in ("blank", "decoration") else 0.55) if fill else _BLANK_EDGE
    width = max(round(view.scale * (0.3 if role in ("blank", "decoration") else 0.45)), 1)
    if isinstance(outline, Rect):
        area, radius = (
            tuple(view.rect(*outline.bounds)),
            round(min(outline.width, outline.height, 30) * view.scale / 20),
        )
        if fill:
            shapes.rounded(surface, area, fill, radius)
        shapes.rounded(surface, area, edge, radius, width)
    else:
        path = view.path(outline.shape)
        if fill:
            shapes.polygon(surface, path, fill)
        shapes.line(surface, path, edge, width)
    if role in ("hazard", "bonus") and fill:
        colour = theme.mix(fill, theme.INK, 0.14) if role == "hazard" else edge
        for line in _markings(outline, role):
            shapes.line(surface, view.path(line), colour, max(round(view.scale * 0.3), 1))
    surface.blits(lettering)


@lru_cache(maxsize=2048)
def _markings(outline: Outline, role: str) -> list[BaseGeometry]:
    """A hazard is hatched and a bonus action has a second outline, so neither is told by colour alone."""
    if role == "bonus":
        return list(shapely.get_parts(outline.shape.buffer(-1.3).boundary))
    left, top, right, bottom = outline.bounds
    starts = np.arange(left - (bottom - top), right, _HATCH)
    lines = shapely.MultiLineString([[(x, bottom), (x + bottom - top, top)] for x in starts])
    return list(shapely.get_parts(lines.intersection(outline.shape)))


@lru_cache(maxsize=2048)
def _lettering(view: _View, label: Label, role: str, corner: bool) -> _Lettering:
    """Only the words that there is room for, so that an edit to any others repaints nothing."""
    x, y, width, height = label.box
    room = view.rect(x, y, x + width, y + height)
    if role == "blank":
        style = Style(round(max(view.scale * 3.6, _SMALLEST_TEXT + 1)))
        name = label.brief[0].text
        if min(room.size) > style.size * 2.2 and text.width(name, style) < room.width - 4:
            line = text.render(name, style, theme.mix(theme.PAPER, theme.PENCIL, 0.6))
            at = (room.x + int(style.size * 0.4), room.y + 1) if corner else line.get_rect(center=room.center).topleft
            return ((line, at),)
        return ()
    margin = min(view.scale * (4.8 if role == "bonus" else 2.6), min(room.size) / 8)
    lines = _fitted(label.texts, label.brief, int(room.w - margin), int(room.h - margin), view.scale * _LARGEST_TEXT)
    placed = []
    for each in lines:
        colour = theme.INK if each.bold else theme.mix(theme.INK, theme.PENCIL, 0.25)
        line = text.render(each.text, Style(round(each.size, 1), each.bold), colour)
        middle = room.centery - lines[-1].bottom / 2 + each.top + each.size * LEADING / 2
        placed.append((line, line.get_rect(center=(room.centerx, round(middle))).topleft))
    return tuple(placed)


@lru_cache(maxsize=2048)
def _fitted(texts: tuple[Text, ...], brief: tuple[Text, ...], width: int, height: int, largest: float) -> list[Line]:
    """All of a cell's words if they can be read, or else its name and cost, its name, or its key."""
    room = width, height, _measure, max(largest, _SMALLEST_TEXT), _SMALLEST_TEXT
    if min(width, height) < _SMALLEST_TEXT:
        return []
    if roomy := fit_whole(texts, *room[:-1], _SMALLEST_TEXT + 3):
        return roomy
    texts = tuple(each for each in texts if not each.optional)
    cost = brief[1:]  # a table has none, and a part of its list would pass for the whole
    shorter = (texts, texts[:3], texts[:2], (*texts[:1], *cost), texts[:1]) if cost else (texts, texts[:1])
    return next(filter(None, (fit_whole(each, *room) for each in shorter)), None) or fit(brief, *room)


def _measure(words: str, bold: bool) -> float:
    return text.width(words, Style(64, bold)) / 64
