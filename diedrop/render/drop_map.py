"""A drop to keep: its sheet at true scale with each die marked and a numbered key, or Markdown."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from diedrop.box import Box
from diedrop.errors import DiedropError
from diedrop.files import atomic_write
from diedrop.games.drop import Drop, DroppedDie, markdown
from diedrop.grid import Grid
from diedrop.render.bare_sheet import without_lists
from diedrop.render.captions import Size, captions, legible_box
from diedrop.render.die_marks import die_mark
from diedrop.render.drawing import SMALLEST, placed
from diedrop.render.fitting import Line, Text, fit, fit_whole
from diedrop.render.fonts import measure
from diedrop.render.page import PAPERS, Page, paper_named
from diedrop.render.picture import picture_fault
from diedrop.render.printing import Printed, grid_pages, printed
from diedrop.render.saving import FORMATS
from diedrop.render.sheet import draw_grid

MARKDOWN = (".md", ".markdown")
_MARK = 0.6  # of a die's width, so that the marks of dice that touch stay apart
_EDGE, _TOP, _COLUMN, _GAP = 15.0, 28.0, 85.0, 10.0  # of the key
_INDENT, _SIZE = 11.0, 3.6


class _KeyItem(NamedTuple):
    column: int
    y: float
    die: DroppedDie | None  # None for a note
    lines: list[Line]


def save_drop(drop: Drop, path: Path, notes: Sequence[str] = (), paper: str | None = None) -> Printed:
    """The file's ending chooses. In a PDF the key follows the map; in an SVG or PNG it stands beside it."""
    suffix = path.suffix.lower()
    if suffix in MARKDOWN:
        atomic_write(path, markdown(drop, notes))
        return Printed([path], [])
    if suffix.removeprefix(".") not in FORMATS:
        raise DiedropError(f"cannot tell the format of {path}: end its name in .pdf, .svg, .png or .md")
    grid, remarks = without_lists(drop.setup.grid), []
    if fault := picture_fault(grid):
        grid = grid.but(image="")
        remarks.append(f"It is drawn without its art: {fault}.")
    size = paper_named(paper) if paper else grid.sheet
    pages = _pages(drop, grid, notes, size) if paper or suffix == ".pdf" else [_one_page(drop, grid, notes)]
    return printed(pages, path, remarks)


def _pages(drop: Drop, grid: Grid, notes: Sequence[str], size: Size) -> list[Page]:
    pages, _ = grid_pages(grid, size, partial(_mark_dice, drop))
    width, height = sorted(size) if min(size) >= PAPERS["A4"][0] else PAPERS["A4"]
    first, columns = len(pages), int((width - 2 * _EDGE + _GAP) // (_COLUMN + _GAP))
    for item in _key(drop, notes, height):
        if first + item.column // columns == len(pages):
            pages.append(Page((width, height)))
            _draw_heading(pages[-1], grid, _EDGE)
        _draw_item(pages[-1], item, _EDGE + item.column % columns * (_COLUMN + _GAP))
    return pages


def _one_page(drop: Drop, grid: Grid, notes: Sequence[str]) -> Page:
    width, height = grid.sheet[0], max(grid.sheet[1], PAPERS["A4"][0])
    items = list(_key(drop, notes, height))
    page = Page((width + (items[-1].column + 1 if items else 1) * (_COLUMN + _GAP), height))
    whole = Box(0, 0, *grid.sheet)
    draw_grid(page.window(whole, whole), grid, legible_box(grid, grid.sheet))
    page.draw(captions(grid, grid.sheet, whole))
    _mark_dice(drop, page, whole, whole)
    _draw_heading(page, grid, width + 2)
    for item in items:
        _draw_item(page, item, width + 2 + item.column * (_COLUMN + _GAP))
    return page


def _mark_dice(drop: Drop, page: Page, place: Box, window: Box) -> None:
    """Those in the `window` of the sheet, which lies at `place` on the page."""
    width = _MARK * drop.setup.tray.die_size
    edge = 0.8 * width
    for die in drop.in_tray:
        x, y = np.clip((die.landed.x, die.landed.y), 0, drop.setup.grid.sheet).tolist()
        if window.x <= x <= window.right and window.y <= y <= window.bottom:
            # A die by the tray's wall may lie beyond the page.
            x, y = np.clip(
                (x - window.x + place.x, y - window.y + place.y), edge, (page.width - edge, page.height - edge)
            ).tolist()
            page.draw(die_mark(die.landed.die, die.number, x, y, width))


def _key(drop: Drop, notes: Sequence[str], height: float) -> Iterator[_KeyItem]:
    entries: list[tuple[DroppedDie | None, list[Text]]] = [
        (die, [Text(die.place, bold=True), Text(die.reading.text), Text(die.shows, 0.72)]) for die in drop.in_tray
    ]
    entries += [(None, [Text(note)]) for note in notes]
    column, y, bottom = 0, _TOP, height - _EDGE
    for die, texts in entries:
        room = (_COLUMN - _INDENT, bottom - _TOP, measure, _SIZE, SMALLEST)
        lines = fit_whole(texts, *room) or fit(texts, *room)
        if lines:
            if y + lines[-1].bottom > bottom and y > _TOP:
                column, y = column + 1, _TOP
            yield _KeyItem(column, y, die, lines)
            y += max(lines[-1].bottom, 8) + 3.5


def _draw_heading(page: Page, grid: Grid, x: float) -> None:
    page.write(Box(x, 14, page.width - x - 8, 9), [Text(f"Key to {grid.name}", bold=True)], 6)


def _draw_item(page: Page, item: _KeyItem, x: float) -> None:
    if item.die:
        page.draw(die_mark(item.die.landed.die, item.die.number, x + 4, item.y + 4.2, 6.5))
    page.lettering.words += placed(item.lines, Box(x + _INDENT, item.y, _COLUMN - _INDENT, 0), "left", top=True)
