"""How a sheet's cells look: their shapes, and their words fitted to them. Paper and screen both paint these."""

from functools import lru_cache
from typing import Literal, NamedTuple

import shapely

from diedrop.box import Box
from diedrop.grid import Grid
from diedrop.grid.geometry import Hexagon, Outline, Polygon, Ring
from diedrop.grid.naming import named_for_its_shape
from diedrop.render.drawing import ALONG, INK, PAPER, PENCIL, SMALLEST, Shape, Words, placed
from diedrop.render.fitting import ELLIPSIS, Line, Text, fit, fit_whole
from diedrop.render.fonts import measure
from diedrop.render.labels import DECORATION, WARNING, Label, fills, labels, paled, whole_box

_FAINT, _DIM = "#bdb8b0", "#4d4944"
_HAZARD_BORDER = 2.2  # millimetres of stripes inside a hazard's edge
_NAME = 2.2  # the size of a cell's name, such as C5
_ON_SCREEN = 6.0  # words may be this large there, as a sheet is mostly shown smaller than life
_OVER_STRETCHED, _OVER_FITTED = 200 / 255, 0.25  # the usual opacity of cells over a picture
_BLANK_OVER_ART = 0.64  # of that opacity
_LEGIBLE_OVER_ART = 0.7  # below this opacity, words need a plate
_PLATE = 0.9  # its opacity
PLATE_PAD = 2.0  # the most that it passes its words by
_OVER_ART, _LARGEST_WORDS = 4.4, 30.0  # the size of words on a plate, and of plain text

Role = Literal["decoration", "words", "blank", "plain", "hazard", "bonus"]


class Part(NamedTuple):
    """A cell, a decoration or some plain text. Equal parts look the same."""

    outline: Outline
    fill: str | None
    role: Role
    label: Label | None = None
    corner: str = ""  # the name of a layout's cell, which goes in its corner
    listed: bool = False  # its words are a list, by face
    plate: str | None = None  # where art shows through: the colour behind its words. Its edge has a rim of it too
    ink: str = INK  # of plain text


def opacity_of(grid: Grid) -> float:
    """That of the cells' colours."""
    if grid.opacity is not None:
        return grid.opacity
    if not grid.picture:
        return 1
    return _OVER_STRETCHED if grid.image_fit == "stretch" else _OVER_FITTED


def parts_of(grid: Grid, legible: Box | None = None) -> list[Part]:
    """The decorations, `grid.cells` and then any plain text, from the bottom up. Words stay inside `legible`."""
    pictured, opacity = bool(grid.picture), opacity_of(grid)
    art_shows = pictured and opacity < _LEGIBLE_OVER_ART
    bare_blanks = art_shows or grid.labels == "key"
    under, parts, over = [], [], []
    for region in grid.decorations.values():
        if region.words:
            label = Label(whole_box(region.outline), (Text(region.words),), ())
            plate = PAPER if pictured and not region.colour else None
            over.append(Part(region.outline, None, "words", label, plate=plate, ink=region.colour or INK))
        else:
            plain = None if pictured else DECORATION
            under.append(Part(region.outline, paled(region.colour) if region.colour else plain, "decoration"))
    for cell, colour, label in zip(grid.cells, fills(grid), labels(grid), strict=True):
        technique = cell.technique
        role: Role = (
            "blank" if not technique else "hazard" if technique.hazard else "bonus" if technique.bonus else "plain"
        )
        fill = colour and _thinned(colour, opacity)
        if not colour and not cell.place:  # a blank region hides the cells below it, as it does from the dice
            fill = _thinned(PAPER, opacity * _BLANK_OVER_ART) if pictured else PAPER
        if legible:
            label = label._replace(box=label.box.within(legible))
        if grid.labels == "key" and technique:
            label = label._replace(texts=())
        wordless = grid.labels == "hidden" or (not technique and (bare_blanks or named_for_its_shape(cell.name)))
        listed = technique is not None and len(technique.text) > 1
        if isinstance(cell.outline, Ring) and not listed:
            label = label._replace(texts=_run_on(label.texts))
        corner, plate = cell.name if cell.place else "", (colour or PAPER) if art_shows else None
        parts.append(Part(cell.outline, fill, role, None if wordless else label, corner, listed, plate))
    return [*under, *parts, *over]


def _run_on(texts: tuple[Text, ...]) -> tuple[Text, ...]:
    """All after the name as one paragraph, for a place that is wide and low."""
    needed = [text for text in texts[1:] if not text.optional]
    if not needed:
        return texts
    paragraph = needed[0]._replace(text=", ".join(text.text for text in needed))
    return texts[0], paragraph, *(text for text in texts if text.optional)


def _thinned(colour: str, opacity: float) -> str | None:
    if opacity == 0:
        return None
    return colour if opacity == 1 else f"{colour}{round(opacity * 255):02x}"


