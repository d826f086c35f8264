"""Reading a YAML file into a model."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from diedrop.errors import DiedropError
from diedrop.files.faults import Fault, FileError
from diedrop.files.model import Model
from diedrop.files.scalars import folded
from diedrop.files.tree import MAX_BYTES, decode, parse

M = TypeVar("M", bound=Model)
T = TypeVar("T")


def read(path: str | os.PathLike[str], model: type[M]) -> M:
    """Raises FileError, which gives the line and cause of every fault."""
    return read_text(text_of(Path(path)), model, str(path), Path(path).absolute().parent)


def read_text(text: str, model: type[M], source: str = "text", folder: Path | None = None) -> M:
    tree, faults = parse(text, source)
    try:
        value = model.from_data(tree.data(), source, folder)
    except FileError as error:
        faults += [fault._replace(line=tree.line_of(fault.where, fault.cause)) for fault in error.faults]
    if faults:
        raise FileError(source, faults)
    return value


def read_json(path: Path, kind: type[T]) -> T:
    """One of the files that diedrop keeps for itself."""
    try:
        return TypeAdapter(kind).validate_json(path.read_bytes())
    except (OSError, ValueError):
        raise DiedropError(f"{path} is damaged, or was written by a newer diedrop") from None


def json_or_none(path: Path, kind: type[T]) -> T | None:
    """`read_json`, for a file that can be done without."""
    with suppress(DiedropError):
        return read_json(path, kind)
    return None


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
        line = parse(text_of(Path(path)), path)[0].line_of((key,))
    return FileError(path, [Fault((key,), cause, line)])


def keys_of(path: str | os.PathLike[str]) -> set[str]:
    """A file's outermost keys, which tell what kind of file it is. Empty if it cannot be read that far."""
    try:
        return set(map(folded, data_in(text_of(Path(path)))))
    except FileError:
        return set()


def data_in(text: str) -> dict[str, Any]:
    """The plain values of a text, unchecked. Empty if it has no keys, or is not YAML."""
    try:
        data = parse(text, "")[0].data()
    except FileError:
        return {}
    return data if isinstance(data, dict) else {}
