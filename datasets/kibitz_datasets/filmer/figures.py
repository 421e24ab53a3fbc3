"""Draws arms, bodies and tableware as shaded sprites."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from kibitz_datasets.filmer.bodies import ELBOW, FINGERS, SHOULDER, THUMB, WRIST, Body
from kibitz_datasets.filmer.rig import Rig
from kibitz_datasets.render.art import clouds, scatter_shapes
from kibitz_datasets.render.chance import Colour, Rng, any_colour, hsv, pick, spread
from kibitz_datasets.render.ink import blend, flat
from kibitz_datasets.render.tables import table_top
from kibitz_vision.pixels import Floats, Image

_TEXTURE = 192
_DETAIL = 62.0
"""Pixels to a card's length, at most, at which a sprite is drawn. Larger ones are scaled up from that."""
_CIRCLE = np.array([(np.cos(a), np.sin(a)) for a in np.linspace(0, 2 * np.pi, 20, endpoint=False)])


@dataclass(frozen=True, eq=False)
class Sprite:
    picture: Image
    alpha: Image
    corner: tuple[int, int]
    soft: bool = False
    """Whether its edge is too blurred for a plain mask."""

    def draw(self, image: Image) -> None:
        (x, y), (height, width) = self.corner, self.alpha.shape
        area = image[y : y + height, x : x + width]
        if self.soft:
            blend(area, self.picture, self.alpha)
        else:
            cv2.copyTo(self.picture, cv2.compare(self.alpha, 127, cv2.CMP_GT), area)  # type: ignore[call-overload]


@dataclass(frozen=True, eq=False)
class Appearance:
    skin: Image
    cloth: Image
    hair: Colour
    sleeve: float
    """Where it ends: 0 at the shoulder, 1 at the elbow, 2 at the wrist."""
    girth: float
    relief: float
    """How strongly the light models it."""
    creases: int
    """The brightness of the lines between the fingers, of 128."""
    nails: Colour | None
    bracelet: Colour | None


def invent_appearance(rng: Rng) -> Appearance:
    tone = rng.uniform(0.2, 1)
    colour = hsv(rng.uniform(4, 30), max(0.12, rng.uniform(0.5, 0.8) - tone * rng.uniform(0.2, 0.45)), tone)
    skin = flat(_TEXTURE, _TEXTURE, colour)
    for cells, channels, most in ((7, 1, 0.5), (40, 1, 0.4), (9, 3, 0.1)):
        mottle = clouds(rng, _TEXTURE, _TEXTURE, cells, channels)
        depth = most * rng.random() * (0.4 + 0.6 * tone) * 0.7
        mottle = mottle if channels == 3 else cv2.cvtColor(mottle, cv2.COLOR_GRAY2BGR)
        skin = cv2.addWeighted(skin, 1, mottle, depth, -128 * depth)
    cloth = table_top(rng, _TEXTURE, _TEXTURE, pick(rng, ["plain", "plain", "pattern", "grain"]))
    if rng.random() < 0.4:
        cloth = cv2.addWeighted(cloth, 0.25, flat(_TEXTURE, _TEXTURE, any_colour(rng)), 0.75, 0)
        scatter_shapes(cloth, rng, int(rng.integers(8)), 25)
    pale = min(255, colour[0] * 1.15 + 12), min(255, colour[1] * 1.15 + 12), min(255, colour[2] * 1.15 + 12)
    return Appearance(
        skin,
        cloth,
        hsv(rng.uniform(10, 45), rng.uniform(0.2, 0.7), spread(rng, 0.05, 0.7)),
        pick(rng, [rng.uniform(0.2, 0.8), rng.uniform(0.5, 1.6), rng.uniform(1.7, 1.97)]),
        rng.uniform(0.85, 1.25),
        rng.uniform(0.15, 1.2),
        int(rng.uniform(50, 122)),
        pick(rng, (None, pale, None, any_colour(rng))),
        any_colour(rng) if rng.random() < 0.15 else None,
    )


