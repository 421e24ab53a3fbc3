from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import pytest

from kibitz_datasets.benchmarks.printed_decks import lookalike_photo
from kibitz_datasets.render import held_out_lookalikes, lookalikes
from kibitz_datasets.render.chance import any_colour
from kibitz_datasets.render.character_cards import HELD_OUT, draw_character_card
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.ink import box, flat, paste
from kibitz_datasets.render.invented_decks import photograph
from kibitz_datasets.render.printings import invent_printing
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition import geometry, maps
from kibitz_vision.recognition.labelled import labelled_photos, score
from kibitz_vision.recognition.lookalikes import LookalikeClassifier
from kibitz_vision.sources.photos import open_photo

FIXTURES = labelled_photos(Path(__file__).parents[1] / "fixtures" / "photos")


def table(*laid, size=(640, 480)):
    rng = np.random.default_rng(1)
    image, printing = flat(*size, (60, 90, 130)), invent_printing(rng, "ring")
    for card, quad in laid:
        paste(image, draw_face(card, printing, rng), quad, 0.3)
    return cv2.GaussianBlur(image, (0, 0), 0.6)


def names(reading):
    return sorted(card.card for card in reading.cards)


@pytest.mark.parametrize("photo", FIXTURES, ids=lambda photo: photo.path.name)
def test_every_fixture_reads_as_labelled(recogniser, photo):
    result = score(photo, recogniser.read(open_photo(photo.path).image))
    assert result.exact, result


@pytest.mark.parametrize("card", ["red-6", "red-9", "green-2", "green-5"])
@pytest.mark.parametrize("mirrored", [False, True])
def test_lookalikes_never_mix_at_any_turn_or_in_a_mirror(recogniser, card, mirrored):
    for turn in np.arange(0, 6.2, 0.9):
        image = table((card, box((200, 240), 97, 150, turn)))
        reading = recogniser.read(cv2.flip(image, 1) if mirrored else image)
        assert (names(reading), reading.mirrored) == ([card], mirrored)
        assert reading.top.centre == pytest.approx((439 if mirrored else 200, 240), abs=4)
        assert geometry.is_card_shaped(np.array(reading.top.outline, np.float32))


@pytest.mark.parametrize("turn", [0, 0.8, np.pi / 2])
def test_a_card_seen_from_seventy_degrees(recogniser, turn):
    quad = box((0, 0), 155, 240, turn) * (1, np.cos(np.radians(70))) + (320, 240)
    assert names(recogniser.read(table(("blue-4", quad)))) == ["blue-4"]


def test_two_corners_are_one_card_and_twins_are_two(recogniser):
    crossed = table(("red-7", box((200, 240), 129, 200)), ("blue-1", box((200, 240), 129, 200, 1.75)))
    assert names(recogniser.read(crossed)) == ["blue-1", "red-7"]
    twins = table(*(("red-7", box((200 + 60 * place, 240), 129, 200)) for place in range(3)))
    assert names(recogniser.read(twins)) == ["red-7"] * 3


def test_only_a_pile_or_a_lone_card_has_a_top(recogniser):
    apart = [("red-7", box((120, 240), 110, 170)), ("blue-1", box((480, 240), 110, 170))]
    assert recogniser.read(table(*apart)).top is None
    assert recogniser.read(table(*apart, ("green-4", box((520, 270), 110, 170, 0.5)))).top.card == "green-4"
    assert recogniser.read(table(apart[0], ("back", apart[1][1]))).top.card == "red-7"


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_pile_at_a_known_place(photos, mirrored):
    image = open_photo(photos / "pile-green-1.jpg").image
    place = (959 - 380 if mirrored else 380), 270
    image = cv2.flip(image, 1) if mirrored else image
    recogniser = Recogniser()
    for _ in range(2):  # the second time it remembers the mirror
        reading = recogniser.read_pile(image, place, 190)
        assert (reading.top.card, reading.mirrored) == ("green-1", mirrored)
        assert reading.top.centre == pytest.approx(recogniser.read(image).top.centre, abs=4)


@pytest.mark.parametrize("aside", [0.0, 0.5, 0.8, 1.0])
def test_a_top_card_is_found_wherever_in_the_piles_window_it_lies(aside):
    image = table(("blue-3", box((320, 240), 110, 170, 0.1)))
    assert Recogniser().read_pile(image, (320 - aside * 170, 240), 170).top.card == "blue-3"


def test_a_card_that_laps_over_the_piles_edge_is_its_top():
    image = table(("red-7", box((250, 240), 110, 170, 1.57)), ("blue-3", box((390, 240), 110, 170, 1.5)))
    assert Recogniser().read_pile(image, (250, 240), 170).top.card == "blue-3"


