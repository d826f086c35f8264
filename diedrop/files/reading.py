"""Reading a YAML file into a model."""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from diedrop.files.faults import Fault, FileError
from diedrop.files.misreadings import perhaps_cut_short
from diedrop.files.model import Model
from diedrop.files.scalars import folded
from diedrop.files.tree import MAX_BYTES, Node, decode, parse

M = TypeVar("M", bound=Model)


def read(path: str | os.PathLike[str], model: type[M]) -> M:
    """Raises FileError, which gives the line and cause of every fault."""
    return read_text(text_of(Path(path)), model, str(path), Path(path).absolute().parent)


def read_text(text: str, model: type[M], source: str = "text", folder: Path | None = None) -> M:
    tree, faults = parse(text := text.removeprefix("\ufeff"), source)
    try:
        value = model.from_data(tree.data(), source, folder)
    except FileError as error:
        faults += [fault._replace(line=tree.line_of(fault.where, fault.cause)) for fault in error.faults]
    if faults:
        raise FileError(source, faults)
    for line, remark in _remarks(tree, None, text) if " #" in text else ():
        logging.getLogger(__name__).warning(f"{source}:{line}: {remark}.")
    return value


def _remarks(node: Node, key: str | None, text: str) -> Iterator[tuple[int, str]]:
    """On the unquoted texts in this value, which is written under `key`, or else in a list."""
    if isinstance(node.value, str) and not node.style and (remark := perhaps_cut_short(key, text, node.end)):
        yield node.line, remark
    elif node.style != "alias":
        for item in node.value if isinstance(node.value, list) else ():
            yield from _remarks(item, None, text)
        for inner, value in node.written.items():
            yield from _remarks(value, inner, text)


def text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise FileError(str(path), [Fault((), f"cannot be read: {getattr(error, 'strerror', error)}")]) from None
    return decode(data, str(path))


def fault_at(path: str, key: str, cause: str) -> FileError:
    """An error for what was found wrong with an outermost key after the file was read."""
    line = 0
    with suppress(FileError):
        line = parse(text_of(Path(path)).removeprefix("\ufeff"), path)[0].line_of((key,))
    return FileError(path, [Fault((key,), cause, line)])


def keys_of(path: str | os.PathLike[str]) -> set[str]:
    """A file's outermost keys, which tell what kind of file it is. Empty if it cannot be read that far."""
    try:
        return keys_in(text_of(Path(path)))
    except FileError:
        return set()


def keys_in(text: str) -> set[str]:
    try:
        entries = parse(text.removeprefix("\ufeff"), "")[0].value
    except FileError:
        return set()
    return set(map(folded, entries)) if isinstance(entries, dict) else set()


def data_in(text: str) -> dict[str, Any]:
    """The plain values of a text that has keys, unchecked."""
    data = parse(text.removeprefix("\ufeff"), "")[0].data()
    return data if isinstance(data, dict) else {}
