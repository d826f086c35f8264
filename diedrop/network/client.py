"""A guest's end of the network, on a thread of its own. Once it has been in, it gets back in by itself."""

import asyncio
import logging
import ssl
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import Any

from websockets import CloseCode, ConnectionClosed, WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from diedrop.errors import DiedropError
from diedrop.network import limits
from diedrop.network.invitation import Invitation, fingerprint
from diedrop.network.messages import NEWS, Answer, Hello, Update, Welcome, own_version, parsed

RETRY_SECONDS = (0.1, 2.0)  # at first, and at most
_QUIET = logging.Logger("diedrop.network.transport", logging.CRITICAL)
_LOST = "The connection to the host was lost."


def pinned(invitation: Invitation) -> connect:
    """A connection that goes no further than TLS with any other than the host that made the invitation."""

    class Pinned(ClientConnection):
        async def handshake(self, *arguments: Any, **options: Any) -> None:
            certificate = self.transport.get_extra_info("ssl_object").getpeercert(binary_form=True)
            if fingerprint(certificate) != invitation.pin:
                raise DiedropError(
                    f"the computer at {invitation.address} is not hosting the game that this invitation is for "
                    "(its certificate is another); ask the host for a new one"
                )
            await super().handshake(*arguments, **options)

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.minimum_version = ssl.TLSVersion.TLSv1_3
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE  # the pin takes the place of an authority
    return connect(
        f"wss://{invitation.address}/",
        ssl=tls,
        create_connection=Pinned,
        proxy=None,
        compression=None,
        user_agent_header=None,
        open_timeout=limits.SIGN_IN_SECONDS * 2,
        ping_interval=limits.STALL_SECONDS / 4,
        ping_timeout=limits.STALL_SECONDS,
        close_timeout=1,
        max_size=limits.HOST_MESSAGE_BYTES,
        logger=_QUIET,
    )


class Client:
    """`heard` gets the host's news. `lost` gets a cause and whether it is a refusal, and says whether to try again."""

    def __init__(
        self,
        invitation: Invitation,
        watching: bool,
        heard: Callable[[Welcome | Update], object],
        lost: Callable[[str, bool], bool],
    ) -> None:
        self._invitation, self._heard, self._lost = invitation, heard, lost
        self._hello = Hello(version=own_version(), secret=invitation.secret, watching=watching)
        self._connection: ClientConnection | None = None
        self._unanswered: deque[Future[None]] = deque()
        self._retry = RETRY_SECONDS[0]
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(lambda *_: None)
        self._task = self._loop.create_task(self._stay_connected())
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def request(self, text: str) -> Future[None]:
        """It never waits. The future ends with the host's answer, or with the connection."""
        answer: Future[None] = Future()

        async def send() -> None:
            if self._connection is None:
                answer.set_exception(DiedropError(_LOST))
                return
            self._unanswered.append(answer)
            with suppress(ConnectionClosed):
                await self._connection.send(text)

        try:
            self._loop.call_soon_threadsafe(lambda: self._loop.create_task(send()))
        except RuntimeError:  # the loop has closed
            answer.set_exception(DiedropError(_LOST))
        return answer

    def close(self, wait: bool) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._task.cancel)
        if wait:
            self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner, suppress(asyncio.CancelledError):
            runner.get_loop().run_until_complete(self._task)

    async def _stay_connected(self) -> None:
        while self._lost(*await self._one_connection()):
            await asyncio.sleep(self._retry)
            self._retry = min(self._retry * 1.5, RETRY_SECONDS[1])

    async def _one_connection(self) -> tuple[str, bool]:
        """Why it ended, and whether that was a refusal."""
        try:
            async with pinned(self._invitation) as connection:
                await connection.send(self._hello.model_dump_json())
                self._connection = connection
                while True:
                    received = await connection.recv()
                    try:
                        self._take(received)
                    except Exception as error:
                        return f"what the host sent cannot be used; have you both the same diedrop? ({error})", True
        except DiedropError as error:
            return str(error), True
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == CloseCode.POLICY_VIOLATION:
                return closed.rcvd.reason, True
            return (closed.rcvd and closed.rcvd.reason) or "the host has closed the connection", False
        except (OSError, EOFError, UnicodeError, WebSocketException):
            return (
                f"no diedrop host answers at {self._invitation.address}; "
                "check that it is hosting, and that you are on its network or VPN"
            ), False
        finally:
            self._connection = None
            while self._unanswered:
                self._unanswered.popleft().set_exception(DiedropError(_LOST))

    def _take(self, received: str | bytes) -> None:
        news = parsed(NEWS, received)
        self._retry = RETRY_SECONDS[0]
        if not isinstance(news, Answer):
            self._heard(news)
        elif news.refusal:
            self._unanswered.popleft().set_exception(DiedropError(news.refusal))
        else:
            self._unanswered.popleft().set_result(None)
