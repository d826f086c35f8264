"""Keeping a game's screen in step with a game that is played on several computers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from diedrop.app.kit import Box, theme
from diedrop.games.log import Note
from diedrop.games.referee import common_start
from diedrop.network.link import Change, Link
from diedrop.wording import listing

if TYPE_CHECKING:
    from diedrop.app.game.screen import GameScreen

HURRY, SKIP = 3, 10  # with this many changes still to show, pauses are cut short; with that many, all are passed over


class ChangeQueue:
    """Shows each change in turn, as soon as the screen has finished with the last."""

    def __init__(self, screen: GameScreen[Any, Any, Any], link: Link) -> None:
        self.screen, self.link = screen, link
        self.out_of_step = False  # a move was refused, so it has to be asked for again
        self._status = ""
        link.wake = lambda: screen.app.background.post(self._step)

    def draw_status(self, box: Box) -> Box:
        """A line above the game. Gives the room that is left."""
        ui, link = self.screen.ui, self.link
        if not self.screen.tray.rolling:  # or it would tell how the dice are going to land
            self._status = link.status
        line, rest = box.moved(0, -6).cut_top(22, 6)
        names = link.rules.seating.names(link.shown.view.state)
        here = [names[seat] for seat in link.shown.view.people]
        role = f"You play {listing(here)}." if here else "You are watching."
        left, right = line.inset(4, 0).cut_left(min(ui.text_width(role, theme.SMALL), line.width / 2), 12)
        ui.text(left, role, theme.SMALL, theme.MUTED)
        ui.text(right, self._status, theme.SMALL, theme.ACCENT)
        if self._due():
            link.wake()
        return Box(rest.x, rest.y, rest.width, box.bottom - rest.y)

    def _due(self) -> bool:
        screen, coming = self.screen, self.link.coming
        if not (screen.live and screen.app.screens[-1:] == [screen]):
            return False
        return self.out_of_step or len(coming) >= (HURRY if screen.holding else 1)

    def _step(self) -> None:
        screen, link = self.screen, self.link
        while link.refusals:
            screen.app.toast(link.refusals.popleft(), theme.BAD)
            self.out_of_step = True
        if not self._due():
            return
        if self.out_of_step or len(link.coming) >= SKIP:
            self.out_of_step = False
            link.take(link.latest)
            screen.refresh()
        else:
            self._show(link.coming[0])

    def _show(self, change: Change) -> None:
        screen, old, new = self.screen, self.screen.log, change.view
        if change.thrown:
            screen.watch_throw(change.thrown)
        self.link.take(change)
        if change.thrown:
            return
        # The end of a game shows its secrets, so the entries before it may be others than they were.
        went_on = common_start(old.entries, new.entries) == old.position or screen.rules.over(new.state)
        if new.setup is not old.setup:  # a guest has brought a character
            screen.title = screen.rules.title(new.setup)
        if not went_on or new.position < old.position or new.setup is not old.setup:
            screen.refresh()
        elif not all(isinstance(entry.event, Note) for entry in new.entries[old.position :]):
            screen.moved()
        elif (old.people, old.asked, old.to_throw) != (new.people, new.asked, new.to_throw):
            screen.refresh()
        else:
            screen.log = new  # a note, or someone has come or gone: dice that are in hand stay there
