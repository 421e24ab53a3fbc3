"""Ways to finish: by rounds won, playing on for places, and playing past the target."""

from tests.rules.helpers import check, dealt

FOUR = "Ann Ben Cy Dee"
ANN_IS_OUT = dealt(1, "play-on") + "Ann play red-1; "


def test_rounds_are_counted_instead_of_cards():
    check(dealt(1, "wins 2") + "Ann play red-1; Ben left wild", scores=[1, 0, 0], winner=None)
    check("rule wins 2; rule lowest-wins; Ann points 80; Ann wins", scores=[2, 0, 0], winner="Ann")
    check("rule wins 1; Ann wins", "remix", winner="Ann", champion=["Ann"])


def test_a_false_win_is_taken_back_even_when_it_ended_the_game():
    check(dealt(1, "wins 1") + "Ann play red-1; Ann count 1", winner=None, turn="Ben", scores=[0, 0, 0])


def test_points_are_kept_while_rounds_are_counted():
    check("Ann points 80; rule wins 3; Ben wins", scores=[1, 1, 0])
    check("Ann points 80; rule wins 3; Ben wins; rule wins off", scores=[80, 0, 0])
    check("Ann wins; rule wins 1", winner="Ann")


def test_a_won_game_reopens_only_if_nobody_has_reached_the_new_goal():
    check("Ann points 600; rule target 600; deal !not-allowed", winner="Ann")
    check("Ann points 600; rule target 700; deal; Ann points 100", winner="Ann", scores=[700, 0, 0])
    check("rule wins 1; Ann wins; rule wins 2; Ben wins; Ben wins", winner="Ben")
    check("rule sheet 1; Ann wins; rule sheet 2", "remix", winner=None, champion=[])


def test_play_goes_on_past_those_who_are_out():
    lines = ANN_IS_OUT + "Ann play red-2 !out-of-turn; Ben draw; Cy play red-2; Dee draw"
    check(lines + "; Dee pass", players=FOUR, turn="Ben", places=["Ann", "Cy"])


def test_the_first_out_scores_the_last_hand():
    lines = ANN_IS_OUT + "Ben play red-draw-two; Ben left red-3 !not-allowed; Cy left red-3 red-4 wild"
    check(lines, scores=[57, 0, 0], places=["Ann", "Ben", "Cy"])


def test_a_last_card_still_acts_on_those_who_play_on():
    check(dealt(1, "play-on") + "Ann play red-skip", players=FOUR, turn="Cy")
    check(dealt(1, "play-on") + "Ann play wild-draw-four; Ann colour blue", turn="Cy", hands=[0, 5, 1])


def test_a_player_who_was_not_out_after_all_comes_back():
    check(ANN_IS_OUT + "Ann count 1; Ben draw; Cy draw; Ann play red-2", places=["Ann"], turn="Ben")
    check(ANN_IS_OUT + "Ben play red-2; Ann count 2", places=["Ben"], turn="Cy")
    check(ANN_IS_OUT + "Ben play red-2; Ben count 1", places=["Ann"], turn="Cy")


def test_the_table_can_stop_playing_on():
    check(ANN_IS_OUT + "Ann wins; Ben left 3; Cy left 4", scores=[7, 0, 0])


def test_a_skip_is_answered_only_at_once_and_by_its_victim():
    skipped = dealt(3, "answer-skips") + "Ann play red-skip; "
    check(skipped + "Ben play blue-skip; Cy play green-skip", players=FOUR, turn="Ann")
    check(skipped + "Ben play red-1 !out-of-turn; Dee play red-skip !out-of-turn", players=FOUR, turn="Cy")
    check(skipped + "Cy draw; Ben play blue-skip !out-of-turn", players=FOUR)
    check(skipped + "Ben play blue-skip", players="Ann Ben", turn="Ben")
