"""`kibitz serve` on an empty data folder, used from real Chromium and nothing else."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from tests.web.browser import IPAD, LIVE_CAMERA, TINY, Device, encoded
from tests.web.host import LOOPBACK

from kibitz.follow import demo
from kibitz.rules.editions import BUILT_IN
from kibitz_vision.sources import Film, Frame

# A test taps faster than the limits allow any person to. Kivy is hidden, as if not installed.
SERVE = """
import sys
sys.modules["kivy"] = None
from kibitz.cli.main import main
from kibitz.web import limits

limits.REQUEST_RATE = limits.TAP_RATE = 1000, 1000
sys.exit(main(sys.argv[1:]))
"""


@contextmanager
def serving(port=0):
    """Yields the link and the rest of what the command prints."""
    command = [sys.executable, "-X", "utf8", "-c", SERVE, "serve", f"{LOOPBACK}:{port}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as host:
        try:
            printed = ""
            while "Ctrl-C" not in printed:
                line = host.stdout.readline()
                assert line, f"the command ended: {host.stderr.read()}"
                printed += line
            first, _, rest = printed.partition("\n")
            yield first.split()[-1], rest
        finally:
            host.terminate()
        assert host.stderr.read() == ""
        assert host.wait() == 0 or sys.platform == "win32"


@pytest.fixture
def ipad(browser):
    device = Device(browser, IPAD)
    yield device
    device.context.close()
    assert not device.faults


def add_players(ipad, *names):
    for name in names:
        ipad.type(name)
        ipad.tap("add")


def win_at_uno(ipad, edition):
    """With one card each, the first to play goes out."""
    if edition == "remix":
        ipad.tap("remix", "writer Ann")
        ipad.named("Yellow Animal", "Done")
    elif edition == "remix-legacy":
        ipad.tap("remix", "writer Ann", "Shield", "red-shield", "player Ben", "Done")
    ipad.tap("deal")
    ipad.play("red-5", "red-7")
    if not edition.startswith("remix"):
        ipad.tap("count", "tab Type a total", *"1000", "score")
    else:
        ipad.named("Menu", "End the game", "End it")
        ipad.tap(*["no stars"] * (edition == "remix"))


def win_at_something_wild(ipad):
    for power, colour in ("green-evens", "red"), ("blue-sixteen", "yellow"), ("purple-guess", "green"):
        ipad.tap(power)
        ipad.press(ipad.page.locator(".seat", has_text="Ann"))
        for number in 1, 2:
            ipad.tap("Add a card")
            ipad.play(f"{colour}-{number}")
        ipad.tap("It’s their turn")
        ipad.play(f"{colour}-3")
        ipad.tap(f"score {colour}-1 {colour}-2 {colour}-3")


@pytest.mark.slow
def test_a_whole_evening_is_played_from_the_page_alone(ipad):
    with serving() as (link, printed):
        assert printed.count("█") > 100
        ipad.join(link, "Table")
        ipad.tap("New game", "tab taps", "Add players")
        add_players(ipad, "Ann", "Ben", "Cy")
        ipad.tap("Done", "Start", "deal")
        ipad.play("red-5", "red-1", "red-2", "red-3", "red-4", "red-6")
        ipad.named("Menu", "Moves", "Ann played red 1")
        ipad.play("red-9")
        ipad.says("Ann played red 9")
        ipad.named("Close")
        for winner, total in ("Ann", "87"), ("Ben", "20"):
            ipad.press(ipad.page.locator(".seat", has_text=winner))
            ipad.tap("Won the round", "count", "tab Type a total", *total, "score", "deal")
            ipad.play("red-5")
        ipad.named("Menu", "Scores", "Correct a score", "Ann won 87 points", "Change the points")
        ipad.tap(*"78", "Save")
        ipad.says("Ann: 87 becomes 78")
        ipad.named("Change it", "Close", "Done")
        ipad.says("78 pts")
        ipad.named("Menu", "Save and go home")

        for edition in BUILT_IN:
            tiles = ["edition remix", edition] if edition.startswith("remix") else [f"edition {edition}"]
            ipad.tap("New game", *tiles, "tab taps")
            if edition == "something-wild":
                ipad.tap("Start")
                win_at_something_wild(ipad)
            else:
                ipad.tap("player Ann")
                while ipad.option("Cards dealt: less").is_enabled():
                    ipad.tap("Cards dealt: less")
                ipad.tap("Done", "Start")
                win_at_uno(ipad, edition)
            ipad.asks("Ann wins!")
            ipad.tap("home")

        ipad.tap(
            "New game",
            "edition classic",
            "tab scores",
            "Add players",
            "player Ann",
            "player Ben",
            "player Cy",
        )
        add_players(ipad, "Charlotte", "Dee")
        ipad.tap("Done", "Start")
        ipad.asks("Who won round 1?")
        ipad.named("Menu", "Save and go home", "History", "Players")
        ipad.says(f"Won {len(BUILT_IN)} of {len(BUILT_IN)}")
        ipad.named("Back", "Continue")
        port = link.split(":")[2].split("/")[0]
    ipad.says("Can’t reach Kibitz")
    with serving(port):
        ipad.tap("player Charlotte")
        ipad.says("Charlotte scores everyone else’s cards")


@pytest.mark.skipif(
    not os.environ.get("KIBITZ_REAL_TIME"),
    reason="it runs by the wall clock, so a busy machine could fail it",
)
def test_a_film_at_its_own_speed_is_followed_from_a_phones_camera_to_the_score(browser, ipad):
    frames = [(frame.time, encoded(frame.image)) for frame in Film(demo.FILM) if isinstance(frame, Frame)]
    phone = Device(browser, TINY)
    phone.context.expose_function("film", lambda: json.dumps(frames))
    phone.context.add_init_script(LIVE_CAMERA)
    with serving() as (link, _printed), phone.context:
        phone.join(link, "Camera").page.get_by_role("button", name="Done").click()
        ipad.join(link, "Table").tap("New game", "Add players")
        add_players(ipad, *demo.PLAYERS)
        ipad.tap("Done", "House rules", *["Cards dealt: less"] * (7 - demo.HAND_SIZE), "Done")
        ipad.tap("Start", "Use this camera", "deal")
        ipad.says("Watching")
        phone.page.evaluate("window.began = performance.now()")
        ipad.page.wait_for_timeout(1000 * frames[-1][0])
        ipad.asks("33 points for Cy!")
