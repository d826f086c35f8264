"""Commands replace their own earlier output freely, and any other file only when forced.

A command leaves a checksum of each file it writes in the data folder. A file that still has it holds no user's work.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from diedrop.errors import DiedropError
from diedrop.files.folders import data_folder, landings_folder, unused_path


@dataclass
class _Protection:
    force: bool
    fix: str
    allowed: set[Path] = field(default_factory=set)
    failures: list[str] = field(default_factory=list)


_current: ContextVar[_Protection | None] = ContextVar("protection", default=None)


@contextmanager
def protecting(force: bool = False, fix: str = "give another name") -> Iterator[None]:
    """For the length of a command, or of a write that the app has not asked about. An outer one stays in charge."""
    own = _Protection(force, fix)
    token = _current.set(_current.get() or own)
    try:
        yield
    finally:
        _current.reset(token)
    if own.failures:
        raise DiedropError("\n".join(own.failures))


def keep_beside(draft: Path, target: Path, why: str) -> bool:
    """Save a command's finished output under a free name. The command goes on, and fails only at its end."""
    if protection := _protection_of(target):
        with suppress(OSError):
            kept = draft.rename(unused_path(target.parent, target.stem, target.suffix))
            protection.failures.append(f"{why}. The new file is kept as {kept}")
            return True
    return False


def allow_update(path: Path) -> None:
    """For a file that the command reads and writes back with all that it held."""
    if protection := _current.get():
        protection.allowed.add(path.resolve())


def check_replaceable(target: Path) -> None:
    protection = _protection_of(target)
    if not protection or protection.force or target in protection.allowed:
        return
    if not os.path.isfile(target) or not target.stat().st_size:  # noqa: PTH113 (Path's raises for a long name)
        return
    with suppress(OSError, ValueError):
        if _receipt(target).read_text() == _checksum(target):
            return
    raise DiedropError(f"{target.name} is there already, and may hold your own work; {protection.fix}")


def note_written(target: Path) -> None:
    protection = _protection_of(target)
    if protection and target not in protection.allowed:
        with suppress(OSError):  # with no receipt, the next run only has to be forced
            _receipt(target).parent.mkdir(parents=True, exist_ok=True)
            _receipt(target).write_text(_checksum(target))


def _protection_of(target: Path) -> _Protection | None:
    protection = _current.get()
    return protection if protection and not target.is_relative_to(landings_folder().resolve()) else None


def _receipt(target: Path) -> Path:
    return data_folder() / "written" / hashlib.sha256(os.fsencode(os.path.normcase(target))).hexdigest()[:32]


def _checksum(target: Path) -> str:
    with target.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
