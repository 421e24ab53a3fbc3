"""What the app would say aloud about a match that has no screen, from the app's own presenter."""

import json
from dataclasses import dataclass, replace
from typing import Any

from kibitz.journal import Edit
from kibitz.presenter.table import STALL, announce, nudge
from kibitz.presenter.values import Announcement, Selection, Statement
from kibitz.session.match import Match
from kibitz.session.observation_log import Input
from kibitz.session.snapshot import Snapshot
from kibitz_vision.observations import CameraState, CameraStatus


@dataclass(frozen=True, slots=True)
class Said:
    time: float
    """On the frames' clock."""
    statement: Statement

    def as_json(self) -> str:
        """Returns its line for `--said`."""
        said = self.statement
        points = {"points": said.points} if said.points is not None else {}
        fields = {"time": round(self.time, 2), "kind": said.kind, "player": said.player, "sure": said.sure}
        return json.dumps({**fields, **points, "text": said.text})


class Transcript:
    """Gives a match its inputs, and keeps what is said about them."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.said: list[Said] = []
        self._camera: CameraStatus | None = None
        self._snapshot = self._now()
        self._time = 0.0
        self._nudge_at: float | None = None

    def take(self, given: Input, now: float) -> Edit:
        """Returns what the follower wrote for an input. `now` is when it came, on the frames' clock."""
        edit, self._time = self.match.take(given), now
        self._camera = given if isinstance(given, CameraStatus) else self._camera
        before, self._snapshot = self._snapshot, self._now()
        if self._camera and self._camera.state is CameraState.ENDED:
            return edit  # a live camera never says that it has ended
        self._say(announce(self._snapshot, before))
        if self._snapshot.replay.moves is not before.replay.moves:
            self._nudge_at = self._time + STALL
        elif self._nudge_at is not None and self._time >= self._nudge_at:
            self._nudge_at = None
            self._say(nudge(self._snapshot, Selection()))
        return edit

    def as_json_lines(self) -> str:
        return "".join(f"{said.as_json()}\n" for said in self.said)

    def _now(self) -> Snapshot[Any]:
        return replace(self.match.snapshot(), kept=True, camera=self._camera, watching=True)

    def _say(self, announcement: Announcement | None) -> None:
        if announcement and announcement.speech:
            statements = announcement.statements or (Statement("remark", announcement.speech),)
            self.said += [Said(self._time, statement) for statement in statements]
