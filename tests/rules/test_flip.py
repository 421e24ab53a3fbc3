"""UNO Flip: two sides, and a drawing until a colour that can be challenged."""

import pytest
from tests.rules.helpers import check, dealt, replayed

from kibitz.rules import uno
from kibitz.rules.editions import load_edition, parse_edition
from kibitz.rules.errors import EditionError

DARK = dealt(4) + "Ann play red-flip; flip teal-5; "
DRAW_COLOUR = DARK + "Ben play wild-draw-colour pink; "


def flip(lines, players="Ann Ben Cy", **expected):
    return check(lines, "flip", players, **expected)


def test_each_side_has_112_cards_and_its_own_colours():
    state = uno.start(load_edition("flip"), ["Ann", "Ben"])
    light, dark = state.deck, state.hidden_deck
    assert (light.size, dark.size, dark.colours) == (112, 112, ("pink", "teal", "orange", "purple"))
    assert light.kinds.keys() & dark.kinds.keys() == {"wild"}
    assert [sum(map(deck.points, deck.cards())) for deck in (light, dark)] == [1280, 1480]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("flip red-draw-one", {"turn": "Ben", "hands": [8, 7, 7]}),
        ("flip red-skip", {"turn": "Ben"}),
        ("flip red-reverse", {"turn": "Cy", "direction": "counterclockwise"}),
        ("flip wild; Cy colour red !not-allowed; Ann colour blue", {"turn": "Ann", "colour": "blue"}),
        ("flip wild-draw-two; Ann play red-1 !out-of-turn", {"top": None, "hands": [7, 7, 7]}),
        ("flip red-flip; flip pink-draw-five", {"turn": "Ann", "side": "dark", "hands": [7, 7, 7]}),
        ("flip red-flip; flip wild; Ann colour teal", {"turn": "Ann", "colour": "teal"}),
        ("flip pink-1 !no-match", {"top": None}),
    ],
)
def test_the_first_card(lines, expected):
    flip("deal; " + lines, **expected)


def test_the_top_after_a_flip_is_named_once_and_on_the_new_side():
    flip(
        dealt() + "Ann play red-flip; flip red-1 !no-match; flip teal-flip; flip teal-1 !not-allowed",
        side="dark",
    )
    flip(
        dealt() + "Ann play red-flip; flip wild; Ann colour red !not-allowed; Ann colour pink", colour="pink"
    )
    flip(dealt() + "Ann play red-flip; Ben draw; flip teal-1; Ben play pink-2 !no-match")


def test_a_second_flip_brings_the_first_back_up_but_anything_fits_until_it_is_named():
    again = DARK + "Ben play teal-flip; "
    state = flip(again, side="light", top="red-flip", colour=None)
    assert state.discards == ("unknown", "red-5", "red-flip")
    flip(again + "Cy play blue-1")
    flip(again + "flip red-flip; Cy play blue-1 !no-match")
    flip(DARK + "Ben play teal-1; reshuffle; Cy play teal-flip", top="unknown")


def test_copies_count_on_each_side_and_not_in_a_pile_that_lies_otherwise():
    lines = dealt(4) + "Ann play red-5; Ben play red-flip; flip teal-5; Cy play teal-flip; "
    flip(lines + "flip red-flip; Ann play red-5 !impossible-card")
    flip(lines + "flip red-2; Ann play red-5")


def test_a_drawing_until_a_colour_needs_its_line():
    state = flip(DRAW_COLOUR + "Ann play pink-1 !out-of-turn; Cy play pink-1 !not-allowed", turn="Cy")
    waiting = uno.awaited(state)
    assert (waiting.what, waiting.colour, waiting.may_challenge) == (uno.Answer.DRAW_COUNT, "pink", True)
    flip(DRAW_COLOUR + "Cy take; Cy challenge !no-grounds; Cy draw 3; Cy take", turn="Ann", hands=[3, 3, 7])


@pytest.mark.parametrize(
    ("lines", "turn", "hands"),
    [
        ("Ben show teal-1 pink-2 pink-3; Ben draw 5", "Cy", [3, 8, 4]),
        ("Ben show wild pink-5 orange-3; Cy draw 5", "Ann", [3, 3, 9]),
    ],
)
def test_whoever_loses_a_challenge_draws_until_the_colour(lines, turn, hands):
    flip(DRAW_COLOUR + "Cy challenge; Cy draw !out-of-turn; " + lines, turn=turn, hands=hands, colour="pink")


def test_a_wild_makes_a_bluff_only_by_a_house_rule():
    lines = "Ann play wild-draw-two blue; Ben challenge; Ann show wild blue-1"
    flip(dealt() + lines, hands=[2, 7, 3])
    flip(dealt(3, "wilds-bluff") + lines, hands=[4, 3, 3])


def test_a_last_draw_colour_wins_and_its_cards_are_scored():
    won = dealt(2) + "Ann play red-flip; flip teal-5; Ben draw; Ann play wild-draw-colour pink; "
    flip(won + "Ben challenge !no-grounds; Ben draw 2", "Ann Ben", round_winner="Ann", hands=[0, 5])
    result = replayed(won + "Ben left teal-1 teal-2 teal-3 pink-draw-five", "flip", "Ann Ben")
    assert (result.state.scores()["Ann"], result.warnings) == (26, [])


def test_a_last_flip_turns_the_side_that_is_scored():
    flip(
        dealt(1) + "Ann play red-flip; flip pink-1; left red-1 !no-match; left wild teal-2", scores=[42, 0, 0]
    )
    flip(dealt(1, "last-card-flips off") + "Ann play red-flip; left red-1 red-skip", scores=[21, 0, 0])


def test_every_round_starts_light_and_a_round_that_is_only_scored_may_end_on_either_side():
    flip(DARK + "deal", side="light")
    flip("Ann wins; left pink-skip-everyone; Ben wins; left red-draw-one", scores=[30, 10, 0])


def test_a_missed_flip_is_corrected():
    flip(dealt() + "set top pink-3; Ann play teal-3", side="dark")
    flip(dealt() + "set side dark; flip orange-1; Ann play teal-3 !no-match")
    flip(dealt() + "Ann play teal-skip-everyone !no-match; stands", side="dark", turn="Ann")
    check(dealt() + "set side dark !not-allowed; Ann play teal-5 !impossible-card", side=None)


def test_shorthand_is_understood():
    flip(
        dealt(5)
        + "Ann plays Red +1; Cy play red flip; flip Teal5; Ann play teal +5; Cy play wild draw color pink"
    )


def test_a_deck_that_extends_flip_keeps_each_face_on_its_side():
    cards = "[cards]\nskip = { points = 25 }\nwild-moon = { count = 2 }\n"
    kinds = {kind.card: kind for kind in parse_edition('extends = "flip"\n' + cards).kinds}
    assert (kinds["red-skip"].points, "teal-skip" in kinds, kinds["wild-moon"].side) == (25, False, "")
    with pytest.raises(EditionError, match="light side has 112 cards, but the dark side has 113"):
        parse_edition('extends = "flip"\n[cards.teal-hop]')
    with pytest.raises(EditionError, match="teal is not a colour of the light side"):
        parse_edition('extends = "flip"\n[cards.teal-5]\nside = "light"')
