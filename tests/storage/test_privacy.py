"""What is private stays in the data folder, and what is deleted leaves it."""

import os
import shutil
import sys
from contextlib import closing

import cv2
import numpy as np
import pytest
from tests.session.games import played, setup_of

from kibitz.cli.main import main
from kibitz.errors import KibitzError
from kibitz.files import drafted
from kibitz.home import data_folder
from kibitz.rules.editions.own import parse_deck
from kibitz.rules.log import header, load_log, replay
from kibitz.rules.names import named_card
from kibitz.session.corrections import add
from kibitz.session.match import Match
from kibitz.session.session import Session
from kibitz.storage import repair
from kibitz.storage.database import backups_of, default_path
from kibitz.storage.records import Setup
from kibitz.storage.store import Store
from kibitz.teaching.decks import deck_path, keep_deck, stored_deck
from kibitz.transfer.erasing import erase_everything
from kibitz_vision.decks.deck import Taught, TaughtDeck

NO_PROCESS = 999_999_999


def write(name, text):
    file = data_folder() / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
    return file


def record(folder, players):
    write(f"recordings/{folder}/game.txt", f"edition classic\nplayers {players}\n")
    return write(f"recordings/{folder}/film.zip", "faces")


def files_with(text):
    return [
        file for file in data_folder().rglob("*") if file.is_file() and text.encode() in file.read_bytes()
    ]


def test_a_player_forgotten_with_their_games_is_in_no_file_and_no_file_brings_them_back(
    path, tmp_path, capsys
):
    backup, export = str(tmp_path / "all"), str(tmp_path / "game.json")
    assert main(["backup", backup]) == 0
    shutil.copyfile(path, backups_of(path)[0].with_name("games-2001-01-01.sqlite"))
    repair.repair(path)  # which keeps a copy
    write("kibitz.log", "KeyError: 'Mary Jo'")
    write("sharing/devices.json", '{"devices": [{"player": "Mary Jo"}]}')
    theirs, others = record("2001-01-01 10.00.00", 'Ann "Mary Jo"'), record("2001-01-02 10.00.00", "Ann Ben")
    with closing(Store(path)) as store:
        game = played(store, "Ann points 5", setup=setup_of(["Ann", "Mary Jo"]))
        assert main(["export", str(game.id), "--out", export]) == 0
        store.profiles.forget(store.profiles.add("Mary Jo"), with_games=True)
        left = store.count()
        assert (files_with("Mary Jo"), theirs.exists(), others.exists()) == ([], False, True)
        assert backups_of(path)
    for command in ["restore", backup], ["import", export]:
        assert main(command) == 0
        assert "of a forgotten player" in capsys.readouterr().out
    with closing(Store(path)) as store:
        assert (store.count(), files_with("Mary Jo")) == (left, [])


def test_a_forgotten_name_comes_off_the_notes_on_other_games_and_a_restore_leaves_it_off(tmp_path):
    with closing(Store(default_path())) as store:
        theirs = played(store, "Ann points 5", setup=setup_of(["Ann", "Zoë"]))
        other = played(store, "Ann points 9", setup=setup_of(["Ann", "Ben"]))
        store.save_note(theirs.id, "A secret")
        store.save_note(other.id, "Zoë’s cat won. ZOË watched with Zoëlle")
        assert main(["backup", str(tmp_path / "all")]) == 0
        store.profiles.forget(store.profiles.add("Zoë"), with_games=True)
    assert main(["restore", str(tmp_path / "all")]) == 0
    with closing(Store(default_path())) as store:
        assert [game.note for game in store.history(9)] == ["Guest 1’s cat won. Guest 1 watched with Zoëlle"]
    assert files_with("Zoë’s") == files_with("A secret") == []
    erase_everything()
    assert files_with("cat won") == []


