"""The end of a fight: who won, how each did, and what to play next."""

from collections.abc import Callable
from functools import partial

from diedrop.app.fight.growth import GrowthScreen
from diedrop.app.fight.starters import random_opponent
from diedrop.app.fight.tray_contents import FightView
from diedrop.app.kit import Box, Column, theme
from diedrop.app.tray.looks import OWNERS
from diedrop.app.window import App
from diedrop.games.duel import Fire, Grown, Seat, receipts, status
from diedrop.library.parties import follow_growth
from diedrop.network.link import Link


class EndingPanel:
    def __init__(self, app: App, log: FightView, play: Callable[[Grown], object], link: Link | None = None) -> None:
        self.linked = link is not None  # a next fight would leave the other computers behind
        self.app, self.log, self.fight, self.play = app, log, log.state, play
        self.grown = {entry.event.fighter: entry.event for entry in log.entries if isinstance(entry.event, Grown)}
        # A character that was brought to another's fight grows in its own file, which only this computer knows.
        newer = (link.brought if link else {}) | {index: grown.seat for index, grown in self.grown.items()}
        self.seats = [newer.get(index, seat) for index, seat in enumerate(self.fight.setup.seats)]  # for the next fight
        self.blows: list[list[int]] = [[] for _ in self.seats]  # the damage of each fighter's attacks
        for position, entry in enumerate(log.entries):
            if isinstance(entry.event, Fire) and entry.event.result:
                result = entry.event.result
                self.blows[log.state_at(position).actor].append(
                    result.damage + sum(each.damage for each in result.shares)
                )

    @property
    def colour(self) -> theme.Colour:
        return OWNERS[self.fight.winners[0]].tint if self.fight.winners else theme.TEXT

    @property
    def won(self) -> bool:
        return bool(set(self.log.people) & set(self.fight.winners))

    def draw(self, column: Column) -> None:
        names = self.fight.setup.names
        column.label(f"Round {self.fight.round} · The end")
        column.text(status(self.fight).removesuffix(f" in round {self.fight.round}"), theme.TITLE, self.colour)
        for seat in self.log.people:
            if seat in self.grown:
                column.note(f"{names[seat]} {self.grown[seat].lesson}.", theme.GOOD)
            else:
                tip = "Learn in combat, train or find a master; every third time, a level is offered too"
                column.button(f"Grow {names[seat]}", partial(self._grow, seat), "primary", tip)
        if not self.linked:
            self._offer_next(column)
        column.rule()
        for seat, blows in enumerate(self.blows):
            column.pair(names[seat], f"{sum(blows)} damage", OWNERS[seat].tint)
            hits = f"Attacks that hurt: {sum(map(bool, blows))} of {len(blows)}."
            column.note(f"{hits} Best blow: {max(blows)}." if any(blows) else hits)

    def _offer_next(self, column: Column) -> None:
        column.button("Rematch", partial(self._next, "quick fight", self.seats), tip="R", key="r")
        if self.log.people and any(seat.player != "person" and not seat.character.minion for seat in self.seats):
            column.button("Next opponent", self._next_opponent, tip="N", key="n")
        column.button("Change the set-up", partial(self._next, "fight setup", self.seats))

    def draw_banner(self, tray: Box) -> None:
        ui, winners = self.app.ui, self.fight.winners
        if not winners:
            words = "A draw"
        elif len(self.log.people) == 1:
            words = "Victory" if self.won else "Defeat"
        elif winners[1:]:
            words = f"Side {self.fight.setup.seats[winners[0]].side} wins"
        else:
            words = f"{self.fight.setup.names[winners[0]]} wins"
        style = theme.DISPLAY._replace(size=40)
        box = tray.cut_top(96)[0].centred(ui.text_width(words, style) + 64, 72)
        ui.fill(box, (*theme.BAR, 235), 16)
        ui.outline(box, self.colour, 16, 2)
        ui.text(box.inset(16, 0), words, style, self.colour, "centre")

    def _next(self, screen: str, seats: list[Seat]) -> None:
        setup = self.log.setup.but(seats=seats[: len(self.log.setup.seats)])  # reinforcements stay behind
        self.app.leave_for(screen, setup)

    def _next_opponent(self) -> None:
        """Each bot gets another character. After a win they play Hard."""
        seats = list(self.seats)
        for index, seat in enumerate(self.seats):
            if seat.player != "person" and not seat.character.minion:
                seats[index] = random_opponent(seats, "hard" if self.won else seat.player, self.app.chance).but(
                    side=seat.side
                )
        self._next("quick fight", seats)

    def _grow(self, seat: int) -> None:
        if self._grew_elsewhere(seat):
            self.app.screen.shown()
        else:
            done, too_late = partial(self._grown, seat), partial(self._grew_elsewhere, seat)
            self.app.push(GrowthScreen(self.app, self.seats[seat], done, too_late))

    def _grew_elsewhere(self, seat: int) -> bool:
        """Take over a growth that another window, or a copy of the save, has had from this fight."""
        if earlier := receipts.earlier_growth(self.log, seat):
            self.play(earlier)
            self.app.toast(f"{self.fight.setup.names[seat]} has grown from this fight already, in another window.")
        return earlier is not None

    def _grown(self, seat: int, grown: Seat, lesson: str) -> None:
        event = Grown(seat, lesson, grown)
        self.play(event)
        receipts.record_growth(self.log, event)
        follow_growth(self.seats[seat], grown)
