"""The base of a game's screen: its view of the log, the tray, looking back, and what it sends the referee."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic

from diedrop.app.game.log_panel import LogPanel
from diedrop.app.game.typed import type_faces
from diedrop.app.kit import Box, button, dialogs, fixed_panel, save_file, theme, toolbar
from diedrop.app.network.change_queue import ChangeQueue
from diedrop.app.tray.looks import IVORY, Look
from diedrop.app.tray.view import TrayView
from diedrop.app.window import App, Screen
from diedrop.errors import DiedropError
from diedrop.files import atomic_write
from diedrop.files.folders import file_stem
from diedrop.games.export import document
from diedrop.games.legal import need
from diedrop.games.log import Log
from diedrop.games.permissions import EVERYTHING, Allowed
from diedrop.games.referee import LogView, Referee, Throw
from diedrop.games.rolls import Roll, Rolled, dice_words
from diedrop.games.rules import Event, Setup, State
from diedrop.games.saves import hosting_file
from diedrop.games.seating import HOST
from diedrop.network.link import Link, Thrown
from diedrop.physics import Flight, Hand
from diedrop.table import Table


class GameScreen(Screen, Generic[Setup, State, Event]):
    """A game fills in `draw_game` and `changed`, and reads the game from `state`.

    `log` and `state` hold only what this screen may see, and stay as they are while dice are in the air.
    """

    can_host = False  # whether `network` knows to keep this game's paths to itself
    name = ""  # of the file that its story is exported to, if not its title

    def __init__(
        self,
        app: App,
        log: Log[Setup, State, Event],
        table: Table | None = None,
        bot: Callable[[State, int], Event | Hand] | None = None,
    ) -> None:
        super().__init__(app)
        self.rules = log.rules
        self.title = log.rules.title(log.setup)
        self.tray = TrayView(self, table=table)
        self.tray.thrower = self.send_throw
        self.referee = Referee(log, self.tray.table, bot, app.chance.getrandbits(63))
        self.link: Link | None = None  # once the game is played on several computers
        self._changes: ChangeQueue | None = None
        self._was_shown = False
        self.log: LogView[Setup, State, Event] = self.referee.view(HOST)
        self._roll_landed: Callable[[object], object] | None = None
        self._thrown: Rolled | None = None  # the last roll that the referee threw
        self.viewing: int | None = None  # how many entries are on show, while looking back
        self.holding = False  # the last move is still on show, so one made elsewhere should wait
        self._log_panel = LogPanel(self.ui, self.entry_colour)

    @property
    def state(self) -> State:
        return self.log.state_at(self.position)

    @property
    def position(self) -> int:
        """How many of the log's entries led to `state`."""
        return self.log.position if self.viewing is None else self.viewing

    @property
    def before(self) -> State:
        """The game before the last entry on show."""
        return self.log.state_at(max(self.position - 1, 0))

    @property
    def live(self) -> bool:
        """Whether a move may be made: not while looking back, nor while dice are in the air."""
        return self.viewing is None and not self.tray.rolling

    @property
    def to_referee(self) -> Referee[Setup, State, Event] | Link:
        """Where moves go and views come from."""
        return self.link or self.referee

    @property
    def allowed(self) -> Allowed:
        return self.link.allowed if self.link else EVERYTHING

    def plays_here(self, seat: int) -> bool:
        return not self.link or seat in self.log.people

    def follow(self, link: Link) -> None:
        """From now on, reach the referee through this link, and show what others do as well."""
        self.link, self._changes = link, ChangeQueue(self, link)
        self.tray.set(self.tray.grid, link.table)
        self.refresh()

    def watch_throw(self, thrown: Thrown, look: Look = IVORY) -> None:
        """Show the dice that someone elsewhere has thrown."""
        hand, landed = Hand(len(thrown.dice), thrown.dice), self._roll_landed
        self.tray.replay(hand, thrown.flight, look, landed or (lambda _: self.moved()), afresh=not self.rules.throws)

    def unfollow(self) -> None:
        if self.link:
            self.link.wake = lambda: None
            self.link.close()
        self.link = self._changes = None

    def closed(self) -> None:
        self.unfollow()

    def draw_game(self, box: Box) -> None:
        raise NotImplementedError

    def changed(self) -> None:
        """`state` is new, and any throw or timer has been called off. Lay out the tray and ask for what is next."""

    def entry_colour(self, index: int) -> theme.Colour | None:
        """The colour of the player whose entry this is, for the log's margin."""
        return None

    def shown(self) -> None:
        self.refresh()
        if self.can_host and not (self._was_shown or self.link or self.rules.over(self.state)):
            hosted = self.referee.log.path and hosting_file(self.referee.log.path).exists()
            if hosted or any(getattr(screen, "leads_to_hosting", False) for screen in self.app.screens):
                self._open_hosting()
        self._was_shown = True

    def moved(self) -> None:
        """A move has just been made."""
        self.refresh()

    def refresh(self) -> None:
        self.catch_up()
        self.changed()

    def catch_up(self) -> None:
        self.tray.cancel()
        self.timers.clear()
        self._roll_landed = None
        self.log = self.to_referee.view(HOST)

    def leave(self, go: Callable[[], object]) -> None:
        if self.referee.log.save_fault:
            words = f"The latest moves are not saved: {self.referee.log.save_fault}"
            dialogs.ask(self.ui, "Leave this game?", words, {"Save elsewhere": self._save_as, "Leave anyway": go})
        elif self.link and self.link.strands_guests:
            words = "Your guests cannot play on until you open this game and host it again."
            dialogs.ask(self.ui, "Stop hosting?", words, {"Stop hosting": go})
        else:
            go()

    def play(self, *moves: Event) -> None:
        """Send moves to the referee, and show them. A roll that it threw itself is only shown."""
        if self.viewing is not None:
            raise DiedropError("This is an earlier moment. Go to the latest one to play on.")
        if self.tray.rolling:
            raise DiedropError("Wait for the dice to come to rest.")
        if unsent := [move for move in moves if move is not self._thrown]:
            self.to_referee.play(HOST, *unsent)
        if not (unsent and self.link):  # a link brings the move back, as it does anyone's
            self.moved()

    def undo(self) -> None:
        self.to_referee.undo(HOST)
        self.refresh()

    def redo(self) -> None:
        self.to_referee.redo(HOST)
        self.refresh()

    def look_back(self, position: int) -> None:
        """Look at the game after that many entries. Nothing is changed or saved."""
        self.viewing = max(position, 0) if position < self.log.position else None
        self._log_panel.reveal(self.position)
        self.refresh()

    def ask_roll(self, roll: Roll, done: Callable[[Rolled], object]) -> None:
        """Have a person throw into the empty tray. A die that leaves it is thrown again; the rest keep their faces."""

        def landed(_: object) -> None:
            now = self.to_referee.view(HOST)
            if now.position == self.log.position:
                self.app.toast(
                    f"{dice_words(len(now.to_throw))} left the tray: throw again. Any others keep their faces."
                )
                self.log = now
                ask(now.to_throw)
            elif isinstance(rolled := now.entries[-1].event, Rolled):
                self._thrown = rolled
                done(rolled)
            else:  # a note from elsewhere came in between
                self.refresh()

        def ask(dice: tuple[str, ...]) -> None:
            self._roll_landed = landed
            if self.log.asked or not self.link:
                self.tray.ask(dice, IVORY, landed, afresh=True)

        if self.viewing is None:
            ask(self.log.to_throw or roll.dice)

    def send_throw(self, hand: Hand, *first: Event) -> Flight:
        """The tray calls this on another thread, as the dice are let go."""
        try:
            return self.to_referee.throw(HOST, Throw.of(hand), *first)
        except DiedropError:
            if self._changes:
                self._changes.out_of_step = True
            raise

    def type_roll(self, roll: Roll, done: Callable[[Rolled], object], look: Look = IVORY) -> None:
        """Ask for the faces of real dice."""
        need(self.allowed.typed_rolls, "The host has not allowed typed rolls.")
        type_faces(self.ui, roll, done, look)

    def draw(self, box: Box) -> None:
        ui, log, may_undo = self.ui, self.log, self.live and self.allowed.undo
        toolbar(ui, "Redo", self.redo if may_undo and log.can_redo else None, tip="Ctrl+Y", key="ctrl+y,ctrl+shift+z")
        toolbar(ui, "Undo", self.undo if may_undo and log.entries else None, tip="Ctrl+Z", key="ctrl+z")
        toolbar(ui, "Note", self._write_note if self.live else None, tip="Add your own words to the log")
        if self.can_host and not self.link:
            toolbar(ui, "Host…", self._open_hosting if self.live else None, tip="Play with friends on other computers")
        elif self.link and self.link.hosts:
            toolbar(ui, "Hosting…", self._open_hosting, "chosen", "Invitations, seats and what guests may do")
        if self.referee.log.save_fault:
            banner, box = box.cut_top(44)
            self._draw_save_fault(banner)
        self.draw_game(self._changes.draw_status(box) if self._changes else box)

    def log_panel(self, box: Box) -> None:
        """The log, with buttons to step through it. Clicking an entry looks back at that moment."""
        ui, end, now = self.ui, self.log.position, self.position
        column = fixed_panel(ui, box)
        steps, heading = column.take(28).cut_right(136)
        ui.text(heading, "Log" if self.viewing is None else f"{now} of {end}", theme.HEADING)
        moves = {"Start": ("«", 0), "Step back": ("‹", now - 1), "Step on": ("›", now + 1), "Latest": ("»", end)}
        keys = ("ctrl+home", "pageup", "pagedown", "ctrl+end")
        for (name, (sign, to)), place, key in zip(moves.items(), steps.columns(1, 1, 1, 1, gap=4), keys, strict=True):
            action = partial(self.look_back, to) if 0 <= to <= end and to != now and not self.tray.rolling else None
            button(ui, place, sign, action, tip=f"{name} ({key.title()})", name=name)
            ui.key(key, action, f"Log: {name.lower()}")
        if self.viewing is not None:
            column.buttons({"Back to now": partial(self.look_back, end), "Play from here": self._rewind}, "Back to now")
        self._log_panel.draw(column, self.log.entries, self.viewing, None if self.tray.rolling else self.look_back)

    def _open_hosting(self) -> None:
        from diedrop.app.network.hosting import open_hosting  # TLS and the rest load only for those who host

        open_hosting(self)

    def _rewind(self) -> None:
        self.to_referee.undo(HOST, self.position)
        self.viewing = None
        self.refresh()

    def _write_note(self) -> None:
        def add(text: str) -> None:
            self.to_referee.note(HOST, text)
            self.log = self.to_referee.view(HOST)

        dialogs.prompt(self.ui, "Add a note", "Your words go in the log", add, ok="Add", lines=3)

    def export(self) -> None:
        def write(path: Path) -> None:
            assert self.rules.story
            atomic_write(path, document(self.rules.story(self.log)))
            self.app.toast(f"Wrote {path}")

        save_file(self.ui, "Export the story", write, f"{file_stem(self.name or self.title)}.md", (".md",))

    def _save_as(self) -> None:
        def save(path: Path) -> None:
            self.referee.save(path)
            self.app.toast(f"From now on this game is saved in {path.name}.")

        save_file(self.ui, "Save the game", save, f"{self.rules.name}.json", (".json",))

    def _draw_save_fault(self, box: Box) -> None:
        words = f"Not saved: {self.referee.log.save_fault}"
        self.ui.fill(box, theme.mix(theme.PANEL, theme.BAD, 0.3), theme.RADIUS)
        right, left = box.inset(12, 4).cut_right(150)
        self.ui.area(left, "Save fault", tip=words)
        self.ui.text(left, words)
        button(self.ui, right, "Save elsewhere", self._save_as)
