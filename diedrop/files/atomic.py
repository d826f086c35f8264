"""Writing a file whole or not at all."""

import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path

from diedrop.errors import DiedropError
from diedrop.files.folders import WINDOWS_DEVICES
from diedrop.files.protection import check_replaceable, keep_beside, note_written

ON_WINDOWS = sys.platform == "win32"
PATIENCE = 2.0  # seconds to wait for a virus scanner or a sync client to let go of a file
_ABANDONED = 24 * 3600  # seconds untouched, after which a part-file has no writer


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a path that plainly cannot or should not be written, without touching it."""
    target = _target(path)
    if target.exists() and not target.is_file():
        raise DiedropError(f"cannot write {path}: it is a folder or a device; give a file's name")
    if target.exists() and not os.access(target, os.W_OK):
        raise DiedropError(f"cannot write {path}: it is read-only")
    folder = next((parent for parent in target.parents if parent.exists()), target.parent)
    if not folder.is_dir():
        raise DiedropError(f"cannot write {path}: {folder} is not a folder")
    if not os.access(folder, os.W_OK):
        raise DiedropError(f"cannot write {path}: the folder {folder} is read-only")
    if ON_WINDOWS and target.exists():
        _patiently(partial(target.rename, target), path)  # changes nothing, but fails just as replacing it would
    check_replaceable(target)


def _target(path: str | os.PathLike[str]) -> Path:
    if ON_WINDOWS and re.search(rf'[<>:"|?*]|^({WINDOWS_DEVICES})(\.|$)', Path(path).name, re.IGNORECASE):
        raise DiedropError(f'cannot write {path}: Windows allows no < > : " | ? * in a name, nor one such as CON')
    return Path(os.path.realpath(path))  # so that a link stays a link


def _patiently(action: Callable[[], object], path: str | os.PathLike[str]) -> None:
    """Windows lets nobody replace or move a file that another program has open."""
    give_up = time.monotonic() + PATIENCE
    while True:
        try:
            action()
            return
        except PermissionError as error:
            if not ON_WINDOWS:
                raise
            if time.monotonic() > give_up:
                raise DiedropError(f"cannot write {path}: it is open in another program; close it there") from error
            time.sleep(0.02)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Gives an empty file that takes the place of `path` if the block ends well."""
    target = _target(path)
    # Its name is one that no list of saves, grids or drafts takes in, as a kill leaves it behind.
    draft = target.with_name(f".{target.stem[:40]}.{secrets.token_hex(4)}.diedrop-part")
    try:
        check_writable(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        _sweep(target.parent)
        draft.touch(exist_ok=False)
        yield draft
        _patiently(partial(_flush, draft), path)
        if target.exists():
            shutil.copymode(target, draft)
        try:
            check_writable(path)  # a long batch leaves time for it to be edited or opened
            _patiently(partial(draft.replace, target), path)
        except DiedropError as error:
            if not keep_beside(draft, target, str(error)):
                raise
        else:
            note_written(target)
    except OSError as error:
        raise DiedropError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


@lru_cache(maxsize=64)  # once a run is enough
def _sweep(folder: Path) -> None:
    for part in folder.glob(".*.diedrop-part"):
        with suppress(OSError):
            if time.time() - part.stat().st_mtime > _ABANDONED:
                part.unlink()


def atomic_write(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Text is written as UTF-8. On failure the old file stays and a DiedropError says why."""
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
