"""The host's end of the network: WebSockets over TLS, on a thread of its own, with every limit on a connection."""

import asyncio
import logging
import socket
from collections import defaultdict
from contextlib import suppress
from threading import Event, Thread
from typing import Any

from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.server import ServerConnection, serve

from diedrop.errors import DiedropError
from diedrop.files import shown
from diedrop.games.legal import need
from diedrop.network import limits
from diedrop.network.addresses import default_address, host_and_port, joined, to_listen_on
from diedrop.network.host import Host, Viewer
from diedrop.network.link import Change
from diedrop.network.messages import HELLO, REQUESTS, Answer, Message, Welcome, own_version, parsed
from diedrop.network.updates import Sender

LOG = logging.getLogger("diedrop.network")
QUIET = logging.Logger("diedrop.network.transport", logging.CRITICAL)  # it would print a traceback for each bad caller
_CLOSING = 2  # seconds


class _Listener(socket.socket):
    """Counts connections from the moment that they are accepted, which is before TLS and the library know of them."""

    def __init__(self, listening: socket.socket) -> None:
        super().__init__(fileno=listening.detach())
        self._signing_in: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._signing_in = [*(each for each in self._signing_in if each.fileno() >= 0), connection]
        if len(self._signing_in) > limits.SIGNING_IN:
            # The oldest goes, not the newest, so that idle callers cannot keep a guest out.
            with suppress(OSError):
                self._signing_in.pop(0).shutdown(socket.SHUT_RDWR)
        return connection, address

    def signed_in(self, connection: ServerConnection) -> None:
        number = connection.transport.get_extra_info("socket").fileno()
        self._signing_in = [each for each in self._signing_in if each.fileno() != number]


