import pytest
from tests.session.games import ROUND, log_of, played, scores_of, setup_of

from kibitz.rules.events import Catch, Rule
from kibitz.session.corrections import preview, remove, rewrite
from kibitz.session.uno.corrections import CATCH_GRACE, adopt, date_back, rule_to_offer
from kibitz.storage.store import Store

DOWN_TO_ONE = ["deal", "flip red-4", "Ann count 2", "Ann play red-5"]


@pytest.fixture
def store():
    memory = Store(None)
    yield memory
    memory.close()


def test_a_preview_lists_what_an_edit_breaks_and_the_scores_it_changes(store):
    match = played(store, *ROUND, "Ann points 40")
    broken = preview(match.replay, [rewrite(3, "Ann play blue-4")])
    assert [move.entry.text for move in broken.broken] == ["Cy play red-skip"]
    assert preview(match.replay, [rewrite(3, "Ann play red-6")]).harmless
    unscored = preview(match.replay, [remove(7)])
    assert not unscored.harmless
    assert (scores_of(unscored.before)["Ann"], scores_of(unscored.after)["Ann"]) == (40, 0)


@pytest.mark.parametrize(
    ("later", "delay", "place"),
    [
        ([], 600, 4),
        (["Ben play red-6"], 2, 4),
        (["Ben draw", "Cy play red-7"], 2, 4),
        (["Ben play red-6"], CATCH_GRACE + 2, None),
        (["Cy catch Ann"], 1, None),
        (["Ann uno"], 1, None),
        (["Ann uno", "Ben play red-6"], 1, None),
    ],
)
def test_a_catch_is_dated_back_to_its_window(store, later, delay, place):
    match = played(store, *DOWN_TO_ONE, *later)
    edit = date_back(match.replay.moves, Catch("Ben", "Ann"), match.replay.entries[-1].time + delay)
    if place is None:
        assert edit is None
    else:
        match.edit([edit])
        assert log_of(match).index("Ben catch Ann") == place
        assert match.replay.state.hand("Ann") == 3
        assert not any(move.foul for move in match.replay.moves)


def test_a_foul_that_keeps_coming_offers_its_rule_and_then_counts(store):
    stacked = ["deal Cy", "flip red-4", "Ann play red-draw-two", "Ben play blue-draw-two"]
    assert rule_to_offer(played(store, *stacked).replay.moves) is None
    match = played(store, *stacked, *stacked)
    rule = rule_to_offer(match.replay.moves)
    assert rule == Rule("stacking", True)
    match.edit(adopt(match.replay, rule))
    state = match.replay.state
    assert (state.owed.victim, state.owed.count, state.hand("Ben")) == ("Cy", 4, 6)


def test_a_change_of_star_cards_is_previewed_like_any_score(store):
    match = played(store, "Ann wins", "Ben star-cards 1", setup=setup_of(edition="remix"))
    assert not any(move.foul for move in match.replay.moves)
    assert not preview(match.replay, [rewrite(2, "Ben star-cards 3")]).harmless
