"""The picture under a grid, read the same way for the screen and for paper."""

from pathlib import Path

from PIL import Image, ImageOps

from diedrop.errors import DiedropError

_PIXELS = 10  # to the millimetre; a larger photograph would only be slower


def read_picture(path: Path, sheet: tuple[float, float]) -> Image.Image:
    """In RGBA, and the right way up: a phone stores its photographs on their side, with a note to turn them."""
    try:
        with Image.open(path) as file:
            file.thumbnail((round(max(sheet) * _PIXELS),) * 2)
            return ImageOps.exif_transpose(file).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise DiedropError(f"cannot read the picture {path}: {error}") from error