class _Sheet:
    """The part of the picture that some rounded shapes cover, while they are drawn."""

    def __init__(self, rig: Rig, points: Floats, radius: float, margin: float = 2) -> None:
        self._rig = rig
        pixels, scales = rig.project(points)
        reach = radius * scales[:, None] + margin
        self._low = np.maximum((pixels - reach).min(0), 0).astype(int)
        self._size = np.minimum((pixels + reach).max(0), rig.size).astype(int) - self._low
        self.empty = bool(self._size.min() < 6)
        self._zoom = min(1.0, _DETAIL / rig.card_length)
        width, height = np.maximum(self._size * self._zoom, 2).astype(int).tolist()
        self.picture: Image = np.zeros((height, width, 3), np.uint8)
        self.mask: Image = np.zeros((height, width), np.uint8)
        self.shade: Image = np.full((height, width), 128, np.uint8)

    def place(self, points: Floats) -> tuple[Floats, Floats]:
        pixels, scales = self._rig.project(points)
        return (pixels - self._low) * self._zoom, scales * self._zoom

    def hull(self, points: Floats, radii: Floats | list[float]) -> Floats:
        """The outline round balls at these points."""
        pixels, scales = self.place(points)
        rims = pixels[:, None] + _CIRCLE * (scales * radii)[:, None, None]
        return np.asarray(cv2.convexHull(rims.reshape(-1, 2).round().astype(np.int32)))

    def fill(self, outlines: list[Floats], texture: Image, anchor: Floats) -> None:
        """The texture moves with the point `anchor`."""
        part = np.zeros_like(self.mask)
        for outline in outlines:
            cv2.fillConvexPoly(part, outline, (255,))
        ((x, y),), (scale,) = self.place(anchor[None])
        move = np.array([[scale / 40, 0, x], [0, scale / 40, y]])
        tiled = cv2.warpAffine(texture, move, part.shape[::-1], None, cv2.INTER_NEAREST, cv2.BORDER_REFLECT)
        cv2.copyTo(tiled, part, self.picture)
        self.mask |= part

    def sprite(self, light: Floats, relief: float, roundness: float, smear: Floats | None = None) -> Sprite:
        """`roundness` is the radius of its curves, in card lengths, and `smear` its movement in pixels."""
        wide = max(3, int(roundness * self._rig.card_length * self._zoom * 2) | 1)
        body = cv2.multiply(self.mask, self.shade, scale=1 / 128)
        height = cv2.addWeighted(cv2.blur(body, (wide, wide)), 0.65, cv2.blur(body, (5, 5)), 0.35, 0)
        kernel = np.outer([1, 2, 1], [1, 0, -1]) * light[0] + np.outer([1, 0, -1], [1, 2, 1]) * light[1]
        lit = cv2.filter2D(height, -1, kernel * relief * wide / 45, delta=128)
        lit = cv2.addWeighted(lit, 1, height, 0.3 * relief, -68 * relief)
        lit = cv2.multiply(cv2.blur(lit, (3, 3)), self.shade, scale=1 / 128)
        picture = cv2.multiply(self.picture, cv2.cvtColor(lit, cv2.COLOR_GRAY2BGR), scale=1 / 128)
        # The colour is spread past the edge, so that blurring and scaling leave no dark rim.
        cv2.copyTo(cv2.dilate(picture, np.ones((5, 5), np.uint8)), ~self.mask, picture)
        alpha = cv2.blur(self.mask, (2, 2))
        soft = smear is not None and float(np.abs(smear).max()) * self._zoom >= 2.5
        if smear is not None and soft:
            streak = streak_kernel(smear * self._zoom)
            alpha = cv2.filter2D(self.mask, -1, streak)
            picture = cv2.filter2D(cv2.bitwise_and(picture, picture, mask=self.mask), -1, streak)
            picture = cv2.divide(picture, cv2.cvtColor(alpha, cv2.COLOR_GRAY2BGR), scale=255)
        size = tuple(self._size.tolist())
        return Sprite(cv2.resize(picture, size), cv2.resize(alpha, size), tuple(self._low.tolist()), soft)


