import errno
import json
import random
import zipfile
from contextlib import closing
from dataclasses import replace

import pytest
from tests.session.games import played

from kibitz.rules.editions.own import OwnDeck, delete_deck, save_deck
from kibitz.session.corrections import add
from kibitz.session.match import Match
from kibitz.storage.exports import STAMP
from kibitz.storage.records import Settings
from kibitz.storage.store import Store
from kibitz.teaching.decks import deck_names
from kibitz.transfer import archive
from kibitz.transfer.erasing import erase_everything


def store_of(home):
    return closing(Store(home / "games.sqlite"))


def answers(kibitz, home):
    exports = [("export", game, "--format", form) for game in range(1, 8) for form in ("log", "csv", "json")]
    asked = [("history", "--json"), ("history", "--players", "--json"), ("editions", "pirate"), *exports]
    return [kibitz(home, *command) for command in asked], deck_names()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def repacked(source, target, name, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))


def test_a_released_data_folder_comes_through_whole_and_a_second_restore_adds_nothing(kibitz, old, tmp_path):
    assert "7 games, 6 players, 1 edition, 1 taught deck" in kibitz("old", "backup", "all")
    assert "7 games, 6 players, 1 edition, 1 taught deck" in kibitz("new", "restore", "all")
    before = answers(kibitz, "old")
    for home in "new", "old":
        assert "nothing new" in kibitz(home, "restore", "all")
        assert answers(kibitz, home) == before
    with store_of(tmp_path / "new") as store:
        assert Match.resume(store, 7).journal.undone
        assert "open" not in store.preferences()
    assert "already there" in kibitz("old", "backup", "all", status=2)


def test_restoring_merges_and_replaces_nothing(kibitz, old, tmp_path):
    with store_of(old) as store:
        store.remember("remix-presets", ["theirs"])
        store.remember("deck:remix-legacy", "theirs")
    kibitz("old", "backup", "all")
    with store_of(tmp_path / "new") as store:
        played(store, "Ann points 500")
        store.remember("remix-presets", ["ours"])
        store.remember("deck:remix-legacy", "ours")
    (tmp_path / "new/editions").mkdir()
    (tmp_path / "new/editions/pirate.toml").write_text('extends = "ariel"')
    own = kibitz("new", "export", 1).partition(STAMP)[0]
    told = kibitz("new", "restore", "all")
    assert "7 games, 3 players" in told and "called pirate-2" in told and "Yours were kept" in told
    assert "nothing new" in kibitz("new", "restore", "all")
    assert kibitz("new", "export", 1).partition(STAMP)[0] == own
    assert (tmp_path / "new/editions/pirate.toml").read_text() == 'extends = "ariel"'
    assert "Pirate UNO" in kibitz("new", "editions", "pirate-2")
    with store_of(tmp_path / "new") as store:
        assert store.count() == 8
        assert store.preferences()["remix-presets"] == ["ours", "theirs"]
        assert store.preferences()["deck:remix-legacy"] == "ours"


def test_a_game_that_went_on_is_extended_and_one_that_forked_is_kept_twice(kibitz, tmp_path):
    with store_of(tmp_path / "a") as store:
        played(store, "Ann points 10")

    def go_on(home, line, file):
        with store_of(tmp_path / home) as store:
            Match.resume(store, 1).edit([add(line)])
        kibitz(home, "backup", file)

    def scores():
        return [
            list(json.loads(game)["scores"].values())
            for game in kibitz("b", "history", "--json").splitlines()
        ]

    for line, file in ("Ben points 20", "first"), ("Cy points 30", "second"):
        go_on("a", line, file)
        kibitz("b", "restore", file)
    kibitz("b", "restore", "first")
    assert scores() == [[10, 20, 30]]
    go_on("a", "Ann points 1", "third")
    go_on("b", "Ben points 2", "unused")
    for _again in range(2):
        kibitz("b", "restore", "third")
        assert scores() == [[11, 20, 30], [10, 22, 30]]


def test_an_old_backup_undoes_no_rename_merge_or_forgetting(kibitz, old):
    kibitz("old", "backup", "all")
    with store_of(old) as store:
        players = {profile.name: profile for profile in store.profiles.all()}
        store.profiles.change(replace(players["Ann"], name="Annie"))
        store.profiles.merge(players["Zoë"].id, players["Cy"].id)
        store.profiles.forget(players["Ben"].id)
    before = kibitz("old", "history", "--players")
    kibitz("old", "backup", "later")
    kibitz("new", "restore", "later")
    for home in "old", "new":
        assert "nothing new" in kibitz(home, "restore", "all")
        assert kibitz(home, "history", "--players") == before


