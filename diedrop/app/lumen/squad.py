"""The squad along the top of the screen."""

from collections.abc import Callable
from functools import partial

from diedrop.app.kit import Box, Ui, focus_ring, theme
from diedrop.games.lumen.narration import injury_words, training
from diedrop.games.lumen.state import FATAL, MAX_SQUAD, State, Trooper

_WIDEST = 290


def draw_squad(ui: Ui, box: Box, state: State, acting: str | None, pick: Callable[[str], object] | None) -> None:
    """`pick` is given whoever is clicked to act next. The dead are shown while there is room."""
    dead = [trooper for trooper in state.squad.values() if not trooper.alive][::-1]
    shown = (state.living + dead)[: max(len(state.living), MAX_SQUAD - 2)]
    box = box.cut_left(min(box.width, len(shown) * _WIDEST))[0]
    for trooper, place in zip(shown, box.columns(*[1] * len(shown)), strict=True):
        choose = partial(pick, trooper.name) if pick and trooper in state.to_act else None
        control = ui.area(place, trooper.name, click=choose, tip=_about(trooper))
        ui.fill(place, theme.CONTROL if control.hovered and choose else theme.CARD if trooper.alive else theme.WELL, 9)
        if trooper.name == acting:
            ui.outline(place, theme.ACCENT, 9, 2.5)
        focus_ring(ui, control)
        _draw_trooper(ui, place.inset(11, 7), trooper, trooper.name == acting)


def _draw_trooper(ui: Ui, box: Box, trooper: Trooper, acting: bool) -> None:
    name, health, kit = box.rows(1.25, 1, 1, gap=0)
    ui.text(name, trooper.name, theme.STRONG, theme.TEXT if trooper.alive else theme.FAINT)
    if not trooper.alive:
        ui.text(health, "killed in action", theme.TINY, theme.FAINT)
        return
    pips, health = health.cut_left(15 * (FATAL - 1), 2)
    for number, pip in enumerate(pips.columns(*[1] * (FATAL - 1), gap=0)):
        hurt = number < trooper.injuries
        ui.circle((pip.x + 5, pip.centre[1]), 5, theme.BAD if hurt else theme.FAINT, 0 if hurt else 1)
    if box.width > 170:
        ui.text(health, injury_words(trooper.injuries), theme.TINY, theme.BAD if trooper.injuries else theme.MUTED)
    turn = "acting" if acting else "✓ acted" if trooper.acted else "to act"
    ui.text(health, turn, theme.TINY, theme.ACCENT if acting else theme.GOOD if trooper.acted else theme.MUTED, "right")
    faults = [f"{item} {condition}" for item, condition in trooper.equipment.items() if condition != "working"]
    words = ["free reroll", *faults] if trooper.free_rerolls else faults
    ink = theme.BAD if faults else theme.INFO if words else theme.FAINT
    ui.text(kit, ", ".join(words) or "kit in order", theme.TINY, ink)


def _about(trooper: Trooper) -> str:
    kit = ", ".join(item + (f" ({state})" if state != "working" else "") for item, state in trooper.equipment.items())
    return "\n".join(filter(None, (trooper.name, trooper.character.description, training(trooper.character), kit)))
