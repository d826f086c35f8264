"""One seat of a game that is hosted elsewhere."""

from __future__ import annotations

from concurrent.futures import Future
from dataclasses import replace
from threading import Event
from typing import Any

from pydantic_core import to_json

from diedrop.errors import DiedropError
from diedrop.games.catalogue import GAMES
from diedrop.games.duel import Seat
from diedrop.games.legal import among, need
from diedrop.games.log import Entry
from diedrop.games.permissions import Allowed, Permissions
from diedrop.games.seating import ONLOOKER
from diedrop.network import fights, limits
from diedrop.network.client import Client
from diedrop.network.invitation import Invitation
from diedrop.network.link import Change, Link
from diedrop.network.messages import REQUESTS, RefereeRequest, Request, ThrowDice, Update, Welcome
from diedrop.network.updates import Receiver, to_wire
from diedrop.table import Table
from diedrop.wording import sentence

_JOINABLE = [game.name for game in GAMES.values() if game.story or game.name == "duel"]


class Guest(Link):
    """Making one waits until it is in, or raises the reason. The `seat` of each call is passed over: it has but one.

    Only `throw`, `bring` and `answered` wait for the host. A move that is plainly illegal is refused at once.
    """

    def __init__(self, invitation: Invitation, watching: bool = True) -> None:
        super().__init__()
        self.seat = ONLOOKER
        self.trouble = ""  # why it is not connected
        self.trying = True  # to get back in
        self._receiver: Receiver | None = None
        self._request: Future[None] | None = None
        self._kept_here: list[Entry[Any]] = []
        self._first_news = Event()
        self._client = Client(invitation, watching, self._heard, self._lost)
        self._first_news.wait(limits.STALL_SECONDS * 3)
        if not hasattr(self, "latest"):
            self.close(wait=True)
            raise DiedropError(self.trouble or "the host has sent nothing")

    @property
    def allowed(self) -> Allowed:
        return Allowed(characters=False) if self.seat == ONLOOKER else self.latest.room.allowed

    @property
    def status(self) -> str:
        if self.trouble and not self.rules.over(self.latest.view.state):
            return "The host cannot be reached. Trying again…" if self.trying else sentence(self.trouble)
        return super().status

    def bring(self, seat: Seat) -> None:
        """Take one's own character into the fight."""
        self._send(fights.bringing(seat), limits.CHARACTER_BYTES).result()
        self.brought[self.seat] = seat

    def play(self, seat: int, *moves: Any) -> None:
        if all(map(self.rules.irreversible, moves)):
            self._keep_here(moves)
            return
        need(self.seat != ONLOOKER, "an onlooker only watches")
        Permissions(self.rules, self.allowed).check_moves(self.latest.view.state, self.seat, moves)
        super().play(seat, *moves)

    def answered(self) -> None:
        """Wait for the host's answer to the last request, and raise its refusal."""
        if self._request:
            self._request.result()

    def close(self, wait: bool = False) -> None:
        self._client.close(wait)

    def _send(self, request: Request, most: int = limits.MESSAGE_BYTES) -> Future[None]:
        need(not self.trouble, "Not connected to the host.")
        need(not self._request or self._request.done(), "The host has yet to answer your last move.")
        text = to_json(to_wire(REQUESTS, request, {})).decode()
        need(len(text.encode()) <= most, f"that is more than the {most // 2**10:,} KB that a host takes")
        self._request = self._client.request(text)
        return self._request

    def _ask(self, seat: int, request: RefereeRequest) -> None:
        def answered(answer: Future[None]) -> None:
            if error := answer.exception():
                self.refusals.append(str(error))
                self.wake()

        if isinstance(request, ThrowDice):
            self._send(request).result()
        else:
            self._send(request).add_done_callback(answered)

    def _keep_here(self, moves: tuple[Any, ...]) -> None:
        """A character's growth is in a file on this computer, so it goes in this computer's copy of the log alone."""
        state = self.latest.view.state
        entries = [Entry(move, tuple(self.rules.tell(state, move, state))) for move in moves]
        self._kept_here += entries
        self._publish(_with_entries(replace(self.latest, thrown=None), entries))

    def _heard(self, news: Welcome | Update) -> None:
        if isinstance(news, Welcome):
            self.seat, self.rules = news.seat, GAMES[among(news.game, _JOINABLE, "game to join")].rules
            self.table = Table.from_data(news.table)
            self._receiver = self._receiver or Receiver(self.rules, self.seat)
        elif self._receiver:
            change, self.trouble = self._receiver.change(news), ""
            self._publish(_with_entries(change, self._kept_here) if self.rules.over(change.view.state) else change)
            self._first_news.set()

    def _lost(self, cause: str, refused: bool) -> bool:
        self.trying = not refused and hasattr(self, "latest") and not self.rules.over(self.latest.view.state)
        self.trouble = cause
        self._first_news.set()
        self.wake()
        return self.trying


def _with_entries(change: Change, entries: list[Entry[Any]]) -> Change:
    view = change.view
    view = replace(view, entries=view.entries + entries, states=view.states + [view.state] * len(entries))
    return replace(change, view=view, own=dict.fromkeys(change.own, view))
