"""Labelled views for the hand detector from moments of filmed rounds."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from kibitz.rules.events import Rule
from kibitz_datasets.filmer import LIVELY, Rig, film_round, invent_rig
from kibitz_datasets.filmer.bodies import ELBOW, FINGERS, THUMB, WRIST, unit
from kibitz_datasets.filmer.optics import Optics
from kibitz_datasets.filmer.projector import Projector, Shot
from kibitz_datasets.filmer.timeline import Carried
from kibitz_datasets.render.camera import develop
from kibitz_datasets.render.chance import Rng, spread, weighted
from kibitz_datasets.render.decoys import add_decoy
from kibitz_datasets.render.tables import SURFACES
from kibitz_datasets.training.hands.samples import NO_KEYPOINTS, Label, LabelledView, labelled, letterbox
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.tracking.detector import BACK, FACE, HAND, INPUT

PER_TABLE = 12
_OVERSAMPLING = 1.5
_MANNERS = replace(
    LIVELY, pause=(0.2, 0.6), thinking=0, hidden=0, bump=0, hover=0.15, helping=0.4, dealing=0.3
)
_SHAPES = {(256, 192): 0.55, (256, 144): 0.25, (144, 192): 0.1, (108, 192): 0.1}
"""How much of the detector's input a camera's picture fills, either way up."""
_AIRBORNE = 0.08
"""Card lengths above the table from which a card counts as carried."""


def round_views(rng: Rng) -> Iterator[LabelledView]:
    """Yields moments of one round at one table."""
    players, seed = int(rng.integers(2, 6)), int(rng.integers(1 << 31))
    rig = _rig(rng, players)
    timeline = film_round(seed, "classic", players, [Rule("hand-size", 4)], _MANNERS, rig).timeline
    projector, optics = Projector(rig, rng), Optics(rig, timeline, rng)

    def exposed(scene: Image, time: float) -> Image:
        picture = cv2.resize(optics.expose(scene, time), None, fx=1 / _OVERSAMPLING, fy=1 / _OVERSAMPLING)
        picture = develop(picture, np.random.default_rng([seed, shot // 2]), 0.7)
        return letterbox(picture.shape[1::-1]).warp(picture, INPUT)

    start = rng.uniform(-4, max(0.0, min(40, timeline.seconds - 14)))
    times = rng.uniform(max(0, start), start + 14, PER_TABLE)
    carried = [m for m in timeline.movers if isinstance(m, Carried) and start < m.track.times[0] < start + 14]
    backs = [mover for mover in carried if mover.face == "back"][-3:]
    faces = [mover for mover in carried if mover.face != "back"][:3]
    for n, mover in enumerate(2 * backs + faces):  # a card is in the air only briefly, and matters most then
        first, last = mover.track.times[0], mover.track.times[-1]
        times[n] = (
            rng.uniform(first - 0.05, last - 0.1) if n < 2 * len(backs) else rng.uniform(first + 0.2, last)
        )
    times.sort()
    previous = still = None
    for shot, time in enumerate(times.tolist()):
        if shot % 4 == 0:
            still = projector.shoot(timeline, time, []).image
        movers = [mover for mover in timeline.movers if mover.track.times[0] <= time < mover.track.times[-1]]
        now = projector.shoot(timeline, time, movers)
        if rng.random() < 0.3:
            now.image = _with_clutter(now, rig, rng)
        # A real background is at times stale, with an arm in it, and at times has learnt a resting hand.
        usual = {"still": still, "stale": previous, "learnt": now.image}[
            weighted(rng, {"still": 0.72, "stale": 0.16, "learnt": 0.12})
        ]
        background = exposed(now.image if usual is None else usual, time - rng.uniform(0, 2))
        yield LabelledView(exposed(now.image, time), background, list(_labels(now, rig)))
        previous = now.image


def _with_clutter(shot: Shot, rig: Rig, rng: Rng) -> Image:
    """The picture with things that have just appeared in it, since not all that changes is a hand."""
    image = shot.image.copy()
    for _ in range(rng.integers(1, 6)):
        add_decoy(image, rng, rig.card_length)
    for points in (*(joints[WRIST:] for joints in shot.arms), *(corners for _, corners in shot.carried)):
        outline = cv2.convexHull(rig.project(points)[0].astype(np.int32))
        keep = cv2.fillConvexPoly(np.zeros(image.shape[:2], np.uint8), outline, (255,))
        cv2.copyTo(shot.image, cv2.dilate(keep, np.ones((9, 9), np.uint8)), image)
    return image


def _rig(rng: Rng, players: int) -> Rig:
    rig = invent_rig(rng, players)
    close, (width, height) = rng.random() < 0.2, weighted(rng, _SHAPES)
    return replace(
        rig,
        size=(int(width * _OVERSAMPLING), int(height * _OVERSAMPLING)),
        card_length=(spread(rng, 40, 95) if close else spread(rng, 24, 44) * (width / 256) ** 0.5)
        * _OVERSAMPLING,
        roll=rng.uniform(0, 360) if close or rng.random() < 0.15 else rig.roll,
        surface=weighted(rng, SURFACES) if rng.random() < 0.45 else rig.surface,
        printing=weighted(rng, {"ring": 2, "oval": 2, "themed": 1}),
        shadows=rng.uniform(0.1, 0.7),
        hunting=rig.hunting * 0.6,
        wobble=rig.wobble * 0.7,
        distortion=0,
        quality=0,
    )


def arm_keypoints(joints: Floats) -> Floats:
    """Returns an arm's fingertips, its wrist and a point on its forearm, in space."""
    pinch = 0.25 * joints[THUMB + 3] + 0.75 * joints[FINGERS + 3]
    return np.array([pinch, joints[WRIST], joints[WRIST] + unit(joints[ELBOW] - joints[WRIST])])


def _labels(shot: Shot, rig: Rig) -> Iterator[Label]:
    fit = letterbox(rig.size)
    view = fit([(0, 0), rig.size])
    for joints in shot.arms:
        pixels, scales = rig.project(joints[WRIST:])
        rims = np.vstack([pixels + 0.13 * scales[:, None], pixels - 0.13 * scales[:, None]])
        yield from labelled(HAND, fit(rims), fit(rig.project(arm_keypoints(joints))[0]), view)
    for back, corners in shot.carried:
        pixels = rig.project(corners)[0].astype(np.float32)
        if corners[:, 2].mean() > _AIRBORNE and cv2.contourArea(pixels) > 0.12 * rig.card_length**2:
            yield from labelled(BACK if back else FACE, fit(pixels), NO_KEYPOINTS, view)
