"""Walks through every screen. `python -m tests.ui.tour FOLDER` saves a picture of each, to look at."""

import os
import sys
import tempfile
from pathlib import Path

from tests.ui.camera import Scene
from tests.ui.driver import App

from kibitz.presenter.pages.files import Waiting
from kibitz.presenter.pages.uno.recording import Recordings
from kibitz.rules.notation import format_name
from kibitz.ui.table.page import STALL
from kibitz.web.address import ListenAddress
from kibitz_vision.observations import Arm, PileChange

TWO = ["Maximiliana Wolkenstein", "Bartholomew Fitzgerald"]
TEN = [
    *TWO,
    "Grandma Josephine-Marie",
    "Wolfeschlegelsteinhausen",
    "Αλεξάνδρα Παπαδοπούλου",
    "Анастасия Владимировна",
    "محمد عبد الرحمن",
    "Little Christopher Robin",
    "Nguyễn Thị Phương Thảo",
    "[b]Uncle[/b] O’Sullivan",
]
SIZES = {"landscape": (1280, 800), "portrait": (800, 1280), "phone": (412, 915)}


def close(app):
    app.shell.dismiss_all()
    app.settle()


def setting_up(app, scene, players):
    yield "home"
    app.tap("History")
    yield "history-empty"
    app.tap("Back", "How to play")
    yield "guides"
    app.tap("Ariel UNO")
    for section in "Setup", "Rules", "Cards", "Camera":
        app.tap(section)
        yield f"guide-{section.lower()}"
    close(app)
    app.tap("New game")
    yield "setup-empty"
    app.tap("Another deck")
    yield "other-decks"
    app.tap("Make a deck")
    app.until(lambda: app.buttons("Save"))
    yield "deck-editor"
    app.tap("Add its special card")
    yield "special-card"
    app.tap("Pick what it does")
    yield "common-effects"
    close(app)
    app.tap("Hannah Montana UNO", "Add players")
    for name in players:
        app.type(name)
        app.tap("Add")
    yield "choose-players"
    app.tap("Done", players[1])
    yield "setup-player"
    app.tap("Done", "House rules", "Seven-zero")
    yield "house-rules"
    app.tap("Done", "Referee", "Strict")
    yield "referee"
    scene.lay("red-7")
    app.tap("Done", "Camera", "Set up the camera")
    app.until(lambda: "good view" in app.words)
    yield "aiming"
    app.tap("A phone on the network")
    yield "address"
    app.tap("Close", "Use this camera", "Until a time")
    yield "setup"
    app.tap("Start")
    yield "get-ready"


def playing(app, scene, players):
    def turn():
        return format_name(app.state.turn)

    app.tap("Dealt? Start round 1")
    app.write("flip red-4")
    app.until(lambda: app.shell.snapshot.camera and app.shell.snapshot.watching)
    app.see(PileChange(5, 1, (("red-6", 0.51), ("red-9", 0.49)), arm=Arm(0)))
    yield "question"
    app.tap("red-9")
    yield "table-camera"
    app.tap("Camera")
    yield "following"
    app.tap("Mark the piles")
    yield "mark-piles"
    app.tap("Close", "Mark the seats")
    yield "mark-seats"
    close(app)
    app.tap("Keypad")
    yield "table-keypad"
    app.play("green-5")
    app.tap("Take it back")
    app.play("red-draw-two")
    yield "callout"
    app.play("blue-draw-two")
    yield "who-played"
    app.tap("Never mind", "Can I…?")
    yield "can-i"
    app.tap("Stack a +2 on a +2?")
    yield "can-i-answer"
    app.tap("Ask another", "What fits now?")
    yield "what-fits"
    app.tap("Play on")
    app.write(f"{format_name(players[1])} count 1")
    app.play("blue-1")
    yield "foul"
    app.tap("That’s not what happened")
    yield "edit-move"
    app.tap("Add a move before", players[0])
    yield "add-move"
    close(app)
    app.tap("Take it back")
    app.write(f"{format_name(players[1])} count 5")
    app.play("red-7")
    yield "swap"
    app.write(f"{turn()} swap {format_name(app.state.after(app.state.turn))}")
    app.play("wild-draw-four")
    yield "colour"
    app.tap("blue")
    yield "penalty"
    app.tap("Challenge")
    yield "verdict"
    app.tap("Show only the camera")
    app.until(lambda: "I can read 0" in app.words)
    scene.lay("red-7", "blue-2")
    app.until(lambda: "I can read 1" in app.words)
    yield "private-scan"
    app.tap("That’s my whole hand")
    yield "claimed-count"
    app.tap("No", "Let the challenger look instead", "No, fair play", "No UNO? Caught!")
    yield "caught"
    app.tap(players[0])
    yield "caught-ask"
    close(app)
    app.tap(players[0])
    yield "seat"
    app.tap("Change the total")
    yield "number"
    app.tap("Close", "Played a card")
    yield "pick-card"
    app.tap("Close", "Colour")
    yield "pick-colour"
    app.tap("Close", "Pause")
    yield "pause"
    app.tap("Carry on", "Menu")
    yield "menu"
    app.tap("Set the table")
    yield "set-table"
    app.tap("Whose turn")
    yield "pick-player"
    app.tap("Close")
    app.tap("Close", "Menu", "Players")
    yield "players"
    app.tap("Someone joins")
    yield "joining"
    close(app)
    app.tap("Menu", "Report this round")
    yield "report"
    app.tap("Never mind", "Menu", "Moves")
    yield "moves"
    app.tap("Red 4 was turned up")
    app.play("green-2")
    yield "consequences"
    close(app)
    app.tap("Menu", "Referee", "The tablet lies flat", "Done")
    yield "table-flat"
    app.wait(STALL + 1)
    yield "nudge"
    app.write(f"{turn()} wins")
    yield "round-won"


