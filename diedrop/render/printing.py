"""A grid as pages to print: always at true scale, with its name, its landing rule and a ruler."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from diedrop.box import Box
from diedrop.grid import Cell, Grid
from diedrop.render.book_style import MARGIN, columns, titled_page
from diedrop.render.captions import UNPRINTABLE, Size, captions, clearance, inked_box, left_out, legible_box
from diedrop.render.drawing import PENCIL, SMALLEST, placed
from diedrop.render.fitting import Text, fit, fit_whole
from diedrop.render.fonts import measure
from diedrop.render.labels import fills, texts_of
from diedrop.render.page import PAPERS, Page, paper_named
from diedrop.render.picture import picture_fault
from diedrop.render.saving import format_of, save_pages
from diedrop.render.sheet import draw_grid

TILE_MARGIN = 12.0
_KEY_GAP, _KEY_INDENT = 8, 6


class Printed(NamedTuple):
    files: list[Path]
    notes: list[str]  # what whoever prints them should know


def print_grid(grid: Grid, path: str | Path, paper: str | None = None) -> Printed:
    """Write a PDF, SVG or PNG. The page is the size of the grid's sheet unless `paper` names another."""
    format_of(path)
    pages, notes = grid_pages(grid, paper_named(paper) if paper else grid.sheet)
    return printed(pages, path, notes)


def grid_pages(
    grid: Grid, size: Size, mark: Callable[[Page, Box, Box], object] | None = None
) -> tuple[list[Page], list[str]]:
    """The sheet and its key on paper of this size, and notes for whoever prints them.

    `mark` draws on each page of the sheet, given where that lies on it and which part of the sheet it is.
    """
    tiles, notes = _tiles(grid, size), []
    if fault := picture_fault(grid):
        grid = grid.but(image="")
        notes.append(f"It is printed without its art: {fault}.")
    legible = legible_box(grid, size)
    pages: list[Page] = []
    for number, (page_size, place, window) in enumerate(tiles, 1):
        pages.append(page := Page(page_size))
        crowded = draw_grid(page.window(place, window), grid, legible)
        if page_size != grid.sheet:
            page.box(place, edge=PENCIL, line=0.15)
        part = f" (part {number} of {len(tiles)})" if len(tiles) > 1 else ""
        page.draw(captions(grid, page_size, place, part))
        if mark:
            mark(page, place, window)
    if len(tiles) > 1:
        notes.append(
            f"The sheet is too large for one page, so it is in {len(tiles)} parts: cut along the lines and join them."
        )
    elif any(side < length for side, length in zip(tiles[0][0], grid.sheet, strict=True)):
        notes.append("The page is smaller than the sheet, so only its empty margin is lost: centre it in the tray.")
    untold = left_out(grid, page_size, place, part)
    if crowded or untold:
        pages += _key_pages(grid, crowded, untold, size if min(size) >= PAPERS["A4"][0] else PAPERS["A4"])
        if crowded and grid.labels == "full":
            notes.append("Some cells are too small for their words, so a key follows the sheet.")
        elif untold and grid.captions:
            notes.append("The heading has no room for the description or the statuses, so a key follows the sheet.")
    return pages, notes


def printed(pages: Sequence[Page], path: str | Path, notes: list[str], title: str = "", author: str = "") -> Printed:
    """Save pages, and add a note of any character that could not be drawn."""
    if missing := set().union(*(page.missing for page in pages)):
        notes.append(f"No font on this computer has {' '.join(sorted(missing))}; install one and print again.")
    return Printed(save_pages(pages, path, title, author), notes)


def _tiles(grid: Grid, paper: Size) -> list[tuple[Size, Box, Box]]:
    """For each page: its size, where the sheet goes on it, and which part of the sheet that is."""
    whole = Box(0, 0, *grid.sheet)
    turns = sorted((paper, paper[::-1]), key=lambda size: (size[0] > size[1]) != (whole.width > whole.height))
    for size in turns:
        place = whole._replace(x=(size[0] - whole.width) / 2, y=(size[1] - whole.height) / 2)
        if size == grid.sheet or min(clearance(inked_box(grid, place.x, place.y), size)) >= UNPRINTABLE - 1e-6:
            return [(size, place, whole)]

    def counts(size: Size) -> list[int]:
        return [math.ceil(side / (room - 2 * TILE_MARGIN)) for side, room in zip(grid.sheet, size, strict=True)]

    size = min(turns, key=lambda size: math.prod(counts(size)))
    across, down = counts(size)
    width, height = whole.width / across, whole.height / down
    place = Box((size[0] - width) / 2, (size[1] - height) / 2, width, height)
    return [
        (size, place, Box(column * width, row * height, width, height))
        for row, column in product(range(down), range(across))
    ]


def _key_pages(grid: Grid, crowded: Sequence[Cell], untold: list[str], size: Size) -> list[Page]:
    """The words that are not on the sheet, in two columns, each entry beside the colour of its cells."""
    entries: dict[str | None, tuple[str | None, list[Text]]] = {}
    order = {key: place for place, key in enumerate(grid.techniques)}
    colours = dict(zip((cell.name for cell in grid.cells), fills(grid), strict=True))
    for cell in sorted(crowded, key=lambda cell: order.get(cell.key or "", len(order))):
        if cell.technique:
            usual = cell.key and cell.technique == grid.techniques[cell.key]
            mark = cell.key if usual else f"{cell.key} at {cell.name}" if cell.key else cell.name
            name, *rest = texts_of(cell.technique, grid.kind == "table")
            heading = name.text if mark == name.text else f"{mark}: {name.text}"
            body = (Text(each.text, 0.9, each.bold) for each in rest)
            entries[mark] = colours[cell.name], [Text(heading, bold=True), *body]
    pages: list[Page] = []
    empty: list[Box] = []
    room = Box(0, 0, 0, 0)
    for colour, texts in [*entries.values(), *((None, [Text(words, 0.9)]) for words in untold)]:
        column = ((size[0] - 2 * MARGIN - _KEY_GAP) / 2 - _KEY_INDENT, size[1] - 2 * MARGIN - 24, measure, 3.6)
        lines = fit_whole(texts, *column, 3.6 * 0.9) or fit(texts, *column, SMALLEST)
        if lines[-1].bottom > room.height:
            if not empty:
                page, area = titled_page(size, "Key to" if entries else "About", grid.name)
                pages.append(page)
                empty = columns(area.below(2), 2, _KEY_GAP)
            room = empty.pop(0)
        if colour:
            page.box(Box(room.x, room.y + 0.2, 4, 4), colour, PENCIL, 0.15, radius=0.7)
        page.lettering.words += placed(lines, room._replace(x=room.x + _KEY_INDENT), "left", top=True)
        room = room.below(lines[-1].bottom + 3.5)
    return pages
