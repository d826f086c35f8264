"""The controls of the frame on show, and which of them the mouse and keyboard are working."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import dist, inf
from typing import Any, NamedTuple

import pygame

from diedrop.app.kit import theme
from diedrop.app.kit.canvas import Canvas
from diedrop.app.kit.keys import key_name
from diedrop.app.kit.mouse_clock import Span
from diedrop.app.kit.text_input import TextInput
from diedrop.box import Box, Point

Action = Callable[[], object]
ARROWS = ("up", "down", "left", "right")
_DOUBLE_CLICK = 0.4
_TIP_DELAY = 0.4
_PAGES = {"up": -0.1, "down": 0.1, "pageup": -0.9, "pagedown": 0.9}  # how far each key scrolls


class Pointer(NamedTuple):
    """The mouse at one moment, in units."""

    at: Point
    when: Span
    button: int = 1
    double: bool = False
    shift: bool = False
    ctrl: bool = False


@dataclass
class Scroll:
    """How far a scrolling area has been wound on."""

    box: Box
    offset: float = 0
    most: float = 0

    def wind(self, by: float) -> None:
        self.offset = min(max(self.offset + by, 0), self.most)


@dataclass
class Control:
    """Something on the screen that answers to the mouse or the keyboard."""

    box: Box
    label: str
    click: Action | None = None  # also reached by Tab, then Enter or Space
    press: Callable[[Pointer], object] | None = None  # any button
    drag: Callable[[Pointer], object] | None = None
    release: Callable[[Pointer], object] | None = None
    wheel: Callable[[float], object] | None = None
    typing: Callable[[pygame.Event], bool] | None = None  # while focused; says whether it used the event
    tip: str = ""
    cursor: int | None = None
    scroll: Scroll | None = None  # if it is an area that scrolls
    listed: bool = False  # it is a row or a card of a list, which the arrow keys go through
    chosen: bool = False  # the arrow keys start from here
    # Filled in by Ui.add:
    key: Hashable = None
    visible: Box = field(init=False)
    scrolls: tuple[Scroll, ...] = ()
    hovered: bool = False
    held: bool = False
    focused: bool = False


class Ui(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.now = 0.0
        self.due = 0.0  # when the next frame is wanted
        self.unsettled = False  # this frame must be laid out again before it is shown
        self.pointer: Point = (-1, -1)
        self.controls: list[Control] = []
        self.shortcuts: dict[str, Action] = {}
        self.meanings: dict[str, str] = {}  # what each key does, for the help
        self.caret: Box | None = None  # in the field that has the focus
        self.text_input = TextInput()
        self.density = 1.0  # pixels to one of the system's points
        self.popups: list[Callable[[], None]] = []  # each draws a dialog or menu that shuts out all under it
        self.toolbar = self.box  # the free part of the title bar
        self.focus: Hashable = None
        self.scrolls: list[Scroll] = []  # those around whatever is being drawn
        self.memory: dict[Hashable, Any] = {}  # what widgets keep between frames; one for each screen
        self._just_used: Point | None = None  # no tip shows until the pointer leaves: it would hide the result
        self._key_down: int | None = None  # one that is held and was not for a field
        self._layer = 0
        self._labels: Counter[Hashable] = Counter()
        self._hovered: Control | None = None
        self._hovered_since = 0.0
        self._held: Control | None = None
        self._last_press = Pointer((-1, -1), Span(0, 0))
        self._pressed_at = -inf
        self._tip = self._last_tip = ""

    def begin(self, size: tuple[int, int]) -> None:
        super().begin(size)
        self.due, self.unsettled = inf, False
        self.scrolls = []
        self.shut_out()
        self._layer = 0

    def shut_out(self) -> None:
        """Leave all that is drawn so far in view but out of reach."""
        self.controls, self.shortcuts, self._tip = [], {}, ""
        self.meanings, self.caret = {}, None
        self._labels.clear()
        self._layer += 1

    def again(self, seconds: float = 0) -> None:
        """Ask for another frame. Without this, or an event, the window sleeps."""
        self.due = min(self.due, self.now + seconds)

    def add(self, control: Control) -> Control:
        """Put a control over those added before it. It is known from frame to frame by its key or label."""
        name = control.label if control.key is None else control.key
        control.key = (self._layer, name, self._labels[name])
        self._labels[name] += 1
        control.visible, control.scrolls = control.box.within(self.clip), tuple(self.scrolls)
        control.hovered = self._hovered is not None and self._hovered.key == control.key
        control.held = self._held is not None and self._held.key == control.key
        control.focused = self.focus == control.key
        if control.held:
            self._held = control
        if control.hovered and control.tip:
            self._tip = control.tip
        self.controls.append(control)
        return control

    def area(self, box: Box, label: str, **handlers: Any) -> Control:
        """A control that its caller draws. See `Control` for the handlers."""
        return self.add(Control(box, label, **handlers))

    def key(self, keys: str, action: Action | None, does: str = "") -> None:
        """A shortcut for this frame, such as "space", "f5" or "ctrl+shift+z". Several are split by commas.

        The help lists it with what it `does`, even while it has no action.
        """
        for name in filter(None, keys.split(",")):
            if action:
                self.shortcuts[name] = action
            if does and (action or name not in self.meanings):
                self.meanings[name] = does

    def accept(self) -> None:
        """Press a dialog's first button. It is the `enter` of a field in which Enter would start a new line."""
        self.shortcuts["enter"]()

    def present(self, surface: pygame.Surface) -> list[pygame.Rect]:
        caret = pygame.Rect([round(each / self.density) for each in self.pixels(self.caret)]) if self.caret else None
        self.text_input.follow(self.focus, caret)
        return super().present(surface)

    @contextmanager
    def scrolled(self, scroll: Scroll) -> Iterator[None]:
        self.scrolls.append(scroll)
        with self.clipped(scroll.box):
            yield
        self.scrolls.pop()

    def finish(self) -> None:
        """Draw the tooltip, once the pointer has rested."""
        self.unsettled |= self._hover()
        if self._tip != self._last_tip:
            self._last_tip, self._hovered_since = self._tip, self.now
        if self.unsettled:
            self.again()
        elif self._tip and not self._held and not self._just_used:
            wait = self._hovered_since + _TIP_DELAY - self.now
            if wait > 0:
                self.again(wait)
            else:
                self.tooltip(self._tip)

    def tooltip(self, words: str) -> None:
        """A note beside the pointer, over all that is drawn so far. Of several lines, the first is a heading."""
        heading, words = words.split("\n", 1) if "\n" in words else ("", words)
        parts = [(part[:600], style) for part, style in ((heading, theme.STRONG), (words, theme.SMALL)) if part]
        lines = [(line.rstrip(), style) for part, style in parts for line in self.wrap(part, 320, style)]
        width = max((self.text_width(*line) for line in lines), default=0)
        height = sum(style.line for _, style in lines)
        box = Box(self.pointer[0] + 16, self.pointer[1] + 22, width + 24, height + 16)
        if box.bottom > self.box.bottom:
            box = box.moved(0, -box.height - 30)
        box = box.kept_in(self.box.inset(4))
        self.fill(box, theme.BAR, theme.RADIUS)
        self.outline(box, theme.LINE, theme.RADIUS)
        rest = box.inset(12, 8)
        for line, style in lines:
            row, rest = rest.cut_top(style.line, 0)
            self.text(row, line, style)

    @property
    def cursor(self) -> int:
        control = self._hovered
        if control and control.cursor is not None:
            return control.cursor
        return pygame.SYSTEM_CURSOR_HAND if control and control.click else pygame.SYSTEM_CURSOR_ARROW

    def reveal(self, control: Control) -> None:
        """Scroll a control into view."""
        box = control.box
        for scroll in reversed(control.scrolls):
            before = scroll.offset
            scroll.wind(min(box.y - 28 - scroll.box.y, max(box.bottom + 8 - scroll.box.bottom, 0)))
            box = box.moved(0, before - scroll.offset)

    def let_go(self) -> None:
        """Forget the focus and any drag, as when another screen comes up."""
        self.focus = self._held = self._hovered = None

    def handle(self, event: pygame.Event, when: Span) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._mouse(event, when)
        elif event.type == pygame.MOUSEWHEEL:
            under = [each.wheel for each in self.controls if each.wheel and each.visible.holds(self.pointer)]
            if under:
                under[-1](event.precise_y)
        elif event.type in (pygame.TEXTINPUT, pygame.TEXTEDITING):
            self.text_input.compose(event)
            if event.type == pygame.TEXTINPUT:
                self._type(event)
        elif event.type == pygame.KEYDOWN and not self.text_input.composing:  # or else the key is the input method's
            self._keyboard(event)
        elif event.type == pygame.KEYUP:
            self._key_down = None
        elif event.type == pygame.WINDOWLEAVE and not self._held:
            self.pointer = (-1, -1)

    def mouse_point(self, position: Point) -> Point:
        """A position as the system gives it, in units."""
        return position[0] * self.density / self.scale, position[1] * self.density / self.scale

    def _hover(self) -> bool:
        """Find the control under the pointer, and say whether it is another than before."""
        under = self._held or next((each for each in reversed(self.controls) if each.visible.holds(self.pointer)), None)
        changed = (under and under.key) != (self._hovered and self._hovered.key)
        if changed:
            self._hovered_since = self.now
        self._hovered = under
        return changed

    def _mouse(self, event: pygame.Event, when: Span) -> None:
        self.pointer = self.mouse_point(event.pos)
        if self._just_used and dist(self._just_used, self.pointer) > 12:
            self._just_used = None
        if self._held and not any(each is self._held for each in self.controls):
            self._held = None  # it has left the screen
        self._hover()
        mods, last, held = pygame.key.get_mods(), self._last_press, self._held
        pointer = Pointer(
            self.pointer,
            when,
            last.button if event.type == pygame.MOUSEMOTION else event.button,
            shift=bool(mods & pygame.KMOD_SHIFT),
            ctrl=bool(mods & (pygame.KMOD_CTRL | pygame.KMOD_META)),
        )
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT and not held:
            soon, self._pressed_at = self.now - self._pressed_at < _DOUBLE_CLICK, self.now
            double = soon and dist(last.at, self.pointer) < 6 and not last.double
            self._last_press, self._held = pointer._replace(double=double), self._hovered
            # A clicked button does not take the focus, so Space still throws the dice.
            self.focus = self._held.key if self._held and self._held.typing else None
            if self._held and self._held.press:
                self._held.press(self._last_press)
        elif event.type == pygame.MOUSEMOTION and held and held.drag:
            held.drag(pointer)
        elif event.type == pygame.MOUSEBUTTONUP and held and event.button == last.button:
            self._held, self._just_used = None, self.pointer
            if held.release:
                held.release(pointer)
            if held.click and event.button == pygame.BUTTON_LEFT and held.visible.holds(self.pointer):
                held.click()

    def _focused(self) -> Control | None:
        return next((each for each in self.controls if each.key == self.focus), None)

    def _type(self, event: pygame.Event) -> None:
        # The key that opened a dialog must not type itself into the dialog's field.
        if (focused := self._focused()) and focused.typing and self._key_down is None:
            focused.typing(event)

    def _keyboard(self, event: pygame.Event) -> None:
        focused = self._focused()
        name, repeated, self._key_down = key_name(event), event.key == self._key_down, event.key
        if repeated and name in ("enter", "space", "escape", "f5"):  # held down, they would race through screens
            return
        if focused and focused.typing and focused.typing(event):
            self._key_down = self._key_down if repeated else None
            letter = getattr(event, "unicode", "")
            if not self.text_input.on and letter and letter.isprintable() and not name.startswith("ctrl+"):
                self._type(pygame.Event(pygame.TEXTINPUT, text=letter))  # it came in the same frame as the focus
            return
        if name in ("tab", "shift+tab"):
            self._tab(focused, 1 if name == "tab" else -1)
        elif focused and focused.click and name in ("enter", "space"):
            focused.click()
        elif focused and name == "escape" and not self.popups:
            self.focus = None
        elif name in self.shortcuts and not (focused and focused.listed and name in ARROWS):
            self.shortcuts[name]()
        elif name in ARROWS and (rows := [each for each in self.controls if each.listed and each.click]):
            self._go_to(_neighbour(rows, focused, name))
        elif name in _PAGES and (areas := [each for each in self.controls if each.scroll and each.scroll.most]):
            scroll = next((each for each in areas if each.visible.holds(self.pointer)), areas[-1]).scroll
            assert scroll is not None
            scroll.wind(_PAGES[name] * scroll.box.height)

    def _tab(self, focused: Control | None, step: int) -> None:
        order = [each for each in self.controls if each.click or each.typing or each is focused][::step]
        if order:
            self._go_to(order[(order.index(focused) + 1) % len(order) if focused else 0])

    def _go_to(self, control: Control) -> None:
        self.focus = control.key
        self.reveal(control)


def _neighbour(rows: list[Control], focused: Control | None, arrow: str) -> Control:
    """The row or card that an arrow key leads to."""
    step = 1 if arrow in ("down", "right") else -1
    start = focused if focused and focused.listed and focused.click else next((row for row in rows if row.chosen), None)
    if start is None:
        return rows[::step][0]
    ahead = rows[::step][rows[::step].index(start) + 1 :]
    if arrow in ("up", "down"):  # among cards, to the nearest of the next line
        ahead = [row for row in ahead if row.box.y != start.box.y]
        ahead = sorted(
            (row for row in ahead if row.box.y == ahead[0].box.y), key=lambda row: abs(row.box.x - start.box.x)
        )
    return ahead[0] if ahead else start
