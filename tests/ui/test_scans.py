"""Both scans through the real recogniser, with the piles in view and a camera that is never quite still."""

import time

import cv2
import numpy as np
import pytest
from tests.ui.camera import Scene
from tests.ui.filming import tablet

from kibitz.storage.records import Mode
from kibitz.ui.kit.video import PhotoView
from kibitz_datasets.render.arms import arm_quad, draw_arm
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.ink import box, flat, paste
from kibitz_datasets.render.printings import invent_printing

LENGTH = 190
PILE = [("red-4", (150, 370), -0.5), ("wild-draw-four", (175, 395), 0.2), ("back", (140, 120), 0.0)]
PLACES = (460, 140), (640, 140), (460, 380), (640, 380)


class Table:
    def __init__(self):
        self._noise = np.random.default_rng(0)
        self.lay()

    def lay(self, *cards, arm=False):
        rng = np.random.default_rng(1)
        picture, printing = flat(800, 540, (60, 90, 130)), invent_printing(rng, "ring")
        for name, at, turn in [*PILE, *((card, at, 0.05) for card, at in zip(cards, PLACES, strict=False))]:
            face = draw_face("green-1" if name == "smudged" else name, printing, rng)
            if name == "smudged":
                face[..., :3] = cv2.blur(face[..., :3], (face.shape[1], face.shape[1]))
            paste(picture, face, box(at, LENGTH * 0.645, LENGTH, turn), 0.3)
        if arm:
            paste(picture, draw_arm(rng), arm_quad((340, 140), -np.pi / 2, 1.6 * LENGTH), 0.3)
        self._picture = cv2.GaussianBlur(picture, (0, 0), 0.6)

    def read(self):
        time.sleep(0.1)
        shaken = np.roll(self._picture, self._noise.integers(-1, 2, 2), (0, 1))
        return cv2.add(shaken, self._noise.integers(0, 8, shaken.shape, np.uint8))

    def close(self):
        pass


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def challenged(open_app, table):
    """The camera is only switched on with the scan, so it has not learnt where the pile lies."""
    app = open_app(tablet=tablet(table))
    app.sit_down(["Ann", "Ben"], mode=Mode.TAPS, camera="0")
    app.write("deal Ben", "flip red-4", "Ann count 5", "Ann play wild-draw-four blue", "Ben challenge")
    return app


def switch_on(app, button):
    app.shell.session.pause(True)
    app.shell.change_settings(mode=Mode.CAMERA)
    app.settle()
    app.tap(button)


def let_it_look(app, times):
    sheet, looks = app.top, []
    seen = sheet.seen
    sheet.seen = lambda look: (seen(look), looks.append(None))
    app.until(lambda: len(looks) >= times)
    del sheet.seen


def test_leftover_cards_are_each_counted_once_and_a_missing_one_is_not_passed_over(challenged, table):
    app = challenged
    app.write("verdict innocent", "Ben count 4", "Ann wins")
    table.lay("blue-7", "green-skip", "yellow-3")
    switch_on(app, "Count the cards")
    app.until(lambda: app.buttons("Add 3 cards"))
    app.tap("Add 3 cards", "Score 30 points")
    assert "That’s 3 cards, but there should be 4." in app.words
    app.tap("Look again")
    table.lay("blue-7", "green-skip", "yellow-3", arm=True)
    let_it_look(app, 3)
    table.lay("blue-7", "green-skip", "yellow-3", "red-2")
    app.until(lambda: app.buttons("Add 1 card"))
    app.tap("Add 1 card", "Score 32 points")
    assert sorted(app.log[-1].split()) == ["blue-7", "green-skip", "left", "red-2", "yellow-3"]


def test_a_private_scan_waits_for_the_whole_hand_and_never_takes_the_pile_for_it(challenged, table):
    app = challenged
    app.tap("Show only the camera")
    app.until(lambda: "I can read 0 of 4 cards" in app.words)
    table.lay("blue-7", "green-2")
    app.until(lambda: "I can read 2 of 4 cards" in app.words)
    table.lay("blue-7", "green-2", "yellow-3", "smudged")
    let_it_look(app, 4)
    assert app.log[-1] == "Ben challenge"
    table.lay("blue-7", "green-2", "yellow-3", "blue-5")
    app.until(lambda: "Fair play!" in app.words)
    assert app.log[-1] == "verdict innocent"
    assert app.tablet.said[-1] == "Fair play! Ben, draw 6."
    assert not app.widgets(PhotoView)


def test_where_only_the_score_is_kept_a_scan_on_the_devices_own_camera_speaks_and_logs_nothing(open_app):
    scene = Scene()
    scene.lay("red-4")
    app = open_app(**scene.options)
    app.sit_down(["Ann", "Ben", "Cy"], mode=Mode.SCORES)
    app.tap("Challenge", "Ann", "Cy", *["How many cards has Ann?: less"] * 3, "green")
    app.until(lambda: "I can read 0 of 2 cards" in app.words)
    scene.lay("red-4", "green-1", "blue-2")
    app.until(lambda: "It was a bluff!" in app.words)
    assert (app.tablet.said, app.log) == (["It was a bluff! Ann draws 4."], [])
