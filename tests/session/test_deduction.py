"""The deck is learnt from play. Each test says what the camera made of each card."""

import cv2
import numpy as np
import pytest

from kibitz.journal import Add, Entry, Origin
from kibitz.rules.events import Play
from kibitz.session.corrections import rewrite
from kibitz.session.match import Match
from kibitz.teaching.decks import stored_deck
from kibitz.teaching.glimpses import Glimpse
from kibitz.teaching.learner import DeckLearner
from kibitz_datasets.render.camera import develop
from kibitz_datasets.render.invented_decks import character_deck
from kibitz_vision.decks.deck import PICTURE, Taught, TaughtDeck

FACES = character_deck(0)
SIX_OR_EIGHT = ("red-8", 0.5), ("red-6", 0.45)


class Round:
    def __init__(self):
        self.match = Match.in_memory(["edition classic", "players Ann Ben", "deal Ben", "flip blue-1"])
        self.learner, self.time = DeckLearner("classic", pytest.fail), 0

    def play(self, card, *read):
        """The log gets `card`, whose face it is; the readers said `read`, or else were sure of it."""
        self.time += 1
        face = develop(cv2.resize(FACES[card][..., :3], PICTURE), np.random.default_rng(self.time), 0.3)
        best, *others = read or [(card, 0.99)]
        picture = Taught("card", cv2.imencode(".jpg", face)[1].tobytes())
        self.learner.notice({self.time: Glimpse(picture, *best, tuple(others))})
        player = ("Ben", "Ann")[self.time % 2]
        self.match.edit([Add(Entry.sighted(Play(player, card), Origin.SEEN, self.time))])
        self.learner.wrote(self.match.journal.done[-1])
        return self.learnt()

    def learnt(self):
        self.learner.review(self.match.replay.moves)
        return [(taught.card, taught.unasked) for taught in stored_deck("classic").pictures]


@pytest.fixture
def solved():
    game = Round()
    game.play("blue-6")
    assert game.play("red-6", *SIX_OR_EIGHT) == []
    assert game.play("green-6") == []
    assert game.play("red-6", *SIX_OR_EIGHT) == [("red-6", True)]
    return game


def test_a_doubted_card_that_fits_only_as_one_is_learnt_and_undo_unlearns_it(solved):
    solved.match.undo()
    assert solved.learnt() == []


def test_a_card_that_could_still_be_either_is_not_learnt():
    game = Round()
    for _ in range(2):
        game.play("red-1")
        assert game.play("red-6", *SIX_OR_EIGHT) == []


def test_a_correction_replaces_what_was_learnt_unasked_even_in_a_later_game(solved):
    later = Round()
    later.play("red-1")
    later.play("red-6", ("red-6", 0.9))
    later.match.edit([rewrite(later.match.journal.entries[-1].id, "Ben play red-8")])
    assert later.learnt() == [("red-8", False)]


def test_what_is_forgotten_by_hand_stays_forgotten(solved):
    solved.learner.change("classic", lambda deck: TaughtDeck(deck.name))
    assert solved.play("red-2") == []
