"""What is said aloud while play goes on."""

from dataclasses import replace

import pytest
from tests.follow.table import Table

from kibitz.follow import Topic
from kibitz.presenter.table import present
from kibitz.presenter.values import PromptKind
from kibitz_vision.observations import Arm, DrawSeen, Gap, Pause, PileChange, PileFound

LAP = "Ann red-1, Ben red-2, Cy red-3"


def doubtful_count():
    table = Table(rules=["hand-size 3"]).play(LAP)
    table.brush("Ann", 0.7)
    return table


def test_a_sure_last_card_is_prompted_once():
    table = Table(rules=["hand-size 3"]).play(LAP)
    card = table.lay("Ann", "red-4", glimpsed=True, laid=0.9)
    table.see(replace(card, glimpsed=False, laid=1.0))
    assert table.wait(4).said("uno") == ["Ann, say UNO!"]


def test_a_likely_last_card_is_asked_about_though_an_earlier_question_was_ignored():
    table = doubtful_count().wait(4).play("Ann red-4")
    assert table.said("uno") == ["Ann, is that your last card? Say UNO!"]
    assert (table.question.topic, table.match.doubtful) == (Topic.LAST_CARD, {"Ann"})
    table.answer("yes")
    assert (table.hands[0], table.match.doubtful) == (1, set())


def test_an_uncoached_player_is_neither_reminded_nor_asked():
    table = doubtful_count()
    table.match.change_settings(replace(table.match.settings, uncoached=("Ann",)))
    table.play("Ann red-4")
    assert table.said("uno") == []
    assert table.question is None or table.question.topic is not Topic.LAST_CARD


def test_a_question_is_spoken_once_and_only_if_play_does_not_go_on():
    hasty, slow = Table(), Table()
    for table in hasty, slow:
        table.lay("Ann", {"red-6": 0.55, "red-9": 0.45})
    assert hasty.play("Ben red-1").said("question") == []
    assert slow.wait(40).said("question") == ["Which card was that?"]


def test_names_that_may_be_swapped_are_asked_about_in_the_first_lap_and_remembered():
    table = Table(players="Ann Ben", bearings=(80, 200))
    table.brush("Ann", 0.08)
    table.play("Ben red-1, Ann red-2, Ben red-3")
    asked = table.question
    assert (asked.topic, asked.aloud) == (Topic.SEAT, True)
    table.answer("Ann")
    table.play("Ann red-4, Ben red-6")
    assert [line.split()[0] for line in table.lines if " play " in line] == [
        "Ben",
        "Ann",
        "Ben",
        "Ann",
        "Ben",
    ]
    assert table.said("question") == ["Did Ben play the red 2? If not, tap who did."]


def test_names_that_nobody_corrects_stand_and_the_question_outlasts_a_glimpse():
    table = Table(players="Ann Ben", bearings=(200, 80), rules=["hand-size 6"])
    for number, card in enumerate(["1", "2", "3", "4", "6", "7", "8", "9", "0", "1", "2"]):
        glimpse = table.lay(["Ann", "Ben"][number % 2], f"red-{card}", glimpsed=True, laid=0.9)
        assert (table.question is not None and table.question.topic is Topic.SEAT) == (2 <= number < 6)
        table.see(replace(glimpse, glimpsed=False, laid=1.0))
    table.lay_out("blue-1")
    assert table.said("question", "win") == [
        "Did Ben play the red 2? If not, tap who did.",
        "Ann wins the round!",
    ]


@pytest.mark.parametrize(("waited", "answered"), [(0, False), (0, True), (10.5, True)])
def test_a_last_card_is_only_asked_about_while_nobody_has_confirmed_the_names(waited, answered):
    table = Table(players="Ann Ben", bearings=(320, 140), rules=["hand-size 6"], flipped_by="Ann")
    table.play("Ann red-1, Ben red-2, Ann red-3").wait(waited)
    if answered:
        table.answer("Ben")
    table.play("Ben red-4, Ann red-6, Ben red-7, Ann red-8, Ben red-9, Ann red-0")
    assert table.said("uno") == ["Ann, say UNO!" if answered else "Ann, is that your last card? Say UNO!"]


def test_names_are_asked_about_again_if_the_card_that_they_were_asked_by_is_taken_back():
    table = Table(players="Ann Ben", bearings=(200, 80)).play("Ann red-1")
    table.withdraw(table.lay("Ben", "red-2"))
    table.play("Ben red-3, Ann red-4")
    assert table.said("question") == [
        "Did Ben play the red 2? If not, tap who did.",
        "Did Ben play the red 3? If not, tap who did.",
    ]


def test_who_played_a_card_may_be_answered_with_a_name_that_has_been_put_to_another_seat():
    table = Table(
        "green-0", "Ann Ben Cy Dee Eve", rules=["jump-in"], bearings=[0, 75, 155, 206, 311], flipped_by="Eve"
    )
    # Ann reaches from two sides, so her second card may be a neighbour's.
    arms = Arm(40, 20, movement=86), Arm(64, 86, movement=65), Arm(0, 5, movement=21)
    for serial, card in enumerate(["green-5", "green-reverse", "green-reverse"]):
        table.see(PileChange(table.later(1.5), serial, ((card, 1.0),), arms[serial], 1.0, 0.02, 0.03))
    table.wait(5).see(DrawSeen(table.time + 1, Arm(284, 284), 0.14))
    table.wait(5).answer("Ann")
    assert table.lines == ["Ann play green-5", "Ben play green-reverse", "Ann play green-reverse"]


