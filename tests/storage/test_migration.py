import multiprocessing
import os
import sqlite3
from contextlib import closing
from itertools import count

from kibitz.storage import backups, database, schema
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
    assert not backups.needs_repair(path)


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
    assert not backups.needs_repair(path)
    assert not list(path.parent.rglob(".kibitz-draft-*"))
