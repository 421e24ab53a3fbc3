"""What a table or a seat can do, beyond what the browser's tests play through."""

import itertools
import random
from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from tests.ui.camera import Scene
from tests.waiting import until
from tests.web.host import CHALLENGED, DEALT, jpeg, parts_of

from kibitz.i18n import languages, set_language
from kibitz.presenter.table import present
from kibitz.scanning.private_scan import LOOKS
from kibitz.storage.records import Mode
from kibitz.teaching.decks import stored_deck
from kibitz.web import limits
from kibitz.web.camera import PhoneSource
from kibitz_vision.observations import CameraState, Piles, Place
from kibitz_vision.sightings import Reading, Sighting

HAND = ("green-2", 0), ("blue-7", 120)


def test_a_seats_call_counts_once_and_only_when_it_could(host):
    host.begin(*DEALT)
    ann, ben = host.join("seat", "Ann"), host.join("seat", "Ben")
    calls = ann.options()["uno"]
    ann.tap("uno")
    assert host.log == list(DEALT)
    host.write("Ann count 2", "Ann play red-1")  # seen between the tap and its arrival
    assert [ann.answer(calls, "uno") for _ in range(2)] == [200, 200]
    ben.tap("caught", "player Ann", "No, caught!")
    assert ben.front["title"] == "No penalty this time"
    assert host.log[4:] == ["Ann uno"]


def test_a_catch_at_the_table_outlasts_the_next_move(host):
    host.begin(*DEALT, "Ann count 2", "Ann play red-1")
    table = host.join("table")
    table.tap("caught")
    host.write("Ben play red-2")
    table.tap("player Ann", "player Cy")
    assert host.state.hand("Ann") == 3
    assert table.get("view")[1]["said"]["callout"] == "Caught! Ann draws 2."


def test_a_foul_or_an_unnamed_colour_does_not_keep_a_seat_from_taking_its_cards(host):
    host.begin(*DEALT, "Ann play wild-draw-four", "Ann play red-1")
    assert host.snapshot.replay.moves[-1].foul
    host.join("seat", "Ben").tap("take")
    assert host.state.hand("Ben") == 11


def test_the_table_puts_a_misread_card_right(host):
    host.begin(*DEALT, "Ann play red-6", "Ben draw")
    table = host.join("table")
    for place, answer in (1, "red-9"), (0, "It never happened"):
        assert table.answer("board", f"move {table.game['moves'][place]['entry']}") == 200
        table.tap(answer)
    assert host.log == [*DEALT, "Ann play red-9"]


def test_a_wild_that_is_put_right_takes_its_colour_with_it(host):
    host.begin(*DEALT, "Ann play wild", "Ann colour blue")
    table = host.join("table")
    assert table.answer("board", f"move {table.game['moves'][1]['entry']}") == 200
    table.tap("red-9")
    assert host.log == [*DEALT, "Ann play red-9"]


def test_a_catch_on_a_doubtful_count_is_taken_on_the_tables_word(host):
    host.begin(*DEALT, "Ann play red-1")
    table = host.join("table")
    host.own.tell(replace(host.snapshot, uncertain=True))
    table.tap("caught", "player Ann", "player Cy")
    assert host.state.hand("Ann") == 3


def test_the_table_says_how_things_stand(host):
    host.begin(*DEALT, "Ann play red-6")
    table = host.join("table")
    assert table.answer("board", "set_table") == 200
    table.tap("Whose turn", "player Cy", *["Ben: less"] * 4, "tab False", "That’s the table")
    state = host.state
    assert (state.turn, state.clockwise, state.hand_counts()) == ("Cy", False, {"Ann": 6, "Ben": 3, "Cy": 7})
    assert table.game["prompt"]["title"] == "Cy’s turn"


def test_a_hand_that_was_miscounted_is_judged_only_once_the_challenger_agrees(open_host):
    cards = (Sighting(name, 0.99, ((x, 0), (x + 100, 0), (x + 100, 150), (x, 150))) for name, x in HAND)
    reading = Reading(tuple(cards))
    host = open_host(recogniser=lambda *_: SimpleNamespace(read=lambda *_: reading))
    host.begin(*CHALLENGED)
    ann, ben, cy = (host.join("seat", name) for name in ("Ann", "Ben", "Cy"))
    table = host.join("table")
    assert not any(one.get("view")[1]["sheet"] for one in (ann, ben, cy, table))
    for route in ["hand"] * LOOKS + ["hand?whole"] * LOOKS:
        told = ann.send(route, jpeg())[1]
        assert "green" not in str(told) and told["differs"]
    assert host.log == list(CHALLENGED)
    assert (ann.front, cy.front) == (None, None)
    assert ben.front["title"] == table.front["title"] == "Ben, does Ann hold 2 cards?"
    ben.tap("Yes")
    assert table.get("view")[1]["sheet"] is None
    for _ in range(LOOKS):
        ann.send("hand", jpeg())
    assert host.log[4:] == ["Ann count 2", "verdict innocent"]


