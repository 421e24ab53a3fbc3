"""A filmed match through the real recogniser and tracker, with nobody at the tablet."""

import math
from itertools import dropwhile

import pytest
from tests.ui.filming import HeldFilm, play_until, tablet

from kibitz import api
from kibitz.rules.events import Rule
from kibitz.storage.records import Mode
from kibitz_datasets.filmer import Manners, Rig, film_round
from kibitz_datasets.filmer.marking import Outcome

RIG = Rig((0, 180), size=(640, 520), card_length=120, tilt=18, looseness=0.11, twist=0.5, fps=7)
RULES = {"hand-size": 3, "target": 40}


def filmed(rounds):
    rules = [Rule(*rule) for rule in RULES.items()]
    return film_round(86, "classic", 2, rules, Manners(laying_out=True), RIG, rounds)


def log_of(app):
    return "\n".join([app.shell.snapshot.setup.header, *app.log])


def play_out(app, film):
    """To the film's end, or to the game's, at which the camera rests."""
    film.session, film.until = app.shell.session, math.inf
    app.until(lambda: app.state.winner or "Film ended" in app.words)
    app.settle()


def sit_down(open_app, film):
    app = open_app(tablet=tablet(film=film))
    app.sit_down(["Ann", "Ben"], rules=RULES, mode=Mode.CAMERA, camera="film")
    return app


@pytest.mark.slow
def test_three_rounds_are_dealt_followed_and_scored_with_no_tap(open_app):
    match = filmed(rounds=3)
    film = HeldFilm(match.frames(), until=0)
    app = sit_down(open_app, film)
    play_out(app, film)
    truth = api.referee(match.log)
    assert Outcome.of(log_of(app)) == Outcome.of(match.log)
    assert [result["winner"] for result in truth["rounds"]] == ["Ann", "Ben", "Ann"]
    assert app.state.scores() == truth["scores"]
    assert "Ann wins!" in app.words
    assert not any(entry.origin == "tapped" for entry in app.shell.snapshot.replay.entries)


@pytest.mark.slow
def test_an_app_that_is_reopened_while_play_goes_on_is_right_again_after_one_sheet(open_app):
    match = filmed(rounds=1)
    film = HeldFilm(match.frames(), until=0)
    play_until(sit_down(open_app, film), film, 6.3)

    # Unseen: Ben draws and passes, and Ann draws and plays.
    film = HeldFilm(dropwhile(lambda frame: frame.time < 11.6, match.frames()), until=12.3)
    app = open_app(tablet=tablet(film=film))
    app.until(lambda: film.held)
    app.settle()
    app.tap("No, put it right")
    for name, count in ("Ann", 2), ("Ben", 4):
        short = count - app.state.hand(name)
        app.tap(*[f"{name}: {'more' if short > 0 else 'less'}"] * abs(short))
    app.tap("Whose turn", "Ben", "That’s the table")
    assert (app.state.top, app.shell.snapshot.uncertain) == ("blue-4", False)
    play_out(app, film)
    assert Outcome.of(log_of(app)).plays[-4:] == Outcome.of(match.log).plays[-4:]
    assert app.state.scores() == api.referee(match.log)["scores"] == {"Ann": 34, "Ben": 0}
    assert not any(move.foul for move in app.shell.snapshot.replay.moves)
