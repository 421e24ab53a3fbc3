"""Draws a timeline's frames. What lies still is drawn once and reused."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from kibitz_datasets.filmer.rig import Rig
from kibitz_datasets.filmer.timeline import Arm, Carried, Laid, Layout, Timeline, Track
from kibitz_datasets.render.arms import ARM_LENGTH, arm_quad, draw_arm
from kibitz_datasets.render.chance import Rng, any_colour
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.ink import box, paste
from kibitz_datasets.render.printings import invent_printing
from kibitz_datasets.render.tables import table_top
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.geometry import ASPECT, project
from kibitz_vision.sources import Frame

SHUTTER = 1 / 80
LONGER = 1.5
"""The renderer's arms are stretched by this, so that none ends inside the picture."""


class Projector:
    def __init__(self, rig: Rig, rng: Rng, faces: dict[str, Image] | None = None) -> None:
        """`faces` stand in for the renderer's own, by name."""
        self._rig, self._rng, self._view = rig, rng, rig.view()
        self._printing = invent_printing(rng, rig.printing)
        self._faces = dict(faces or {})
        self._face_seed = int(rng.integers(1 << 31))
        self._arms = [(_lengthened(draw_arm(rng)), rng.uniform(0.9, 1.3)) for _ in rig.seats]
        self._table = table_top(rng, *rig.size, rig.surface)
        self._pile: tuple[tuple[Laid, ...], Image] = (), self._table
        self._still: tuple[Layout, Image] = Layout(), self._table
        shape = rig.size[1] + 32, rig.size[0] + 32, 3
        self._noise = np.clip(rng.normal(128, rig.noise, shape), 0, 255).astype(np.uint8)

    def frames(self, timeline: Timeline) -> Iterator[Frame]:
        rng, (width, height) = self._rng, self._rig.size
        lights = [self._light(1.0)] + [
            self._light(0.62 if n % 2 == 0 else 1.0) for n in range(len(timeline.lamps))
        ]
        knocks = [rng.normal(0, 1, 3) * (1.2, 0.02 * width, 0.02 * width) for _ in timeline.bumps]
        starts, ends = (np.array([_track(mover).times[end] for mover in timeline.movers]) for end in (0, -1))
        shot: tuple[object, Image] = None, self._table
        for number in range(int(timeline.seconds * self._rig.fps)):
            time = number / self._rig.fps
            movers = [timeline.movers[n] for n in np.flatnonzero((starts <= time) & (time < ends))]
            lamp = sum(min(1.0, max(0.0, (time - on) / 0.25)) for on in timeline.lamps)
            knock = sum(
                (by * _settling(time - at) for at, by in zip(timeline.bumps, knocks, strict=True)),
                np.zeros(3),
            )
            layout = timeline.layout_at(time)
            look = layout, lamp, tuple(knock), time if movers else None
            if look != shot[0]:
                image = self._at_rest(layout).copy()
                for mover in movers:
                    self._draw_mover(image, mover, time)
                light = cv2.addWeighted(lights[int(lamp)], 1 - lamp % 1, lights[math.ceil(lamp)], lamp % 1, 0)
                image = cv2.GaussianBlur(cv2.multiply(image, light, scale=1 / 255), (3, 3), 0.6)
                if knock.any():
                    move: Floats = cv2.getRotationMatrix2D((width / 2, height / 2), knock[0], 1)
                    move[:, 2] += knock[1:]
                    image = cv2.warpAffine(image, move, (width, height), borderMode=cv2.BORDER_REFLECT)
                shot = look, image
            gain = 0.03 if any(start <= time < end for start, end in timeline.blackouts) else 1
            x, y = rng.integers(32, size=2)
            yield Frame(
                cv2.addWeighted(shot[1], gain, self._noise[y : y + height, x : x + width], 1, -128), time
            )

    def _light(self, level: float) -> Image:
        rng = self._rng
        warmth = rng.normal(0, 0.06)
        coarse = rng.uniform(0.78, 1, (2, 3, 1)) * np.minimum(1, np.exp([-warmth, 0, warmth])) * level * 255
        return cv2.resize(coarse.astype(np.uint8), self._rig.size, interpolation=cv2.INTER_LINEAR)

    def _at_rest(self, layout: Layout) -> Image:
        if layout != self._still[0]:
            drawn, image = self._pile
            if layout.discards[: len(drawn)] != drawn:
                drawn, image = (), self._table
            image = image.copy()
            for card in layout.discards[len(drawn) : -1]:
                self._draw_card(image, card)
            self._pile = layout.discards[:-1], image.copy()  # the top card may yet slide or be taken back
            for card in (
                *layout.discards[max(len(drawn), len(layout.discards) - 1) :],
                *layout.draws,
                *layout.others,
            ):
                self._draw_card(image, card)
            self._still = layout, image
        return self._still[1]

    def _draw_card(self, image: Image, card: Laid, blur: float = 0.0) -> None:
        corners = box((card.x, card.y), 1 if card.face == "mug" else ASPECT, 1, card.turn)
        paste(image, _blurred(self._face(card.face), blur * 250), project(corners, self._view), 0.2)

    def _draw_mover(self, image: Image, mover: Arm | Carried, time: float) -> None:
        track = _track(mover)
        now = track.at(time)
        blur = math.dist(now[:2], track.at(time - SHUTTER)[:2])
        if isinstance(mover, Carried):
            self._draw_card(image, Laid(mover.face, *now), blur)
            return
        sprite, size = self._arms[mover.player]
        along = now - mover.shoulder
        corners = arm_quad((now[0], now[1]), math.atan2(along[0], -along[1]), size)
        corners[[3, 2]] = corners[[0, 1]] + (corners[[3, 2]] - corners[[0, 1]]) * LONGER
        paste(image, _blurred(sprite, blur * 110), project(corners, self._view), 0.25)

    def _face(self, name: str) -> Image:
        if name not in self._faces:
            rng = np.random.default_rng([self._face_seed, *name.encode()])
            self._faces[name] = _mug(rng) if name == "mug" else draw_face(name, self._printing, rng)
        return self._faces[name]


def _track(mover: Arm | Carried) -> Track:
    return mover.fingertip if isinstance(mover, Arm) else mover.pose


def _settling(seconds: float) -> float:
    """How much of a knock the camera has taken up: it overshoots, and swings back."""
    return (
        0.0 if seconds < 0 else 1.0 if seconds > 0.6 else 1 - math.exp(-7 * seconds) * math.cos(14 * seconds)
    )


def _blurred(sprite: Image, pixels: float) -> Image:
    return cv2.blur(sprite, (1 + int(pixels / 3), int(pixels))) if pixels >= 2 else sprite


def _lengthened(arm: Image) -> Image:
    wrist = ARM_LENGTH * 2 // 3
    forearm = cv2.resize(arm[wrist:], (arm.shape[1], int(ARM_LENGTH * LONGER) - wrist))
    return np.vstack([arm[:wrist], forearm])


def _mug(rng: Rng) -> Image:
    mug: Floats = np.zeros((128, 128, 4), np.uint8)
    for radius, colour in ((56, any_colour(rng)), (48, (235, 235, 235)), (42, (30, 50, 80))):
        cv2.circle(mug, (64, 64), radius, (*colour, 255), -1, cv2.LINE_AA)
    return mug
