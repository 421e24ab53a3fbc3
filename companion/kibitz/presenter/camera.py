"""How the game is being followed, in words."""

from typing import Any

from kibitz.i18n import N_, _
from kibitz.presenter.values import Mood
from kibitz.session.snapshot import Snapshot
from kibitz.storage.records import Mode
from kibitz_vision.observations import CameraState

MODES = {Mode.CAMERA: N_("Camera"), Mode.TAPS: N_("No camera"), Mode.SCORES: N_("Scores only")}
TROUBLES = {
    CameraState.COVERED: N_("Camera covered"),
    CameraState.FROZEN: N_("Camera frozen"),
    CameraState.LOST: N_("Camera lost"),
    CameraState.FAILED: N_("Camera stopped"),
    CameraState.ENDED: N_("Film ended"),
}


def trouble(snapshot: Snapshot[Any]) -> str:
    """What keeps the camera from following the game; empty if nothing does."""
    camera = snapshot.camera
    return _(TROUBLES[camera.state]) if camera and camera.state in TROUBLES else ""


def by_camera(snapshot: Snapshot[Any]) -> bool:
    return snapshot.settings.mode is Mode.CAMERA and not trouble(snapshot)


def camera_badge(snapshot: Snapshot[Any]) -> tuple[str, str, Mood]:
    """The words, icon and mood of the badge that says how the game is followed."""
    if snapshot.settings.mode is not Mode.CAMERA:
        return _(MODES[snapshot.settings.mode]), "no-camera", Mood.PLAIN
    if problem := trouble(snapshot):
        return problem, "no-camera", Mood.ALERT if snapshot.kept else Mood.PLAIN
    if snapshot.camera is None:
        return _("Starting…"), "camera", Mood.NOTICE
    return (_("Watching"), "eye", Mood.GOOD) if snapshot.watching else (_("Resting"), "camera", Mood.PLAIN)
