"""A PDF whose pictures are read one at a time and written a few rows at a time.

matplotlib's own keeps them all until the last page, and then takes five times a picture's size to write it. This leans
on its private names: tests/render checks it before the version bound moves.
"""

from collections.abc import Callable
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from matplotlib.backends.backend_pdf import Name, PdfFile, PdfPages
from PIL import Image

_BAND = 64  # rows
_UP = 2  # PNG's filter that gives each row as its difference from the one above


class UnreadPicture(NamedTuple):
    """What a `PictureFile` takes in place of an array. `read` gives it in RGBA."""

    read: Callable[[], Image.Image]
    shape: tuple[int, int]


class PicturePages(PdfPages):
    def __init__(self, content: BinaryIO, metadata: dict[str, Any]) -> None:
        super().__init__(content, metadata=metadata)
        self._file = PictureFile(content, metadata)


class PictureFile(PdfFile):
    _images: dict[int, tuple[Any, Name, Any]]

    def writeImages(self) -> None:
        every = self._images
        self._images = {key: entry for key, entry in every.items() if not isinstance(entry[0], UnreadPicture)}
        super().writeImages()
        self._images = every
        for image, _, place in every.values():
            if isinstance(image, UnreadPicture):
                self._write_picture(image.read(), place.id)

    def _write_picture(self, picture: Image.Image, number: int) -> None:
        opacity, more = picture.getchannel("A"), {}
        if opacity.getextrema()[0] != 255:
            more["SMask"] = self.reserveObject("opacity")
            self._write_rows(opacity, "L", more["SMask"].id, {})
        self._write_rows(picture, "RGB", number, more)

    def _write_rows(self, picture: Image.Image, mode: str, number: int, more: dict[str, Any]) -> None:
        width, height = picture.size
        facts = {
            "Type": Name("XObject"),
            "Subtype": Name("Image"),
            "Width": width,
            "Height": height,
            "ColorSpace": Name("DeviceRGB" if mode == "RGB" else "DeviceGray"),
            "BitsPerComponent": 8,
            "DecodeParms": {"Predictor": 10 + _UP, "Colors": len(mode), "Columns": width},
        }
        self.beginStream(number, self.reserveObject("length of a picture"), facts | more)
        for top in range(0, height, _BAND):
            band = picture.crop((0, top - 1, width, min(top + _BAND, height))).convert(mode)  # above the top is zeros
            changes = np.diff(np.asarray(band).reshape(band.height, -1), axis=0)
            self.write(np.insert(changes, 0, _UP, axis=1).tobytes())
        self.endStream()
