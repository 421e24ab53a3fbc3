from dataclasses import fields

from tests.rules.helpers import check, dealt, replayed

from kibitz.rules import games
from kibitz.rules.editions import load_edition
from kibitz.rules.house_rules import HOUSE_RULES, Rules
from kibitz.rules.messages import explain

TWO = "Ann play red-draw-two; "
FOUR_SEATS = "Ann Ben Cy Dee"


def test_the_catalogue_is_whole():
    assert {field.name.replace("_", "-") for field in fields(Rules)} == set(HOUSE_RULES)
    for rule in HOUSE_RULES.values():
        assert all(rule.name in HOUSE_RULES[other].conflicts for other in rule.conflicts)


def test_only_rules_that_matter_are_offered():
    def offered(edition):
        return {rule.name for rule in games.house_rules(load_edition(edition))}

    assert offered("ariel") - offered("classic") == {"last-card-takes"}
    assert offered("classic") - offered("ariel") == {"extra-cards", "last-card-swaps", "wilds-bluff"}
    assert offered("something-wild") == {"powers-to-win", "one-of-each", "several-scores"}


def test_rules_that_contradict_are_refused_by_name():
    ((_, foul),) = replayed("rule number-finish; rule last-card-swaps !not-allowed").fouls
    assert explain(foul) == "“A last card still swaps” and “Finish on a number” can't both be on."
    check("rule number-finish; rule number-finish off; rule last-card-swaps")
    check("rule lowest-wins !not-allowed; rule extra-cards swap-hands !not-allowed", "remix")


def test_stacking():
    start = dealt(3, "stacking") + TWO
    check(start, turn="Ben", hands=[2, 3, 3])
    check(start + "Ben play red-1 !not-allowed; Ben draw !not-allowed; Ben challenge !no-grounds")
    check(start + "Ben play blue-draw-two; Cy draw 2 !not-allowed; Cy draw 4", turn="Ann", hands=[2, 2, 7])
    check(start + "Cy play blue-draw-two; Ann take", hands=[4, 5, 2])


def test_an_innocent_stack_costs_the_total_and_two():
    fours = "Ann play wild-draw-four blue; Ben play wild-draw-four red; Cy challenge; verdict innocent"
    check(dealt(3, "stacking") + fours, turn="Ann", hands=[2, 2, 13])


def test_a_last_card_passes_on_the_stacked_total():
    check(dealt(2, "stacking") + "Ben count 1; " + TWO + "Ben play blue-draw-two", hands=[1, 0, 6], turn=None)


def test_mixed_stacking():
    start = dealt(3, "mixed-stacking") + TWO + "Ben play wild-draw-four red; "
    check(start + "Cy play red-draw-two !not-allowed; Cy take", hands=[2, 2, 9])
    check(start + "Cy challenge; Ben show red-1 blue-1", turn="Cy", hands=[2, 8, 3])
    check(dealt(3, "mixed-stacking") + TWO + "Ben play blue-draw-two; Cy take", hands=[2, 2, 7])


def test_cards_count_as_soon_as_a_rule_change_leaves_no_answer():
    check(dealt(3, "mixed-stacking") + TWO + "rule stacking off", turn="Cy", hands=[2, 5, 3])
    check(dealt() + "Ann play wild-draw-four red; rule no-challenge", turn="Cy", hands=[2, 7, 3])


def test_no_challenge_still_allows_a_stack_or_a_block():
    four = "Ann play wild-draw-four red; Ben challenge !no-grounds"
    check(dealt(3, "no-challenge", "stacking") + four, turn="Ben", hands=[2, 3, 3])
    check(dealt(3, "no-challenge") + four, "hannah-montana", turn="Ben", hands=[2, 3, 3])


def test_jump_in():
    start = dealt(3, "jump-in")
    check(start + "Cy play red-5", players=FOUR_SEATS, turn="Dee")
    check(start + "Ann play red-1; Ann play red-1", turn="Ben", hands=[1, 3, 3])
    check(start + "Ann play red-skip; Ben play red-skip", players=FOUR_SEATS, turn="Dee")
    check(
        start + "Ann play red-reverse; Ben play red-reverse",
        players=FOUR_SEATS,
        turn="Cy",
        direction="clockwise",
    )
    check(start + TWO + "Dee play red-draw-two", players=FOUR_SEATS, turn="Ben", hands=[4, 5, 3, 2])
    check(start + "Ann play red-0; Cy play red-0 !impossible-card")


def test_a_jump_in_on_a_stack_passes_the_total_on_and_implies_no_take():
    lines = dealt(3, "jump-in", "stacking") + TWO + "Cy play red-draw-two; Dee take"
    check(lines, players=FOUR_SEATS, hands=[2, 3, 2, 7])


def test_play_waits_for_a_swap():
    start = dealt(3, "seven-zero") + "Ann play red-7; "
    check(start + "Ben play red-1 !out-of-turn; Ann play red-1 !not-allowed", turn="Ann")
    check(
        start + "Ben swap Cy !not-allowed; Ann swap Ann !not-allowed; Ann swap Cy",
        turn="Ben",
        hands=[3, 3, 2],
    )


