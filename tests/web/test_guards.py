"""Who may do what, and how much."""

import socket
import ssl
import struct
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from tests.waiting import until
from tests.web.host import CHALLENGED, DEALT, LOOPBACK, Client, jpeg, trusting

from kibitz.errors import KibitzError
from kibitz.home import data_folder
from kibitz.rules.editions.own import OwnDeck, save_deck
from kibitz.web import limits
from kibitz.web.address import ListenAddress, home_addresses, parse_address
from kibitz.web.certificate import tls_context
from kibitz.web.files import sharing_folder

GETS = (
    "",
    "pages/main.js",
    "pages/colours.css",
    "art/card?name=red-5",
    "view",
    "piles/discard",
    "photo?name=x",
    "download?id=x",
)
HOSTS_OWN = {
    "Settings", "Add a phone or tablet", "Delete", "Export", "Picture", "Forget this player",
    "Merge with another player", "Open a file", "Share as a file", "A phone on the network",
}  # fmt: skip
POSTS = "join", "leave", "sit", "tap", "frame?time=1", "hand"


def is_closed(connection):
    try:
        while connection.recv(1000):
            pass
    except (ConnectionError, ssl.SSLError):
        pass
    return True


def test_every_route_needs_a_key(host):
    host.begin(*DEALT)
    code = host.visitor().key
    for key in "", code[:-1], "%ff%00":
        stranger = Client(host.port, key)
        assert {stranger.get(route)[0] for route in GETS} == {401}
        assert {stranger.post(route, role="table")[0] for route in POSTS} == {401}
    assert host.sharing.devices() == []


def test_the_code_only_joins_and_a_devices_key_cannot(host):
    host.begin(*DEALT)
    visitor, seat = host.visitor(), host.join("seat", "Ann")
    assert "game" not in visitor.get("view")[1]
    assert {visitor.post(route)[0] for route in POSTS[1:]} == {visitor.get("piles/draw")[0]} == {403}
    assert seat.post("join", role="table")[0] == 403


def test_only_the_pages_own_files_are_served(host):
    visitor = host.visitor()
    for route in (
        "pages/..%2Froutes.py",
        "pages/../routes.py",
        "art/icon?name=nothing",
        "art/card?name=" + "x" * 81,
        "art/sticker?name=x",
    ):
        assert visitor.get(route)[0] == 404
    assert visitor.get("")[0] == 200
    policy = visitor.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "Set-Cookie" not in visitor.headers


def test_a_removed_device_is_out_at_once_and_cannot_come_back_by_the_old_code(open_host):
    host = open_host()
    host.begin(*DEALT)
    old_code, table, seat = host.visitor(), host.join("table"), host.join("seat", "Ann")
    draw, version = table.options()["draw"], table.get("view")[1]["version"]
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(table.get, f"view?seen={version}")
        host.sharing.remove(host.sharing.devices()[0][0])
        assert waiting.result()[0] == 401
    assert table.answer(draw, "draw") == 401
    assert old_code.post("join", role="table")[0] == 401
    assert seat.game and host.join("table").game
    open_host(port=host.port)
    assert (table.get("view")[0], seat.get("view")[0]) == (401, 200)


def test_a_camera_cannot_tap_or_see_the_game_and_only_a_camera_sends_frames(host):
    host.begin(*DEALT)
    camera, table, seat = host.join("camera"), host.join("table"), host.join("seat", "Ann")
    assert camera.answer(table.options()["draw"], "draw") == 403
    assert "Ann" not in str(camera.get("view")[1])
    assert {camera.get("piles/discard")[0], seat.get("piles/discard")[0]} == {403}
    assert {client.send("frame?time=1", jpeg())[0] for client in (table, seat)} == {403}
    assert {client.send("hand", jpeg())[0] for client in (table, camera)} == {403}
    assert host.log == list(DEALT)


