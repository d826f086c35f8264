"""The way in to a game with friends on other computers: join theirs, or set one up to host."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from diedrop.app.game.screen import GameScreen
from diedrop.app.kit import Box, Column, panel, theme
from diedrop.app.library import picker
from diedrop.app.window import App, Screen
from diedrop.errors import DiedropError
from diedrop.games.catalogue import GAMES, OTHER_GAMES
from diedrop.games.duel import Seat, Setup
from diedrop.games.log import Log
from diedrop.network.guest import Guest
from diedrop.network.invitation import Invitation
from diedrop.wording import sentence


class Friends(Screen):
    title = "Play with friends"
    leads_to_hosting = True
    help = ("friends",)

    def __init__(self, app: App, invitation: Invitation | None = None, own: Seat | None = None) -> None:
        super().__init__(app)
        self.pasted, self.own, self.fault = str(invitation or ""), own, ""
        if invitation:
            self.after(0, self._join)

    def draw(self, box: Box) -> None:
        join, host = box.centred(940, 370).columns(1, 1, gap=14)
        with panel(self.ui, join, "join") as column:
            self._draw_join(column)
        with panel(self.ui, host, "host") as column:
            self._draw_host(column)

    def _draw_join(self, column: Column) -> None:
        joining = self.working("join")
        join = None if joining or not self.pasted.strip() else self._join
        column.text("Join", theme.TITLE)
        label = "Paste the invitation that your host sent you"
        column.field(label, self.pasted, self._paste, hint="diedrop://…", enter=join, focus=True)
        column.label("In a fight, play")
        chosen = self.own.character.called if self.own else "The character that the host chose"
        column.button(f"{chosen}…", self._choose_character)
        column.space()
        column.button("Connecting…" if joining else "Join", join, "primary")
        column.note(self.fault, theme.BAD)

    def _draw_host(self, column: Column) -> None:
        column.text("Host", theme.TITLE)
        column.text("Set up a game with a seat for each friend. Then you get an invitation to send to each.")
        column.button("Host a fight", self._set_up_a_fight)
        for game in OTHER_GAMES:
            column.button(f"Host {game.title}", partial(self.app.open, game.name))
        column.button("Host a saved game", partial(self.app.open, "saves"))
        column.note("Your computer runs the game and throws the dice. Nothing listens until you start hosting.")

    def _set_up_a_fight(self) -> None:
        seats = Seat.of("shipped:soldier"), Seat.of("shipped:rogue")
        self.app.open("fight setup", Setup(seats=seats, table=self.app.table))

    def _paste(self, words: str) -> None:
        self.pasted, self.fault = words, ""

    def _choose_character(self) -> None:
        def take(path: Path | None) -> None:
            self.own = Seat.of(path) if path else None

        picker.choose(self.ui, "Bring a character", take, picker.fighters, {"Play the host's": partial(take, None)})

    def _join(self) -> None:
        self.fault = ""
        self.work(partial(self._connect, self.pasted, self.own), self._enter, "join")

    def _connect(self, pasted: str, own: Seat | None) -> Guest | None:
        """On another thread."""
        try:
            guest = Guest(Invitation.parse(pasted))
        except DiedropError as error:
            self.fault = sentence(str(error))
            return None
        try:
            if own and guest.rules.name == "duel":
                guest.bring(own)
        except DiedropError as error:
            guest.refusals.append(f"You play the host's character: {error}")
        if self not in self.app.screens:
            guest.close()
        return guest

    def _enter(self, guest: Guest | None) -> None:
        if guest is None:
            return
        guest.take(guest.latest)
        view, kind = guest.latest.view, resolve_name(GAMES[guest.rules.name].screen("screen"))
        screen: GameScreen[Any, Any, Any] = kind(self.app, Log(guest.rules, view.setup))
        screen.follow(guest)
        self.app.push(screen)
        guest.wake()
