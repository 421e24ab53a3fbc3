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
from functools import partial
from typing import TYPE_CHECKING, Any

from starlette.exceptions import HTTPException

from kibitz.errors import KibitzError
from kibitz.i18n import _, language
from kibitz.presenter.camera import camera_badge
from kibitz.presenter.host import PHONE, HandClaim, Host, News, is_same_game
from kibitz.presenter.looks import is_same_player
from kibitz.presenter.table import STALL, announce, nudge, present
from kibitz.presenter.uno.challenge import scan_advice
from kibitz.presenter.values import (
    Announcement,
    GameView,
    Mood,
    Selection,
)
from kibitz.rules.events import Verdict
from kibitz.scanning.private_scan import PrivateScan
from kibitz.session.corrections import add
from kibitz.session.session import Snapshot, StaleError
from kibitz.storage.records import Mode
from kibitz.web import limits
from kibitz.web.camera import PhoneSource
from kibitz.web.camera_link import CameraLink
from kibitz.web.devices import Devices, JoinedDevice, JoinRefusedError, Role
from kibitz.web.look import PageLook, player_looks
from kibitz.web.screen import DeviceScreen
from kibitz.web.seat import is_challenged
from kibitz.web.words import page_words

if TYPE_CHECKING:
    from kibitz_vision.pixels import Image

POLL_SECONDS = 10.0
ABSENT_AFTER = 3.0
"""Seconds with no request waiting, after which a device is not connected."""


GONE_AFTER = 20.0
"""Seconds after which a device that is not connected gives back any camera that it has borrowed."""


@dataclass(slots=True)
class _DeviceState:
    screen: DeviceScreen
    tokens: deque[str] = field(default_factory=lambda: deque(maxlen=100))
    """Of the latest taps. A page sends a tap again if it hears no reply."""
    scan: tuple[str, PrivateScan] | None = None
    """With the revision of the log that it began at."""


def _camera_status(snapshot: Snapshot[Any] | None) -> tuple[str, str, Mood]:
    """Returns what a camera's phone says of itself, as `camera_badge` does."""
    if snapshot is None:
        return _("Ready"), "camera", Mood.PLAIN
    if snapshot.settings.camera == PHONE and snapshot.settings.mode is not Mode.TAPS:
        return camera_badge(snapshot)
    return _("This game isn’t using this camera"), "no-camera", Mood.NOTICE


