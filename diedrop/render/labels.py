"""What each cell of a grid says, where, and in what colour: the same on screen and on paper."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from diedrop.box import Box
from diedrop.grid import Grid, Technique
from diedrop.grid.effects import condition_words, effect_words
from diedrop.grid.geometry import Geometry, Hexagon, Outline, Rect
from diedrop.render.fitting import Text, label_box

PALETTE = ("#bcd7f0", "#f0b3a8", "#f3dd9b", "#b7d9b9", "#d5c3e8", "#f6c79a", "#a9d6d4", "#e9c4d6", "#d9d2bd")
DECORATION = "#ece7dd"
WARNING = "#ffbf2e"  # a hazard's, unless it has its own
DARKEST = 0.62  # the least brightness on which black text stays legible, in colour or in grey


class Label(NamedTuple):
    box: Box  # in millimetres, clear of the regions that lie on the cell
    texts: tuple[Text, ...]  # none for a blank
    brief: tuple[Text, ...]  # for a cell too small for those; a blank's name


def labels(grid: Grid) -> list[Label]:
    """A label for each of `grid.cells`."""
    table = grid.kind == "table"
    # Most cells hold a technique as it is defined, so its words are worked out once.
    usual = {key: _words(each, key, table) for key, each in grid.techniques.items()}
    return [
        Label(box, *usual[cell.key])
        if cell.key and cell.technique is grid.techniques[cell.key]
        else Label(box, *_words(cell.technique, cell.key or cell.name, table))
        for cell, box in zip(grid.cells, text_boxes(grid.geometry), strict=True)
    ]


def fills(grid: Grid) -> list[str | None]:
    """The colour of each of `grid.cells`; None for a plain blank."""
    places = {key: place for place, key in enumerate(grid.techniques)}
    colours: list[str | None] = []
    for index, cell in enumerate(grid.cells):
        if cell.technique:
            colours.append(colour_of(cell.technique, places[cell.key] if cell.key else index))
        else:
            own = None if cell.place else grid.regions[cell.name].colour
            colours.append(own and paled(own))
    return colours


def colour_of(technique: Technique, place: int) -> str:
    """That of its cells, if it has this place among its grid's techniques."""
    return paled(technique.colour or (WARNING if technique.hazard else PALETTE[place % len(PALETTE)]))


@lru_cache(1024)
def paled(colour: str) -> str:
    """A `#rrggbb` colour, mixed with as much white as black text on it needs."""
    channels = [value / 255 for value in bytes.fromhex(colour[1:])]
    brightness = 0.299 * channels[0] + 0.587 * channels[1] + 0.114 * channels[2]
    white = (DARKEST - brightness) / (1 - brightness) if brightness < DARKEST else 0
    return "#" + bytes(round(255 * (value + white * (1 - value))) for value in channels).hex()


def texts_of(technique: Technique, table: bool = False) -> tuple[Text, ...]:
    name = Text(technique.name, bold=True)
    description = Text(technique.description, 0.62, optional=True)
    if not table:
        kind = "hazard, " if technique.hazard else "bonus, " if technique.bonus else ""
        lines = (
            f"{kind}cost\u00a0{technique.cost}",
            _harm(technique),
            *_effects(technique),
            _when(technique),
            technique.effect,
        )
        return name, *(Text(line, 0.78) for line in lines if line), description
    scale = 0.72 if len(technique.text) == 1 else 0.66
    return name, *(Text(line, scale, heading) for line, heading in technique.text.lines(technique.roll)), description


def effect_of(technique: Technique) -> str:
    """Damage, effects and free text, on one line."""
    harm = ", ".join(filter(None, (_harm(technique), *_effects(technique), _when(technique))))
    return ". ".join(filter(None, (harm, technique.effect)))


def _when(technique: Technique) -> str:
    return condition_words(technique.needs, technique.unless)


def _harm(technique: Technique) -> str:
    parts = list(technique.status)
    if technique.damage and not technique.damage.negative:
        parts.insert(0, _unbroken(str(technique.damage)) + (" to you" if technique.hazard else " damage"))
    return ", ".join(parts)


def _effects(technique: Technique) -> list[str]:
    return [_unbroken(words) for words in effect_words(technique)]


def _unbroken(words: str) -> str:
    return words.replace(" ", "\u00a0")


@lru_cache(4096)
def _words(technique: Technique | None, mark: str, table: bool) -> tuple[tuple[Text, ...], tuple[Text, ...]]:
    """A label's `texts` and `brief`."""
    if not technique:
        return (), (Text(mark),)
    cost = () if table else (Text(str(technique.cost), 0.85, optional=True),)
    return texts_of(technique, table), (Text(mark, bold=True), *cost)


@lru_cache(4)
def text_boxes(geometry: Geometry) -> list[Box]:
    """For each cell, the room for text that no later region covers."""
    outlines = (*geometry.layout, *geometry.regions)
    covers: list[list[Outline]] = [[] for _ in outlines]
    if geometry.regions:
        left, top, right, bottom = np.array([outline.bounds for outline in outlines]).T
        above = np.arange(len(geometry.layout), len(outlines))[:, None]
        across, down = (left[above] < right) & (left < right[above]), (top[above] < bottom) & (top < bottom[above])
        for region, cell in np.argwhere(across & down & (above > np.arange(len(outlines)))).tolist():
            covers[cell].append(geometry.regions[region])
    return [_clear_box(each, *over) if over else whole_box(each) for each, over in zip(outlines, covers, strict=True)]


def whole_box(outline: Outline) -> Box:
    if isinstance(outline, Rect):
        return Box(outline.x, outline.y, outline.width, outline.height)
    if isinstance(outline, Hexagon):  # its corners touch the slanting edges
        left, top, right, bottom = outline.bounds
        width, height = right - left, bottom - top
        return Box(left + 0.06 * width, top + 0.22 * height, 0.88 * width, 0.56 * height)
    return _clear_box(outline)


@lru_cache(4096)
def _clear_box(outline: Outline, *covers: Outline) -> Box:
    """Kept, so that dragging one region works out only the boxes that it comes near."""
    shape = outline.shape
    return label_box(shape.difference(shapely.union_all([each.shape for each in covers])) if covers else shape)
