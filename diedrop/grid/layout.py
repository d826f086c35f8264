"""The rows of letters that place techniques on a sheet, and the names of their cells."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from math import gcd
from string import ascii_uppercase

from diedrop.files import scalars, shown
from diedrop.files.scalars import Joined

BLANK = "."
MAX_COLUMNS, MAX_ROWS = 26, 40

Layout = tuple[tuple[str, ...], ...]


@cache
def cell_name(column: int, row: int) -> str:
    return f"{ascii_uppercase[column]}{row + 1}"


def spellings(words: Iterable[str], names: Collection[str]) -> dict[str, str]:
    """For each word, the one of `names` that it is in another letter case, or else itself."""
    lower = {name.casefold(): name for name in reversed(list(names))}
    return {word: word if word in names else lower.get(word.casefold(), word) for word in words}


def matching(word: str, names: Collection[str]) -> str:
    return spellings([word], names)[word]


def read_layout(typed: object, keys: Collection[str], staggered: bool = False) -> Layout:
    """Rows of technique keys, from a block of text or a list of rows."""
    if isinstance(typed, Joined):
        raise ValueError("YAML has joined these rows into one; start the layout with `layout: |`")
    if isinstance(typed, str):
        lines = [line for line in typed.split("\n") if line.strip()]
        if not staggered and _has_gaps(lines):
            fix = "write a dot for each blank cell, or else one space between cells"
            raise ValueError(f"the spaces in these rows seem to stand for blank cells; {fix}")
        typed = _pasted(typed) or lines
    if not isinstance(typed, list | tuple):
        raise ValueError(f"expected rows of technique keys and dots under `layout: |`, not {shown(typed)}")
    rows = [_entries(row, keys) for row in typed]
    columns, filled = max(map(len, rows), default=0), sum(map(bool, rows))
    if columns > MAX_COLUMNS or filled > MAX_ROWS:
        raise ValueError(f"a layout is at most {MAX_COLUMNS} columns by {MAX_ROWS} rows, not {columns} by {filled}")
    spelt = spellings({entry for row in rows for entry in row}, keys)
    return tuple(tuple(map(spelt.__getitem__, row)) for row in rows if row)


def _has_gaps(lines: list[str]) -> bool:
    """Whether keys with no dot among them stand in evenly spaced columns, of which some row skips one."""
    rows = [{word.start(): word[0] for word in re.finditer(r"\S+", line.partition("# ")[0])} for line in lines]
    words = [word for row in rows for word in row.values()]
    if not words or BLANK in words or any("\t" in line for line in lines):
        return False
    pitch = gcd(*(start for row in rows for start in row))
    return pitch > max(map(len, words)) and any(max(row) >= pitch * len(row) for row in rows if row)


def _pasted(text: str) -> list[list[str]]:
    """The cells of rows pasted from a spreadsheet, with nothing between tabs for a blank. Empty for typed rows."""
    rows = [[cell.strip() for cell in line.split("\t")] for line in text.split("\n") if line.strip() or "\t" in line]
    filled = [[cell for cell in row if cell] for row in rows]
    if rows == filled or any(len(cell.split()) > 1 for row in filled for cell in row):
        return []
    if len({len(row) for row in filled if row}) == 1 and any(BLANK in row for row in filled):
        return []  # the blanks are all written, so the tabs only line things up
    if len({len(row) for row in rows}) > 1:
        fix = "write a dot for each blank cell"
        raise ValueError(f"the rows have different numbers of tabs, so their empty cells cannot be counted; {fix}")
    return [[cell or BLANK for cell in row] for row in rows]


def _entries(row: object, keys: Collection[str]) -> list[str]:
    if isinstance(row, list | tuple):
        return [
            each
            if isinstance(each, str) and (each == BLANK or each in keys)
            else scalars.reference(each or "") or BLANK
            for each in row
        ]
    entries = [word if word in keys else word.strip(scalars.INVISIBLE) for word in scalars.reference(row).split()]
    entries = list(filter(None, entries))
    if "#" not in entries or "#" in keys:
        return entries
    # A # with only cells after it was meant for a cell too, and must be reported as one.
    start = entries.index("#")
    is_cell = entries != ["#"] and all(each in (BLANK, "#") or each in keys for each in entries[start:])
    return entries if is_cell else entries[:start]


def layout_text(layout: Layout) -> str:
    widths = [max(map(len, column)) for column in zip(*layout, strict=True)]
    return "".join(" ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in layout)
