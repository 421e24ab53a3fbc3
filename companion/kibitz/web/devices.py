"""Who has joined. Each device has a key of its own, so that one can be removed and the rest play on."""

import hashlib
import json
import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.presenter.looks import is_same_player
from kibitz.web import limits
from kibitz.web.files import write_private


class Role(StrEnum):
    CAMERA = "camera"
    TABLE = "table"
    SEAT = "seat"


@dataclass(frozen=True, slots=True)
class JoinedDevice:
    id: str
    """The digest of its key, which only the browser keeps."""
    role: Role
    player: str = field(compare=False)
    """Whose seat it is, by the name that they had on sitting down; empty for the other roles."""
    model: str
    """Such as `iPad`; empty if the browser does not say."""


class JoinRefusedError(KibitzError):
    """The role is taken, or there is no room."""


class HolderAwayError(JoinRefusedError):
    """The role is held by a device that is not connected. Its place may be taken, but only on purpose."""


def _new_key() -> str:
    return secrets.token_urlsafe(16)


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


class Devices:
    """The joined devices, kept in a file so that they outlast a restart. Any thread may use it."""

    def __init__(self, path: Path) -> None:
        self.code = _new_key()
        """The QR code's secret, with which a browser can join."""
        self._path, self._lock = path, threading.Lock()
        self.joined = self._read()

    def _read(self) -> tuple[JoinedDevice, ...]:
        if not self._path.exists():
            return ()
        try:
            return tuple(
                JoinedDevice(str(one["id"]), Role(one["role"]), str(one["player"]), str(one["model"]))
                for one in json.loads(self._path.read_bytes())["devices"]
            )
        except (OSError, ValueError, LookupError, TypeError) as error:
            logging.getLogger(__name__).warning("every device must join again: %s: %r", self._path, error)
            return ()

    def _keep(self, devices: list[JoinedDevice]) -> None:
        stored = {"format": 1, "devices": [asdict(device) for device in devices]}
        write_private(self._path, json.dumps(stored).encode())

    def is_code(self, key: str) -> bool:
        return secrets.compare_digest(_digest(key), _digest(self.code))

    def find(self, key: str) -> JoinedDevice | None:
        digest = _digest(key)
        return next((device for device in self.joined if device.id == digest), None)

    def join(
        self,
        role: Role,
        player: str,
        model: str,
        former_key: str,
        connected: Callable[[JoinedDevice], bool],
        displace: bool,
    ) -> tuple[str, JoinedDevice]:
        """Adds a device, in place of the same browser's former one, and returns it with its key.

        There is one camera, and one device to a seat: a connected holder keeps it, and an absent one gives
        way to `displace`. Raises `JoinRefusedError`.
        """
        with self._lock:
            kept = [device for device in self.joined if device.id != _digest(former_key)]
            holders = [
                one
                for one in kept
                if role is not Role.TABLE and one.role is role and is_same_player(one.player, player)
            ]
            if any(map(connected, holders)):
                raise JoinRefusedError(
                    _("Another phone is already the camera. Remove it in Kibitz first.")
                    if role is Role.CAMERA
                    else _("{player} has already joined on another phone.").format(player=player)
                )
            if holders and not displace:
                raise HolderAwayError(
                    _("Another phone is the camera, but is not connected now. Take its place?")
                    if role is Role.CAMERA
                    else _("{player}’s phone is not connected now. Take its place?").format(player=player)
                )
            kept = [device for device in kept if device not in holders]
            if len(kept) >= limits.DEVICES:
                absent = next((device for device in kept if not connected(device)), None)
                if absent is None:
                    raise JoinRefusedError(_("There is no room for another device. Remove one in Kibitz."))
                kept.remove(absent)
            key = _new_key()
            device = JoinedDevice(_digest(key), role, player, model)
            self._keep([*kept, device])
            self.joined = (*kept, device)
            return key, device

    def reseat(self, device: JoinedDevice, player: str) -> None:
        with self._lock:
            devices = [replace(one, player=player) if one == device else one for one in self.joined]
            self._keep(devices)
            self.joined = tuple(devices)

    def remove(self, device: JoinedDevice, new_code: bool) -> None:
        """Ends a device's access. With `new_code`, the code that it joined by stops working too."""
        with self._lock:
            self.joined = tuple(other for other in self.joined if other != device)
            if new_code:
                self.code = _new_key()
            self._keep(list(self.joined))
