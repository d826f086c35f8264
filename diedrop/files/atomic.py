"""Writing a file whole or not at all."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from diedrop.errors import DiedropError
from diedrop.files.protection import check_replaceable, note_written

_ABANDONED = 24 * 3600  # seconds untouched, after which a part-file has no writer


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a path that plainly cannot or should not be written, without touching it."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise DiedropError(f"cannot write {path}: it is a folder or a device; give a file's name")
    if target.exists() and not os.access(target, os.W_OK):
        raise DiedropError(f"cannot write {path}: it is read-only")
    folder = next((parent for parent in target.parents if parent.exists()), target.parent)
    if not folder.is_dir():
        raise DiedropError(f"cannot write {path}: {folder} is not a folder")
    if not os.access(folder, os.W_OK):
        raise DiedropError(f"cannot write {path}: the folder {folder} is read-only")
    check_replaceable(target)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Gives an empty file that takes the place of `path` if the block ends well."""
    target = Path(os.path.realpath(path))  # so that a link stays a link
    # Its name is one that no list of saves, grids or drafts takes in, as a kill leaves it behind.
    draft = target.with_name(f".{target.stem[:40]}.{secrets.token_hex(4)}.diedrop-part")
    try:
        check_writable(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        _sweep(target.parent)
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        check_writable(path)  # a long batch leaves time for it to be edited
        draft.replace(target)
        note_written(target)
    except OSError as error:
        raise DiedropError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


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