def streak_kernel(smear: Floats) -> Floats:
    """The blur of something that moved by `smear` pixels while the shutter was open."""
    x, y = np.clip(smear / 2, -12, 12).round().astype(int).tolist()
    kernel = np.zeros((2 * abs(y) + 1, 2 * abs(x) + 1), np.float32)
    cv2.line(kernel, (abs(x) - x, abs(y) - y), (abs(x) + x, abs(y) + y), (1,))
    return np.asarray(kernel / kernel.sum())


def draw_arm(
    rig: Rig, joints: Floats, size: float, looks: Appearance, light: Floats, smear: Floats
) -> Sprite | None:
    """None if it is out of the picture."""
    girth = size * looks.girth
    pixels, scales = rig.project(joints)
    beyond = np.abs(pixels - np.divide(rig.size, 2)) - np.divide(rig.size, 2) - 0.6 * scales[:, None]
    if beyond.max(1).min() > 0:
        return None
    sheet = _Sheet(rig, joints, 0.62 * girth, 2 + float(np.abs(smear).max()) / 2)
    if sheet.empty:
        return None
    limb, widths = joints[[SHOULDER, ELBOW, WRIST]], np.array([0.52, 0.44, 0.28]) * girth
    palm = [WRIST, THUMB, FINGERS, FINGERS + 4, FINGERS + 8, FINGERS + 12]
    skin = [sheet.hull(limb[n : n + 2], widths[n : n + 2]) for n in (0, 1)]
    skin.append(sheet.hull(joints[palm], np.array([0.27, 0.22, 0.15, 0.15, 0.15, 0.14]) * girth))
    digits = [joints[root : root + 4] for root in range(THUMB, len(joints), 4)]
    radii = np.array([[0.2, 0.15, 0.125, 0.1]] + [[0.125, 0.11, 0.098, 0.085]] * 4) * girth
    for n in np.argsort(scales[THUMB + 2 :: 4]):
        bones = [sheet.hull(digits[n][k : k + 2], radii[n, k : k + 2]) for k in range(3)]
        skin += bones
        cv2.polylines(sheet.shade, bones, True, (looks.creases,), 2)
        for bone in bones:
            cv2.fillConvexPoly(sheet.shade, bone, (128,))
    cv2.fillConvexPoly(sheet.shade, skin[2], (128,))
    places, sizes = sheet.place(joints)
    for root in range(FINGERS, len(joints), 4):  # tendons and knuckles
        start, end = ((places[root] + places[WRIST]) / 2).astype(int), places[root].astype(int)
        cv2.line(sheet.shade, start.tolist(), end.tolist(), (128 + int(10 * looks.relief),), 2)
    sheet.fill(skin, looks.skin, joints[WRIST])
    if looks.nails:
        for tip in range(THUMB + 3, len(joints), 4):
            cv2.circle(
                sheet.picture, places[tip].astype(int).tolist(), int(0.06 * sizes[tip]), looks.nails, -1
            )
    if looks.bracelet:
        cv2.fillConvexPoly(sheet.picture, _band(sheet, limb[1:], 0.9, 0.97, widths[2] * 1.1), looks.bracelet)
    sleeve = [_band(sheet, limb[:2], 0, min(1, looks.sleeve), 0.56 * girth)]
    if looks.sleeve > 1:
        sleeve += [sheet.hull(limb[1:2], [0.55 * girth])]
        sleeve += [
            _band(sheet, limb[1:], 0, looks.sleeve - 1, 0.52 * girth, (0.7 - 0.17 * looks.sleeve) * girth)
        ]
    sheet.fill([sheet.hull(limb[:1], [0.58 * girth]), *sleeve], looks.cloth, joints[ELBOW])
    return sheet.sprite(light, looks.relief, 0.3 * girth, smear)


def _band(sheet: _Sheet, bone: Floats, start: float, end: float, *radii: float) -> Floats:
    """The outline of a part of a limb, with square ends."""
    pixels, scales = sheet.place(bone[0] + np.outer([start, end], bone[1] - bone[0]))
    along = pixels[1] - pixels[0]
    across = np.outer(scales * radii, along[::-1] * (1, -1) / max(1e-3, float(np.hypot(*along))))
    return np.vstack([pixels + across, (pixels - across)[::-1]]).round().astype(np.int32)


