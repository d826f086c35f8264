"""The dialog in which a group that throws real dice says what they show."""

import re
from collections.abc import Callable
from functools import partial

from diedrop.app.kit import Box, Column, Ui, dialogs, focus_ring, theme
from diedrop.app.tray.dice import draw_die
from diedrop.app.tray.looks import Look
from diedrop.dice import DICE, Die
from diedrop.errors import DiedropError
from diedrop.files import scalars, shown
from diedrop.games.rolls import Roll, Rolled, dice_words

TYPE_TIP = "For dice thrown on your own table (T)"
_ICON = 46


def type_faces(ui: Ui, roll: Roll, done: Callable[[Rolled], object], look: Look) -> None:
    """Faces are typed in one field; clicking a picture of a face types it."""
    words = ""

    def change(new: str) -> None:
        nonlocal words
        words, dialog.error = new, ""

    def body(column: Column) -> None:
        column.text(f"{roll.who} throws {dice_words(len(roll.dice))} for {roll.why}. Type or click what each shows.")
        column.field("Faces", words, change, enter=ui.accept, focus=True)
        given = _parts(words, roll)[: len(roll.dice) - 1]
        die = DICE[roll.dice[len(given)]]
        _draw_faces(column, die, look, lambda face: change(" ".join([*given, _name(die, face)])))

    dialog = dialogs.Dialog(ui, "Type a roll", body, {"Use this roll": lambda: done(read_roll(words, roll))}, width=580)


def read_roll(words: str, roll: Roll) -> Rolled:
    parts = _parts(words, roll)
    if len(parts) != len(roll.dice):
        raise DiedropError(f"Give a face for each die, with spaces between: {len(roll.dice)}, not {len(parts)}.")
    faces = []
    for part, name in zip(parts, roll.dice, strict=True):
        known = {_name(DICE[name], face): face for face in sorted(DICE[name].faces)}
        if part not in known:
            raise DiedropError(f"A {name} die has no face {shown(part)}; it has {', '.join(known)}.")
        faces.append(known[part])
    return roll.typed(faces)


def _parts(words: str, roll: Roll) -> list[str]:
    """Where every face is one digit, they need nothing between them."""
    digit = r"\d|" if all(max(DICE[name].faces) < 10 for name in roll.dice) else ""
    return re.findall(digit + r"[^\s,;+]+", scalars.plain(words))


def _name(die: Die, face: int) -> str:
    return die.marks[die.side_showing(face)] if die.marks else str(face)


def _draw_faces(column: Column, die: Die, look: Look, pick: Callable[[int], object]) -> None:
    ui, faces = column.ui, sorted(set(die.faces))
    across = max(int(column.box.width // (_ICON + 6)), 1)
    for first in range(0, len(faces), across):
        row = column.take(_ICON)
        for place, face in enumerate(faces[first : first + across]):
            box = Box(row.x + place * (_ICON + 6), row.y, _ICON, _ICON)
            control = ui.area(box, f"Face {_name(die, face)}", click=partial(pick, face), tip=_name(die, face))
            ui.fill(box, theme.LINE if control.hovered else theme.CARD, theme.RADIUS)
            draw_die(ui, box.inset(3), die, face, look)
            focus_ring(ui, control)
