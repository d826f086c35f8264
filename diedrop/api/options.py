"""The forms that the commands' options take as keywords."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from diedrop.files.protection import protecting
from diedrop.grid import Grid

File = str | PathLike[str]
Source = Grid | File  # a grid, or the name or path of a grid or a character
Progress = Callable[[int, str], AbstractContextManager[Callable[[int], object]]]  # given the total and its unit


@contextmanager
def no_progress(total: int, unit: str) -> Iterator[Callable[[int], object]]:
    yield lambda _: None


def no_report(result: object) -> None:
    """Results go to a caller's own function before any file is written, so that a failed write loses nothing."""


def protected(force: bool) -> AbstractContextManager[None]:
    return protecting(force, "give another name, or force=True")


def path_of(file: object) -> Path | None:
    return Path(file) if isinstance(file, str | PathLike) else None


def plain(report: Mapping[str, Any]) -> dict[str, Any]:
    """As it reads back from JSON: with lists for tuples and arrays, and text for keys."""
    return dict(json.loads(json.dumps(report, default=lambda value: value.tolist())))
