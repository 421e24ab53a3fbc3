"""A sheet that borrows the camera and reads it, again and again, until it closes."""

from concurrent.futures import Future
from typing import Any

from kivy.clock import Clock

from kibitz.i18n import _
from kibitz.presenter.format import sentence
from kibitz.session.camera import Scan
from kibitz.ui.pages import Sheet
from kibitz.ui.shell import Shell
from kibitz_vision.observations import CameraState

BETWEEN_LOOKS = 0.25


class Looking(Sheet):
    def __init__(self, shell: Shell, source: str) -> None:
        super().__init__(shell)
        self.source = source
        self._again = Clock.create_trigger(self._look, BETWEEN_LOOKS)
        self._open = False

    def seen(self, look: Scan) -> None:
        raise NotImplementedError

    def blind(self, why: str) -> None:
        """Called with the reason when there is no picture to read."""
        raise NotImplementedError

    def look(self) -> "Future[Scan | None]":
        return self.shell.session.camera.scan()

    def wants_look(self) -> bool:
        """Whether to read another picture. False keeps the camera borrowed, and spares the models."""
        return True

    def opened(self) -> None:
        self._open = True
        self.use(self.source)

    def use(self, source: str) -> None:
        self.source = source
        self.shell.when(self.shell.session.borrow_camera(source), self._look)

    def closed(self) -> None:
        self._open = False
        self._again.cancel()
        self.shell.session.borrow_camera("")

    def _look(self, _cause: Any = None) -> None:
        if self._open and self.source and self.wants_look():
            self.shell.when(self.look(), self._took, self._failed)
        elif self._open and self.source:
            self._again()

    def _took(self, look: Scan | None) -> None:
        if not self._open:
            return
        status = self.shell.session.camera.status
        if status and status.state in (CameraState.LOST, CameraState.FAILED, CameraState.FROZEN):
            self.blind(sentence(status.reason))
        elif look is None:
            self.blind(_("Waiting for the camera…"))
        else:
            self.seen(look)
        self._again()

    def _failed(self, error: BaseException) -> None:
        if self._open:
            self.blind(sentence(error))
            self._again()
