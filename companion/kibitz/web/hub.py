"""Joins the session to the devices: each one's view of the game, and its taps and pictures."""

import asyncio
import hashlib
import json
import secrets
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from starlette.exceptions import HTTPException

from kibitz.i18n import _, language
from kibitz.presenter.camera import camera_badge
from kibitz.presenter.table import STALL, announce, nudge, present
from kibitz.presenter.values import (
    Announcement,
    AnswerQuestion,
    ConfirmTable,
    EditLog,
    GameView,
    Mood,
    OpenSheet,
    Selection,
    SheetName,
)
from kibitz.session.session import Session, Snapshot, StaleError
from kibitz.web import limits
from kibitz.web.camera import PHONE, PhoneSource
from kibitz.web.camera_link import CameraLink
from kibitz.web.devices import Devices, JoinedDevice, JoinRefusedError, Role
from kibitz.web.hand_scan import HandScan
from kibitz.web.look import player_looks
from kibitz.web.screen import DeviceScreen
from kibitz.web.seat import is_challenged
from kibitz.web.words import page_words

if TYPE_CHECKING:
    from kibitz_vision.pixels import Image

POLL_SECONDS = 10.0
ABSENT_AFTER = 3.0
"""Seconds with no request waiting, after which a device is not connected."""


@dataclass(slots=True)
class _DeviceState:
    screen: DeviceScreen
    tokens: deque[str] = field(default_factory=lambda: deque(maxlen=100))
    """Of the latest taps. A page sends a tap again if it hears no reply."""
    scan: tuple[str, HandScan] | None = None
    """With the revision of the log that it began at."""