def test_a_last_card_that_was_only_held_over_the_pile_brings_no_reminder():
    table = Table(rules=["hand-size 3"]).play(LAP)
    table.withdraw(table.lay("Ann", "red-4", glimpsed=True, laid=0.9))
    assert table.wait(4).said("uno") == []


def test_the_box_on_a_table_where_nobody_plays_is_not_a_round_of_which_it_has_lost_track():
    table = Table("wild", under_way=0.9).wait()
    assert table.said("question") == []


def test_a_card_that_is_withdrawn_and_seen_again_is_remarked_on_once():
    table = Table().play(LAP)
    for _ in range(2):
        table.withdraw(table.lay("Ann", "red-reverse", after=0.7))
    table.lay("Ann", "red-reverse", after=0.7)
    assert table.said("remark") == ["Ann starts.", "Play goes the other way."]


def test_having_lost_track_it_says_so_and_announces_no_skip():
    table = Table().play(LAP)
    table.see(Gap(table.later(40)))
    table.see(PileFound(table.later(), (("green-7", 1.0),)))
    table.play("Cy green-skip")
    assert table.said("question", "remark") == ["Ann starts.", "I’ve lost track. Is it Ann’s turn?"]


def test_the_colour_is_not_asked_for_once_play_has_gone_on():
    table = Table().play("Ann wild")
    assert present(table.match.snapshot()).prompt.kind is PromptKind.COLOUR
    assert present(table.play("Ben draw").match.snapshot()).prompt.kind is PromptKind.TURN


def test_reminders_go_on_after_the_camera_has_started_its_clock_anew():
    table = Table(players="Ann Ben", rules=["hand-size 3"]).wait(40).play("Ann red-1, Ben red-2, Ann red-3")
    table.time = 0.0
    table.see(Pause(table.time))
    table.play("Ben red-4").wait(1)
    assert [text.split(",")[0] for text in table.said("uno")] == ["Ann", "Ben"]


def test_a_card_that_is_held_out_and_taken_away_brings_no_reminder():
    table = Table(rules=["hand-size 3"]).play(LAP)
    held = table.lay("Ann", "red-4", glimpsed=True, laid=0.9)
    table.see(Pause(table.later(0.8)))
    table.withdraw(held)
    assert table.wait(2).said("uno") == []


@pytest.mark.parametrize("seconds", [0.7, 1.7])
def test_a_quick_next_card_does_not_cost_the_reminder(seconds):
    table = Table(rules=["hand-size 3"]).play(f"{LAP}, Ann draw")
    last = table.lay("Ben", "red-4", glimpsed=True, laid=0.9)
    table.lay("Cy", "red-6", after=seconds)
    table.see(replace(last, glimpsed=False, laid=1.0))
    assert "Ben, say UNO!" in table.wait(1).said("uno")


def test_another_players_foul_does_not_bring_a_second_reminder():
    table = Table(rules=["hand-size 3"]).play(f"{LAP}, Ann red-4")
    first = table.match.follower.outlook.reminder
    assert first.player == "Ann"
    assert table.play("Ben blue-7").wait(3).match.follower.outlook.reminder == first


def test_a_last_card_is_only_asked_about_once_a_swap_of_hands_has_been_guessed():
    table = Table(players="Ann Ben", rules=["hand-size 3", "seven-zero"])
    table.play("Ann red-7, Ben red-1")
    assert "Ann swap Ben" in table.guessed
    assert table.said("uno")[0] == "Ben, is that your last card? Say UNO!"
    assert (table.question.topic, table.question.player) == (Topic.LAST_CARD, "Ben")


def test_whoever_swaps_for_a_last_card_is_reminded_before_the_next_move():
    table = Table(players="Ann Ben", rules=["hand-size 4", "seven-zero"])
    table.play("Ann red-1, Ben draw, Ann red-2, Ben draw, Ann red-3, Ben red-7").wait(1)
    assert table.said("uno") == ["Ann, say UNO!", "Ben, say UNO!"]


def test_last_cards_are_only_asked_about_once_a_count_has_had_to_be_mended():
    table = Table(rules=["hand-size 4"]).play(LAP).play("Ann red-4, Ben draw, Cy red-6, Ann red-7, Ben draw")
    table.play("Cy draw, Ann red-8, Ben draw, Cy red-9, Ann draw, Ben draw, Cy red-4")
    assert "Ann count 2" in table.guessed
    assert table.said("uno")[0] == "Ann, say UNO!"
    assert table.said("uno")[-1] == "Cy, is that your last card? Say UNO!"


def test_names_are_not_asked_about_by_a_card_that_may_well_not_have_been_played():
    table = Table(players="Ann Ben", bearings=(200, 80)).play("Ann red-1")
    table.lay("Ben", "red-2", laid=0.35)
    assert (table.lines[-1], table.said("question")) == ("Ben play red-2", [])