@pytest.mark.parametrize(
    ("member", "old_text", "new_text", "complaint"),
    [
        ("backup.json", b'"format": 1', b'"format": 2', "newer Kibitz"),
        ("backup.json", b'"games": 7', b'"games": 8', "damaged"),
        ("backup.json", b'"hand_sizes": {}', b'"hand_sizes": 3', "damaged"),
        ("backup.json", b'"editions/', b'"../', "damaged"),
        ("games.jsonl", b'"undo"', b'"redo"', "damaged"),
        ("games.jsonl", b'"mode": "taps"', b'"mode": null', "damaged"),
        ("games.jsonl", b'"started": 17', b'"started": 1e300, "was": 17', "damaged"),
        ("decks/something-wild-a89e3e59.kibitz-deck", b"JFIF", b"JFIG", "damaged"),
    ],
)
def test_an_unsound_backup_changes_nothing(kibitz, old, tmp_path, member, old_text, new_text, complaint):
    kibitz("old", "backup", "all")
    repacked("all", "bad", member, lambda content: content.replace(old_text, new_text))
    assert complaint in kibitz("new", "restore", "bad", status=2)
    assert not (tmp_path / "new").exists()


def test_a_flipped_bit_or_a_cut_is_refused_or_harmless(kibitz, tmp_path):
    with store_of(tmp_path / "a") as store:
        played(store, "Ann points 10")
    kibitz("a", "backup", "all")
    sound, chance = (tmp_path / "all").read_bytes(), random.Random(1)
    with archive.open_backup(tmp_path / "all") as opened:
        expected = opened.index, list(opened.games())
    for place in range(0, len(sound), 7):
        spoilt = bytearray(sound[: None if place % 5 else place + 1])
        spoilt[place] ^= 1 << chance.randrange(8)
        (tmp_path / "bad").write_bytes(spoilt)
        try:
            with archive.open_backup(tmp_path / "bad") as opened:
                assert (opened.index, list(opened.games())) == expected
        except archive.KibitzError:
            pass


def test_an_oversized_backup_is_refused_before_it_is_unpacked(kibitz, old, monkeypatch):
    kibitz("old", "backup", "all")
    before = contents(old)
    monkeypatch.setattr(archive, "LARGEST_CONTENTS", 10_000)
    assert "too large" in kibitz("old", "restore", "all", status=2)
    assert contents(old) == before


def test_a_damaged_deck_is_named_and_the_rest_is_saved(kibitz, old):
    next((old / "decks").iterdir()).write_bytes(b"PK")
    assert "kibitz-deck is damaged" in kibitz("old", "backup", "all", status=1)
    assert "7 games" in kibitz("new", "restore", "all")


def test_a_backup_that_cannot_be_read_back_is_not_called_saved(kibitz, tmp_path):
    with store_of(tmp_path / "a") as store:
        store.remember("language", 7)
    assert "could not be read back" in kibitz("a", "backup", "all", status=2)
    assert not (tmp_path / "all").exists()


def test_a_full_disk_does_not_make_a_backup_damaged(kibitz, old, monkeypatch):
    def copy(_source, _target):
        raise OSError(errno.ENOSPC, "No space left on device")

    kibitz("old", "backup", "all")
    monkeypatch.setattr(archive.shutil, "copyfileobj", copy)
    assert "the disk is full" in kibitz("new", "restore", "all", status=2)


def test_the_app_can_save_while_a_backup_reads_the_games(tmp_path, monkeypatch):
    check = archive.archive_rows.check_game
    with store_of(tmp_path / "a") as app, store_of(tmp_path / "a") as reader:
        match = played(app)
        monkeypatch.setattr(
            archive.archive_rows,
            "check_game",
            lambda *game: (match.edit([add("Ann points 1")]), check(*game)),
        )
        assert archive.write_backup(reader, tmp_path / "all").games == 1
        assert app.load(1).journal.entries


def test_a_backup_has_no_camera_password(kibitz, tmp_path):
    settings = Settings(camera="http://ann:s3c/ret@192.168.1.20:8080/video")
    with store_of(tmp_path / "a") as store:
        store.save_settings(played(store).id, settings)
        last = {"edition": "classic", "players": [], "rules": {}, "hand_sizes": {}}
        store.remember("last", {**last, "settings": settings.to_json()})
    kibitz("a", "backup", "all")
    with zipfile.ZipFile("all") as backup:
        assert not [name for name in backup.namelist() if b"s3c" in backup.read(name)]
    kibitz("b", "restore", "all")
    with store_of(tmp_path / "b") as store:
        assert store.load(1).settings.camera == "http://192.168.1.20:8080/video"


def test_erasing_leaves_only_what_is_not_ours(kibitz, old):
    kibitz("old", "history")
    (old / "shopping.txt").write_text("milk")
    (old / "recordings/round").mkdir(parents=True)
    (old / "recordings/round/film.zip").write_bytes(b"faces")
    delete_deck(save_deck(OwnDeck("Ours")).name)  # which keeps a copy
    (old / "decks/classic-0123abcd.damaged-20260101-120000").write_bytes(b"cards")
    mine = [
        "backups/mine.kibitz-backup",
        "games.sqlite.mine",
        "recordings/choir.mp3",
        "recordings/round/notes",
    ]
    for name in mine:
        (old / name).write_text("mine")
    erase_everything()
    assert sorted(contents(old)) == [old / name for name in (*mine, "shopping.txt")]
    assert kibitz("old", "history") == "No games yet.\n"
