"""A weapon grid or die-drop table: a frozen value, checked whenever one is made."""

import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationInfo,
    field_validator,
)

from diedrop import defaults
from diedrop.arguments import checked_arguments
from diedrop.dice import Landing
from diedrop.errors import DiedropError
from diedrop.files import (
    Document,
    Fault,
    Flag,
    Length,
    Reference,
    Text,
    invalid,
    on_disk,
    one_of,
    scalars,
    shown,
    suggestion,
)
from diedrop.files.faults import Where
from diedrop.grid.checks import grid_faults, image_fault
from diedrop.grid.geometry import Geometry, Outline, centre_of
from diedrop.grid.layout import Layout, cell_name, layout_text, matching, read_layout, spellings
from diedrop.grid.lookup import lookup, sample
from diedrop.grid.naming import cell_words, names_after_techniques
from diedrop.grid.parts import MAX_SHEET, MIN_SHEET, Condition, Handful, Region, Status, StatusName, Technique, Upgrade
from diedrop.grid.stand_ins import with_stand_ins
from diedrop.solids import solid

SHEETS = {"A4": (210.0, 297.0), "Letter": (215.9, 279.4), "A3": (297.0, 420.0), "A5": (148.0, 210.0)}
MAX_REGIONS = 250
BUILT_IN_STATUSES = {"prone": Status(dice=-3, rounds=1)}
_LOGGER = logging.getLogger("diedrop.files")


def _sheet(value: object) -> object:
    if isinstance(value, str) and (name := matching(value.strip(), SHEETS)) in SHEETS:
        return SHEETS[name]
    return scalars.size(value, MAX_SHEET, f"{', '.join(SHEETS)} or [width, height] (A4 on its side is [297, 210])")


def _side(length: float) -> float:
    if length < MIN_SHEET:
        raise ValueError(f"expected at least {MIN_SHEET} mm, not {length:g}; another unit needs its name, as in 11 in")
    return length


def _opacity(value: object) -> float:
    """From `35%`, `35` or `0.35`."""
    typed = scalars.plain(value) if isinstance(value, str) else value
    if typed == "none":
        return 0
    percent = isinstance(typed, str) and typed.endswith("%")
    with suppress(ValueError):
        share = scalars.number(str(typed)[:-1] if percent else typed)
        if 0 <= share <= 100:
            return round(share / 100, 9) if percent or share > 1 else share
    raise ValueError(f"expected from 0% to 100%, or none for no fill, not {shown(value)}")


def sheet_name(sheet: tuple[float, float]) -> str | None:
    return next((name for name, size in SHEETS.items() if size == sheet), None)


Side = Annotated[Length, Field(le=MAX_SHEET), AfterValidator(_side)]
Sheet = Annotated[
    tuple[Side, Side], BeforeValidator(_sheet), PlainSerializer(lambda sheet: sheet_name(sheet) or list(sheet))
]
Gap = Annotated[Length, Field(ge=0, le=MAX_SHEET)]
Opacity = Annotated[float, PlainValidator(_opacity), PlainSerializer(lambda share: f"{share * 100:g}%")]


class Cell(NamedTuple):
    """A place that a die can land on."""

    name: str
    key: str | None  # in `grid.techniques`
    technique: Technique | None  # with this cell's upgrade applied; None for a blank
    outline: Outline
    place: tuple[int, int] | None  # column and row in the layout; None for a region

    @property
    def shape(self) -> shapely.Polygon:
        return self.outline.shape

    @property
    def centre(self) -> tuple[float, float]:
        return centre_of(self.outline)


