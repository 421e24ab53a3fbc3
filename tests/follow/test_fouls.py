"""Fouls are called, innocents are not, and an edition's interruptions are no fouls."""

from dataclasses import replace

import pytest
from tests.follow.table import Table

from kibitz.follow.uno import endings
from kibitz.follow.uno.accounts import gathered
from kibitz.follow.uno.history import Line, ObservationRef
from kibitz.rules.events import Play
from kibitz_vision.observations import CameraState, CameraStatus, Piles, Place

LAP = "Ann red-1, Ben draw, Cy draw, Cy red-3, Ann draw, Ben red-2, Cy draw"


def test_a_clear_card_that_does_not_match_is_called_at_once_and_then_taken_back():
    table = Table().play("Ann blue-7")
    assert table.fouls == ["no-match"]
    table.lift("Ann", "red-5")
    table.play("Ann red-1")
    assert table.lines == ["Ann play blue-7", "Ann play red-1"]
    assert table.hands == [6, 7, 7]


def test_a_foul_stands_when_play_goes_on_and_nothing_else_is_called():
    table = Table().play(f"{LAP}, Ann blue-7, Ben blue-1, Cy blue-2")
    assert table.lines[-4:] == ["Ann play blue-7", "stands", "Ben play blue-1", "Cy play blue-2"]
    assert table.fouls == ["no-match"]


def test_a_card_that_another_players_arm_seemed_to_lay_is_no_foul_once_play_goes_on():
    table = Table().play(f"{LAP}, Ann red-4, Ann red-6")
    table.lay("Cy", "red-7", after=1.6)
    assert not table.ever and not table.said("foul")
    assert table.lines[-2:] == ["Ben play red-6", "Cy play red-7"]


def test_an_account_whose_copied_lines_turn_out_to_be_fouls_is_never_written():
    table = Table().play(LAP)
    belief = table.match.follower.belief
    best = belief.candidates[0]
    copied = best.account.history.then([Line(Play("Ben", "red-6"), ObservationRef(99, table.time))])
    unsound = best._replace(chance=0.6, account=best.account._replace(history=copied))
    belief = replace(belief, candidates=[unsound, best._replace(chance=0.4)])
    assert belief.chosen(None, endings.Table(table.time)).account is best.account


def test_a_play_out_of_turn_is_called_within_three_seconds():
    table = Table().play(f"{LAP}, Ann red-4, Cy red-6").wait(2.5)
    assert table.fouls == ["out-of-turn"]
    table.lift("Cy", "red-4")
    table.play("Ben red-7")
    assert table.fouls == ["out-of-turn"]


def test_playing_instead_of_drawing_a_penalty_is_called():
    table = Table().play(f"{LAP}, Ann red-draw-two, Ben blue-draw-two").wait(2.5)
    assert table.fouls == ["out-of-turn"]


def test_a_penalty_never_picked_up_is_asked_about():
    table = Table().play(f"{LAP}, Ann red-draw-two, Cy red-4, Ann red-6, Ben red-7")
    assert table.question.text == "Did Ben pick up the penalty cards?"
    before = table.hands[1]
    table.answer("no")
    assert table.hands[1] == before - 2


def test_legality_breaks_a_near_tie_but_never_overrules_a_clear_sighting():
    unsure, sure = Table(), Table()
    unsure.lay("Ann", {"blue-6": 0.6, "blue-5": 0.38})
    sure.lay("Ann", {"blue-6": 0.99, "blue-5": 0.01})
    assert (unsure.lines, unsure.fouls) == (["Ann play blue-5"], [])
    assert (sure.lines, sure.fouls) == (["Ann play blue-6"], ["no-match"])


def test_a_glimpse_between_hands_accuses_nobody():
    table = Table()
    table.lay("Ann", "blue-7", laid=0.9, glimpsed=True)
    assert not table.ever


def test_a_card_that_a_moved_pile_explains_as_well_accuses_nobody():
    table = Table()
    table.lay("Ann", "blue-7", laid=1.0, moved=1.0)
    assert not table.wait(3).ever


def test_a_misread_is_mended_by_the_card_that_follows():
    table = Table()
    table.lay("Ann", {"red-8": 0.8, "red-3": 0.2})
    table.play("Ben blue-3")
    assert table.lines == ["Ann play red-3", "Ben play blue-3"]
    assert not table.ever


def test_a_legal_card_taken_back_is_retracted():
    table = Table().play("Ann red-1")
    table.lift("Ann", "red-5")
    table.play("Ann red-2")
    assert table.lines == ["Ann play red-2"]


