"""Serves an ASGI application over HTTPS, on a thread of its own.

Uvicorn speaks HTTP. Its own accept loop cannot refuse a connection or time a slow request out, so this
one does.
"""

import asyncio
import logging
import socket
import ssl
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from starlette.types import ASGIApp
from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from kibitz.web import limits


class _TimedProtocol(H11Protocol):
    """Cuts off a connection that takes too long over a request, however it trickles."""

    _cut_off: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._restart_timer()

    def on_response_complete(self) -> None:
        self._restart_timer()
        super().on_response_complete()

    def _restart_timer(self) -> None:
        if self._cut_off:
            self._cut_off.cancel()
        self._cut_off = self.loop.call_later(limits.REQUEST_SECONDS, self.transport.abort)


class Listener:
    """The HTTPS server, on a thread of its own.

    Takes over a listening socket. Any thread may use `call` and `close`.
    """

    def __init__(self, app: ASGIApp, listening: socket.socket, tls: ssl.SSLContext) -> None:
        self._listening, self._tls = listening, tls
        self._config = Config(
            app,
            http=_TimedProtocol,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,  # each path holds a secret
            proxy_headers=False,
            timeout_keep_alive=int(limits.REQUEST_SECONDS),
            h11_max_incomplete_event_size=limits.HEADER_BYTES,
        )
        self._state = ServerState()
        self._handshakes: set[asyncio.Task[None]] = set()
        self._loop = asyncio.SelectorEventLoop()
        self._closed = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="sharing", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def call(self, action: Callable[[], object]) -> None:
        """Runs something on the server's thread, unless that has ended."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(action)

    def close(self) -> None:
        """Returns once the port and every connection are closed."""
        self.call(self._closed.set)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner, self._listening:
            runner.run(self._serve())

    async def _serve(self) -> None:
        accepting = asyncio.create_task(self._accept())
        await self._closed.wait()
        accepting.cancel()
        for connection in list(self._state.connections):
            connection.transport.abort()
        if self._state.tasks:  # they see the disconnection and end; any that is left is cancelled
            await asyncio.wait(self._state.tasks, timeout=1)

    async def _accept(self) -> None:
        self._listening.setblocking(False)
        peers: dict[socket.socket, str] = {}
        while True:
            try:
                connection, (peer, _port) = await self._loop.sock_accept(self._listening)
            except OSError as error:
                logging.getLogger(__name__).warning("cannot accept a connection: %s", error)
                await asyncio.sleep(1)
                continue
            peers = {other: address for other, address in peers.items() if other.fileno() >= 0}
            if (
                len(peers) >= limits.CONNECTIONS
                or Counter(peers.values())[peer] >= limits.CONNECTIONS_PER_ADDRESS
            ):
                connection.close()
                continue
            peers[connection] = peer
            # Headers and body are two writes, and the second would wait 40 ms for the first's ACK.
            with suppress(OSError):
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._handshakes.add(handshake := asyncio.create_task(self._shake_hands(connection)))
            handshake.add_done_callback(self._handshakes.discard)

    async def _shake_hands(self, connection: socket.socket) -> None:
        # A browser breaks its first handshake off, to show its warning.
        with suppress(OSError):
            await self._loop.connect_accepted_socket(
                lambda: _TimedProtocol(self._config, self._state, {}, self._loop),
                connection,
                ssl=self._tls,
                ssl_handshake_timeout=limits.HANDSHAKE_SECONDS,
                ssl_shutdown_timeout=1,
            )
