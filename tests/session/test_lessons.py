import math

import pytest

from kibitz.rules.editions import load_edition
from kibitz.teaching.lessons import Pictured, batches, guess, renamed
from kibitz_vision.sightings import Sighting

RED = batches(load_edition("something-wild"))[0].cards


def laid(read, degrees=0, mirrored=False, columns=6):
    """In rows that slant a little, seen from that angle. `read` is what the readers make of each."""
    cos, sin = math.cos(math.radians(degrees + 6)), math.sin(math.radians(degrees + 6))
    sightings = []
    for place, name in enumerate(read):
        left, top = 120 * (place % columns), 180 * (place // columns)
        corners = [(left + x, top + y) for x, y in ((0, 0), (100, 0), (100, 150), (0, 150))]
        outline = tuple(
            ((x * cos - y * sin) * (-1 if mirrored else 1), x * sin + y * cos) for x, y in corners
        )
        sightings.append(Sighting(name, 0.99, outline))
    return sightings


def named(sightings, cards):
    names = {frozenset(seen.outline): card for seen, card in guess(sightings[::-1], cards)}
    return tuple(names[frozenset(seen.outline)] for seen in sightings)


def test_a_themed_deck_needs_only_its_special_wild_and_something_wild_every_card():
    def needed(name):
        return [card for batch in batches(load_edition(name)) if batch.needed for card in batch.cards]

    assert needed("classic") == needed("remix") == []
    assert needed("ariel") == ["wild-part-of-your-world"]
    assert len(set(needed("something-wild")) - {"back"}) == 55


@pytest.mark.parametrize("columns", [3, 6, 12])
def test_cards_that_cannot_be_read_are_named_by_their_order(columns):
    assert named(laid(["unknown"] * 12, columns=columns), RED) == RED


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_few_legible_numbers_say_where_the_camera_stands(degrees, mirrored):
    read = ["unknown", "blue-2", "unknown", "red-4", *["unknown"] * 8]
    assert named(laid(read, degrees, mirrored), RED) == RED


def test_swapped_cards_go_by_what_is_read_and_a_misread_one_by_its_place():
    swapped = ("red-2", "red-1", *RED[2:9])
    assert named(laid(swapped), RED) == swapped
    assert named(laid([*RED[:5], "red-9"]), RED) == RED[:6]


def test_a_card_too_many_is_left_out():
    assert named(laid(["red-1", "red-2", "unknown"]), RED[:2]) == ("red-1", "red-2", None)


def test_renaming_one_of_two_mixed_up_cards_mends_both():
    mixed = [Pictured(b"a", "red-9"), Pictured(b"b", "red-6")]
    assert [one.card for one in renamed(mixed, 0, "red-6")] == ["red-6", "red-9"]
    assert [one.card for one in renamed(mixed, 0, None)] == [None, "red-6"]
