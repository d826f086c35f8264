"""What the dice read, and the numbers that match each reading to its die in the tray."""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist

from diedrop.app.kit import Box, Column, Point, Ui, button, theme
from diedrop.app.tray.dice import draw_die
from diedrop.app.tray.looks import BY_KIND
from diedrop.app.tray.view import TrayView
from diedrop.games.drop import DroppedDie

DieAction = Callable[[DroppedDie], object]
_BADGE = 10.5  # its radius
_CORNERS = ((1, -1), (-1, -1), (1, 1), (-1, 1))


def draw_readings(
    column: Column,
    dice: Sequence[DroppedDie],
    knocked: Sequence[DroppedDie],
    lit: DroppedDie | None,
    sought: int | None,
    actions: tuple[DieAction, DieAction] | None,
) -> DroppedDie | None:
    """A card for each die, with the `actions` to throw it again and to take it off. Gives the one under the pointer.

    The list winds to the number that is `sought`.
    """
    ui, pointed, found = column.ui, None, None
    for die in dice:
        with column.card(edge=theme.ACCENT if die is lit else None, pad=8) as card:
            _draw_reading(card, die, die in knocked, actions)
        if card.box.within(ui.clip).holds(ui.pointer):
            pointed = die
        if die.number == sought:
            found = ui.area(card.box.cut_left(1)[0], "", key="sought")
    if found and found.visible.height < found.box.height - 1:
        ui.reveal(found)
        ui.again()
    return pointed


def _draw_reading(card: Column, die: DroppedDie, knocked: bool, actions: tuple[DieAction, DieAction] | None) -> None:
    ui, landed = card.ui, die.landed
    row = card.take(28, 2)
    number, row = row.cut_left(2 * _BADGE, 6)
    icon, row = row.cut_left(28, 8)
    off, row = row.cut_right(26, 2)
    again, row = row.cut_right(54, 4)
    _draw_badge(ui, number.centre, die.number, False)
    draw_die(ui, icon, landed.die, None if landed.out else landed.face, BY_KIND.faceless if landed.out else BY_KIND)
    ui.text(row, die.place, theme.STRONG, theme.BAD if landed.out else theme.TEXT)
    throw, remove = (partial(action, die) for action in actions) if actions else (None, None)
    button(ui, again, "Again", throw, "quiet", "Pick it up, to throw it again", name=f"Throw {die.number} again")
    button(ui, off, "×", remove, "quiet", "Take it off the sheet", name=f"Take {die.number} off")
    if die.reading.text:
        card.text(die.reading.text, theme.Style(15), gap=2)
    if remarks := ", ".join(filter(None, (die.reading.roll, "knocked and read again" if knocked else ""))):
        card.text(remarks, theme.TINY, theme.ACCENT if knocked else theme.MUTED, gap=2)
    card.space(6)


def draw_numbers(ui: Ui, tray: TrayView, dice: Sequence[DroppedDie], lit: DroppedDie | None, room: Box) -> None:
    """Each die's number goes at whichever of its corners is farthest from other dice and numbers."""
    centres = [tray.point(die.landed.x, die.landed.y) for die in dice]
    reach, taken = 0.42 * tray.tray.die_size * tray.transform.scale + _BADGE / 2, list(centres)
    with ui.clipped(room):
        for die, (x, y) in zip(dice, centres, strict=True):
            near = [other for other in taken if 0 < dist(other, (x, y)) < 5 * reach]
            corners = [(x + across * reach, y + down * reach) for across, down in _CORNERS]
            taken.append(max(corners, key=lambda at: min([2.2 * reach, *(dist(at, other) for other in near)])))
            if die is lit:
                ui.circle((x, y), 1.5 * reach + 1, theme.INK, 5)
                ui.circle((x, y), 1.5 * reach, theme.ACCENT, 3)
            _draw_badge(ui, taken[-1], die.number, die is lit)


def _draw_badge(ui: Ui, centre: Point, number: int, lit: bool) -> None:
    ui.circle(centre, _BADGE + 1.5, theme.WHITE)
    ui.circle(centre, _BADGE, theme.ACCENT if lit else theme.INK)
    ui.text(Box.around(centre, 30, 20), str(number), theme.LABEL, theme.INK if lit else theme.WHITE, "centre")
