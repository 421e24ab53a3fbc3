"""From the last card to the score and the next deal: what is logged, and what is said."""

from dataclasses import replace

import pytest
from tests.follow.table import Table

from kibitz.follow.uno import endings
from kibitz.follow.uno.leftovers import leftovers
from kibitz.follow.uno.model import Model
from kibitz.follow.uno.rows import Row, Rows
from kibitz.presenter.table import present
from kibitz.session.match import Match
from kibitz_vision.observations import (
    Gap,
    LaidCard,
    LaidOut,
    Pause,
    PileFound,
    PileGone,
    Piles,
    Place,
)

LAPS = "Ann red-1, Ben red-2, Cy red-3, Ann red-4, Ben red-6, Cy red-7, Ann red-8"
BENS, CYS = "blue-skip", "green-7"


def round_of_three(false_draw=None, taken=0.9, rules=()):
    """Ann goes out with her third card. A draw that nobody made is seen before one player's second card."""
    table = Table(rules=["hand-size 3", *rules])
    for number, move in enumerate(LAPS.split(", ")):
        if 3 <= number < 6 and move.startswith(f"{false_draw} "):
            table.brush(false_draw, taken)
        table.play(move)
    return table


def clear(table, seconds=10):
    table.see(PileGone(table.later()))
    return table.lay_out().wait(seconds)


def turn_up(table, card):
    table.see(PileFound(table.later(), ((card, 0.9995),)))
    return table


def test_a_win_waits_for_the_table_and_is_announced_once_with_its_score():
    table = round_of_three()
    assert (table.state["round_winner"], table.question.text) == (None, "Has Ann won the round?")
    table.lay_out(BENS).lay_out(BENS, CYS).wait()
    assert table.said("win", "score", "question") == ["Ann wins the round!", "27 points for Ann!"]
    assert (table.lines[-2:], table.guessed) == (["Ann play red-8", "left blue-skip green-7"], [])


def test_rows_that_only_add_up_to_the_losers_hands_wait_for_more():
    table = round_of_three().lay_out(f"{BENS} {CYS}", seconds=2)
    assert table.said("score") == []
    assert table.wait(2).said("score") == ["27 points for Ann!"]


def test_a_stop_in_play_bears_a_plain_count_out():
    assert round_of_three().wait(8).said("win") == ["Ann wins the round!"]


@pytest.mark.parametrize(("player", "taken"), [("Ann", 0.9), ("Ben", 0.2), ("Ben", 0.9)])
def test_the_laid_out_cards_withdraw_a_false_draw(player, taken):
    table = round_of_three(player, taken).lay_out(BENS, CYS, seconds=4)
    assert table.said("win", "score") == ["Ann wins the round!", "27 points for Ann!"]
    assert f"{player} draw" not in table.lines


def test_a_tapped_count_selects_the_account_without_the_draw():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3")
    table.draw("Ann", 0.7)
    table.play("Ann red-4")
    assert "Ann draw" in table.lines
    table.tap("Ann count 5")
    assert "Ann draw" not in table.lines


@pytest.mark.parametrize(("taken", "every"), [(0.6, 4), (0.9, 6)])
def test_the_true_counts_outlive_many_doubtful_draws(taken, every):
    table = Table(players="Ann Ben Cy Dee", marked=True, rules=["hand-size 9"])
    cards = [
        f"{colour}-{number}"
        for colour, numbers in (("red", "12346789"), ("blue", "98765432"), ("green", "23456789"))
        for number in numbers
    ]
    for number, card in enumerate(cards):
        player = ["Ann", "Ben", "Cy", "Dee"][number % 4]
        if number % every == 1:
            table.brush(player, taken)
        table.lay(player, card)
    assert table.match.follower.belief.chance(lambda one: one.account.counts == (3, 3, 3, 3)) > 0


def test_whoever_plays_on_after_their_last_card_by_the_log_has_not_won():
    table = round_of_three().play("Ben draw, Cy draw, Ann draw, Ann red-9, Ben draw")
    assert (table.said("win"), table.state["round_winner"], table.hands[0]) == ([], None, 1)


