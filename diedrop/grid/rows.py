"""The rows of a die-drop table, read as they are printed: `1-3 Fog`, `01–05: Copper`, `6+`, or a plain list."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from diedrop.files import scalars, shown
from diedrop.files.scalars import Joined

ENDLESS = 10**9
_NUMBER = r"[-−]?\d{1,6}"
_SPAN = (
    rf"(?:(?:≤|<=|up to) ?(?P<most>{_NUMBER})|(?:≥|>=) ?(?P<least>{_NUMBER})|(?P<low>{_NUMBER})"
    rf"(?: ?(?:[-‐‑‒–—−~～]|--|\.\.\.?|…|to) ?(?P<high>{_NUMBER})"
    r"|(?P<up> ?\+| (?:or|and) (?:more|higher|over|above|up))|(?P<down> or (?:less|lower|under|fewer)))?)"
)
_ONE_SPAN = re.compile(_SPAN)
_ANY_SPAN = re.sub(r"\?P<\w+>", "?:", _SPAN)
_JOINT = r" ?[,/&] ?| or (?=\d)"
_ROW = re.compile(
    rf"[(\[]?((?>{_ANY_SPAN})(?:(?:{_JOINT})(?>{_ANY_SPAN}))*)"
    r"(?:( *(?:[:：](?!\d\d\b)|[|=\t]|[.)\]]:?(?!\S)|[-–—](?!\S)))\s*|\s+)(.*)",
    re.DOTALL | re.IGNORECASE,
)
# The lowest and highest rows of tables that are plainly written for these dice.
_WRITTEN_FOR = {(1, 100): "d100", (0, 99): "d100", (11, 66): "d66", (111, 666): "d666", (2, 12): "2d6", (3, 18): "3d6"}


class Row(NamedTuple):
    """An item of a plain list has no label and no spans: it is read by its place."""

    text: str
    label: str = ""  # as it was typed, such as 51-00
    spans: tuple[tuple[int, int], ...] = ()

    def holds(self, number: int) -> bool:
        return any(low <= number <= high for low, high in self.spans)


Rows = tuple[Row, ...]


def spans_of(label: str) -> tuple[tuple[int, int], ...] | None:
    """The lowest and highest number of each part of a label such as `1-3, 6`; None if it is no label."""
    spans = []
    for part in re.split(_JOINT, scalars.plain(label).rstrip(".")):
        if not (span := _ONE_SPAN.fullmatch(part)):
            return None
        if span["most"] or span["down"]:
            spans.append((-ENDLESS, int(span["most"] or span["low"])))
        elif span["least"] or span["up"]:
            spans.append((int(span["least"] or span["low"]), ENDLESS))
        elif span["high"]:
            spans.append((int(span["low"]), _top(span["high"]) if int(span["low"]) > 0 else int(span["high"])))
        else:
            spans.append((0, 0) if span["low"] == "0" else (_top(span["low"]),) * 2)
    return tuple(spans)


def _top(digits: str) -> int:
    """Dice show their highest number as noughts: 00 is 100."""
    return int(digits) or 10 ** len(digits)


def read_rows(value: object) -> Rows:
    """From one text, lines of text, a list, or ranges with their texts."""
    if isinstance(value, dict):
        return tuple(_keyed(label, text) for label, text in value.items())
    if not isinstance(value, list | tuple):
        text = _text(value)
        lines = lines_of(_text(value.note) if isinstance(value, Joined) else text)  # rows pasted with no `|`
        body = lines[1:] if lines and heading_of(lines[0]) else lines
        return (len(body) > 1 and rows_in(body)) or (Row(text),)
    if not any(isinstance(item, dict) for item in value):
        texts = [_text(item) for item in value]
        return rows_in(texts) or tuple(map(Row, texts))
    rows: list[Row] = []
    for item in value:
        if isinstance(item, dict):
            rows += read_rows(item)
        elif split := split_row(_text(item)):
            rows.append(split[0])
        else:
            raise ValueError(f"{shown(item)} has no range, and other rows have; start it with one, as in `4-5: Hail`")
    return tuple(rows)


def _keyed(label: object, text: object) -> Row:
    spans = spans_of(label := scalars.text(label))
    if spans is None:
        fix = "write one as 1-3, 6+ or 00, or put a text that has a colon in quotes"
        if text == "":
            fix = "inside { }, a comma ends a text, so put a text that holds one in quotes"
        raise ValueError(f"{shown(label)} is not a range; {fix}")
    if any(low > high for low, high in spans):
        raise ValueError(f"the range {shown(label)} runs backwards; put its lower number first")
    return Row(_text(text), label, spans)


def _text(value: object) -> str:
    if isinstance(value, list) and len(value) == 1:
        raise ValueError('YAML reads these brackets as a list; put the text in quotes, as in "[[1d6]] wolves"')
    return scalars.text("" if value is None else value)


def lines_of(text: str) -> list[str]:
    """Without the bars and rules of a Markdown table."""
    lines = (line.strip().strip("|").strip() for line in text.splitlines())
    return [line for line in lines if line.strip("-|: ")]


def heading_of(line: str) -> str:
    """The dice that head a printed table, as in `2d6 Weather`; or nothing."""
    heading = re.fullmatch(r"(?:roll )?(\d{0,2}d(?:\d{1,4}|%)(?:[+-]\d{1,3})?)(?:[ |].*)?", scalars.plain(line))
    return heading[1] if heading else ""


def split_row(line: str) -> tuple[Row, bool] | None:
    """A line that starts with a range, and whether a sign such as a colon says that it is one."""
    match = _ROW.fullmatch(line.translate(dict.fromkeys(map(ord, scalars.INVISIBLE))))
    spans = spans_of(match[1]) if match else None
    if not match or not spans or any(low > high for low, high in spans):
        return None
    return Row(match[3].strip(), match[1], spans), bool(match[2])


def rows_in(lines: Sequence[str], pasted: bool = False, headed: bool = False) -> Rows:
    """The lines as rows, if they start with ranges and not with amounts, as `2-8 goblins` and `10 gold` do.

    Less doubt is allowed for lines that are `pasted` as a table, and least for those `headed` by their dice.
    """
    split = [each for line in lines if (each := split_row(line))]
    if not split or len(split) < len(lines):
        return ()
    rows = tuple(row for row, _ in split)
    spans = [row.spans[0] for row in rows]
    if min(spans)[0] > 111:  # years, perhaps
        return ()
    if all(signed for _, signed in split):
        return rows
    if len(rows) < 2 or any(before[0] >= after[0] for before, after in pairwise(spans)):
        return ()
    if headed or re.match(r"0\d(?!\d)|001", rows[0].label) or (written_for(rows) and spans[0][0] > 3):
        return rows
    ranged = any(low < high for low, high in spans) or bool(written_for(rows))
    unbroken = all(after[0] in _successors(before[1]) for before, after in pairwise(spans))
    capitals = not any(row.text[:1].islower() for row in rows)
    from_the_start = spans[0][0] <= 1 or bool(written_for(rows))
    return rows if (ranged and unbroken + capitals + from_the_start + pasted >= 2) or (pasted and capitals) else ()


def _successors(number: int) -> tuple[int, ...]:
    """On a d66, 21 comes after 16."""
    return (number + 1, number + 5, number + 45) if number % 10 == 6 else (number + 1,)


def written_for(rows: Rows) -> str:
    """The roll that these rows must be meant for, as no single die in a set would do; or nothing."""
    ends = [end for row in rows for span in row.spans for end in span if abs(end) < ENDLESS]
    return _WRITTEN_FOR.get((min(ends), max(ends)), "") if ends and not is_numbered(rows) else ""


def is_numbered(rows: Rows) -> bool:
    """Whether the rows are a plain list with its places written out: 1, 2, 3."""
    return sorted(scalars.plain(row.label) for row in rows) == sorted(str(place + 1) for place in range(len(rows)))


def row_for(rows: Rows, number: int) -> Row | None:
    """The first row whose range holds the number. A 10 or a 100 may be written as the 0 that the dice show."""
    found = next((row for row in rows if row.holds(number)), None)
    if found is None and number in (10, 100) and any(row.holds(number - 1) for row in rows):
        return next((row for row in rows if any(low == 0 for low, _ in row.spans)), None)
    return found
