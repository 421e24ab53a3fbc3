"""Corrections teach. The camera is stood in for, so that each test says what was in the picture."""

import numpy as np
import pytest

from kibitz.journal import Add, Entry, Origin
from kibitz.rules.editions import user_folder
from kibitz.rules.events import Play
from kibitz.session.camera import _SharedRecogniser
from kibitz.session.corrections import rewrite
from kibitz.session.match import Match
from kibitz.storage.records import Settings, Setup
from kibitz.storage.store import Store
from kibitz.teaching.decks import deck_path, keep_deck, stored_deck
from kibitz.teaching.glimpses import GlimpseRecorder
from kibitz.teaching.learner import DeckLearner
from kibitz_vision.decks.deck import TaughtDeck
from kibitz_vision.observations import Shown
from kibitz_vision.sightings import Reading, Sighting

OUTLINE = (20, 20), (100, 20), (100, 140), (20, 140)


class FakeRecogniser:
    def __init__(self):
        self.reading, self.decks = Reading(), []

    def use(self, deck, _cards):
        self.decks.append(deck.cards)

    def read(self, _image):
        return self.reading


class Lesson:
    def __init__(self, path):
        self.eyes, self.complaints, self.time = FakeRecogniser(), [], 0
        self.learner = DeckLearner("something-wild" if path else "", self.complaints.append)
        self.shared, self.store = _SharedRecogniser(lambda: self.eyes), Store(path)
        self.recorder = GlimpseRecorder(self.shared.loaded)
        setup = Setup("something-wild", "", "edition something-wild\nplayers Ann Ben\npower green-flip")
        self.match = Match.begin(self.store, setup, Settings())
        self.review()

    def review(self):
        self.learnt = self.learner.review(self.match.replay.moves)
        self.shared.deck = self.learner.deck

    def look(self, card, confidence=0.99, scan=False):
        image = np.random.default_rng(self.time).integers(0, 255, (160, 120, 3), np.uint8)
        self.eyes.reading = Reading((Sighting(card, confidence, OUTLINE),))
        (self.shared.loaded() if scan else self.recorder).read(image)
        self.learner.notice(self.recorder.glimpses(Shown(self.time, ((card, confidence),))))

    def sees(self, player, card, **how):
        self.time += 1
        self.look(card, **how)
        self.match.edit([Add(Entry.sighted(Play(player, card), Origin.SEEN, self.time))])
        self.learner.wrote(self.match.journal.done[-1])
        self.review()

    def corrects(self, line):
        self.match.edit([rewrite(self.match.journal.entries[-1].id, line)])
        self.review()

    def rewinds(self, step):
        step(self.match)
        self.review()


@pytest.fixture
def lesson(tmp_path):
    lesson = Lesson(tmp_path / "games.sqlite")
    yield lesson
    lesson.store.close()


def taught():
    return [picture.card for picture in stored_deck("something-wild").pictures]


def test_a_correction_is_learnt_at_once_and_undo_unlearns_it(lesson):
    lesson.sees("Ann", "red-6")
    assert taught() == []
    lesson.corrects("Ann play red-9")
    assert (taught(), lesson.learnt, lesson.learner.review(lesson.match.replay.moves)) == (
        ["red-9"],
        "red-9",
        "",
    )
    lesson.look("red-1")
    assert lesson.eyes.decks == [["red-9"]]
    lesson.rewinds(Match.undo)
    assert taught() == []
    lesson.rewinds(Match.redo)
    assert taught() == ["red-9"]


def test_a_second_correction_renames_the_picture(lesson):
    lesson.sees("Ann", "red-6")
    lesson.corrects("Ann play red-9")
    lesson.corrects("Ann play blue-9")
    assert taught() == ["blue-9"]


@pytest.mark.parametrize(("confidence", "learnt"), [(0.99, []), (0.6, ["red-6"])])
def test_confirming_a_card_teaches_it_only_if_it_was_in_doubt(lesson, confidence, learnt):
    lesson.sees("Ann", "red-6", confidence=confidence)
    lesson.corrects("Ann play red-6")
    assert taught() == learnt


def test_the_later_and_clearer_look_at_a_card_is_the_one_kept(lesson):
    lesson.sees("Ann", "red-6", confidence=0.6)
    lesson.look("red-6", 0.8)
    assert lesson.learner.glimpses[lesson.match.entries[-1].id].confidence == 0.8


def test_a_picture_unlearnt_by_hand_does_not_come_back(lesson):
    lesson.sees("Ann", "red-6")
    lesson.corrects("Ann play red-9")
    lesson.learner.change("something-wild", lambda deck: TaughtDeck(deck.name))
    lesson.sees("Ben", "blue-1")
    lesson.corrects("Ben play blue-7")
    assert taught() == ["blue-7"]


def test_a_scan_such_as_of_a_challenged_hand_is_never_pictured(lesson):
    lesson.sees("Ann", "red-6", scan=True)
    lesson.corrects("Ann play red-9")
    assert taught() == []


def test_a_game_that_is_not_kept_teaches_nothing():
    lesson = Lesson(None)
    lesson.sees("Ann", "red-6")
    lesson.corrects("Ann play red-9")
    lesson.store.close()
    assert taught() == []


def test_a_damaged_deck_is_left_alone_and_the_correction_still_counts(lesson):
    keep_deck(TaughtDeck("something-wild"))
    deck_path("something-wild").write_bytes(b"damaged")
    lesson.sees("Ann", "red-6")
    lesson.corrects("Ann play red-9")
    assert "not learnt" in str(lesson.complaints[-1])
    assert deck_path("something-wild").read_bytes() == b"damaged"
    assert lesson.match.replay.state.table_of("Ann") == ("red-9",)


def test_combined_sets_read_the_deck_that_they_both_extend_once():
    user_folder().mkdir(parents=True)
    for name in "pirates", "witches":
        (user_folder() / f"{name}.toml").write_text('extends = "something-wild"')
    keep_deck(TaughtDeck("something-wild"))
    deck_path("something-wild").write_bytes(b"damaged")
    complaints = []
    assert DeckLearner("pirates-+-witches", complaints.append).deck.cards == []
    assert len(complaints) == 1
