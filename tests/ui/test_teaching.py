import re

import cv2
import numpy as np
from tests.ui import wild
from tests.ui.filming import DECK, Desk, HeldFilm, faces, play_until, tablet
from tests.ui.layouts import faults
from tests.ui.test_screens import SEVEN_INCHES

from kibitz.rules import events as ev
from kibitz.rules.editions import load_edition
from kibitz.rules.log import read_log
from kibitz.teaching.decks import deck_path, stored_deck
from kibitz.teaching.glimpses import Glimpse
from kibitz.teaching.lessons import batches
from kibitz_datasets.filmer import Manners, Rig, film_round
from kibitz_datasets.filmer.gestures import Gestures
from kibitz_datasets.filmer.projector import Projector
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.printings import invent_printing
from kibitz_vision.decks.deck import PICTURE, Taught
from kibitz_vision.recogniser import Recogniser

RIG = Rig((0, 115, 240), size=(640, 400), card_length=135, tilt=18, looseness=0.11, twist=0.5, fps=8)
WORLD = "wild-part-of-your-world"
YELLOW = batches(load_edition("something-wild"))[1].cards


def sit_down(app, edition, film, **rules):
    last = {"edition": edition, "players": ["Ann", "Ben", "Cy"], "rules": rules, "hand_sizes": {}}
    app.shell.preferences["last"] = {**last, "settings": {"mode": "camera", "camera": film}}
    app.tap("New game", "Start", "Dealt? Start round 1")


def plays(events):
    return [(event.player, event.card) for event in events if isinstance(event, ev.Play)]


def test_ariel_is_played_with_part_of_your_world_taught_on_first_sight(open_app):
    filmed = film_round(145, "ariel", 3, [ev.Rule("hand-size", 4)], Manners(pause=(1.6, 2.0)), RIG)
    first, second = map(float, re.findall(rf"play {WORLD}.*t=([\d.]+)", filmed.log))
    film = HeldFilm(filmed.frames(), until=0)
    app = open_app(tablet=tablet(film=film))
    sit_down(app, "ariel", "film", **{"hand-size": 4})
    play_until(app, film, first + 1.5)
    assert "Is this Part of Your World?" in app.words
    assert stored_deck("ariel").cards == []
    app.tap("Yes")
    assert stored_deck("ariel").cards == [WORLD]
    assert "Learnt" in app.toast
    app.tap("Undo")
    assert stored_deck("ariel").cards == []
    app.tap("Yes")

    play_until(app, film, second + 1.5)
    last = app.shell.snapshot.replay.moves[-1]
    assert last.event.card == WORLD
    assert Recogniser(stored_deck("ariel")).read(app.shell.session.camera.picture).top.card == WORLD
    assert "Is this" not in app.words
    play_until(app, film, np.inf)
    moves = app.shell.snapshot.replay.moves
    assert plays(move.event for move in moves) == plays(read_log(filmed.log).events)
    assert not any(move.foul for move in moves)
    assert "Ann wins the round!" in app.words


def test_a_hard_printing_is_mentioned_once_with_an_offer_to_teach_it(open_app):
    app = open_app()
    app.sit_down(["Ann", "Ben"])
    app.write("deal Ben", "flip red-1")
    blank = Taught("card", cv2.imencode(".jpg", np.zeros((*PICTURE[::-1], 3), np.uint8))[1].tobytes())
    said = []
    for number in range(2, 8):
        entry = app.shell.snapshot.replay.moves[-1].entry.id + 1
        learner = app.shell.session._learner
        learner.glimpses = {**learner.glimpses, entry: Glimpse(blank, f"red-{number}", 0.6)}
        app.write(f"{('Ann', 'Ben')[number % 2]} play red-{number}")
        said.append("These cards are new to me." in app.words)
        if said[-1]:
            app.tap("Teach me the cards")
            app.until(lambda: app.buttons("Red cards"))
            app.tap("Done")
            assert "new to me" not in app.words
    assert said == [False, False, False, True, False, False]


def film_of(*cards, seed):
    """The first is turned up, and the rest are played in turn. `storm` is written by hand on a blank."""
    rng = np.random.default_rng(0)
    storm = draw_face("wild-customizable", invent_printing(rng, "oval"), rng)
    storm[60:190, 16:-16, :3] = 240
    for line, word in enumerate(["Storm", "all take", "one !"]):
        cv2.putText(
            storm, word, (22, 92 + 40 * line), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 1, (120, 40, 20, 255), 2
        )
    rng = np.random.default_rng(seed)
    hands = Gestures(RIG, rng)
    time = hands.flip(hands.set_down_deck(0.3, 2) + 1, 2, cards[0])
    for seat, card in enumerate(cards[1:]):
        time = hands.play(time + 2, seat % 3, card)
    hands.timeline.seconds = time + 2.5
    return HeldFilm(Projector(RIG, rng, {"storm": storm}).frames(hands.timeline), until=0)


