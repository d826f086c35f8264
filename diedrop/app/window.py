"""The window: a stack of screens, of which the top one is on show."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

import pygame

from diedrop.app import display, heap
from diedrop.app.background import Background, Job
from diedrop.app.kit import Action, Box, Ui, button, dialogs, theme
from diedrop.app.kit.mouse_clock import MouseClock, Span
from diedrop.app.screens import SCREENS
from diedrop.errors import DiedropError

if TYPE_CHECKING:
    from diedrop.app.preferences import Preferences
    from diedrop.table import Table

T = TypeVar("T")
FRAME_RATE = 60
_BAR = 52
_HELP = 32  # the width of its button
_LONGEST_TOAST = 110


class Screen:
    """One page of the app. Subclasses keep state and describe it in `draw`."""

    title = ""  # with none, there is no title bar
    help: tuple[str, ...] = ()  # the topics of help/topics.py that F1 shows beside the keys

    def __init__(self, app: App) -> None:
        self.app, self.ui = app, app.ui
        self.memory: dict[Hashable, Any] = {}
        self.timers: list[tuple[float, Action]] = []

    def draw(self, box: Box) -> None:
        """Describe the screen. This runs on every frame, so it must be quick; changes belong in actions."""
        raise NotImplementedError

    def shown(self) -> None:
        """The screen has come to the top, for the first time or again."""

    def covered(self) -> None:
        """Another screen has been put on top."""

    def leave(self, go: Action) -> None:
        """The user wants to go back or to close the window. Call `go`, at once or after asking."""
        go()

    def closed(self) -> None:
        """The screen has been taken off the stack."""

    def dropped(self, path: Path) -> None:
        """A file has been dropped on the window."""
        from diedrop.app.library.opening import open_any  # loads every game

        open_any(self.app, path)

    def after(self, seconds: float, action: Action) -> None:
        """Do something later, once this screen is on show with no dialog over it."""
        self.timers.append((self.ui.now + seconds, action))
        self.ui.again(seconds)

    def work(
        self, work: Callable[[], T], done: Callable[[T], object], key: Hashable = None, failed: Action | None = None
    ) -> None:
        """Run `work` on another thread, then `done(result)` on this one, unless the screen has been closed.

        Closing the screen also stops a long calculation, but never a save or an export.
        A newer job of the same key overtakes an older one. If `work` raises, `failed` is called and the error shown.
        """

        def deliver(job: Job) -> None:
            if self not in self.app.screens:
                return
            if job.error:
                if failed:
                    failed()
                raise job.error
            done(job.result)

        self.app.background.add(
            Job(work, deliver, (self, object() if key is None else key), lambda: self in self.app.screens)
        )

    def working(self, key: Hashable) -> bool:
        return self.app.background.busy((self, key))


class App:
    def __init__(self, table_file: Path | None = None) -> None:
        heap.keep_small()
        self.table_file = table_file
        self.ui = Ui()
        theme.enlarge_text(1)  # until the preferences are read
        self._help: dialogs.Dialog | None = None
        self.chance = Random()  # seeds every throw
        self.screens: list[Screen] = []
        self.background = Background()
        self._toast: tuple[str, theme.Colour, float] = ("", theme.TEXT, 0)  # words, colour and when it goes
        self._mouse_clock = MouseClock()
        self._size = (0, 0)
        self._cursor = pygame.SYSTEM_CURSOR_ARROW

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @cached_property
    def preferences(self) -> Preferences:
        from diedrop.app.preferences import Preferences  # loads the physics, which the first frame does not need

        preferences = Preferences(self.table_file)
        theme.enlarge_text(preferences.text_size / 100)
        if preferences.fault:
            self.toast(preferences.fault, theme.BAD)
        return preferences

    @property
    def table(self) -> Table:
        return self.preferences.table

    def open(self, name: str, *arguments: Any, **options: Any) -> None:
        """Push a screen from the list in screens.py."""
        self.push(resolve_name(SCREENS[name])(self, *arguments, **options))

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.screen.covered()
        self.screens.append(screen)
        self._show_top()

    def pop(self) -> None:
        self._close_top()
        if len(self.screens) == 1:  # home again: what comes next has little use for what the last screens drew
            heap.empty_caches()
        self._show_top()

    def replace(self, screen: Screen) -> None:
        self._close_top()
        self.push(screen)

    def leave_for(self, name: str, *arguments: Any) -> None:
        """Open a screen in place of the one on show, which may ask first."""

        def go() -> None:
            self.pop()
            self.open(name, *arguments)

        self.screen.leave(go)

    def back(self) -> None:
        self.screen.leave(self.pop)

    def close(self) -> None:
        """Leave every screen in turn; any of them may ask first."""

        def go() -> None:
            self.pop()
            self.close()

        if self.screens:
            self.screen.leave(go)

    def toggle_help(self) -> None:
        from diedrop.app.help.dialog import show_help

        if self._help and self._help.is_open:
            self._help.close()
        else:
            self._help = show_help(self.ui, self.screen.help)

    def toast(self, words: str, colour: theme.Colour = theme.TEXT) -> None:
        """A line that shows for a few seconds."""
        self._toast = (words, colour, self.ui.now + 2.5 + len(words) / 30)
        self.ui.again()

    def copy(self, text: str, toast: str) -> None:
        """To the clipboard."""
        try:
            pygame.scrap.put_text(text)
        except pygame.error as error:
            raise DiedropError(f"The clipboard cannot be used: {error}") from None
        self.toast(toast)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show a user's mistake or a file fault instead of raising it. Every action runs inside this."""
        try:
            yield
        except (DiedropError, OSError) as error:
            words = str(error)
            if len(words) > _LONGEST_TOAST or "\n" in words:
                dialogs.tell(self.ui, "That did not work", words)
            else:
                self.toast(words, theme.BAD)

    def run(self) -> None:
        # Otherwise a background job holds up each blit for 5 ms.
        sys.setswitchinterval(0.0002)
        clock = pygame.Clock()
        while self.screens:
            events, now = pygame.event.get(), time.perf_counter()  # on Windows, monotonic ticks every 15.6 ms
            if events or now >= self.ui.due or self.background.has_news:
                self.frame(events, now)
            else:
                self.ui.now = now
            clock.tick(FRAME_RATE)

    def frame(self, events: list[pygame.Event], now: float) -> None:
        """Answer the events that came since the last frame, and show the result."""
        ui, since = self.ui, self.ui.now
        spans = self._mouse_clock.spans(events, since, now)
        for number, (event, when) in enumerate(zip(events, spans, strict=True), 1):
            ui.now = since + (now - since) * number / len(events)  # events carry no time of their own
            if self.screens and self._handle(event, when) and self.screens and number < len(events):
                self._describe()
        ui.now = now
        self._run_due_actions()
        for _ in range(3):  # a dialog or a list may learn its size only by being laid out
            if not self.screens:
                return
            self._describe()
            if not ui.unsettled:
                break
        self._present()

    def _close_top(self) -> None:
        screen = self.screens.pop()
        screen.closed()
        screen.memory.clear()  # it holds pictures, and Python is slow to collect a screen, which has cycles

    def _show_top(self) -> None:
        heap.release()
        self.ui.popups.clear()
        self.ui.let_go()
        self.ui.again()
        if self.screens:
            self.screen.shown()

    def _handle(self, event: pygame.Event, when: Span) -> bool:
        """Says whether the controls may now be out of date."""
        with self.reporting():
            if event.type == pygame.QUIT:
                self.ui.popups.clear()
                self.close()
            elif event.type == pygame.DROPFILE:
                if self.ui.popups:
                    raise DiedropError("Close this dialog first, then drop the file again.")
                self.screen.dropped(Path(event.file))
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWRESTORED, pygame.WINDOWSIZECHANGED):
                self.ui.repaint_all()
            else:
                self.ui.handle(event, when)
        return event.type not in (pygame.MOUSEMOTION, pygame.KEYUP)

    def _run_due_actions(self) -> None:
        for job in self.background.finished():
            with self.reporting():
                job.done(job)
        if self.screens and not self.ui.popups:
            timers = self.screen.timers
            first = min(timers, key=lambda timer: timer[0], default=None)
            if first and first[0] <= self.ui.now:
                timers.remove(first)
                with self.reporting():
                    first[1]()

    def _describe(self) -> None:
        ui, screen = self.ui, self.screen
        ui.begin(display.surface().size)
        ui.density = display.density()
        ui.memory = screen.memory
        ui.fill(ui.box, theme.TABLE)
        screen.draw(self._title_bar().inset(12) if screen.title else ui.box)
        corner = Box(ui.box.right - _HELP - 8, 8, _HELP, _BAR - 16)
        button(ui, corner, "?", self.toggle_help, "quiet", "Keys and rules (F1)", name="Help")
        for popup in list(ui.popups):
            ui.shut_out()
            popup()
        ui.key("f1", self.toggle_help, "Show or close this help")
        if screen.timers and not ui.popups:
            ui.again(min(when for when, _ in screen.timers) - ui.now)
        self._draw_toast()
        ui.finish()

    def _title_bar(self) -> Box:
        ui = self.ui
        bar, rest = ui.box.cut_top(_BAR, 0)
        ui.fill(bar, theme.BAR)
        back, bar = bar.inset(12, 8).cut_right(_HELP, 0)[1].cut_left(84, 12)
        button(ui, back, "‹ Back", self.back, "quiet", name="Back")
        ui.key("escape", self.back, "Go back")
        title, ui.toolbar = bar.cut_left(min(ui.text_width(self.screen.title, theme.HEADING), bar.width * 0.3))
        ui.text(title, self.screen.title, theme.HEADING)
        return rest

    def _draw_toast(self) -> None:
        ui, (words, colour, until) = self.ui, self._toast
        if ui.now < until:
            width = min(ui.text_width(words) + 40, ui.box.width - 40)
            box = Box.around((ui.box.centre[0], ui.box.bottom - 48), width, 44)
            ui.fill(box, theme.BAR, 22)
            ui.outline(box, theme.mix(colour, theme.BAR, 0.4), 22, 1.5)
            ui.text(box.inset(16, 0), words, colour=colour, align="centre")
            ui.again(until - ui.now)

    def _present(self) -> None:
        surface = display.surface()
        if surface.size != self._size:
            self._size = surface.size
            self.ui.repaint_all()
        if patches := self.ui.present(surface):
            display.show(patches)
        if self.ui.cursor != self._cursor:
            self._cursor = self.ui.cursor
            with suppress(pygame.error):  # not every video driver has cursors
                pygame.mouse.set_cursor(self._cursor)
