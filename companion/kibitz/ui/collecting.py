"""Keeps Python's garbage collector from stalling the screen during play.

A full collection stops every thread while it looks at every object that is not frozen.
"""

import gc

_USUAL = gc.get_threshold()
_IN_PLAY = 700, 10, 2
"""Full collections come sooner, so each has less to free."""


def play_begins() -> None:
    """Leaves all that exists now alone until play ends."""
    gc.set_threshold(*_IN_PLAY)
    gc.freeze()


def play_ends() -> None:
    """Frees what was left alone, now that a pause does no harm."""
    gc.set_threshold(*_USUAL)
    gc.unfreeze()
    gc.collect()
    gc.freeze()
