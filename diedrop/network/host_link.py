"""The host's own screen as one of a hosted game's viewers."""

from typing import Any

from diedrop.games.referee import Referee
from diedrop.network.host import Host, Viewer
from diedrop.network.hosting import Hosting
from diedrop.network.link import Link
from diedrop.network.messages import RefereeRequest
from diedrop.network.server import Server


class HostLink(Link):
    hosts = True

    def __init__(self, referee: Referee[Any, Any, Any], hosting: Hosting) -> None:
        super().__init__()
        self.rules, self.table = referee.log.rules, referee.table
        self.host = Host(referee, hosting)
        self._server = Server(self.host)
        self.host.admit(Viewer(None, self._publish))

    @property
    def status(self) -> str:
        return self.host.fault or super().status

    def _ask(self, seat: int, request: RefereeRequest) -> None:
        self.host.do(seat, request)

    def close(self) -> None:
        self._server.close(wait=False)
