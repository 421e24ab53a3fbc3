"""Plays, draws, passes and penalties, each with its player."""

from dataclasses import replace

import pytest
from tests.follow.table import Table

from kibitz_vision.observations import (
    Arm,
    CameraState,
    CameraStatus,
    DrawSeen,
    Hover,
    PileChange,
    PileFound,
    PileGone,
)


def test_plays_draws_and_passes_are_written_as_seen():
    table = Table().play("Ann red-1, Ben draw, Cy draw, Cy red-skip, Ben red-2")
    assert [entry.text for entry in table.match.entries[:2]] == ["deal Cy", "flip red-5"]
    assert table.lines == [
        "Ann play red-1",
        "Ben draw",
        "Ben pass",
        "Cy draw",
        "Cy play red-skip",
        "Ben play red-2",
    ]
    assert table.guessed == []
    assert table.question is None


@pytest.mark.parametrize("reaches", [0, 1, 4])
def test_a_penalty_counts_once_however_it_is_picked_up(reaches):
    table = Table().play("Ann wild-draw-four")
    for _ in range(reaches):
        table.draw("Ben", after=1.0)
    table.play("Cy green-1, Ann green-2")
    assert table.lines == ["Ann play wild-draw-four green", "Ben take", "Cy play green-1", "Ann play green-2"]


def test_a_penalty_may_be_picked_up_after_the_next_player_has_moved():
    table = Table(players="Ann Ben Cy Dee").play("Ann red-draw-two, Cy red-1, Ben draw, Ben draw, Dee red-2")
    assert table.hands == [6, 9, 6, 6]
    assert not table.ever


def test_with_two_players_a_later_draw_is_not_the_rest_of_a_penalty():
    table = Table(players="Ann Ben").play("Ann red-draw-two, Ben draw, Ann red-1, Ben draw, Ben red-2")
    assert table.hands == [5, 9]


def test_a_challenge_that_nobody_tapped_is_read_from_who_draws():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3, Ann wild-draw-four, Ann draw, Ben blue-1")
    assert table.lines[4:] == ["Ben challenge", "verdict guilty", "Ann take", "Ben play blue-1"]


def test_with_the_draw_pile_out_of_view_the_arms_say_who_was_passed_over():
    table = Table(draw_pile=False).play("Ann red-1, Ben red-2, Cy red-3, Ben red-4, Cy red-6")
    assert table.lines[3:6] == ["Ann draw", "Ann pass", "Ben play red-4"]
    assert not table.ever


@pytest.mark.parametrize(
    "bearings", [(100, 150, 330, 20), (180, 270, 0, 90), (0, 270, 180, 90), (35, 80, 200, 250)]
)
def test_seats_are_learnt_wherever_people_sit(bearings):
    table = Table(players="Ann Ben Cy Dee", bearings=bearings)
    table.play(
        "Ann red-1, Ben red-2, Cy red-3, Dee red-4, Ann draw, Ben draw, Ben red-6, Cy red-reverse, Ben red-7"
    )
    assert table.hands == [7, 5, 5, 6]
    assert not table.ever


def test_a_player_who_changes_chairs_is_not_accused():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3, Ann red-4")
    table.bearings["Ben"] = 60
    table.play("Ben red-6, Cy red-7, Ann red-8, Ben red-9, Cy blue-9")
    assert table.hands == [4, 4, 4]
    assert not table.ever


def test_a_twin_is_a_play_but_squaring_the_pile_and_hovering_are_not():
    table = Table().play("Ann red-5")
    table.square_up("Ben", "red-5")
    table.hover("Ben")
    table.play("Ben red-2")
    assert table.lines == ["Ann play red-5", "Ben play red-2"]


def test_a_card_held_over_the_pile_is_withdrawn():
    table = Table()
    held = table.lay("Ann", "red-1", laid=0.9, glimpsed=True)
    assert table.lines == ["Ann play red-1"]
    table.withdraw(held)
    assert table.lines == []


def test_a_draw_that_is_reported_again_replaces_the_first_report():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3")
    draw = DrawSeen(table.later(), table.arm("Ann"), 0.98, serial=next(table.serials))
    table.see(draw)
    table.lay("Ann", "red-4")
    assert table.lines[3:] == ["Ann draw", "Ann play red-4"]
    table.see(replace(draw, taken=0.02))
    assert table.lines[3:] == ["Ann play red-4"]


