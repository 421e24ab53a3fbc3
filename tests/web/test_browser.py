"""The pages in real headless Chromium."""

import re
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect
from tests.web.browser import IPAD, TINY, encoded
from tests.web.host import DEALT, LOOPBACK

from kibitz import api
from kibitz.follow import demo
from kibitz.rules.notation import format_name
from kibitz.storage.records import Mode
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.ink import box, flat, paste
from kibitz_datasets.render.printings import invent_printing
from kibitz_vision.observations import CameraState
from kibitz_vision.sources import Film, Frame


def camera_state(host):
    return host.snapshot.camera and host.snapshot.camera.state


@pytest.mark.slow
def test_a_film_from_the_browsers_camera_is_followed_to_its_score(host, device, monkeypatch):
    monkeypatch.setattr("kibitz.web.camera.SILENCE", 1000)
    monkeypatch.setattr("kibitz.web.camera_link.LONGEST_WAIT", 1000)
    host.begin(f"rule hand-size {demo.HAND_SIZE}", "deal", players=demo.PLAYERS)
    frames = (item for item in Film(demo.FILM) if isinstance(item, Frame))
    shown, after_the_end = next(frames), 0

    def next_picture():
        nonlocal shown, after_the_end
        if camera_state(host) is not None:  # until then nobody would see the film begin
            following = next((one for one in frames if one.time - shown.time > 0.12), None)
            after_the_end += following is None
            shown = following or Frame(shown.image, shown.time + 0.2)
        return shown.time, encoded(shown.image)

    phone = device(TINY, next_picture).join(host, "Camera")
    phone.page.get_by_role("button", name="Done").click()
    phone.until(lambda: host.snapshot.outcome.rounds or after_the_end > 30, progress=lambda: shown.time)
    truth = api.referee(demo.true_log())
    assert (host.state.round_winner, host.state.scores()) == (truth["round_winner"], truth["scores"])
    assert (host.snapshot.settings.mode, host.snapshot.settings.camera) == (Mode.CAMERA, "phone")


def test_the_camera_advises_stays_awake_and_comes_back_after_a_lock_or_a_lost_signal(
    host, device, monkeypatch
):
    monkeypatch.setattr("kibitz.web.camera.SILENCE", 1.0)
    host.begin(*DEALT)
    host.session.pause(True)  # the watcher has nothing to learn from Chromium's test picture
    phone = device().join(host, "Camera")
    phone.says("Show me a card")
    phone.page.get_by_role("button", name="Done").click()
    assert phone.page.evaluate("wakeLocks.length") == 1

    def hide(hidden):
        phone.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.querySelector("video").srcObject.getTracks().forEach((track) => track.stop());
                wakeLocks.forEach((lock) => (lock.released = true));
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    for cut in hide, phone.context.set_offline:
        phone.until(lambda: camera_state(host) is CameraState.WORKING)
        cut(True)
        phone.until(lambda: camera_state(host) is CameraState.LOST)
        cut(False)
    phone.until(lambda: camera_state(host) is CameraState.WORKING)
    assert phone.page.evaluate("wakeLocks.length") == 2