def test_a_doubtful_ending_is_asked_aloud_once_and_one_tap_settles_it():
    table = round_of_three("Ann", taken=0.6).wait(7.5)
    assert table.said("question", "win") == ["Has Ann won the round?"]
    table.answer("yes")
    assert table.wait(30).said("question", "win") == ["Has Ann won the round?", "Ann wins the round!"]


def test_after_a_no_to_one_winner_it_asks_about_the_other():
    table = Table(players="Ann Ben", rules=["hand-size 2"]).play("Ann red-1, Ben red-2, Ann red-4").wait(2)
    assert table.question.text == "Has Ann won the round?"
    table.answer("no")
    assert table.lay_out("blue-1 green-7").wait(8).said("question") == ["Has Ben won the round?"]


def test_a_win_that_the_players_have_denied_is_not_announced():
    table = Table(rules=["hand-size 4"]).play("Ann red-1, Ben draw, Cy draw")
    table.draw("Ann", taken=0.5)
    table.play("Ann red-2, Ben red-6, Cy red-7, Ann red-4, Ben draw, Cy draw, Ann red-3")
    assert table.question.text == "Has Ann won the round?"
    table.answer("no")
    table.lay_out("blue-1 blue-2 blue-3 blue-4 blue-5", "green-1 green-2 green-3 green-4 green-5")
    assert table.wait(30).said("win", "score") == []


def test_a_no_to_one_card_left_may_mean_that_none_is():
    table = Table(rules=["hand-size 4"]).play("Ann red-1, Ben draw, Cy draw")
    table.draw("Ann", taken=0.3)
    table.play("Ann red-2, Ben red-6, Cy red-7, Ann red-4")
    assert table.question.text == "Does Ann have one card left?"
    table.answer("no")
    assert table.match.follower.belief.chance(lambda one: one.hand("Ann") == 0) > 0.02


def test_cards_that_cannot_all_be_read_are_never_scored():
    table = round_of_three().lay_out(BENS, "unknown").wait(30)
    assert (table.state["round_winner"], table.state["scores"]["Ann"]) == ("Ann", 0)
    assert [text[:26] for text in table.said("question", "score")] == ["I can’t read all the cards"]


@pytest.mark.parametrize(("answer", "points"), [("yes", 20), ("no", 0)])
def test_too_few_cards_are_scored_only_on_the_tables_word(answer, points):
    table = round_of_three().lay_out(BENS).wait(30)
    assert (table.said("question", "score"), table.state["scores"]["Ann"]) == (
        ["I can see 1 card. Is that all of them?"],
        0,
    )
    table.answer(answer)
    assert table.state["scores"]["Ann"] == points


def test_one_unclear_card_is_named_by_one_tap():
    table = round_of_three()
    now = table.later()
    unclear = LaidCard((("yellow-1", 0.5), ("yellow-3", 0.4)), now, 1, serial=1)
    table.see(LaidOut(now, (LaidCard(((BENS, 0.99),), now, 0), unclear)))
    assert table.wait(4).question.answers == ("yellow-1", "yellow-3")
    assert present(table.match.snapshot()).prompt.cards == (BENS, "unknown")
    for cards in (), (LaidCard(((BENS, 0.99),), now, 0), unclear):  # an arm passes
        table.see(LaidOut(table.later(0.5), cards))
    assert len(table.wait(10).said("question")) == 1
    table.answer("yellow-3")
    assert table.wait(2).said("score") == ["23 points for Ann!"]


@pytest.mark.parametrize("others", [{"blue-reverse": 0.14}, {"unknown": 0.1, "blue-reverse": 0.04}])
def test_a_card_with_one_chance_in_seven_of_other_points_is_asked_about(others):
    table = round_of_three()
    now = table.later()
    likely = LaidCard((("blue-4", 0.85), *others.items()), now, 1, serial=1)
    table.see(LaidOut(now, (LaidCard(((BENS, 0.99),), now, 0), likely)))
    assert table.wait(8).said("score") == []
    assert table.question.answers == ("blue-4", "blue-reverse")


