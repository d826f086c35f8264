"""Throw dice on paper grids. The names here load on first use, so that commands start quickly."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from diedrop.api.aim import aim as aim
    from diedrop.api.duel import duel as duel
    from diedrop.api.resolve import resolve as resolve
    from diedrop.api.simulate import simulate as simulate
    from diedrop.api.tune import tune as tune
    from diedrop.dice import Die as Die
    from diedrop.dice import Landing as Landing
    from diedrop.errors import DiedropError as DiedropError
    from diedrop.grid import Grid as Grid
    from diedrop.grid import load_grid as load_grid
    from diedrop.physics import Hand as Hand
    from diedrop.physics import Release as Release
    from diedrop.physics import Tray as Tray
    from diedrop.physics import throw as throw
    from diedrop.table import Table as Table
    from diedrop.table import load_table as load_table

_HOMES = {
    "Die": "dice",
    "DiedropError": "errors",
    "Grid": "grid",
    "Hand": "physics",
    "Landing": "dice",
    "Release": "physics",
    "Table": "table",
    "Tray": "physics",
    "aim": "api.aim",
    "duel": "api.duel",
    "load_grid": "grid",
    "load_table": "table",
    "resolve": "api.resolve",
    "simulate": "api.simulate",
    "throw": "physics",
    "tune": "api.tune",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'diedrop' has no attribute {name!r}")
    return getattr(import_module(f"diedrop.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
