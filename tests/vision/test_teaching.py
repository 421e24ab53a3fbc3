import json
import random
import zipfile
from pathlib import Path

import cv2
import numpy as np
import pytest

from kibitz.cli.main import main
from kibitz.errors import KibitzError
from kibitz.home import data_folder
from kibitz.teaching.decks import deck_names, deck_path, keep_deck, open_deck
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.invented_decks import character_deck, photograph
from kibitz_datasets.render.printings import invent_printing
from kibitz_vision.decks.deck import TaughtDeck, cut_out, load_deck
from kibitz_vision.decks.faults import faults
from kibitz_vision.errors import VisionError
from kibitz_vision.recogniser import Recogniser

FORMAT_1 = Path(__file__).with_name("format-1.kibitz-deck")


def taught(recogniser, faces, rng):
    photos = {card: photograph(face, rng, careful=True) for card, face in faces.items()}
    return TaughtDeck("test").learn(
        *(cut_out(photo, recogniser.outline(photo), card) for card, photo in photos.items())
    )


def read(recogniser, face, rng):
    return [card.card for card in recogniser.read(photograph(face, rng, careful=True)).cards]


@pytest.mark.slow
def test_a_whole_invented_deck_from_one_picture_a_card(recogniser):
    rng, faces = np.random.default_rng(0), character_deck(0)
    deck = taught(recogniser, faces, rng)
    assert faults(deck) == []
    knowing = Recogniser(deck)
    photos = (photograph(face, rng, careful=True) for face in faces.values())
    distant = (cv2.resize(photo, None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA) for photo in photos)
    seen = [[card.card for card in knowing.read(photo).cards] for photo in distant]
    assert seen == [[card] for card in faces]
    mirrored = knowing.read(cv2.flip(photograph(faces["red-any-colour"], rng, careful=True), 1))
    assert (mirrored.top.card, mirrored.mirrored) == ("red-any-colour", True)


def test_one_special_wild_is_learnt_and_changes_no_other_card(recogniser):
    rng = np.random.default_rng(3)
    printing = invent_printing(rng, "ring")
    cards = ["wild-dare", "wild", "wild-draw-four", "wild-customizable", "back", "red-5"]
    faces = {card: draw_face(card, printing, rng) for card in cards}
    knowing = Recogniser(taught(recogniser, {"wild-dare": faces["wild-dare"]}, rng))
    assert [read(knowing, faces[card], rng) for card in cards] == [[card] for card in cards]
    knowing.use(None)
    assert read(knowing, faces["wild-dare"], rng) != ["wild-dare"]


def test_a_correction_teaches_that_card_and_not_its_lookalikes(recogniser):
    rng = np.random.default_rng(4)
    printing = invent_printing(rng, "oval")
    faces = {
        card: draw_face(card, printing, rng) for card in ("red-3", "red-8", "red-5", "red-9", "yellow-3")
    }
    knowing = Recogniser(taught(recogniser, {"red-dare": faces["red-3"]}, rng))
    assert [read(knowing, face, rng)[0] for face in faces.values()] == ["red-dare", *list(faces)[1:]]


def test_teach_read_export_import_and_forget(capsys, tmp_path):
    rng, faces = np.random.default_rng(5), character_deck(0)
    folder = tmp_path / "photos"
    folder.mkdir()
    for name, card in (
        ("Purple 4.jpg", "purple-4"),
        ("purple-4.2.jpg", "purple-4"),
        ("purple-5.jpg", "purple-4"),
    ):
        cv2.imwrite(str(folder / name), photograph(faces[card], rng, careful=True))
    cv2.imwrite(
        str(folder / "purple-1.jpg"), cv2.GaussianBlur(photograph(faces["purple-1"], rng, True), (0, 0), 4)
    )
    cv2.imwrite(str(folder / "red-1.jpg"), np.zeros((200, 200, 3), np.uint8))
    name = "../Ariel's: deck"
    assert main(["teach", name, str(folder)]) == 2
    printed = capsys.readouterr()
    assert "red-1.jpg: no card found" in printed.err
    assert "purple-1 is blurred" in printed.out
    assert "purple-4 and purple-5 cannot be told apart" in printed.out
    assert (deck_names(), deck_path(name).parent) == ([name], data_folder() / "decks")

    assert main(["teach", name.upper(), "--forget", "purple-5", "--export", str(tmp_path / "copy")]) == 0
    assert main(["teach", "other", str(tmp_path / "copy.kibitz-deck")]) == 0
    assert open_deck("other").cards == ["purple-1", "purple-4"]
    capsys.readouterr()
    assert main(["read", "--json", "--deck", "other", str(folder / "purple-5.jpg")]) == 0
    assert json.loads(capsys.readouterr().out)["top"] == "purple-4"
    assert main(["read", "--deck", "another", str(folder / "purple-5.jpg")]) == 2
    assert "other" in capsys.readouterr().err


def test_a_deck_of_format_1_opens_whole_and_is_recognised(photos):
    deck = load_deck(FORMAT_1)
    assert (deck.name, deck.cards) == ("Família", ["green-dare", "red-6"])
    assert Recogniser(deck).read(cv2.imread(str(photos / "green-skip.jpg"))).top.card == "green-dare"


def test_a_newer_deck_is_refused_and_left_alone(capsys):
    path = deck_path("new")
    path.parent.mkdir(parents=True)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("deck.json", '{"format": 2}')
    before = path.read_bytes()
    assert main(["teach", "new", str(FORMAT_1)]) == 2
    assert "newer Kibitz" in capsys.readouterr().err
    assert path.read_bytes() == before


def test_a_failed_save_keeps_the_earlier_deck(monkeypatch):
    keep_deck(deck := load_deck(FORMAT_1))
    path = deck_path(deck.name)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(KibitzError, match="No space left"):
        keep_deck(TaughtDeck(deck.name))
    assert (load_deck(path), list(path.parent.iterdir())) == (deck, [path])


def test_a_damaged_deck_can_be_replaced_and_is_kept(capsys):
    (path := deck_path("ours")).parent.mkdir(parents=True)
    path.write_bytes(damaged := FORMAT_1.read_bytes()[:5000])
    assert main(["teach", "ours", str(FORMAT_1)]) == 0
    assert "damaged" in capsys.readouterr().err
    assert load_deck(path).pictures == load_deck(FORMAT_1).pictures
    assert [kept.read_bytes() for kept in path.parent.glob("*.damaged-*")] == [damaged]


def test_a_mangled_deck_opens_or_gets_a_clear_error(tmp_path):
    rng, path, refused = random.Random(0), tmp_path / "deck", 0
    with zipfile.ZipFile(FORMAT_1) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}

    def mangled(data):
        data = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            at = rng.choice(
                [rng.randrange(len(data)), rng.randrange(min(len(data), 200)), -rng.randint(1, 99)]
            )
            data[at] = rng.choice([0, 255, rng.randrange(256), *b'[{"0'])
        return bytes(data[: rng.choice([None, None, None, rng.randrange(len(data))])])

    for trial in range(400):
        if trial % 2:
            path.write_bytes(mangled(FORMAT_1.read_bytes()))
        else:
            victim = rng.choice(sorted(members))
            with zipfile.ZipFile(path, "w") as archive:
                for name, data in members.items():
                    archive.writestr(name, mangled(data) if name == victim else data)
        try:
            assert all(picture.picture.shape == (260, 168, 3) for picture in load_deck(path).pictures)
        except VisionError as error:
            assert str(error).startswith(str(path))
            assert "\n" not in str(error)
            refused += 1
    assert refused > 200