class Server:
    """It listens from being made until it is closed, and starts and closes its host."""

    def __init__(self, host: Host) -> None:
        self.host, hosting = host, host.hosting
        self.saw_the_end: set[int] = set()  # seats whose guests are known to have received the end of the game
        address, tls = to_listen_on(hosting.listen or default_address()), hosting.tls()
        if hosting.address:
            host_and_port(hosting.address, 1)
        family = socket.AF_INET if address.version == 4 else socket.AF_INET6
        try:
            self._listener = _Listener(socket.create_server((str(address), hosting.port), family=family))
        except OSError as error:
            cause = str(error.strerror).split(" (while")[0].lower()
            raise DiedropError(f"cannot listen on {joined(str(address), hosting.port)}: {cause}") from error
        hosting.listen, hosting.port = str(address), self._listener.getsockname()[1]
        self._allowances: defaultdict[int, limits.Allowance] = defaultdict(limits.Allowance)
        self._stop, started = asyncio.Event(), Event()

        async def listen() -> None:
            self._loop = asyncio.get_running_loop()
            self._loop.set_exception_handler(lambda _, context: LOG.debug("%s", context))
            async with serve(
                self._attend,
                sock=self._listener,
                ssl=tls,
                origins=[None],  # no web page may call
                compression=None,
                server_header=None,
                open_timeout=limits.SIGN_IN_SECONDS,
                ping_interval=limits.STALL_SECONDS / 4,
                ping_timeout=limits.STALL_SECONDS,
                close_timeout=_CLOSING,
                max_size=limits.CHARACTER_BYTES,
                max_queue=2,
                logger=QUIET,
            ):
                started.set()
                await self._stop.wait()

        def run() -> None:
            # Windows's own loop would not accept through `_Listener`.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(listen())

        host.start()
        self._thread = Thread(target=run, daemon=True)
        self._thread.start()
        started.wait()

    def close(self, wait: bool = True) -> None:
        self.host.close()
        with suppress(RuntimeError):  # it is closed already
            self._loop.call_soon_threadsafe(self._stop.set)
        if wait:
            self._thread.join(limits.SIGN_IN_SECONDS * 2)

    async def _attend(self, connection: ServerConnection) -> None:
        outbox: asyncio.Queue[Message | Change | DiedropError] = asyncio.Queue()

        def post(item: Change | DiedropError) -> None:
            with suppress(RuntimeError):  # the server has closed
                self._loop.call_soon_threadsafe(outbox.put_nowait, item)

        viewer = None
        try:
            seat, watching = await self._sign_in(connection)
            if not self._allowances[seat].spend(limits.SIGN_IN_COST):
                await _close(connection, CloseCode.TRY_AGAIN_LATER, "this seat has connected too often; wait a moment")
                return
            viewer = Viewer(seat, post, lambda reason: post(DiedropError(reason)), watching)
            outbox.put_nowait(Welcome(game=self.host.rules.name, seat=seat, table=self.host.referee.table.to_data()))
            await asyncio.to_thread(self.host.admit, viewer)
            self._listener.signed_in(connection)
            async with asyncio.TaskGroup() as tasks:  # either ends only by raising, which ends the other
                tasks.create_task(self._send(connection, seat, outbox))
                tasks.create_task(self._receive(connection, seat, outbox))
        except* DiedropError as refusals:
            await _close(connection, CloseCode.POLICY_VIOLATION, str(refusals.exceptions[0]))
        except* TimeoutError:
            await _close(connection, CloseCode.TRY_AGAIN_LATER, "this connection stalled")
        except* ConnectionClosed:
            pass
        finally:
            if viewer:
                await asyncio.to_thread(self.host.leave, viewer)

    async def _sign_in(self, connection: ServerConnection) -> tuple[int, bool]:
        try:
            async with asyncio.timeout(limits.SIGN_IN_SECONDS):
                received = await connection.recv()
        except TimeoutError:
            raise DiedropError(f"a guest signs in within {limits.SIGN_IN_SECONDS:g} seconds") from None
        need(len(received) <= 1024, "that is not a diedrop sign-in")
        hello = parsed(HELLO, received)
        if hello.version != own_version():
            raise DiedropError(f"the host has diedrop {own_version()}; you need the same, not {shown(hello.version)}")
        if (seat := self.host.hosting.seat_of(hello.secret)) is None:
            raise DiedropError("the invitation's secret is wrong or has been withdrawn; ask the host for it again")
        return seat, hello.watching

    async def _send(
        self, connection: ServerConnection, seat: int, outbox: asyncio.Queue[Message | Change | DiedropError]
    ) -> None:
        sender = Sender(self.host.rules)
        while True:
            item = await outbox.get()
            if isinstance(item, DiedropError):
                raise item
            if outbox.qsize() > limits.BACKLOG:
                raise TimeoutError
            if isinstance(item, Message):
                message = item
            elif item.thrown:
                message = sender.update(item)  # quick, and someone is waiting to see the dice
            else:
                message = await asyncio.to_thread(sender.update, item)  # it may have pictures to scale
            async with asyncio.timeout(limits.STALL_SECONDS):
                await connection.send(message.model_dump_json())
            if isinstance(item, Change) and self.host.rules.over(item.view.state):
                await self._confirm_the_end(connection, seat)

    async def _confirm_the_end(self, connection: ServerConnection, seat: int) -> None:
        """By the answer to a ping, or by a proper goodbye. A connection that is cut may have lost what was sent."""
        try:
            await (await connection.ping())
        finally:
            if connection.close_code != CloseCode.ABNORMAL_CLOSURE:
                self.saw_the_end.add(seat)

    async def _receive(
        self, connection: ServerConnection, seat: int, outbox: asyncio.Queue[Message | Change | DiedropError]
    ) -> None:
        while True:
            received = await connection.recv()
            # A large message costs as much as the small ones that would fill it.
            cost = 1 + len(received) // limits.MESSAGE_BYTES
            need(self._allowances[seat].spend(cost), f"too many messages: the limit is {limits.RATE} a second")
            outbox.put_nowait(Answer(refusal=await asyncio.to_thread(self._refusal, seat, received)))

    def _refusal(self, seat: int, received: str | bytes) -> str:
        try:
            self.host.answer(seat, parsed(REQUESTS, received), len(received))
        except DiedropError as error:
            return str(error)[:500]
        except Exception:  # nothing that one guest sends may end the game for the others
            LOG.debug("a request failed", exc_info=True)
            return "the host could not make sense of that"
        return ""


async def _close(connection: ServerConnection, code: CloseCode, reason: str) -> None:
    """What is still arriving is thrown away: left unread, it would reset the connection and lose the reason."""

    async def discard() -> None:
        with suppress(ConnectionClosed):
            async for _ in connection:
                await asyncio.sleep(0)

    with suppress(TimeoutError):
        async with asyncio.timeout(_CLOSING):
            await asyncio.gather(connection.close(code, reason.encode()[:123].decode(errors="ignore")), discard())
    connection.transport.abort()
