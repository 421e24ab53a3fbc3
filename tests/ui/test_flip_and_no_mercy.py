"""Flip and No Mercy in the app, beyond the matches that every edition plays by taps."""

import math

import cv2
import numpy as np
import pytest
from tests.ui.filming import HeldFilm, play_until, tablet
from tests.ui.test_teaching import RIG, plays

from kibitz.rules import events as ev
from kibitz.rules.editions import load_edition
from kibitz.rules.log import read_log, replay
from kibitz.storage.records import Mode
from kibitz.teaching.decks import keep_deck
from kibitz.teaching.lessons import is_built_in
from kibitz_datasets.filmer import Manners, film_round
from kibitz_datasets.render.editions import dark_side
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.printings import invent_printing
from kibitz_vision.decks.deck import PICTURE, Taught, TaughtDeck

THREE = ["Ann", "Ben", "Cy"]


def test_a_round_of_flip_that_is_only_scored_can_end_on_the_dark_side(app):
    app.sit_down(THREE, "flip", mode=Mode.SCORES)
    app.tap("Ben", which=-1)
    app.tap("Tap cards", "Dark side")
    app.play("teal-skip-everyone", "wild-draw-colour")
    app.tap("Score 90 points")
    assert app.log[-2:] == ["set side dark", "left teal-skip-everyone wild-draw-colour"]
    assert app.state.scores()["Ben"] == 90


def test_knock_outs_are_added_to_a_typed_total(app):
    app.sit_down(THREE, "no-mercy", mode=Mode.SCORES)
    app.tap("Ben", which=-1)
    app.tap("Cy", "4", "2", "Score 292 points")
    assert app.state.scores()["Ben"] == 292

    app.sit_down(THREE, "no-mercy", mode=Mode.TAPS)
    app.write("deal", "flip red-5", "Cy count 25", "Ann wins")
    app.tap("Count the cards", "Type a total", "7", "Score 257 points")
    assert app.state.scores()["Ann"] == 257


def faces_of(cards):
    rng = np.random.default_rng(3)
    light = invent_printing(rng, "oval")
    dark, dark_cards = dark_side(light, rng), {k.card for k in load_edition("flip").kinds if k.side == "dark"}
    return {card: draw_face(card, dark if card in dark_cards else light, rng) for card in sorted(cards)}


def teach_what_the_readers_lack(edition, faces):
    def jpeg(face):
        return cv2.imencode(".jpg", cv2.resize(face[..., :3], PICTURE))[1].tobytes()

    if taught := [Taught(card, jpeg(face)) for card, face in faces.items() if not is_built_in(card)]:
        keep_deck(TaughtDeck(edition, tuple(taught)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edition", "seed", "shows"),
    [
        ("flip", 231, ["flip orange-skip-everyone", "Cy draw 2", "flip red-flip"]),
        ("no-mercy", 464, ["Ben discard green-draw-two", "Ann draw"]),
    ],
)
def test_a_filmed_round_is_followed_to_its_win_with_no_tap(open_app, edition, seed, shows):
    filmed = film_round(seed, edition, 3, [ev.Rule("hand-size", 4)], Manners(pause=(1.2, 1.5)), RIG)
    truth = read_log(filmed.log)
    faces = faces_of(
        {card.face for _, layout in filmed.timeline.layouts for card in (*layout.discards, *layout.draws)}
        - {"back"}
    )
    teach_what_the_readers_lack(edition, faces)
    film = HeldFilm(filmed.frames(faces), until=0)
    app = open_app(tablet=tablet(film=film))
    app.sit_down(THREE, edition, {"hand-size": 4}, mode=Mode.CAMERA, camera="film")
    play_until(app, film, math.inf)
    moves, expected = app.shell.snapshot.replay.moves, replay(truth).state
    assert plays(move.event for move in moves) == plays(truth.events)
    assert set(shows) <= set(app.log)
    assert not any(move.foul for move in moves)
    assert (app.state.hands, app.state.side) == (expected.hands, expected.side)
    assert f"{expected.round_winner} wins the round!" in app.words
