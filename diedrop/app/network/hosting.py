"""The host's two dialogs: where to listen, and then the invitations, the seats and what guests may do."""

from dataclasses import replace
from functools import partial
from typing import Any

from diedrop.app.game.screen import GameScreen
from diedrop.app.kit import Column, button, dialogs, theme
from diedrop.errors import DiedropError
from diedrop.games.seating import ONLOOKER
from diedrop.network.addresses import joined, own_addresses, who_can_reach
from diedrop.network.host_link import HostLink
from diedrop.network.hosting import Hosting
from diedrop.network.messages import Holder

_HOLDERS: dict[Holder, str] = {"empty": "Waiting for a guest", "host": "Played at this screen"}
_BOTS: dict[Holder, str] = {"easy": "Easy bot", "hard": "Hard bot"}
_ALLOWED = {
    "undo": "Undo",
    "typed_rolls": "Type real rolls",
    "adjustments": "Adjust",
    "characters": "Bring their own character",
}


def open_hosting(screen: GameScreen[Any, Any, Any]) -> None:
    if isinstance(screen.link, HostLink):
        SeatsDialog(screen, screen.link)
    else:
        ListenDialog(screen)


class ListenDialog:
    def __init__(self, screen: GameScreen[Any, Any, Any]) -> None:
        self.screen, self.earlier = screen, Hosting.of(screen.referee.log.path)
        hosting = self.earlier or Hosting(holders=dict.fromkeys(screen.log.people[:1], "host"))
        self.addresses = {ip: f"{ip} ({name})" for ip, name in own_addresses().items()}
        self.addresses["0.0.0.0"] = "Every network"
        self.hosting, self.port = hosting, str(hosting.port)
        self.moved = bool(hosting.listen) and hosting.listen not in self.addresses
        if hosting.listen not in self.addresses:
            hosting.listen = next(iter(self.addresses))
        title = "Host this game again" if self.earlier else "Host this game"
        self.dialog = dialogs.Dialog(screen.ui, title, self._draw, {"Start hosting": self._start}, width=600)

    def _draw(self, column: Column) -> None:
        hosting = self.hosting
        if self.moved:
            column.text("This computer's address has changed, so send the invitations again.")
        elif self.earlier:
            column.text("With the same address and port, the invitations that you sent still work.")
        address, port = column.split(3, 1)
        address.dropdown("Listen on", self.addresses, hosting.listen, partial(setattr, hosting, "listen"))
        port.field("Port", self.port, partial(setattr, self, "port"))
        column.text(f"{who_can_reach(hosting.listen)} Only those with an invitation get in.", colour=theme.ACCENT)
        label = "If you forward the port: your router's public address"
        column.field(label, hosting.address, partial(setattr, hosting, "address"), hint="Leave this empty otherwise")

    def _start(self) -> None:
        port = self.port.strip()
        if not (port.isdecimal() and len(port) < 6 and int(port) < 2**16):
            raise DiedropError("A port is a number up to 65535. With 0, a free one is taken.")
        self.hosting.port, self.hosting.address = int(port), self.hosting.address.strip()
        link = HostLink(self.screen.referee, self.hosting)
        self.screen.follow(link)
        SeatsDialog(self.screen, link)


class SeatsDialog:
    """It never shows an invitation, as the screen may be shared."""

    def __init__(self, screen: GameScreen[Any, Any, Any], link: HostLink) -> None:
        self.screen, self.link, self.host = screen, link, link.host
        self.dialog = dialogs.Dialog(screen.ui, "Hosting", self._draw, cancel="Done", width=760)

    def _draw(self, column: Column) -> None:
        hosting, change = self.host.hosting, self.link.latest
        column.note(f"Listening on {joined(hosting.listen, hosting.port)}. {who_can_reach(hosting.listen)}")
        names = self.link.rules.seating.names(change.view.state)
        for seat, (name, holder) in enumerate(zip(names, change.room.holders, strict=True)):
            if holder == "guest":
                self._say(self._draw_row(column, seat, name), "Connected", theme.GOOD)
            elif holder != "bot":
                holders = _HOLDERS | _BOTS if self.host.is_a_fight else _HOLDERS
                self._draw_row(column, seat, name).dropdown("", holders, holder, partial(self.host.give, seat))
        self._say(self._draw_row(column, ONLOOKER, "Onlookers"), f"{change.room.onlookers} watching", theme.MUTED)
        column.rule()
        column.label("Guests may")
        offered = [name for name in _ALLOWED if name != "characters" or self.host.is_a_fight]
        for name, place in zip(offered, column.split(0.6, 1, 0.7, 1.6), strict=False):
            place.toggle(_ALLOWED[name], getattr(hosting.allowed, name), partial(self._allow, name))
        column.rule()
        stop, words = column.split(1, 3.4, gap=14)
        stop.button("Stop hosting", partial(self.dialog.answer, self._stop), "danger")
        self._say(words, "The game stays saved. Host it again, and your guests go on where they were.", theme.MUTED)

    def _draw_row(self, column: Column, seat: int, name: str) -> Column:
        """Gives the place for who holds the seat."""
        ui = column.ui
        who, holder, copy, withdraw = column.take(theme.ROW).columns(1.2, 1.5, 1.1, 0.8)
        ui.text(who, name, theme.STRONG)
        button(ui, copy, "Copy invitation", partial(self._copy, seat, name), name=f"Copy invitation for {name}")
        tip = "Send away whoever has this invitation, and make a new one"
        button(ui, withdraw, "Withdraw", partial(self._withdraw, seat, name), "quiet", tip, f"Withdraw {name}")
        return Column(ui, holder)

    def _say(self, place: Column, words: str, colour: theme.Colour) -> None:
        place.ui.text(place.take(theme.ROW).inset(12, 0), words, theme.BODY if len(words) < 30 else theme.SMALL, colour)

    def _copy(self, seat: int, name: str) -> None:
        self.screen.app.copy(
            str(self.host.invitation(seat)), f"The invitation for {name} is copied. Send it in private."
        )

    def _withdraw(self, seat: int, name: str) -> None:
        words = f"Whoever has the invitation for {name} is sent away, and you can copy a new one."
        dialogs.ask(
            self.screen.ui, "Withdraw this invitation?", words, {"Withdraw it": partial(self.host.withdraw, seat)}
        )

    def _allow(self, name: str, allowed: bool) -> None:
        self.host.allow(replace(self.host.hosting.allowed, **{name: allowed}))

    def _stop(self) -> None:
        self.screen.unfollow()
        self.screen.refresh()
