"""How a sheet's cells look: their shapes, and their words fitted to them. Paper and screen both paint these."""

from __future__ import annotations

from functools import lru_cache
from typing import Literal, NamedTuple

import shapely

from diedrop.grid import Grid
from diedrop.grid.geometry import Outline, Polygon
from diedrop.render.drawing import INK, PAPER, PENCIL, SMALLEST, Shape, Words, placed
from diedrop.render.fitting import ELLIPSIS, Box, Line, Text, fit, fit_whole
from diedrop.render.fonts import measure
from diedrop.render.labels import DECORATION, Label, fills, labels, paled

_FAINT, _DIM = "#bdb8b0", "#4d4944"
_HAZARD_BORDER = 2.2  # millimetres of stripes inside a hazard's edge
_NAME = 2.2  # the size of a cell's name, such as C5
_ON_SCREEN = 6.0  # words may be this large there, as a sheet is mostly shown smaller than life

Role = Literal["decoration", "blank", "plain", "hazard", "bonus"]


class Part(NamedTuple):
    """A cell or a decoration. Equal parts look the same."""

    outline: Outline
    fill: str | None
    role: Role
    label: Label | None = None
    corner: str = ""  # the name of a layout's cell, which goes in its corner
    listed: bool = False  # its words are a list, by face


def parts_of(grid: Grid, legible: Box | None = None) -> list[Part]:
    """The decorations and then `grid.cells`, from the bottom up. Words stay inside `legible`."""
    pictured, parts = bool(grid.picture), []
    for region in grid.decorations.values():
        plain = None if pictured else DECORATION
        parts.append(Part(region.outline, paled(region.colour) if region.colour else plain, "decoration"))
    for cell, fill, label in zip(grid.cells, fills(grid), labels(grid), strict=True):
        technique = cell.technique
        role: Role = (
            "blank" if not technique else "hazard" if technique.hazard else "bonus" if technique.bonus else "plain"
        )
        if fill and pictured:
            fill += "c8"
        elif not fill and not cell.place:  # a blank region hides the cells below it, as it does from the dice
            fill = PAPER + "80" if pictured else PAPER
        if legible:
            label = label._replace(box=label.box.within(legible))
        listed = technique is not None and len(technique.text) > 1
        parts.append(Part(cell.outline, fill, role, label, cell.name if cell.place else "", listed))
    return parts


@lru_cache(2048)
def shapes_of(outline: Outline, fill: str | None, role: Role) -> list[Shape]:
    """A hazard has stripes and a bonus action a second outline, so that neither is told by colour alone."""
    if role in ("decoration", "blank"):
        return [Shape(outline, fill, PENCIL if role == "decoration" else _FAINT, 0.2)]
    weight = min(0.45, outline.area**0.5 / 40)
    shapes = [Shape(outline, fill, INK, weight)]
    if role == "bonus":
        shapes += [Shape(inner, None, INK, weight / 2) for inner in _polygons(outline.shape.buffer(-2 * weight))]
    if role == "hazard":
        shapes += [Shape(stripe, INK) for stripe in _stripes(outline.shape)]
    return shapes


