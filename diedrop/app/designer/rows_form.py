"""What a die reads on a table's entry: its rows, typed or pasted, and the dice that choose among them."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from diedrop.app.designer import forms
from diedrop.app.kit import Column, theme
from diedrop.grid import Grid, Region, Technique
from diedrop.grid.row_advice import entry_warnings
from diedrop.grid.texts import Texts
from diedrop.grid.typed_rows import as_lines, read_lines
from diedrop.notation import DiceRoll
from diedrop.wording import capitalised

_HELP = "One text, or a row a line: 1-3: Fog. Paste a table from a book. d4: starts a d4's rows. [[1d6]] is thrown."
_lines = lru_cache(8)(as_lines)


def draw_rows(
    form: Column, owner: Hashable, grid: Grid, entry: Technique | Region, change: Callable[..., object]
) -> None:
    """`change` takes the gesture, and the new fields as keywords."""
    kinds = tuple(dict.fromkeys(grid.handful or ("d6",)))

    def write(typed: object, gesture: Hashable) -> None:
        texts, heading = read_lines(str(typed or ""))
        # A heading that names a die of the handful asks for no second throw.
        roll = heading if heading and heading.removeprefix("1") not in kinds else entry.roll
        change(gesture, text=texts, roll=roll)

    forms.entry(form, owner, "A die here reads", _lines(entry.text), write, "1-3: Fog", lines=7)
    for warning in _warnings(entry.text, entry.roll, kinds):
        form.note(f"{capitalised(warning)}.", theme.ACCENT)
    form.note(_HELP)
    roll = str(entry.roll or "")
    forms.entry(form, owner, "Roll", roll, lambda new, gesture: change(gesture, roll=new), "Such as d100 or 2d6")


@lru_cache(8)
def _warnings(texts: Texts, roll: DiceRoll | None, kinds: tuple[str, ...]) -> list[str]:
    return list(entry_warnings(Technique().but(text=texts, roll=roll), kinds))[:3]