def test_a_card_taken_back_off_an_untapped_wild_is_retracted_with_no_accusation():
    table = Table().play("Ann wild, Ben blue-7")
    table.lift("Ben", "wild")
    table.play("Ben green-1, Cy green-2")
    assert (table.lines[:2], table.ever) == (["Ann play wild green", "Ben play green-1"], set())


def test_part_of_your_world_out_of_turn_is_followed_even_untaught():
    table = Table(edition="ariel").play(f"{LAP}, Ann red-4")
    before = table.hands
    table.lift("Cy", "red-2")
    table.lay("Cy", "unknown")
    table.play("Ben blue-1")
    assert table.lines[-3:] == ["Ann play red-4", "Cy play wild-part-of-your-world blue", "Ben play blue-1"]
    assert table.hands == [before[0], before[1] - 1, before[2]]
    assert not table.ever


def test_a_jump_in_takes_the_turn():
    table = Table(rules=["jump-in"]).play(f"{LAP}, Ann red-4, Cy red-4, Ann red-6")
    assert table.lines[-2:] == ["Cy play red-4", "Ann play red-6"]
    assert not table.ever


def test_best_of_both_worlds_blocks_and_its_player_goes_on():
    table = Table(edition="hannah-montana").play(
        "Ann wild-draw-four, Ben wild-best-of-both-worlds, Ben blue-1"
    )
    assert table.hands == [6, 5, 7]
    assert not table.ever


def test_drawing_to_match_counts_every_card():
    table = Table(edition="hannah-montana").play("Ann draw, Ann draw, Ann draw, Ann red-1, Ben red-2")
    assert table.hands == [9, 6, 7]


def test_where_cards_are_hard_to_read_a_foul_waits_for_the_take_back():
    table = Table()
    for player, card in [("Ann", "red-1"), ("Ben", "red-2"), ("Cy", "red-3")]:
        table.lay(player, {card: 0.7, "red-8": 0.1})
    table.lay("Ann", "blue-7")
    assert not table.ever
    table.lift("Ann", "red-3")
    table.play("Ann red-4")
    assert table.fouls == ["no-match"]


def test_an_untaught_part_of_your_world_may_pass_for_a_doubtful_wild_draw_four():
    table = Table(edition="ariel").play(f"{LAP}, Ann red-4")
    table.lift("Cy", "red-2")
    table.lay("Cy", {"wild-draw-four": 0.85, "red-draw-two": 0.1})
    assert table.lines[-2:] == ["Ann play red-4", "Cy play wild-part-of-your-world"]
    assert not table.ever


def test_the_arm_seen_as_the_camera_is_uncovered_does_not_say_who_played():
    table = Table().play(f"{LAP}, Ann red-4")
    table.see(CameraStatus(table.later(), CameraState.COVERED))
    table.see(CameraStatus(table.later(), CameraState.WORKING))
    table.lay("Ann", "red-6", after=0.1)
    assert table.wait(4).lines[-2:] == ["Ann play red-4", "Ben play red-6"]


def test_soon_after_a_guessed_play_a_foul_is_called_only_once_the_card_is_taken_back():
    table = Table().play(f"{LAP}, Ann red-4")
    table.lay("Ben", {})
    table.play("Cy red-6, Ann blue-7").wait(2.5)
    assert "Ben play unknown" in table.guessed and not table.said("foul")
    table.lift("Ann", "red-6")
    assert table.fouls == ["no-match"]


def guilty_and_cleared():
    table = Table().play("Ann blue-7")
    belief = table.match.follower.belief
    cleared = next(one for one in belief.candidates if not one.account.history.accusations)
    return table, belief, belief.candidates[0], cleared


def test_an_account_that_clears_a_player_is_not_merged_into_one_that_accuses_them():
    _, belief, guilty, cleared = guilty_and_cleared()
    found = [
        ("key", one.hypothesis, one.account._replace(weight=weight, counts=(7, 7, 7)))
        for one, weight in ((guilty, 0.95), (cleared, 0.05))
    ]
    (group,) = gathered(found, belief.model)
    assert [len(one.history.accusations) for one in group.accounts] == [1, 0]


def test_a_foul_that_is_too_late_to_put_right_must_be_surer():
    table, belief, guilty, cleared = guilty_and_cleared()
    belief = replace(belief, candidates=[guilty._replace(chance=0.9), cleared._replace(chance=0.1)])
    soon, late = (belief.chosen(None, endings.Table(table.time + wait)).account for wait in (1, 20))
    assert (soon, late) == (guilty.account, cleared.account)


