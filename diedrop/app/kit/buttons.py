"""Buttons, in any box or in the title bar."""

from typing import Literal

from diedrop.app.kit import theme
from diedrop.app.kit.theme import RADIUS, Colour
from diedrop.app.kit.ui import Action, Control, Ui
from diedrop.box import Box

Kind = Literal["plain", "primary", "quiet", "danger", "chosen"]
_LOOKS: dict[Kind, tuple[Colour | None, Colour]] = {
    "plain": (theme.CONTROL, theme.TEXT),
    "primary": (theme.ACCENT, theme.INK),
    "quiet": (None, theme.MUTED),
    "danger": (theme.CONTROL, theme.BAD),
    "chosen": (theme.TEXT, theme.INK),
}


def button(
    ui: Ui, box: Box, label: str, action: Action | None, kind: Kind = "plain", tip: str = "", name: str = ""
) -> None:
    """A button in any box; with no action it is greyed out. `name` identifies one whose label is only a sign."""
    style = theme.BODY if kind in ("plain", "quiet", "danger") else theme.STRONG
    if ui.text_width(label, style) > box.width - 12:
        style = style._replace(size=theme.SMALL.size)
        tip = tip or (label if ui.text_width(label, style) > box.width - 8 else "")
    control = ui.area(box, name or label, click=action, tip=tip)
    face, ink = _LOOKS[kind]
    if action is None:
        face, ink = (
            face and theme.mix(theme.PANEL, theme.CONTROL, 0.4),
            theme.MUTED if kind == "chosen" else theme.FAINT,
        )
    elif control.hovered:
        face = theme.mix(face or theme.PANEL, theme.BLACK if control.held else theme.WHITE, 0.12)
    if face:
        ui.fill(box, face, RADIUS)
    ui.text(box.inset(4, 0), label, style, ink, "centre")
    focus_ring(ui, control)


def focus_ring(ui: Ui, control: Control) -> None:
    if control.focused:
        ui.outline(control.box.inset(-2), theme.INFO, RADIUS + 2, 2)


def toolbar(ui: Ui, label: str, action: Action | None, kind: Kind = "plain", tip: str = "", key: str = "") -> Box:
    """A button in the title bar. They fill it from the right."""
    with theme.normal_text():  # the bar cannot wrap or scroll
        box, ui.toolbar = ui.toolbar.cut_right(ui.text_width(label, theme.STRONG) + 26, 6)
        button(ui, box, label, action, kind, tip)
    ui.key(key, action, label.removesuffix(f" ({key.upper()})"))
    return box
