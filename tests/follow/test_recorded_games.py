"""Whole rounds, from frames to log. Whatever `kibitz record` saves is replayed from tests/fixtures."""

from pathlib import Path

import pytest

from kibitz.follow import demo, fixture
from kibitz.rules.log import load_log, write_log
from kibitz_datasets.filmer import LIVELY, film_round
from kibitz_datasets.filmer.marking import Outcome, follow, observe
from kibitz_vision.decks.deck import load_deck
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.sources import open_source

FOLDERS = [film.parent for film in sorted((Path(__file__).parents[1] / "fixtures").rglob(fixture.FILM))]


@pytest.mark.parametrize("folder", [demo.FOLDER, *FOLDERS], ids=lambda folder: folder.name)
def test_a_recorded_game_is_followed_wholly_right(folder):
    deck = load_deck(folder / fixture.DECK) if (folder / fixture.DECK).exists() else None
    log = load_log(folder / fixture.LOG)
    truth = write_log(log.edition, log.players, log.events, embed=True)
    followed = follow(observe(open_source(folder / fixture.FILM), Recogniser(deck)), truth)
    assert Outcome.of(followed.log) == Outcome.of(truth)
    assert followed.false_accusations(Outcome.of(truth)) == 0


@pytest.mark.parametrize("name", ["lively-1"])
def test_a_clip_of_real_cards_from_another_renderer_is_followed_wholly_right(shared, name):
    truth = (shared / "clips" / f"{name}.txt").read_text(encoding="utf-8")
    followed = follow(observe(open_source(shared / "clips" / f"{name}.mp4"), Recogniser()), truth)
    assert Outcome.of(followed.log) == Outcome.of(truth)


@pytest.mark.parametrize("edition", ["classic", "ariel", "hannah-montana", "remix", "remix-legacy"])
def test_the_filmer_acts_out_any_edition_to_a_winner_with_only_the_fouls_it_marks(edition):
    filmed = film_round(5, edition, manners=LIVELY)
    outcome = Outcome.of(filmed.log)
    assert len(outcome.winners) == 1
    assert len(outcome.fouls) == filmed.log.count(" foul\n")
    assert filmed.timeline.layout.discards[-1].face == outcome.plays[-1][1]
    assert film_round(5, edition, manners=LIVELY).log == filmed.log
