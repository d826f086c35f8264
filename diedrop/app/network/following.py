"""Keeping a game's screen in step with a game that is played on several computers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from diedrop.app.kit import theme
from diedrop.games.log import Note
from diedrop.games.referee import alike
from diedrop.network.link import Change, Link

if TYPE_CHECKING:
    from diedrop.app.game.screen import GameScreen

HURRY, SKIP = 3, 10  # with this many changes still to show, pauses are cut short; with that many, all are passed over


class Follower:
    """Shows each change in turn, as soon as the screen has finished with the last."""

    def __init__(self, screen: GameScreen[Any, Any, Any], link: Link) -> None:
        self.screen, self.link = screen, link
        self.throw_failed = False
        link.wake = lambda: screen.app.background.post(self._step)

    def draw_status(self) -> None:
        """In what the buttons have left of the title bar."""
        ui, words = self.screen.ui, self.link.status
        box = ui.toolbar.inset(14, 0)
        ui.area(box, "Network status", tip=words if ui.text_width(words) > box.width else "")
        ui.text(box, words, colour=theme.ACCENT, align="right")
        if self._due():
            self.link.wake()

    def _due(self) -> bool:
        screen, coming = self.screen, self.link.coming
        if not (screen.live and screen.app.screens[-1:] == [screen]):
            return False
        return self.throw_failed or len(coming) >= (HURRY if screen.pausing else 1)

    def _step(self) -> None:
        screen, link = self.screen, self.link
        while link.refusals:
            screen.app.toast(link.refusals.popleft(), theme.BAD)
        if not self._due():
            return
        if self.throw_failed or len(link.coming) >= SKIP:
            self.throw_failed = False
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
        went_on = alike(old.entries, new.entries) == old.position or screen.rules.over(new.state)
        if not went_on or new.position < old.position or new.setup is not old.setup:
            screen.title = screen.title_of(new.setup)
            screen.refresh()
        elif not all(isinstance(entry.event, Note) for entry in new.entries[old.position :]):
            screen.moved()
        elif (old.people, old.asked, old.to_throw) != (new.people, new.asked, new.to_throw):
            screen.refresh()
        else:
            screen.log = new  # a note, or someone has come or gone: dice that are in hand stay there
