from contextlib import closing
from dataclasses import replace

import pytest
from tests.session.games import played, setup_of

from kibitz.errors import KibitzError
from kibitz.session.corrections import add
from kibitz.storage.records import Scoring
from kibitz.storage.statistics import Feat
from kibitz.storage.store import Store

LAST = {
    "players": ["Anne", "Ben"],
    "hand_sizes": {"Anne": 4},
    "settings": {"uncoached": ["Anne"], "seats": [["Anne", [0, 1]]]},
}


@pytest.fixture
def store():
    with closing(Store(None)) as store:
        yield store


def won_by(store, winner, *others, points=500):
    return played(store, f"{winner} points {points}", setup=setup_of((winner, *others)))


def called(store, name):
    return next(profile for profile in store.profiles.all() if profile.name == name)


def figures(store, field, **filters):
    return {player.name: getattr(player, field) for player in store.statistics(**filters).players}


def test_each_player_gets_one_profile_in_a_colour_of_their_own(store):
    won_by(store, "Ann", "Ben")
    won_by(store, "ann", "Cy")
    assert [(one.name, one.colour) for one in store.profiles.all()] == [("Ann", 0), ("Ben", 1), ("Cy", 2)]
    assert figures(store, "wins") == {"Ann": 2, "Ben": 0, "Cy": 0}


def test_a_new_name_shows_in_history_statistics_and_the_next_game_but_the_log_is_as_played(store):
    match = won_by(store, "Anne", "Ben")
    store.remember("last", LAST)
    store.profiles.change(replace(called(store, "Anne"), name="Ann", avatar="cat"))
    assert store.history(1)[0].winner == "Ann"
    assert figures(store, "wins") == {"Ann": 1, "Ben": 0}
    assert store.preferences()["last"] == {
        "players": ["Ann", "Ben"],
        "hand_sizes": {"Ann": 4},
        "settings": {"uncoached": ["Ann"], "seats": [["Ann", [0, 1]]]},
    }
    assert store.load(match.id).outcome.winner == "Anne"
    with pytest.raises(KibitzError, match="already a player called Ben"):
        store.profiles.change(replace(called(store, "Ann"), name="BEN"))


def test_merging_joins_two_records_unless_they_played_each_other(store):
    won_by(store, "Anne", "Ben")
    won_by(store, "Ann", "Ben")
    store.profiles.merge(called(store, "Anne").id, called(store, "Ann").id)
    assert figures(store, "longest_streak") == {"Ann": 2, "Ben": 0}
    with pytest.raises(KibitzError, match="two people"):
        store.profiles.merge(called(store, "Ann").id, called(store, "Ben").id)


def test_a_forgotten_player_is_not_seated_counted_or_inherited_by_a_namesake(store):
    match = won_by(store, "Anne", "Ben", points=40)
    store.remember("last", LAST)
    store.profiles.forget(called(store, "Anne").id)
    match.edit([add("Anne points 460")])
    assert store.preferences()["last"] == {
        "players": ["Ben"],
        "hand_sizes": {},
        "settings": {"uncoached": [], "seats": []},
    }
    assert store.history(1)[0].winner == "Guest 1"
    assert figures(store, "games") == {"Ben": 1}
    won_by(store, "Ben", "Anne")
    assert figures(store, "games") == {"Ben": 2, "Anne": 1}


def test_forgetting_with_the_games_leaves_no_trace_in_the_file(tmp_path):
    with closing(Store(tmp_path / "games.sqlite")) as store:
        won_by(store, "Wilhelmina", "Ben")
        won_by(store, "Ben", "Cy")
        store.profiles.forget(called(store, "Wilhelmina").id, with_games=True)
        assert store.count() == 1
    assert b"Wilhelmina" not in (tmp_path / "games.sqlite").read_bytes()


def test_a_game_counts_from_its_first_round_and_for_the_win_rate_once_it_is_finished(store):
    played(store, "deal", "flip red-4")
    assert store.statistics().players == []
    won_by(store, "Ann", "Ben", points=30)
    won_by(store, "Ann", "Ben")
    assert (figures(store, "games")["Ann"], figures(store, "win_rate")["Ann"]) == (2, 1)


def test_joint_champions_both_win_and_stickers_are_not_points(store):
    match = played(store, "Ann wins", "Ben wins", "end", setup=setup_of(edition="remix"))
    assert (match.outcome.winner, match.outcome.champions) == (None, ["Ann", "Ben"])
    assert figures(store, "wins") == {"Ann": 1, "Ben": 1, "Cy": 0}
    assert set(figures(store, "best_score").values()) == {0}
    assert figures(store, "most_stickers")["Ann"] == 1


def test_points_against_are_nobodys_best_score(store):
    match = played(store, "Ann points 90", setup=setup_of(("Ann", "Ben"), "classic", "rule lowest-wins"))
    assert match.outcome.scoring is Scoring.LOWEST
    assert figures(store, "best_score") == {"Ann": 0, "Ben": 0}


def test_streaks_records_head_to_head_and_filters(store):
    for winner, loser in ("Ann", "Ben"), ("Ann", "Cy"), ("Ben", "Ann"):
        won_by(store, winner, loser)
    played(store, "Ann points 640", setup=setup_of(("Ann", "Ben"), "ariel"))
    statistics = store.statistics()
    ann = statistics.players[0]
    assert (ann.streak, ann.longest_streak, ann.editions["Classic UNO"].share) == (1, 2, 2 / 3)
    assert [(rival.name, *score) for rival, *score in statistics.head_to_head(ann)] == [
        ("Ben", 2, 1),
        ("Cy", 1, 0),
    ]
    assert statistics.record(Feat.ROUND) == (640, [ann])
    assert statistics.record(Feat.BLUFFS) == (0, [])
    assert figures(store, "games", title="Ariel UNO") == {"Ann": 1, "Ben": 1}
    assert figures(store, "games", since=store.history(1)[0].started + 1) == {}


def test_bluffs_are_counted_caught_or_not(store):
    bluff = "play wild-draw-four blue"
    played(
        store,
        *("deal", "flip red-4", f"Ann {bluff}", "Ben take", "Cy play blue-1", "Ann play red-1"),
        *(f"Ben {bluff}", "Cy challenge", "verdict guilty", "Cy wins"),
    )
    assert figures(store, "bluffs") == {"Ann": 1, "Ben": 0, "Cy": 0}
    assert figures(store, "bluffs_caught") == {"Ann": 0, "Ben": 1, "Cy": 0}
