"""A session is killed at random moments while it plays. Whatever it had shown must be in the file."""

import multiprocessing
import random
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from tests.session.games import setup_of

from kibitz.session.corrections import add
from kibitz.session.match import Match
from kibitz.session.session import Session
from kibitz.storage.records import Settings
from kibitz.storage.store import Store

KILLS = 200


def play_until_killed(path, game_id, screen):
    def show(snapshot):
        screen.send([entry.text for entry in snapshot.replay.entries])

    session = Session(path, show)
    session.resume(game_id).result()
    for number in range(1, 10**6):
        session.edit([add(f"Ann points {number % 7}"), add("deal")]).result()


@pytest.fixture
def on_disk():
    """Returns a folder on the disk, where syncs take long enough for kills to land in them."""
    with TemporaryDirectory() as folder:
        yield Path(folder)


def test_200_kills_lose_nothing_that_was_shown(on_disk):
    path, chance = on_disk / "games.sqlite", random.Random(6)
    forking = "forkserver" in multiprocessing.get_all_start_methods()
    processes = multiprocessing.get_context("forkserver" if forking else "spawn")
    if forking:  # each child runs the main script's imports again, unless the server has them
        processes.set_forkserver_preload([__name__, "pytest"])
    for kill in range(KILLS):
        if kill % 10 == 0:  # short games keep it quick
            with closing(Store(path)) as store:
                game_id = Match.begin(
                    store, setup_of(("Ann", "Ben"), "classic", "rule target 999999"), Settings()
                ).id
        watcher, screen = processes.Pipe(duplex=False)
        process = processes.Process(target=play_until_killed, args=(path, game_id, screen))
        process.start()
        screen.close()
        resumed, started = watcher.recv(), time.monotonic()
        shown = watcher.recv()
        assert len(shown) > len(resumed)
        time.sleep(chance.uniform(0, 2) * (time.monotonic() - started))  # anywhere in the next few commits
        process.kill()
        process.join()
        with watcher:
            try:
                while True:
                    shown = watcher.recv()
            except (EOFError, OSError):
                pass
        with closing(Store(path)) as store:
            stored = [entry.text for entry in Match.resume(store, game_id).replay.entries]
        assert stored[: len(shown)] == shown
        assert len(stored) - len(shown) in (0, 2)  # at most the one step that was committed and not yet shown
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