def test_a_seat_acts_only_for_its_player(host):
    host.begin(*DEALT, "Ann play wild-draw-four")
    table, (ann, ben, cy) = host.join("table"), (host.join("seat", name) for name in ("Ann", "Ben", "Cy"))
    calls = {"uno", "caught"}
    assert set(ann.options()) == {"red", "yellow", "green", "blue"} | calls
    assert set(ben.options()) == {"take", "challenge"} | calls
    assert set(cy.options()) == calls
    assert [seat["name"] for seat in cy.game["seats"]] == ["Cy"]
    for other in table, ann, ben:
        for option, prompt in other.options().items():
            assert option in calls or cy.answer(prompt, option) == 409
    assert ben.answer(ann.options()["red"], "red") == ann.answer(ben.options()["take"], "take") == 409
    assert cy.answer(cy.game["revision"], "undo") == cy.answer("board", "move 3") == 409
    assert len(host.log) == 3


def test_the_challenged_player_cannot_give_the_verdict_and_nobody_else_can_show_a_hand(host):
    host.begin(*CHALLENGED)
    ann, ben = host.join("seat", "Ann"), host.join("seat", "Ben")
    assert ann.answer(ann.game["prompt"]["id"], "innocent") == 409
    assert ben.send("hand", jpeg())[0] == 409
    ben.tap("innocent")
    assert ann.send("hand", jpeg())[0] == 409


def test_a_guest_is_offered_no_way_to_delete_forget_or_reach_the_hosts_files(host, monkeypatch):
    for rate in "REQUEST_RATE", "TAP_RATE":
        monkeypatch.setattr(limits, rate, (1000, 1000))
    save_deck(OwnDeck("Blocks"))
    host.begin("Ann points 500")
    table, offered = host.join("table"), set()
    table.answer("board", "menu")
    for walk in [
        ["Save and go home", "History", "Game 1"],
        ["tab players", "player Ann", "Edit this player"],
        [],
        ["New game", "another deck", "change blocks"],
        ["Set up the camera"],
    ]:
        for option in walk:
            until(lambda option=option: option in table.options())
            offered |= set(table.options())
            table.tap(option)
        until(lambda walk=walk: "change blocks" not in walk or "Save" in table.options())
        offered |= set(table.options())
        assert {table.answer(table.front["id"], option) for option in HOSTS_OWN} == {409}
        table.answer(table.front["id"], "")
    assert {"Open", "save", "Save", "A phone, by QR code"} <= offered and not offered & HOSTS_OWN


def test_a_seat_or_the_camera_has_one_holder(host, monkeypatch):
    monkeypatch.setattr("kibitz.web.hub.ABSENT_AFTER", 1000)
    host.begin(*DEALT)
    ann, _camera, visitor = host.join("seat", "Ann"), host.join("camera"), host.visitor()
    for role, player in ("seat", "Ann"), ("seat", "Nobody"), ("camera", ""):
        assert visitor.post("join", role=role, player=player)[0] == 422
    assert visitor.post("join", role="referee")[0] == 400
    assert visitor.post("join", role="seat", player="Ann", former=ann.key)[0] == 200  # the same phone
    monkeypatch.setattr("kibitz.web.hub.ABSENT_AFTER", 0)
    assert visitor.post("join", role="camera")[0] == 409  # the first has gone quiet, so the newcomer is asked
    assert visitor.post("join", role="camera", displace="yes")[0] == 200
    assert [device.role for device, _ in host.sharing.devices()] == ["seat", "camera"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
        {"Content-Type": "text/plain"},
    ],
)
def test_another_sites_request_is_refused_even_with_the_key(host, headers):
    host.begin(*DEALT)
    table = host.join("table")
    assert table.answer(table.options()["draw"], "draw", headers=headers) in (403, 415)
    assert host.log == list(DEALT)