def test_a_top_card_whose_outline_the_finder_misses_is_found_by_its_indices(monkeypatch):
    monkeypatch.setattr(maps, "decode_card", lambda *_: box((150, 150), 60, 90).astype(np.float32))
    pile = table(("red-7", box((300, 230), 110, 170, 1.2)), ("blue-3", box((325, 245), 110, 170, 0.3)))
    assert Recogniser().read_pile(pile, (320, 240), 170).top.card == "blue-3"


def test_a_mirrored_card_under_glare_is_found_in_a_pile():
    y, x = np.indices((480, 640))
    glare = 0.5 * np.exp(-((x - 320) ** 2 + (y - 240) ** 2) / 10_000)[..., None]
    for turn in (0.3, 1.2, 2.2):
        image = table(("yellow-7", box((320, 240), 84, 130, turn)))
        image = cv2.flip((image + (255 - image) * glare).astype(np.uint8), 1)
        reading = Recogniser().read_pile(image, (320, 240), 130)
        assert (names(reading), reading.mirrored) == (["yellow-7"], True)


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 3000, 3), (3000, 2, 3), (480, 640, 3)])
def test_an_empty_picture_of_any_shape_has_no_cards(recogniser, shape):
    assert recogniser.read(np.zeros(shape, np.uint8)).cards == ()
    assert recogniser.read_pile(np.zeros(shape, np.uint8), (-500, 9000), 100).cards == ()


def test_a_card_with_nothing_to_read_is_reported_as_unknown(recogniser):
    image = table(("red-7", box((320, 240), 155, 240)))
    image[134:346, 257:383] = image[140, 370]
    (card,) = recogniser.read(image).cards
    assert card.card == "unknown"
    assert card.confidence + sum(chance for _, chance in card.runners_up) <= 1.5


@pytest.mark.parametrize("corner", [(2, 1), (-3, -2), (6, 4), (-9, 0), (20, 20)])
def test_a_square_that_leaves_the_picture_is_grey_there(corner):
    image = np.random.default_rng(0).integers(0, 100, (7, 9, 3), np.uint8)
    padded = np.pad(image, ((30, 30), (30, 30), (0, 0)), constant_values=114)
    x, y = np.add(corner, 30)
    assert np.array_equal(geometry.square_at(image, corner, 5), padded[y : y + 5, x : x + 5])


def test_the_finders_maps_spell_any_parallelogram():
    place = np.array([[90.0, 70.0]])
    for turn in np.arange(0, 6.3, 0.4):
        quad = (box((100, 80), 60, 90, turn) * (1, 0.6)).astype(np.float32)
        assert geometry.apart(maps.decode_card(maps.encode_card(quad, place)[0], place[0]), quad) < 1e-4
        frame = maps.decode_indices(maps.encode_index(geometry.index_frame(quad), place), place)[0]
        assert geometry.from_index(frame) == pytest.approx(quad, abs=0.01)


def tally(recogniser, photos):
    total = Counter()
    for photo in photos:
        result = score(photo, recogniser.read(open_photo(photo.path).image))
        total.update(
            photos=1, exact=result.exact, cards=len(photo.cards), right=result.right, wrong=len(result.wrong)
        )
    return total


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "step", "exact"), [("single", 8, 0.995), ("none", 2, 0.99)])
def test_real_photos_of_one_card_or_none(shared, recogniser, kind, step, exact):
    total = tally(recogniser, [p for p in labelled_photos(shared / "photos") if p.kind == kind][::step])
    assert total["exact"] / total["photos"] >= exact


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "found", "wrong"), [("spread", 0.98, 0.011), ("themed", 0.98, 0.011), ("fan", 0.98, 0.01)]
)
def test_real_photos_of_many_cards(shared, recogniser, kind, found, wrong):
    total = tally(recogniser, [p for p in labelled_photos(shared / "photos") if p.kind == kind][:75])
    assert total["right"] / total["cards"] >= found
    assert total["wrong"] / total["cards"] <= wrong


def test_piles_made_of_real_cards(shared, recogniser):
    total = tally(recogniser, labelled_photos(shared / "clips" / "piles"))
    assert total["exact"] == total["photos"] > 0


def test_cards_on_the_seams_of_a_large_picture(recogniser):
    cards = [f"{colour}-{number}" for colour in ("red", "blue") for number in (2, 4, 7)]
    places = [(x, y) for y in (200, 540) for x in (500, 960, 1400)]
    laid = [(card, box(place, 65, 100, 0.4)) for card, place in zip(cards, places, strict=True)]
    assert names(recogniser.read(table(*laid, size=(1920, 1080)))) == sorted(cards)