class Hub:
    """Gives each joined device its view, and carries out its taps.

    Belongs to the server's thread, but for `connected`.
    """

    def __init__(
        self, host: Host, devices: Devices, source: Callable[[], PhoneSource | None], look: PageLook
    ) -> None:
        self.devices = devices
        self._host, self._session, self._look = host, host.session, look
        self.camera = CameraLink(host.session, source)
        self._tapping = asyncio.Lock()
        """Taps take turns, so that the second of two at once is told that it came too late."""
        self._snapshot: Snapshot[Any] | None = None
        self._revision = ""
        """New with each change to the log, even one that brings back an earlier log."""
        self._said: dict[str, Any] | None = None
        self._stall: asyncio.TimerHandle | None = None
        self._views: dict[tuple[str, bool, Selection], GameView] = {}
        self._encodings: dict[JoinedDevice | None, tuple[str, str, bytes]] = {}
        self._states: dict[JoinedDevice, _DeviceState] = {}
        self._changed: asyncio.Future[None] | None = None
        self._polls: Counter[JoinedDevice | None] = Counter()
        self._heard: dict[JoinedDevice | None, float] = {}

    def receive(self, news: News) -> None:
        if not isinstance(news, KibitzError | HandClaim):
            self._note(news)
        for device, state in tuple(self._states.items()):
            if state.screen.player != self._player_of(device):
                self._drop_screen(device)
                continue
            if not (state.screen.player and isinstance(news, KibitzError)):
                state.screen.receive(news)
        self.wake()

    def _note(self, snapshot: Snapshot[Any] | None) -> None:
        before, self._snapshot = self._snapshot, snapshot
        self._views.clear()
        if not (snapshot and before and is_same_game(snapshot, before)):
            before = None
        if not (snapshot and before and snapshot.replay.entries == before.replay.entries):
            self._revision, self._said = secrets.token_hex(6), None
            if self._stall:
                self._stall.cancel()
            self._stall = asyncio.get_running_loop().call_later(STALL, self._nudge)
        if snapshot and before:
            self._say(announce(snapshot, before))

    def _nudge(self) -> None:
        if self._snapshot:
            self._say(nudge(self._snapshot, Selection()))
            self.wake()

    def _say(self, said: Announcement | None) -> None:
        if said and (said.speech or said.callout or said.confetti):
            shown = {name: getattr(said, name) for name in ("speech", "callout", "confetti", "winner")}
            self._said = {"id": secrets.token_hex(6), **shown}

    def wake(self) -> None:
        """Has every waiting device look at its view again."""
        joined = self.devices.joined
        self._encodings.clear()
        for device in self._states.keys() - set(joined):
            self._drop_screen(device)
        self._stir()

    def close(self) -> None:
        for device in tuple(self._states):
            self._drop_screen(device)

    def _drop_screen(self, device: JoinedDevice) -> None:
        """Forgets a device's screen, closing its sheets so that they give back any camera."""
        if state := self._states.pop(device, None):
            state.screen.dismiss_all()

    def _redraw(self, device: JoinedDevice) -> None:
        self._encodings.pop(device, None)
        self._stir()

    def _stir(self) -> None:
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
            if device:
                loop.call_later(GONE_AFTER, self._check_gone, device)

    def _check_gone(self, device: JoinedDevice) -> None:
        if device in self._states and not self.connected(device):
            self._states[device].screen.let_camera_go()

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
            text, icon, mood = _camera_status(snapshot)
            return view | {"status": {"text": text, "icon": icon, "mood": mood}}
        shown = self._state(device).screen.json(self._revision, self._look)
        return view | shown | {"looks": looks, "said": self._said, "free": self._free_seats(device)}

    def _player_of(self, device: JoinedDevice) -> str:
        """Returns the name that a seat's player has in the open game; empty for any other role."""
        own = next((one.player for one in self.devices.joined if one == device), "")
        players = self._snapshot.state.players if self._snapshot else ()
        return own if own in players else next((name for name in players if is_same_player(own, name)), own)

    def _free_seats(self, device: JoinedDevice) -> list[str]:
        """Returns the players whose seats a phone may take because its own player is not in the game."""
        players = self._snapshot.state.players if self._snapshot else ()
        if device.role is not Role.SEAT or self._player_of(device) in players:
            return []
        taken = set(map(self._player_of, self.devices.joined))
        return [name for name in players if name not in taken]

    def sit(self, device: JoinedDevice, player: str) -> None:
        """Gives a phone a free seat. Raises `JoinRefusedError`."""
        if player not in self._free_seats(device):
            raise JoinRefusedError(_("{player} has already joined on another phone.").format(player=player))
        self.devices.reseat(device, player)
        self._drop_screen(device)
        self.wake()

    def _state(self, device: JoinedDevice) -> _DeviceState:
        if device not in self._states:
            screen = DeviceScreen(
                self._host, self._player_of(device), self._present, partial(self._redraw, device)
            )
            self._states[device] = _DeviceState(screen)
            screen.receive(self._snapshot) if self._snapshot else screen.show(screen.first_page())
        return self._states[device]

    def _present(self, snapshot: Snapshot[Any], selection: Selection) -> GameView:
        """Most devices see the same view, so it is made once for each snapshot."""
        key = language(), snapshot.question is None, selection
        if key not in self._views:
            if len(self._views) > 4 * limits.DEVICES:
                self._views.clear()
            self._views[key] = present(snapshot, selection)
        return self._views[key]

    def join(self, role: Role, player: str, model: str, former_key: str, displace: bool) -> str:
        """Returns the new device's key. Raises `JoinRefusedError`."""
        snapshot = self._snapshot
        if role is Role.SEAT and not (snapshot and player in snapshot.state.players):
            raise JoinRefusedError(_("That player is not in the game."))
        player = player if role is Role.SEAT else ""
        key, device = self.devices.join(role, player, model, former_key, self.connected, displace)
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

    async def tap(self, device: JoinedDevice, token: str, prompt: str, option: str, value: str) -> bool:
        """Does what the option offers, and returns False if it has gone."""
        async with self._tapping:
            if device not in self.devices.joined:
                raise HTTPException(401)
            state = self._state(device)
            if token not in state.tokens:
                if not await state.screen.tap(self._revision, prompt, option, value):
                    return False
                state.tokens.append(token)
            return True

    def photo(self, device: JoinedDevice, name: str) -> bytes | None:
        return self._state(device).screen.photo(name)

    def file(self, device: JoinedDevice, download_id: str) -> bytes | None:
        return self._state(device).screen.file(download_id)

    async def frame(self, picture: "Image", taken_at: float, aiming: bool) -> dict[str, Any]:
        return await self.camera.frame(self._snapshot, picture, taken_at, aiming)

    async def hand(self, device: JoinedDevice, picture: "Image", whole: bool) -> dict[str, Any] | None:
        """Looks at a challenged hand, and says how that is going. None if this seat is not challenged.

        With `whole`, the player says that there are no more. No picture and no card's name goes further.
        """
        snapshot, state = self._snapshot, self._state(device)
        if snapshot is None or not is_challenged(snapshot, state.screen.player):
            return None
        if state.scan is None or state.scan[0] != self._revision:
            state.scan = self._revision, PrivateScan(in_hand=True)
        scan = state.scan[1]
        reading = await asyncio.wrap_future(self._session.camera.study(lambda reader: reader.read(picture)))
        progress = scan.look(snapshot.state, reading, None)
        differs = progress.seen not in (0, progress.wanted)
        if progress.guilty is not None:
            with suppress(StaleError):
                await asyncio.wrap_future(self._session.edit([add(Verdict(progress.guilty))], seen=snapshot))
        elif whole and differs:
            self._host.tell(HandClaim(state.screen.player, progress.seen))
        return {"advice": scan_advice(progress), "differs": differs}
