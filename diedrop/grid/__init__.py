"""Weapon grids and die-drop tables."""

from diedrop.grid.formula import Formula
from diedrop.grid.layout import BLANK
from diedrop.grid.model import SHEETS, Cell, Grid, die_width, sheet_name
from diedrop.grid.parts import UNAFFECTED, Condition, Region, Status, Technique, Upgrade
from diedrop.grid.store import find_grid, load_grid, save_grid, shipped_grids
