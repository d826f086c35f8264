"""Hosts and guests for tests. Everything listens on, and connects to, 127.0.0.1 alone."""

import asyncio
import json
import time
from contextlib import asynccontextmanager

from diedrop.games.referee import Referee
from diedrop.games.seating import HOST
from diedrop.lab.duel.bots import bot_move
from diedrop.network.client import pinned
from diedrop.network.guest import Guest
from diedrop.network.host import Host
from diedrop.network.hosting import Hosting
from diedrop.network.messages import Play, own_version
from diedrop.network.server import Server


class Loopback:
    def __init__(self, stack):
        self.stack = stack

    def host(self, log, hosting=None, **options):
        hosting = hosting or Hosting(listen="127.0.0.1", port=0)
        assert hosting.listen == "127.0.0.1"
        host = Host(Referee(log, bot=bot_move, seed=1), hosting, **options)
        host.server = Server(host)
        self.stack.callback(host.server.close)
        return host

    def join(self, invitation):
        assert invitation.host == "127.0.0.1"
        guest = Guest(invitation, watching=False)
        self.stack.callback(guest.close, wait=True)
        return guest


def host_plays(host, *moves):
    host.do(HOST, Play(moves=list(moves)))


def until(holds, seconds=30):
    end = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < end, "it never came to pass"
        time.sleep(0.005)
    return found


def cut_off(guest):
    """As a cable that is pulled: no goodbye."""
    if connection := guest._client._connection:
        connection.loop.call_soon_threadsafe(connection.transport.abort)


class Wire:
    """A guest written by hand, who may send anything and keeps all that they are sent."""

    def __init__(self, connection):
        self.connection, self.received = connection, []

    async def next(self):
        self.received.append(await asyncio.wait_for(self.connection.recv(), 30))
        return json.loads(self.received[-1])

    async def ask(self, message):
        """The refusal, or nothing."""
        await self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))
        while (news := await self.next())["kind"] != "answer":
            pass
        return news["refusal"]


@asynccontextmanager
async def wire(invitation, **hello):
    async with pinned(invitation) as connection:
        await connection.send(json.dumps({"version": own_version(), "secret": invitation.secret} | hello))
        line = Wire(connection)
        assert [(await line.next())["kind"] for _ in range(2)] == ["welcome", "update"]
        yield line
