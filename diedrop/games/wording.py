"""Small helps for writing the log's sentences."""

import re
from collections.abc import Iterable


def sentence(text: str) -> str:
    """With a capital and a full stop, unless it has its own ending."""
    text = text.strip()
    ended = not text or re.search(r"[.!?…。！？:][\"'”’)]*$", text)
    return text[:1].upper() + text[1:] + ("" if ended else ".")


def listing(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last
