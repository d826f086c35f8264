"""Room for the lid and, clear of it, for the waiting handful and for dice that left the tray."""

from typing import NamedTuple

from diedrop.app.kit import Box
from diedrop.app.tray.lid import RIM, SheetTransform
from diedrop.physics import Tray

_WIDTH = 124  # of the strip beside the lid
_HEIGHT = 84  # of the strip below it
_CAPTION = 46
_GAP = 8


class Layout(NamedTuple):
    transform: SheetTransform
    dish: Box  # holds the handful
    caption: Box  # says how to throw it
    out: Box


def lay_out(tray: Tray, box: Box) -> Layout:
    """The strip goes beside the lid or below it, whichever leaves the lid larger."""
    beside = SheetTransform.fitting(tray, box.cut_right(_WIDTH, _GAP)[1])
    below = SheetTransform.fitting(tray, box.cut_bottom(_HEIGHT, _GAP)[1])
    if below.scale > beside.scale:
        lid = _lid(tray, below)
        strip = Box.around((lid.centre[0], lid.bottom + _GAP + _HEIGHT / 2), max(lid.width, 350), _HEIGHT).within(box)
        dish, rest = strip.cut_right(_HEIGHT, _GAP)
        caption, out = rest.cut_right(_WIDTH, _GAP)
        return Layout(below, dish, caption.centred(_WIDTH, _CAPTION), out.cut_left(min(out.width, 2 * _WIDTH))[0])
    centred = SheetTransform.fitting(tray, box)
    transform = centred if _lid(tray, centred).right + _GAP + _WIDTH <= box.right else beside
    lid = _lid(tray, transform)
    strip = Box.around((lid.right + _GAP + _WIDTH / 2, lid.centre[1]), _WIDTH, max(lid.height, 280)).within(box)
    caption, rest = strip.cut_bottom(_CAPTION, _GAP)
    dish, out = rest.cut_bottom(_WIDTH - 12, _GAP)
    return Layout(transform, dish.inset(6, 0), caption, out.cut_top(min(out.height, 2 * _WIDTH))[0])


def _lid(tray: Tray, transform: SheetTransform) -> Box:
    return transform.box(*tray.bounds).inset(-RIM * transform.scale)