def test_with_two_players_a_swap_needs_no_line():
    start = dealt(4, "seven-zero") + "Ann play red-7; "
    check(start + "Ben play red-1", players="Ann Ben", hands=[4, 2])
    check(start + "Ann swap Ben; Ben play red-1", players="Ann Ben", hands=[4, 2])


def test_a_zero_follows_the_direction_of_play():
    check(dealt(5, "seven-zero") + "Ben count 9; Ann play red-reverse; Cy play red-0", hands=[9, 4, 4])


def test_a_last_seven_or_zero_just_wins():
    for card in ("red-7", "red-0"):
        check(dealt(1, "seven-zero", "last-card-swaps") + f"Ann play {card}", round_winner="Ann")


def test_draw_to_match_allows_a_pass_with_nothing_left_to_draw():
    start = dealt(53, "draw-to-match")
    check(
        start + "Ann pass !not-allowed; Ann draw 3; Ann pass; Ben draw; Ann draw",
        players="Ann Ben",
        hands=[54, 53],
    )


def test_multiples():
    start = dealt(4, "multiples")
    check(start + "Ann play red-2; Ann play blue-2; Ann play blue-3 !out-of-turn", turn="Ben", colour="blue")
    check(start + "Ann play red-2 blue-2 green-2; Ben catch Ann", colour="green", hands=[3, 4, 4])
    check(start + "Ann play red-2; Ben draw; Ann play blue-2 !out-of-turn")
    check(start + "Ann play red-skip; Ann play blue-skip !out-of-turn")
    check(start + "Ann play red-2 blue-3 !not-allowed; Ann play blue-2 red-2 !no-match", hands=[4, 4, 4])
    check(dealt(2, "multiples") + "Ann play red-2 blue-2", round_winner="Ann")
    check(dealt() + "Ann play red-2 blue-2 !not-allowed; stands", hands=[1, 3, 3], turn="Ben")


def test_number_finish():
    check(dealt(1, "number-finish") + "Ann play wild red !not-allowed; Ann play red-skip !not-allowed")
    check(dealt(1, "number-finish") + "Ann draw; Ann play red-skip; Cy play red-1", round_winner="Cy")


def test_forced_play_is_only_a_reminder():
    check(dealt(3, "forced-play") + "Ann draw; Ann pass", turn="Ben")


def test_the_112_card_decks():
    for wild in ("swap-hands", "shuffle-hands"):
        deck = check(f"rule extra-cards {wild}").deck
        assert (deck.size, deck.copies(f"wild-{wild}"), deck.copies("wild-customizable")) == (112, 1, 3)
    assert check("rule extra-cards swap-hands; rule extra-cards off").deck.size == 108


def test_shuffle_hands_deals_clockwise_whatever_the_direction():
    lines = dealt(4, "extra-cards shuffle-hands") + "Ann play red-reverse; Cy play wild-shuffle-hands red"
    check(lines, turn="Ben", hands=[4, 3, 3])


def test_a_last_card_can_be_made_to_swap():
    check(dealt(1, "extra-cards shuffle-hands") + "Ben count 9; Ann play wild-shuffle-hands", hands=[0, 9, 1])
    start = dealt(1, "last-card-swaps", "extra-cards swap-hands")
    check(start + "Ann play wild-swap-hands red; Ann swap Cy", round_winner="Cy", hands=[1, 1, 0])


def test_a_customizable_does_what_is_written_on_it():
    lines = (
        "write wild-customizable others draw 1; write wild skip !not-allowed; Ann play wild-customizable red"
    )
    check(dealt(3, "extra-cards swap-hands") + lines, hands=[2, 4, 4])


def test_a_first_card_that_counts():
    start = "rule first-card-counts; rule hand-size 3; deal; "
    check(start + "flip red-reverse", turn="Ben", direction="counterclockwise")
    check(start + "flip wild; Ann colour red !not-allowed; Cy colour red", turn="Ann", colour="red")
    check(start + "flip wild-part-of-your-world red", "ariel", turn="Ann", hands=[3, 3, 3])
    check("rule stacking; " + start + "flip red-draw-two; Ann play blue-draw-two; Ben take", hands=[2, 7, 3])


def test_a_young_player_gets_a_smaller_hand():
    check("Ben hand-size 4; deal", hands=[7, 4, 7])
    check("Ben hand-size 4; rule hand-size 5; Ben hand-size off; rule hand-size off; deal", hands=[7, 7, 7])


def test_a_foul_names_the_rule_that_would_allow_it():
    def allowed_by(lines):
        return replayed(dealt() + lines).fouls[-1][1].allowed_by

    assert allowed_by(TWO + "Ben play blue-draw-two !out-of-turn") == "stacking"
    assert allowed_by("Ann play wild-draw-four red; Ben play wild-draw-four !not-allowed") == "stacking"
    assert allowed_by("rule stacking; " + TWO + "Ben play wild-draw-four !not-allowed") == "mixed-stacking"
    assert allowed_by("Cy play red-5 !out-of-turn") == "jump-in"
    assert allowed_by("Ann play red-1; Ann play blue-1 !out-of-turn") == "multiples"
    assert allowed_by("Ann draw 2 !not-allowed") == "draw-to-match"
    assert allowed_by("Cy play red-1 !out-of-turn") is None
