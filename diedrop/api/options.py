"""The forms that the commands' options take as keywords."""

import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from diedrop.api.run import File
from diedrop.grid import Grid

Source = Grid | File  # a grid, or the name or path of a grid or a character


def path_of(file: object) -> Path | None:
    return Path(file) if isinstance(file, str | PathLike) else None


def plain(report: Mapping[str, Any]) -> dict[str, Any]:
    """As it reads back from JSON: with lists for tuples and arrays, and text for keys."""
    return dict(json.loads(json.dumps(report, default=lambda value: value.tolist())))
