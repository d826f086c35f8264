"""What the designer has in hand (a tool, a technique, a selection), and the edits that go through them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from diedrop.app.designer.design import Design
from diedrop.app.kit import Point
from diedrop.errors import DiedropError
from diedrop.files import FileError, scalars, shown
from diedrop.grid import Cell, Grid, Region, Status, Technique, arranging, edits
from diedrop.grid.effects import STATUS_USES
from diedrop.grid.geometry import Bounds
from diedrop.render.labels import PALETTE
from diedrop.wording import capitalised

Tool = Literal["select", "paint", "erase", "circle", "rect", "polygon", "ellipse", "ring", "bullseye", "text", "aim"]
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
        self.group: list[str] = []  # the names of the shapes, when several are selected in its place
        self.box: Bounds | None = None  # being dragged out, to select what is in it
        self.corners: list[Point] = []  # of the polygon being drawn
        self.unnamed = False  # the chosen technique or selected text is new, and its name or words should be typed next
        self.copied: list[Region] = []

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
    def shapes(self) -> list[str]:
        """The names of the selected regions, be they one or several, from the lowest up."""
        chosen = {self.selected, *self.group}
        return [name for name in self.grid.regions if name in chosen]

    @property
    def cell(self) -> Cell | None:
        return next((cell for cell in self.grid.cells if cell.name == self.selected), None)

    def change(self, edit: Callable[[Grid], Grid], gesture: object = None, afresh: bool = False) -> None:
        """With `afresh` it is made to the grid as it was when the gesture began, so a step too far loses nothing.

        Shapes that are named for their technique stay so.
        """
        before = self.design.before(gesture) if afresh else self.grid
        try:
            grid = edit(before)
            if names := edits.names_to_match(grid, before):
                grid = edits.rename_regions(grid, names)
                self.selected = names.get(self.selected, self.selected)
                self.group = [names.get(name, name) for name in self.group]
            self.design.edit(grid, gesture)
        except FileError as error:  # the keys that lead to a fault, and how to mend it in YAML, are of no use in a form
            cause = error.faults[0].cause.rsplit("; ", 1)[0]
            raise DiedropError(f"{capitalised(cause)}.") from None

    def use(self, tool: Tool) -> None:
        self.tool, self.corners = tool, []

    def select(self, name: str) -> None:
        self.selected, self.group = name, []
        if name:
            self.tab = "cells"

    def select_shapes(self, names: Iterable[str]) -> None:
        chosen = list(dict.fromkeys(names))
        self.select(chosen[0] if chosen else "")
        if len(chosen) > 1:
            self.selected, self.group = "", chosen

    def select_all(self) -> None:
        self.use("select")
        self.select_shapes(self.grid.regions)

    def toggle_shape(self, name: str) -> None:
        """Add it to the selection, or take it out."""
        self.select_shapes({name}.symmetric_difference(self.shapes))

    def add_shapes(self, regions: Sequence[Region | dict[str, object]], gesture: object = None) -> None:
        """And select them. They take the place of any that the same gesture added."""
        self.change(
            lambda grid: edits.add_regions(grid, map(Region.from_data, regions)), gesture, afresh=gesture is not None
        )
        self.select_shapes(list(self.grid.regions)[-len(regions) :])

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
        """Change every selected region."""

        def edit(grid: Grid) -> Grid:
            for name in self.shapes:
                grid = edits.put_region(grid, name, grid.regions[name].but(**fields))
            return grid

        self.change(edit, gesture)

    def rename_region(self, typed: str, gesture: object = None) -> None:
        self.change(lambda grid: edits.rename_region(grid, self.selected, typed), gesture)
        self.selected = scalars.text(typed)

    def nudge(self, across: float, down: float) -> None:
        self.change(lambda grid: arranging.move(grid, self.shapes, across, down), ("nudge", *self.shapes))

    def restack(self, steps: int) -> None:
        self.change(lambda grid: edits.restack_regions(grid, self.shapes, steps))

    def flip(self, axis: arranging.Axis) -> None:
        self.change(lambda grid: arranging.mirror(grid, self.shapes, axis))

    def twin(self) -> None:
        """Copy the selected shapes to the other side of the sheet, mirrored."""
        mirrored = arranging.mirror(self.grid, self.shapes, 0, over_sheet=True)
        self.add_shapes([mirrored.regions[name] for name in self.shapes])

    def delete(self) -> None:
        """Remove the selected regions, or blank the selected cell of the layout."""
        if self.shapes:
            self.change(lambda grid: edits.remove_region(grid, *self.shapes))
        elif self.cell:
            self.change(lambda grid: edits.paint(grid, [self.selected], None))

    def copy(self) -> None:
        self.copied = [self.grid.regions[name] for name in self.shapes] or self.copied

    def paste(self) -> None:
        if self.copied:
            known, gesture = self.grid.techniques, object()
            self.add_shapes(
                [each if each.technique in known else each.but(technique="") for each in self.copied], gesture
            )
            self.change(lambda grid: arranging.move(grid, self.shapes, _PASTE_SHIFT, _PASTE_SHIFT), gesture)
            self.copy()

    def cut(self) -> None:
        self.copy()
        self.delete()

    def duplicate(self) -> None:
        self.copy()
        self.paste()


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