def test_a_table_page_plays_a_match_by_taps(host, device):
    host.begin("rule hand-size 2", "rule target 60", players=("Ann", "Ben"))
    ipad = device(IPAD).join(host, "Table")

    def play(card, then):
        ipad.play(card)
        ipad.asks(then)

    ipad.tap("deal")
    ipad.asks("Turn up the first card")
    play("red-5", "Ann’s turn")
    play("blue-9", "Oops!")
    ipad.press(ipad.page.get_by_role("button", name="Undo"))
    ipad.asks("Ann’s turn")
    play("wild", "Ann, pick a colour")
    ipad.tap("green")
    ipad.asks("Ben’s turn")
    ipad.tap("draw", "pass")
    ipad.asks("Ann’s turn")
    play("green-1", "Ann wins the round!")
    ipad.tap("count")
    ipad.page.locator('[data-tab="green"]').press("Enter")
    place = ipad.option("green-7").bounding_box()
    for card in "green-7", "green-skip", "green-2":
        ipad.tap(card)
        assert ipad.option("green-7").bounding_box() == place, "the keypad jumped under the finger"
    ipad.tap("counted 2 green-2", "green-3")
    ipad.says("All 3 cards are here.")
    ipad.tap("score")
    ipad.asks("30 points for Ann!")

    ipad.tap("deal")
    ipad.asks("Turn up the first card")
    play("blue-4", "Ben’s turn")
    play("blue-1", "Ann’s turn")
    play("blue-2", "Ben’s turn")
    play("blue-3", "Ben wins the round!")
    ipad.tap("count", "tab Type a total", "5", "0", "+", "2", "0")
    ipad.says("Score 70 points")
    ipad.tap("score")
    ipad.asks("Ben wins!")
    assert host.state.scores() == {"Ann": 30, "Ben": 70} and host.snapshot.outcome.finished
    assert any("Ann wins the round" in words for words in ipad.page.evaluate("spoken"))
    small = "button => { const box = button.getBoundingClientRect(); return box.width && box.height < 48 }"
    assert not ipad.page.evaluate(f"[...document.querySelectorAll('button')].filter({small}).length")


def test_two_seats_settle_a_challenge_and_only_the_verdict_is_kept(host, device):
    rng = np.random.default_rng(1)
    picture, printing = flat(480, 320, (60, 90, 130)), invent_printing(rng, "ring")
    for name, at in ("red-7", (160, 160)), ("green-2", (320, 160)):
        paste(picture, draw_face(name, printing, rng), box(at, 190 * 0.645, 190, 0.05), 0.3)
    hand = encoded(cv2.GaussianBlur(picture, (0, 0), 0.6))
    host.begin(*DEALT, "Ann count 3", "Ann play wild-draw-four")
    ann = device(pictures=lambda: (0, hand)).join(host, "Seat", "Ann")
    ben = device().join(host, "Seat", "Ben")
    ann.tap("blue")
    ben.says("Ann picked blue")
    ben.tap("challenge")
    ann.option("scan").click()
    expect(ann.page.locator(".hand b")).to_have_text("6")
    expect(ann.page.locator("dialog")).to_have_count(0)
    assert host.log[-3:] == ["Ann colour blue", "Ben challenge", "verdict guilty"]
    assert "green" not in str(host.join("table").game["moves"]).lower()
    assert not any("green-2" in address or "red-7" in address for address in ben.asked)

    host.write("Ben count 2", "Ben play blue-1")
    ann.tap("caught", "player Ben", "No, caught!")
    expect(ben.page.locator(".hand b")).to_have_text("3")


def test_a_reload_a_cut_connection_and_a_restarted_host_lose_nothing(host, open_host, device):
    host.begin(*DEALT)
    ipad = device(IPAD).join(host, "Table")
    # Five more quick taps land on the button that the first brought up.
    click = """(button, timeStamp) => {
        const click = new MouseEvent("click", { detail: 1 });
        button.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: timeStamp }));
    }"""
    ipad.option("draw").evaluate(click, 1000)
    for time in range(1200, 2200, 200):
        ipad.option("pass").evaluate(click, time)
    ipad.press(ipad.page.get_by_role("button", name="Undo"))
    ipad.tap("draw")
    assert host.log == [*DEALT, "Ann draw"]

    # The tap arrives and its reply does not, so the page sends it again.
    ipad.page.evaluate(
        """() => {
            const real = fetch;
            window.fetch = async (route, options) => {
                const response = await real(route, options);
                if (route !== "tap") return response;
                window.fetch = real;
                throw new TypeError("cut");
            };
        }"""
    )
    ipad.option("pass").press("Enter")
    ipad.until(lambda: sum(address.endswith("/tap") for address in ipad.asked) >= 5)
    ipad.asks("Ben’s turn")
    assert host.log == [*DEALT, "Ann draw", "Ann pass"]

    ipad.context.set_offline(True)
    host.write("Ben count 1", "Ben play red-1")
    ipad.says("Can’t reach Kibitz. Check that it is running, and that this device is on the same Wi-Fi.")
    ipad.context.set_offline(False)
    ipad.asks("Ben wins the round!")
    ipad.tap("count", "tab Type a total", "4", "2")
    ipad.page.reload()
    ipad.says("Score 42 points")
    ipad.tap("score")

    host.close()
    ipad.says("Can’t reach Kibitz")
    host = open_host(port=host.port)
    ipad.says("Continue")
    ipad.tap("Continue")
    ipad.asks("42 points for Ben!")
    ipad.tap("deal")
    assert (host.state.round_number, host.state.scores()["Ben"]) == (2, 42)


