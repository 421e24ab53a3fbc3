"""A game counts once and a person stays one person, whichever way they come."""

import json
import os
from contextlib import closing
from dataclasses import replace

import pytest
from tests.session.games import played, setup_of

from kibitz.session.corrections import add, remove, rewrite
from kibitz.session.match import Match
from kibitz.storage.store import Store

WEEK = 7 * 24 * 3600


@pytest.fixture
def on(tmp_path):
    return lambda home: closing(Store(tmp_path / home / "games.sqlite"))


def scores(kibitz, home):
    return [json.loads(game)["scores"] for game in kibitz(home, "history", "--json").splitlines()]


def rename(store, old, new):
    store.profiles.change(replace(next(one for one in store.profiles.all() if one.name == old), name=new))


def win(store, winner, loser, points):
    return played(store, f"{winner} points {points}", setup=setup_of((winner, loser)))


def edited(kibitz, tmp_path, home, change, game=1):
    export = json.loads(kibitz(home, "export", game, "--format", "json"))
    change(export)
    (tmp_path / "game.json").write_text(json.dumps(export))
    return "game.json"


def as_released(export):
    del export["uid"], export["identity"]


@pytest.mark.parametrize("form", ["log", "json"])
def test_an_import_and_restores_from_before_and_after_it_make_one_game(kibitz, on, form):
    with on("a") as store:
        match = win(store, "Ann", "Ben", 10)
        kibitz("a", "backup", "before")
        match.edit([rewrite(1, "Ann points 11")])
        kibitz("a", "export", "--format", form, "--out", "game")
        match.edit([rewrite(1, "Ann points 12"), add("Ben points 5")])
        kibitz("a", "backup", "after")
    kibitz("b", "import", "game")
    assert "nothing new" in kibitz("b", "restore", "before")
    assert "1 game" in kibitz("b", "restore", "after")
    assert "already" in kibitz("b", "import", "game")
    assert scores(kibitz, "b") == [{"Ann": 12, "Ben": 5}]


def test_exports_from_before_games_had_identities_count_once(kibitz, old, tmp_path):
    (tmp_path / "game.txt").write_text(
        kibitz("old", "export", 1).partition("# identity")[0], encoding="utf-8"
    )
    assert "already, as game 1" in kibitz("old", "import", "game.txt")
    kibitz("new", "import", "game.txt")
    kibitz("new", "import", edited(kibitz, tmp_path, "old", as_released, game=2))
    kibitz("old", "backup", "all")
    assert "5 games" in kibitz("new", "restore", "all")


def test_the_same_short_game_a_week_later_is_another(kibitz, tmp_path):
    (log := tmp_path / "game.txt").write_text("edition classic\nplayers Ann Ben\nAnn points 500\n")
    for saved, told in (WEEK, "1 game"), (2 * WEEK, "1 game"), (2 * WEEK, "already, as game 2"):
        os.utime(log, (saved, saved))
        assert told in kibitz("a", "import", log)


def test_an_export_that_was_changed_by_hand_replaces_nothing(kibitz, on, tmp_path):
    with on("a") as store:
        win(store, "Ann", "Ben", 10)
    kibitz(
        "a", "import", edited(kibitz, tmp_path, "a", lambda it: it["events"][0].update(line="Ann points 9"))
    )
    assert sorted(game["Ann"] for game in scores(kibitz, "a")) == [9, 10]


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize(
    ("field", "value", "complaint"),
    [
        ("line", "Ann piints 10", "event 1, 'Ann piints 10'"),
        ("time", "0001-01-01T00:00:00+00:00", "'0001-01-01"),
    ],
)
def test_a_mistyped_export_is_refused(kibitz, on, tmp_path, released, field, value, complaint):
    def mistype(export):
        export["events"][0][field] = value
        if released:
            as_released(export)

    with on("a") as store:
        win(store, "Ann", "Ben", 10)
    assert complaint in kibitz("b", "import", edited(kibitz, tmp_path, "a", mistype), status=2)
    assert not (tmp_path / "b").exists()