class Hub:
    """Gives each joined device its view, and carries out its taps.

    Belongs to the server's thread, but for `connected`.
    """

    def __init__(
        self,
        session: Session,
        devices: Devices,
        source: Callable[[], PhoneSource | None],
        play_again: Callable[[Snapshot[Any]], object],
    ) -> None:
        self.devices = devices
        self._session, self._play_again = session, play_again
        self.camera = CameraLink(session, source)
        self._snapshot: Snapshot[Any] | None = None
        self._revision = ""
        """New with each change to the log, even one that brings back an earlier log."""
        self._said: dict[str, str] | None = None
        self._stall: asyncio.TimerHandle | None = None
        self._views: dict[tuple[str, bool, Selection], GameView] = {}
        self._encodings: dict[JoinedDevice | None, tuple[str, str, bytes]] = {}
        self._states: dict[JoinedDevice, _DeviceState] = {}
        self._changed: asyncio.Future[None] | None = None
        self._polls: Counter[JoinedDevice | None] = Counter()
        self._heard: dict[JoinedDevice | None, float] = {}

    def show(self, snapshot: Snapshot[Any] | None) -> None:
        before, self._snapshot = self._snapshot, snapshot
        self._views.clear()
        if not (snapshot and before and (snapshot.id, snapshot.setup) == (before.id, before.setup)):
            before = None
            self._states.clear()
        if not (snapshot and before and snapshot.replay.entries == before.replay.entries):
            self._revision, self._said = secrets.token_hex(6), None
            if self._stall:
                self._stall.cancel()
            self._stall = asyncio.get_running_loop().call_later(STALL, self._nudge)
        if snapshot and before:
            self._say(announce(snapshot, before))
        self.wake()

    def _nudge(self) -> None:
        if self._snapshot:
            self._say(nudge(self._snapshot, Selection()))
            self.wake()

    def _say(self, said: Announcement | None) -> None:
        if said and (said.speech or said.callout):
            self._said = {"id": secrets.token_hex(6), "speech": said.speech, "callout": said.callout}

    def wake(self) -> None:
        """Has every waiting device look at its view again."""
        joined = self.devices.joined
        self._encodings.clear()
        self._states = {device: state for device, state in self._states.items() if device in joined}
        if self._changed:
            self._changed.set_result(None)
            self._changed = None

    def connected(self, device: JoinedDevice) -> bool:
        heard = self._heard.get(device)
        return self._polls[device] > 0 or (heard is not None and time.monotonic() - heard < ABSENT_AFTER)

    async def next_view(
        self, device: JoinedDevice | None, key: str, seen: str | None, gone: "asyncio.Future[Any]"
    ) -> bytes | None:
        """The view as JSON, once its version is not `seen`. None if the device goes, or nothing changes."""
        if self._polls[device] >= (limits.POLLS if device else limits.DEVICES):
            raise HTTPException(429, "too many requests are waiting")
        loop = asyncio.get_running_loop()
        deadline = loop.time() + POLL_SECONDS
        self._polls[device] += 1
        try:
            while loop.time() < deadline and not gone.done():
                if device not in self.devices.joined and not self.devices.is_code(key):
                    raise HTTPException(401)
                version, view = self._encoded(device)
                if version != seen:
                    return view
                self._changed = self._changed or loop.create_future()
                await asyncio.wait(
                    [self._changed, gone], timeout=deadline - loop.time(), return_when=asyncio.FIRST_COMPLETED
                )
            self._encodings.pop(device, None)  # a player's colour may have changed with no snapshot
            return None
        finally:
            self._polls[device] -= 1
            self._heard[device] = time.monotonic()

    def _encoded(self, device: JoinedDevice | None) -> tuple[str, bytes]:
        """The version of the device's view, and its JSON."""
        if device not in self._encodings or self._encodings[device][0] != language():
            view = json.dumps(self._view(device), separators=(",", ":")).encode()
            version = hashlib.blake2s(view, digest_size=8).hexdigest()
            self._encodings[device] = (
                language(),
                version,
                b'{"version":"%s",%s' % (version.encode(), view[1:]),
            )
        return self._encodings[device][1:]

    def _view(self, device: JoinedDevice | None) -> dict[str, Any]:
        snapshot = self._snapshot
        view: dict[str, Any] = {
            "role": device.role if device else "join",
            "language": language().replace("_", "-"),
            "words": page_words(),
        }
        looks = player_looks([one.name for one in snapshot.outcome.standings] if snapshot else [])
        if device is None:
            return view | {"looks": looks, "players": snapshot.state.players if snapshot else ()}
        if device.role is Role.CAMERA:
            ours = snapshot is not None and snapshot.settings.camera == PHONE
            text, icon, mood = (
                camera_badge(snapshot) if snapshot and ours else (_("Ready"), "camera", Mood.PLAIN)
            )
            return view | {"status": {"text": text, "icon": icon, "mood": mood}}
        game = self._state(device).screen.json(snapshot, self._revision) if snapshot else None
        return view | {"game": game, "looks": looks, "said": self._said}

    def _state(self, device: JoinedDevice) -> _DeviceState:
        if device not in self._states:
            self._states[device] = _DeviceState(DeviceScreen(device.player, self._present))
        return self._states[device]

    def _present(self, snapshot: Snapshot[Any], selection: Selection) -> GameView:
        """Most devices see the same view, so it is made once for each snapshot."""
        key = language(), snapshot.question is None, selection
        if key not in self._views:
            if len(self._views) > 4 * limits.DEVICES:
                self._views.clear()
            self._views[key] = present(snapshot, selection)
        return self._views[key]

    def join(self, role: Role, player: str, model: str, former_key: str) -> str:
        """Returns the new device's key. Raises `JoinRefusedError`."""
        snapshot = self._snapshot
        if role is Role.SEAT and not (snapshot and player in snapshot.state.players):
            raise JoinRefusedError(_("That player is not in the game."))
        player = player if role is Role.SEAT else ""
        key, device = self.devices.join(role, player, model, former_key, self.connected)
        self._heard[device] = time.monotonic()
        if role is Role.CAMERA:
            self.camera.joined(snapshot)
        self.wake()
        return key

    def leave(self, device: JoinedDevice) -> None:
        try:
            self.devices.remove(device, new_code=False)
        finally:
            self.wake()

    async def tap(self, device: JoinedDevice, prompt: str, option: str, token: str) -> str | None:
        """Does what the option offers, and returns any words for that device alone. None if it has gone."""
        snapshot, state = self._snapshot, self._state(device)
        if token in state.tokens:
            return ""
        if snapshot is None:
            return None
        state.tokens.append(token)
        session = self._session
        if device.role is Role.TABLE and prompt == self._revision and option in ("undo", "redo"):
            change = (session.undo if option == "undo" else session.redo)(seen=snapshot)
        else:
            match state.screen.tap(snapshot, self._revision, prompt, option):
                case None:
                    state.tokens.pop()
                    return None
                case EditLog(edits=()):
                    return ""
                case EditLog(edits=edits):
                    change = session.edit(edits, seen=snapshot)
                case AnswerQuestion(question=question, answer=answer):
                    change = session.answer(question, answer)
                case ConfirmTable(events=events):
                    change = session.confirm_table(events, seen=snapshot)
                case OpenSheet(sheet=SheetName.PLAY_AGAIN):
                    self._revision = secrets.token_hex(6)  # or a second tap would start a second game
                    self._play_again(snapshot)
                    self.wake()
                    return ""
                case OpenSheet():
                    return _("This is done on the device that runs Kibitz.")
                case _:
                    self.wake()
                    return ""
        with suppress(StaleError):
            await asyncio.wrap_future(change)
            if state.screen.close_sheet(prompt):
                self.wake()
            return ""
        return None

    async def frame(self, picture: "Image", taken_at: float, aiming: bool) -> dict[str, Any]:
        return await self.camera.frame(self._snapshot, picture, taken_at, aiming)

    async def hand(self, device: JoinedDevice, picture: "Image", vouched: int) -> dict[str, Any] | None:
        """Looks at a challenged hand, and says how that is going. None if this seat is not challenged."""
        snapshot, state = self._snapshot, self._state(device)
        if snapshot is None or not is_challenged(snapshot, device.player):
            return None
        if state.scan is None or state.scan[0] != self._revision:
            state.scan = self._revision, HandScan()
        scan = state.scan[1]
        reading = await asyncio.wrap_future(self._session.camera.study(lambda reader: reader.read(picture)))
        told, verdict = scan.look(snapshot.state, reading, vouched)
        if verdict:
            with suppress(StaleError):
                await asyncio.wrap_future(self._session.edit(verdict.edits, seen=snapshot))
        return told