def test_the_call_to_move_unreadable_cards_does_not_wait_on_those_that_become_readable():
    table = round_of_three()
    now = table.later()
    for read in range(3):
        names = [((f"blue-{number + 1}", 0.99),) if number < read else () for number in range(7)]
        cards = (LaidCard(name, now, place % 2, serial=place) for place, name in enumerate(names))
        table.see(LaidOut(table.time, tuple(cards)))
        table.wait(3)
    assert table.match.follower.outlook.unreadable


def test_doubt_about_the_counts_does_not_excuse_a_long_row_that_is_a_card_short():
    rows = Rows((Row(5), Row(6)), False, 0.08, Model())
    assert rows.are_all((7, 5), miscounted=0.13) < Model().policy.state_score


def test_a_strange_card_among_the_losers_is_the_editions_only_own_card():
    table = Table(edition="ariel", rules=["hand-size 3"]).play(LAPS).lay_out(BENS, "unknown")
    assert table.lines[-1] == "left blue-skip wild-part-of-your-world"


def test_a_losers_card_is_scored_though_the_log_has_all_its_copies_face_up():
    table = Table(rules=["hand-size 3"]).play(LAPS.replace("red-1", "red-0")).lay_out("red-0", CYS)
    assert table.said("score") == ["7 points for Ann!"]


@pytest.mark.parametrize(("gap", "scored"), [(False, True), (True, False)])
def test_a_row_with_a_gap_may_be_short_and_so_settles_no_count(gap, scored):
    table = round_of_three("Ben", 0.9)
    now = table.later()
    cards = (LaidCard(((card, 0.99),), now, row, beside_gap=gap) for row, card in enumerate([BENS, CYS]))
    table.see(LaidOut(now, tuple(cards)))
    assert bool(table.wait(4).said("score")) == scored


def test_two_cards_put_down_in_mid_round_score_nothing():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3").lay_out("blue-1 blue-2").wait(20)
    assert table.said("win", "score") == []


def test_cards_that_lay_there_during_play_are_not_the_losers():
    table = Table(rules=["hand-size 3"]).lay_out("wild").play(LAPS)
    assert table.lay_out("wild", BENS, CYS).state["scores"]["Ann"] == 27


def test_a_losers_card_that_lands_on_the_pile_is_no_play():
    table = round_of_three().lay_out(CYS)
    table.lay("Ben", BENS)
    assert (table.wait().state["round_winner"], table.ever) == ("Ann", set())


def test_nobody_is_accused_of_a_card_that_lands_on_the_pile_beside_the_losers_rows():
    table = Table().play("Ann red-1, Ben red-2, Cy red-3").lay_out("blue-1 blue-2 blue-3", "green-1 green-2")
    table.lay("Ann", "yellow-9")
    assert table.wait(2).ever == set()


def test_no_win_is_stated_while_cards_go_on_landing():
    table = round_of_three()
    for card in "blue-1", "green-4", "yellow-9", "blue-6", "green-2":
        table.lay("Ben", card)
    assert table.said("win") == []


def test_the_deck_being_gathered_is_not_scored():
    table = clear(round_of_three().lay_out(" ".join(f"green-{number}" for number in range(9))))
    assert table.state["scores"]["Ann"] == 0


def test_a_score_that_is_undone_stays_undone():
    table = round_of_three().lay_out(BENS, CYS)
    table.match.undo()
    assert table.wait(30).state["scores"]["Ann"] == 0


@pytest.mark.parametrize(("bens", "scores"), [("blue-1 blue-2", [0, 3, 7]), ("blue-1", [0, 0, 0])])
def test_when_each_loser_scores_their_own_rows_are_told_apart_by_their_counts(bens, scores):
    table = round_of_three(rules=["lowest-wins"])
    table.tap(f"Ben count {len(bens.split())}")
    assert list(table.lay_out(bens, CYS).state["scores"].values()) == scores


