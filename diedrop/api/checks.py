"""What the commands that throw batches check before they start, and say alike."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from diedrop.errors import DiedropError

if TYPE_CHECKING:
    from diedrop.grid import Grid
    from diedrop.lab.plan import Plan


def check_plot(path: Path | None, grids: Iterable[Grid] = ()) -> None:
    """Refuse a plot that could not be saved, or would replace a grid's picture, before the batch is thrown."""
    if path:
        from diedrop.render.saving import format_of

        format_of(path)
        check_output(path, *(grid.picture for grid in grids))


def check_output(path: Path | None, *used: Path | None) -> None:
    """Refuse a file that could not be written, or is one of the others that the command reads or writes."""
    from diedrop.files import check_writable

    if path:
        if any(other and _same(path, other) for other in used):
            raise DiedropError(f"writing {path} would replace a file that this command uses; give it a new file's name")
        check_writable(path)


def _same(one: Path, other: Path) -> bool:
    return one.samefile(other) if one.exists() and other.exists() else one.resolve() == other.resolve()


def set_words(sets: Sequence[str] | None) -> list[str]:
    """The assumption that --set adds."""
    return [f"Set for this run: {', '.join(sets)}."] if sets else []


def check_combat(plan: Plan) -> None:
    if not plan.combat:
        raise DiedropError(f"{plan.grid.name} is a die-drop table, which deals no damage; use a weapon grid")
