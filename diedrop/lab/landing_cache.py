"""Landings, thrown once and kept on disk, with what is learnt from them."""

from __future__ import annotations

import hashlib
import io
import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from diedrop.dice import Landing
from diedrop.errors import DiedropError
from diedrop.files import atomic_write
from diedrop.files.folders import landings_folder
from diedrop.physics import Hand, Tray, throw

MAX_BYTES = 200_000_000
_ARRAYS = [field.name for field in fields(Landing) if field.name != "kind"]
_PACKAGE = Path(__file__).resolve().parent.parent
_FILES = "dice.py", "solids.py", "table.py", "defaults.py", "physics/*.py", "attack/*.py", "grid/*.py", "lab/**/*.py"
_PATHS = sorted(path for each in (*_FILES, "lab/throwers/*.npz") for path in _PACKAGE.glob(each))
# Read on import: a process that outlives an upgrade must not file its work under the new code's name.
_SOURCE = hashlib.sha256(b"".join(path.read_bytes() for path in _PATHS)).hexdigest()


def cached_throw(hand: Hand, tray: Tray, throws: int, piece: int, lying: Landing | None = None) -> Landing:
    """One piece of an endless batch of such throws. It is the same whether it was cached or not."""

    def thrown() -> list[NDArray[Any]]:
        landing = throw(hand, tray, lying, throws, np.random.SeedSequence(0, spawn_key=(piece,)), follow_out=False)
        return [getattr(landing, name) for name in _ARRAYS]

    kind = hand.kind + (lying.kind if lying else ())
    numbers = [hand.dice, hand.aim, hand.velocity, hand.height, hand.wobble, hand.speed_error, tray_numbers(tray)]
    numbers += [getattr(lying, name) for name in _ARRAYS] if lying else []
    return Landing(kind, *cached(repr((kind, throws, piece)), numbers, thrown))


def tray_numbers(tray: Tray) -> NDArray[np.float64]:
    return np.hstack([getattr(tray, field.name) or 0 for field in fields(tray)]).astype(float)


def cached(name: str, numbers: Sequence[ArrayLike], make: Callable[[], list[NDArray[Any]]]) -> list[NDArray[Any]]:
    """What `make` gives, which must depend only on the code, the name and the numbers."""
    arrays = [np.asarray(each, float) for each in numbers]
    key = hashlib.sha256(repr((engine(), name, [each.shape for each in arrays])).encode())
    key.update(b"".join(each.tobytes() for each in arrays))
    path = landings_folder() / f"{key.hexdigest()[:32]}.dice"
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[:4] == _check(path, memoryview(stored)[4:]):
            with suppress(OSError):
                path.touch()  # marks it as used
            body, found = io.BytesIO(stored), []
            body.seek(4)
            while body.tell() < len(stored):
                found.append(np.load(body))
            return found
    made = make()
    with suppress(DiedropError, OSError):  # a full or read-only cache costs only time
        _store(path, made)
    return made


@cache
def engine() -> str:
    """Changes whenever the same seed could give other throws, or the same throws another result."""
    return f"{_SOURCE[:16]}, pymunk {version('pymunk')}, numpy {np.__version__}"


def _check(path: Path, body: bytes | memoryview) -> bytes:
    return zlib.crc32(body, zlib.crc32(path.name.encode())).to_bytes(4)


def _store(path: Path, arrays: list[NDArray[Any]]) -> None:
    body = io.BytesIO()
    for array in arrays:
        np.save(body, array)
    atomic_write(path, _check(path, body.getvalue()) + body.getvalue())
    files = sorted(
        ((entry.stat(), entry.path) for entry in os.scandir(path.parent)), key=lambda file: -file[0].st_mtime
    )
    size = 0
    for status, name in files:
        size += status.st_size
        if size > MAX_BYTES:
            Path(name).unlink(missing_ok=True)
