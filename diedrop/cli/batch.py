"""What the commands that throw batches do alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from diedrop.cli.output import note, progress
from diedrop.errors import DiedropError

if TYPE_CHECKING:
    from diedrop.grid import Grid
    from diedrop.lab.plan import Plan
    from diedrop.lab.throwers.defender import Defender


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


def learn_tables(defenders: Iterable[Defender]) -> None:
    """Have each defender learn its table, with a bar of its own. One that is in the cache shows nothing."""
    for defender in dict.fromkeys(defenders):
        with ExitStack() as stack:
            defender.learn(_shown_once_begun(stack))


def _shown_once_begun(stack: ExitStack) -> Callable[[int], None]:
    from diedrop.lab.throwers.knocks import THROWS

    @cache
    def bar() -> Callable[[int], None]:
        note("Learning to defend on this table. It is done once, and kept.")
        return stack.enter_context(progress(THROWS, "practice throws"))

    return lambda done: bar()(done)


def set_words(sets: list[str] | None) -> list[str]:
    """The assumption that --set adds."""
    return [f"Set for this run: {', '.join(sets)}."] if sets else []


def check_combat(plan: Plan) -> None:
    if not plan.combat:
        raise DiedropError(f"{plan.grid.name} is a die-drop table, which deals no damage; use a weapon grid")
