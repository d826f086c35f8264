"""A grid's picture on matplotlib axes. `imshow` would take 350 MB to resample it for one page of a PNG."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from diedrop.box import Box
from diedrop.render.pdf_pictures import PictureFile, UnreadPicture

_BAND = 128  # rows of a PNG that are resampled at a time


class PictureArtist(Artist):
    """`read` gives the picture, in RGBA, and where it lies. It is called only when the page is drawn."""

    def __init__(self, axes: Axes, read: Callable[[], tuple[Image.Image, Box]]) -> None:
        super().__init__()
        self.read = read
        axes.add_artist(self)

    def draw(self, renderer: RendererBase) -> None:
        picture, (x, y, width, height) = self.read()
        place = Bbox(self.get_transform().transform([(x, y + height), (x + width, y)]))
        pen = renderer.new_gc()
        pen.set_clip_rectangle(self.get_clip_box())
        if isinstance(getattr(renderer, "file", None), PictureFile):
            unread: Any = UnreadPicture(lambda: self.read()[0], picture.size[::-1])
            renderer.draw_image(pen, place.x0, place.y0, unread, Affine2D().scale(place.width, place.height))
        elif renderer.option_scale_image():
            upright = Affine2D().scale(place.width, -place.height)
            renderer.draw_image(pen, place.x0, place.y1, np.asarray(picture), upright)
        else:
            self._draw_resampled(renderer, pen, picture, place)
        pen.restore()

    def _draw_resampled(
        self, renderer: RendererBase, pen: GraphicsContextBase, picture: Image.Image, place: Bbox
    ) -> None:
        """Unsmoothed, as in a PDF."""
        left, bottom, right, top = (round(edge) for edge in place.extents)
        if left == right:
            return
        for low in range(bottom, top, _BAND):
            high = min(low + _BAND, top)
            upper, lower = (picture.height * (top - edge) / (top - bottom) for edge in (high, low))
            band = picture.resize(
                (right - left, high - low), Image.Resampling.NEAREST, (0, upper, picture.width, lower)
            )
            renderer.draw_image(pen, left, low, np.asarray(band)[::-1])
