"""The back is whatever the draw pile shows."""

import numpy as np
import pytest

from kibitz.teaching.decks import stored_deck
from kibitz.teaching.glimpses import GlimpseRecorder
from kibitz.teaching.learner import MOST_BACKS, DeckLearner
from kibitz_datasets.render.ink import box, flat, paste
from kibitz_datasets.render.invented_decks import character_deck
from kibitz_vision.decks.deck import TaughtDeck
from kibitz_vision.observations import DrawSeen, Piles, Place
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.card_set import CardSet

STRANGE = character_deck(0)["purple-guess"]
DISCARDS, DRAWS = Place((120, 160), 150), Place((320, 160), 150)


def table(turn):
    image = flat(448, 320, (60, 90, 130))
    paste(image, STRANGE, box(DRAWS.centre, 97, 150, turn), 0.3)
    return image


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


def game(recogniser, *draws, turn=0.2, place=DRAWS):
    recorder, learner = GlimpseRecorder(lambda: recogniser), DeckLearner("classic", pytest.fail)
    recorder.read(table(turn))
    for observation in (
        Piles(0, DISCARDS, place),
        *(DrawSeen(n, taken=taken) for n, taken in enumerate(draws)),
    ):
        learner.notice(recorder.glimpses(observation))
    return learner


def learnt():
    return [(taught.card, taught.unasked) for taught in stored_deck("classic").pictures]


def test_a_strange_back_is_learnt_after_two_draws_and_then_read(recogniser):
    assert [card.card for card in recogniser.read(table(2.0)).cards] == ["unknown"]
    learner = game(recogniser, 0.95, 0.95)
    assert learnt() == [("back", True)]
    knowing = Recogniser(learner.deck)
    assert [card.card for card in knowing.read(table(2.0)).cards] == ["back"]
    game(knowing, 0.95, 0.95, turn=1.0)
    assert learnt() == [("back", True)]


def test_nothing_is_learnt_from_doubtful_draws_or_from_a_card_elsewhere(recogniser):
    game(recogniser, 0.95, 0.5, 0.5)
    game(recogniser, 0.95, 0.95, place=Place((200, 60), 150))
    assert learnt() == []


def test_two_sided_cards_have_no_back_to_learn():
    game(Recogniser(None, CardSet(("red-flip", "pink-flip", "wild-draw-two"))), 0.95, 0.95)
    assert learnt() == []


def test_the_oldest_back_gives_way_and_all_can_be_forgotten(recogniser):
    first = game(recogniser, 0.95, 0.95).deck.pictures
    for turn in np.linspace(0.5, 1.5, MOST_BACKS):
        learner = game(recogniser, 0.95, 0.95, turn=turn)
    assert learnt() == [("back", True)] * MOST_BACKS
    assert first[0] not in learner.deck.pictures
    learner.change("classic", lambda deck: TaughtDeck(deck.name))
    assert learnt() == []
