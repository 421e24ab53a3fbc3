"""The demo with nobody at the screen: it closes by itself, and no fault is passed over."""

from kivy.app import App
from kivy.clock import Clock

from kibitz.errors import KibitzError
from kibitz.presenter.pages.open_game import begin_demo
from kibitz.ui.app import KibitzApp
from kibitz.ui.platform import this_platform
from kibitz.ui.shell import Shell
from kibitz.ui.window import AppWindow
from kibitz.web.address import ListenAddress
from kibitz_vision.observations import CameraState

LINGER = 1.0
"""Seconds that the last screen stays."""


def winner_of_demo(shell: Shell) -> str | None:
    """Who won the demo's round.

    None while the film is running. Raises `KibitzError` if it has stopped with no score.
    """
    status = shell.snapshot.camera if shell.game else None
    if status is None or status.state not in (CameraState.ENDED, CameraState.FAILED, CameraState.LOST):
        return None
    if status.state is not CameraState.ENDED:
        raise KibitzError(status.reason)
    winner: str | None = shell.snapshot.state.round_winner
    if winner is None or not shell.snapshot.outcome.rounds:
        raise KibitzError("the film ended, and no round was seen to be won and scored")
    return winner


class StrictShell(AppWindow):
    def complain(self, error: BaseException) -> None:
        raise error

    def go_home(self) -> None:
        App.get_running_app().stop()


class UnattendedDemo(KibitzApp):
    def __init__(self, share: ListenAddress | None = None) -> None:
        super().__init__(True, share)
        self.winner: str | None = None

    def build(self) -> Shell:
        shell = StrictShell(this_platform(), None)
        begin_demo(shell)
        Clock.schedule_interval(self._check, 0.25)
        return shell

    def _check(self, _elapsed: float) -> bool:
        self.winner = winner_of_demo(self.root)
        if self.winner:
            Clock.schedule_once(lambda _elapsed: self.stop(), LINGER)
        return not self.winner
