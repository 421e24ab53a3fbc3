"""A shared game on loopback with no window, and a client that asks what a page would."""

import http.client
import itertools
import json
import ssl
from urllib.parse import urlsplit

import cv2
import numpy as np
from tests.waiting import QUIET

from kibitz.rules.editions import load_edition
from kibitz.rules.log import header
from kibitz.session.camera import load_recogniser
from kibitz.session.corrections import add
from kibitz.session.snapshot import Snapshot
from kibitz.storage.database import default_path
from kibitz.storage.records import Settings, Setup
from kibitz.ui.page_look import page_look
from kibitz.ui.platform import Platform
from kibitz.web.address import ListenAddress
from kibitz.web.files import sharing_folder
from kibitz.web.host import SharingHost

LOOPBACK = "127.0.0.1"
DEALT = "deal Cy", "flip red-5"
CHALLENGED = *DEALT, "Ann play wild-draw-four blue", "Ben challenge"
_tokens = itertools.count()


def jpeg(width=320, height=240, shade=90):
    return cv2.imencode(".jpg", np.full((height, width, 3), shade, np.uint8))[1].tobytes()


def parts_of(value):
    """Every part in a page's JSON."""
    if isinstance(value, dict) and "fills" in value:
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from parts_of(inner)


class Host:
    def __init__(self, port=0, recogniser=load_recogniser, device=None):
        self.snapshot, self.complaints = None, []
        self.own = SharingHost(device or Platform(), default_path(), page_look(), recogniser)
        self.session, self.sharing = self.own.session, self.own.sharing
        self.own.subscribe(self._receive)
        self.sharing.start(ListenAddress(LOOPBACK, port))
        self.port, self.open = urlsplit(self.sharing.link).port, True

    def _receive(self, news):
        if isinstance(news, Exception):
            self.complaints.append(news)
        elif isinstance(news, Snapshot):
            self.snapshot = news

    def close(self):
        if self.open:
            self.open = False
            self.own.close()

    def begin(self, *lines, players=("Ann", "Ben", "Cy"), edition="classic", **settings):
        game = "something-wild" if edition.startswith("something-wild") else "uno"
        setup = Setup(game, edition, "\n".join(header(load_edition(edition), players)))
        self.session.begin(setup, Settings(**settings), lines).result()

    def write(self, *lines):
        self.session.edit([add(line) for line in lines]).result()

    @property
    def state(self):
        return self.snapshot.state

    @property
    def log(self):
        return [entry.text for entry in self.snapshot.replay.entries]

    def visitor(self):
        return Client(self.port, urlsplit(self.sharing.link).path.strip("/"))

    def join(self, role, player=""):
        status, body = self.visitor().post("join", role=role, player=player)
        assert status == 200, body
        return Client(self.port, body["key"])


def trusting():
    """Trusts only the host's own certificate, and checks it as strictly as any other."""
    return ssl.create_default_context(cafile=sharing_folder() / "certificate.pem")


class Client:
    def __init__(self, port, key):
        self.port, self.key, self.headers = port, key, {}
        self._tls = trusting()

    def connect(self):
        return http.client.HTTPSConnection(LOOPBACK, self.port, timeout=QUIET, context=self._tls)

    def ask(self, method, route, body=None, headers=None):
        connection = self.connect()
        try:
            connection.request(method, f"/{self.key}/{route}", body, headers or {})
            response = connection.getresponse()
            self.headers, content = response.headers, response.read()
        finally:
            connection.close()
        return response.status, json.loads(content) if "json" in self.headers.get_content_type() else content

    def get(self, route, headers=None):
        return self.ask("GET", route, headers=headers)

    def post(self, route, headers=None, **fields):
        return self.ask(
            "POST", route, json.dumps(fields), {"Content-Type": "application/json", **(headers or {})}
        )

    def send(self, route, picture):
        return self.ask("POST", route, picture, {"Content-Type": "image/jpeg"})

    @property
    def game(self):
        return self.get("view")[1]["game"]

    @property
    def front(self):
        """The sheet or page that is in front, if it is made of parts."""
        view = self.get("view")[1]
        return view["sheet"] or view["page"]

    def options(self):
        """The id of each option on offer, with its prompt's or its page's."""
        view = self.get("view")[1]
        front, game = view["sheet"] or view["page"], view["game"]
        own = {
            part["id"]: front["id"]
            for part in parts_of(front)
            if part.get("enabled") or "longest" in part or "keys" in part
        }
        if view["sheet"] or not game:
            return own
        return own | {
            option["id"]: prompt["id"]
            for prompt in filter(None, [game["prompt"], game["calls"]])
            for options in (
                *(group["options"] for group in prompt["groups"]),
                prompt["keypad"]["keys"] if prompt["keypad"] else [],
                prompt["foot"],
            )
            for option in options
        }

    def answer(self, prompt, option, token=None, headers=None, value=""):
        token = token or str(next(_tokens))
        return self.post("tap", headers, prompt=prompt, option=option, token=token, value=value)[0]

    def tap(self, *options):
        for option in options:
            offered = self.options()
            option, value = (option, "") if option in offered else ("keypad", option)
            assert option in offered, f"no {value!r} among {list(offered)}"
            assert self.answer(offered[option], option, value=value) == 200
