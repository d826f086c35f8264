"""Questions that must be answered before the screen under them can be used."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from diedrop.app.kit import theme
from diedrop.app.kit.buttons import button
from diedrop.app.kit.ui import Action, Ui
from diedrop.app.kit.widgets import Column
from diedrop.box import Box
from diedrop.errors import DiedropError


class Dialog:
    """A box over the screen, opened by making it. `body` fills it on every frame.

    A button closes it and does its action; if that raises DiedropError, it stays open and shows the message.
    Enter presses the first button. Escape presses `cancel`, which only closes it.
    """

    def __init__(
        self,
        ui: Ui,
        title: str,
        body: Callable[[Column], object],
        buttons: Mapping[str, Action] | None = None,
        cancel: str = "Cancel",
        width: float = 520,
    ) -> None:
        self.ui, self.title, self.body, self.width = ui, title, body, width
        self.buttons, self.cancel = dict(buttons or {}), cancel
        self.error = ""
        self.closes_itself = True  # or else the buttons' actions call `close`
        self._height = 200.0
        self._memory: dict[object, object] = {}
        ui.popups.append(self._draw)

    @property
    def is_open(self) -> bool:
        return self._draw in self.ui.popups

    def close(self) -> None:
        if self.is_open:
            self.ui.popups.remove(self._draw)

    def answer(self, action: Action) -> None:
        try:
            action()
        except (DiedropError, OSError) as error:
            self.error = str(error)
        else:
            if self.closes_itself:
                self.close()

    def _draw(self) -> None:
        ui = self.ui
        ui.fill(ui.box, (8, 12, 14, 165))
        box = ui.box.centred(self.width, self._height)
        ui.fill(box, theme.PANEL, 14)
        ui.outline(box, theme.LINE, 14)
        column = Column(ui, box.inset(24))
        column.text(self.title, theme.HEADING, gap=10)
        screen_memory, ui.memory = ui.memory, self._memory
        with column.scrolling("dialog", ui.box.height - 260, shrink=True) as inner:
            self.body(inner)
        ui.memory = screen_memory
        if self.error:
            column.note(self.error[:400], theme.BAD)
        column.space()
        self._draw_buttons(column.take(theme.ROW, 24))
        if abs(column.y - box.y - self._height) > 0.5:
            self._height = column.y - box.y
            ui.unsettled = True

    def _draw_buttons(self, row: Box) -> None:
        ui = self.ui
        actions = [(label, partial(self.answer, action)) for label, action in self.buttons.items()]
        actions.append((self.cancel, partial(self.close)))
        widths = [max(ui.text_width(label, theme.STRONG) + 32, 88) for label, _ in actions]
        boxes = row.cut_right(min(sum(widths) + theme.GAP * (len(widths) - 1), row.width))[0].columns(*widths)
        for i, ((label, action), box) in enumerate(zip(actions, boxes, strict=True)):
            button(ui, box, label, action, "plain" if i else "primary")
        ui.key("enter", actions[0][1], actions[0][0])
        ui.key("escape", self.close, self.cancel)


def tell(ui: Ui, title: str, words: str) -> Dialog:
    return Dialog(ui, title, lambda column: column.text(words), cancel="OK", width=520 if len(words) < 300 else 760)


def ask(ui: Ui, title: str, words: str, answers: Mapping[str, Action]) -> Dialog:
    """Such as `ask(ui, "Save changes?", "...", {"Save": save, "Discard": leave})`. Cancel is added."""
    return Dialog(ui, title, lambda column: column.text(words), answers)


def ask_to_delete(ui: Ui, title: str, words: str, path: Path, then: Action) -> None:
    def delete() -> None:
        path.unlink(missing_ok=True)
        then()

    ask(ui, title, words, {"Delete": delete})


def prompt(
    ui: Ui, title: str, label: str, accept: Callable[[str], object], value: str = "", ok: str = "OK", lines: int = 1
) -> Dialog:
    """Ask for some text. `accept` refuses it by raising DiedropError."""

    def change(new: str) -> None:
        nonlocal value
        value, dialog.error = new, ""

    def body(column: Column) -> None:
        column.field(label, value, change, lines=lines, enter=ui.accept, focus=True)

    dialog = Dialog(ui, title, body, {ok: lambda: accept(value)})
    return dialog
