"""The text field."""

from bisect import bisect_right
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate

import pygame

from diedrop.app.kit import text, theme
from diedrop.app.kit.editing import EditedText
from diedrop.app.kit.keys import key_name
from diedrop.app.kit.ui import Action, Pointer, Ui
from diedrop.box import Box
from diedrop.errors import DiedropError
from diedrop.render.fitting import characters_within

_STEPS = {"left": -1, "right": 1, "up": -1, "down": 1, "backspace": -1, "delete": 1, "home": -1, "end": 1}


@dataclass(frozen=True)
class Field:
    label: str
    value: str
    change: Callable[[str], object]
    hint: str
    lines: int
    enter: Action | None
    key: Hashable
    focus: bool


def draw(ui: Ui, box: Box, field: Field) -> str:
    """Draw a field, and give the error to show under it."""
    control = ui.area(box, field.label, key=field.key, cursor=pygame.SYSTEM_CURSOR_IBEAM)
    if ("field", control.key) not in ui.memory:
        ui.memory["field", control.key] = _Editor(ui, field)
        if field.focus:
            ui.focus, control.focused = control.key, True
    editor: _Editor = ui.memory["field", control.key]
    editor.follow(field, box.inset(10, (theme.ROW - theme.BODY.line) / 2), control.focused)
    control.typing, control.press, control.drag = editor.typing, editor.press, editor.drag
    ui.fill(box, theme.WELL, theme.RADIUS)
    edge = theme.BAD if editor.error else theme.INFO if control.focused else theme.LINE
    ui.outline(box, edge, theme.RADIUS, 2 if control.focused else 1)
    with ui.clipped(editor.box.inset(-2, -1)):
        editor.draw(control.focused)
    return editor.error


