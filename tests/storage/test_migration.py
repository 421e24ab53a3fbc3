import multiprocessing
import os
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from kibitz.session.match import Match
from kibitz.storage import database, repair, schema
from kibitz.storage.profiles import Profile
from kibitz.storage.store import Store

KILLED = 9


def format_1_rows(path):
    queries = (
        "SELECT id, game, title, settings, started, updated, winner, finished, header FROM games",
        "SELECT game, seat, name, score, rounds_won, fouls FROM standings",
        "SELECT * FROM journal",
        "SELECT * FROM rounds",
        "SELECT * FROM preferences",
    )
    with closing(sqlite3.connect(path)) as db:
        return [db.execute(query).fetchall() for query in queries], schema.version_of(db)


def test_a_released_file_migrates_whole_and_a_copy_is_kept(path):
    rows, _version = format_1_rows(path)
    Store(path).close()
    assert format_1_rows(path) == (rows, schema.VERSION)
    assert format_1_rows(database.backup_folder(path) / "games-format-1.sqlite") == (rows, 1)
    assert not repair.needs_repair(path)


def migrate_until_killed(path, statements):
    """Dies, with no cleaning up, before that many SQL statements have run."""
    seen, opener = count(1), database.open_unchecked

    def open_traced(*arguments, **options):
        db = opener(*arguments, **options)
        db.execute("PRAGMA cache_size = 1")  # so that half-made changes reach the file
        db.set_trace_callback(lambda _sql: next(seen) == statements and os._exit(KILLED))
        return db

    database.open_unchecked = open_traced
    database.connect(path)


def test_a_kill_anywhere_in_the_migration_loses_nothing(path):
    rows, _version = format_1_rows(path)
    forking = "forkserver" in multiprocessing.get_all_start_methods()
    processes = multiprocessing.get_context("forkserver" if forking else "spawn")
    if forking:
        processes.set_forkserver_preload([__name__])
    statements, version = 0, 1
    while version == 1:
        statements += 1 + statements // 8
        process = processes.Process(target=migrate_until_killed, args=(path, statements))
        process.start()
        process.join()
        assert process.exitcode in (0, KILLED)
        found, version = format_1_rows(path)
        assert found == rows
    assert statements > 20
    assert not repair.needs_repair(path)
    assert not list(path.parent.rglob(".kibitz-draft-*"))


def test_the_migration_finds_the_players_and_what_playing_each_game_again_would(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("""INSERT INTO preferences VALUES ('players', '["Granny", "ben"]')""")
    with closing(Store(path)) as store:
        names = [profile.name for profile in store.profiles.all()]
        assert names == ["Granny", "ben", "Ann", "Cy", "Zoë", "Mary Jo", "=1+1"]
        for game in range(1, 8):
            assert store.load(game).outcome == Match.resume(store, game).outcome
        assert any(player.bluffs + player.bluffs_caught for player in store.statistics().players)


def test_a_file_of_format_2_opens(tmp_path):
    with closing(
        Store(shutil.copyfile(Path(__file__).with_name("format-2.sqlite"), tmp_path / "2.sqlite"))
    ) as store:
        assert store.profiles.all() == [Profile(1, "Ann", 4, "owl"), Profile(2, "Ben", 1)]
        assert [standing.name for standing in store.history(1)[0].standings] == ["Ann", "Ben", "Guest 3"]
        assert Match.resume(store, 1).outcome.winner == "Anne"