def test_a_line_that_an_edit_left_unreadable_does_not_keep_an_export_out(kibitz, on, tmp_path):
    with on("a") as store:
        played(store, "join Dee", "Dee points 5", "Ann points 7").edit([remove(1)])
    kibitz("a", "export", "--out", "game.txt")
    assert "1 game" in kibitz("b", "import", "game.txt")
    assert "'Dee points 5'" in kibitz("c", "import", edited(kibitz, tmp_path, "a", as_released))
    assert scores(kibitz, "a") == scores(kibitz, "b") == scores(kibitz, "c")


@pytest.mark.parametrize(
    ("command", "old_sam", "new_sam"), [("backup", "Grandpa", "Sam"), ("export", "Sam", "Sam 2")]
)
def test_a_newcomer_with_a_name_that_was_given_up_stays_another_person(kibitz, on, command, old_sam, new_sam):
    with on("laptop") as store:
        win(store, "Sam", "Ben", 1)
        kibitz("laptop", "backup", "first")
        rename(store, "Sam", "Grandpa")
        store.profiles.add("Sam")
        win(store, "Sam", "Ben", 2)
    kibitz("laptop", command, *["--out"] * (command == "export"), "second")
    kibitz("tablet", "restore", "first")
    assert f"now called {new_sam if command == 'export' else old_sam}" in kibitz("tablet", "import", "second")
    assert scores(kibitz, "tablet") == [{new_sam: 2, "Ben": 0}, {old_sam: 1, "Ben": 0}]


def test_a_game_that_is_restored_after_it_was_deleted_and_goes_on_differently_is_kept_twice(kibitz, on):
    with on("a") as store:
        match = win(store, "Ann", "Ben", 1)
        kibitz("a", "backup", "first")
        match.edit([add("Ann points 10")])
        match.edit([add("Ann points 100")])
        kibitz("a", "backup", "second")
        store.delete(match.id)
        kibitz("a", "restore", "first")
        Match.resume(store, match.id).edit([add("Ann points 20")])
    kibitz("a", "restore", "second")
    assert sorted(game["Ann"] for game in scores(kibitz, "a")) == [21, 111]


@pytest.mark.parametrize(
    ("moves", "games"),
    [
        ("Ann points 187; Ben points 64; Ann points 341", 1),
        ("deal; flip red-4; Ann play red-5; Ben play blue-5", 1),
        ("Ann wins; Ben left 30; Ben wins; Ann left red-5 wild; Ann wins; Ben left 7", 1),
        ("Ann points 200; Ann points 200; Ann points 200", 2),
        ("deal; flip unknown; Ann play unknown; Ben play unknown", 2),
    ],
)
def test_a_later_copy_of_a_short_log_is_the_same_game_unless_it_could_be_chance(
    kibitz, tmp_path, moves, games
):
    (log := tmp_path / "game.txt").write_text(
        "edition classic\nplayers Ann Ben\n" + moves.replace("; ", "\n")
    )
    for saved, homes in (WEEK, "ab"), (2 * WEEK, "ac"):
        os.utime(log, (saved, saved))
        for home in homes:
            kibitz(home, "import", log)
    kibitz("b", "backup", "all")
    kibitz("c", "restore", "all")
    assert len(scores(kibitz, "a")) == len(scores(kibitz, "c")) == games


def test_every_kind_of_export_has_the_games_uid_on_every_device(kibitz, old):
    kibitz("old", "export", 2, "--out", "game.txt")
    kibitz("new", "import", "game.txt")
    uid, other = (json.loads(kibitz("old", "export", game, "--format", "json")).get("uid") for game in (2, 1))
    assert uid != other
    assert [
        form for form in ("log", "csv", "json") if uid not in kibitz("new", "export", "--format", form)
    ] == []