@pytest.mark.parametrize(
    ("photo", "count", "verdict"), [("fans/003", 3, "guilty"), ("studio/028", 1, "innocent")]
)
def test_a_real_hand_with_another_wild_draw_four_gets_its_verdict(host, shared, photo, count, verdict):
    host.begin("deal Cy", "flip yellow-5", f"Ann count {count + 1}", *CHALLENGED[2:])
    picture = cv2.imread(str(shared / "photos" / f"{photo}.jpg"))
    scale = min(1, 1280 / max(picture.shape))
    ann = host.join("seat", "Ann")
    for _ in range(LOOKS):
        ann.send("hand", cv2.imencode(".jpg", cv2.resize(picture, None, fx=scale, fy=scale))[1].tobytes())
    assert host.log[-1] == f"verdict {verdict}"


def test_a_call_on_a_doubtful_count_is_kept_and_stops_a_catch(host):
    host.begin(*DEALT, "Ann play red-1")
    ann, table = host.join("seat", "Ann"), host.join("table")
    ann.tap("uno")
    assert "Call UNO as" in ann.get("view")[1]["toast"]["text"]
    host.own.tell(replace(host.snapshot, uncertain=True))
    ann.tap("uno")
    host.own.tell(replace(host.snapshot, uncertain=True))
    assert host.log[-1] == "Ann uno" and ann.game["calls"]["foot"][0]["primary"]
    table.tap("caught", "player Ann", "player Cy")
    assert (table.front["title"], host.state.hand("Ann")) == ("No penalty this time", 6)


def test_an_open_catch_gives_way_to_its_players_own_prompt(host):
    host.begin(*DEALT)
    ben = host.join("seat", "Ben")
    ben.tap("caught")
    host.write("Ann play wild-draw-four blue")
    ben.tap("take")
    assert host.state.hand("Ben") == 11


def test_only_the_player_with_two_cards_is_told_to_get_ready(host):
    host.begin(*DEALT, "Ann count 2")
    told = [host.join("seat", name).game["prompt"]["text"] for name in ("Ann", "Ben")]
    assert told == ["Two cards left: get ready to say UNO!", ""]


def test_a_seat_follows_a_rename_and_a_phone_left_out_may_take_a_free_seat(host):
    host.begin(*DEALT)
    ann, ben, table = host.join("seat", "Ann"), host.join("seat", "Ben"), host.join("table")

    def rename(store):
        store.profiles.change(replace(store.profiles.all()[0], name="Annie"))
        host.own.read(store)

    host.session.stored(rename).result()
    assert ann.game["seats"][0]["name"] == "Ann"
    host.begin(players=("Annie", "Dee"))
    assert ann.game["seats"][0]["name"] == "Annie"
    assert (ben.game["seats"], ben.get("view")[1]["free"]) == ([], ["Dee"])
    assert [ben.post("sit", player=name)[0] for name in ("Annie", "Dee")] == [422, 204]
    assert ben.game["seats"][0]["name"] == "Dee"
    assert (ann.post("sit", player="Dee")[0], table.post("sit", player="Dee")[0]) == (422, 403)


def test_a_page_that_has_gone_gives_the_camera_back(host, monkeypatch):
    monkeypatch.setattr("kibitz.web.hub.GONE_AFTER", 0.2)
    host.begin(*DEALT, mode=Mode.CAMERA, camera="phone")
    table = host.join("table")
    table.answer("board", "menu")
    table.tap("Taught cards")
    until(lambda: not host.snapshot.watching)
    monkeypatch.setattr("kibitz.web.hub.ABSENT_AFTER", 0)
    table.get("view")
    until(lambda: host.snapshot.watching)


def test_the_hosts_webcam_is_aimed_from_a_page_that_gets_only_outlines(open_host):
    scene = Scene()
    host = open_host(device=scene.tablet, recogniser=scene.recogniser)
    table = host.join("table")
    scene.lay("red-7")
    table.tap("New game", "Set up the camera")
    until(lambda: "good view" in str(table.front))
    (sight,) = (part for part in parts_of(table.front) if part["kind"] == "CameraView")
    assert len(sight["outlines"]) == 1 and "picture" not in sight
    table.tap("Use this camera", "Add players")
    for name in "Ann", "Ben":
        table.answer(table.front["id"], "field", value=name)
        table.tap("add")
    table.tap("Done", "Start")
    assert host.snapshot.settings.camera == "0" and host.snapshot.watching


