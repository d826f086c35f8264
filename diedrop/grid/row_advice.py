"""Warnings about a die-drop table's rows: gaps, overlaps, and rows that no die can read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from diedrop.dice import DICE
from diedrop.files import shown
from diedrop.grid.model import Grid
from diedrop.grid.parts import Technique
from diedrop.grid.rows import Row, Rows, is_numbered, row_for, split_row
from diedrop.grid.texts import ANY_DIE, INLINE, inline_roll, number_at
from diedrop.notation import DiceRoll
from diedrop.wording import first_few

_MOST_LISTED = 8


def row_warnings(grid: Grid, die: str = "d6") -> list[str]:
    """`die` is what is dropped on a table with no handful of its own."""
    kinds = list(dict.fromkeys(grid.handful or (die,)))
    entries = dict.fromkeys(cell.technique for cell in grid.cells if cell.technique)
    found = (f"{entry.name}: {warning}" for entry in entries for warning in entry_warnings(entry, kinds))
    return list(dict.fromkeys(found))


def entry_warnings(entry: Technique, kinds: Sequence[str]) -> Iterator[str]:
    texts = entry.text
    if entry.roll and not texts:
        yield f"it has a roll of {entry.roll}, and no text to read with it"
    if texts and (unread := [kind for kind in kinds if not texts.rows_for(kind)]):
        yield f"there is no text for a {' or a '.join(unread)}; add one, or one under `{ANY_DIE}`"
    named = dict(texts.tables)
    for kind, rows in texts.tables:
        readers = [each for each in kinds if each == kind or (kind == ANY_DIE and each not in named)]
        if not readers and kind != ANY_DIE:
            yield f"the text for a {kind} can never be read: there is none in the `handful`"
        roll = texts.roll_for(rows, entry.roll)
        if roll and not entry.roll:
            yield f"no single die fits its rows, so {roll} is thrown for them; add `roll: {roll}` to say so"
        dice = readers or [each for each in (kind,) if each in DICE]
        for warning in (*(_range_warnings(rows, roll, dice) if dice else ()), *_text_warnings(rows)):
            yield f"for a {kind}, {warning}" if kind != ANY_DIE else warning


def _range_warnings(rows: Rows, roll: DiceRoll | None, dice: Sequence[str]) -> Iterator[str]:
    numbers = roll.outcomes if roll else sorted({face for die in dice for face in DICE[die].faces})
    thrown = str(roll) if roll else f"a {' or a '.join(dice)}"
    if not rows[0].label:
        if extra := [number_at(place, roll) for place in range(len(numbers), len(rows))]:
            fix = f"add `roll: d{len(rows)}`, or larger dice to the `handful`" if not roll else "change the `roll`"
            yield f"{_rows(_runs(extra, extra), len(extra))} can never come up on {thrown}; {fix}"
        for name, results in (
            {str(roll): len(numbers)}.items() if roll else ((die, len(DICE[die].faces)) for die in dice)
        ):
            if results > len(rows) and (favoured := results % len(rows)):
                yield (
                    f"a {name} goes round the list of {len(rows)} again, which favours"
                    f" {'its first row' if favoured == 1 else f'its first {favoured} rows'};"
                    f" give it rows of its own, or add `roll: d{len(rows)}`"
                )
        return
    read: dict[int, Row | None] = dict.fromkeys(numbers)
    overlaps = list(islice(_overlaps(rows, read), _MOST_LISTED))
    for first, second, shared in overlaps:
        yield f"rows {first.label} and {second.label} overlap at {_runs(shared, numbers)}, where the first is read"
    if len(overlaps) == _MOST_LISTED:  # the rest have not been looked at
        return
    read |= {number: row_for(rows, number) for number in (10, 100) if number in read}  # these may be written as 0
    if gaps := [number for number, row in read.items() if row is None]:
        then = "goes round the list again" if is_numbered(rows) and not roll else "reads nothing"
        yield f"there is a gap: no row is for {_runs(gaps, numbers)}, so {thrown} then {then}"
    used = {*read.values(), *(second for _, second, _ in overlaps)}
    if unused := [row.label for row in rows if row not in used]:
        fix = "change the `roll`" if roll else "add a `roll`, or larger dice to the `handful`"
        yield f"{_rows(first_few(unused), len(unused))} can never come up on {thrown}; {fix}"


def _overlaps(rows: Rows, read: dict[int, Row | None]) -> Iterator[tuple[Row, Row, list[int]]]:
    """Each pair of rows with the numbers that they share. Meanwhile `read` is filled in with each number's row."""
    least, most = min(read), max(read)
    for row in rows:
        shared: dict[Row, list[int]] = {}
        for low, high in row.spans:
            for number in filter(read.__contains__, range(max(low, least), min(high, most) + 1)):
                if (first := read[number]) is None:
                    read[number] = row
                elif first is not row:
                    shared.setdefault(first, []).append(number)
        yield from ((first, row, numbers) for first, numbers in shared.items())


def _text_warnings(rows: Rows) -> Iterator[str]:
    if len(rows) > 1 and not rows[0].label:
        split = [each for row in rows if (each := split_row(row.text))]
        spanned = [(row, signed) for row, signed in split if row.spans[0][0] < row.spans[0][1]]
        if any(signed for _, signed in spanned) or (spanned and len(split) == len(rows)):
            yield (
                f"the list has one text for each face, so {spanned[0][0].label} is read as text;"
                " if it is a range, start every row with a range and a colon"
            )
    for row in rows:
        for inline in INLINE.finditer(row.text):
            if re.search(r"(?i)\b\d*d[\d%]", inline[1]) and not inline_roll(inline[1]):
                yield f"{shown(inline[0])} is left as text; dice are written as [[2d6]], [[d4 + 1]] or [[3d6 x 10]]"


def _rows(which: str, count: int) -> str:
    return f"row {which}" if count == 1 else f"rows {which}"


def _runs(some: Iterable[int], numbers: Sequence[int]) -> str:
    """Such as `4, 7-9`, where a run is of neighbours among `numbers`."""
    places = {number: place for place, number in enumerate(numbers)}
    runs: list[list[int]] = []
    for number in some:
        if runs and places[number] == places[runs[-1][-1]] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return first_few([f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs])
