"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from diedrop.errors import DiedropError


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a path that plainly cannot be written, without touching it."""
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


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Gives an empty file, with the same suffix, that takes the place of `path` if the block ends well."""
    target = Path(os.path.realpath(path))  # so that a link stays a link
    draft = target.with_name(f".{target.stem[:40]}.{secrets.token_hex(4)}.part{target.suffix}")
    try:
        check_writable(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise DiedropError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def atomic_write(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Text is written as UTF-8. On failure the old file stays and a DiedropError says why."""
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