def test_the_next_deal_is_noticed_and_its_round_followed():
    table = turn_up(clear(round_of_three().lay_out(BENS, CYS)), "green-2").play("Ben green-3")
    assert table.lines[-3:] == ["deal Ann", "flip green-2", "Ben play green-3"]


def test_a_round_that_is_cleared_away_at_once_keeps_its_winner():
    table = turn_up(clear(round_of_three("Ann")), "green-2")
    assert [result["winner"] for result in table.state["rounds"]] == ["Ann"]


def test_laid_out_cards_that_are_taken_for_a_pile_start_no_round_unless_it_is_played_on():
    table = round_of_three().lay_out(BENS, CYS)
    table.see(PileGone(table.later()))
    assert turn_up(table.wait(), "blue-1").match.replay.state.round_number == 1
    table.lay_out().play("Ben blue-2, Cy blue-3, Ann blue-4")
    assert table.lines[-5:-2] == ["deal Ann", "flip blue-1", "Ben play blue-2"]


def test_a_card_that_lay_there_from_the_start_deals_no_round_until_it_is_played_on():
    table = Table()
    table.match = table.transcript.match = Match.in_memory(["edition classic", "players Ann Ben Cy"])
    table.see(PileFound(table.later(), (("red-5", 1.0),), inherited=True))
    assert not table.match.entries
    assert table.play("Ann red-1").match.journal.lines == ["deal Cy", "flip red-5", "Ann play red-1"]


def test_a_game_that_is_reopened_after_a_win_keeps_it_though_the_losers_cards_are_in_view():
    table = round_of_three().wait()
    table.match = table.transcript.match = Match.resume(table.match.store, table.match.id)
    lines, place = table.lines, Place((0, 0), 100)
    for observation in Piles(0.1, place, place), PileFound(0.1, (("red-9", 1.0),), None, 0.9, True), Pause(9):
        table.see(observation)
    assert (table.lines, table.state["round_winner"]) == (lines, "Ann")


def test_after_a_gap_every_count_is_in_doubt_until_the_table_is_confirmed():
    table = Table().play("Ann red-1")
    table.see(Gap(table.later(40)))
    table.match.note_gap()
    assert table.play("Ben red-2").match.doubtful == {"Ann", "Ben", "Cy"}
    table.match.confirm_table([])
    assert (table.match.uncertain, table.match.doubtful) == (False, set())


def test_a_long_hand_in_two_rows_is_scored_with_the_other_losers():
    table = round_of_three()
    table.tap("Ben count 9")
    table.lay_out("blue-1 blue-2 blue-3 blue-4 blue-5 blue-6", "green-1 green-2 green-3", CYS)
    assert table.said("score") == ["34 points for Ann!"]


def test_a_question_about_the_ending_that_went_away_unspoken_comes_back():
    table = round_of_three()
    asked = table.question.text
    held_out = table.lay("Ben", "red-9")
    assert table.question is None or table.question.text != asked
    table.withdraw(held_out)
    assert table.wait(20).said("question") == [asked]


def test_rows_that_fit_a_less_likely_count_are_asked_about_and_not_called_unreadable():
    table = round_of_three().lay_out(BENS, CYS, seconds=0)
    belief = table.match.follower.belief
    fitting = belief.candidates[0]
    longer = fitting._replace(chance=0.7, losers_hands=(1, 3))
    belief = replace(belief, candidates=[longer, fitting._replace(chance=0.3)])
    left = leftovers(longer, belief, endings.Table(table.time, LaidOut(table.time, table.laid)), {})
    assert (left.complete, left.plausible) == (None, True)


@pytest.mark.parametrize(("cut_off", "said"), [(False, ["25 points for Ann!"]), (True, [])])
def test_a_card_that_a_hand_cuts_off_is_scored_only_if_it_is_plain(cut_off, said):
    table = round_of_three()
    now = table.later()
    likely = LaidCard((("yellow-5", 0.9), ("yellow-3", 0.06)), now, 1, cut_off, serial=1)
    table.see(LaidOut(now, (LaidCard(((BENS, 0.99),), now, 0), likely)))
    assert table.wait(4).said("score") == said