class _Editor:
    """What has been typed into a field, which its owner may have refused or tidied."""

    def __init__(self, ui: Ui, field: Field) -> None:
        self.ui, self.field, self.box = ui, field, ui.box
        self.edited = EditedText(field.value).all_selected()
        self.error = ""
        self.just_typed = False
        self.left = 0.0  # how far the text has slid to keep the caret in view
        self.top = 0

    def follow(self, field: Field, box: Box, focused: bool) -> None:
        changed_elsewhere = field.value not in (self.field.value, self.edited.text) and not self.just_typed
        if changed_elsewhere or not (focused or self.error):
            self.edited, self.error = EditedText(field.value).all_selected(), ""
        self.field, self.box, self.just_typed = field, box, False

    def draw(self, focused: bool) -> None:
        ui, edited, height = self.ui, self.edited, theme.BODY.line
        composed = (0, 0)
        if focused and (words := ui.text_input.composing):
            composed = edited.span[0], edited.span[0] + len(words)
            edited = edited.typed(words).moved(min(composed[0] + ui.text_input.place, composed[1]))
        lines = self._lines(edited)
        row, x = self._place(edited) if focused else (0, 0.0)
        self.top = min(max(self.top, row - self.field.lines + 1), row)
        self.left = min(max(self.left, x - self.box.width), x) if self.field.lines == 1 else 0
        if not edited.text:
            ui.text(self.box.cut_top(height)[0], self.field.hint, colour=theme.FAINT)
        for i, (start, line) in list(enumerate(lines))[self.top : self.top + self.field.lines]:
            at = Box(self.box.x - self.left, self.box.y + (i - self.top) * height, self._width(line) + 9, height)
            if focused:
                low, high = (self._width(line[: max(end - start, 0)]) for end in edited.span)
                ui.fill(Box(at.x + low, at.y, high - low, height), theme.mix(theme.WELL, theme.INFO, 0.4))
                low, high = (self._width(line[: max(end - start, 0)]) for end in composed)
                ui.fill(Box(at.x + low, at.bottom - 1, high - low, 1.5), theme.TEXT)
                if i == row:
                    ui.caret = Box(at.x + x - 1, at.y + 1, 2, height - 2)
                    ui.fill(ui.caret, theme.ACCENT)
            ui.text(at, line.rstrip("\n"))

    def press(self, pointer: Pointer) -> None:
        self.edited = (
            self.edited.all_selected() if pointer.double else self.edited.moved(self._under(pointer), pointer.shift)
        )

    def drag(self, pointer: Pointer) -> None:
        self.edited = self.edited.moved(self._under(pointer), selecting=True)

    def typing(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self._edit(self.edited.typed(event.text))
            return True
        *held, key = key_name(event).split("+")
        shift, edited = "shift" in held, self.edited
        ctrl = "ctrl" in held and "alt" not in held  # Windows reports AltGr, which types ą, as both
        if key in ("up", "down") and not held and self.field.lines == 1 and self.ui.popups:
            return False  # on to the dialog's list
        if key in ("left", "right") and edited.selected and not held:
            self.edited = edited.moved(edited.span[key == "right"])
        elif key in ("left", "right", "up", "down", "home", "end"):
            self.edited = edited.moved(self._target(key, event.mod), shift)
        elif key in ("backspace", "delete"):
            self._edit(edited.erased(self._target(key, event.mod)))
        elif key == "enter" and self.field.lines > 1 and not ctrl and (shift or not self.field.enter):
            self._edit(edited.typed("\n"))
        elif key == "enter" and self.field.enter:
            if not self.error:
                self.field.enter()
        elif ctrl and key == "a":
            self.edited = edited.all_selected()
        elif ctrl and key in ("c", "x", "v"):
            with suppress(pygame.error):  # there may be no clipboard
                self._clipboard(key)
        elif key == "enter":
            return not self.ui.popups  # in a dialog, Enter accepts
        else:  # plain keys are about to arrive as text; the rest are shortcuts
            return not ctrl and key not in ("tab", "escape") and not pygame.K_F1 <= event.key <= pygame.K_F12
        return True

    def _clipboard(self, key: str) -> None:
        if key == "v":
            self._edit(
                self.edited.typed(("\n" if self.field.lines > 1 else " ").join(pygame.scrap.get_text().splitlines()))
            )
        elif self.edited.selected:
            pygame.scrap.put_text(self.edited.selected)
            if key == "x":
                self._edit(self.edited.typed(""))

    def _edit(self, edited: EditedText) -> None:
        changed, self.edited = edited.text != self.edited.text, edited
        if changed:
            self.error, self.just_typed = "", True
            try:
                self.field.change(edited.text)
            except DiedropError as error:
                self.error = str(error)

    def _target(self, key: str, mods: int) -> int:
        """Where a key leads. Ctrl and a Mac's Option go by word, and its Command to the end of the line or the text."""
        edited, step, command = self.edited, _STEPS[key], mods & pygame.KMOD_META
        row, x = self._place(edited)
        far = len(edited.text) if step > 0 else 0
        if key in ("up", "down"):
            return far if command else self._index(row + step, x)
        if key in ("home", "end") and mods & (pygame.KMOD_CTRL | pygame.KMOD_META):
            return far
        if key in ("home", "end") or command:
            return far if self.field.lines == 1 else self._index(row, self.box.width if step > 0 else 0)
        return edited.beside(step, by_word=bool(mods & (pygame.KMOD_CTRL | pygame.KMOD_ALT)))

    def _lines(self, edited: EditedText) -> list[tuple[int, str]]:
        """Each line, after the index where it starts."""
        words = edited.text
        lines = (words,) if self.field.lines == 1 else self.ui.wrap(words, self.box.width)
        return list(zip(accumulate(map(len, lines), initial=0), lines, strict=False))

    def _width(self, words: str) -> float:
        return text.width(words, self.ui.in_pixels(theme.BODY)) / self.ui.scale

    def _place(self, edited: EditedText) -> tuple[int, float]:
        """The caret's row, and how far along it is."""
        lines, index = self._lines(edited), edited.caret
        row = bisect_right(lines, index, key=lambda line: line[0]) - 1
        start, line = lines[row]
        return row, self._width(line[: index - start])

    def _index(self, row: int, x: float) -> int:
        lines = self._lines(self.edited)
        row = min(max(row, 0), len(lines) - 1)
        start, line = lines[row]
        line = line if row == len(lines) - 1 else line[:-1]
        return start + characters_within(line, max(x + 4, 0), self._width)

    def _under(self, pointer: Pointer) -> int:
        row = self.top + int((pointer.at[1] - self.box.y) // theme.BODY.line)
        return self._index(row, pointer.at[0] - self.box.x + self.left)
