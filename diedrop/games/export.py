"""A logged game as a Markdown story. What players typed stays text."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from diedrop.games.log import Log, Note
from diedrop.games.referee import LogView
from diedrop.games.rules import Event, Setup, State

Record: TypeAlias = Log[Setup, State, Event] | LogView[Setup, State, Event]

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]")
_LINE_START = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))")  # would begin a list, or underline a heading


def escaped(text: str) -> str:
    """One line that Markdown shows as it was typed."""
    return _LINE_START.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def heading(text: str, level: int = 2) -> str:
    return f"{'#' * level} {escaped(text)}"


def prose(text: str) -> list[str]:
    return [escaped(line) for line in text.splitlines() if line.strip()]


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(line)}" for line in lines)


def chronicle(
    log: Record[Any, State, Any],
    chapter: Callable[[State], str],
    follow: tuple[type, ...],
    untold: tuple[type, ...] = (),
) -> Iterator[str]:
    """Notes as prose and play as lists between them, under a heading whenever `chapter` gives a new one.

    Events of the kinds in `follow` carry on the item before them.
    """
    title, played = "", list[str]()
    for position, entry in enumerate(log.entries, 1):
        now = chapter(log.state_at(position)) or title
        opens, note = now != title, isinstance(entry.event, Note)
        if opens or note:
            yield bullets(played)
            played = []
        if opens:
            yield heading(title := now)
        words = " ".join(line for line in entry.lines if line != title)  # the log has the heading as a line
        if note:
            yield from prose("\n".join(entry.told))
        elif opens:
            yield escaped(words)
        elif played and isinstance(entry.event, follow):
            played[-1] += f" {words}"
        elif not isinstance(entry.event, untold):
            played.append(words)
    yield bullets(played)


def document(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
