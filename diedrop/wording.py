"""Small helps for writing sentences and names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # that a terminal would obey


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names further on as they are."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """With a capital and a full stop, unless it has its own ending."""
    text = text.strip()
    ended = not text or re.search(r"[.!?…。！？:][\"'”’)]*$", text)
    return capitalised(text if ended else f"{text}.")


def listing(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def first_few(words: Sequence[str], most: int = 8) -> str:
    """Such as "A1, A2 and 5 more"."""
    return ", ".join(words[:most]) + (f" and {len(words) - most} more" if words[most:] else "")


def counted(number: int, noun: str) -> str:
    """Such as "1 fight" or "2,000 fights"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def numbered(stem: str, joint: str = "-", ending: str = "") -> Iterator[str]:
    """Names to try in turn until one is free: sword.yaml, sword-2.yaml, sword-3.yaml."""
    return (f"{stem}{joint}{number}{ending}" if number > 1 else stem + ending for number in count(1))