def test_a_repeated_or_late_tap_changes_nothing(host):
    host.begin(*DEALT)
    table, other = host.join("table"), host.join("table")
    prompt = table.options()["draw"]
    with ThreadPoolExecutor(4) as threads:
        replies = list(threads.map(lambda client: client.answer(prompt, "draw"), [table, other] * 2))
    assert sorted(replies) == [200, 409, 409, 409]
    assert host.log == [*DEALT, "Ann draw"]
    revision = table.game["revision"]
    assert [table.answer(revision, "undo", token) for token in ("a", "a", "b")] == [200, 200, 409]
    assert table.answer(prompt, "draw") == 409  # although the same question is being asked again
    assert host.log == list(DEALT)


def test_bodies_are_checked_before_they_are_read_or_decoded(host):
    host.begin(*DEALT)
    table, camera = host.join("table"), host.join("camera")
    as_json = {"Content-Type": "application/json"}
    for body in b"", b"[1]", b'{"option": 1}', b"\xff", b"[" * 4000:
        assert table.ask("POST", "tap", body, as_json)[0] == 400
    assert table.ask("POST", "tap", None, as_json | {"Content-Length": str(limits.JSON_BYTES + 1)})[0] == 413
    assert table.ask("POST", "tap", None, as_json | {"Transfer-Encoding": "chunked"})[0] == 411
    too_long = {"Content-Type": "image/jpeg", "Content-Length": str(limits.FRAME_BYTES + 1)}
    assert camera.ask("POST", "frame?time=1", None, too_long)[0] == 413
    small = jpeg(320, 240)
    vast = small.replace(struct.pack(">HH", 240, 320), struct.pack(">HH", 60_000, 60_000), 1)
    for picture in vast, jpeg(8, 8), small[:100], b"GIF89a":
        assert camera.send("frame?time=1", picture)[0] == 422
    assert {camera.send(f"frame?time={time}", small)[0] for time in ("", "nan", "soon")} == {400}
    assert host.snapshot.settings.camera == ""


def test_rates_and_devices_are_limited(open_host, monkeypatch):
    for name, burst in ("REQUEST_RATE", 9), ("TAP_RATE", 2), ("FRAME_RATE", 2), ("JOIN_RATE", 3):
        monkeypatch.setattr(limits, name, (0, burst))
    monkeypatch.setattr(limits, "DEVICES", 2)
    monkeypatch.setattr("kibitz.web.hub.ABSENT_AFTER", 1000)
    host = open_host()
    table, camera = host.join("table"), host.join("camera")
    assert [host.visitor().post("join", role="table")[0] for _ in range(2)] == [422, 429]
    assert [table.answer("", "draw") for _ in range(3)] == [409, 409, 429]
    assert [camera.send("frame?time=1", jpeg())[0] for _ in range(3)] == [200, 200, 429]
    assert [table.get("view")[0] for _ in range(7)] == [200] * 6 + [429]
    assert camera.get("view")[0] == 200


@pytest.mark.parametrize("limit", ["CONNECTIONS", "CONNECTIONS_PER_ADDRESS"])
def test_connections_are_limited(host, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    visitor = host.visitor()
    idle = [visitor.connect() for _ in range(2)]
    for connection in idle:
        connection.connect()
    with pytest.raises(OSError):
        visitor.get("")
    for connection in idle:
        connection.close()

    def answers():
        try:
            return visitor.get("")[0] == 200
        except OSError:
            return False

    until(answers)


def test_a_slow_or_endless_request_is_cut_off(host, monkeypatch):
    def secure():
        return trusting().wrap_socket(
            socket.create_connection((LOOPBACK, host.port), 20), server_hostname=LOOPBACK
        )

    with secure() as endless:
        endless.sendall(b"GET / HTTP/1.1\r\nX: " + b"x" * limits.HEADER_BYTES)
        assert endless.recv(100).startswith(b"HTTP/1.1 400")
    kept = host.visitor().connect()
    kept.connect()
    host.visitor().get("")  # so that the server has timed the first connection by now
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.05)
    kept.request("GET", f"/{host.visitor().key}/")
    kept.getresponse().read()
    kept.sock.settimeout(20)
    assert is_closed(kept.sock), "each response starts the time anew"
    kept.close()
    with secure() as silent:
        assert is_closed(silent)
    monkeypatch.setattr(limits, "HANDSHAKE_SECONDS", 0.05)
    host.sharing.start(ListenAddress(LOOPBACK, host.port))
    with socket.create_connection((LOOPBACK, host.port), 20) as silent:
        assert is_closed(silent)


