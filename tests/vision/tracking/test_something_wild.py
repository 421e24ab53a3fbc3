"""The two watchers of Something Wild!, and `kibitz watch`, on the first turns of filmed games."""

from itertools import takewhile

import pytest

from kibitz.cli.main import main
from kibitz.follow.something_wild.questions import card_of
from kibitz.rules.log import load_log
from kibitz.teaching.decks import keep_deck
from kibitz_datasets.benchmarks.something_wild import taught
from kibitz_datasets.filmer.something_wild import film_game, film_showing
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.sources import FilmWriter
from kibitz_vision.tracking import ShowingWatcher

DECK, MOVES = 99, 6


@pytest.fixture(scope="module")
def deck():
    return taught(DECK)[0]


def opening(game):
    until = game.moves[MOVES - 1][0] + 0.5
    return takewhile(lambda frame: frame.time < until, game.frames()), [e for _, e in game.moves[:MOVES]]


def test_watch_follows_a_game_through_a_knock_and_a_change_of_light(deck, tmp_path):
    keep_deck(deck)
    game = film_game(36, deck=DECK, hurry=0, length=125)
    game.timeline.bumps[:], game.timeline.lamps[:] = [7.0], [11.0]
    (frames, truth), film = opening(game), FilmWriter(tmp_path / "film.zip")
    for frame in frames:
        film.add(frame)
    film.close()
    table = ["--players", "Ann,Ben", "--edition", "something-wild", "--deck", "something-wild"]
    assert main(["watch", str(tmp_path / "film.zip"), *table, "--log", str(tmp_path / "log.txt")]) == 0
    assert list(load_log(tmp_path / "log.txt").events) == truth


@pytest.mark.slow
def test_each_card_that_is_held_up_is_reported_once(deck):
    frames, truth = opening(film_showing(36, deck=DECK))
    watcher = ShowingWatcher(Recogniser(deck))
    assert [shown.names[0][0] for frame in frames for shown in watcher.see(frame)] == list(
        map(card_of, truth)
    )