@pytest.mark.parametrize(("hidden_for", "fouls"), [(0.3, {"no-match"}), (2.5, set())])
def test_a_card_that_does_not_match_is_no_foul_if_another_may_have_landed_under_an_arm(hidden_for, fouls):
    table = Table().play(f"{LAP}, Ann red-4, Ben draw")
    table.lay("Cy", "blue-7", after=4, hidden_for=hidden_for)
    assert table.ever == fouls


def test_a_foul_that_every_account_has_is_not_written_while_they_differ_on_whose_it_is():
    table = Table().play(LAP)
    belief = table.match.follower.belief
    best, ref = belief.candidates[0], ObservationRef(99, table.time)
    fouled = (best.hypothesis.with_event(Play(player, "blue-7"), ref) for player in ("Ann", "Ben"))
    accounts = (best.account._replace(history=one.history) for one in fouled)
    belief = replace(belief, candidates=[best._replace(chance=0.5, account=one) for one in accounts])
    assert belief.chosen(None, endings.Table(table.time)).account.history is best.account.history


@pytest.mark.parametrize(("hidden_for", "player"), [(0.3, "Cy"), (1.2, "Ben")])
def test_an_arm_that_lay_over_the_pile_is_not_taken_for_the_one_that_played(hidden_for, player):
    table = Table().play(f"{LAP}, Ann red-4")
    table.lay("Cy", "red-6", hidden_for=hidden_for)
    assert table.wait(2.5).lines[-1] == f"{player} play red-6"


def test_an_account_that_fits_the_losers_cards_is_not_written_for_that_with_its_unproven_foul():
    table, belief, guilty, cleared = guilty_and_cleared()
    belief = replace(belief, candidates=[guilty._replace(chance=0.6), cleared._replace(chance=0.4)])
    written = belief.chosen(None, endings.Table(table.time + 20), lambda one: one.account is guilty.account)
    assert not written.account.history.accusations


def test_an_older_card_that_shows_for_a_moment_is_no_foul_and_no_play():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3, Ann red-8")
    table.lay("Ann", "red-2", moved=0.4)
    table.lay("Ann", "red-8", after=0.5, laid=0.94, moved=0.1, lifted=0.05)
    table.play("Ben red-7, Cy red-6").wait(3)
    assert table.lines[3:] == ["Ann play red-8", "Ben play red-7", "Cy play red-6"]
    assert not table.ever


def test_a_card_picked_up_for_part_of_your_world_does_not_prove_it_was_out_of_turn():
    table = Table(edition="ariel").play("Ann red-1, Ben red-2, Cy red-3, Ann red-4")
    table.lay("Ann", "red-6", doubt=0.28, after=1)
    table.wait(3).lay("Ann", "red-4", laid=0.002, moved=0.01, lifted=1.0, after=0.5)
    table.lay("Ann", "wild-part-of-your-world", after=1)
    assert not table.ever


def test_a_foul_that_was_never_called_stays_out_of_the_log_however_sure_it_becomes():
    table, belief, guilty, cleared = guilty_and_cleared()
    belief = replace(belief, candidates=[guilty._replace(chance=0.99), cleared._replace(chance=0.01)])
    assert belief.chosen(None, endings.Table(table.time + 60)).account == cleared.account


def test_a_foul_that_only_the_end_of_the_round_makes_likely_stays_out_of_the_log():
    table, belief, guilty, cleared = guilty_and_cleared()
    played_on = guilty.hypothesis._replace(played_at=table.time + 1)
    candidates = [guilty._replace(chance=0.99, hypothesis=played_on), cleared._replace(chance=0.01)]
    going_on, ended = (replace(belief, candidates=candidates) for _ in range(2))
    vars(ended)["over"] = 0.9
    written = [one.chosen(None, endings.Table(table.time + 4)).account for one in (going_on, ended)]
    assert written == [guilty.account, cleared.account]


def test_a_foul_that_shows_only_long_after_the_next_card_stays_out_of_the_log():
    table, belief, guilty, cleared = guilty_and_cleared()
    played_on = guilty._replace(chance=0.99, hypothesis=guilty.hypothesis._replace(played_at=table.time + 1))
    belief = replace(belief, candidates=[played_on, cleared._replace(chance=0.01)])
    assert belief.chosen(None, endings.Table(table.time + 9)).account == cleared.account


def test_nobody_is_out_of_turn_after_draws_that_were_made_while_the_draw_pile_was_lost():
    table, place = Table(players="Ann Ben Cy Dee"), Place((0, 0), 100)
    table.play("Ann red-1, Ben red-2, Cy red-3, Dee red-6")
    table.see(Piles(table.later(0.5), place, None))
    table.wait(6).see(Piles(table.later(0.5), place, place))
    table.lay("Cy", "red-4", after=0.5)
    assert not table.wait(4).ever
    assert table.hands == [7, 7, 5, 6]
