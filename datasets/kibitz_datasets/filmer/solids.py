"""A depth buffer of rounded solids and flat cards, which hide and shade one another."""

import cv2
import numpy as np

from kibitz_datasets.filmer.rig import Rig
from kibitz_datasets.render.chance import Colour, Rng
from kibitz_datasets.render.ink import flat, paste
from kibitz_vision.pixels import Floats, Image

_FAR, _NEAR = 80.0, 2.0
"""Card lengths from the lens between which things are drawn."""
NOBODY = 0
"""The part number of the background and of cards."""


class Solids:
    """Lengths are in card lengths, and points are in the rig's space."""

    def __init__(self, rig: Rig, background: Image, table: Floats) -> None:
        """`table` is the outline of the table top, which hides whatever is below it."""
        self._rig, self._focal = rig, rig.card_length * rig.distance
        self._x = np.arange(rig.size[0], dtype=np.float32)[None]
        self._y = np.arange(rig.size[1], dtype=np.float32)[:, None]
        self.colours = background.copy()
        self.parts: Image = np.zeros(rig.size[::-1], np.uint8)
        """For each pixel, the number of the part that shows there."""
        top = cv2.fillPoly(np.zeros_like(self.parts), [rig.project(table)[0].astype(np.int32)], (1,))
        level = self._plane(np.array([[0.0, 0, 0], [1, 0, 0], [0, 1, 0]]), np.s_[:, :])
        self._depth = np.where(top > 0, level, np.float32(_FAR))

    def depth_of(self, points: Floats) -> Floats:
        """Returns each point's distance ahead of the lens."""
        tilt = np.radians(self._rig.tilt)
        return np.asarray(self._rig.distance - points[:, 1:] @ (np.sin(tilt), np.cos(tilt)))

    def capsule(
        self, ends: Floats, radii: Floats | list[float], paint: Image | Colour, part: int, melt: float = 0
    ) -> None:
        """Draws a tapering capsule in a colour, or in a texture of the picture's size.

        Its surface runs smoothly into any that is within `melt` of it.
        """
        near, far = self.depth_of(ends).tolist()
        if max(near, far) <= _NEAR:
            return
        if min(near, far) < _NEAR:
            ends = ends.copy()
            ends[int(far < near)] = ends[0] + (ends[1] - ends[0]) * (_NEAR - near) / (far - near)
            near, far = max(near, _NEAR), max(far, _NEAR)
        pixels, scales = self._rig.project(ends)
        ((x0, y0), (x1, y1)), (r0, r1) = pixels.tolist(), (scales * radii).tolist()
        area = np.s_[
            max(0, int(min(y0 - r0, y1 - r1))) : max(0, int(max(y0 + r0, y1 + r1)) + 2),
            max(0, int(min(x0 - r0, x1 - r1))) : max(0, int(max(x0 + r0, x1 + r1)) + 2),
        ]
        old = self._depth[area]
        if not old.size:
            return
        x, y, run, rise = self._x[:, area[1]] - x0, self._y[area[0]] - y0, x1 - x0, y1 - y0
        length = run * run + rise * rise + 1e-3
        along = (x * (run / length) + y * (rise / length)).clip(0, 1)
        bulge = (r0 + along * (r1 - r0)) ** 2 - (x - along * run) ** 2 - (y - along * rise) ** 2
        axis = near + along * (far - near)
        depth = np.where(bulge > 0, axis * (1 - np.sqrt(np.abs(bulge)) / self._focal), np.float32(2 * _FAR))
        shows = (depth < old).view(np.uint8)
        if melt:
            depth = np.minimum(depth, old) - np.maximum(melt - np.abs(depth - old), 0) ** 2 / (4 * melt)
        np.minimum(depth, old, out=old)
        texture = paint[area] if isinstance(paint, np.ndarray) else flat(old.shape[1], len(old), paint)
        cv2.copyTo(texture, shows, self.colours[area])
        np.putmask(self.parts[area], shows.view(bool), part)

    def ball(self, centre: Floats, radius: float, paint: Image | Colour, part: int, melt: float = 0) -> None:
        self.capsule(np.array([centre, centre]), [radius, radius], paint, part, melt)

    def card(self, face: Image, corners: Floats) -> None:
        """Draws a flat picture with alpha whose corners, clockwise from top left, are at these points."""
        quad = self._rig.project(corners)[0].astype(np.float32)
        if self.depth_of(corners).min() > _NEAR and cv2.contourArea(quad) > 20:
            laid = self.colours.copy()
            alpha, x, y = paste(laid, face, quad)
            area = np.s_[y : y + alpha.shape[0], x : x + alpha.shape[1]]
            depth = self._plane(corners[:3], area)
            shows = (alpha > 127) & (depth < self._depth[area])
            np.copyto(self.colours[area], laid[area], where=shows[..., None])
            np.copyto(self._depth[area], depth, where=shows)
            np.copyto(self.parts[area], NOBODY, where=shows)

    def decal(self, picture: Image, corners: Floats, part: int) -> None:
        """Paints a picture with alpha on one part, as if it were projected from these corners."""
        laid = self.colours.copy()
        paste(laid, picture, self._rig.project(corners)[0])
        cv2.copyTo(laid, (self.parts == part).view(np.uint8), self.colours)

    def lit(self, rng: Rng) -> Image:
        """Returns the picture under a random lamp, with highlights, and with shade in the hollows."""
        depth = cv2.GaussianBlur(self._depth, (3, 3), 0.6)
        across, down = (cv2.Sobel(depth, -1, n, 1 - n, scale=self._focal / 8) / depth for n in (1, 0))
        facing = 1 / np.sqrt(1 + across * across + down * down)
        lamp = np.array([rng.normal(0, 0.7), rng.normal(-0.6, 0.5), rng.uniform(0.3, 1)])
        x, y, z = (lamp / np.linalg.norm(lamp)).tolist()
        direct = cv2.blur(((across * x + down * y + z) * facing).clip(0), (3, 3))
        ambient, reach = rng.uniform(0.3, 0.8), 2 * int(self._rig.card_length * 0.15) + 3
        hollow = (self._depth - cv2.blur(self._depth, (reach, reach))).clip(0, 0.15) * rng.uniform(0.5, 3.5)
        light = (ambient + (1.2 - ambient) * direct) * (1 - hollow)
        # Skin scatters red light furthest, so that its shaded side is the redder.
        scatter = rng.uniform(0, 0.25)
        gains = cv2.merge([light, light, light + scatter * (1 - light).clip(0)])
        shine = cv2.convertScaleAbs(cv2.pow(direct, 12), alpha=rng.uniform(0, 45))
        solids = cv2.add(cv2.multiply(self.colours, gains, dtype=cv2.CV_8U), cv2.merge([shine] * 3))
        return cv2.copyTo(solids, self.parts, self.colours.copy())

    def _plane(self, points: Floats, area: tuple[slice, slice]) -> Floats:
        """Returns the depth, at each pixel of an area, of the plane through three points."""
        pixels, scales = self._rig.project(points)
        a, b, c = np.linalg.lstsq(np.column_stack([pixels, np.ones(3)]), scales / self._focal)[0].tolist()
        return np.asarray(1 / np.maximum(a * self._x[:, area[1]] + b * self._y[area[0]] + c, 1 / _FAR))