def test_a_handwritten_card_is_asked_about_once_and_remembered_in_the_next_game(open_app):
    films = {"one": film_of("red-4", "red-7", "storm", seed=1), "two": film_of("blue-2", "storm", seed=2)}
    app = open_app(tablet=tablet(**films))
    sit_down(app, "remix", "one")
    play_until(app, films["one"], np.inf)
    assert "Which card is this?" in app.words
    app.tap("A new card")
    app.type("Storm")
    app.tap("Pick what it does", "More…")
    app.tap("Play turns round.")
    app.tap("That’s our card")
    assert app.log[-2:] == ['write wild-storm "Storm" reverse', "Ben play wild-storm"]
    assert stored_deck("remix").cards == ["wild-storm"]

    app.tap("Menu", "Save and go home")
    app = open_app(tablet=tablet(**films))
    sit_down(app, "remix", "two")
    play_until(app, films["two"], np.inf)
    assert "Is this Storm?" in app.words
    app.tap("Yes")
    assert app.log[-2:] == ['write wild-storm "Storm" reverse', "Ann play wild-storm"]


def lesson_tour(app, desk):
    """Teaches the yellow cards with one laid thrice and one smeared, and yields at each screen."""
    art = dict(faces(DECK))
    art["yellow-2"] = art["yellow-3"] = art["yellow-1"]
    art["yellow-5"] = np.dstack(
        [cv2.GaussianBlur(art["yellow-5"][..., :3], (0, 0), 5), art["yellow-5"][..., 3]]
    )
    app.shell.preferences["teaching-camera"] = "0"
    app.tap("Teach a deck")
    yield "decks"
    app.tap(wild.TITLE)
    app.until(lambda: app.buttons("Yellow cards"))
    yield "deck"
    desk.lay_out(YELLOW[:6], art=art)
    app.tap("Yellow cards")
    app.until(lambda: "I see 6 of 11" in app.words)
    yield "laying out"
    app.tap("Take the picture")
    app.until(lambda: app.buttons("Take it again"))
    yield "checking"
    app.tap("Picture 6")
    yield "renaming"
    app.tap("Leave it out", "Keep 5 cards")
    app.until(lambda: "last picture" in app.words)
    yield "the rest"
    app.tap("Close")
    app.until(lambda: "5 of 11 taught" in app.words)
    yield "faults"
    app.tap("Pictures (5)")
    yield "pictures"


def test_faulty_pictures_are_pointed_out_unlearnt_exported_and_imported(open_app):
    desk = Desk()
    app = open_app(size=SEVEN_INCHES, tablet=tablet(desk))
    said = {}
    for screen in lesson_tour(app, desk):
        said[screen] = app.words
        assert list(faults(app.front)) == [], screen
    assert said["checking"].count("Blurred") == 1
    assert said["checking"].count("Look-alike") in (2, 3)
    assert "“Yellow 5” is blurred" in said["faults"]
    assert re.search("“Yellow [12]” and “Yellow [23]” look the same", said["faults"])
    assert "Yellow 6" in said["the rest"]
    assert "Yellow 4" not in said["the rest"]

    app.tap("Yellow 5", "Unlearn")
    app.until(lambda: app.buttons("Pictures (4)"))
    assert "Blurred" not in app.words
    kept = stored_deck("something-wild")
    for name in "something-wild.kibitz-deck", "something-wild-2.kibitz-deck":
        app.tap("Export")
        app.until(lambda: app.buttons("OK"))
        assert name in app.words
        app.tap("OK")
    app.tap("Unlearn everything", "Unlearn")
    app.until(lambda: app.buttons("Pictures (0)"))
    app.tap("Import")
    app.until(lambda: app.buttons("something-wild-2.kibitz-deck"))
    app.tap("something-wild-2.kibitz-deck")
    app.until(lambda: app.buttons("Pictures (4)"))
    assert stored_deck("something-wild") == kept


def test_a_damaged_deck_is_reported_kept_and_can_be_taught_again(app):
    path = deck_path("ariel")
    path.parent.mkdir(parents=True)
    path.write_bytes(b"not a deck")
    app.tap("Teach a deck", "Ariel UNO")
    app.until(lambda: "damaged" in app.words)
    assert path.read_bytes() == b"not a deck"
    app.tap("Start afresh")
    app.until(lambda: "Pictures (0)" in app.words)
    assert [kept.read_bytes() for kept in path.parent.glob("*.damaged-*")] == [b"not a deck"]