def scoring(app, scene, players):
    scene.lay(
        "red-1",
        "blue-skip",
        "wild",
        "yellow-8",
        "green-3",
        "red-9",
        "red-9",
        "green-reverse",
        runners_up=["red-6", "red-8"],
    )
    app.tap("Count the cards")
    app.until(lambda: app.buttons("Add 8 cards"))
    yield "scan"
    app.tap("Add 8 cards", "Tap cards")
    yield "tally-cards"
    app.tap("counted 5 red-9")
    yield "mend-card"
    app.tap("It was red-6", "Type a total", *"80+7")
    yield "tally-total"
    app.tap("Score 87 points")
    yield "recap"
    app.write(*(f"{format_name(name)} points {30 + 7 * seat}" for seat, name in enumerate(players * 2)))
    app.tap("Camera", "Scores only", "Done")
    yield "scores-only"
    app.tap("Challenge", players[0], players[1])
    yield "unfollowed-challenge"
    app.tap("Close")
    app.tap("Menu", "Scores")
    yield "scores"
    app.tap("Done")
    app.write(f"{format_name(players[0])} points 480")
    app.wait(3)
    yield "finale"
    app.tap("Tonight", "Add a note")
    app.type("The night that the cat sat on the draw pile")
    yield "note"
    app.tap("Save")
    yield "tonight"
    app.tap("Done", "Home", "History", "Enter a result", "Day: less", "Scores", players[1], "7", "Save")
    yield "enter-result"
    app.tap("Save")
    yield "history"
    app.tap("Players")
    yield "statistics"
    app.tap("All time")
    yield "periods"
    app.tap("Close")
    app.tap(players[0])
    yield "player-statistics"
    app.tap("Edit this player")
    yield "profile"
    app.tap("Merge with another player")
    yield "merge"
    app.tap("Close", "Forget this player")
    yield "message"
    app.tap("Cancel")
    app.tap("Close", "Records")
    yield "records"
    app.tap("Games", "Game 1", "Picture")
    yield "result-picture"
    app.tap("Close")
    yield "past-game"
    app.tap("Export")
    yield "export"
    close(app)
    app.tap("Back", "Settings")
    yield "settings"
    app.tap("Players")
    yield "saved-players"
    app.tap("Close", "English (UK)")
    yield "languages"
    app.tap("Close", "Import a file")
    app.until(lambda: "Choose a file" in app.words)
    yield "files"
    app.tap("Close")
    app.shell.open(Waiting(app.shell))  # no work is slow enough here
    app.wait(0.3)
    yield "waiting"
    close(app)
    app.tap("Back")
    app.shell.sharing.start(ListenAddress("127.0.0.1", 0))
    app.tap("Add a phone or tablet")
    yield "sharing"
    app.tap("The browser will warn you once")
    yield "browser-warning"
    app.shell.sharing.stop()
    close(app)
    app.shell.open(Recordings(app.shell, app.shell))  # only offered once there is one
    app.wait(0.3)
    yield "recordings"
    close(app)
    app.wait(0.3)


def teaching(app, scene, players):
    app.tap("Teach a deck")
    yield "decks"
    app.tap("Ariel UNO")
    app.until(lambda: app.buttons("Teach 1 card"))
    yield "deck"
    scene.lay("wild")
    app.tap("Teach 1 card")
    yield "lesson"
    app.until(lambda: app.buttons("Keep 1 card"))
    yield "lesson-check"
    app.tap("Picture 1")
    yield "lesson-rename"
    close(app)


def remixing(app, scene, players):
    app.tap("New game", "UNO Remix")
    yield "which-remix"
    app.tap("remix", "To 5 wins", "No camera", "Start", "Remix the deck", players[0])
    yield "presets"
    app.tap("Make one", "A rule in your own words")
    yield "own-words"
    app.tap("Close", "A new card")
    app.type("Tornado")
    app.tap("green", "Pick what it does", "More…")
    yield "steps"
    app.tap("The next player draws 2 cards.")
    yield "step"
    app.tap("Everyone else", "Done", "Add a step", "More…", "Play turns round.")
    yield "card-editor"
    app.tap("That’s our card", players[1], "Yellow Animal")
    yield "announcements"
    app.tap("Done")
    yield "get-ready-remix"
    app.tap("Dealt? Start round 1")
    app.play("yellow-3", "yellow-animal")
    yield "dare"
    app.tap("Done!")
    yield "table-remix"
    app.tap("Menu", "Save and go home")
    yield "home-later"
    app.tap("Continue")
    app.write(*[f"{format_name(name)} wins" for name in [players[1], *[players[0]] * 5]])
    app.wait(3)
    yield "last-round"
    app.tap("Count star cards")
    yield "star-cards"
    app.tap("Done")
    app.wait(3)
    yield "champion"
    app.tap("Home")
    app.sit_down(TEN[:3], "remix-legacy")
    app.tap("Remix the deck", TEN[0])
    yield "box"
    app.tap("Shield")
    yield "box-cards"


def tour(app, scene, players):
    """Yields each screen's name while it is showing."""
    for part in setting_up, playing, scoring, teaching, remixing:
        yield from part(app, scene, players)


if __name__ == "__main__":
    for shape, size in SIZES.items():
        for players in TWO, TEN:
            folder = Path(sys.argv[1], f"{shape}-{len(players)}")
            if sys.argv[2:] and folder.name not in sys.argv[2:]:
                continue
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory() as os.environ["KIBITZ_HOME"]:
                scene = Scene()
                app = App(size, **scene.options)
                try:
                    for number, name in enumerate(tour(app, scene, players)):
                        app.screenshot(folder / f"{number:02}-{name}.png")
                finally:
                    app.close()
