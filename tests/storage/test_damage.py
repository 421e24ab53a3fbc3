"""Damage is reported and never read as data, and it costs no more than the game it is in."""

import queue
import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from tests.session.games import ROUND, played

from kibitz.cli.main import main
from kibitz.errors import KibitzError
from kibitz.session.session import Session
from kibitz.storage import automatic_backups, checksums, repair
from kibitz.storage.database import backup_folder, backups_of
from kibitz.storage.errors import DamagedError, DamagedGameError, NewerFormatError
from kibitz.storage.records import Settings
from kibitz.storage.store import Store, read_only_store
from kibitz.transfer.erasing import erase_everything

GAMES = range(1, 8)


def answers(opened):
    """Each thing that can be asked of the store, less those that it refuses."""
    try:
        store = opened()
    except KibitzError:
        return {}
    found = {}
    with closing(store):
        questions = {game: lambda game=game: store.load(game) for game in GAMES}
        if not store.lost:
            questions |= {"history": lambda: store.history(99), "statistics": store.statistics}
        if opened is not read_only_store:
            questions["preferences"] = store.preferences
        for name, ask in questions.items():
            try:
                found[name] = ask()
            except DamagedError:
                continue
    return found


def spoil(path, old, new):
    content = path.read_bytes()
    assert old in content
    path.write_bytes(content.replace(old, new, 1))


def zero_sector(path, start):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(bytes(512))


@pytest.fixture
def sound(path):
    """The answers of the undamaged file, which is then migrated and backed up."""
    found = answers(lambda: Store(path))
    assert len(found) == len(GAMES) + 3
    return found


