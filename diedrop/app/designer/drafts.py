"""Copies of unsaved work, from which it is recovered after a crash."""

import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from filelock import BaseFileLock, FileLock, Timeout
from pydantic import BaseModel

from diedrop.errors import DiedropError
from diedrop.files import cache_folder, data_folder
from diedrop.files.reading import read_json

_held: dict[Path, BaseFileLock] = {}  # this window's drafts; the system frees their locks however the window ends


class Draft(BaseModel):
    version: Literal[1] = 1
    source: Path | None  # the file that was being edited
    text: str  # that file as it was, with its comments
    grid: dict[str, Any]
    folder: Path | None  # where the grid's picture is


class AbandonedDraft(NamedTuple):
    file: Path
    name: str
    source: Path | None
    changed: datetime

    def __str__(self) -> str:
        return f"{self.source.name if self.source else 'Never saved'}, last changed {self.changed:%d %b at %H:%M}"


def new_draft_file() -> Path:
    return data_folder() / "drafts" / f"{secrets.token_hex(6)}.json"


def claim(file: Path) -> bool:
    """Mark a draft as this window's, so that no other takes it for a leftover. False if another has it."""
    if file not in _held:
        lock = FileLock(cache_folder() / "locks" / f"{file.stem}.lock", timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            return False
        except (OSError, NotImplementedError):  # a draft without a lock is better than none
            return True
        _held[file] = lock
    return True


def discard(file: Path) -> None:
    """Remove a draft, unless another window has taken it up."""
    if (file in _held or file.exists()) and claim(file):
        with suppress(OSError):
            file.unlink()
        _release(file)


def _release(file: Path) -> None:
    if lock := _held.pop(file, None):
        lock.release()
        with suppress(OSError):
            Path(lock.lock_file).unlink()


def _in_use_elsewhere(file: Path) -> bool:
    if file in _held:
        return False
    free = claim(file)
    _release(file)
    return not free


def leftovers() -> list[AbandonedDraft]:
    """The drafts that no other window is working on, latest first. A damaged one is listed too."""
    found = []
    for file in new_draft_file().parent.glob("[!.]*.json"):
        if _in_use_elsewhere(file):
            continue
        with suppress(OSError):  # another window may remove its own at any time
            changed = datetime.fromtimestamp(file.stat().st_mtime)
            try:
                draft = read_json(file, Draft)
                found.append(AbandonedDraft(file, str(draft.grid.get("name", "Untitled")), draft.source, changed))
            except DiedropError:
                found.append(AbandonedDraft(file, "Damaged draft", None, changed))
    return sorted(found, key=lambda each: each.changed, reverse=True)
