"""Saving a model to YAML, keeping the comments, order and spelling of the text that it came from."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from diedrop.errors import DiedropError
from diedrop.files.atomic import atomic_write
from diedrop.files.faults import FileError
from diedrop.files.folders import is_shipped
from diedrop.files.model import VERSION, Document, Model
from diedrop.files.reading import read_text, text_of
from diedrop.files.scalars import Doubtful
from diedrop.files.splice import Change, comments_among, spliced
from diedrop.files.tree import BOM, MAX_BYTES, Node, parse
from diedrop.files.writing import block, inline

_PASSES = 5


def save(path: str | os.PathLike[str], value: Model, like: str | None = None) -> str:
    """Write `value` atomically, in the style of the text `like`, or else of the file that is there. Gives the text."""
    target = Path(path)
    if is_shipped(target):
        raise DiedropError(f"{target.name} would be among diedrop's own files; save your copy in another folder")
    if like is None and os.path.isfile(target):  # noqa: PTH113 (Path's raises for a name that is too long)
        with suppress(FileError):
            like = text_of(target)
    text = text_for(value, like, target.absolute().parent)
    if len(text.encode()) > MAX_BYTES:
        raise DiedropError(f"cannot write {target}: it would pass the limit of 1 MB, and could not be opened again")
    atomic_write(target, text)
    return text


def text_for(value: Model, like: str | None = None, folder: Path | None = None) -> str:
    """YAML that reads back as `value`, made by changing `like` as little as possible."""
    like = like or ""
    old = like.removeprefix(BOM).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n") + "\n"
    text = (
        _changed(old, value, folder)
        or _changed(_without_spare_anchors(_without_aliases(old)), value, folder)
        or _afresh(old, value, folder)
    )
    return (BOM if like.startswith(BOM) else "") + (text.replace("\n", "\r\n") if "\r\n" in like else text)


def _difference(text: str, value: Model, folder: Path | None) -> Change:
    try:
        read = read_text(text, type(value), "the text to be saved", folder)
    except FileError:
        # A file that the old text names may be beside the original.
        read = read_text(text, type(value), "the text to be saved")
    return Change(read.model_dump(mode="json"), value.model_dump(mode="json"), value.to_data())


def _changed(text: str, value: Model, folder: Path | None) -> str | None:
    """A change to an anchor spreads to its aliases, so each pass reads the result back and mends what differs."""
    with suppress(FileError):
        for _ in range(_PASSES):
            if not (change := _difference(text, value, folder)):
                return text
            text = _without_spare_anchors(spliced(text, parse(text, "")[0], change))
    return None


def _afresh(old: str, value: Model, folder: Path | None) -> str:
    """The last resort, which keeps the old comments by gathering them at the top."""
    version = f"version: {VERSION}\n\n" if isinstance(value, Document) else ""
    comments = comments_among(old, _leaves(old), 0, len(old))
    text = "".join(f"{comment}\n" for comment in comments) + (version + block(value.to_data()) or "{}\n")
    if _difference(text, value, folder):
        raise DiedropError("this cannot be saved as YAML that reads back the same; simplify its names and texts")
    return text


def _leaves(text: str) -> Iterator[Node]:
    """The scalars and aliases of a text, in the order in which they are written."""
    with suppress(FileError):
        yield from sorted(parse(text, "")[0].leaves(), key=lambda node: node.start)


def _without_spare_anchors(text: str) -> str:
    """An anchor that has lost its last alias would be taken for the start of a text."""
    for node in reversed(list(_leaves(text))) if "&" in text else ():
        if isinstance(node.value, Doubtful | None) and text.startswith("&", node.start):
            text = text[: node.start] + re.sub(r"^&\S+ *", "", text[node.start :])
    return text


def _without_aliases(text: str) -> str:
    pieces, done = [], 0
    for node in _leaves(text):
        if node.style == "alias":
            pieces += [text[done : node.start], inline(node.data())]
            done = node.end
    return "".join(pieces) + text[done:]
