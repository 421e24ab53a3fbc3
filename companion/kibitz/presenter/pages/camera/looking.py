"""A sheet that borrows the camera and reads it, again and again, until it closes."""

from concurrent.futures import Future

from kibitz.i18n import _
from kibitz.presenter.format import sentence
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.session.camera import Scan
from kibitz_vision.observations import CameraState

BETWEEN_LOOKS = 0.25


class Looking(Page):
    def __init__(self, nav: Navigator, source: str) -> None:
        super().__init__(nav)
        self.source = source
        self._looking = False

    def seen(self, look: Scan) -> None:
        raise NotImplementedError

    def blind(self, why: str) -> None:
        """Called with the reason when there is no picture to read."""
        raise NotImplementedError

    def look(self) -> "Future[Scan | None]":
        return self.nav.session.camera.scan()

    def wants_look(self) -> bool:
        """Whether to read another picture. False keeps the camera borrowed, and spares the models."""
        return True

    def opened(self) -> None:
        self.use(self.source)

    def use(self, source: str) -> None:
        self.source = source
        self.nav.when(self.nav.host.borrow_camera(self, source), self._begin)

    def closed(self) -> None:
        self.nav.host.borrow_camera(self, "")

    def _begin(self, _nothing: None) -> None:
        if self.source and not self._looking:
            self._looking = True
            self._look()

    def _look(self) -> None:
        if self.is_open and self.wants_look():
            self.nav.when(self.look(), self._took, self._failed)
        elif self.is_open:
            self.nav.after(BETWEEN_LOOKS, self._look)

    def _took(self, look: Scan | None) -> None:
        if not self.is_open:
            return
        status = self.nav.session.camera.status
        if status and status.state in (CameraState.LOST, CameraState.FAILED, CameraState.FROZEN):
            self.blind(sentence(status.reason))
        elif look is None:
            self.blind(_("Waiting for the camera…"))
        else:
            self.seen(look)
        self.nav.after(BETWEEN_LOOKS, self._look)

    def _failed(self, error: BaseException) -> None:
        if self.is_open:
            self.blind(sentence(error))
            self.nav.after(BETWEEN_LOOKS, self._look)


def size_of(look: Scan) -> tuple[int, int]:
    """Returns the width and height of a look's picture."""
    return look[0].shape[1], look[0].shape[0]
