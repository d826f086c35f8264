"""What is printed in a sheet's margins: its name, its rules and a ruler."""

from __future__ import annotations

from collections.abc import Sequence

from diedrop.grid import Grid, sheet_name
from diedrop.grid.effects import status_words, words_in
from diedrop.grid.formula import WORDS
from diedrop.grid.geometry import Rect
from diedrop.render.drawing import PAPER, SMALLEST, Drawing, Shape, placed, ruler
from diedrop.render.fitting import Box, Line, Text, fit, fit_whole
from diedrop.render.fonts import measure

UNPRINTABLE = 4.2  # millimetres at a page's edge that most printers leave white
_STRIP = 5.8  # the height of a caption
_CAPTIONED = UNPRINTABLE + _STRIP
_LANDING_RULES = {
    "touch": "A die counts for the cell under its centre, or else for the nearest within half its width.",
    "centre": "A die counts only for the cell under its centre.",
}

Size = tuple[float, float]


def inked_box(grid: Grid, x: float = 0, y: float = 0) -> Box:
    """The box round the cells and decorations, with the sheet's corner at x, y."""
    bounds = [cell.outline.bounds for cell in grid.cells] + [each.outline.bounds for each in grid.decorations.values()]
    lefts, tops, rights, bottoms = zip(*bounds or [(grid.sheet[0] / 2, grid.sheet[1] / 2) * 2], strict=True)
    return Box(x + min(lefts), y + min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


def clearance(box: Box, size: Size) -> Size:
    """The room at the sides of a box on a page, and above and below it."""
    return min(box.x, size[0] - box.x - box.width), min(box.y, size[1] - box.y - box.height)


def legible_box(grid: Grid, page: Size) -> Box:
    """The part of the sheet that no caption covers. With no margin, they lie over the outer cells."""
    if page == grid.sheet and max(clearance(inked_box(grid), page)) < _CAPTIONED:
        return Box(0, _CAPTIONED, page[0], page[1] - 2 * _CAPTIONED)
    return Box(0, 0, *grid.sheet)


def captions(grid: Grid, page: Size, place: Box, part: str = "") -> Drawing:
    """Name and rules above the sheet and a ruler below it, or up its sides if only they have room.

    `place` is where the sheet lies on the page, or that `part` of it.
    """
    beside, above = clearance(place if part else inked_box(grid, place.x, place.y), page)
    if not above < _CAPTIONED <= beside:
        return _across(grid, page, place.y, above, part)
    shapes, words = _across(grid, page[::-1], place.x, beside, part)
    turned = []
    for shape in shapes:
        left, top, right, bottom = shape.outline.bounds
        turned.append(shape._replace(outline=Rect(top, page[1] - right, bottom - top, right - left)))
    return Drawing(turned, [each._replace(x=each.y, y=page[1] - each.x, upward=True) for each in words])


def _across(grid: Grid, page: Size, outside: float, clear: float, part: str) -> Drawing:
    """`outside` is the room above the sheet, and `clear` the room above its cells."""
    width, height = page
    edge, indent = max(UNPRINTABLE, outside - _STRIP - 2), _indent(width)
    head = Box(indent, edge, width - 2 * indent, _STRIP)
    foot = head._replace(y=height - edge - _STRIP)
    backed = (head, foot) if grid.picture or clear < edge + _STRIP - 1e-6 else ()

    name, room = _name(grid, head.width, part)
    rules = _rules(grid, terms_of(grid) if terms_fit(grid, page, part) else [])
    length = min(100, max(10, int(foot.width * 0.06) * 10))
    ticks, numbers = ruler(foot.x + 1, foot.y + _STRIP - 0.5, length)
    sheet = sheet_name(grid.sheet) or "{:g} × {:g} mm".format(*grid.sheet)
    advice = [
        Text(f"Print at actual size (100%): the ruler must be {length} mm."),
        Text(f"Sheet: {sheet}", optional=True),
    ]
    words = [
        *placed(name, head, "left"),
        *placed(fit(rules, room, _STRIP, measure, 2.3, SMALLEST), head, "right"),
        *placed(fit(advice, foot.width - length - 7, _STRIP, measure, 2.3, SMALLEST), foot, "right"),
        *numbers,
    ]
    return Drawing([*(Shape(Rect(*strip), PAPER + "d0") for strip in backed), *ticks], words)


def _indent(width: float) -> float:
    return min(13, width / 16)


def _name(grid: Grid, width: float, part: str) -> tuple[Sequence[Line], float]:
    """The heading's name, and the room that it leaves for the rules."""
    name = fit([Text(grid.name + part, bold=True)], width * 0.36, _STRIP, measure, 4.7, SMALLEST)
    return name, width - max((line.width for line in name), default=0) - 3


def _rules(grid: Grid, terms: list[str]) -> list[Text]:
    firing = "Read every die" if grid.kind == "table" else "Dice must add up to more than the cost"
    return [Text(_LANDING_RULES[grid.landing]), Text("; ".join([firing, *terms]) + ".", optional=not terms)]


def terms_of(grid: Grid) -> list[str]:
    """What a player needs to be told to read a weapon's cells: its statuses, and HIGH, which could be misread."""
    if grid.kind == "table":
        return []
    high = any("HIGH" in words_in(cell.technique) for cell in grid.cells if cell.technique)
    statuses = [status_words(name, status) for name, status in grid.named_statuses.items()]
    return [f"HIGH is {WORDS['HIGH']}", *statuses] if high else statuses


def terms_fit(grid: Grid, page: Size, part: str = "") -> bool:
    """Whether the heading has room for the `terms_of` the grid, whichever side of the page it is on."""
    _, room = _name(grid, min(page) - 2 * _indent(min(page)), part)
    return not terms_of(grid) or bool(fit_whole(_rules(grid, terms_of(grid)), room, _STRIP, measure, 2.3, SMALLEST))
