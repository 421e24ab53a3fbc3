"""Files that earlier releases wrote do not say who shared a win, so the referee is asked.

Each file in `shared-win` has a game under `lowest-wins` that Cy and Dee left on 0, and Ann and Ben ended
level on 9. The databases and the backup also have one that Cy won, and an unfinished one that is level.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from tests.transfer.test_archive import repacked, store_of

from kibitz.session.match import Match, ReplayDiffersError
from kibitz.storage import repair
from kibitz.storage.store import Store

FILES = Path(__file__).with_name("shared-win")
CHAMPIONS = [["Ann", "Ben"], ["Cy"], []]


def champions(kibitz, home):
    return [json.loads(game)["champions"] for game in kibitz(home, "history", "--json").splitlines()][::-1]


def wins(kibitz, home):
    players = map(json.loads, kibitz(home, "history", "--players", "--json").splitlines())
    return {player["name"]: player["wins"] for player in players}


def database(tmp_path, version, name="games.sqlite"):
    (path := tmp_path / "old" / name).parent.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(FILES / f"format-{version}.sqlite", path)


@pytest.mark.parametrize("version", [1, 2])
def test_an_upgraded_database_names_who_shared_a_win(kibitz, tmp_path, version):
    path = database(tmp_path, version)
    assert champions(kibitz, "old") == CHAMPIONS
    assert wins(kibitz, "old") == {"Ann": 1, "Ben": 1, "Cy": 1, "Dee": 0}
    assert not repair.needs_repair(path)
    with closing(Store(path)) as store:
        assert store.load(1).outcome == Match.resume(store, 1).outcome


def test_a_restored_backup_names_who_shared_a_win(kibitz):
    kibitz("new", "restore", FILES / "format-1.kibitz-backup")
    assert champions(kibitz, "new") == CHAMPIONS
    assert wins(kibitz, "new") == {"Ann": 1, "Ben": 1, "Cy": 1, "Dee": 0}


@pytest.mark.parametrize("name", ["export.json", "export.txt"])
def test_an_imported_export_names_who_shared_a_win(kibitz, name):
    kibitz("new", "import", FILES / name)
    assert champions(kibitz, "new") == CHAMPIONS[:1]


def test_damaged_moves_name_no_winners_until_they_are_repaired(kibitz, tmp_path, caplog):
    path = database(tmp_path, 2)
    path.write_bytes(path.read_bytes().replace(b"Cy leave", b"Cy leavf"))
    sound = database(tmp_path, 2, "games-2001-01-01.sqlite")
    assert champions(kibitz, "old") == [[], ["Cy"], []]
    assert "game 1 is damaged" in caplog.text
    sound.rename(path.parent / "backups" / sound.name)
    kibitz("old", "repair")
    assert champions(kibitz, "old") == CHAMPIONS


def test_a_game_that_would_now_be_scored_differently_keeps_its_result(kibitz, tmp_path, caplog):
    with closing(sqlite3.connect(database(tmp_path, 1))) as db, db:
        db.execute("UPDATE standings SET score = 8 WHERE game = 1 AND name = 'Ann'")
        db.execute("UPDATE games SET winner = 'Dee' WHERE id = 2")
    assert champions(kibitz, "old") == [[], ["Dee"], []]
    assert "game 1 would now be scored differently" in caplog.text


def test_a_backup_carries_the_winners_as_they_were_named(kibitz, tmp_path):
    database(tmp_path, 2)
    kibitz("old", "backup", "all")
    kibitz("new", "restore", "all")
    assert champions(kibitz, "new") == CHAMPIONS

    def naming(names):
        named = b'"champions": ["Ann", "Ben"]'
        return lambda games: games.replace(named, b'"champions": ' + json.dumps(names).encode())

    repacked("all", "by other rules", "games.jsonl", naming(["Ben", "Dee"]))
    kibitz("other", "restore", "by other rules")
    assert champions(kibitz, "other")[0] == ["Ben", "Dee"]
    with store_of(tmp_path / "other") as store, pytest.raises(ReplayDiffersError, match="Ben and Dee won"):
        Match.resume(store, 1)
    repacked("all", "bad", "games.jsonl", naming(["Ann", "Nobody"]))
    assert "damaged" in kibitz("third", "restore", "bad", status=2)
