"""The table as it usually looks, and how a picture differs from that."""

from collections import deque

import cv2
import numpy as np

from kibitz_vision.pixels import Image

_SAMPLES, _SAMPLE_EVERY = 5, 0.7
_WELL_LIT, _DIMMEST = 160, 0.5
"""The grey level of a card's white in good light, and the share of that below which noise grows no less."""


class Background:
    """The median of the last few seconds. It forgets a knock or a lamp in about two."""

    def __init__(self, picture: Image, time: float) -> None:
        self.picture, self.brightness = picture, 1.0
        self._samples = deque([picture] * _SAMPLES, maxlen=_SAMPLES)
        self._sampled_at = time

    def learn(self, picture: Image, time: float, hands: Image) -> None:
        """Nothing is learnt inside the mask `hands`."""
        if time - self._sampled_at >= _SAMPLE_EVERY:
            self._sampled_at = time
            self._samples.append(cv2.copyTo(relit(self.picture, picture), hands, picture.copy()))
            a, b, c, d, e = self._samples
            low, high = cv2.max(cv2.min(a, b), cv2.min(c, d)), cv2.min(cv2.max(a, b), cv2.max(c, d))
            self.picture = cv2.max(cv2.min(low, high), cv2.min(cv2.max(low, high), e))
            white = np.percentile(self.picture[::3, ::3, 1], 99.5)
            self.brightness = float(np.clip(white / _WELL_LIT, _DIMMEST, 1))


def relit(old: Image, new: Image) -> Image:
    """The old picture, at the exposure and white balance that most of the new one has."""
    step = max(1, len(old) // 16)
    ratios = (new[::step, ::step] + np.float32(4)) / (old[::step, ::step] + np.float32(4))
    ordered = np.sort(ratios.reshape(-1, 3), axis=0)
    return cv2.transform(old, np.diag(ordered[len(ordered) // 2]))


def patched(old: Image, new: Image, area: Image) -> Image:
    """Returns the old picture with an area from the new one, and all of it at the new one's exposure."""
    return cv2.copyTo(new, area, relit(old, new))


def difference(old: Image, new: Image) -> Image:
    """For each pixel, the largest difference in any colour, once the exposures are matched."""
    blue, green, red = cv2.split(cv2.absdiff(relit(old, new), new))
    return cv2.max(cv2.max(blue, green), red)


def likeness(old: Image, new: Image, inside: Image) -> float:
    """Returns the correlation of two pictures' patterns inside a mask, which no change of light alters."""
    before, after = (picture[inside > 0].astype(np.float32) for picture in (old, new))
    if not len(before):
        return 1.0
    before, after = before - before.mean(axis=0), after - after.mean(axis=0)
    return float((before * after).sum() / np.sqrt((before * before).sum() * (after * after).sum() + 1))


def with_difference(picture: Image, background: Image) -> Image:
    """The hand detector's input: blue, green and red at a standard brightness, and the difference."""
    gain = min(3.0, max(1.0, 100 / max(1.0, sum(cv2.mean(picture)) / 3)))
    changed = cv2.convertScaleAbs(difference(background, picture), alpha=2.5 * gain)
    return cv2.merge([*cv2.split(cv2.convertScaleAbs(picture, alpha=gain)), changed])
