"""Whole rounds, from frames to log. Whatever `kibitz record` saves is replayed from tests/fixtures."""

from pathlib import Path

import pytest

from kibitz.follow import demo, fixture
from kibitz.rules.log import load_log, write_log
from kibitz.teaching.lessons import cards_of
from kibitz_datasets.benchmarks.rounds import round_for
from kibitz_datasets.filmer import LIVELY, film_round
from kibitz_datasets.filmer.marking import Marks, Outcome, Truth, follow, observe
from kibitz_datasets.filmer.simulated_observations import simulate
from kibitz_vision.decks.deck import load_deck
from kibitz_vision.observations import CameraState, CameraStatus
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.card_set import CardSet
from kibitz_vision.sources import open_source

FOLDERS = [film.parent for film in sorted((Path(__file__).parents[1] / "fixtures").rglob(fixture.FILM))]


def followed_to_its_end(film, truth, deck=None):
    recogniser = Recogniser(deck, CardSet(cards_of(truth.moves[0].before.edition)))
    observed = observe(open_source(film), recogniser)
    end = observed[-1][0]
    return follow([*observed, (end, CameraStatus(end, CameraState.ENDED))], truth)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_recorded_game_is_followed_wholly_right(folder):
    deck = load_deck(folder / fixture.DECK) if (folder / fixture.DECK).exists() else None
    log = load_log(folder / fixture.LOG)
    truth = Truth(write_log(log.edition, log.players, log.events, embed=True))
    followed = followed_to_its_end(folder / fixture.FILM, truth, deck)
    assert Outcome.of(followed.log) == truth.outcome
    assert followed.false_accusations(truth.outcome) == 0


def test_the_demo_is_followed_to_its_score_with_nothing_false_said():
    truth = Truth(demo.true_log())
    followed = follow(observe(open_source(demo.FILM), Recogniser()), truth)
    marks = Marks.of(followed, truth)
    assert Outcome.of(followed.log) == truth.outcome
    assert (marks.right, marks.false, marks.fouls, marks.prompts) == (True, [], 1, marks.prompts_due)


@pytest.mark.parametrize("name", ["lively-1"])
def test_a_clip_of_real_cards_from_another_renderer_is_followed_wholly_right(shared, name):
    truth = Truth((shared / "clips" / f"{name}.txt").read_text(encoding="utf-8"))
    assert Outcome.of(followed_to_its_end(shared / "clips" / f"{name}.mp4", truth).log) == truth.outcome


def test_simulated_family_rounds_get_their_winner_and_prompts_once_questions_are_answered():
    """In two of these the players are not listed from the picture's edge, so it has to ask who is who."""
    rounds = [(simulate(one), Truth(one.log)) for one in map(round_for, (10, 16, 19, 20, 26))]
    marks = [Marks.of(follow(seen, truth, answering=True), truth) for seen, truth in rounds]
    assert all(one.winner for one in marks)
    assert sum(one.prompts for one in marks) >= 0.9 * sum(one.prompts_due for one in marks)
    assert not [said for one in marks for said in one.false if said.statement.kind in ("win", "score")]


@pytest.mark.parametrize("edition", ["classic", "ariel", "hannah-montana", "remix", "remix-legacy"])
def test_the_filmer_acts_out_any_edition_to_a_winner_with_only_the_fouls_it_marks(edition):
    filmed = film_round(5, edition, manners=LIVELY)
    outcome = Outcome.of(filmed.log)
    assert len(outcome.winners) == 1
    assert len(outcome.fouls) == filmed.log.count(" foul\n")
    assert filmed.timeline.layout.discards[-1].face == outcome.plays[-1][1]
    assert film_round(5, edition, manners=LIVELY).log == filmed.log
