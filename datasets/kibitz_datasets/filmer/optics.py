"""What the room's light and a cheap camera do to a film, frame by frame."""

import math

import cv2
import numpy as np

from kibitz_datasets.filmer.rig import Rig
from kibitz_datasets.filmer.timeline import Timeline
from kibitz_datasets.render.chance import Rng
from kibitz_vision.pixels import Floats, Image

_BANDS = 48
"""Rows in the coarse map of the light."""
_HUNT_EVERY, _HUNT_TAKES = 11.0, 0.9


class Optics:
    def __init__(self, rig: Rig, timeline: Timeline, rng: Rng) -> None:
        self._rig, self._timeline, self._rng = rig, timeline, rng
        width, height = rig.size
        self._lights = [self._light(0.62 if n % 2 else 1.0) for n in range(1 + len(timeline.lamps))]
        self._knocks = [rng.normal(0, 1, 3) * (1.2, 0.02 * width, 0.02 * width) for _ in timeline.bumps]
        self._phases = rng.uniform(0, 2 * math.pi, 4).tolist()
        tile = np.clip(rng.normal(128, rig.noise, (256, 256, 3)), 0, 255).astype(np.uint8)
        self._noise = np.tile(tile, (height // 256 + 2, width // 256 + 2, 1))
        self._lens = _barrel(rig.size, rig.distortion) if rig.distortion else None
        self._lit: tuple[bytes, Image] = b"", tile

    def expose(self, scene: Image, time: float) -> Image:
        rig, (width, height) = self._rig, self._rig.size
        image = cv2.multiply(scene, self._light_at(time), scale=self._gain(time) / 200)
        if (knock := self._knock(time)).any():
            move: Floats = cv2.getRotationMatrix2D((width / 2, height / 2), knock[0], 1)
            move[:, 2] += knock[1:]
            image = cv2.warpAffine(image, move, rig.size, borderMode=cv2.BORDER_REFLECT)
        if self._lens:
            image = cv2.remap(image, self._lens[0], self._lens[1], cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
        hunt = (time + 2 * self._phases[0]) % _HUNT_EVERY / _HUNT_TAKES
        blur = rig.hunting * math.sin(math.pi * hunt) if hunt < 1 else 0.0
        image = cv2.GaussianBlur(image, (0, 0) if blur > 0.6 else (3, 3), max(0.6, blur))
        x, y = self._rng.integers(256, size=2)
        image = cv2.addWeighted(image, 1, self._noise[y : y + height, x : x + width], 1, -128)
        if rig.quality:
            jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, rig.quality])[1]
            image = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
        return image

    def _light(self, level: float) -> Floats:
        warmth = self._rig.warmth + self._rng.normal(0, 0.04)
        coarse = self._rng.uniform(0.78, 1, (2, 3, 1)) * np.minimum(1, np.exp([-warmth, 0, warmth])) * level
        return cv2.resize(coarse, (3, _BANDS))

    def _light_at(self, time: float) -> Image:
        lamp = sum(min(1.0, max(0.0, (time - on) / 0.25)) for on in self._timeline.lamps)
        light = self._lights[int(lamp)] * (1 - lamp % 1) + self._lights[math.ceil(lamp)] * (lamp % 1)
        bands = 1 + self._rig.flicker * np.sin(np.arange(_BANDS) * 0.35 + 9 * time)
        coarse = (light * bands[:, None, None] * 200).astype(np.uint8)
        if coarse.tobytes() != self._lit[0]:
            self._lit = coarse.tobytes(), cv2.resize(coarse, self._rig.size)
        return self._lit[1]

    def _gain(self, time: float) -> float:
        if any(start <= time < end for start, end in self._timeline.blackouts):
            return 0.03
        wander = math.sin(1.1 * time + self._phases[1]) * math.sin(0.37 * time + self._phases[2])
        return self._rig.brightness * (1 + self._rig.pumping * wander)

    def _knock(self, time: float) -> Floats:
        """The camera's turn in degrees, and its shift in pixels."""
        bumps = zip(self._timeline.bumps, self._knocks, strict=True)
        shake = max(0.0, math.sin(0.8 * time + self._phases[3]) - 0.6) / 0.4 * self._rig.wobble
        knock = shake * np.array([0, math.sin(17 * time), math.cos(23 * time)])
        return np.asarray(sum((by * _settling(time - at) for at, by in bumps), knock))


def _settling(seconds: float) -> float:
    """How much of a knock the camera has taken up: it overshoots, and swings back."""
    return (
        0.0 if seconds < 0 else 1.0 if seconds > 0.6 else 1 - math.exp(-7 * seconds) * math.cos(14 * seconds)
    )


def _barrel(size: tuple[int, int], strength: float) -> tuple[Floats, Floats]:
    """The maps with which `cv2.remap` distorts a picture."""
    middle = np.array(size, np.float32) / 2
    offsets = np.dstack(np.meshgrid(np.arange(size[0]), np.arange(size[1]))).astype(np.float32) - middle
    squared = (offsets**2).sum(2, keepdims=True) / (middle @ middle)
    places = (middle + offsets * (1 + strength * (squared - 0.4))).astype(np.float32)
    return places[..., 0].copy(), places[..., 1].copy()
