"""What the commands that throw batches of attacks do alike."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from diedrop.errors import DiedropError

if TYPE_CHECKING:
    from diedrop.lab.plan import Plan


def plan_for(grid: str, table: Path | None, surface: str | None, **settings: object) -> Plan:
    from diedrop.grid import load_grid
    from diedrop.lab.plan import Plan
    from diedrop.table import load_table

    loaded = load_table(table)
    return Plan.from_data({"grid": load_grid(grid), "table": loaded.on(surface) if surface else loaded, **settings})


def check_plot(path: Path | None) -> None:
    """Refuse a plot that could not be saved before the batch is thrown, not after."""
    if path:
        from diedrop.render.saving import format_of

        format_of(path)


def check_combat(plan: Plan) -> None:
    if not plan.combat:
        raise DiedropError(f"{plan.grid.name} is a die-drop table, which deals no damage; use a weapon grid")
