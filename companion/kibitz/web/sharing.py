"""Sharing's switch. The server and its libraries are loaded only when it is turned on."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.presenter.host import Host
from kibitz.storage.own_files import CERTIFICATE, DEVICES
from kibitz.web.address import EVERY_INTERFACE, USUAL_PORT, ListenAddress, home_addresses, listening_socket
from kibitz.web.camera import PhoneSource
from kibitz.web.devices import Devices, JoinedDevice, Role
from kibitz.web.files import sharing_folder
from kibitz.web.look import PageLook
from kibitz_vision.errors import VisionError

if TYPE_CHECKING:
    from kibitz.web.hub import Hub
    from kibitz.web.listener import Listener


@dataclass(frozen=True, slots=True)
class _Running:
    host: str
    port: int
    hub: "Hub"
    listener: "Listener"
    unsubscribe: Callable[[], object]


class Sharing:
    """Lets browsers on the home network join the game.

    Off until `start`. Any thread may use it; `start`, `stop` and `remove` take a moment.
    """

    def __init__(self, host: Host, look: PageLook) -> None:
        self._host, self._look = host, look
        self._switching = threading.RLock()
        self._running: _Running | None = None
        self._closed = False
        self._source: PhoneSource | None = None

    @property
    def host(self) -> str:
        """The address that the link names; empty while sharing is off."""
        running = self._running
        return running.host if running else ""

    @property
    def link(self) -> str:
        """What the QR code holds; empty while sharing is off."""
        running = self._running
        return f"https://{running.host}:{running.port}/{running.hub.devices.code}/" if running else ""

    def addresses(self) -> list[str]:
        return home_addresses(self._host.device.addresses())

    def start(self, address: ListenAddress | None = None) -> None:
        """Listens, with a new code. Devices that joined before go on as they were. Raises `KibitzError`."""
        from kibitz.web.certificate import tls_context
        from kibitz.web.hub import Hub
        from kibitz.web.listener import Listener
        from kibitz.web.routes import application

        with self._switching:
            self.stop()
            if self._closed:
                return
            host, port = address or ListenAddress()
            listening = listening_socket(ListenAddress(host or self._home_address(), port))
            try:
                host, port = listening.getsockname()
                host = self._home_address() if host == EVERY_INTERFACE else host
                tls = tls_context(sharing_folder() / CERTIFICATE, host)
                devices = Devices(sharing_folder() / DEVICES)
                hub = Hub(self._host, devices, lambda: self._source, self._look)
                listener = Listener(application(hub, self._look), listening, tls)
            except BaseException:
                listening.close()
                raise
            self._host.session.idle().result()  # so that no page is told that there is no game
            unsubscribe = self._host.subscribe(lambda news: listener.call(lambda: hub.receive(news)))
            listener.start()
            self._running = _Running(host, port, hub, listener, unsubscribe)

    def start_anywhere(self, host: str = "") -> None:
        """Like `start`, but takes a free port if the usual one is in use."""
        try:
            self.start(ListenAddress(host, USUAL_PORT))
        except KibitzError:
            self.start(ListenAddress(host, 0))

    def _home_address(self) -> str:
        if found := self.addresses():
            return found[0]
        raise KibitzError(_("this device is on no home network: join the Wi-Fi, and try again"))

    def stop(self) -> None:
        with self._switching:
            running, self._running = self._running, None
            if running:
                running.unsubscribe()
                running.listener.call(running.hub.close)
                running.listener.close()

    def close(self) -> None:
        """Stops for good, so that a `start` which is already on its way does nothing."""
        self._closed = True
        self.stop()

    def devices(self) -> list[tuple[JoinedDevice, bool]]:
        """Each joined device, and whether it is connected now."""
        running = self._running
        return [(one, running.hub.connected(one)) for one in running.hub.devices.joined] if running else []

    @property
    def has_camera(self) -> bool:
        return any(here and device.role is Role.CAMERA for device, here in self.devices())

    def remove(self, device: JoinedDevice) -> None:
        """Ends its access at once. The code changes too, or it could join again."""
        if running := self._running:
            try:
                running.hub.devices.remove(device, new_code=True)
            finally:
                running.listener.call(running.hub.wake)

    def open_camera(self) -> PhoneSource:
        """The frames of whichever device has joined as the camera. Raises `VisionError` while off."""
        if self._running is None:
            raise VisionError(_("sharing is off: choose “Add a phone or tablet” to bring the phone back"))
        self._source = PhoneSource()
        return self._source