def test_a_missed_card_fits_a_short_row_better_than_hands_that_only_add_up_to_the_rows():
    rows = Rows((Row(5), Row(6, gaps=1), Row(7)), under_way=False, to_come=0.05, model=Model())
    assert rows.fit((5, 7, 7)) > 2 * rows.fit((4, 7, 7))


def test_a_hand_that_strays_over_the_draw_pile_after_the_last_card_does_not_undo_the_win():
    table = round_of_three()
    for _ in range(3):
        table.later()
        table.brush("Ben", 0.05)  # it would be his turn
    assert table.match.follower.belief.over > 0.9


def test_a_full_row_waits_for_the_rest_of_its_hand():
    table, row = round_of_three(), "blue-1 blue-2 blue-3 blue-4 blue-5 blue-6 blue-7"
    table.tap("Ben count 7")
    assert table.lay_out(row, CYS, seconds=2).said("score") == []
    assert table.wait(2).said("score") == ["35 points for Ann!"]


def with_totals(chances, gap=False, seconds=0):
    """Returns whether five cards in two rows are scored, when Cy's count has these chances and Ben's is 1."""
    table = round_of_three().wait().lay_out(BENS, "green-1 green-2 green-3 green-4", seconds=0)
    belief, laid = table.match.follower.belief, tuple(replace(card, beside_gap=gap) for card in table.laid)
    first = belief.candidates[0]
    guesses = [
        first._replace(
            chance=chance, losers_hands=(1, held), account=first.account._replace(counts=(0, 1, held))
        )
        for held, chance in chances.items()
    ]
    rows = endings.Table(table.time + seconds, LaidOut(table.time, laid))
    return leftovers(guesses[0], replace(belief, candidates=guesses), rows, {}).complete is not None


def test_whole_rows_outweigh_doubtful_counts_that_fall_a_little_short():
    assert with_totals({3: 0.6, 2: 0.4})
    assert not with_totals({3: 0.6, 2: 0.4}, gap=True)
    assert not with_totals({3: 1.0})  # one card may be a stray
    assert not with_totals({5: 0.6, 6: 0.4})


def test_whole_rows_outweigh_doubtful_counts_that_are_a_little_high_once_no_more_cards_land():
    assert with_totals({5: 0.6, 6: 0.4}, seconds=4)
    assert not with_totals({5: 0.6, 6: 0.4}, seconds=4, gap=True)
    assert not with_totals({5: 1.0}, seconds=4)


def test_a_gap_that_is_out_of_sight_for_a_moment_gives_no_score():
    table = round_of_three("Ben", 0.9)
    now = table.later()
    for gap in True, False, True:
        cards = (LaidCard(((card, 0.99),), now, row, beside_gap=gap) for row, card in enumerate([BENS, CYS]))
        table.see(LaidOut(table.time, tuple(cards)))
        table.wait(4 if gap else 0.5)
    assert table.said("score") == []


@pytest.mark.parametrize(("rules", "said"), [([], []), (["wins 3"], ["Ann wins the round!"])])
def test_a_likely_win_does_not_wait_for_cards_that_nobody_will_lay_out(rules, said):
    table = round_of_three("Ann", 0.8, rules).wait(8)
    assert table.said("win") == []
    assert table.wait(12).said("win") == said


def test_a_second_unclear_card_is_asked_about_as_soon_as_the_first_is_named():
    table = round_of_three()
    now = table.later()
    unclear = (("yellow-5", 0.5), ("yellow-3", 0.45))
    table.see(LaidOut(now, tuple(LaidCard(unclear, now, row, serial=row) for row in range(2))))
    table.wait(4).answer("yellow-5")
    table.answer("yellow-3")
    assert table.said("score") == ["8 points for Ann!"]
