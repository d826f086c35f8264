"""A grid's sheet on screen. It paints the same shapes and words as a page does."""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import ceil, log2
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from cachetools import LRUCache, cached
from shapely.geometry.base import BaseGeometry

from diedrop.app.kit import Box, Point, Ui, shapes, text, theme
from diedrop.app.kit.strokes import Stroke, repaint
from diedrop.app.kit.theme import Colour, Style
from diedrop.errors import DiedropError
from diedrop.files.finding import Stamp, stamp_of
from diedrop.grid import Grid
from diedrop.grid.geometry import Outline, Rect
from diedrop.render.captions import captions, legible_box
from diedrop.render.cells import PLATE_PAD, Role, parts_of, plates_under, shapes_of, words_of
from diedrop.render.drawing import ALONG, PAPER, Shape, Words
from diedrop.render.picture import DETAIL, frame_of, laid_in, picture_fault, read_picture
from diedrop.wording import capitalised

_SMALLEST_TEXT = 8  # of the system's points, which are two pixels on a Retina screen
_SPILL = 4  # pixels by which a cell's edge may pass its bounds
_LARGEST_STAMP = 48  # pixels
_PICTURE_BYTES = 16_000_000  # an A4 picture takes 4 MB in a laptop's tray, and up to 25 when zoomed in
_STRIP = 128  # rows copied at a time; a whole picture would be copied twice on the way
_SMALLEST_INK = 2  # pixels; smaller words would be only a smudge

_Loaded = tuple[pygame.Surface, Box] | None


class _Art(NamedTuple):
    file: Stamp
    frame: Box
    fit: str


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


def draw_sheet(ui: Ui, grid: Grid, box: Box, as_printed: bool = False) -> None:
    """`box` is where the whole sheet goes. It may be far larger than the clip, as only what shows is painted.

    Words are kept large enough to read, unless `as_printed`.
    """
    shown = box.within(ui.clip)
    whole, part = ui.pixels(box), ui.pixels(shown)
    view = _View(whole.x - part.x, whole.y - part.y, max(whole.width, 1) / grid.sheet[0])
    under = _Art(stamp_of(picture), frame_of(grid), grid.image_fit) if (picture := grid.picture) else None
    last = ui.memory.setdefault("sheet", [])
    smallest = None if as_printed else _SMALLEST_TEXT * ui.density / view.scale
    ui.picture(shown, (grid, view, under, smallest), partial(_painted, grid, view, under, smallest, last))
    if fault := picture_fault(grid):
        ui.text(shown.cut_bottom(18)[0].inset(6, 0), capitalised(fault), theme.SMALL, theme.INK, "centre")


def _painted(
    grid: Grid,
    view: _View,
    under: _Art | None,
    smallest: float | None,
    last: list[tuple[pygame.Surface, list[Stroke]]],
    size: tuple[int, int],
) -> pygame.Surface:
    """Starts from the screen's last sheet, so that an edit repaints only the cells that it changed."""
    strokes = [Stroke((0, 0, *size), pygame.Surface.blit, (_paper(size, view, grid.sheet, under), (0, 0)))]
    as_printed = smallest is None
    spill = 2 * max(_SPILL, round(view.scale / 2))
    lettering = []
    for part in parts_of(grid, legible_box(grid, grid.sheet) if as_printed else None):
        if area := view.rect(*part.outline.bounds).inflate(spill, spill).clip(0, 0, *size):
            look, words = (part.outline, part.fill, part.role, part.plate), words_of(part, smallest)[0]
            strokes.append(Stroke(tuple(area), _paint_cell, (view, *look, () if part.plate else words)))
            if part.plate and words:  # a plate may pass its cell's edge, so these go over every cell
                wider = area.inflate(2 * PLATE_PAD * view.scale, 2 * PLATE_PAD * view.scale).clip(0, 0, *size)
                lettering.append(Stroke(tuple(wider), _paint, (view, plates_under(words, part.plate), words)))
    strokes += lettering
    if as_printed:
        backing, lines = captions(grid, grid.sheet, Box(0, 0, *grid.sheet))
        strokes.append(Stroke((0, 0, *size), _paint, (view, tuple(backing), tuple(lines))))
    surface, old = (last[0][0].copy(), last[0][1]) if last and last[0][0].size == size else (pygame.Surface(size), [])
    repaint(surface, old, strokes)
    last[:] = [(surface, strokes)]
    return surface


@lru_cache(maxsize=2)
def _paper(size: tuple[int, int], view: _View, sheet: tuple[float, float], under: _Art | None) -> pygame.Surface:
    surface = pygame.Surface(size)
    surface.fill(theme.PAPER)
    detail = min(2 ** ceil(log2(1.5 * view.scale)), DETAIL)  # in steps, so that zooming seldom reads the file again
    if under and (loaded := _loaded(under, sheet, detail)):
        picture, whole = loaded[0], view.rect(*Rect(*loaded[1]).bounds)
        across, down = picture.width / max(whole.width, 1), picture.height / max(whole.height, 1)
        part = pygame.Rect(-whole.x * across, -whole.y * down, size[0] * across + 2, size[1] * down + 2)
        part = part.clip(picture.get_rect())
        if part:
            scaled = pygame.transform.smoothscale(picture.subsurface(part), (part.w / across + 1, part.h / down + 1))
            surface.blit(scaled, (whole.x + part.x / across, whole.y + part.y / down))
    return surface


