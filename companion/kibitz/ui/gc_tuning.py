"""Keeps Python's garbage collector from stalling the screen during play.

A full collection stops every thread while it looks at every object that is not frozen. Left to itself it
starts in the middle of building a sheet, when the frame is already at its slowest.
"""

import gc

from kivy.clock import Clock

_USUAL = gc.get_threshold()
_IN_PLAY = 700, 10, 100
"""A full collection starts by itself only if no quiet frame has come for a long time."""
_DUE = 3
"""Collections of the younger generations, after which a full one is made. Soon, so that it is short."""
_CHECK_EVERY = 0.1


class _Collector:
    """Makes a full collection when one is due, in a frame in which nothing else is being built."""

    def __init__(self) -> None:
        self._counted = 0

    def check(self, _elapsed: float) -> None:
        count = gc.get_count()[2]
        if count >= _DUE and count == self._counted:
            gc.collect()
        self._counted = gc.get_count()[2]


_collector = _Collector()


def play_begins() -> None:
    """Freezes all that exists now, and moves full collections to quiet frames, until play ends."""
    gc.set_threshold(*_IN_PLAY)
    gc.freeze()
    Clock.schedule_interval(_collector.check, _CHECK_EVERY)


def play_ends() -> None:
    """Frees what was left alone, now that a pause does no harm."""
    Clock.unschedule(_collector.check)
    gc.set_threshold(*_USUAL)
    gc.unfreeze()
    gc.collect()
    gc.freeze()
