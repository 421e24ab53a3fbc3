"""The tests' own waits, on a clock that each pause moves on by a second."""

import logging
from types import SimpleNamespace

import pytest
from tests import waiting


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    clock.sleep = lambda _seconds: setattr(clock, "now", clock.now + 1)
    monkeypatch.setattr(waiting, "time", clock)
    return clock


def test_a_wait_lasts_while_there_is_progress_and_a_flicker_is_none(clock):
    assert waiting.until(lambda: clock.now == 100, progress=lambda: clock.now)
    with pytest.raises(AssertionError, match="the last change was 21 s ago"):
        waiting.until(lambda: False, progress=lambda: clock.now % 2)


def test_a_wait_ends_soon_after_the_film_does(clock):
    with pytest.raises(AssertionError, match="the film has ended"):
        waiting.until(lambda: False, settled=lambda: "the film has ended" * (clock.now > 10))
    assert clock.now == 11 + waiting.SETTLED


def test_a_wait_ends_soon_after_a_thread_has_raised_and_names_the_error(clock):
    logging.getLogger("kibitz.session").error("the session failed", exc_info=KeyError("Ann"))
    with pytest.raises(AssertionError, match=r"a thread raised KeyError\('Ann'\)"):
        waiting.until(lambda: False)
    assert clock.now == 1 + waiting.SETTLED


def test_a_stall_of_the_whole_process_ends_no_wait(clock):
    def stall():
        clock.now += 60

    assert waiting.until(lambda: clock.now == 120, stall, settled=lambda: "the film has ended")
