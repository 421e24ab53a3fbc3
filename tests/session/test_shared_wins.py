"""Ties, partners, carried totals and latecomers, as the history and the table tell them."""

from contextlib import closing
from dataclasses import replace

import pytest
from tests.follow.table import Table
from tests.session.games import played, scores_of, setup_of

from kibitz.presenter.uno.latecomers import ways_to_join
from kibitz.rules import uno
from kibitz.rules.notation import format_event
from kibitz.session.corrections import add, preview, remove
from kibitz.storage.store import Store

FOUR = "Ann", "Ben", "Cy", "Dee"


@pytest.fixture
def store():
    with closing(Store(None)) as store:
        yield store


@pytest.mark.parametrize(
    ("rule", "lines", "champions"),
    [
        ("", "Ann points 80; Ben points 80; Cy points 5; end", ["Ann", "Ben"]),
        ("rule partners", "Ben points 500", ["Ben", "Dee"]),
        (
            "rule lowest-wins",
            "Dee leave; Ann wins; Ben left 9; Cy left 50; set score Ann 9; end",
            ["Ann", "Ben"],
        ),
        (
            "rule lowest-wins",
            "Cy leave; Dee leave; set score Ann 9; Ann wins; Ben left 9; end",
            ["Ann", "Ben"],
        ),
        ("rule lowest-wins", "Dee leave; Ann wins; Ben left 0; Cy left 50; end", ["Ann", "Ben"]),
    ],
)
def test_the_referee_the_history_and_the_statistics_name_the_same_winners(store, rule, lines, champions):
    match = played(store, *lines.split("; "), setup=setup_of(FOUR, "classic", rule))
    winners = sorted(player.name for player in store.statistics().players if player.wins)
    assert uno.champions(match.replay.state) == store.history(1)[0].champions == winners == champions
    assert match.outcome.champions == store.load(match.id).outcome.champions == champions


def test_taking_the_end_back_takes_the_shared_win_back(store):
    match = played(store, "Ann points 80", "Ben points 80", "end")
    match.undo()
    assert store.history(1)[0].champions == []
    assert not any(player.wins for player in store.statistics().players)


def test_players_level_on_power_cards_share_the_win(store):
    lines = (
        "power green-flip; set table Ann red-3 red-4; Ann play red-5; Ann score red-3 red-4 red-5; "
        "power purple-guess; set table Ben blue-3 blue-4; Ben play blue-5; Ben score blue-3 blue-4 blue-5; "
        "end"
    )
    setup = replace(setup_of(FOUR[:3], "something-wild"), game="something-wild")
    match = played(store, *lines.split("; "), setup=setup)
    assert scores_of(match.outcome) == {"Ann": 1, "Ben": 1, "Cy": 0}
    assert store.history(1)[0].champions == ["Ann", "Ben"]


def test_a_total_from_paper_is_no_round_but_is_in_the_running_totals(store):
    match = played(store, "set score Ben 200", "Ann points 30", "set score Ann 50", "Ben points 5")
    assert [(one.points, one.scores["Ann"], one.scores["Ben"]) for one in match.outcome.rounds] == [
        (30, 30, 200),
        (5, 50, 205),
    ]


def test_where_the_lowest_wins_a_latecomer_starts_level_with_the_worst(store):
    setup = setup_of(FOUR[:3], "classic", "rule lowest-wins")
    match = played(store, "Ann wins", "Ben left 40", "Cy left 90", "deal", "flip red-4", setup=setup)
    _later, now = ways_to_join(match.replay.state, "Dee", "Cy")
    match.edit([add(format_event(event)) for event in now.events])
    assert (scores_of(match.outcome)["Dee"], match.replay.state.hand("Dee")) == (90, 7)


def test_the_camera_follows_a_latecomer_who_is_dealt_in():
    table = Table(players="Ann Ben", bearings=(0, 120)).play("Ann red-1, Ben red-2, Ann red-3")
    table.match.edit([add("Cy join Ben 5")])
    table.bearings["Cy"] = 240
    table.play("Ben red-4, Cy red-6, Ann red-7")
    assert table.match.replay.state.hand_counts() == {"Ann": 4, "Ben": 5, "Cy": 4}


@pytest.mark.parametrize(("rows", "points"), [(["red-9", "blue-8"], 17), (["red-9", "wild", "blue-8"], 0)])
def test_the_camera_scores_only_the_other_pairs_cards(rows, points):
    table = Table(players=" ".join(FOUR), rules=["partners", "hand-size 2"], marked=True)
    table.play("Ann red-1, Ben red-2, Cy red-3, Dee red-4, Ann red-6").wait(4).lay_out(*rows).wait(30)
    assert table.match.replay.state.scores() == {"Ann": points, "Ben": 0, "Cy": points, "Dee": 0}
    assert table.question is None


def test_an_edit_that_only_takes_a_shared_win_away_is_not_harmless(store):
    match = played(store, "Ann points 80", "Ben points 80", "end")
    edit = preview(match.replay, [remove(match.replay.entries[-1].id)])
    assert (edit.before.champions, edit.after.champions, edit.harmless) == (["Ann", "Ben"], [], False)
