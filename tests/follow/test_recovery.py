"""Late starts, gaps, missed first plays and dealt cards: no single miss shifts the names."""

from dataclasses import replace

import pytest
from tests.follow.table import Table

from kibitz_vision.observations import (
    Arm,
    CameraState,
    CameraStatus,
    Gap,
    Mirrored,
    PileChange,
    PileFound,
)

ROUND_THE_TABLET = 70, 150, 220


def plays(table):
    return [line for line in (entry.text for entry in table.match.entries) if " play " in line]


@pytest.mark.parametrize("bearings", [None, ROUND_THE_TABLET])
def test_a_late_start_finds_the_seats_from_the_list_and_marks_every_line(bearings):
    table = Table(bearings=bearings, under_way=0.97).play(
        "Cy red-1, Ben red-2, Ann red-3, Cy red-4, Ben blue-4"
    )
    assert [line.split()[0] for line in plays(table)] == ["Cy", "Ben", "Ann", "Cy", "Ben"]
    assert set(plays(table)) <= set(table.guessed)
    assert table.match.uncertain
    assert not table.ever


def test_with_marked_seats_a_late_start_is_soon_sure_of_who_plays():
    table = Table(bearings=(200, 320, 80), under_way=0.97, marked=True)
    table.play("Ben red-1, Cy red-2, Ann red-3, Ben red-4")
    assert plays(table) == ["Ben play red-1", "Cy play red-2", "Ann play red-3", "Ben play red-4"]
    assert "Ben play red-4" not in table.guessed


def test_nobody_wins_by_a_count_that_is_a_guess_until_play_stops():
    table = Table(players="Ann Ben", rules=["hand-size 1"], under_way=0.97)
    table.play("Ann red-1, Ben red-2, Ann red-3, Ben red-4")
    assert table.state["round_winner"] is None
    table.see(CameraStatus(table.later(3), CameraState.ENDED))
    assert table.state["round_winner"] == "Ben"


def test_after_a_gap_play_is_found_again_in_any_direction_until_the_table_confirms():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3")
    table.see(Gap(table.later(40)))
    assert table.match.uncertain
    table.see(PileFound(table.later(), (("green-7", 1.0),)))
    table.play("Cy green-1, Ben green-2, Ann green-3")
    assert plays(table)[-3:] == ["Cy play green-1", "Ben play green-2", "Ann play green-3"]
    assert table.match.doubtful == {"Ann", "Ben", "Cy"}
    assert not table.ever
    table.match.confirm_table([])
    assert not table.match.uncertain


def test_a_missed_first_play_leaves_the_names_on_their_seats():
    table = Table(flipped_by="Cy")
    table.hover("Ann")
    table.play("Ben red-1, Cy red-2, Ann red-3, Ben red-4, Cy red-6")
    assert [line.split()[0] for line in plays(table)[-5:]] == ["Ben", "Cy", "Ann", "Ben", "Cy"]


def test_one_stray_arm_in_the_first_lap_moves_no_seat():
    table = Table(players="Ann Ben", bearings=(345, 190), flipped_by="Ben").play("Ann red-2, Ben red-skip")
    table.see(PileChange(table.later(), 90, (("blue-skip", 1.0),), Arm(91, 198)))
    table.brush("Ben", 0.48)
    table.play("Ben blue-5, Ann blue-6, Ben blue-7")
    assert [line.split()[0] for line in plays(table)] == ["Ann", "Ben", "Ben", "Ben", "Ann", "Ben"]


def test_the_side_on_which_the_picture_moved_outweighs_a_doubtful_hand():
    table = Table(marked=True)
    for serial, (player, card) in enumerate(zip(["Ann", "Ben", "Cy"] * 2, "123467", strict=True)):
        arm = replace(table.arm(player), movement=table.bearings[player])
        table.see(PileChange(table.later(), 90 + serial, ((f"red-{card}", 1.0),), arm))
    table.draw("Ann")
    table.see(PileChange(table.later(), 99, (("red-8", 1.0),), Arm(120, None, 0.3, movement=0)))
    assert table.lines[-1] == "Ann play red-8"


def test_a_penalty_dealt_card_by_card_is_no_catch_of_its_dealer():
    table = Table(rules=["hand-size 3"]).play("Ann red-1, Ben red-2, Cy red-3, Ann wild-draw-four")
    for _ in range(4):
        table.draw("Ann", after=1.3, to="Ben")
    assert (table.play("Cy red-4").hands, table.match.doubtful) == ([1, 6, 1], set())


@pytest.mark.parametrize(("usual", "counted"), [(0.99, False), (0.4, True)])
def test_a_faint_draw_counts_only_at_a_table_whose_draws_are_all_faint(usual, counted):
    table = Table(marked=True)
    for card in "1234678":
        table.draw("Ann", usual)
        table.draw("Ben", usual)
        table.lay("Cy", f"red-{card}")
    table.draw("Ann", 0.25)
    table.lay("Ann", "red-9")
    assert (table.lines[-2] == "Ann draw") == counted


def test_cards_dealt_to_a_neighbour_are_the_neighbours():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3, Ann red-draw-two")
    for _ in range(2):
        table.draw("Ann", after=1, to="Ben")
    table.play("Cy red-4")
    table.draw("Cy", to="Ann")
    table.play("Ben red-6")
    assert table.hands == [6, 7, 5]
    assert not table.ever


def test_an_arm_that_may_be_anothers_accuses_nobody():
    table = Table().play("Ann red-1, Ben draw, Cy red-3, Ann red-4")
    table.lay("Cy", "red-6", doubt=0.3)
    assert plays(table)[-1] == "Ben play red-6"
    assert not table.ever


