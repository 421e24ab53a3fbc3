"""How much a browser may ask of the host."""

import time

DEVICES = 16
CONNECTIONS, CONNECTIONS_PER_ADDRESS = 128, 48
POLLS = 4
"""Requests of one device that may wait for a change."""
HANDSHAKE_SECONDS = 10.0
REQUEST_SECONDS = 30.0
"""From a connection's opening, or its last response, to the end of its next response."""
HEADER_BYTES = 8 << 10
JSON_BYTES = 4 << 10
FRAME_BYTES = 2 << 20
FRAME_SIDE = 1920
REQUEST_RATE, TAP_RATE, FRAME_RATE, JOIN_RATE = (50, 300), (10, 40), (15, 30), (1, 20)
"""How many a second, and how many in a burst."""


class TokenBucket:
    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._tokens, self._counted = float(burst), time.monotonic()

    def take(self) -> bool:
        """Spends a token, or returns False if there is none."""
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._counted) * self._rate)
        self._counted = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
