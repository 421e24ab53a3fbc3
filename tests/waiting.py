"""Waits for what other threads and processes do, and gives up as soon as it cannot be expected any more."""

import logging
import time

QUIET = 20
"""Seconds with no progress after which a wait fails. The longest step of any test takes two."""
SETTLED = 3
"""The same, once a thread has failed or nothing is left that could bring the outcome about."""
LONGEST = 300
"""Seconds after which a wait fails even though something keeps changing, such as a clock."""


class ThreadFailures(logging.Handler):
    """Keeps the exceptions that Kibitz's threads have logged during this test."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.errors = []

    def emit(self, record):
        if record.exc_info and record.name.startswith(("kibitz", "uvicorn")):
            self.errors.append(record.exc_info[1])


failures = ThreadFailures()


def until(condition, pause=lambda: time.sleep(0.02), progress=lambda: None, settled=lambda: "", shown=str):
    """Returns the condition's first true result, and calls `pause` between tries.

    A value that `progress` has not given before counts as progress. `settled` returns the reason why no more
    is to be expected, if there is one. `shown` returns what the failure's message should add.
    """
    seen, clock = set(), time.monotonic()
    now = moved = unsettled = 0
    while not (result := condition()):
        before, clock = clock, time.monotonic()
        now += min(1, clock - before)  # a longer stall, such as a garbage collection, stopped every thread
        error = next(reversed(failures.errors), None)
        if (mark := progress()) not in seen:
            seen.add(mark)
            moved = now
        reason = f"a thread raised {error!r}" if error else settled()
        if not reason:
            unsettled = now
        if now - max(moved, unsettled) > SETTLED or now - moved > QUIET or now > LONGEST:
            reason = reason or f"the last change was {now - moved:.0f} s ago"
            raise AssertionError(f"it never happened: {reason}. {shown()}") from error
        pause()
    return result
