"""The saved-game file: JSON with a heading, the set-up, and then an entry a line."""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, NonNegativeInt, ValidationError
from pydantic_core import from_json

from diedrop.errors import DiedropError
from diedrop.files import atomic_write, data_folder
from diedrop.files.folders import unused_path

VERSION = 1
MAX_BYTES = 64 * 2**20
MAX_WORDS = 200  # characters of a title or status, so that a heading always lies in the first HEADING_BYTES
HEADING_BYTES = 4096


class Heading(BaseModel):
    format: Literal["diedrop saved game"]
    version: Literal[1]
    game: str
    title: str
    status: str
    over: bool
    position: NonNegativeInt  # how many entries stand; the rest were undone and can be redone


@dataclass(frozen=True)
class Save:
    """A line in the list of saved games. One that cannot be opened has a `fault` and no `game`."""

    path: Path
    changed: datetime
    title: str
    game: str = ""
    status: str = ""
    over: bool = False
    fault: str = ""


def saves_folder() -> Path:
    return data_folder() / "saves"


def hosting_file(save: Path) -> Path:
    """Where the key and the invitations of a game that was hosted are kept."""
    name = hashlib.sha256(os.fsencode(os.path.normcase(save.resolve()))).hexdigest()[:32]
    return data_folder() / "hosted" / f"{name}.json"


def list_saves(game: str | None = None) -> list[Save]:
    """The saved games, latest first. Files that cannot be opened are listed whichever game is asked for."""
    saves = [_listed(path) for path in saves_folder().glob("[!.]*.json") if path.is_file()]
    wanted = [save for save in saves if save.fault or game in (None, save.game)]
    return sorted(wanted, key=lambda save: (save.changed, save.path), reverse=True)


def new_path(game: str) -> Path:
    return unused_path(saves_folder(), f"{game}-{datetime.now():%Y-%m-%d-%H%M%S}", ".json")


def write(path: Path, heading: Heading, setup: str, entries: Iterable[str]) -> None:
    """Write a game whose set-up and entries are already JSON."""
    lines = ",\n".join(entries)
    atomic_write(path, f'{heading.model_dump_json()[:-1]},\n"setup":{setup},\n"entries":[\n{lines}\n]}}\n')


def read(path: Path) -> tuple[Heading, Any, list[Any]]:
    """A file's heading, and its set-up and entries as plain data."""
    content = _first_bytes(path, MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise DiedropError(f"{path} is larger than {MAX_BYTES // 2**20} MB, the limit for a saved game")
    data = _parsed(path, content, partial=False)
    heading = _heading(path, data)
    entries = data.get("entries")
    if not isinstance(entries, list) or heading.position > len(entries):
        raise damaged(path, "some of its entries are missing")
    return heading, data.get("setup"), entries


def damaged(path: Path, cause: str | ValueError, where: str = "") -> DiedropError:
    cause = first_cause(cause) if isinstance(cause, ValidationError) else cause
    return DiedropError(f"{path} is damaged and was left as it is ({where}{cause})")


def first_cause(error: ValidationError) -> str:
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ")


def _first_bytes(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise DiedropError(f"cannot read {path}: {error.strerror}") from error


def _parsed(path: Path, content: bytes, partial: bool) -> Any:
    try:
        text = content.decode("utf-8-sig", "ignore" if partial else "strict")
        return from_json(text, allow_partial=partial, allow_inf_nan=False)
    except ValueError as error:
        raise damaged(path, error) from error


def _heading(path: Path, data: Any) -> Heading:
    if not isinstance(data, dict) or data.get("format") != "diedrop saved game":
        raise DiedropError(f"{path} is not a diedrop saved game")
    version = data.get("version")
    if isinstance(version, int) and version > VERSION:
        raise DiedropError(
            f"{path} was saved by a newer diedrop (format {version}; this one reads {VERSION}). "
            "Upgrade diedrop to open it; the file was left as it is"
        )
    try:
        return Heading.model_validate(data)
    except ValidationError as error:
        raise damaged(path, error) from error


def _listed(path: Path) -> Save:
    changed = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        heading = _heading(path, _parsed(path, _first_bytes(path, HEADING_BYTES), partial=True))
    except DiedropError as error:
        return Save(path, changed, path.stem, fault=str(error))
    return Save(path, changed, heading.title, heading.game, heading.status, heading.over)