@pytest.mark.parametrize("turns", range(4))
def test_a_real_box_has_no_top_card(shared, recogniser, turns):
    image = np.rot90(open_photo(shared / "faults" / "uno-box.jpg").image, turns).copy()
    assert recogniser.read(image).top is None


@pytest.mark.parametrize("kind", lookalikes.KINDS | held_out_lookalikes.KINDS)
def test_a_picture_of_a_card_is_seldom_a_top_card(recogniser, kind):
    rng = np.random.default_rng(2)
    assert sum(recogniser.read(lookalike_photo(kind, rng)).top is not None for _ in range(8)) <= 1


@pytest.mark.parametrize("kind", ["box", "leaflet", "packaging"])
def test_a_pile_beside_a_box_is_real(recogniser, kind):
    rng = np.random.default_rng(4)
    image = table(("red-7", box((170, 240), 97, 150, 0.2)), ("blue-3", box((185, 250), 97, 150, 0.9)))
    thing = lookalikes.KINDS[kind]([draw_face("green-5", invent_printing(rng, "ring"), rng)], rng).picture
    height, width = np.multiply(thing.shape[:2], 150 / lookalikes.CARD)
    paste(image, thing, box((290 + width / 2, 240), width, height), 0.3)
    assert names(recogniser.read(image)) == ["blue-3", "red-7"]


@pytest.mark.parametrize(("length", "odds", "real"), [(100, 0.4, False), (100, -4, True), (140, 0.4, True)])
def test_a_card_in_doubt_is_printed_if_printed_cards_have_its_size(
    recogniser, monkeypatch, length, odds, real
):
    monkeypatch.setattr(LookalikeClassifier, "_odds", lambda _, image, at, quad: odds if at[0] > 400 else 6)
    printed = [(card, box((x, 240), 65, 100)) for card, x in (("red-7", 150), ("green-2", 300))]
    image = table(*printed, ("blue-3", box((500, 240), 0.65 * length, length)))
    assert names(recogniser.read(image)) == (["blue-3"] if real else [])


def test_among_many_cards_two_printed_ones_put_their_like_under_suspicion(recogniser, monkeypatch):
    monkeypatch.setattr(LookalikeClassifier, "_odds", lambda *_: 6)
    monkeypatch.setattr(
        "kibitz_vision.recognition.lookalikes._is_suspect", lambda card, _: card.quad[:, 0].mean() < 150
    )
    places = [(x, y) for x in (100, 240, 380, 520) for y in (150, 330)]
    assert names(recogniser.read(table(*(("red-7", box(place, 65, 100)) for place in places)))) == []


def test_a_card_is_real_though_screens_behind_it_look_like_printed_corners(shared, recogniser, monkeypatch):
    monkeypatch.setattr(LookalikeClassifier, "_odds", lambda _, image, at, quad: 0 if at[1] > 200 else 6)
    assert names(recogniser.read(open_photo(shared / "photos" / "campus" / "030.jpg").image)) == ["blue-3"]


@pytest.mark.parametrize("count", [2, 4, 7])
def test_cards_laid_neatly_apart_on_a_plain_table_are_real(recogniser, count):
    rng = np.random.default_rng(6)
    for _ in range(20):
        image, printing, step = flat(448, 448, any_colour(rng)), invent_printing(rng), rng.uniform(44, 60)
        row = [box((224 + step * (n - count // 2), 224), 41, 64) for n in range(count)]
        for n, quad in enumerate(row):
            paste(image, draw_face(f"{('red', 'blue', 'yellow')[n % 3]}-{n}", printing, rng), quad, 0.1)
        assert not recogniser.are_printed(image, row[::-1])


@pytest.mark.parametrize("colour", [(30, 30, 200), (25, 25, 25), (240, 240, 240)])
def test_a_card_on_a_mat_or_in_a_close_photo_is_real(recogniser, colour):
    image, rng = flat(640, 480, (60, 90, 130)), np.random.default_rng(1)
    image[50:430, 200:440] = colour
    paste(image, draw_face("blue-3", invent_printing(rng, "oval"), rng), box((320, 240), 103, 160, 0.1), 0.3)
    assert names(recogniser.read(image)) == names(recogniser.read(image[50:430, 200:440])) == ["blue-3"]


@pytest.mark.parametrize("card", ["red-draw-one", "green-draw-three"])
@pytest.mark.parametrize("layout", HELD_OUT)
def test_a_value_that_the_edition_lacks_is_unknown(recogniser, card, layout):
    rng = np.random.default_rng(3)
    face = draw_character_card(card, invent_printing(rng, "themed"), layout, rng)
    assert names(recogniser.read(photograph(face, rng, careful=True))) == ["unknown"]
