"""Serves an ASGI application over HTTPS, on a thread of its own.

Uvicorn speaks HTTP. It can neither refuse a connection nor time a slow request out, so the socket and the
event loop that it is given do.
"""

import asyncio
import socket
import ssl
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn import Config, Server

from kibitz.web import limits

_Address = tuple[str, int]


class _LimitedSocket(socket.socket):
    """A listening socket that closes a connection at once if there are too many."""

    def __init__(self, listening: socket.socket) -> None:
        super().__init__(fileno=listening.detach())
        self._peers: dict[socket.socket, str] = {}
        self._refusing = False

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._peers = {other: peer for other, peer in self._peers.items() if other.fileno() >= 0}
        if (
            self._refusing
            or len(self._peers) >= limits.CONNECTIONS
            or Counter(self._peers.values())[address[0]] >= limits.CONNECTIONS_PER_ADDRESS
        ):
            connection.close()
            raise ConnectionAbortedError  # asyncio takes it for a client that has gone, and listens on
        self._peers[connection] = address[0]
        # Headers and body are two writes, and the second would wait 40 ms for the first's ACK.
        with suppress(OSError):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection, address

    def cut_off_all(self) -> None:
        """Ends every connection, and takes no more."""
        self._refusing = True
        for connection in self._peers:
            with suppress(OSError):  # it is closed already
                connection.shutdown(socket.SHUT_RDWR)


class _TimedProtocol(asyncio.Protocol):
    """Passes a connection on, and cuts it off if it takes too long over a request, however it trickles."""

    def __init__(self, inner: asyncio.Protocol, connections: dict[_Address, "_TimedProtocol"]) -> None:
        self._inner, self._connections = inner, connections
        self._cut_off: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._address: _Address = transport.get_extra_info("peername")
        self._connections[self._address] = self
        self._inner.connection_made(transport)
        self.restart_timer()

    def restart_timer(self) -> None:
        if self._cut_off:
            self._cut_off.cancel()
        self._cut_off = asyncio.get_running_loop().call_later(limits.REQUEST_SECONDS, self._transport.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._cut_off:
            self._cut_off.cancel()
            self._connections.pop(self._address, None)
        self._inner.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._inner.data_received(data)

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()


class _TimedLoop(asyncio.SelectorEventLoop):
    """An event loop whose servers give each handshake and each request a time limit."""

    def __init__(self) -> None:
        super().__init__()
        self.connections: dict[_Address, _TimedProtocol] = {}

    async def create_server(self, protocol_factory: Any, *place: Any, **options: Any) -> Any:
        options.update(ssl_handshake_timeout=limits.HANDSHAKE_SECONDS, ssl_shutdown_timeout=1)
        return await super().create_server(
            lambda: _TimedProtocol(protocol_factory(), self.connections), *place, **options
        )


class Listener:
    """The HTTPS server, on a thread of its own.

    Takes over a listening socket. Any thread may use `call` and `close`.
    """

    def __init__(self, app: ASGIApp, listening: socket.socket, tls: ssl.SSLContext) -> None:
        self._app, self._listening = app, _LimitedSocket(listening)
        config = Config(
            self._answer,
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,  # each path holds a secret
            proxy_headers=False,
            server_header=False,
            ssl_context_factory=lambda _config, _default: tls,
            timeout_keep_alive=int(limits.REQUEST_SECONDS),
            timeout_graceful_shutdown=1,
            h11_max_incomplete_event_size=limits.HEADER_BYTES,
        )
        self._server, self._loop = Server(config), _TimedLoop()
        self._thread = threading.Thread(target=self._run, name="sharing", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def call(self, action: Callable[[], object]) -> None:
        """Runs something on the server's thread, unless that has ended."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(action)

    def close(self) -> None:
        """Returns once the port and every connection are closed."""
        self.call(self._stop)
        self._thread.join()

    def _stop(self) -> None:
        self._server.should_exit = True
        self._listening.cut_off_all()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner, self._listening:
            runner.run(self._server.serve([self._listening]))

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_and_time(message: Message) -> None:
            await send(message)
            last = message["type"] == "http.response.body" and not message.get("more_body")
            if last and (connection := self._loop.connections.get(scope["client"])):
                connection.restart_timer()

        await self._app(scope, receive, send_and_time)
