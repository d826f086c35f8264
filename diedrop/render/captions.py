"""What is printed in a sheet's margins: its name, description and rules, its credit and a ruler."""

from collections.abc import Sequence
from typing import NamedTuple

from diedrop.box import Box
from diedrop.dice import handful_words
from diedrop.grid import Grid, sheet_name
from diedrop.grid.effects import status_words, words_in
from diedrop.grid.formula import WORDS
from diedrop.grid.geometry import Rect
from diedrop.render.drawing import PAPER, SMALLEST, Align, Drawing, Shape, Words, placed, ruler
from diedrop.render.fitting import Line, Text, fit, fit_whole
from diedrop.render.fonts import measure
from diedrop.render.picture import frame_of
from diedrop.wording import sentence

UNPRINTABLE = 4.2  # millimetres at a page's edge that most printers leave white
_STRIP = 5.8  # the height of a caption
_CAPTIONED = UNPRINTABLE + _STRIP
_TALLEST_BLURB = 11.0
_LANDING_RULES = {
    "touch": "A die counts for the cell under its centre, or else for the nearest within half its width.",
    "centre": "A die counts only for the cell under its centre.",
}

Size = tuple[float, float]


def inked_box(grid: Grid, x: float = 0, y: float = 0) -> Box:
    """The box round the cells, decorations and any framed picture, with the sheet's corner at x, y."""
    bounds = [cell.outline.bounds for cell in grid.cells] + [each.outline.bounds for each in grid.decorations.values()]
    if _framed(grid):
        bounds.append(Rect(*frame_of(grid)).bounds)
    lefts, tops, rights, bottoms = zip(*bounds or [(grid.sheet[0] / 2, grid.sheet[1] / 2) * 2], strict=True)
    return Box(x + min(lefts), y + min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


def _framed(grid: Grid) -> bool:
    return bool(grid.picture) and frame_of(grid).x > 0


def clearance(box: Box, size: Size) -> Size:
    """The room at the sides of a box on a page, and above and below it."""
    return min(box.x, size[0] - box.right), min(box.y, size[1] - box.bottom)


def legible_box(grid: Grid, page: Size) -> Box:
    """The part of the sheet that no caption covers. With no margin, they lie over the outer cells."""
    if grid.captions and page == grid.sheet and max(clearance(inked_box(grid), page)) < _CAPTIONED:
        return Box(0, _CAPTIONED, page[0], page[1] - 2 * _CAPTIONED)
    return Box(0, 0, *grid.sheet)


def captions(grid: Grid, page: Size, place: Box, part: str = "") -> Drawing:
    """Name and rules above the sheet and a ruler below it, or up its sides if only they have room.

    `place` is where the sheet lies on the page, or that `part` of it.
    """
    if not grid.captions:
        return Drawing()
    upward, strips = _strips(grid, page, place, part)
    shapes, words = _across(grid, page, strips, part)
    if not upward:
        return Drawing(shapes, words)
    turned = []
    for shape in shapes:
        left, top, right, bottom = shape.outline.bounds
        turned.append(shape._replace(outline=Rect(top, page[1] - right, bottom - top, right - left)))
    return Drawing(turned, [each._replace(x=each.y, y=page[1] - each.x, upward=True) for each in words])


def left_out(grid: Grid, page: Size, place: Box, part: str = "") -> list[str]:
    """What the captions have no room for, and a key must tell."""
    if not grid.captions:
        return [*filter(None, (grid.description, grid.credit)), *map(sentence, terms_of(grid))]
    blurbs = _blurbs(grid, _strips(grid, page, place, part)[1])
    return [*blurbs.left_out, *([] if _terms_fit(grid, page, part) else map(sentence, terms_of(grid)))]


class _Strips(NamedTuple):
    head: Box
    foot: Box
    spare: float  # the bare paper between each and what is drawn; below 0 if they overlap

    @property
    def ruler(self) -> int:
        return min(100, max(10, int(self.foot.width * 0.06) * 10))

    @property
    def beside_ruler(self) -> Size:
        return self.foot.width - self.ruler - 7, _STRIP


class _Blurbs(NamedTuple):
    """Where the description and the credit go."""

    words: list[Words]
    in_foot: list[Text]
    left_out: list[str]


def _strips(grid: Grid, page: Size, place: Box, part: str) -> tuple[bool, _Strips]:
    """Whether they run up the sides, and where they are on the page once it is turned so that they run across."""
    beside, above = clearance(place if part else inked_box(grid, place.x, place.y), page)
    upward = above < _CAPTIONED <= beside
    (width, height), outside, clear = (page[::-1], place.x, beside) if upward else (page, place.y, above)
    edge, indent = max(UNPRINTABLE, outside - _STRIP - 2), _indent(width)
    head = Box(indent, edge, width - 2 * indent, _STRIP)
    spare = -1 if grid.picture and not _framed(grid) else clear - edge - _STRIP + 1e-6
    return upward, _Strips(head, head._replace(y=height - edge - _STRIP), spare)


def _blurbs(grid: Grid, strips: _Strips) -> _Blurbs:
    """The description goes under the heading and the credit over the ruler, or else either beside the ruler."""
    blurbs, room = _Blurbs([], [], []), min(max(strips.spare - 0.1, 0), _TALLEST_BLURB)
    under_head = strips.head._replace(y=strips.head.y + _STRIP - 0.3, height=room)
    over_foot = strips.foot._replace(y=strips.foot.y - room + 0.3, height=room)
    places: tuple[tuple[str, Box, float, Align], ...] = (
        (grid.description, under_head, 3.0, "left"),
        (grid.credit, over_foot, 2.3, "right"),
    )
    for words, box, size, align in places:
        if not words:
            continue
        if lines := fit_whole([Text(words)], box.width, box.height, measure, size, SMALLEST):
            top = box.y if box is under_head else box.bottom - lines[-1].bottom
            blurbs.words.extend(placed(lines, box._replace(y=top), align, top=True))
        elif fit_whole(
            [*blurbs.in_foot, Text(words), *_advice(grid, strips)], *strips.beside_ruler, measure, 2.3, SMALLEST
        ):
            blurbs.in_foot.append(Text(words))
        else:
            blurbs.left_out.append(words)
    return blurbs


def _advice(grid: Grid, strips: _Strips) -> list[Text]:
    sheet = sheet_name(grid.sheet) or "{:g} × {:g} mm".format(*grid.sheet)
    return [
        Text(f"Print at actual size (100%): the ruler must be {strips.ruler} mm."),
        Text(f"Sheet: {sheet}", optional=True),
    ]


def _across(grid: Grid, page: Size, strips: _Strips, part: str) -> Drawing:
    head, foot, spare = strips
    name, room = _name(grid, head.width, part)
    rules = _rules(grid, terms_of(grid) if _terms_fit(grid, page, part) else [])
    ticks, numbers = ruler(foot.x + 1, foot.y + _STRIP - 0.5, strips.ruler)
    blurbs = _blurbs(grid, strips)
    advice = fit([*blurbs.in_foot, *_advice(grid, strips)], *strips.beside_ruler, measure, 2.3, SMALLEST)
    words = [
        *placed(name, head, "left"),
        *placed(fit(rules, room, _STRIP, measure, 2.3, SMALLEST), head, "right"),
        *blurbs.words,
        *placed(advice, foot, "right"),
        *numbers,
    ]
    backed = (head, foot) if spare < 0 else ()
    return Drawing([*(Shape(Rect(*strip), PAPER + "d0") for strip in backed), *ticks], words)


def _indent(width: float) -> float:
    return min(13, width / 16)


def _name(grid: Grid, width: float, part: str) -> tuple[Sequence[Line], float]:
    """The heading's name, and the room that it leaves for the rules."""
    name = fit([Text(grid.name + part, bold=True)], width * 0.36, _STRIP, measure, 4.7, SMALLEST)
    return name, width - max((line.width for line in name), default=0) - 3


def _rules(grid: Grid, terms: list[str]) -> list[Text]:
    if grid.kind == "table":
        how = f"Drop {handful_words(grid.handful)}, and read every die." if grid.handful else "Read every die."
        return [Text(_LANDING_RULES[grid.landing]), Text(how, optional=not grid.handful)]
    firing = "; ".join(["Dice must add up to more than the cost", *terms])
    return [Text(_LANDING_RULES[grid.landing]), Text(f"{firing}.", optional=not terms)]


def terms_of(grid: Grid) -> list[str]:
    """What a player needs to be told to read a weapon's cells: its statuses, and HIGH, which could be misread."""
    if grid.kind == "table":
        return []
    high = any("HIGH" in words_in(cell.technique) for cell in grid.cells if cell.technique)
    statuses = [status_words(name, status) for name, status in grid.named_statuses.items()]
    return [f"HIGH is {WORDS['HIGH']}", *statuses] if high else statuses


def _terms_fit(grid: Grid, page: Size, part: str) -> bool:
    """Whether the heading has room for the `terms_of` the grid, whichever side of the page it is on."""
    _, room = _name(grid, min(page) - 2 * _indent(min(page)), part)
    return not terms_of(grid) or bool(fit_whole(_rules(grid, terms_of(grid)), room, _STRIP, measure, 2.3, SMALLEST))