def test_an_arm_that_stays_over_the_draw_pile_does_not_add_up_to_a_draw():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3")
    table.draw("Ann", 0.3)
    table.later(1)
    for _ in range(6):
        table.see(DrawSeen(table.later(0.7), table.arm("Ben"), 0.02))
    assert table.match.follower.belief.chance(lambda one: one.hand("Ben") == 6) > 0.7


def test_the_deck_losing_a_first_card_is_no_draw_though_it_shows_late():
    table = Table(first="red-skip", edition="remix", flipped_by="Cy")
    table.lay("Cy", "green-8")
    table.draw("Cy", 0.94, after=0.1)
    assert table.match.follower.belief.chance(lambda one: sum(one.account.counts) == 21) > 0.9


def test_a_draw_reported_late_goes_in_its_place():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3, Ben red-4")
    table.see(DrawSeen(table.time - 1, table.arm("Ann"), 0.98))
    assert table.lines[3:] == ["Ann draw", "Ann pass", "Ben play red-4"]
    assert table.guessed == []


def test_a_card_that_stuck_and_is_put_back_is_not_counted():
    assert Table().play("Ann draw, Ann draw, Ben red-1, Cy red-2").hands == [8, 6, 6]


def test_a_play_hidden_by_the_next_is_recovered():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3")
    table.hover("Ann")
    table.lay("Ben", "blue-7", after=0.6)
    table.play("Cy blue-8")
    assert table.lines[3:] == ["Ann play unknown", "Ben play blue-7", "Cy play blue-8"]
    assert "Ann play unknown" in table.guessed
    assert not table.ever


def test_plays_made_while_the_camera_was_covered_cause_no_fouls():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3")
    table.see(CameraStatus(table.later(), CameraState.COVERED))
    table.lay(None, "blue-7", after=6)
    table.play("Cy blue-8, Ann blue-9, Ben green-9")
    assert table.lines[3:5] == ["Ann play unknown", "Ben play blue-7"]
    assert not table.ever


def test_a_third_copy_of_a_card_means_that_the_table_has_reshuffled():
    table = Table().play("Ann red-5, Ben red-1")
    table.square_up("Cy", "red-1")
    table.play("Cy red-5")
    assert table.lines[-2:] == ["reshuffle", "Cy play red-5"]
    assert not table.ever


def test_action_cards_turned_up_first_are_passed_over_unless_the_table_plays_on_them():
    assert Table("red-skip").play("Cy blue-4, Ann blue-1").lines == ["flip blue-4", "Ann play blue-1"]
    played_on = Table("red-skip").play("Ann red-4, Ben red-1, Cy red-2, Ann red-3")
    assert played_on.hands == [5, 6, 6]
    assert not played_on.fouls


def test_spare_cards_taken_for_the_pile_are_forgotten_when_the_real_one_appears():
    table = Table("green-2")
    table.see(PileFound(table.later(), (("red-5", 1.0),)))
    table.play("Ann red-1")
    assert [entry.text for entry in table.match.entries] == ["deal Cy", "flip red-5", "Ann play red-1"]


def test_cards_thrown_in_after_the_win_are_not_plays_and_the_next_round_is_dealt():
    table = Table(rules=["hand-size 1"]).play("Ann red-1, Cy blue-7, Ben green-skip").wait()
    assert table.lines == ["Ann play red-1"]
    table.see(PileGone(table.later()))
    table.see(PileFound(table.later(30), (("blue-2", 1.0),)))
    table.play("Ben blue-3").wait()
    assert table.lines[1:] == ["deal Ann", "flip blue-2", "Ben play blue-3"]


def test_a_win_that_was_stated_is_taken_back_when_play_goes_on_after_all():
    table = Table(rules=["hand-size 2"]).play("Ann red-1, Ben red-2, Cy draw, Ann red-4").wait()
    assert table.state["round_winner"] == "Ann"
    table.play("Ben draw, Cy red-6, Ann draw, Ben draw, Cy red-7")
    assert (table.state["round_winner"], table.hands) == (None, [2, 3, 1])
    assert not table.ever