@lru_cache(1400)  # the largest grid has 1,290 parts
def shapes_of(outline: Outline, fill: str | None, role: Role, rim: str | None = None) -> list[Shape]:
    """A hazard has stripes and a bonus action a second outline, so that neither is told by colour alone.

    A `rim` of this colour inside the edge makes it show on dark art too.
    """
    if role == "words":
        return []
    if role in ("decoration", "blank"):
        return [Shape(outline, fill, PENCIL if role == "decoration" else _FAINT, 0.2)]
    weight = min(0.45, outline.area**0.5 / 40)
    if role == "plain" and not rim:
        return [Shape(outline, fill, INK, weight)]
    shapes = [Shape(outline, fill)]
    if rim:
        shapes += [Shape(inner, None, rim, 2 * weight) for inner in _inset(outline, weight)]
    if role == "bonus":
        for inner in _inset(outline, (4 if rim else 2) * weight):
            shapes += [Shape(inner, None, rim, 1.6 * weight)] if rim else []
            shapes.append(Shape(inner, None, INK, weight / 2))
    if role == "hazard":
        gaps, stripes = _tape(outline.shape)
        shapes += [Shape(gap, WARNING) for gap in gaps] + [Shape(stripe, INK) for stripe in stripes]
    return [*shapes, Shape(outline, None, INK, weight)]


@lru_cache(2048)
def plates_under(words: tuple[Words, ...], colour: str | None) -> tuple[Shape, ...]:
    """A rounded patch of colour behind a part's words, and another behind the name in its corner."""
    if not colour:
        return ()
    plates = []
    for ink in dict.fromkeys(line.colour for line in words):
        lines = [line for line in words if line.colour == ink]
        block = shapely.box(*shapely.total_bounds([_room_taken(line) for line in lines]))
        patch = block.buffer(min(PLATE_PAD, 0.35 * lines[-1].size), quad_segs=4)
        plates += [Shape(each, _thinned(colour, _PLATE)) for each in _polygons(patch)]
    return tuple(plates)


def _room_taken(line: Words) -> shapely.Polygon:
    width = measure(line.text, line.bold) * line.size
    left = line.x - width * ALONG[line.align]
    return shapely.box(left, line.y - 0.8 * line.size, left + width, line.y + 0.2 * line.size)


@lru_cache(4096)
def words_of(part: Part, smallest: float | None = None) -> tuple[tuple[Words, ...], bool]:
    """A part's words, and whether they say all that they must.

    Without `smallest` they are as printed. With it, they are for a screen on which nothing smaller can be read.
    """
    if not part.label:
        return (), True
    if part.role == "words":
        lines = fit(part.label.texts, *_room(part.label.box), measure, _LARGEST_WORDS, SMALLEST)
        return tuple(placed(lines, part.label.box, colour=part.ink)), True
    roomy, least = round(min(part.label.box[2:]), 3), max(smallest or 0, SMALLEST)
    box, words = part.label.box.inset(min(1.2, roomy / 20)), []
    if isinstance(part.outline, Hexagon) and part.role != "blank" and roomy > 12 and least <= _NAME:
        x, top = part.outline.points[0]  # its name goes under its point, as on any hex map
        words.append(Words(x, top + 4.6, part.corner, _NAME, align="center", colour=_DIM))
    if part.role == "blank":
        size = max(_NAME, least)
        lines = fit_whole(part.label.brief, *_room(box), measure, size, least) if roomy > max(8, 2.4 * size) else []
        cornered = bool(part.corner) and not isinstance(part.outline, Hexagon)
        return tuple(placed(lines, box, "left" if cornered else "center", cornered, PENCIL)), True
    if part.role == "hazard":
        box = box.inset(min(_HAZARD_BORDER, roomy / 10))
    elif part.role == "bonus" and part.corner:
        box = box.inset(min(0.6, roomy / 40))  # clear of its inner outline
    if part.corner and not words and roomy > 20 and least <= _NAME:
        words.append(Words(box.x, box.y + 1.5, part.corner, 2, colour=_DIM))
        box = box.below(1.8)
    largest = min(max(4.4, roomy / 6), 5 if part.listed else 8)
    if part.plate:
        largest = min(largest, _OVER_ART)
    if not part.label.texts:  # they are in the key
        lines, whole = fit(part.label.brief, *_room(box), measure, max(min(largest, 6), least), least), False
    elif smallest:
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


def _tape(shape: shapely.Polygon) -> tuple[list[Polygon], list[Polygon]]:
    """Warning tape round the inside of a shape, which leaves the words clear: its gaps, and its stripes."""
    width = min(_HAZARD_BORDER, shape.area**0.5 / 12)
    border = shape.difference(shape.buffer(-width))
    left, top, right, bottom = shape.bounds
    slant, step = bottom - top, max(2 * width, 1)
    starts = [left + step * count for count in range(int((right - left + slant) / step) + 1)]
    bars = [[(x, top), (x + step / 3, top), (x + step / 3 - slant, bottom), (x - slant, bottom)] for x in starts]
    stripes = shapely.MultiPolygon(shapely.polygons(bars).tolist())
    return _polygons(border.difference(stripes)), _polygons(border.intersection(stripes))


def _inset(outline: Outline, by: float) -> list[Polygon]:
    return _polygons(outline.shape.buffer(-by))


def _polygons(shape: shapely.Geometry) -> list[Polygon]:
    """One for each of its edges, those of holes too."""
    edges = shapely.get_rings(shapely.get_parts(shape))
    return [Polygon(tuple((x, y) for x, y in shapely.get_coordinates(edge).tolist())) for edge in edges]
