"""The table that a group plays on: its tray, surface, dice and drop height."""

import os
from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from diedrop import defaults
from diedrop.arguments import checked_arguments
from diedrop.errors import DiedropError
from diedrop.files import Document, Fault, Length, Number, one_of, read, scalars
from diedrop.physics.tray import A4, SURFACES, Tray, check_limit


def _within(limit: str) -> AfterValidator:
    def check(value: float) -> float:
        check_limit(limit, value)
        return value

    return AfterValidator(check)


Side = Annotated[Length, _within("size")]


@checked_arguments
class Table(Document):
    """Where a group plays. The fields are those of the table file, and lengths may be text with a unit.

    Args:
        tray: Its inside width and length in mm; by default it fits the sheet like a lid.
        wall: The height of its walls, in mm.
        height: From which dice are dropped, in mm.
        die_size: The edge of a d6, in mm.
        surface: "card", "felt" or "wood".
        bounce, friction: In place of the surface's.

    >>> diedrop.Table(surface="felt", wall="3 cm").tray_for().wall
    30.0
    """

    tray: Annotated[tuple[Side, Side], BeforeValidator(scalars.size)] | None = None
    wall: Annotated[Length, _within("wall")] = 50
    height: Annotated[Length, _within("height")] = defaults.HEIGHT
    die_size: Annotated[Length, _within("die_size")] = defaults.DIE_SIZE
    surface: Annotated[str, one_of(*SURFACES)] = "card"
    bounce: Annotated[Number, _within("bounce")] | None = None
    friction: Annotated[Number, _within("friction")] | None = None

    def tray_for(self, sheet: tuple[float, float] = A4) -> Tray:
        """The tray, centred on a sheet. With no size given it fits the sheet like a lid."""
        bounce, friction = SURFACES[self.surface]
        return Tray(
            bounce=bounce if self.bounce is None else self.bounce,
            friction=friction if self.friction is None else self.friction,
            wall=self.wall,
            size=self.tray,
            die_size=self.die_size,
            sheet=sheet,
        )

    @property
    def named_surface(self) -> str | None:
        """None for a bounce and friction that no named surface has."""
        tray = self.tray_for()
        return next((name for name, figures in SURFACES.items() if figures == (tray.bounce, tray.friction)), None)

    def on(self, surface: str) -> "Table":
        """The same table with a named surface in place of its own bounce and friction."""
        return self.but(surface=surface, bounce=None, friction=None)

    def faults(self) -> Iterator[Fault]:
        try:
            self.tray_for()
        except DiedropError as error:
            yield Fault(("tray",), str(error))


@checked_arguments
def load_table(path: str | os.PathLike[str] | None = None) -> Table:
    """Read a table file.

    Args:
        path: The file; None gives the default table.

    >>> _ = pathlib.Path("kitchen.yaml").write_text("surface: wood")
    >>> diedrop.load_table("kitchen.yaml").surface
    'wood'
    """
    return Table() if path is None else read(path, Table)