def test_a_doubtful_draw_is_settled_by_the_end_of_the_round():
    table = Table(rules=["hand-size 2"])
    table.draw("Ann", taken=0.6)
    table.play("Ann red-1, Ben red-2, Cy red-3, Ann red-4").lay_out("blue-1", "green-2", seconds=8)
    assert table.state["round_winner"] == "Ann"


def test_a_false_start_teaches_nothing_about_the_seats():
    table = Table("green-2", players="Ann Ben")
    table.draw("Ben")  # the dealer fetches the real first card
    table.see(PileFound(table.later(1.4), (("red-5", 1.0),)))
    table.play("Ann red-1, Ben red-2, Ann red-3")
    assert table.lines == ["Ann play red-1", "Ben play red-2", "Ann play red-3"]


def test_unseen_draws_lose_no_play_and_state_no_win():
    table = Table(players="Ann Ben", rules=["hand-size 1"], draw_pile=False)
    for number, player in enumerate(["Ann", "Ben"] * 4):
        table.lay(player, f"red-{number}")
    assert table.said("win", "question") == []
    table.see(CameraStatus(table.later(), CameraState.ENDED))
    assert sum(" play " in line for line in table.lines) == 8
    assert table.state["round_winner"] == "Ben"


@pytest.mark.parametrize(("seconds", "hand"), [(0.3, 5), (1.5, 6)])
def test_an_arm_that_crosses_the_draw_pile_on_its_way_to_play_has_not_drawn(seconds, hand):
    table = Table().play("Ann red-1, Ben red-2, Cy red-3")
    table.draw("Ann", taken=0.7)
    table.lay("Ann", "red-4", after=seconds)
    assert table.hands[0] == hand


def test_a_hand_that_squares_up_both_piles_gives_no_card_to_a_player_who_has_drawn_none():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3, Ann draw")
    table.draw("Ben", taken=0.99)
    table.lay("Ben", "red-3", after=0.4, laid=0.03, moved=1.0)
    assert (table.play("Ann red-4").hands, table.ever) == ([6, 6, 6], set())


def test_spare_cards_are_forgotten_though_the_real_first_card_would_go_on_them():
    table = Table("red-3", "Ann Ben", bearings=[15, 160])
    table.draw("Ben")
    table.see(PileFound(table.later(1), (("red-9", 1.0),)))
    table.play("Ann red-1, Ben red-2")
    assert table.match.entries[1].text == "flip red-9"
    assert table.lines == ["Ann play red-1", "Ben play red-2"]


def test_a_lone_card_found_after_a_spare_one_is_the_first_card_though_the_list_suggests_a_play():
    table = Table("red-3", bearings=[120, 240, 0])
    table.draw("Cy")
    table.see(PileFound(table.later(1), (("red-5", 1.0),), table.arm("Cy")))
    table.play("Ann red-1, Ben red-2, Cy red-4, Ann red-6, Ben red-7, Cy red-8")
    assert table.match.entries[1].text == "flip red-5"
    assert table.lines[:2] == ["Ann play red-1", "Ben play red-2"]


def test_an_unnoticed_play_that_no_card_came_to_hide_was_a_twin():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3, Ann red-4")
    table.hover("Ben")
    table.draw("Cy", after=1.2)
    table.play("Ann red-6, Ben red-7")
    assert table.lines[4:6] == ["Ben play red-4", "Cy draw"]


def test_a_twin_that_jumps_in_unnoticed_is_the_play_of_the_hand_that_was_at_the_pile():
    table = Table(rules=["jump-in"]).play("Ann red-1, Ben red-2, Cy red-3, Ann red-4, Ben red-6")
    table.hover("Ann")
    table.lay("Ben", "red-7", after=1.4)
    table.play("Cy red-8, Ann red-9")
    assert table.lines[5:7] == ["Ann play red-6", "Ben play red-7"]


def after_a_draw_by_ann():
    return Table().play("Ann red-1, Ben red-2, Cy red-3, Ann red-4, Ben red-6, Cy red-7, Ann draw")


def chance_of(table, player, cards):
    return table.match.follower.belief.chance(lambda one: one.hand(player) == cards)


def test_a_card_may_be_that_of_a_second_hand_which_was_at_the_pile_at_that_moment():
    table = after_a_draw_by_ann()
    card = table.lay("Ben", "red-8")
    assert chance_of(table, "Ann", 5) < 0.05
    table.see(Hover(card.time + 0.1, table.arm("Ann")))
    assert chance_of(table.wait(3), "Ann", 5) > 0.1


