import multiprocessing
import os
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from kibitz.cli.main import main
from kibitz.session.match import Match
from kibitz.storage import automatic_backups, database, repair, schema
from kibitz.storage.errors import DamagedGameError
from kibitz.storage.profiles import Profile
from kibitz.storage.store import Store

KILLED = 9
YEAR_1 = -62135596800.0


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
            stored = store.load(game).outcome.renamed(store.profiles.names_in(game))
            assert stored == Match.resume(store, game).outcome
        assert any(player.bluffs + player.bluffs_caught for player in store.statistics().players)


def frozen(version, path):
    return shutil.copyfile(Path(__file__).with_name(f"format-{version}.sqlite"), path)


def test_a_game_that_the_migration_cannot_read_is_named(path, caplog):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE games SET header = 'edition' WHERE id = 2")
    Store(path).close()
    assert "game 2 cannot be read: line 1" in caplog.text


def test_damage_from_before_a_migration_stays_known_and_is_mended_from_a_backup_of_format_2(path):
    database.backup_folder(path).mkdir()
    sound = frozen(2, database.backup_folder(path) / "games-2001-01-01.sqlite").read_bytes()
    assert b"Anne points" in sound
    path.write_bytes(sound.replace(b"Anne points", b"Anne paints", 1))
    with closing(Store(path)) as store, pytest.raises(DamagedGameError):
        store.load(1)
    assert repair.repair(path)[0].whole
    with closing(Store(path)) as store:
        assert (store.load(1).outcome.winner, Match.resume(store, 1).outcome.winner) == ("Anne", "Ann")


def test_a_stored_date_in_the_year_1_spoils_neither_the_history_nor_a_backup(path, tmp_path, capsys):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DROP TRIGGER append_only")
        db.execute("UPDATE games SET started = ?1, updated = ?1 WHERE id = 1", (YEAR_1,))
        db.execute("UPDATE journal SET time = ? WHERE game = 1", (YEAR_1,))
    backup = str(tmp_path / "all")
    for command in ["history"], ["export", "1", "--format=json"], ["backup", backup], ["restore", backup]:
        assert main(command) == 0
    assert "7 games" in capsys.readouterr().out


def test_the_copy_of_an_old_format_goes_with_the_backups_of_its_time(path):
    Store(path).close()
    for day in range(1, automatic_backups.DAYS_KEPT):
        assert database.old_formats_of(path)
        automatic_backups.back_up(path).rename(database.backup_folder(path) / f"games-2001-01-0{day}.sqlite")
    automatic_backups.back_up(path)
    assert not database.old_formats_of(path)


@pytest.mark.parametrize("version", [2, 3])
def test_a_file_of_each_later_format_opens(tmp_path, version):
    with closing(Store(frozen(version, tmp_path / "games.sqlite"))) as store:
        assert store.profiles.all() == [Profile(1, "Ann", 4, "owl"), Profile(2, "Ben", 1)]
        assert [standing.name for standing in store.history(1)[0].standings] == ["Ann", "Ben", "Guest 3"]
        assert store.history(1)[0].champions == ["Ann"]
        assert (store.load(1).outcome.winner, Match.resume(store, 1).outcome.winner) == ("Anne", "Ann")
