"""What commands print: results on standard output, progress and timings on standard error."""

from __future__ import annotations

import errno
import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, TextIO

from diedrop.cli.remarks import REMARKS
from diedrop.wording import CONTROL_CODES

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

PIPED_WIDTH = 120
_GAP = 3  # characters between columns


def printable(text: object) -> str:
    """Users' text without the control codes that a terminal would obey."""
    return CONTROL_CODES.sub("\ufffd", str(text))


def _console() -> Console:
    from rich.console import Console

    # Piped output has one width, so that it is the same bytes in any window.
    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else PIPED_WIDTH)


def _write(text: str, stream: TextIO | None = None) -> None:
    """A reader that stops early, as `head` does, must not stop the command from writing its files."""
    stream = stream or sys.stdout
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives either
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _show(thing: RenderableType, style: str | None = None, soft_wrap: bool = False) -> None:
    console = _console()
    with console.capture() as shown:
        console.print(thing, style=style, soft_wrap=soft_wrap)
    _write("\n".join(line.rstrip(" ") for line in shown.get().removesuffix("\n").split("\n")))


def say(text: object = "", style: str | None = None) -> None:
    """Print a line of results. Nothing in it is read as markup."""
    _show(printable(text), style, soft_wrap=True)


def note(text: object) -> None:
    """Print a line that is no part of the result, such as where a file went."""
    _write(printable(text), sys.stderr)


def show_table(
    title: str, headers: Sequence[str], rows: Iterable[Sequence[object]], left: Iterable[int] = (0,)
) -> None:
    """Print a table and a blank line. Columns in `left` hold words; the rest hold figures and align right."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    words = set(left)
    head, *body = lines = [[Text(printable(value)) for value in row] for row in (headers, *rows)]
    widths = [max(line[column].cell_len for line in lines if column < len(line)) for column in range(len(head))]
    if title:
        say(title, style="bold")
    for part in _parts(widths, words, _console().width):
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=any(headers))
        for column in part:
            table.add_column(head[column], justify="left" if column in words else "right", overflow="fold")
        for row in body:
            table.add_row(*(row[column] for column in part if column < len(row)))
        _show(table)
        say()


def _parts(widths: Sequence[int], words: set[int], room: int) -> list[list[int]]:
    """The columns of each table to print. Figures that do not fit go on in another, after the same first words."""

    def fits(columns: list[int]) -> bool:
        return sum(widths[column] + _GAP for column in columns) - _GAP <= room

    names, figures = list(range(len(words))), range(len(words), len(widths))
    if words != set(names) or not all(fits([*names, column]) for column in figures):
        return [list(range(len(widths)))]  # it is the words that are long, and they can wrap
    parts = [names]
    for column in figures:
        if not fits([*parts[-1], column]):
            parts.append(names)
        parts[-1] = [*parts[-1], column]
    return parts


def _show_assumptions(assumptions: Iterable[str]) -> None:
    from textwrap import fill

    say("Assumptions", style="bold")
    width = min(_console().width, PIPED_WIDTH)
    for sentence in assumptions:
        say(fill(sentence, width, initial_indent="- ", subsequent_indent="  "))


def show_json(result: Mapping[str, Any]) -> None:
    """Print a result as JSON. Numpy's numbers and arrays become plain ones."""
    _write(json.dumps(result, indent=2, allow_nan=False, default=lambda value: value.tolist()))


def show_report(
    as_json: bool, figures: Callable[[], Mapping[str, Any]], show: Callable[[], object], assumptions: Iterable[str]
) -> None:
    """Print the `figures` as JSON, or else `show` them as tables; and with either, the assumptions."""
    assumptions = [*REMARKS.take(), *assumptions]
    if as_json:
        show_json({**figures(), "assumptions": assumptions})
    else:
        show()
        _show_assumptions(assumptions)


@contextmanager
def progress_bar(total: int, unit: str) -> Iterator[Callable[[int], None]]:
    """Show a bar on a terminal, then the time taken. Yields the function to call with each amount done."""
    start, done, bar = time.perf_counter(), 0, None

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        if bar:
            bar.update(task, completed=done, total=max(total, done))  # a search can take longer than it planned

    with ExitStack() as stack:
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

            columns = BarColumn(), TextColumn("{task.completed:,} of {task.total:,} " + unit), TimeRemainingColumn()
            bar = stack.enter_context(
                Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4)
            )
            task = bar.add_task(unit, total=total)
        yield advance
    note(f"{done:,} {unit.removesuffix('s') if done == 1 else unit} in {time.perf_counter() - start:.1f} s")
