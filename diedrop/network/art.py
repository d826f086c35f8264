"""Pictures cross as bytes, and each computer names its copy by their hash, so no path or file name ever crosses."""

import hashlib
import warnings
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image

from diedrop.errors import DiedropError
from diedrop.files import atomic_write, data_folder
from diedrop.grid import Grid
from diedrop.network import limits
from diedrop.render.picture import read_picture

_LIMIT = f"a picture is a PNG or JPEG of at most 1 MB and {limits.PICTURE_PIXELS:,} pixels a side"


def art_folder() -> Path:
    return data_folder() / "received-art"


def name_of(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()[:32] + (".png" if picture.startswith(b"\x89PNG") else ".jpg")


def packed(grid: Grid) -> bytes | None:
    """The grid's picture within the limits, and without its camera's notes. None if it has none that can be read."""
    try:
        return _packed(grid.picture, grid.picture.stat().st_mtime_ns) if grid.picture else None
    except (DiedropError, OSError):
        return None


@lru_cache(maxsize=32)
def _packed(path: Path, changed: int) -> bytes:
    picture, side = read_picture(path, (limits.PICTURE_PIXELS / 10,) * 2), limits.PICTURE_PIXELS
    opaque = picture.getchannel("A").getextrema()[0] == 255
    picture.info.clear()
    while True:
        picture.thumbnail((side, side))
        content = BytesIO()
        if opaque:
            picture.convert("RGB").save(content, "JPEG", quality=90)
        else:
            picture.save(content, "PNG")
        if content.tell() <= limits.PICTURE_BYTES:
            return content.getvalue()
        side = max(picture.size) * 2 // 3


def store(picture: bytes) -> str:
    """Check a picture from another computer and keep it in `art_folder`. Gives its name there."""
    if len(picture) > limits.PICTURE_BYTES:
        raise DiedropError(_LIMIT)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(picture), formats=["PNG", "JPEG"]) as opened:
            if max(opened.size) > limits.PICTURE_PIXELS:
                raise DiedropError(_LIMIT)
            opened.load()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise DiedropError(_LIMIT) from None
    path = art_folder() / name_of(picture)
    if not path.exists():
        atomic_write(path, picture)
    return path.name


def take_out_files(data: Any, pictures: dict[str, bytes]) -> None:
    """Blank the paths of each fighter's seat in our own dumped data, and gather the pictures that they led to."""
    if isinstance(data, dict) and {"character", "file", "pictures"} <= data.keys():
        weapon, picture = data["character"]["weapon"], None
        if weapon.get("image") and data["pictures"]:
            picture = packed(Grid.from_data({"image": weapon["image"]}, folder=Path(data["pictures"])))
        data["file"] = data["pictures"] = weapon["image"] = ""
        if picture:
            weapon["image"] = name_of(picture)
            pictures[weapon["image"]] = picture
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            take_out_files(part, pictures)
