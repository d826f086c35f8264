"""The colours of dice. They differ in lightness and trim as well as hue, so greyscale tells them apart."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from diedrop.app.kit import theme
from diedrop.app.kit.theme import Colour
from diedrop.render.die_marks import KIND_COLOURS

if TYPE_CHECKING:
    from diedrop.dice import Die


class Look(NamedTuple):
    name: str
    body: Colour
    ink: Colour
    trim: Colour | None = None  # along the edges

    @property
    def faceless(self) -> Look:
        """For a die that shows no result."""
        return self._replace(ink=self.body)

    def beside(self, other: Look) -> Look:
        """For dice that share the tray with `other`. If as light as those, they keep their colour on the edges only."""
        lightness = theme.lightness(other.body)
        if abs(theme.lightness(self.body) - lightness) >= _DISTINCT:
            return self
        return Look(self.name, *((_DARK, _LIGHT) if lightness > 128 else (_LIGHT, _DARK)), trim=self.body)

    @property
    def tint(self) -> Colour:
        """The body's colour, made light enough to write with on a panel."""
        vivid = tuple(round(channel * 255 / max(*self.body, 1)) for channel in self.body)
        return self.body if theme.lightness(self.body) > 150 else theme.mix(vivid, theme.WHITE, 0.25)


_LIGHT, _DARK = (255, 250, 240), (28, 26, 30)
_DISTINCT = 70  # a difference in lightness that is plain in greyscale
OWNERS = (
    Look("crimson", (186, 38, 48), _LIGHT),
    Look("sky", (106, 178, 226), _DARK),
    Look("gold", (248, 202, 74), _DARK, trim=(96, 62, 20)),
    Look("navy", (28, 38, 92), _LIGHT, trim=(196, 204, 232)),
    Look("ivory", (248, 245, 236), _DARK, trim=(214, 206, 190)),
    Look("jade", (44, 160, 120), _LIGHT, trim=(226, 246, 234)),
    Look("orange", (244, 142, 52), _DARK, trim=(255, 244, 226)),
    Look("plum", (96, 44, 128), _LIGHT, trim=(30, 14, 40)),
    Look("rose", (246, 178, 200), _DARK, trim=(28, 26, 30)),
    Look("coal", (34, 34, 38), _LIGHT),
    Look("lime", (160, 206, 72), _DARK, trim=(58, 84, 20)),
    Look("umber", (116, 72, 40), _LIGHT, trim=(244, 222, 190)),
)
IVORY = OWNERS[4]
BY_KIND = Look("by kind", _LIGHT, _DARK)  # stands for the colour that each kind of die has on a map
_KINDS = {kind: Look(kind, theme.rgb(body), theme.rgb(ink)) for kind, (body, ink) in KIND_COLOURS.items()}
_ZOMBIE = {
    "green": Look("green", (74, 176, 88), _DARK),
    "yellow": Look("yellow", (252, 222, 84), _DARK),
    "red": Look("red", (172, 28, 36), _LIGHT),
}


def look_of(die: Die, owner: Look) -> Look:
    """A Zombie die keeps its own colour, whoever throws it."""
    look = _KINDS[die.shape] if owner.name == BY_KIND.name else _ZOMBIE.get(die.name, owner)
    return look.faceless if owner.ink == owner.body else look
