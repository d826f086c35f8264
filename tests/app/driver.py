"""Works the app as a person would, with no display and a clock of its own."""

import os

import pygame

from diedrop.app import display
from diedrop.app.launch import open_window
from diedrop.app.window import App

FRAME = 1 / 60
MODS = {"ctrl": pygame.KMOD_CTRL, "shift": pygame.KMOD_SHIFT, "alt": pygame.KMOD_ALT, "command": pygame.KMOD_META}
KEYS = {"enter": "return", "pageup": "page up", "pagedown": "page down"}


class Driver:
    """Points are in the kit's units, as `Box` and `TrayView.point` give them."""

    def __init__(self, size=(1200, 800), table_file=None):
        os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or a run could not be told to end
        open_window(size)
        self.app = App(table_file)
        self.app.chance.seed(1)
        self.ui = self.app.ui
        self.now = 0.0

    @property
    def screen(self):
        return self.app.screen

    def open(self, screen, *arguments, **options):
        """Push a screen, given by its name or its class, and return it."""
        if isinstance(screen, str):
            self.app.open(screen, *arguments, **options)
        else:
            self.app.push(screen(self.app, *arguments, **options))
        self.frame()
        return self.screen

    def frame(self, *events, seconds=FRAME):
        self.now += seconds
        pygame.event.clear()
        self.app.frame(list(events), self.now)

    def wait(self, seconds, step=0.1):
        for _ in range(max(round(seconds / step), 1)):
            self.frame(seconds=step)

    def settle(self, most=60, until=lambda: False):
        """Let background work, timers and dice finish, for at most that many seconds on the app's clock."""
        end = self.now + most
        while self.now < end and self.app.screens and not until():
            waiting = self.screen.timers and not self.ui.popups
            if not (waiting or self.app.background.busy() or self.ui.due <= self.now + FRAME):
                return
            self.app.background.wait()
            self.frame(seconds=0.25)

    @property
    def text(self):
        """All that is written on the screen, a line for each piece."""
        return "\n".join(self.ui.texts)

    @property
    def labels(self):
        """The controls that can be clicked or typed in."""
        return [each.label for each in self.ui.controls if each.click or each.typing]

    def find(self, label, nth=0):
        """A control by its label, or failing that by a part of it."""
        found = [each for each in self.ui.controls if each.label == label]
        found = [each for each in found if each.click or each.typing] or found
        found = found or [each for each in self.ui.controls if label in each.label]
        assert len(found) > nth, f"no {label!r} among {self.labels}"
        return found[nth]

    def click(self, label, nth=0):
        control = self.find(label, nth)
        assert control.click or control.press, f"{label!r} is greyed out"
        if control.visible.height < control.box.height - 0.01:
            self.ui.reveal(control)
            self.frame()
        self.click_at(self.find(label, nth).visible.centre)

    def choose(self, dropdown, option):
        self.click(dropdown)
        self.click(option)

    def fill(self, label, words, nth=0):
        """Replace what is in a field."""
        self.click(label, nth)
        self.key("ctrl+a")
        self.key("backspace")
        self.type(words)

    def type(self, words):
        self.frame(pygame.Event(pygame.TEXTINPUT, text=words))

    def key(self, keys):
        """Such as "space" or "ctrl+z"."""
        *held, name = keys.split("+")
        code, mod = pygame.key.key_code(KEYS.get(name, name)), sum(MODS[each] for each in held)
        self.frame(pygame.Event(pygame.KEYDOWN, key=code, mod=mod), pygame.Event(pygame.KEYUP, key=code, mod=mod))

    def mouse(self, kind, at, **more):
        return pygame.Event(kind, pos=(at[0] * self.ui.scale, at[1] * self.ui.scale), **more)

    def move(self, at, seconds=FRAME):
        self.frame(self.mouse(pygame.MOUSEMOTION, at), seconds=seconds)

    def press(self, at, button=1):
        self.frame(self.mouse(pygame.MOUSEBUTTONDOWN, at, button=button))

    def release(self, at, button=1, seconds=0):
        self.frame(self.mouse(pygame.MOUSEBUTTONUP, at, button=button), seconds=seconds)

    def click_at(self, at, button=1):
        self.now += 0.5  # not a double click
        self.frame(*(self.mouse(kind, at, button=button) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)))

    def drag(self, start, end, seconds=0.2, steps=6, hold=0):
        """Press, move at an even speed, wait for `hold` seconds and let go."""
        self.now += 0.5
        self.press(start)
        for step in range(1, steps + 1):
            self.move([a + (b - a) * step / steps for a, b in zip(start, end, strict=True)], seconds / steps)
        if hold:
            self.frame(seconds=hold)
        self.release(end)

    def wheel(self, at, turn):
        self.frame(self.mouse(pygame.MOUSEMOTION, at), pygame.Event(pygame.MOUSEWHEEL, precise_y=turn))

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.frame(pygame.Event(pygame.WINDOWSIZECHANGED))

    def close_window(self):
        self.frame(pygame.Event(pygame.QUIT))

    def screenshot(self, path=None):
        surface = display.surface().copy()
        if path:
            pygame.image.save(surface, path)
        return surface
