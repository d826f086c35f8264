"""The tray that dice are thrown into."""

from __future__ import annotations

from dataclasses import dataclass

from diedrop.arguments import checked_arguments
from diedrop.defaults import DIE_SIZE
from diedrop.errors import DiedropError

GRAVITY = 9810.0
A4 = (210.0, 297.0)
CLEARANCE = (10.0, 13.0)  # a paper carton's lid is this much wider and longer than its sheets
WALL_THICKNESS = 6.0
SURFACES = {"card": (0.3, 0.45), "felt": (0.15, 0.7), "wood": (0.5, 0.3)}  # bounce, friction
LIMITS = {
    "bounce": (0.0, 0.9),
    "friction": (0.05, 1.5),
    "wall": (0.0, 1000.0),
    "die_size": (5.0, 40.0),
    "size": (40.0, 2000.0),
    "height": (30.0, 1000.0),
    "wobble": (0.0, 300.0),
    "speed_error": (0.0, 0.5),
}


def check_limit(name: str, value: float) -> None:
    low, high = LIMITS[name]
    if not low <= value <= high:
        raise DiedropError(f"{name} must be from {low:g} to {high:g}, not {value:g}")


@checked_arguments
@dataclass(frozen=True)
class Tray:
    """A walled tray, centred on a sheet. Lengths are in mm.

    Args:
        bounce: The floor's restitution, from 0 to 0.9.
        friction: Its coefficient of friction, from 0.05 to 1.5.
        wall: The height of the walls.
        size: The inside width and length; by default it fits the sheet like a lid.
        die_size: The edge of a d6.
        sheet: The paper's width and length.

    >>> diedrop.Tray(wall=30).bounds
    (-5.0, -6.5, 215.0, 303.5)
    """

    bounce: float = SURFACES["card"][0]
    friction: float = SURFACES["card"][1]
    wall: float = 50.0
    size: tuple[float, float] | None = None
    die_size: float = DIE_SIZE
    sheet: tuple[float, float] = A4

    def __post_init__(self) -> None:
        for name in ("size", "sheet"):  # a tray is a key of caches, which a list or an array cannot be
            if (pair := getattr(self, name)) is not None:
                object.__setattr__(self, name, tuple(pair))
        for name in ("bounce", "friction", "wall", "die_size"):
            check_limit(name, getattr(self, name))
        for length in self.inside:
            check_limit("size", length)
        if min(self.inside) < 2.5 * self.die_size:
            raise DiedropError(f"dice of {self.die_size:g} mm need a tray at least {2.5 * self.die_size:g} mm across")

    @property
    def inside(self) -> tuple[float, float]:
        width, length = self.size or (self.sheet[0] + CLEARANCE[0], self.sheet[1] + CLEARANCE[1])
        return width, length

    @property
    def centre(self) -> tuple[float, float]:
        return self.sheet[0] / 2, self.sheet[1] / 2

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of the inside, from the sheet's top-left corner."""
        (x, y), (width, length) = self.centre, self.inside
        return x - width / 2, y - length / 2, x + width / 2, y + length / 2
