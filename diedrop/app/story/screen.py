"""The base of a story game's screen: adjusting, ending, and exporting the story."""

from collections.abc import Hashable
from typing import Any, ClassVar, cast

from diedrop.app.game.screen import GameScreen
from diedrop.app.kit import Box, Column, dialogs, theme, toolbar
from diedrop.app.window import App
from diedrop.games.log import Entry, Log, Note
from diedrop.games.rolls import Rolled, landing_of
from diedrop.games.rules import Event, Setup, State
from diedrop.games.stories import EndGame, StoryGame
from diedrop.table import Table


class StoryScreen(GameScreen[Setup, State, Event]):
    """A game fills in `draw_table` and `adjust`."""

    game: ClassVar[StoryGame[Any]]
    can_host = True

    def __init__(self, app: App, log: Log[Setup, State, Event], name: str, table: Table | None = None) -> None:
        super().__init__(app, log, table)
        self.title, self.name = self.game.title, name
        self._revised: tuple[Hashable, Entry[Event | Note]] | None = None  # a subject, and its latest entry

    def draw_table(self, box: Box) -> None:
        raise NotImplementedError

    def adjust(self) -> None:
        raise NotImplementedError

    def end(self, epilogue: str) -> None:
        self.play(cast(Event, EndGame(epilogue)))

    def revise(self, move: Event, subject: Hashable) -> None:
        """Play a move that sets something. Those in a row with one subject make one entry, or none if they cancel."""
        log = self.log
        if self.link:  # someone else may have moved in between
            self.play(move)
            return
        if self._revised and self._revised[0] == subject and log.entries and log.entries[-1] is self._revised[1]:
            earlier = log.state_at(log.position - 1)
            cancelled = self.rules.apply(earlier, move) == earlier
            self.undo()
            if cancelled:
                return
        self.play(move)
        self._revised = subject, self.log.entries[-1]

    def draw_game(self, box: Box) -> None:
        ui, playing = self.ui, self.live and self.allowed.adjustments and not self.rules.over(self.state)
        toolbar(ui, "Adjust…", self.adjust if playing else None, tip="Put anything right; it is logged")
        toolbar(ui, "Export story…", self.export, tip="Save the game so far as Markdown")
        toolbar(ui, "End game…", self._ask_to_end if playing else None)
        self.draw_table(box)

    def lay_latest_roll(self) -> None:
        """The dice of a roll lie in the tray until something else happens."""
        event = self.log.entries[self.position - 1].event if self.position else None
        self.tray.lay(landing_of(event.dice) if isinstance(event, Rolled) else None)

    def draw_ending(self, column: Column) -> None:
        column.text("The end", theme.TITLE)
        column.text(f"{self.rules.status(self.state)}.", colour=theme.MUTED)
        column.text("Export the evening as a story, with your notes in it. To play on instead, undo the ending.")
        column.button("Export the story…", self.export, "primary")

    def draw_looking_back(self, column: Column) -> None:
        column.heading("Looking back")
        column.text(f"{self.rules.status(self.state)}.", colour=theme.MUTED)
        column.text("Step through the log to see how it went. Go back to now, or play on from this moment.")

    def _ask_to_end(self) -> None:
        dialogs.prompt(
            self.ui, "End the game", "How does it end? (You may leave this empty.)", self.end, ok="End it", lines=3
        )
