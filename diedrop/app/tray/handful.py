"""The handful before it is thrown, and the marker that shows where it will come down."""

from collections.abc import Sequence
from math import cos, dist, sin, sqrt

from diedrop.app.kit import Box, Column, Point, Ui, theme
from diedrop.app.tray.dice import SHADOW_SLANT, blit_centred, resting_picture, resting_shadow
from diedrop.app.tray.looks import Look
from diedrop.dice import Die

_GOLDEN_ANGLE = 2.39996
_PACKING = 0.72  # in die widths
THROW_HINT = "Let go while moving to throw harder. The cross-hairs show where they will come down."


def ask_for_a_throw(column: Column) -> None:
    column.text("Throw the dice", theme.TITLE)
    column.text("Pick them up, drag them over the tray and let go.")
    column.note(THROW_HINT)


def _radius(dice: int, size: float) -> float:
    return size * (_PACKING * sqrt(dice) + 0.62)


def draw_waiting(ui: Ui, dish: Box, caption: Box, dice: Sequence[Die], look: Look, size: float, hovered: bool) -> None:
    size *= min(dish.width / 2 / _radius(len(dice), size), 1)
    ui.circle(dish.centre, dish.width / 2, (*theme.CONTROL, 235))
    ui.circle(dish.centre, dish.width / 2, theme.TEXT if hovered else theme.ACCENT, 2)
    draw_handful(ui, dice, look, dish.centre, size, size / 2)
    ui.fill(caption, theme.BAR, theme.RADIUS)
    first, second = caption.inset(4).rows(1, 1, gap=0)
    ui.text(first, "Drag and let go", theme.Style(14, bold=True), theme.ACCENT, "centre")
    ui.text(second, "or press Space", theme.Style(13), theme.MUTED, "centre")


def draw_handful(ui: Ui, dice: Sequence[Die], look: Look, centre: Point, size: float, lift: float) -> None:
    """Dice of `size` units in a close cluster, `lift` units above their shadows."""
    pixels, placed = round(size * ui.scale), []
    for i, die in enumerate(dice):
        reach, turn = size * _PACKING * sqrt(i + 0.4) if len(dice) > 1 else 0, i * _GOLDEN_ANGLE
        side, angle = (len(die.faces) - 1 - i * 5) % len(die.faces), (i * 0.9 + 0.2) % 1.4 - 0.7
        placed.append((centre[1] + reach * sin(turn), centre[0] + reach * cos(turn), side, angle, i))
    placed.sort()
    for y, x, side, angle, i in placed:
        shadow = resting_shadow(dice[i], side, angle, pixels, round(lift / size))
        blit_centred(ui, shadow, (x + SHADOW_SLANT[0] * lift, y + SHADOW_SLANT[1] * lift))
    for y, x, side, angle, i in placed:
        blit_centred(ui, resting_picture(dice[i], look, side, angle, pixels), (x, y))


def draw_marker(ui: Ui, start: Point, aim: Point, inside: bool) -> None:
    """Cross-hairs at `aim`, with dots along the way from `start`."""
    steps = int(dist(start, aim) / 14)
    for step in range(1, min(steps - 1, 200)):
        dot = start[0] + (aim[0] - start[0]) * step / steps, start[1] + (aim[1] - start[1]) * step / steps
        ui.circle(dot, 3.5, theme.INK)
        ui.circle(dot, 2, theme.WHITE)
    x, y = aim
    ticks = ((1, 0), (0, 1), (-1, 0), (0, -1)) if inside else ((0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7))
    for colour, width in ((theme.INK, 5), (theme.WHITE if inside else theme.BAD, 2)):
        ui.circle(aim, 15 + width / 2, colour, width)
        for across, down in ticks:
            ui.line([(x + 8 * across, y + 8 * down), (x + 23 * across, y + 23 * down)], colour, width)
