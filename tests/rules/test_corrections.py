"""The lines that let the log follow the table."""

from tests.rules.helpers import check, dealt

FOUR = "Ann play wild-draw-four blue; "


def test_a_play_that_stands_takes_effect_from_its_player():
    check(dealt() + "Cy play blue-draw-two !out-of-turn; stands", turn="Ben", hands=[5, 3, 2], colour="blue")
    check(dealt(1) + "Ben play blue-1 !out-of-turn; stands", round_winner="Ben")
    check(dealt() + "Ann play wild-swap-hands !impossible-card; stands; Ann colour blue", turn="Ben")
    check("deal; flip red-skip; Ann play red-1 !out-of-turn; stands; Ben play red-2", turn="Cy")


def test_only_the_foul_play_just_before_can_stand():
    check(dealt() + "stands !not-allowed; Ben draw !out-of-turn; stands !not-allowed")
    check(dealt() + "Ann play blue-1 !no-match; Ann draw; stands !not-allowed")
    check(
        dealt(2)
        + "Ann play blue-1 !no-match; Ann uno; stands; stands !not-allowed; Ben catch Ann !no-grounds"
    )
    check(dealt(1) + "Ann play red-1; Ben play red-2 !out-of-turn; stands !not-allowed")


def test_a_play_that_stands_over_a_penalty():
    check(dealt() + FOUR + "Cy play red-1 !no-match; stands", hands=[2, 7, 2])
    check(dealt() + FOUR + "Ben play blue-1 !not-allowed; stands", hands=[2, 2, 3], turn="Cy")
    check(dealt() + FOUR + "Ben play wild-draw-four !not-allowed; stands; Cy take", hands=[2, 2, 11])


def test_an_unknown_card_keeps_to_the_turn():
    check(dealt() + "Ben play unknown !out-of-turn; Ann play unknown", top="unknown", colour=None, turn="Ben")


def test_a_reopened_round_goes_on_after_the_cards_effect():
    lines = dealt(1) + "Ann play red-draw-two; Ben left red-0; Ann count 1; Cy play red-0"
    assert len(check(lines, round_winner="Cy", hands=[1, 3, 0]).results) == 1


def test_a_scored_round_stays_shut():
    check(dealt(1) + "Ann play red-1; left red-2 red-3; Ann count 1 !not-allowed", round_winner="Ann")


def test_a_count_of_nothing_wins():
    check(dealt() + "Ann play red-1; Ann count 0", round_winner="Ann")


def test_setting_the_turn_cancels_what_was_pending():
    check(dealt() + FOUR + "set turn Ben; Ben play blue-1", hands=[2, 2, 3])
    check(dealt() + FOUR + "Ben challenge; set turn Cy; verdict guilty !not-allowed", turn="Cy")
    check(dealt() + "Ann draw; set turn Ann; Ann draw", hands=[5, 3, 3])
    check(dealt(3, "seven-zero") + "Ann play red-7; set turn Ben; Ben play red-1")


def test_other_corrections_change_one_thing():
    check(dealt() + "set top blue-draw-two", turn="Ann", colour="blue", hands=[3, 3, 3])
    check(dealt() + "set top wild; Ann play green-1")
    check(dealt() + "set colour blue; Ann play red-1 !no-match; Ann play green-5", top="green-5")
    check(dealt() + FOUR + "set direction counterclockwise; Ben take", turn="Ann")
    check(dealt() + "Ann draw; Ann penalty 2; Ann pass", hands=[6, 3, 3])
    check(dealt() + "set top purple-1 !impossible-card")


def test_a_misread_top_card_is_no_longer_face_up():
    check(dealt() + "Ann play red-0; set top red-8; Ben play red-0")


def test_there_is_nothing_to_correct_before_the_deal():
    lines = [
        "set turn Ann",
        "set top red-1",
        "set colour red",
        "set direction clockwise",
        "Ann count 2",
        "Ann penalty 1",
    ]
    check("; ".join(f"{line} !not-allowed" for line in lines))


def test_a_newcomer_waits_for_the_next_deal():
    start = dealt() + "Dee join Ann; Ann play red-1; Dee play red-2 !out-of-turn; "
    check(start, turn="Ben", scores={"Ann": 0, "Dee": 0, "Ben": 0, "Cy": 0})
    check(start + "deal; flip red-5", turn="Dee", hands=[3, 3, 3, 3])
    check(dealt(1) + "Dee join Ann; Ann play red-1; Ben left red-2; Cy left red-3", scores=[5, 0, 0, 0])


def test_a_leaver_keeps_their_points_and_gives_back_their_cards():
    state = check(
        "Ann points 9; " + dealt() + "Ann leave; Ann draw !out-of-turn", turn="Ben", scores=[9, 0, 0]
    )
    assert (state.hand_counts(), state.draw_pile) == ({"Ben": 3, "Cy": 3}, 101)
    check("Ann points 9; Ann leave; ann join Ben", scores={"Ann": 9, "Ben": 0, "Cy": 0})


def test_leaving_at_an_awkward_moment():
    check(dealt() + FOUR + "Ben leave", turn="Cy", hands=[2, 3])
    check(dealt() + FOUR + "Ben challenge; Ann leave", turn="Cy", hands=[7, 3])
    check(dealt(1) + "Ann play red-1; Ben left red-9; Cy leave", scores=[9, 0, 0])
    check(dealt() + "Cy leave; deal; flip red-5", turn="Ben")
    check(dealt() + "Cy join Ann; Ben leave", players="Ann Ben", round_winner="Ann")


def test_the_table_has_limits():
    check("Ben leave !not-allowed; Ben join Ann !not-allowed", players="Ann Ben")
    check("K join A !not-allowed", players="A B C D E F G H I J")


def test_a_swap_still_waits_after_a_bystander_leaves():
    start = dealt(3, "seven-zero") + "Ann play red-7; "
    check(start + "Ben leave; Ann swap Ben !not-allowed; Ann swap Cy", turn="Cy", hands=[3, 2])
    check(start + "Ann leave", turn="Ben", hands=[3, 3])