def draw_trunk(rig: Rig, body: Body, shoulders: Floats, looks: Appearance, light: Floats) -> Sprite | None:
    """None if it is out of the picture, or so near that the camera must be looking past it."""
    neck = shoulders.mean(0)
    hips = np.array([body.at(-0.3, side, 0.5) for side in (-1.1, 1.1)])
    head = np.array([neck + np.array([0, 0, height * body.size]) for height in (0.5, 1.7, 2.2)])
    points = np.vstack([shoulders, hips, head])
    sheet = _Sheet(rig, points, 1.0)
    if sheet.empty or rig.project(points[:4])[1].max() > 1.7 * rig.card_length:
        return None
    sheet.fill([sheet.hull(points[:4], np.array([0.55, 0.55, 0.7, 0.7]) * body.size)], looks.cloth, neck)
    necks = [sheet.hull(head[n : n + 2], [radius * body.size]) for n, radius in enumerate((0.5, 0.85))]
    sheet.fill(necks, looks.skin, neck)
    cv2.fillConvexPoly(
        sheet.picture, sheet.hull(head[2:] - 0.25 * body.forward, [0.8 * body.size]), looks.hair
    )
    return sheet.sprite(light, looks.relief * 0.6, 0.8)


def draw_prop(rig: Rig, kind: str, place: Floats, rng: Rng, light: Floats) -> Sprite | None:
    """A `mug`, `bowl` or `phone` whose foot is at `place`. None if it is out of the picture."""
    sheet = _Sheet(rig, np.array([place, place + np.array([0, 0, 1.2])]), 1.2)
    if sheet.empty:
        return None

    def ring(radius: float, height: float, points: Floats = _CIRCLE) -> Floats:
        rim = np.column_stack([points * radius, np.full(len(points), height)])
        return np.asarray(sheet.place(place + rim)[0].round().astype(np.int32))

    colour = pick(rng, [any_colour(rng), hsv(rng.uniform(0, 60), rng.random(), rng.uniform(0.5, 1))])
    if kind == "phone":
        corners = np.roll(_CIRCLE, rng.integers(10), 0)[[0, 3, 10, 13]]
        layers = [(ring(0.95, 0.08, corners), (22.0, 20.0, 20.0))]
        layers += [(ring(0.85, 0.09, corners), colour)] * int(rng.integers(2))
    else:
        foot, rim, tall = (0.42, 0.46, 1.1) if kind == "mug" else (0.5, 0.95, 0.6)
        layers = [(cv2.convexHull(np.vstack([ring(foot, 0), ring(rim, tall)])), colour)]
        layers += [(ring(rim * 0.85, tall), hsv(rng.uniform(10, 50), rng.uniform(0.3, 0.8), rng.random()))]
    for outline, paint in layers:
        cv2.fillConvexPoly(sheet.picture, outline, paint)
        cv2.fillConvexPoly(sheet.mask, outline, (255,))
    return sheet.sprite(light, 0.5 * (kind != "phone"), 0.35)


def draw_shadow(mask: Image, rig: Rig, joints: Floats, size: float, slant: Floats) -> None:
    """Adds an arm's shadow to a small mask of the picture. It falls `slant` aside for each unit of height."""
    fallen = np.column_stack([joints[:, :2] + joints[:, 2:] * slant, np.zeros(len(joints))])
    pixels, scales = rig.project(fallen)
    zoom = mask.shape[1] / rig.size[0]
    places = (pixels * zoom).astype(int).tolist()
    bones = [(SHOULDER, ELBOW, 0.95), (ELBOW, WRIST, 0.7)]
    for root in range(THUMB, len(joints), 4):
        bones += [(WRIST, root, 0.4), *((a, b, 0.2) for a, b in pairwise((root, root + 1, root + 3)))]
    for start, end, width in bones:
        cv2.line(mask, places[start], places[end], (255,), max(1, int(width * size * scales[end] * zoom)))
