"""Whole matches, by injected touches."""

import threading

import pytest
from tests.ui.driver import Tablet
from tests.ui.family import play_match

from kibitz.errors import KibitzError
from kibitz.follow import demo
from kibitz.presenter.host import CameraChoice
from kibitz.rules import events as ev
from kibitz.rules.log import read_log
from kibitz.ui.unattended import winner_of_demo
from kibitz_vision.errors import VisionError
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.sources import open_source

SHORT = {"hand-size": 4, "target": 100, "sheet": 2}


def set_up(app, edition, mode="No camera"):
    """The rules that make a match short are set as a family who had played it so before would find them."""
    app.shell.preferences["last"] = {
        "edition": edition,
        "players": ["Ann", "Ben", "Cy"],
        "rules": SHORT,
        "hand_sizes": {},
        "settings": {},
    }
    app.tap("New game", mode, "Start")


@pytest.mark.parametrize(
    ("edition", "seed", "special"),
    [
        ("classic", 22, "wild-draw-four"),
        ("ariel", 16, "wild-part-of-your-world"),
        ("hannah-montana", 41, "wild-best-of-both-worlds"),
        ("no-mercy", 11, "wild-colour-roulette"),
        ("remix", 56, "announce"),
        ("remix-legacy", 36, " add"),
    ],
)
def test_a_match_is_played_to_its_end(app, edition, seed, special):
    set_up(app, edition)
    simulator = play_match(app, seed)
    winner = simulator.state.winner
    if edition == "remix":
        app.tap("Nobody has any")
    assert app.state.scores() == simulator.totals
    assert len(app.state.results) > 1
    assert any(special in line for line in app.log)
    assert f"{winner} wins!" in app.words
    assert app.tablet.said[-1].endswith(f"{'' if edition == 'remix' else '! '}{winner} wins the game!")
    app.tap("Home", "History")
    assert f"{winner} won" in app.words


def test_a_filmed_round_is_refereed_with_no_taps_and_the_match_is_finished(open_app):
    threads = set()

    class Observed(Recogniser):
        def __getattribute__(self, name):
            threads.add(threading.current_thread())
            return super().__getattribute__(name)

    film = Tablet([CameraChoice("film", "Film")], lambda _: open_source(demo.FILM))
    app = open_app(tablet=film, recogniser=Observed)
    set_up(app, "classic", "Camera")
    app.until(lambda: app.buttons("Use this camera"))
    app.tap("Use this camera")
    app.until(lambda: "Film ended" in app.words)
    truth = read_log(demo.true_log()).events
    moves = app.shell.snapshot.replay.moves
    assert [
        move.event for move in moves if isinstance(move.event, ev.Play) and "wild" not in move.event.card
    ] == [event for event in truth if isinstance(event, ev.Play) and "wild" not in event.card]
    assert [move.foul.code for move in moves if move.foul] == ["no-match"]
    assert {"Cy wins the round!", "33 points for Cy!"} <= set(app.tablet.said)
    assert app.state.scores() == {"Ann": 0, "Ben": 0, "Cy": 33}
    assert winner_of_demo(app.shell) == "Cy"
    app.tap("Camera", "Scores only", "Done", "Cy", "Type a total", "7", "0", "Score 70 points")
    assert "Cy wins!" in app.words
    assert threads
    assert threading.main_thread() not in threads


def test_the_demo_is_watched_and_leaves_no_history(open_app):
    app = open_app(tablet=Tablet(source=open_source), demo=True)
    app.until(lambda: len(app.log) > 2)
    assert app.log[:3] == ["deal", "flip red-1", "Ann draw"]
    assert winner_of_demo(app.shell) is None
    app.tap("Menu", "Go home")
    assert not app.buttons("Continue")
    app.tap("History")
    assert "No games yet" in app.words


def test_an_unattended_demo_fails_with_the_reason_when_a_model_is_damaged(open_app):
    def damaged():
        raise VisionError("finder.onnx is damaged")

    app = open_app(recogniser=damaged, demo=True)
    app.until(lambda: "Camera stopped" in app.words)
    with pytest.raises(KibitzError, match=r"finder\.onnx is damaged"):
        winner_of_demo(app.shell)
