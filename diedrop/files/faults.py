"""What can be wrong with a file, and how it is put to the user."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from diedrop.errors import DiedropError

MOST_SHOWN = 50

Where = tuple[str | int, ...]


class Fault(NamedTuple):
    """One mistake. `where` is the keys and list positions that lead to it; `line` is 0 when unknown."""

    where: Where
    cause: str
    line: int = 0

    def told(self, source: str) -> str:
        place = f"{source}:{self.line}" if self.line else source
        keys = ".".join(clipped(step) for step in self.where if isinstance(step, str))
        return ": ".join(part for part in (place, keys, self.cause) if part)


class FileError(DiedropError):
    """Every fault of one file or form, a line each."""

    def __init__(self, source: str, faults: Iterable[Fault]) -> None:
        self.source = source
        self.faults = sorted(dict.fromkeys(faults), key=lambda fault: fault.line)
        super().__init__(source, self.faults)

    def __str__(self) -> str:
        lines = list(dict.fromkeys(fault.told(self.source) for fault in self.faults[:MOST_SHOWN]))
        if len(self.faults) > MOST_SHOWN:
            lines.append("There are more faults: mend these first.")
        return "\n".join(lines)


def clipped(text: str) -> str:
    """A user's text made short and printable, for a message."""
    short = text if len(text) <= 40 else text[:39] + "…"
    return short if short.isprintable() else repr(short)[1:-1]


def shown(value: object) -> str:
    if isinstance(value, dict):
        return "a set of keys"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    return "nothing" if value is None else f"'{clipped(str(value))}'"


def either(choices: Sequence[str]) -> str:
    names = [clipped(choice) for choice in choices[:16]] + (["…"] if len(choices) > 16 else [])
    return " or ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The likely fix for a word that is none of `choices`: the nearest one, or else all of them."""
    known = {choice[:40].casefold(): choice for choice in islice(choices, 300)}
    word = word[:40].casefold()
    within = [name for name in known if min(len(name), len(word)) > 3 and (name in word or word in name)]
    if close := get_close_matches(word, known, n=1, cutoff=0.65) or within:
        return f"did you mean {shown(known[close[0]])}?"
    return f"use {either(list(known.values()))}" if known else "none is defined"