def _room_taken(loaded: _Loaded) -> int:
    """One that is larger than the cache takes all of it, and is still kept."""
    return min(loaded[0].width * loaded[0].height * 4, _PICTURE_BYTES) if loaded else 1


_PICTURES: LRUCache[object, _Loaded] = LRUCache(_PICTURE_BYTES, _room_taken)


@cached(_PICTURES)
def _loaded(art: _Art, sheet: tuple[float, float], detail: float) -> _Loaded:
    while _PICTURES.currsize > _PICTURE_BYTES / 4:  # room is made first, as reading takes most memory
        _PICTURES.popitem()
    try:
        picture, place = laid_in(read_picture(art.file.path, sheet, detail), art.frame, art.fit)
    except DiedropError:  # the cells can still be played on
        return None
    surface = pygame.Surface(picture.size, pygame.SRCALPHA)
    for top in range(0, picture.height, _STRIP):
        strip = picture.crop((0, top, picture.width, top + _STRIP))
        surface.blit(pygame.image.frombuffer(strip.tobytes("raw", "BGRA"), strip.size, "BGRA"), (0, top))
    return surface, place


def _paint_cell(
    surface: pygame.Surface,
    view: _View,
    outline: Outline,
    fill: str | None,
    role: Role,
    rim: str | None,
    words: Sequence[Words],
) -> None:
    """A large layout has a thousand small cells but only a few looks, so each look is painted once and stamped."""
    place = view.rect(*outline.bounds)
    if isinstance(outline, Rect) and max(place.size) <= _LARGEST_STAMP:
        surface.blit(_stamp(place.size, view.scale, fill, role, rim), place.move(-_SPILL, -_SPILL))
        _paint(surface, view, (), words)
    else:
        _paint(surface, view, shapes_of(outline, fill, role, rim), words)


@lru_cache(maxsize=256)
def _stamp(size: tuple[int, int], scale: float, fill: str | None, role: Role, rim: str | None) -> pygame.Surface:
    surface = pygame.Surface((size[0] + 2 * _SPILL, size[1] + 2 * _SPILL), pygame.SRCALPHA)
    outline = Rect(0, 0, size[0] / scale, size[1] / scale)
    _paint(surface, _View(_SPILL, _SPILL, scale), shapes_of(outline, fill, role, rim) if min(size) else (), ())
    return surface


def _paint(surface: pygame.Surface, view: _View, drawn: Sequence[Shape], words: Sequence[Words]) -> None:
    for shape in drawn:
        _paint_shape(surface, view, shape)
    for each in words:
        style = Style(round(each.size * view.scale, 1), each.bold)
        if style.size >= _SMALLEST_INK:
            line = text.render(each.text, style, _colour(each.colour))
            x, y = view.x + each.x * view.scale, view.y + each.y * view.scale
            back, up = line.width * ALONG[each.align], text.baseline(style)
            if each.upward:
                surface.blit(pygame.transform.rotate(line, 90), (round(x) - up, round(y + back) - line.width))
            else:
                surface.blit(line, (round(x - back), round(y) - up))


def _paint_shape(surface: pygame.Surface, view: _View, shape: Shape) -> None:
    """What is thinner than a pixel is drawn a pixel wide, and paler."""
    fill, exact = _colour(shape.fill) if shape.fill else None, shape.width * view.scale
    width = max(round(exact), 1)
    edge = theme.mix(fill or theme.PAPER, _colour(shape.edge), min(exact + 0.2, 1)) if shape.edge else None
    if isinstance(outline := shape.outline, Rect):
        area, thinnest = view.rect(*outline.bounds), min(outline.width, outline.height) * view.scale
        if fill:
            area.size = max(area.width, 1), max(area.height, 1)
            shapes.fill(surface, area, fill if thinnest >= 1 else (*fill[:3], round(60 + 195 * thinnest)))
        if edge:
            grown = area.inflate(width // 2 * 2, width // 2 * 2)
            shapes.rounded(surface, grown, edge, 0, width)
    else:
        if fill:
            shapes.polygon(surface, view.path(outline.shape), fill)
        if edge:
            for border in shapely.get_rings(outline.shape):
                shapes.line(surface, view.path(border), edge, width)


@lru_cache(maxsize=256)
def _colour(written: str) -> Colour:
    """On screen, paper is cream."""
    channels = tuple(bytes.fromhex(written[1:]))
    return (*theme.PAPER, *channels[3:]) if written.startswith(PAPER) else channels
