"""The picture under a grid, read the same way for the screen and for paper."""

import warnings
from functools import lru_cache
from math import ceil
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from diedrop.box import Box
from diedrop.errors import DiedropError
from diedrop.files.finding import Stamp, stamp_of
from diedrop.grid import Grid

MAX_MEGAPIXELS = 80
DETAIL = 10  # pixels to the millimetre; a larger photograph would only be slower
_BAND = 256  # rows
_FRAME = 13.0  # mm from the sheet's edge, where the usual layout's cells begin


def read_picture(path: Path, sheet: tuple[float, float], detail: float = DETAIL) -> Image.Image:
    """In RGBA, and the right way up: a phone stores its photographs on their side, with a note to turn them."""
    too_large = f"the picture {path.name} has more than the limit of {MAX_MEGAPIXELS} megapixels; scale it down"
    longest = max(round(max(sheet) * detail), 1)
    try:
        # Pillow warns of sizes past our own limit, and of faults in a camera's notes that do not touch the picture.
        with warnings.catch_warnings(action="ignore"), Image.open(path) as file:
            if file.width * file.height > MAX_MEGAPIXELS * 1e6:
                raise DiedropError(too_large)
            if file.format != "PNG":
                file.thumbnail((longest, longest))  # a JPEG can be decoded small
            ImageOps.exif_transpose(file, in_place=True)
            return _shrunk(file, longest)
    except DiedropError:
        raise
    except Image.DecompressionBombError:
        raise DiedropError(too_large) from None
    except UnidentifiedImageError:
        raise DiedropError(f"cannot read the picture {path.name}: it is damaged, or is no PNG or JPEG") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise DiedropError(f"cannot read the picture {path.name}: {error}") from error


def frame_of(grid: Grid) -> Box:
    """The room for a grid's picture. A fitted or filling one keeps clear of the captions."""
    framed = grid.image_fit != "stretch" and grid.captions
    return Box(0, 0, *grid.sheet).inset(min(_FRAME, min(grid.sheet) / 6) if framed else 0)


def laid_in(picture: Image.Image, frame: Box, fit: str) -> tuple[Image.Image, Box]:
    """The part of a picture that shows in a frame, and where that lies."""
    if fit == "stretch":
        return picture, frame
    if fit == "fit":
        return picture, frame.fitted(picture.size)
    scales = frame.width / picture.width, frame.height / picture.height
    size = max(round(frame.width / max(scales)), 1), max(round(frame.height / max(scales)), 1)
    left, top = (picture.width - size[0]) // 2, (picture.height - size[1]) // 2
    return picture.crop((left, top, left + size[0], top + size[1])), frame


def _shrunk(picture: Image.Image, longest: int) -> Image.Image:
    """A band at a time: a copy of the whole in full colour may take many times the room of the result."""
    width, height = (max(round(side * min(longest / max(picture.size), 1)), 1) for side in picture.size)
    shrunk, scale = Image.new("RGBA", (width, height)), picture.height / height
    step, reach = ceil(_BAND / scale), ceil(2 * scale)  # a new row is blended from the old ones within reach
    for top in range(0, height, step):
        rows = min(step, height - top)
        upper, lower = (picture.height * edge / height for edge in (top, top + rows))
        first, last = max(int(upper) - reach, 0), min(ceil(lower) + reach, picture.height)
        band = _blendable(picture.crop((0, first, picture.width, last)))
        shrunk.paste(band.resize((width, rows), box=(0, upper - first, band.width, lower - first)), (0, top))
    return shrunk


def _blendable(picture: Image.Image) -> Image.Image:
    """With 8 bits a channel and no palette. Pillow clips deeper greys, and shrinks the others by dropping pixels."""
    if picture.mode.startswith("I"):
        levels = np.asarray(picture)
        grey = Image.fromarray((levels >> 8).astype(np.uint8))
        if (clear := picture.info.get("transparency")) is not None:
            grey.putalpha(Image.fromarray(levels != clear))
        return grey
    if picture.has_transparency_data:
        return picture.convert("RGBA")
    return picture.convert("L" if picture.mode in ("1", "L") else "RGB")


def picture_fault(grid: Grid) -> str:
    """Why the grid's picture cannot be shown, or nothing. Whatever uses the grid goes on without it."""
    return _fault(stamp_of(path)) if (path := grid.picture) else grid.missing_picture


@lru_cache(maxsize=64)
def _fault(stamp: Stamp) -> str:
    try:
        read_picture(stamp.path, (10, 10))
    except DiedropError as error:
        return str(error)
    return ""
