"""Undefended landings, thrown once and kept on disk. Paper does not move dice, so they serve every grid."""

from __future__ import annotations

import hashlib
import io
import os
import zlib
from contextlib import suppress
from dataclasses import fields
from functools import cache
from importlib.metadata import version
from pathlib import Path

import numpy as np

from diedrop.dice import Landing
from diedrop.errors import DiedropError
from diedrop.files import atomic_write, cache_folder
from diedrop.physics import Hand, Tray, throw

MAX_BYTES = 200_000_000
_ARRAYS = [field.name for field in fields(Landing) if field.name != "kind"]
_PACKAGE = Path(__file__).resolve().parent.parent
# Read on import: a process that outlives an upgrade must not file its throws under the new engine's name.
_SOURCE = hashlib.sha256(
    b"".join(
        path.read_bytes()
        for path in (_PACKAGE / "dice.py", _PACKAGE / "solids.py", *sorted((_PACKAGE / "physics").glob("*.py")))
    )
).hexdigest()


def cached_throw(hand: Hand, tray: Tray, throws: int, piece: int, lying: Landing | None = None) -> Landing:
    """One piece of an endless batch of such throws. It is the same whether it was kept or not."""
    numbers = hand.dice, hand.aim, hand.velocity, hand.height, hand.wobble, hand.speed_error
    arrays = [np.asarray(each, float) for each in numbers]
    arrays += [getattr(lying, name) for name in _ARRAYS] if lying else []
    kind = hand.kind + (lying.kind if lying else ())
    table = np.hstack([getattr(tray, field.name) or 0 for field in fields(tray)]).astype(float)
    key = hashlib.sha256(repr((engine(), kind, throws, piece, [each.shape for each in arrays])).encode())
    key.update(b"".join(each.tobytes() for each in (*arrays, table)))
    path = cache_folder() / "landings" / f"{key.hexdigest()[:32]}.dice"
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[:4] == _check(path, stored[4:]):
            with suppress(OSError):
                path.touch()  # marks it as used
            body = io.BytesIO(stored[4:])
            return Landing(kind, *(np.load(body) for _ in _ARRAYS))
    landing = throw(hand, tray, lying, throws, seed=np.random.SeedSequence(0, spawn_key=(piece,)))
    with suppress(DiedropError, OSError):  # a full or read-only cache costs only time
        _store(path, landing)
    return landing


@cache
def engine() -> str:
    """Changes whenever the same seed could give other throws."""
    return f"{_SOURCE[:16]}, pymunk {version('pymunk')}, numpy {np.__version__}"


def _check(path: Path, body: bytes) -> bytes:
    return zlib.crc32(body, zlib.crc32(path.name.encode())).to_bytes(4)


def _store(path: Path, landing: Landing) -> None:
    body = io.BytesIO()
    for name in _ARRAYS:
        np.save(body, getattr(landing, name))
    atomic_write(path, _check(path, body.getvalue()) + body.getvalue())
    files = sorted(
        ((entry.stat(), entry.path) for entry in os.scandir(path.parent)), key=lambda file: -file[0].st_mtime
    )
    size = 0
    for status, name in files:
        size += status.st_size
        if size > MAX_BYTES:
            Path(name).unlink(missing_ok=True)