@pytest.mark.parametrize("process", [NO_PROCESS, os.getpid()], ids=["gone", "number given out again"])
def test_the_film_of_a_killed_recording_is_gone_at_the_next_start(process):
    draft = write(f"recordings/2001-01-01 10.00.00/.kibitz-draft-{process}-00000000.zip", "faces")
    if process != NO_PROCESS:
        os.utime(draft, (0, 0))
    with drafted(data_folder() / "being written") as live:
        Session(default_path(), print).close()
        assert (draft.exists(), live.exists()) == (False, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps each user's data folder to them itself")
def test_the_data_folder_is_its_owners_alone(path):
    path.parent.chmod(0o755)
    path.chmod(0o644)
    Store(path).close()
    places = [path.parent, *path.parent.rglob("*.sqlite")]
    assert [place.stat().st_mode & 0o077 for place in places] == [0] * 4


def test_a_forgotten_name_comes_off_the_remix_cards_and_other_games_play_on(path):
    dealt = "deal", "flip red-4"
    with closing(Store(path)) as store:
        written = 'Ann add wild "Mary Lou"', "Ben add red-draw-two Cy", '"Mary Lou" add wild Ann'
        first = played(store, *written, setup=setup_of(["Ann", "Ben", "Cy", "Mary Lou"], "remix-legacy"))
        deck = first.replay.state.edition
        store.remember("deck:remix-legacy", deck.text)
        setup = Setup("uno", deck.title, "\n".join(header(deck, ["Ann", "Ben", "Cy"], embed=True)))
        other = played(
            store, "Cy add-name wild-marylou Ben", *dealt, "Ann play wild-marylou-ben", setup=setup
        )
        before = other.replay.state
        assert "wild-marylou-ben" in before.discards
        record("2001-01-02 10.00.00", "Ann").with_name("game.txt").write_text(other.log(), encoding="utf-8")
        jpegs = (
            cv2.imencode(".jpg", np.full((260, 168, 3), grey, np.uint8))[1].tobytes() for grey in (0, 99)
        )
        keep_deck(TaughtDeck("remix-legacy", tuple(map(Taught, ("wild-marylou", "wild-ann"), jpegs))))

        store.profiles.forget(store.profiles.add("Mary Lou"), with_games=True)

        assert files_with("Mary Lou") == files_with("marylou") == []
        assert stored_deck("remix-legacy").cards == ["wild-ann"]
        kept = parse_deck(store.preferences()["deck:remix-legacy"])
        assert {kind.card: kind.names for kind in kept.kinds if kind.names} == {
            "wild-guest1": ("Guest 1",),
            "wild-ann": ("Ann",),
            "red-draw-two-cy": ("Cy",),
        }
        with pytest.raises(KibitzError, match="open it again"):  # it would write the old card's name
            other.edit([add("Ben colour red")])
        recorded = replay(load_log(data_folder() / "recordings/2001-01-02 10.00.00/game.txt")).state
        for after in Match.resume(store, other.id).replay.state, recorded:
            assert (after.hands, after.turn) == (before.hands, before.turn)
            assert "wild-guest1-ben" in after.discards


@pytest.mark.parametrize(
    ("edition", "name", "named", "others"),
    [
        ("remix-legacy", "Mary Lou", ["wild-marylou", "red-shield-ann-marylou"], ["wild-mary", "wild-ann"]),
        ("remix-legacy", "Four", ["wild-draw-four-four"], ["wild-draw-four", "wild-draw-four-ann"]),
        ("remix-legacy", "👵", [named_card("wild", "👵")], ["wild"]),
        ("a deleted edition", "Mary Lou", ["wild-marylou"], ["wild"]),
        ("frozen", "Elsa", [], ["wild-elsa"]),
    ],
)
def test_the_picture_of_a_named_card_goes_though_no_deck_or_game_has_the_card(
    path, edition, name, named, others
):
    write("editions/frozen.toml", 'extends = "classic"\n[cards.wild-elsa]\ncount = 4\n')
    jpegs = (cv2.imencode(".jpg", np.full((260, 168, 3), 50 * n, np.uint8))[1].tobytes() for n in range(4))
    keep_deck(TaughtDeck(edition, tuple(map(Taught, (*named, *others), jpegs))))
    with closing(Store(path)) as store:
        store.profiles.forget(store.profiles.add(name), with_games=True)
    assert sorted(stored_deck(edition).cards) == sorted(others)


def damaged_deck(name, cards):
    """Keeps a deck of these cards with its end cut off, and returns its file."""
    jpegs = (cv2.imencode(".jpg", np.full((260, 168, 3), 50 * n, np.uint8))[1].tobytes() for n in range(4))
    keep_deck(TaughtDeck(name, tuple(map(Taught, cards, jpegs))))
    deck_path(name).write_bytes(deck_path(name).read_bytes()[:-100])
    return deck_path(name)


@pytest.mark.parametrize("set_aside", [True, False])
@pytest.mark.parametrize(
    ("edition", "name", "card", "stays"),
    [
        ("remix-legacy", "Mary Lou", "wild-marylou", False),
        ("remix-legacy", "Zoë", "red-shield-zoë-ann", False),
        ("remix-legacy", "Mary", "wild-marylou", True),
        ("remix-legacy", "Four", "wild-draw-four", True),
        ("frozen", "Elsa", "wild-elsa", True),
    ],
)
def test_a_damaged_deck_goes_if_it_has_a_card_with_the_name(edition, name, card, stays, set_aside):
    write("editions/frozen.toml", 'extends = "classic"\n[cards.wild-elsa]\ncount = 4\n')
    file = damaged_deck(edition, ["red-5", card])
    if set_aside:
        keep_deck(TaughtDeck(edition))
        (file,) = file.parent.glob("*.damaged-*")
    with closing(Store(default_path())) as store:
        store.profiles.forget(store.profiles.add(name), with_games=True)
    assert file.exists() == stays


WRITTEN_ON = """edition remix-legacy
players Ann Ben Cy
Ann add wild "mary lou"
Ben add-name wild-marylou Zedekiah
Cy add red-draw-two Lou
deal
flip red-4
Ann play wild-marylou-zedekiah
"""


def test_a_name_comes_off_the_cards_that_were_written_in_a_game_without_that_player(tmp_path):
    (tmp_path / "game.txt").write_text(WRITTEN_ON)
    assert main(["import", str(tmp_path / "game.txt")]) == 0
    with closing(Store(default_path())) as store:
        before = Match.resume(store, 1)
        assert not any(move.foul for move in before.replay.moves)
        log = record("2001-01-02 10.00.00", "Ann").with_name("game.txt")
        log.write_text(before.log(), encoding="utf-8")
        before.edit([add("Ben add wild 'Mary Lou'"), add("Ben play wild marylou zedekiah")])
        before.undo()

        for name in "Mary Lou", "Zedekiah":
            store.profiles.forget(store.profiles.add(name), with_games=True)

        for spelling in "Mary Lou", "mary lou", "marylou", "Zedekiah", "-zedekiah":
            assert files_with(spelling) == []
        assert log.read_text(encoding="utf-8").count("# t=") == len(before.entries)
        for after in Match.resume(store, 1).replay.state, replay(load_log(log)).state:
            assert (after.hands, after.turn) == (before.replay.state.hands, before.replay.state.turn)
            assert "wild-guest1-guest2" in after.discards
            assert {kind.names for kind in after.edition.kinds if kind.names} >= {
                ("Lou",),
                ("Guest 1", "Guest 2"),
            }


def test_a_remix_game_that_cannot_be_read_is_named_and_the_rest_is_forgotten():
    with closing(Store(default_path())) as store:
        played(store, "Ann add wild Quentin", setup=setup_of(edition="remix-legacy"))
        played(store, "Ann add wild Zedekiah", setup=setup_of(edition="remix-legacy"))
    default_path().write_bytes(default_path().read_bytes().replace(b"Quentin", b"Quenti\xff"))
    with closing(Store(default_path())) as store:
        with pytest.raises(KibitzError, match="game 1 is damaged"):
            store.profiles.forget(store.profiles.add("Zedekiah"), with_games=True)
        assert files_with("Zedekiah") == []


def test_neither_an_open_game_nor_an_earlier_copy_writes_the_name_on_the_cards_again(tmp_path):
    typed, backup, export = (str(tmp_path / name) for name in ("game.txt", "all", "export.txt"))
    (tmp_path / "game.txt").write_text(WRITTEN_ON)
    assert main(["import", typed]) == main(["backup", backup]) == 0
    with closing(Store(default_path())) as store:
        still_open = Match.resume(store, 1)
        store.profiles.forget(store.profiles.add("Mary Lou"), with_games=True)
        with pytest.raises(KibitzError, match="open it again"):
            still_open.edit([add("set top wild-marylou-zedekiah red")])
        for command in (
            ["restore", backup],
            ["import", typed],
            ["export", "--out", export],
            ["import", export],
        ):
            assert main(command) == 0
        assert (store.count(), files_with("marylou")) == (1, [])


def test_a_damaged_deck_that_lists_no_cards_stays():
    file = write("decks/classic-0123abcd.damaged-20260101-120000", "not a deck")
    with closing(Store(default_path())) as store:
        store.profiles.forget(store.profiles.add("Ann"), with_games=True)
    assert file.exists()
