"""What the designer has in hand (a tool, a technique, a selection), and the edits that go through them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from diedrop.app.designer.design import Design
from diedrop.app.designer.region_handles import Point
from diedrop.errors import DiedropError
from diedrop.files import FileError, scalars, shown
from diedrop.grid import Cell, Grid, Region, Status, Technique, edits
from diedrop.grid.effects import STATUS_USES
from diedrop.render.labels import PALETTE

Tool = Literal["select", "paint", "erase", "circle", "rect", "polygon", "aim"]
Tab = Literal["techniques", "cells", "sheet"]
SNAP_STEPS = (5, 1, 0)  # mm
_PASTE_SHIFT = 10  # mm


class Editor:
    def __init__(self, design: Design) -> None:
        self.design = design
        self.tool: Tool = "select"
        self.tab: Tab = "techniques"
        self.snap = SNAP_STEPS[0]
        self.chosen = 0  # a place among the techniques, which stays the same when one's key changes
        self.selected = ""  # the name of a cell or a decoration; after an undo there may be none such
        self.corners: list[Point] = []  # of the polygon being drawn
        self.unnamed = False  # the chosen technique is new, and its name should be typed next
        self.copied: Region | None = None

    @property
    def grid(self) -> Grid:
        return self.design.grid

    @property
    def noun(self) -> str:
        return "technique" if self.grid.kind == "weapon" else "entry"

    @property
    def key(self) -> str | None:
        """That of the chosen technique, which is painted and which new shapes hold."""
        keys = list(self.grid.techniques)
        return keys[min(self.chosen, len(keys) - 1)] if keys else None

    @property
    def region(self) -> Region | None:
        return self.grid.regions.get(self.selected)

    @property
    def cell(self) -> Cell | None:
        return next((cell for cell in self.grid.cells if cell.name == self.selected), None)

    def change(self, edit: Callable[[Grid], Grid], gesture: object = None, afresh: bool = False) -> None:
        """With `afresh` it is made to the grid as it was when the gesture began, so a step too far loses nothing."""
        try:
            self.design.edit(edit(self.design.before(gesture) if afresh else self.grid), gesture)
        except FileError as error:  # the keys that lead to a fault, and how to mend it in YAML, are of no use in a form
            cause = error.faults[0].cause.rsplit("; ", 1)[0]
            raise DiedropError(f"{cause[:1].upper()}{cause[1:]}.") from None

    def use(self, tool: Tool) -> None:
        self.tool, self.corners = tool, []

    def select(self, name: str) -> None:
        self.selected = name
        if name:
            self.tab = "cells"

    def choose(self, place: int) -> None:
        """Take up a technique, ready to paint it."""
        self.chosen = place
        if self.tool in ("select", "erase", "aim"):
            self.use("paint" if self.grid.cells else "circle")

    def add_technique(self, like: Technique | None = None) -> None:
        grid = self.grid
        used = {each.colour or PALETTE[place % len(PALETTE)] for place, each in enumerate(grid.techniques.values())}
        colour = next((colour for colour in PALETTE if colour not in used), None)
        name = f"{like.name} copy" if like else f"{self.noun.capitalize()} {len(grid.techniques) + 1}"
        technique = like or Technique().but(damage="SUM" if grid.kind == "weapon" else None)
        self.change(
            lambda grid: edits.put_technique(grid, edits.free_key(grid, name), technique.but(name=name, colour=colour))
        )
        self.choose(len(grid.techniques))
        self.tab, self.unnamed = "techniques", True

    def set_technique(self, key: str, field: str, value: object, gesture: object = None) -> None:
        """Until it has been saved, a technique's key follows its name, so the file's layout is easy to read."""

        def edit(grid: Grid) -> Grid:
            grid = edits.put_technique(grid, key, grid.techniques[key].but(**{field: value}))
            if field != "name" or not value or key in self.design.saved.techniques:
                return grid
            return edits.rename_technique(grid, key, edits.free_key(edits.remove_technique(grid, key), str(value)))

        self.change(edit, gesture)

    def add_status(self, key: str, use: str, typed: str) -> None:
        """Define a status and add it to one of a technique's `STATUS_USES`."""

        def edit(grid: Grid) -> Grid:
            name = _free_status(grid, typed)
            grid = grid.but(statuses=grid.statuses | {name: Status(dice=-1 if use == "status" else 0)})
            technique = grid.techniques[key]
            return edits.put_technique(grid, key, technique.but(**{use: [*getattr(technique, use), name]}))

        self.change(edit)

    def rename_status(self, name: str, typed: str | None, gesture: object = None) -> None:
        """Everywhere that it is used. None removes it."""

        def edit(grid: Grid) -> Grid:
            new = "" if typed is None else _free_status(grid, typed, name)
            statuses = {new if old == name else old: each for old, each in grid.statuses.items() if new or old != name}
            techniques = {key: _with_status_renamed(each, name, new) for key, each in grid.techniques.items()}
            return grid.but(statuses=statuses, techniques=techniques)

        self.change(edit, gesture)

    def set_region(self, gesture: object = None, **fields: object) -> None:
        name = self.selected
        self.change(lambda grid: edits.put_region(grid, name, grid.regions[name].but(**fields)), gesture)

    def rename_region(self, typed: str, gesture: object = None) -> None:
        self.change(lambda grid: edits.rename_region(grid, self.selected, typed), gesture)
        self.selected = scalars.text(typed)

    def nudge(self, across: float, down: float) -> None:
        self.change(lambda grid: edits.move_region(grid, self.selected, across, down), ("nudge", self.selected))

    def restack(self, steps: int) -> None:
        self.change(lambda grid: edits.restack_region(grid, self.selected, steps))

    def delete(self) -> None:
        """Remove the selected region, or blank the selected cell of the layout."""
        if self.region:
            self.change(lambda grid: edits.remove_region(grid, self.selected))
        elif self.cell:
            self.change(lambda grid: edits.erase(grid, [self.selected]))

    def copy(self) -> None:
        self.copied = self.region or self.copied

    def paste(self) -> None:
        if region := self.copied:
            if region.technique not in self.grid.techniques:
                region = region.but(technique="")
            name = edits.free_region_name(self.grid, shape_word(region))
            self.change(
                lambda grid: edits.move_region(edits.put_region(grid, name, region), name, _PASTE_SHIFT, _PASTE_SHIFT)
            )
            self.select(name)
            self.copy()

    def cut(self) -> None:
        self.copy()
        self.delete()

    def duplicate(self) -> None:
        self.copy()
        self.paste()


def shape_word(region: Region) -> str:
    return "Circle" if region.circle else "Rectangle" if region.rect else "Polygon"


def _with_status_renamed(technique: Technique, name: str, new: str) -> Technique:
    uses = {use.key: [new if old == name else old for old in getattr(technique, use.key)] for use in STATUS_USES}
    return technique.but(**uses)


def _free_status(grid: Grid, typed: str, own: str = "") -> str:
    name = scalars.text(typed).lower()
    if not name:
        raise DiedropError("A status needs a name.")
    if name != own and name in grid.all_statuses:
        raise DiedropError(f"There is already a status called {shown(name)}.")
    return name
