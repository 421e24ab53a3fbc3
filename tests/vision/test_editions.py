"""The cards of Flip and No Mercy, untaught."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from kibitz.cli.main import main
from kibitz_datasets.render.editions import dark_side
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.invented_decks import photograph
from kibitz_datasets.render.printings import Trait, invent_printing

CARDS = {
    "flip": "red-draw-one yellow-flip wild-draw-two pink-7 teal-draw-five orange-skip-everyone purple-flip",
    "no-mercy": "blue-draw-four green-discard-all red-skip-everyone wild-draw-six wild-draw-ten "
    "wild-reverse-draw-four wild-colour-roulette",
}


def tops(capsys, *arguments):
    assert main(["read", "--json", *map(str, arguments)]) == 0
    return [json.loads(line)["top"] for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("edition", CARDS)
def test_an_editions_own_cards_are_named_in_it_and_unknown_in_another(edition, tmp_path, capsys):
    rng, cards = np.random.default_rng(0), CARDS[edition].split()
    light = replace(invent_printing(rng, "ring"), traits=frozenset({Trait.LOGO}))
    dark, paths = dark_side(light, rng), [tmp_path / f"{card}.png" for card in cards]
    for card, path in zip(cards, paths, strict=True):
        face = draw_face(card, dark if card.partition("-")[0] in dark.colours else light, rng)
        cv2.imwrite(str(path), photograph(face, rng, careful=True))
    assert tops(capsys, "--edition", edition, *paths) == cards
    assert set(tops(capsys, "--edition", "classic", *paths)) <= {"unknown", None}


def test_a_real_shuffle_hands_is_not_taken_for_a_blank_wild(shared, capsys):
    assert tops(capsys, shared / "faults" / "wild-shuffle-hands.jpg") == ["unknown"]


def test_an_edition_that_does_not_exist_is_named(photos, capsys):
    assert main(["read", "--edition", "flop", str(photos / "red-6.jpg")]) == 2
    assert "flip" in capsys.readouterr().err