@pytest.mark.parametrize(("over_the_draw_pile", "least", "most"), [(False, 0, 0.03), (True, 0.08, 1)])
def test_a_card_that_came_over_the_draw_pile_may_seem_to_come_from_that_side(over_the_draw_pile, least, most):
    table = after_a_draw_by_ann()
    if over_the_draw_pile:
        table.see(DrawSeen(table.time + 1.6, None, 0.02))
    table.see(PileChange(table.later(), 99, (("red-8", 1.0),), Arm(120, approach=0, movement=120)))
    assert least <= chance_of(table, "Ann", 5) <= most


def test_a_camera_that_was_covered_for_a_moment_has_not_hidden_many_draws():
    table = Table(rules=["draw-to-match"]).play("Ann red-1, Ben draw")
    table.see(CameraStatus(table.later(1), CameraState.COVERED))
    table.see(CameraStatus(table.later(1), CameraState.WORKING))
    table.lay("Ben", "red-2", after=0.3)
    assert chance_of(table, "Ben", 7) + chance_of(table, "Ben", 8) > 0.9


def test_a_first_penalty_that_is_dealt_does_not_put_its_player_in_the_dealers_seat():
    table = Table().play("Ann red-draw-two")
    for _ in range(2):
        table.see(DrawSeen(table.later(1.2), Arm(240, 240, movement=240), 0.98, to=120))
    assert abs(table.match.follower.seats["Ben"] - 120) < 20


def test_a_dealers_hand_that_stays_at_the_draw_pile_does_not_put_the_first_player_in_that_seat():
    table = Table(players="Ann Ben Cy Dee")
    table.see(DrawSeen(table.later(0.7), table.arm("Dee"), 0.7))
    table.play("Ann red-1, Ben red-2, Cy red-3, Dee red-4")
    belief = table.match.follower.belief
    assert belief.chance(lambda one: one.hypothesis.played_by == "Dee") > 0.9


def test_a_faint_disturbance_by_the_hand_that_plays_is_no_sign_of_an_earlier_draw():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3, Ann draw")
    table.draw("Ben", taken=0.25)
    table.lay("Ben", "red-4")
    before = chance_of(table, "Ben", 5)
    table.see(DrawSeen(table.time - 0.4, table.arm("Ben"), 0.01, 120, serial=9))
    assert chance_of(table, "Ben", 5) > 0.8 * before > 0.5


def test_a_faint_disturbance_is_no_likelier_a_draw_for_coming_from_a_seat_not_yet_known():
    table = Table().play("Ann red-1, Ben red-2")
    table.draw("Cy", taken=0.07, after=1)
    assert chance_of(table, "Cy", 7) > 0.85


def test_one_reach_for_a_penalty_that_is_reported_twice_is_no_draw_as_well():
    table = Table(edition="hannah-montana").play("Ann red-1, Ben red-2, Cy red-3")
    table.lay("Ann", "wild-best-of-both-worlds")
    table.draw("Ben", taken=0.45, after=1.2)
    table.draw("Ben", taken=0.99, after=0.4)
    assert chance_of(table, "Ben", 7) > 0.8


def test_a_draw_stands_though_its_hand_brushes_the_pile_as_it_leaves():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3")
    table.draw("Ann", taken=0.7)
    before = chance_of(table, "Ann", 7)
    table.draw("Ann", taken=0.2, after=0.5)
    assert chance_of(table, "Ann", 7) > 0.9 * before > 0.5


def test_a_neighbours_arm_at_a_players_first_card_does_not_put_them_in_that_seat():
    table = Table(players="Ann Ben Cy Dee", bearings=[40, 140, 200, 260], flipped_by="Ann")
    table.play("Ann draw, Ben red-2, Cy red-3")
    table.lay("Ben", "red-4", after=0.9, doubt=0.1)
    assert chance_of(table, "Dee", 6) > 0.7
    assert "Dee" not in table.match.follower.seats


def test_a_hand_that_crosses_the_draw_pile_to_play_first_is_not_two_players():
    table = Table(players="Ann Ben", bearings=[160, 40])
    table.draw("Ann", taken=0.45, after=1)
    table.lay("Ann", "red-1", after=0.6)
    assert chance_of(table, "Ann", 8) < 0.02
