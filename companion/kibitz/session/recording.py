"""Films a round when the players ask, and keeps it in the data folder as `kibitz record --whole` would."""

import shutil
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from pathlib import Path

from kibitz import files
from kibitz.errors import KibitzError
from kibitz.follow.fixture import DECK, FILM, LOG
from kibitz.home import data_folder
from kibitz.i18n import _
from kibitz.rules import events as ev
from kibitz.rules.log import write_log
from kibitz.rules.uno import Phase, State
from kibitz.session.game import Replay
from kibitz.session.session import Session
from kibitz.storage.own_files import RECORDING_NAME, RECORDINGS, recordings_in

INTERVAL = 1 / 15
"""Seconds between looks for a new frame."""
LARGEST = 2 << 30
"""Bytes of film at which it stops by itself."""
LEAST_FREE = 300 << 20
"""Bytes that it leaves on the disk, so that the game can still be saved."""


def recordings() -> list[Path]:
    """The folders of the finished recordings, newest first."""
    return recordings_in(data_folder())


def round_log(replay: Replay[State], number: int) -> str:
    """One round as a game of its own, with the deck, the rules and the players that it was dealt with."""
    moves = [move for move in replay.moves if move.after.round_number == number]
    dealt = moves[0].after if moves else replay.state
    opening: list[ev.Event] = [
        *(ev.Rule(*rule) for rule in dealt.standing_rules.differences(dealt.edition.rules).items()),
        *(ev.HandSize(*size) for size in dealt.hand_sizes if size[0] in dealt.players),
        *dealt.announced,
        ev.Deal(dealt.dealer),
    ]
    start = write_log(dealt.edition, dealt.players, opening, embed=True)
    return start + "".join(f"{move.entry.logged()}\n" for move in moves[1:])


class RoundRecording:
    """A film of one round, as it is being made.

    Films on a thread of its own, and only while the table is watched: never in a pause or a scan.

    `full` is called on that thread if the film can grow no more. Call `stop` then, as at any other end.
    """

    def __init__(self, session: Session, state: State, full: Callable[[], object]) -> None:
        self.round = state.round_number + (state.phase in (Phase.WAITING, Phase.SCORED))
        self._camera, self._taught = session.camera, session.taught_deck()
        self._folder = data_folder() / RECORDINGS / datetime.now().strftime(RECORDING_NAME)
        self._stopped = threading.Event()
        self._thread = ThreadPoolExecutor(1, "recording")
        self._filming = self._thread.submit(self._film)
        self._filming.add_done_callback(lambda _done: self._stopped.is_set() or full())

    def is_over(self, state: State) -> bool:
        """Whether the round has been scored, or left behind."""
        scored = state.round_number == self.round and state.phase is Phase.SCORED
        return scored or state.phase is Phase.OVER or state.round_number > self.round

    def stop(self, replay: Replay[State]) -> "Future[Path]":
        """Gives the recording's folder once all of it is written."""
        self._stopped.set()
        saving = self._thread.submit(self._save, replay)
        self._thread.shutdown(wait=False)
        return saving

    def _film(self) -> None:
        from kibitz_vision.sources import FilmWriter

        camera, last = self._camera, None
        with (
            files.drafted(self._folder / FILM, replace=False, make_folder=True) as draft,
            closing(FilmWriter(draft, whole=True)) as film,
        ):
            while draft.stat().st_size < LARGEST and shutil.disk_usage(draft).free > LEAST_FREE:
                frame = camera.frame
                # Another camera's clock may be behind this one's, and a film cannot run backwards.
                if frame and camera.watching and (last is None or frame.time > last):
                    film.add(frame)
                    last = frame.time
                if self._stopped.wait(INTERVAL):
                    break
            if last is None:
                raise KibitzError(_("nothing was recorded: there was no picture, or no room for it"))

    def _save(self, replay: Replay[State]) -> Path:
        from kibitz_vision.decks.deck import save_deck

        self._filming.result()
        files.write_new(self._folder / LOG, round_log(replay, self.round).encode())
        if (deck := self._taught.result()).pictures:
            with files.drafted(self._folder / DECK) as draft:
                save_deck(deck, draft)
        return self._folder