def test_names_stay_text_another_site_cannot_act_and_removal_ends_the_page(host, device, browser):
    name = "<img src=x onerror=f()>"
    host.begin(f"deal {format_name('__proto__')}", "flip red-5", players=(name, "__proto__"))
    ipad = device(IPAD).join(host, "Table")
    ipad.asks(f"{name}’s turn")
    expect(ipad.page.locator(".seat bdi")).to_have_text([name, "__proto__"])
    assert not any(address.endswith("/x") for address in ipad.asked)

    class OtherSite(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

        def log_message(self, *_):
            pass

    site = ThreadingHTTPServer((LOOPBACK, 0), OtherSite)
    threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
    other, prompt = ipad.context.new_page(), host.join("table").options()["draw"]
    other.goto(f"http://{LOOPBACK}:{site.server_port}/")
    outcomes = other.evaluate(
        """async ([ours, prompt]) => {
            const body = JSON.stringify({ prompt, option: "draw", token: "1" });
            const headers = { "Content-Type": "application/json" };
            const tries = [
                fetch(ours + "view"),
                fetch(ours + "tap", { method: "POST", headers, body }),
                fetch(ours + "tap", { method: "POST", body, mode: "no-cors", credentials: "include" }),
            ];
            const outcomes = (await Promise.allSettled(tries)).map(({ status }) => status);
            const frame = Object.assign(document.createElement("iframe"), { src: ours });
            await new Promise((loaded) => (document.body.appendChild(frame).onload = loaded));
            return outcomes;
        }""",
        [ipad.page.url, prompt],
    )
    assert outcomes == ["rejected"] * 3 and len(host.log) == 2
    assert other.frames[1].url != ipad.page.url
    other.close()
    site.shutdown()
    site.server_close()

    host.sharing.remove(host.sharing.devices()[0][0])
    ipad.says("This device has left the game")
    assert name not in ipad.page.inner_text("body")
    ipad.page.reload()
    expect(ipad.page.locator("h1")).to_contain_text("This link no longer works")
    expect(ipad.page.locator("h1")).to_have_css("text-align", "center")


def test_the_table_speaks_an_answer_and_cheers_a_rounds_winner(host, device):
    host.begin(*DEALT)
    table = device(IPAD).join(host, "Table")
    table.tap("can i", "pass", "Play on")
    assert table.page.evaluate("spoken") == ["No. Play a card, or draw one before you pass."]
    host.write("Ben wins")
    assert table.page.locator(".confetti:has(> .icon) bdi").text_content() == "Ben"


def test_cards_fly_between_the_seats_and_the_pile_and_a_flat_tables_seats_face_their_players(host, device):
    host.begin(*DEALT)
    table = device(IPAD).join(host, "Table")
    table.page.evaluate(
        """() => {
            const real = Element.prototype.animate;
            window.flown = [];
            Element.prototype.animate = function (frames, timing) {
                if (this.matches(".card")) flown.push(frames.transform);
                return real.call(this, frames, timing);
            };
        }"""
    )
    table.play("red-1")
    table.tap("draw")
    table.named("Undo")
    (from_ann, _), (_, to_ben, _) = table.page.evaluate("flown")
    assert re.match(r"translate\(.*, \d", from_ann), "Ann sits below the pile"
    assert re.match(r"translate\(-.*, -\d", to_ben), "Ben sits above it, to the left"

    ben = table.page.locator(".seat", has_text="Ben")
    expect(ben).to_have_css("transform", "none")
    host.session.change_settings(replace(host.snapshot.settings, flat=True))
    expect(ben).to_have_css("transform", "matrix(-1, 0, 0, -1, 0, 0)")