def test_a_card_is_taught_from_a_page_through_a_joined_camera(open_host):
    scene = Scene()
    scene.lay("wild")
    host = open_host(
        recogniser=lambda: SimpleNamespace(
            read=lambda _: Reading(), outlines=scene.recogniser().outlines, use=lambda *_: None
        )
    )
    camera, table, visitor = host.join("camera"), host.join("table"), host.visitor()
    picture, times = cv2.imencode(".jpg", scene.read())[1].tobytes(), itertools.count()
    table.tap("Teach a deck", "edition ariel")
    until(lambda: "Teach 1 card" in table.options())
    table.tap("Teach 1 card", "A phone, by QR code", "Use this camera")
    until(lambda: camera.send(f"frame?time={next(times) / 10}", picture) and "Keep 1 card" in table.options())
    (photo,) = (f"photo?name={part['id']}" for part in parts_of(table.front) if part["kind"] == "Photo")
    assert [one.get(photo)[0] for one in (table, host.join("table"), camera, visitor)] == [200, 404, 403, 403]
    table.tap("Keep 1 card")
    until(lambda: stored_deck("ariel").cards == ["wild-part-of-your-world"])


def test_scores_only_to_the_end_and_again(host):
    host.begin("rule target 50", mode=Mode.SCORES)
    table = host.join("table")
    table.tap("player Ben", "6", "1", "erase", "5", "score")
    assert host.state.winner == "Ben" and host.state.scores()["Ben"] == 65
    again = table.options()["again"]
    assert [table.answer(again, "again") for _ in range(2)] == [200, 409]
    assert (host.snapshot.id, host.state.scores()["Ben"]) == (2, 0)


@pytest.mark.parametrize("edition", ["flip", "no-mercy", "something-wild"])
def test_any_tap_on_offer_works_in_every_game(open_host, edition, monkeypatch):
    for rate in "REQUEST_RATE", "TAP_RATE":
        monkeypatch.setattr(limits, rate, (1000, 1000))
    host = open_host()
    host.begin(edition=edition, players=("Ann", "Ben"))
    chance = random.Random(1)
    screens = [host.join("table"), host.join("table"), host.join("seat", "Ann"), host.join("seat", "Ben")]
    for _ in range(80):
        screen = chance.choice(screens)
        dimmed = [
            key["id"] for key in (screen.game["prompt"]["keypad"] or {"keys": []})["keys"] if key["dimmed"]
        ]
        if options := [one for one in screen.options().items() if one[0] not in (*dimmed, "keypad", "scan")]:
            option, prompt = chance.choice(options)
            assert screen.answer(prompt, option) == 200, option
    assert len(host.log) > 10


def test_the_pages_follow_the_apps_language(host):
    host.begin(*DEALT)
    table = host.join("table")
    try:
        for code in languages():
            set_language(code)
            view = table.get("view")[1]
            assert view["language"] == code.replace("_", "-")
            assert view["game"]["prompt"]["title"] == present(host.snapshot).prompt.title
    finally:
        set_language(languages()[0])


def test_only_the_piles_are_sent_on_and_only_while_the_game_is_watched(host, monkeypatch):
    host.begin(*DEALT)
    table, room = host.join("table"), np.full((480, 640, 3), 255, np.uint8)
    room[120:280, 220:380] = 40
    camera = SimpleNamespace(picture=room, piles=Piles(0, Place((300, 200), 100)), watching=True)
    with monkeypatch.context() as patch:
        host.session.idle().result()
        patch.setattr(host.session, "camera", camera)
        sent = cv2.imdecode(np.frombuffer(table.get("piles/discard")[1], np.uint8), cv2.IMREAD_COLOR)
        assert sent.max() < 60
        assert table.get("piles/draw")[0] == table.get("piles/time")[0] == 204
        camera.watching = False  # as while a hand is shown to this camera
        assert table.get("piles/discard")[0] == 204


def test_a_phone_becomes_the_camera_with_its_first_picture(host):
    camera = host.join("camera")
    assert camera.send("frame?time=1", jpeg())[1]["wanted"] is False
    host.begin(*DEALT)
    camera.send("frame?time=2", jpeg())
    assert (host.snapshot.settings.camera, host.snapshot.settings.mode) == ("phone", Mode.TAPS)
    assert camera.get("view")[1]["status"]["text"] == "This game isn’t using this camera"
    assert camera.post("leave")[0] == 204
    camera = host.join("camera")
    assert host.snapshot.settings.mode is Mode.TAPS
    until(lambda: camera.send("frame?time=3", jpeg()) and host.session.camera.picture is not None)
    assert host.snapshot.settings.mode is Mode.CAMERA


def test_frames_keep_the_phones_time_and_never_go_back(monkeypatch):
    monkeypatch.setattr("kibitz.web.camera.SILENCE", 1000)
    source, picture = PhoneSource(), np.zeros((32, 32, 3), np.uint8)
    items, times = iter(source), []
    for taken_at in 500.0, 500.25, 500.75, 0.5, 0.75:  # the page is reloaded after the third
        read = source.offer(picture, taken_at)
        if not times:
            assert next(items).state is CameraState.WORKING
        times.append(next(items).time)
        assert read.done()
    steps = np.diff(times)
    assert steps[[0, 1, 3]] == pytest.approx([0.25, 0.5, 0.25]) and steps[2] >= 0
    source.close()
    assert next(items, None) is None and source.offer(picture, 1.0).done()