@checked_arguments
class Grid(Document):
    """A weapon or a die-drop table. It is frozen, so never change its dictionaries: `but` gives a checked copy.

    Args:
        name, description, credit: Words for the sheet.
        kind: "weapon" or "table".
        techniques, statuses: By key, each with the keys that it has in a grid file.
        layout: The technique of each cell, in rows of text.
        sheet, margin, gutter, tiles: The paper, and how the layout fills it.
        regions, upgrades: Free shapes, and the training of single cells.
        handful, landing, image: These and the rest are as in a grid file too.

    >>> grid = diedrop.Grid(techniques={"J": {"name": "Jab", "damage": "SUM"}}, layout="J .")
    >>> [grid.cells[index].name for index in grid.locate([50, 150], [100, 100])]
    ['A1', 'B1']
    """

    name: Text = "Untitled"
    description: Text = ""
    credit: Text = ""
    kind: Annotated[str, one_of("weapon", "table")] = "weapon"
    handful: Handful = ()
    sheet: Sheet = SHEETS["A4"]
    margin: Gap = 10
    gutter: Gap = 6
    tiles: Annotated[str, one_of("square", "hex")] = "square"
    landing: Annotated[str, one_of("touch", "centre")] = "touch"
    image: Annotated[Reference, AfterValidator(lambda path: path.replace("\\", "/"))] = ""
    image_fit: Annotated[str, one_of("stretch", "fit", "fill")] = "stretch"
    opacity: Opacity | None = None
    labels: Annotated[str, one_of("full", "key", "hidden")] = "full"
    captions: Flag = True
    statuses: dict[StatusName, Status] = Field(default={})
    techniques: dict[Text, Technique] = Field(default={})
    layout: Annotated[Layout, PlainSerializer(layout_text)] = ()
    regions: dict[Text, Region] = Field(default={})
    upgrades: dict[Text, Upgrade] = Field(default={})

    _folder: Path | None = None

    @property
    def columns(self) -> int:
        return len(self.layout[0]) if self.layout else 0

    @property
    def rows(self) -> int:
        return len(self.layout)

    @property
    def all_statuses(self) -> dict[str, Status]:
        return BUILT_IN_STATUSES | self.statuses

    @property
    def named_statuses(self) -> dict[str, Status]:
        """Those that the techniques on its cells give, need or are barred by."""
        techniques = [self.techniques[key] for key in dict.fromkeys(cell.key for cell in self.cells) if key]
        return {name: self.all_statuses[name] for each in techniques for name in each.named_statuses}

    @property
    def own_statuses(self) -> list[str]:
        """Those that bear on its wielder's attacks: each opens or bars a technique, or is gained and changes them."""
        asked = [name for each in self.techniques.values() for name in (*each.needs, *each.unless)]
        gained = {name: self.all_statuses[name] for each in self.techniques.values() for name in each.on_attacker}
        return list(dict.fromkeys([*asked, *(name for name, status in gained.items() if status.cost or status.damage)]))

    def condition(self, names: Iterable[str]) -> Condition:
        """That of a fighter who has these statuses, named in any letter case."""
        known, has = self.all_statuses, dict.fromkeys(scalars.text(name).lower() for name in names)
        for name in has:
            if name not in known:
                raise DiedropError(f"{self.name} has no status {shown(name)}; {suggestion(name, known)}")
        return Condition.of(*((name, known[name]) for name in has))

    @property
    def decorations(self) -> dict[str, Region]:
        return {name: region for name, region in self.regions.items() if region.decoration}

    @property
    def folder(self) -> Path | None:
        """Where `image` is looked for."""
        return self._folder

    @property
    def picture(self) -> Path | None:
        """The file to lay under the cells, if there is one and it is still there."""
        if not self.image or not self._folder or image_fault(self.image, self._folder):
            return None
        path = on_disk(self._folder / self.image)
        return path if os.path.isfile(path) else None  # noqa: PTH113 (Path's raises for a name that is too long)

    @property
    def missing_picture(self) -> str:
        """Words that name the picture if it is not there, or nothing."""
        return f"there is no picture '{self.image}' in the grid's folder" if self.image and not self.picture else ""

    @cached_property
    def geometry(self) -> Geometry:
        outlines = tuple(region.outline for region in self.regions.values() if not region.decoration)
        touch, hexes = self.landing == "touch", self.tiles == "hex"
        return Geometry(self.sheet, self.margin, self.gutter, self.columns, self.rows, outlines, touch, hexes)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """The layout's cells row by row, blanks included, then the regions from the lowest up."""
        tiles = iter(self.geometry.layout)
        cells = [
            self._cell(cell_name(column, row), key, next(tiles), (column, row))
            for row, keys in enumerate(self.layout)
            for column, key in enumerate(keys)
        ]
        regions = [(name, region) for name, region in self.regions.items() if not region.decoration]
        for (name, region), outline in zip(regions, self.geometry.regions, strict=True):
            cells.append(self._cell(name, region.technique, outline, None))
        return tuple(cells)

    def _cell(self, name: str, key: str, outline: Outline, place: tuple[int, int] | None) -> Cell:
        technique = self.techniques.get(key)
        if technique and name in self.upgrades:
            technique = technique.upgraded(self.upgrades[name])
        if region := self.regions.get(name):
            own = {field: value for field in ("colour", "roll", "text") if (value := getattr(region, field))}
            if region.text:  # the entry's roll is for the entry's rows
                own["roll"] = region.roll
            if technique and own:
                technique = technique.but(**own)
            elif region.text and self.kind == "table":
                technique = Technique(name=name).but(**own)
        return Cell(name, key if key in self.techniques else None, technique, outline, place)

    @cached_property
    def filled(self) -> NDArray[np.bool_]:
        """Which of `cells` hold a technique. A last entry, False, serves the index -1."""
        return np.array([*(cell.technique is not None for cell in self.cells), False])

    @cached_property
    def _indices(self) -> dict[str, int]:
        return {cell.name.casefold(): index for index, cell in enumerate(self.cells)}

    def index(self, name: str) -> int:
        """The place in `cells` of the cell with this name, in any letter case."""
        found = self._indices.get(scalars.text(name).casefold())
        if found is None:
            names = [name for name, region in self.regions.items() if not region.decoration]
            names += [f"A1 to {cell_name(self.columns - 1, self.rows - 1)}"] if self.layout else []
            raise DiedropError(f"{self.name} has no cell {shown(name)}; {suggestion(name, names)}")
        return found

    def cell(self, name: str) -> Cell:
        return self.cells[self.index(name)]

    def cell_words(self, name: str, role: str = "") -> str:
        """How a cell with a technique is spoken of, such as "Chop (C4, bonus)". No two read alike."""
        cell = self.cell(name)
        return cell_words(cell.technique.name if cell.technique else "", self._spoken[cell.name], role)

    @cached_property
    def _spoken(self) -> dict[str, str]:
        return names_after_techniques({cell.name: cell.technique.name if cell.technique else "" for cell in self.cells})

    def locate(self, x: ArrayLike, y: ArrayLike, die_size: float = defaults.DIE_SIZE) -> NDArray[np.int16]:
        """For dice `die_size` wide with their centres at these points, indices into `cells`; -1 for none."""
        return sample(lookup(self.geometry, die_size).cell, x, y, np.int16)

    def straddles(self, x: ArrayLike, y: ArrayLike, die_size: float = defaults.DIE_SIZE) -> NDArray[np.bool_]:
        """Whether such dice are within reach of two cells."""
        return sample(lookup(self.geometry, die_size).straddle, x, y, np.bool_)

    def cells_of(self, landing: Landing, die_size: float = defaults.DIE_SIZE) -> NDArray[np.int16]:
        """`locate` for a landing, each kind of die with its own width. A die that is out or absent gets -1."""
        found = np.empty(landing.x.shape, np.int16)
        for columns, width in _widths(landing, die_size):
            found[:, columns] = self.locate(landing.x[:, columns], landing.y[:, columns], width)
        found[~landing.in_tray] = -1
        return found

    def straddling(self, landing: Landing, die_size: float = defaults.DIE_SIZE) -> NDArray[np.bool_]:
        """`straddles` for a landing."""
        found = np.empty(landing.x.shape, bool)
        for columns, width in _widths(landing, die_size):
            found[:, columns] = self.straddles(landing.x[:, columns], landing.y[:, columns], width)
        return found & landing.in_tray

    def but(self, **changes: object) -> Self:
        changed = super().but(**changes)
        changed._folder = self._folder
        return changed

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return dict(self) == dict(other) and list(self.regions) == list(other.regions)  # later regions lie on top

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.name, self.layout, frozenset(self.techniques.items())))

    def __getstate__(self) -> dict[Any, Any]:
        return super().__getstate__() | {"__dict__": dict(self)}

    def __copy__(self) -> Self:
        # pydantic's own copy would carry the cached cells over to a grid with other fields.
        return self.but()

    def __deepcopy__(self, memo: object = None) -> Self:
        return self.but()

    def faults(self) -> Iterable[Fault]:
        return grid_faults(self)

    def placed_in(self, folder: Path | None) -> Iterator[Fault]:
        self._folder = folder
        if self.image and (cause := image_fault(self.image, folder)):
            yield Fault(("image",), cause)
        elif folder and self.missing_picture:
            _LOGGER.warning(f"{self.name} goes without its art: {self.missing_picture}.")
        # It is no fault, as training may raise it, and as such files have always opened.
        if folder and not any(upgrade.damage > 0 for upgrade in self.upgrades.values()):
            for technique in self.techniques.values():
                if technique.damage.negative:
                    _LOGGER.warning(f"{technique.damage_warning}.")

    @classmethod
    def readable_part(cls, data: dict[str, Any], bad: list[Where]) -> dict[str, Any]:
        return with_stand_ins(data, bad)

    @field_validator("statuses", "techniques", "regions", "upgrades", mode="before")
    @classmethod
    def _distinct_keys(cls, entries: object, info: ValidationInfo) -> object:
        if not isinstance(entries, dict):
            return entries
        if info.field_name == "regions" and len(entries) > MAX_REGIONS:
            raise ValueError(f"a grid has at most {MAX_REGIONS} regions, not {len(entries):,}")
        seen, faults = set(), []
        for key in entries:
            # A layout may well use both t and T.
            name = scalars.text(key) if info.field_name == "techniques" else scalars.text(key).casefold()
            if name in seen:
                faults.append(Fault((key,), f"the key {shown(key)} is repeated; rename or remove one"))
            seen.add(name)
        if faults:
            raise invalid(faults)
        return entries

    @field_validator("techniques")
    @classmethod
    def _named_after_keys(cls, techniques: dict[str, Technique]) -> dict[str, Technique]:
        return {key: each if each.name else each.model_copy(update={"name": key}) for key, each in techniques.items()}

    @field_validator("layout", mode="before")
    @classmethod
    def _rows(cls, typed: object, info: ValidationInfo) -> Layout:
        return read_layout(typed, info.data.get("techniques", ()), info.data.get("tiles") == "hex")

    @field_validator("regions")
    @classmethod
    def _keys_as_defined(cls, regions: dict[str, Region], info: ValidationInfo) -> dict[str, Region]:
        keys = spellings((each.technique for each in regions.values()), info.data.get("techniques", ()))
        return {
            name: each if keys[each.technique] == each.technique else each.but(technique=keys[each.technique])
            for name, each in regions.items()
        }

    @field_validator("upgrades")
    @classmethod
    def _cells_as_named(cls, upgrades: dict[str, Upgrade], info: ValidationInfo) -> dict[str, Upgrade]:
        regions = {name.casefold(): name for name in info.data.get("regions", ())}
        return {regions.get(name.casefold(), name.upper()): upgrade for name, upgrade in upgrades.items()}


def die_width(shape: str, die_size: float = defaults.DIE_SIZE) -> float:
    """From the face that a die lies on to its top, in a set whose d6 has an edge of `die_size`."""
    return round(die_size * float(np.ptp(solid(shape).corners @ solid(shape).rest[0, 2])), 6)


def _widths(landing: Landing, die_size: float) -> Iterator[tuple[slice | NDArray[np.bool_], float]]:
    shapes = [die.shape for die in landing.kind]
    for shape in set(shapes):
        columns = np.array([each == shape for each in shapes])
        yield slice(None) if columns.all() else columns, die_width(shape, die_size)