@lru_cache(4096)
def words_of(part: Part, smallest: float | None = None) -> tuple[tuple[Words, ...], bool]:
    """A part's words, and whether they say all that they must.

    Without `smallest` they are as printed. With it, they are for a screen on which nothing smaller can be read.
    """
    if not part.label:
        return (), True
    roomy, least = round(min(part.label.box[2:]), 3), max(smallest or 0, SMALLEST)
    box, words = part.label.box.inset(min(1.2, roomy / 20)), []
    if part.role == "blank":
        size = max(_NAME, least)
        lines = fit_whole(part.label.brief, *_room(box), measure, size, least) if roomy > max(8, 2.4 * size) else []
        return tuple(placed(lines, box, "left" if part.corner else "center", bool(part.corner), PENCIL)), True
    if part.role == "hazard":
        box = box.inset(min(_HAZARD_BORDER, roomy / 10))
    elif part.role == "bonus" and part.corner:
        box = box.inset(min(0.6, roomy / 40))  # clear of its inner outline
    if part.corner and roomy > 20 and least <= _NAME:
        words.append(Words(box.x, box.y + 1.5, part.corner, 2, colour=_DIM))
        box = Box(box.x, box.y + 1.8, box.width, box.height - 1.8)
    largest = min(max(4.4, roomy / 6), 5 if part.listed else 8)
    if smallest:
        lines, whole = _for_screen(part.label.texts, part.label.brief, *_room(box), largest, least)
    else:
        lines, whole = _for_paper(part.label.texts, part.label.brief, *_room(box), largest)
    if whole and part.listed:  # a list reads best flush left
        indent = (box.width - max(line.width for line in lines)) / 2
        return (*words, *placed(lines, box._replace(x=box.x + indent), "left")), whole
    return (*words, *placed(lines, box)), whole


def _room(box: Box) -> tuple[float, float]:
    """Rounded, so that cells of one size get the same words wherever they lie."""
    return round(box.width, 3), round(box.height, 3)


@lru_cache(1024)
def _for_paper(
    texts: tuple[Text, ...], brief: tuple[Text, ...], width: float, height: float, largest: float
) -> tuple[list[Line], bool]:
    """All of a cell's words, or else its key, which a later page explains. A table's entry gives its name if it can."""
    whole = fit_whole(texts, width, height, measure, largest, SMALLEST)
    if not whole and not brief[1:] and (name := fit_whole(texts[:1], width, height, measure, largest, SMALLEST)):
        return name, False
    return whole or fit(brief, width, height, measure, min(largest, 3.2), SMALLEST), bool(whole)


@lru_cache(1024)
def _for_screen(
    texts: tuple[Text, ...], brief: tuple[Text, ...], width: float, height: float, largest: float, smallest: float
) -> tuple[list[Line], bool]:
    """As many of a cell's words as can be read, or else its key. Hovering tells the rest."""
    room = width, height, measure, max(largest, _ON_SCREEN, smallest * 1.4)
    needed = tuple(each for each in texts if not each.optional)
    if whole := fit_whole(texts, *room, smallest * 1.4) or fit_whole(needed, *room, smallest):
        return whole, True
    shorter = [needed[:1]]
    if cost := brief[1:]:  # a table has none, and a part of its list would pass for the whole
        one_line = Text(f"{needed[0].text} · {needed[1].text}", bold=True)  # for a cell that is wide and low
        cut = [
            (*needed[:last], needed[last]._replace(text=needed[last].text + ELLIPSIS))
            for last in range(1, len(needed) - 1)
        ]
        shorter = [(one_line, *needed[2:]), *cut[::-1], (needed[0], *cost), needed[:1]]
    lines = next(filter(None, (fit_whole(each, *room, smallest) for each in shorter)), None)
    return lines or fit(brief, *room, smallest), False


def _stripes(shape: shapely.Polygon) -> list[Polygon]:
    """Warning tape round the inside of a shape, which leaves the words clear."""
    width = min(_HAZARD_BORDER, shape.area**0.5 / 12)
    border = shape.difference(shape.buffer(-width))
    left, top, right, bottom = shape.bounds
    slant, step = bottom - top, max(2 * width, 1)
    starts = [left + step * count for count in range(int((right - left + slant) / step) + 1)]
    bars = [[(x, top), (x + step / 3, top), (x + step / 3 - slant, bottom), (x - slant, bottom)] for x in starts]
    return _polygons(border.intersection(shapely.MultiPolygon(shapely.polygons(bars).tolist())))


def _polygons(shape: shapely.Geometry) -> list[Polygon]:
    parts = [part for part in shapely.get_parts(shape) if isinstance(part, shapely.Polygon) and not part.is_empty]
    return [Polygon(tuple((x, y) for x, y in shapely.get_coordinates(part.exterior).tolist())) for part in parts]
