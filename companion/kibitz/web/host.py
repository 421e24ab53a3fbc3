"""A host that browsers can join. The app and `kibitz serve` both run one."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kibitz.presenter.host import PHONE, Host, HostDevice
from kibitz.session.camera import load_recogniser
from kibitz.web.look import PageLook
from kibitz.web.sharing import Sharing

if TYPE_CHECKING:
    from kibitz_vision.sources import Source


class SharingHost(Host):
    def __init__(
        self,
        device: HostDevice,
        path: Path | None,
        look: PageLook,
        recogniser: Callable[[], Any] = load_recogniser,
    ) -> None:
        super().__init__(device, path, recogniser)
        self.sharing = Sharing(self, look)

    def open_camera(self, source: str) -> "Source":
        return self.sharing.open_camera() if source == PHONE else super().open_camera(source)

    @property
    def has_phone(self) -> bool:
        return self.sharing.has_camera

    def use_store(self, path: Path | None) -> None:
        self.sharing.stop()
        super().use_store(path)

    def close(self) -> None:
        self.sharing.close()
        super().close()