def test_200_flipped_bits_and_zeroed_sectors_change_no_answer(path, sound):
    content, chance, refusals = path.read_bytes(), random.Random(18), 0
    used = [place for place, byte in enumerate(content) if byte]
    for trial in range(200):
        spoilt, place = bytearray(content), chance.choice(used)
        if trial % 2:
            spoilt[place] ^= 1 << chance.randrange(8)
        else:
            spoilt[place // 512 * 512 : place // 512 * 512 + 512] = bytes(512)
        path.write_bytes(spoilt)
        found = answers(lambda: Store(path)) or answers(read_only_store)  # the app, then a command
        assert found == {name: sound[name] for name in found}, f"trial {trial}, byte {place}"
        refusals += len(found) < len(sound)
        if trial % 10 < 2 and len(found) < len(sound):
            repair.repair(path)
            assert answers(lambda: Store(path)) == sound, f"trial {trial}, byte {place}"
    assert refusals > 150


def test_a_damaged_file_of_format_1_is_not_migrated(path, capsys):
    zero_sector(path, 74240)
    before = path.read_bytes()
    assert main(["history"]) == 2
    assert "is damaged" in capsys.readouterr().err
    assert path.read_bytes() == before
    assert main(["repair"]) == 1
    assert [kept.read_bytes() for kept in path.parent.glob("*-damaged-*")] == [before]


def test_a_game_that_makes_no_sense_leaves_the_others_alone(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE games SET settings = '{' WHERE id = 2")
    with closing(Store(path)) as store:
        with pytest.raises(DamagedGameError, match="game 2"):
            store.load(2)
        assert [store.load(game).summary.id for game in GAMES if game != 2] == [1, 3, 4, 5, 6, 7]
    assert main(["repair"]) == 1


def test_writing_to_a_damaged_game_does_not_hide_the_damage(path, sound):
    spoil(path, b"Ben count 8", b"Ben count 9")
    with closing(Store(path)) as store:
        store.save_settings(7, Settings(flat=True))
        with pytest.raises(DamagedGameError):
            store.load(7)
        store.delete(7)
    assert not repair.needs_repair(path)


def test_history_lists_the_sound_games_and_fails_for_the_rest(path, sound, capsys):
    spoil(path, b"Ariel UNO{", b"Ariel UNA{")
    assert main(["history", "--json"]) == 2
    printed = capsys.readouterr()
    assert len(printed.out.splitlines()) == 6
    assert "is damaged" in printed.err
    assert main(["history", "--players"]) == 2


def test_a_history_that_is_checked_in_parts_is_checked_whole(path, sound, monkeypatch):
    monkeypatch.setattr(checksums, "GAMES_AT_ONCE", 2)
    content = path.read_bytes()
    assert not repair.needs_repair(path)
    for game in GAMES:
        path.write_bytes(content)
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE standings SET fouls = 99 WHERE game = ?", (game,))
        assert repair.needs_repair(path)


def test_a_backup_keeps_the_good_copy_of_a_game_damaged_since(path, sound):
    spoil(path, b"Ben count 8", b"Ben count 9")
    with closing(Store(path)) as store:
        newest = store.load(played(store, *ROUND).id)
    assert main(["repair", "--dry-run"]) == 1
    report, _aside = repair.repair(path)
    assert (list(report.restored), report.whole) == ([7], True)
    with closing(Store(path)) as store:
        assert (store.load(7), store.load(8)) == (sound[7], newest)


def test_a_repair_brings_back_no_deleted_game(path, sound):
    backups_of(path)[0].rename(backup_folder(path) / "games-2001-01-01.sqlite")
    with closing(Store(path)) as store:
        store.delete(3)
    path.write_bytes(b"scribble")
    repair.repair(path)
    with closing(Store(path)) as store:
        assert [game.id for game in store.history(99)] == [7, 6, 5, 4, 2, 1]


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_a_file_that_is_gone_is_not_taken_for_a_new_one(path, sound, lose):
    lose(path)
    assert main(["history"]) == 2
    assert main(["repair"]) == 0
    assert answers(lambda: Store(path)) == sound


def test_a_newer_file_is_not_repaired(path, sound):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(NewerFormatError):
        repair.repair(path)


@pytest.mark.parametrize("bit", [0, 2, 9])
def test_a_flipped_bit_in_the_format_number_is_repaired(path, sound, bit):
    content = bytearray(path.read_bytes())
    content[63 - bit // 8] ^= 1 << bit % 8
    path.write_bytes(content)
    with pytest.raises(DamagedError):
        Store(path)
    assert main(["repair"]) == 0
    assert answers(lambda: Store(path)) == sound


def test_a_repair_takes_the_latest_backup_whatever_the_clock_said(path, sound):
    backups_of(path)[0].rename(backup_folder(path) / "games-2999-12-31.sqlite")
    with closing(Store(path)) as store:
        store.save_settings(7, Settings(flat=True))
    zero_sector(path, 0)
    repair.repair(path)
    with closing(Store(path)) as store:
        assert store.load(7).settings.flat


def test_a_failed_automatic_backup_is_shown(tmp_path):
    (tmp_path / "backups").write_text("in the way")
    shown = queue.SimpleQueue()
    with closing(Session(tmp_path / "games.sqlite", shown.put)) as session:
        session.stored(lambda store: store.remember("language", "de")).result()
        assert str(shown.get(timeout=30)).startswith("the automatic backup failed: ")


def test_the_oldest_backups_go_and_all_can_be_erased(path, sound):
    for day in range(1, 9):
        shutil.copyfile(path, backup_folder(path) / f"games-2001-01-0{day}.sqlite")
    automatic_backups.back_up(path)
    assert [backup.stem[-2:] for backup in backups_of(path)[1:]] == ["08", "07", "06", "05"]
    repair.repair(path)
    erase_everything()
    assert list(path.parent.iterdir()) == []


def test_two_windows_add_to_one_preference(path):
    with closing(Store(path)) as first, closing(Store(path)) as second:
        first.update("presets", lambda stored: [*(stored or []), "one"])
        assert second.update("presets", lambda stored: [*(stored or []), "two"]) == ["one", "two"]


def test_commits_reach_the_disk_on_macos(path):
    with closing(Store(path)) as store:
        assert store._db.execute("PRAGMA fullfsync").fetchone() == (1,)
