"""No Mercy, and its stacking and knock-out as house rules."""

from tests.rules.helpers import check, dealt, replayed

from kibitz.rules.editions import load_edition
from kibitz.rules.messages import explain

FOUR = "Ann Ben Cy Dee"
BEN_IS_OUT = dealt() + "Ben count 20; Ann play wild-draw-six red; Ben take; "


def mercy(lines, players="Ann Ben Cy", **expected):
    return check(lines, "no-mercy", players, **expected)


def test_the_deck():
    edition = load_edition("no-mercy")
    assert (edition.size(), edition.max_players, edition.rules.target) == (168, 6, 1000)
    mercy(
        dealt() + "Ann play wild !impossible-card; Ann play wild +4 !impossible-card; Ann play wild +10 red"
    )


def test_a_surplus_copy_is_only_a_warning():
    result = replayed(dealt() + "Ann play red-5; Ben play red-5", "no-mercy")
    assert [explain(remark) for _, remark in result.warnings] == [
        "That is one more red 5 than I thought this deck had."
    ]


def test_a_stack_goes_by_its_last_card_and_not_its_total():
    lines = "Ann play red +4; Ben play blue +4; Cy play green +4; Ann play green +2 !not-allowed; Ann draw 12"
    mercy(dealt() + lines, hands=[14, 2, 2], turn="Ben")
    mercy(dealt() + "Ann play red +2; Ben play wild-colour-roulette !not-allowed; Ben challenge !no-grounds")
    mercy(dealt(3, "stacking off") + "Ann play red +2", hands=[2, 5, 3], turn="Cy")


def test_a_reverse_draw_four_can_be_stacked_over_to_the_other_of_two():
    lines = "Ann play red +2; Ben play wild-reverse-draw-four red; Ben play wild +6 red; Ann take"
    mercy(dealt() + lines, "Ann Ben", hands=[14, 1], turn="Ben")


def test_two_players_means_two_still_in_the_round():
    mercy(BEN_IS_OUT + "Cy play red-reverse; Cy play wild-reverse-draw-four red; Cy take", turn="Ann")


def test_the_25th_card_knocks_out_whatever_its_cause():
    mercy(dealt() + "Ann count 24; Ann draw; Ann play red-1 !out-of-turn", turn="Ben", knocked_out=["Ann"])
    mercy(dealt() + "Ben count 20; Ann play wild +10 red; Ben draw 5; Ben take", turn="Cy", hands=[2, 0, 3])
    mercy(dealt() + "Ben count 22; Ann play wild-colour-roulette; Ben draw 3", FOUR, turn="Cy")
    mercy(dealt() + "Cy count 24; Cy penalty 2; Cy draw 2; Ann play red-skip", FOUR, turn="Dee")


def test_a_knock_out_that_is_only_implied_comes_before_the_next_card():
    mercy(dealt() + "Ben count 20; Cy count 6; Ann play wild +6 red; Cy play red-0", hands=[5, 0, 2])


def test_a_hand_set_aside_joins_the_next_reshuffle():
    before = mercy(BEN_IS_OUT)
    assert before.draw_pile == 168 - 25 - 5 - 2
    assert mercy(BEN_IS_OUT + "reshuffle").draw_pile == before.draw_pile + 26


def test_a_player_who_is_out_cannot_be_chosen_and_is_dealt_in_again():
    mercy(BEN_IS_OUT + "Cy play red-7; Cy swap Ben !not-allowed; Cy swap Dee", FOUR)
    mercy(BEN_IS_OUT + "deal", hands=[3, 3, 3], knocked_out=[])


def test_the_winner_scores_250_for_each_knock_out_and_not_their_cards():
    won = BEN_IS_OUT + "Cy wins; "
    mercy(won + "Ben left wild-draw-ten; Ann left red-1 red-skip", scores=[0, 0, 271])
    mercy(won + "left red-1 red-2", scores=[0, 0, 253])
    mercy(BEN_IS_OUT + "Cy points 300", scores=[0, 0, 300])
    mercy("Ann wins; Ben count 25; Cy left 7", scores=[257, 0, 0])
    mercy("rule lowest-wins; " + won + "Ann left 5", scores=[5, 250, 0])


def test_a_wrong_count_that_knocked_someone_out_is_corrected():
    mercy(BEN_IS_OUT + "Ben count 23; Cy play red-1; Ann play red-2", turn="Ben", hands=[1, 23, 2])
    mercy(BEN_IS_OUT + "Ben count 23", "Ann Ben", scores=[0, 0], round_winner=None, turn="Ann")


def test_a_last_card_does_nothing():
    mercy(dealt(1) + "Ann play wild-colour-roulette", round_winner="Ann", hands=[0, 1, 1])
    mercy(dealt(1) + "Ann count 2; Ann play red +2; Ben play wild +6 red", hands=[1, 0, 1])
    mercy(dealt(1, "last-card-draws") + "Ann play wild +6 red", hands=[0, 7, 1])


def test_discard_all_takes_its_colour_alone_and_may_leave_uno():
    played = dealt(4) + "Ann play red-discard-all; "
    mercy(played + "Ann discard blue-1 !not-allowed; Ann discard red-skip unknown; Cy catch Ann", turn="Ben")
    mercy(dealt(4) + "Ann play red-discard-all red-7 red-0", hands=[1, 4, 4], top="red-discard-all")


def test_any_edition_can_stack_by_value_and_knock_out():
    rules = dealt(3, "value-stacking", "knock-out 9", "knock-out-bonus 100")
    lines = (
        "Ann play red +2; Ben play wild +4 red; Cy play red +2 !not-allowed; Cy take; Ann wins; Ben left 4"
    )
    check(rules + lines, scores=[104, 0, 0])
    mercy(dealt(3, "knock-out off") + "Ann count 30", knocked_out=[], turn="Ann")