def test_stopping_closes_the_port_and_every_connection(host):
    table, code = host.join("table"), host.sharing.link
    waiting = table.connect()
    waiting.request("GET", f"/{table.key}/view?seen={table.get('view')[1]['version']}")
    host.sharing.stop()
    with pytest.raises(OSError):
        waiting.getresponse()
    waiting.close()
    assert host.sharing.link == ""
    host.sharing.start(ListenAddress(LOOPBACK, host.port))  # which needs the port to be free
    assert host.sharing.link != code and table.get("view")[0] == 200
    host.sharing.close()
    host.sharing.start(ListenAddress(LOOPBACK, host.port))
    assert host.sharing.link == ""


def test_a_port_that_is_taken_or_no_network_is_explained(host):
    with (
        socket.create_server((LOOPBACK, 0)) as taken,
        pytest.raises(KibitzError, match="cannot share at 127"),
    ):
        host.sharing.start(ListenAddress(*taken.getsockname()))
    with pytest.raises(KibitzError, match="no home network"):
        host.sharing.start()


def test_no_frame_and_no_key_is_stored(host):
    host.begin(*DEALT)
    camera = host.join("camera")
    assert camera.send("frame?time=1", jpeg())[0] == 200
    stored = [path.read_bytes() for path in data_folder().rglob("*") if path.is_file()]
    for secret in b"JFIF", camera.key.encode(), host.visitor().key.encode():
        assert not any(secret in content for content in stored)
    assert sys.platform == "win32" or not any(
        path.stat().st_mode & 0o077 for path in sharing_folder().iterdir()
    )


def test_the_certificate_is_kept_until_it_is_old_or_damaged(tmp_path):
    path = tmp_path / "certificate.pem"

    def after(days):
        tls_context(path, LOOPBACK, datetime.now(UTC) + timedelta(days=days))
        return path.read_bytes()

    first = after(0)
    assert after(800) == first != after(825)
    for damaged in b"", first[:200], first[:-60], first[:40] + b"AAAA" + first[44:]:
        path.write_bytes(damaged)
        assert after(0) != damaged


def test_a_damaged_list_of_devices_lets_nobody_in_and_sharing_go_on(open_host):
    host = open_host()
    table = host.join("table")
    (sharing_folder() / "devices.json").write_text('{"devices": [{"id"')
    host = open_host(port=host.port)
    assert table.get("view")[0] == 401 and host.join("table")


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("", ("", 8642)),
        ("127.0.0.1:0", (LOOPBACK, 0)),
        ("127.0.0.1", (LOOPBACK, 8642)),
        (" localhost:9000 ", ("localhost", 9000)),
        (":9000", ("", 9000)),
        ("9000", ("", 9000)),
    ],
)
def test_an_address_may_lack_either_half(text, address):
    assert parse_address(text) == address


@pytest.mark.parametrize("text", ["127.0.0.1:70000", "127.0.0.1:x", "127.0.0.1:-1", "[::1]:80", "a b"])
def test_a_wrong_address_is_refused(text):
    with pytest.raises(KibitzError, match="cannot share at"):
        parse_address(text)


def test_the_wifi_is_preferred_to_a_cable_and_both_to_a_tunnel():
    interfaces = {
        "lo": LOOPBACK,
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.5",
        "eth1": "169.254.3.3",
        "rmnet0": "100.64.0.9",
        "Intel(R) Wi-Fi 6": "192.168.1.7",
    }
    assert home_addresses(interfaces.items()) == ["192.168.1.7", "10.0.0.5", "172.17.0.1"]
