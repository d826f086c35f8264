"""Grids, characters and story content as one document, with a cover, its contents and the rules."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from diedrop.box import Box
from diedrop.errors import DiedropError
from diedrop.games.duel.character import Character
from diedrop.games.printable import Item, grid_of
from diedrop.grid import Grid
from diedrop.render.book_style import ACCENT, HAIRLINE, MARGIN, MUTED, TINT, columns, die, height_of, titled_page
from diedrop.render.captions import Size
from diedrop.render.character_sheet import character_pages
from diedrop.render.drawing import PAPER
from diedrop.render.fitting import ELLIPSIS, Text
from diedrop.render.page import PAPERS, Page, paper_named
from diedrop.render.printing import Printed, grid_pages, printed
from diedrop.render.rules_page import rules_page
from diedrop.render.saving import format_of
from diedrop.render.sheet import draw_miniature
from diedrop.render.story_pages import content_pages
from diedrop.wording import counted, listing

MAX_ITEMS = 100
_LONGEST_BLURB = 400  # characters of a description in the contents
_RULES = "How to play Die Drop"


class _Chapter(NamedTuple):
    title: str
    about: list[Text]
    grid: Grid | None
    pages: list[Page]


def print_booklet(
    items: Sequence[Item], path: str | Path, paper: str | None = None, title: str = "", author: str = ""
) -> Printed:
    """Write the pages of each item in turn. A character gives its sheet, then its weapon.

    Several items, or one with a `title` or `author`, also get a cover, a list of contents, the rules and page numbers.
    """
    if not 1 <= len(items) <= MAX_ITEMS:
        raise DiedropError(f"a booklet holds from 1 to {MAX_ITEMS} grids and characters, not {len(items)}")
    bound = len(items) > 1 or bool(title or author)
    if format_of(path) != "pdf" and bound:
        raise DiedropError(f"a booklet is one PDF, so end the name of {path} in .pdf")
    grids = [grid for item in items if (grid := grid_of(item))]
    size = paper_named(paper) if paper else _usual_paper(grids)
    chapters = []
    noted: dict[str, list[str]] = {}  # the chapters that each note is about
    for item in items:
        grid = grid_of(item)
        # A small sheet goes on the booklet's paper, so that its pages match. A large one is not cut up unasked.
        own_size = grid and not paper and not (bound and grid.sheet[0] <= size[0] and grid.sheet[1] <= size[1])
        chapter, its_notes = _chapter(item, size, grid.sheet if grid and own_size else size)
        chapters.append(chapter)
        for note in its_notes:
            noted.setdefault(note, []).append(chapter.title)
    if not bound:
        return printed(chapters[0].pages, path, list(noted))
    notes = [f"{listing(titles)}: {note}" for note, titles in noted.items()]
    if weapons := any(grid.kind == "weapon" for grid in grids):
        chapters.insert(0, _Chapter(_RULES, [Text("The rules on one page", 0.7)], None, [rules_page(size)]))
    title = title or ("A Die Drop Armoury" if weapons else "Games of Dice")
    pages = [_cover(size, title, author, items), *_contents(size, title, chapters)]
    pages += [page for chapter in chapters for page in chapter.pages]
    for number, page in enumerate(pages[1:], 2):
        page.text(page.width - 5, page.height - 5, str(number), 2.6, True, "right", MUTED)
    return printed(pages, path, notes, title, author)


def _usual_paper(grids: Sequence[Grid]) -> Size:
    sheets = [tuple(sorted(grid.sheet)) for grid in grids]
    return max(PAPERS["A4"], PAPERS["Letter"], key=sheets.count)


def _chapter(item: Item, size: Size, grid_paper: Size) -> tuple[_Chapter, list[str]]:
    if not isinstance(item, Grid | Character):
        pages, notes = content_pages(item, size)
        return _Chapter(item.name, [Text(item.summary, 0.7)], None, pages), notes
    grid = item if isinstance(item, Grid) else item.weapon
    pages, notes = grid_pages(grid, grid_paper)
    if isinstance(item, Character):
        title, kind = item.called, f"{'Minion' if item.minion else 'Character'} · {grid.name} · {item.pool}"
        pages = [*character_pages(item, size), *pages]
    else:
        title, kind = grid.name, "Weapon" if grid.kind == "weapon" else "Die-drop table"
    blurb = shorten(item.description or grid.description, _LONGEST_BLURB, placeholder=ELLIPSIS)
    about = [Text(kind, 0.62, bold=True), Text(blurb, 0.7), Text(grid.credit, 0.6)]
    return _Chapter(title, about, grid, pages), notes


def _cover(size: Size, title: str, author: str, items: Sequence[Item]) -> Page:
    page, area = Page(size), Box(0, 0, *size).inset(MARGIN * 0.7)
    page.axes.set_zorder(-2)  # under the miniatures
    page.box(area, TINT, "none", radius=3)
    page.box(band := area._replace(height=area.height * 0.36), ACCENT, "none", radius=3)
    heading = band.inset(14)
    page.write(heading._replace(height=heading.height - 18), [Text(title, bold=True)], 17, "center", False, PAPER)
    page.write(heading.below(heading.height - 16), [Text(_holdings(items))], 5.2, "center", colour=PAPER)
    grids = sorted(dict.fromkeys(filter(None, map(grid_of, items))), key=lambda grid: not grid.picture)
    _display(page, Box(area.x + 10, band.bottom + 20, area.width - 20, area.height - band.height - 54), grids)
    row = Box(area.centre[0] - 45, band.bottom, 90, 0)
    for place, face, degrees in zip(columns(row, 4), (6, 3, 5, 1), (-14, 9, 24, -8), strict=True):
        page.draw(die(place.centre[0], place.y + degrees / 12, 16, face, degrees))
    foot = Box(area.x + 14, area.bottom - 32, area.width - 28, 24)
    closing = [Text(author, bold=True), Text("Print at actual size, lay a sheet in a tray, and drop the dice.", 0.6)]
    page.write(foot, closing, 6, "center", False, MUTED)
    return page


def _display(page: Page, box: Box, grids: Sequence[Grid]) -> None:
    """The first sheet large, and the next one or two beside it."""
    if len(grids) == 1:
        draw_miniature(page, grids[0], box)
    elif grids:
        upright, gap = 0.5**0.5, 6  # the usual sheet's proportions
        box = box._replace(height=min(box.height, (box.width - gap) / upright / (2 if len(grids) == 2 else 1.5)))
        small = box.height if len(grids) == 2 else (box.height - gap) / 2
        left = box.x + (box.width - gap - upright * (box.height + small)) / 2
        draw_miniature(page, grids[0], Box(left, box.y, upright * box.height, box.height))
        for row, grid in enumerate(grids[1:3]):
            corner = left + upright * box.height + gap, box.y + row * (small + gap)
            draw_miniature(page, grid, Box(*corner, upright * small, small))


def _holdings(items: Sequence[Item]) -> str:
    """Such as "2 characters, 1 weapon and 3 tables"."""
    kinds = [
        "character" if isinstance(item, Character) else item.kind if isinstance(item, Grid) else "story game"
        for item in items
    ]
    counts = Counter(kinds)
    held = listing(counted(count, kind) for kind, count in counts.items())
    return f"{held} for Die Drop" if counts.keys() <= {"character", "weapon"} else held


def _contents(size: Size, title: str, chapters: Sequence[_Chapter]) -> list[Page]:
    pages: list[Page] = []
    rows: list[tuple[Page, Box]] = []
    area = Box(0, 0, 0, 0)
    for chapter in chapters:
        texts = [Text(chapter.title, bold=True), *chapter.about]
        height = max(height_of(texts, size[0] - 2 * MARGIN - 40, 4.6, 44), 24 if chapter.grid else 12) + 5
        if height > area.height:
            page, area = titled_page(size, title, "Contents")
            pages.append(page)
        row = Box(area.x, area.y + 2.5, area.width, height - 5)
        if chapter.grid:
            draw_miniature(page, chapter.grid, row._replace(width=20), top=True)
        else:
            page.draw(die(row.x + 10, row.y + 6, 9, 5, -12))
        page.write(Box(row.x + 25, row.y, row.width - 40, 44), texts, 4.6)
        page.line((area.x, area.y + height), (area.right, area.y + height), colour=HAIRLINE, line=0.2)
        rows.append((page, row))
        area = area.below(height)
    number = len(pages) + 2
    for chapter, (page, row) in zip(chapters, rows, strict=True):
        page.text(row.right, row.y + 4.4, str(number), 4.6, True, "right", ACCENT)
        number += len(chapter.pages)
    return pages
