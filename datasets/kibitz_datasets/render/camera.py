"""What light and a cheap camera do to a scene."""

import cv2
import numpy as np

from kibitz_datasets.render.chance import Rng, spread
from kibitz_vision.pixels import Image


def _field(rng: Rng, image: Image, low: float, high: float, cells: int, power: float = 1.0) -> Image:
    coarse = (low + (high - low) * rng.random((cells, cells)) ** power) * 255
    field = cv2.resize(coarse.astype(np.uint8), image.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    return cv2.cvtColor(field, cv2.COLOR_GRAY2BGR)


def light(image: Image, rng: Rng) -> Image:
    """Uneven light, a hard shadow, glare."""
    image = cv2.multiply(image, _field(rng, image, rng.uniform(0.55, 1), 1, 3), scale=1 / 255)
    if rng.random() < 0.2:
        shade = np.full((64, 64, 3), 255, np.uint8)
        cv2.fillPoly(shade, [rng.integers(-25, 90, (4, 2), np.int32)], (rng.uniform(120, 215),) * 3)
        edge = cv2.resize(cv2.blur(shade, (3, 3)), image.shape[1::-1])
        image = cv2.multiply(image, edge, scale=1 / 255)
    if rng.random() < 0.35:
        glare = _field(rng, image, 0, rng.uniform(0.2, 0.85), int(rng.integers(3, 9)), rng.uniform(1, 6))
        image = cv2.add(image, cv2.multiply(cv2.bitwise_not(image), glare, scale=1 / 255))
    return image


def develop(image: Image, rng: Rng, strength: float = 1.0) -> Image:
    """Exposure, colour cast, contrast and saturation. Cheap enough to redo for every view."""
    warmth, tint = rng.normal(0, 0.11 * strength), rng.normal(0, 0.03 * strength)
    gains = np.exp([-warmth, tint, warmth]) * np.exp(rng.triangular(-0.85, 0.2, 0.55) * strength)
    haze = rng.uniform(-0.08, 0.35) * rng.random() * strength
    curve = np.clip(np.linspace(0, 1, 256)[:, None] * gains, 0, 1) ** np.exp(rng.normal(0, 0.22 * strength))
    table = np.clip((curve * (1 - haze) + haze * min(1, gains.mean())) * 255, 0, 255).astype(np.uint8)
    saturation = 1 + rng.uniform(-0.38, 0.25) * strength
    mix = saturation * np.eye(3) + (1 - saturation) * np.array([[0.15, 0.55, 0.3]])
    return cv2.LUT(cv2.transform(image, mix), table.reshape(256, 1, 3))


def capture(image: Image, rng: Rng, blur: float) -> Image:
    """Soft focus or shake of up to about `blur` pixels, sharpening, noise and compression."""
    if rng.random() < 0.25:  # white blooms into its neighbours, or ink spreads
        spread_out = (cv2.dilate if rng.random() < 0.65 else cv2.erode)(image, np.ones((3, 3), np.uint8))
        share = min(0.8, blur * rng.uniform(0.1, 0.45))
        image = cv2.addWeighted(image, 1 - share, spread_out, share, 0)
    kind = rng.random()
    if kind < 0.55:
        image = cv2.GaussianBlur(image, (0, 0), max(0.3, blur * rng.random() ** 1.5))
    elif kind < 0.67:
        streak = np.zeros((9, 9), np.float32)
        x, y = np.clip(rng.normal(0, blur, 2), -4, 4).astype(int).tolist()
        cv2.line(streak, (4 - x, 4 - y), (4 + x, 4 + y), (1,))
        image = cv2.filter2D(image, -1, streak / streak.sum())
    if rng.random() < 0.2:
        amount = rng.uniform(0.3, 1.2)
        image = cv2.addWeighted(image, 1 + amount, cv2.blur(image, (5, 5)), -amount, 0)
    if rng.random() < 0.5:
        noise = np.frombuffer(rng.bytes(image.size), np.uint8).reshape(image.shape)
        level = spread(rng, 0.015, 0.12)
        image = cv2.addWeighted(image, 1, noise, level, -128 * level)
    if rng.random() < 0.5:
        _, jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(30, 92))])
        image = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return image


def video(image: Image, rng: Rng) -> Image:
    """A tablet's film of a table under a lamp: warm, at times washed out, its colour smeared by the codec."""
    warmth, exposure = rng.uniform(0, 0.3), rng.uniform(0.75, 1.25)
    image = cv2.transform(image, np.diag(np.exp([-warmth * 1.3, -warmth * 0.4, 0]) * exposure))
    luma, *chroma = cv2.split(cv2.cvtColor(image, cv2.COLOR_BGR2YCrCb))
    smear = int(rng.integers(1, 3)) * 2 + 1
    image = cv2.cvtColor(
        cv2.merge([luma, *(cv2.blur(c, (smear, smear)) for c in chroma)]), cv2.COLOR_YCrCb2BGR
    )
    _, jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 80))])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
