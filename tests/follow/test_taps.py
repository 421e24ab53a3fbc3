"""Taps, undo, edits and answers, arriving at any time."""

from hypothesis import given, settings
from hypothesis import strategies as st
from tests.follow.table import Table

from kibitz.follow import Topic
from kibitz.journal import Origin
from kibitz.session.corrections import add, remove, rewrite
from kibitz.session.match import Match
from kibitz_vision.observations import Arm, PileChange


def test_a_tapped_move_that_the_camera_then_sees_is_not_doubled():
    table = Table()
    table.tap("Ann play red-1")
    table.play("Ann red-1")
    table.tap("Ben draw")
    table.play("Ben draw, Cy red-2")
    assert table.lines == ["Ann play red-1", "Ben draw", "Ben pass", "Cy play red-2"]


def test_a_tapped_colour_is_enforced():
    table = Table().play("Ann wild")
    table.tap("Ann colour green")
    table.play("Ben blue-1")
    assert table.lines == ["Ann play wild", "Ann colour green", "Ben play blue-1"]
    assert table.fouls == ["no-match"]


def test_an_earlier_line_is_still_mended_behind_a_tap():
    table = Table(rules=["hand-size 2"])
    table.lay("Ann", {"red-8": 0.8, "red-3": 0.2})
    table.tap("Ann uno")
    table.play("Ben blue-3")
    assert table.lines == ["Ann play red-3", "Ann uno", "Ben play blue-3"]


def test_what_is_undone_stays_undone_while_the_card_lies_there():
    table = Table().play("Ann red-1")
    assert table.match.edit([remove(table.match.entries[-1].id)]) == ()
    table.square_up("Ann", "red-1")
    assert table.lines == []


def test_play_goes_on_from_a_mended_card():
    table = Table().play("Ann red-8")
    table.match.edit([rewrite(table.match.entries[-1].id, "Ann play red-3")])
    table.play("Ben blue-3")
    assert table.lines == ["Ann play red-3", "Ben play blue-3"]
    assert not table.ever


def test_a_doubtful_first_card_is_asked_about_before_any_seat_has_a_name():
    match = Match.in_memory(["edition classic", "players Ann Ben Cy"])
    match.edit([add("deal")])
    match.edit([add("flip red-4")])
    match.observe(PileChange(5, 1, (("red-6", 0.51), ("red-9", 0.49)), arm=Arm(0)))
    assert (match.question.topic, match.question.answers) == (Topic.CARD, ("red-6", "red-9"))


def test_a_near_tie_is_marked_asked_and_settled_by_the_answer():
    table = Table()
    table.lay("Ann", {"red-6": 0.55, "red-9": 0.45})
    assert (table.question.topic, table.question.answers) == (Topic.CARD, ("red-6", "red-9"))
    assert table.guessed == ["Ann play red-6"]
    assert table.match.entries[-1].runners_up == ("red-9",)
    table.answer("red-9")
    assert table.question is None
    table.play("Ben blue-6")
    assert (table.lines[0], table.match.entries[2].origin) == ("Ann play red-9", Origin.TAPPED)


def test_a_question_expires_when_play_goes_on():
    table = Table()
    table.lay("Ann", {"red-6": 0.55, "red-9": 0.45})
    asked = table.question
    table.play("Ben red-1")
    assert table.question is None
    assert table.match.answer(asked.id, "red-9") == ()


def test_an_untapped_swap_is_guessed_and_never_blocks_the_game():
    table = Table(rules=["seven-zero"]).play("Ann red-7, Ben red-1")
    assert table.lines[1].startswith("Ann swap")
    assert table.question.topic is Topic.PLAYER
    assert not table.ever


players = st.sampled_from(["Ann", "Ben", "Cy"])
cards = st.sampled_from(["red-5", "red-7", "blue-5", "red-skip", "red-draw-two", "wild", "wild-draw-four"])
taps = st.one_of(
    st.builds("{} play {}".format, players, cards),
    st.builds(
        "{} {}".format, players, st.sampled_from(["draw", "pass", "take", "uno", "challenge", "count 2"])
    ),
    st.sampled_from(["stands", "deal", "verdict guilty", "rule stacking", "set turn Ben", "Cy leave", "end"]),
)
doings = st.one_of(
    st.tuples(st.sampled_from(["lay", "lay", "lift", "square_up"]), players, cards),
    st.tuples(st.sampled_from(["draw", "hover"]), players),
    st.tuples(st.just("tap"), taps),
    st.tuples(st.sampled_from(["undo", "answer"])),
)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(doings, max_size=14))
def test_whatever_happens_no_tap_is_ever_touched(script):
    table = Table(rules=["hand-size 3"])
    for doing, *details in script:
        if doing == "undo":
            table.match.edit([remove(entry.id) for entry in table.match.entries[-1:]])
        tapped = [entry for entry in table.match.entries if entry.origin == Origin.TAPPED]
        if doing == "answer" and table.question:
            table.answer(table.question.answers[-1])
        elif doing not in ("undo", "answer"):
            getattr(table, doing)(*details)
        table.see(None)
        assert [entry for entry in table.match.entries if entry in tapped] == tapped
        assert table.see(None) == ()