def test_a_tidied_first_card_that_looks_like_a_twin_shifts_no_name():
    table = Table(players="Ann Ben Cy Dee Eve", bearings=(60, 125, 175, 235, 300))
    table.see(PileChange(table.later(), 99, (("red-5", 1.0),), Arm(22), 0.66, 1.0, 0.03))
    table.play("Ann red-1, Ben red-2, Cy red-3, Dee red-4, Eve red-6, Ann red-7, Ben red-8")
    assert [line.split()[0] for line in plays(table)] == ["Ann", "Ben", "Cy", "Dee", "Eve", "Ann", "Ben"]


def test_nobody_plays_out_of_turn_before_the_next_players_seat_is_known():
    table = Table(players="Ann Ben Cy Dee Eve", bearings=(114, 107, 176, 227, 252), flipped_by="Ann")
    table.play("Ann red-1, Ben red-2, Cy red-3, Dee red-4, Eve red-6")
    assert not table.ever


def test_an_answer_leaves_an_earlier_doubt_for_later_cards_to_mend():
    table = Table(players="Ann Ben", rules=["hand-size 3"]).play("Ann red-1, Ben red-2")
    table.draw("Ann", taken=0.04)
    table.play("Ann red-3")
    table.lay("Ben", {"red-6": 0.55, "red-9": 0.45})
    assert "Ann draw" not in table.lines
    table.answer("red-9")
    table.play("Ann red-4, Ben draw, Ann red-7").wait()
    assert table.lines[2:5] == ["Ann draw", "Ann play red-3", "Ben play red-9"]
    assert table.state["round_winner"] == "Ann"


def test_a_first_card_that_was_never_seen_shifts_no_name():
    table = Table(first="red-1", flipped_by="Ann", under_way=0.009, bearings=ROUND_THE_TABLET, marked=True)
    table.play("Ben red-2, Cy red-3, Ann red-4")
    assert plays(table) == ["Ann play red-1", "Ben play red-2", "Cy play red-3", "Ann play red-4"]
    assert not table.ever


@pytest.mark.parametrize("flipper", ["Ann", "Ben", "Cy"])
def test_the_hand_that_leaves_the_first_card_over_the_draw_pile_draws_nothing(flipper):
    table = Table(flipped_by=flipper)
    table.draw(flipper, taken=0.9, after=0.3)
    table.play("Ann red-1, Ben red-2, Cy red-3, Ann red-4")
    assert table.lines == ["Ann play red-1", "Ben play red-2", "Cy play red-3", "Ann play red-4"]


@pytest.mark.parametrize("flipper", ["Ann", "Ben", "Cy"])
def test_several_first_cards_from_one_hand_shift_no_name(flipper):
    table = Table(first="red-skip", edition="no-mercy", flipped_by=flipper)
    for card in ("blue-reverse", "green-skip", "red-5"):
        table.lay(flipper, card)
    table.play("Ann red-1, Ben red-2, Cy red-3, Ann red-4")
    assert table.lines[3:] == ["Ann play red-1", "Ben play red-2", "Cy play red-3", "Ann play red-4"]
    assert not table.ever


def test_the_dealers_reaches_for_more_first_cards_put_nobody_else_in_that_seat():
    table = Table("wild-draw-four", "Ann Ben", bearings=[40, 165], flipped_by="Ben")
    table.bearings["Ben"] = 205
    for card in ("green-skip", "blue-reverse", "red-5"):
        table.draw("Ben")
        table.lay("Ben", card, after=0.6)
    assert table.match.follower.belief.chance(lambda one: one.hypothesis.seats.reaches("Ann")) < 0.1
    table.play("Ann red-1, Ben red-2, Ann red-3")
    assert plays(table) == ["Ann play red-1", "Ben play red-2", "Ann play red-3"]


@pytest.mark.parametrize("marked", [False, True])
def test_a_mirror_that_shows_after_the_first_card_leaves_the_dealer_in_their_seat(marked):
    table = Table(flipped_by="Cy", bearings=[300, 180, 60], marked=marked)
    table.bearings = {"Ann": 60, "Ben": 180, "Cy": 300}
    table.see(Mirrored(table.later(1)))
    assert abs(table.match.follower.belief.candidates[0].hypothesis.seats.known["Cy"].direction - 300) < 15
    table.play("Ann red-1, Ben red-2, Cy red-3, Ann red-4")
    assert plays(table) == ["Ann play red-1", "Ben play red-2", "Cy play red-3", "Ann play red-4"]


def test_a_mirror_that_shows_after_an_answer_turns_the_seats_round_and_keeps_the_answer():
    table = Table(flipped_by="Cy", bearings=[300, 180, 60])
    table.lay("Ann", {"red-6": 0.5, "red-9": 0.45})
    table.wait(4).answer("red-9")
    table.bearings = {"Ann": 60, "Ben": 180, "Cy": 300}
    table.see(Mirrored(table.later(1)))
    assert abs(table.match.follower.seats["Ann"] - 60) < 15
    table.play("Ben red-2, Cy red-3, Ann red-4")
    assert plays(table) == ["Ann play red-9", "Ben play red-2", "Cy play red-3", "Ann play red-4"]


def test_a_first_card_that_goes_back_takes_no_colour_from_the_next():
    table = Table(first="wild-draw-four", flipped_by="Cy")
    table.lay("Cy", "red-5")
    assert [entry.text for entry in table.match.entries[1:]] == ["flip wild-draw-four", "flip red-5"]


def test_the_hand_that_turns_up_first_cards_may_not_be_the_dealers_however_often_it_is_seen():
    table = Table("wild-draw-four", flipped_by="Cy")
    table.draw("Cy", taken=0.99)
    table.lay("Cy", "red-5")
    placed = table.match.follower.belief.chance(lambda one: one.hypothesis.seats.reaches("Cy"))
    assert 0.5 < placed < 0.99
