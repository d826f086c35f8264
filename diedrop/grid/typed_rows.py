"""An entry's rows as lines in one box, where a table from a book can be pasted."""

import re
from typing import NamedTuple

from diedrop.errors import DiedropError
from diedrop.files import scalars
from diedrop.grid.rows import Row, Rows, heading_of, lines_of, rows_in, split_row
from diedrop.grid.texts import ANY_DIE, Texts, kinds_named
from diedrop.notation import parse_roll

_LINE_BREAK = " ↵ "  # stands for one inside a row


class TypedRows(NamedTuple):
    texts: Texts
    heading: str  # the dice in a first line such as `2d6 Weather`


def as_lines(texts: Texts) -> str:
    lines = []
    for kind, rows in texts.tables:
        own = [f"{row.label}: {row.text}" if row.label else row.text for row in rows]
        own = [line.replace("\n", _LINE_BREAK) for line in own]
        if not rows[0].label and read_lines("\n".join(own)).texts.rows_for(ANY_DIE) != rows:
            own = [f"{place}: {line}" for place, line in enumerate(own, 1)]  # or they would be taken for ranges
        if texts.by_kind:
            own = [f"{kind}: {own[0]}"] if len(rows) == 1 and not rows[0].label else [f"{kind}:", *own]
        lines += own
    return "\n".join(lines)


def read_lines(typed: str) -> TypedRows:
    """A row a line, with or without ranges. A line such as `d4:` starts the rows for that kind of die."""
    try:
        lines, heading = lines_of(scalars.text(typed)), ""
        if len(lines) > 2 and (dice := heading_of(lines[0])):
            if rows := _ranged(lines[1:], headed=True):
                return TypedRows(Texts(((ANY_DIE, rows),)), dice)
            if len(parse_roll(dice).outcomes) == len(lines) - 1:
                heading, lines = dice, lines[1:]
        sections: dict[str, list[str]] = {}
        kinds: tuple[str, ...] = (ANY_DIE,)
        for line in lines:
            if (head := re.fullmatch(r"([^:]{2,30}):\s*(.*)", line)) and (named := kinds_named(head[1])):
                kinds, line = named, head[2]
            for kind in kinds:
                sections.setdefault(kind, []).extend([line] if line else [])
    except ValueError as error:
        raise DiedropError(str(error)) from None
    return TypedRows(Texts(tuple((kind, _rows(own)) for kind, own in sections.items())), heading)


def _rows(lines: list[str]) -> Rows:
    rows = _ranged(lines) or tuple(map(Row, lines or [""]))
    return tuple(row._replace(text=row.text.replace(_LINE_BREAK, "\n")) for row in rows)


def _ranged(lines: list[str], headed: bool = False) -> Rows:
    """In a page copied from a book, a long row runs on over lines that have no range."""
    joined: list[str] = []
    for line in lines:
        if joined and not split_row(line):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return rows_in(joined, pasted=True, headed=headed) if len(joined) > 1 or len(lines) == 1 else ()
