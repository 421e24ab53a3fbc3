"""Teaching never makes things worse, however much of a deck is taught, and it catches slips."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from kibitz.cli.main import main
from kibitz.teaching.decks import deck_to_read_with, keep_deck, open_deck
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.invented_decks import character_deck, photograph
from kibitz_datasets.render.printings import invent_printing
from kibitz_vision.decks import memory
from kibitz_vision.decks.deck import PICTURE, Taught, TaughtDeck, load_deck, save_deck
from kibitz_vision.decks.faults import Flaw, faults
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.card_set import CardSet
from kibitz_vision.recognition.classes import CLASSIC_CARDS


def picture(card, face, blur=0.7):
    scan = cv2.GaussianBlur(cv2.resize(face[..., :3], PICTURE), (0, 0), blur)
    return Taught(card, cv2.imencode(".jpg", scan)[1].tobytes())


def top(recogniser, photo):
    seen = recogniser.read_pile(photo, (247, 247), 260).top
    return seen.card if seen else "unknown"


@pytest.fixture(scope="module")
def classic():
    rng = np.random.default_rng(1)
    printing = invent_printing(rng, "oval")
    return {str(card): draw_face(str(card), printing, rng) for card in rng.permutation(CLASSIC_CARDS)}


def test_no_size_of_classic_deck_changes_a_reading_or_starts_the_slow_search(classic, monkeypatch):
    monkeypatch.setattr(memory, "edged_outlines", lambda _: pytest.fail("searched beyond the finder"))
    rng, knowing = np.random.default_rng(2), Recogniser()
    pictures = [
        picture(card, face, 7 if n % 3 == 0 else 0.7) for n, (card, face) in enumerate(classic.items())
    ]
    for size in range(1, len(pictures) + 1):
        knowing.use(TaughtDeck("some", tuple(pictures[:size])))
        card = list(classic)[size % len(classic)]  # the next to be taught
        photo = photograph(classic[card], rng, careful=True)
        assert top(knowing, photo) == card, size


@pytest.mark.slow
def test_at_every_size_a_strange_deck_knows_its_own_cards_and_takes_no_other_for_them():
    rng, faces, knowing = np.random.default_rng(3), character_deck(1), Recogniser()
    cards = [str(card) for card in rng.permutation(list(faces))]
    pictures = [picture(card, faces[card]) for card in cards]
    for size, card in enumerate(cards):
        knowing.use(TaughtDeck("some", tuple(pictures[: size + 1])))
        if size < 49 or size == 54:  # from 50 on it is a whole deck, which is slow to read and all alike
            assert top(knowing, photograph(faces[card], rng, careful=True)) == card, size
        if size % 5 == 0 and size < 46:
            untaught = cards[size + 1]
            assert top(knowing, photograph(faces[untaught], rng, careful=True)) not in cards[: size + 1], size


def test_a_deck_of_six_knows_its_teaching_photos(shared):
    folder = shared / "faults" / "partial-deck"
    knowing, photos = Recogniser(load_deck(next(folder.glob("*.kibitz-deck")))), sorted(folder.glob("*.jpg"))
    assert [knowing.read(cv2.imread(str(path))).top.card for path in photos] == [path.stem for path in photos]


def test_a_picture_learnt_unasked_overrules_neither_the_readers_nor_a_person(classic, tmp_path):
    rng, strange = np.random.default_rng(4), character_deck(0)["green-evens"]
    guesses = picture("red-8", classic["red-3"]), picture("red-1", strange, 0.8)
    deck = TaughtDeck("some", (*(replace(t, unasked=True) for t in guesses), picture("green-evens", strange)))
    save_deck(deck, tmp_path / "deck")
    assert load_deck(tmp_path / "deck") == deck
    photos = [photograph(face, rng, careful=True) for face in (classic["red-3"], strange)]
    assert [top(Recogniser(deck), photo) for photo in photos] == ["red-3", "green-evens"]


def test_a_closed_edition_hides_a_taught_card_that_it_lacks(classic):
    deck = TaughtDeck("some", (picture("red-dare", classic["red-3"]),))
    photo = photograph(classic["red-3"], np.random.default_rng(5), careful=True)
    assert [top(Recogniser(deck, CardSet(closed=c)), photo) for c in (False, True)] == ["red-dare", "unknown"]


def test_a_blue_card_among_the_red_is_noticed(classic):
    deck = TaughtDeck("some", (picture("red-4", classic["blue-4"]), picture("red-5", classic["red-5"])))
    assert [(f.flaw, f.pictures[0].card) for f in faults(deck)] == [(Flaw.WRONG_COLOUR, "red-4")]


def test_a_photo_with_a_cameras_name_or_a_misspelt_colour_is_not_taught(classic, tmp_path, capsys):
    rng = np.random.default_rng(6)
    for name in ("IMG_0412", "bleu-9", "blue-9", "blue-skp"):
        cv2.imwrite(str(tmp_path / f"{name}.jpg"), photograph(classic["blue-9"], rng, careful=True))
    assert main(["teach", "mine", str(tmp_path)]) == 2
    printed = capsys.readouterr()
    assert "IMG_0412.jpg: name the photo after its card" in printed.err
    assert "did you mean blue-9?" in printed.err
    assert "did you mean blue-skip?" in printed.out
    assert open_deck("mine").cards == ["blue-9", "blue-skp"]


def test_an_edition_inherits_the_deck_of_the_one_that_it_extends(classic):
    keep_deck(TaughtDeck("classic", (picture("red-1", classic["red-1"]), picture("wild", classic["wild"]))))
    assert deck_to_read_with("ariel").cards == ["red-1", "wild"]
    keep_deck(TaughtDeck("ariel", (picture("wild-part-of-your-world", classic["wild"]),)))
    assert deck_to_read_with("ariel").cards == ["red-1", "wild-part-of-your-world"]
    assert deck_to_read_with("classic").cards == ["red-1", "wild"]
