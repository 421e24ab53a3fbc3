"""Adding a phone, on the app's own screen."""

import os
import subprocess
import sys
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from tests.web.host import LOOPBACK, Client, jpeg

from kibitz.cli.main import main, parse
from kibitz.presenter.host import PHONE
from kibitz.ui.art.pictures import qr_code


@pytest.fixture(autouse=True)
def on_loopback(monkeypatch):
    monkeypatch.setattr("kibitz.web.sharing.home_addresses", lambda _: [LOOPBACK])
    monkeypatch.setattr("kibitz.web.sharing.USUAL_PORT", 0)


def visitor(link):
    return Client(urlsplit(link).port, urlsplit(link).path.strip("/"))


def join(app, role):
    app.until(lambda: "Nobody has joined yet" in app.words)
    client = visitor(app.shell.sharing.link)
    return Client(client.port, client.post("join", role=role, model="iPad")[1]["key"])


def test_the_host_sees_who_has_joined_removes_them_and_stops(app):
    sharing = app.shell.sharing
    assert sharing.link == ""
    app.tap("Add a phone or tablet")
    table, link = join(app, "table"), sharing.link
    assert cv2.QRCodeDetector().detectAndDecode(np.asarray(qr_code(link, 300).convert("L")))[0] == link
    app.until(lambda: "Table | iPad" in app.words)
    app.tap("The browser will warn you once")
    assert "visit this website" in app.words
    app.tap("OK", "Remove Table")
    app.until(lambda: "Nobody has joined yet" in app.words)
    assert table.get("view")[0] == 401
    assert link != sharing.link and sharing.link in app.words
    app.tap("Stop sharing")
    app.until(lambda: not sharing.link)


def test_a_phone_is_chosen_as_the_camera_and_sharing_ends_with_the_app(app, monkeypatch):
    monkeypatch.setattr("kibitz.web.hub.ABSENT_AFTER", 1000)
    app.tap("New game", "Set up the camera", "A phone, by QR code")
    camera = join(app, "camera")
    app.until(lambda: getattr(app.top, "source", "") == PHONE)
    app.until(lambda: camera.send("frame?time=1", jpeg()) and app.shell.session.camera.picture is not None)
    app.shell.close()
    assert app.shell.sharing.link == ""


def test_a_table_page_starts_the_next_game(app):
    app.sit_down(["Ann", "Ben"])
    app.write("end")
    finished = app.shell.snapshot.id
    app.tap("Menu", "Add a phone or tablet")
    join(app, "table").tap("again")
    app.until(lambda: app.shell.snapshot.id != finished and not app.shell.sheets)
    assert app.state.players == ("Ann", "Ben") and not app.shell.snapshot.outcome.finished


def test_with_no_network_the_sheet_says_so(app, monkeypatch):
    monkeypatch.setattr("kibitz.web.sharing.home_addresses", lambda _: [])
    app.tap("Add a phone or tablet")
    app.until(lambda: "no home network" in app.words)
    assert app.buttons("Try again")


def test_the_flag_needs_no_command_and_a_wrong_address_is_refused(capsys):
    assert (parse(["--share"]).share, parse(["demo"]).share) == ("", None)
    assert main(["--share", "127.0.0.1:99999"]) == 2
    assert "cannot share at" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has OpenGL off screen")
def test_the_demo_can_start_shared():
    command = [sys.executable, "-m", "kibitz", "demo", "--share", f"{LOOPBACK}:0"]
    with subprocess.Popen(command, env=os.environ, stdout=subprocess.PIPE, text=True) as app:
        try:
            link = app.stdout.readline().split()[-1]
            assert visitor(link).get("view")[1]["players"] == ["Ann", "Ben", "Cy"]
        finally:
            app.kill()
